"""Writes an assignment's handouts."""

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from grader.course.late import assignment_terms
from grader.course.papers import Papers
from grader.course.roster import Student
from grader.errors import CourseError, GraderError
from grader.handout.address import check_address
from grader.handout.extract import public_course
from grader.handout.problem_sheet import problem_sheet
from grader.handout.public import PUBLIC_FILE, SHEET_FILE, PublicCourse, fingerprint
from grader.handout.starter_files import Starters
from grader.handout.wheel import student_wheel
from grader.intake.unpack import WORK_FILE
from grader.reports.cores import map_on_cores
from grader.reports.output import output_folder
from grader.spec import Course

EVERYONE = Student("")


def release(course: Course, papers: Papers, out: Path, folders: Mapping[str, Student]) -> str:
    """Write a handout to each folder under `out`, and return the name of the wheel beside them."""
    if url := course.settings.get("server", {}).get("url"):
        check_address(url, "grader.yaml, server.url")
    _refuse_unsafe_folder(course, out)
    with output_folder(out) as output:
        handouts = map_on_cores(partial(handout_files, course, papers), list(folders.values()))
        for folder, files in zip(folders, handouts, strict=True):
            for name, content in files.items():
                output.write(f"{folder}/{name}" if folder else name, content)
        wheel, content = student_wheel()
        output.write(wheel, content)
    return wheel


def handout_files(course: Course, papers: Papers, student: Student) -> dict[str, bytes]:
    assignment = papers.assignment
    paper, language = papers.paper_for(student.id), student.language or assignment.language
    public = public_course(course, assignment, paper, student.id, language)
    files = Starters(public, paper).files()
    public = replace(public, starters={name: fingerprint(one) for name, one in files.items()})
    files[SHEET_FILE] = problem_sheet(public, paper, assignment_terms(assignment).deadline)
    files[PUBLIC_FILE] = public.to_json()
    specs = {assignment.root / "exercises" / f"{e.id}.yaml" for e in assignment.exercises}
    for name, path in assignment.data_files.items():
        if name in files or path in specs:
            raise CourseError(f"exercises/{name} cannot be a data file of a handout. Rename it.")
        files[name] = path.read_bytes()
    return files


def _refuse_unsafe_folder(course: Course, out: Path) -> None:
    """Someone's work in `out` would be overwritten, or else go out to the class."""
    own = [course.root / name for name in ("exercises", "reference_solutions", "submissions")]
    if course.root.is_relative_to(out.resolve()) or any(map(out.resolve().is_relative_to, own)):
        raise GraderError(f"{out} is part of the course itself. Choose a new folder.")
    given: set[Path] = set()
    for folder, subfolders, names in os.walk(out):
        subfolders[:] = [name for name in subfolders if name not in (".git", ".github")]
        public = PublicCourse.load(Path(folder, PUBLIC_FILE)) if PUBLIC_FILE in names else None
        given.update(Path(folder, name) for name in (public.data_files if public else ()))
        for path in (Path(folder, name) for name in names if _may_be_private(name)):
            if path not in given and not (public and public.is_untouched(path.read_bytes())):
                raise GraderError(
                    f"{path} is not an untouched starter: it may hold answers or grades. "
                    "Move it away, or choose a new folder."
                )


def _may_be_private(name: str) -> bool:
    endings = (".zip", "-feedback.html", "grades.csv", "results.json", "tokens.csv")
    return bool(WORK_FILE.search(name)) or name.endswith(endings)
