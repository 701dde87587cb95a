"""Finds the public course that a student's work belongs to."""

from pathlib import Path

from grader.errors import GraderError
from grader.handout.public import PUBLIC_FILE, PublicCourse

_CONFIG = "grader.yaml"


def find_course(work: Path, course: Path, assignment: str | None) -> tuple[PublicCourse, Path]:
    """Return it, and the folder of its data files.

    `course` comes first if it was given; else the handout around the work; else the current one.
    """
    around = [work.resolve(), *work.resolve().parents, Path.cwd(), *Path.cwd().parents]
    for folder in around if course == Path() else [course]:
        if (folder / PUBLIC_FILE).is_file():
            public = PublicCourse.load(folder / PUBLIC_FILE)
            if assignment not in (None, public.assignment):
                raise GraderError(f"This handout is for {public.assignment}, not {assignment}.")
            return public, folder
    if (course / _CONFIG).is_file():
        return _from_whole_course(work, course, assignment), course / "exercises"
    raise GraderError(
        f"There is no {PUBLIC_FILE} in {course.resolve()}. Work in the handout's folder, copy "
        "that file from it, or name the folder with --course."
    )


def _from_whole_course(work: Path, root: Path, assignment: str | None) -> PublicCourse:
    """For staff, who can see what a student would without writing a handout."""
    from grader.course.load import load_assignment, load_course
    from grader.course.papers import Papers
    from grader.handout.extract import public_course

    course = load_course(root)
    if course.root.is_relative_to(work.resolve()):
        raise GraderError("This is the course itself. Name a student's file or folder.")
    loaded = load_assignment(course, assignment)
    return public_course(course, loaded, Papers(loaded).paper_for(""), "", loaded.language)
