"""Finds the public course that a student's work belongs to."""

import json
import locale
from contextlib import suppress
from pathlib import Path

from grader.errors import GraderError
from grader.handout.public import PUBLIC_FILE, PublicCourse
from grader.messages import Message
lazy from grader.course.load import load_assignment, load_course
lazy from grader.course.papers import Papers
lazy from grader.handout.extract import public_course

_CONFIG = "grader.yaml"


def find_course(work: Path, course: Path, assignment: str | None) -> tuple[PublicCourse, Path]:
    """Return it, and the folder of its data files."""
    if handout := _find_handout(work, course):
        public = PublicCourse.load(handout)
        if assignment and assignment != public.assignment:
            raise GraderError(
                Message(
                    "This handout is for {own}, not {other}.",
                    own=public.assignment,
                    other=assignment,
                )
            )
        return public, handout.parent
    if (course / _CONFIG).is_file():
        return _from_whole_course(work, course, assignment), course / "exercises"
    raise GraderError(
        Message(
            "There is no {file} in {folder}. Work in the handout's folder, copy "
            "that file from it, or name the folder with --course.",
            file=PUBLIC_FILE,
            folder=str(course.resolve()),
        )
    )


def find_language(work: Path, course: Path) -> str:
    """That of the handout; or, where there is none that can be read, of the computer."""
    with suppress(OSError, ValueError, TypeError, LookupError):
        if handout := _find_handout(work, course):
            return str(json.loads(handout.read_bytes())["language"])
    with suppress(ValueError):
        return locale.getdefaultlocale(("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))[0] or "en"
    return "en"


def _find_handout(work: Path, course: Path) -> Path | None:
    """The one in `course` if that was given; else the one around the work, or the current one."""
    around = [work.resolve(), *work.resolve().parents, Path.cwd(), *Path.cwd().parents]
    files = (folder / PUBLIC_FILE for folder in (around if course == Path() else [course]))
    return next(filter(Path.is_file, files), None)


def _from_whole_course(work: Path, root: Path, assignment: str | None) -> PublicCourse:
    """For staff, who can see what a student would without writing a handout."""
    course = load_course(root)
    if course.root.is_relative_to(work.resolve()):
        raise GraderError("This is the course itself. Name a student's file or folder.")
    loaded = load_assignment(course, assignment)
    return public_course(course, loaded, Papers(loaded).paper_for(""), "", loaded.language)
