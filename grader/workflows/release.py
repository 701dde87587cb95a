"""A whole `release`, in order: choose the students, check, draw, write, record."""

from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.course.numbers import Numbers
from grader.course.papers import Paper, Papers
from grader.course.recording import Recording
from grader.course.roster import ROSTER, Roster, Student, id_key, load_roster
from grader.errors import CourseError, GraderError
from grader.grading.trial import trial_sandbox
from grader.handout.address import check_address
from grader.handout.files import handout_files
from grader.handout.folder import check_folder, unrecorded_handouts
from grader.handout.wheel import student_wheel
from grader.intake.sources import clean_id
from grader.reports.cores import map_on_cores
from grader.reports.feedback import file_stem
from grader.reports.output import output_folder, refuse_files_in_the_way
from grader.reports.written import HANDOUTS
from grader.spec import Assignment, Course
lazy from grader.gradebook.attempts import attempts_of, current
lazy from grader.gradebook.database import open_database


@dataclass(frozen=True)
class ReleaseRequest:
    out: Path
    student: str = ""  # the only one to write a handout for
    each: bool = False  # a folder for each student, even without variants
    language: str = ""
    redraw: bool = False  # forget the numbers that these students were given


@dataclass(frozen=True)
class Released:
    folders: list[str]  # under `out`; "" for `out` itself
    wheel: str
    notes: list[str]


def release(course: Course, assignment: Assignment, request: ReleaseRequest) -> Released:
    out, roster, numbers = request.out, load_roster(course.root), Numbers(assignment)
    folders = _folders(numbers, roster, request)
    students = list(folders.values())
    if url := course.settings.get("server", {}).get("url"):
        check_address(url, "grader.yaml, server.url")
    check_folder(course, assignment.name, out, folders)

    # Without a roster no one run covers the class, so the only student on record stands for it.
    on_record = set(numbers.release.students if numbers.release else ())
    is_everyone = not request.student or (not roster and on_record == {id_key(students[0].id)})
    start_over = request.redraw and (is_everyone or not numbers.release)
    if request.redraw and numbers.varies:
        _refuse_if_handed_in(assignment, students)
    recording = Recording(numbers, roster, start_over)
    for student in students:
        recording.refuse_changed_id(student, is_named=bool(request.student))
    recording.add(students, _served_unrecorded(numbers, out), request.redraw)

    papers = Papers(assignment, numbers=numbers)
    _refuse_broken_self_check(assignment, papers.paper_for(students[0].id))
    with output_folder(out, HANDOUTS, keep_in=course.state / "replaced") as output:
        handouts = map_on_cores(partial(handout_files, course, papers), students)
        for folder, files in zip(folders, handouts, strict=True):
            for name, content in files.items():
                output.write(f"{folder}/{name}" if folder else name, content)
        wheel, content = student_wheel()
        output.write(wheel, content)
        # The record changes only if the handouts will, and no handout is in place before it.
        refuse_files_in_the_way(output, HANDOUTS)
        recording.save()
    return Released(list(folders), wheel, recording.notes)


def _refuse_broken_self_check(assignment: Assignment, paper: Paper) -> None:
    with trial_sandbox(assignment, paper) as start:
        for item in paper:
            try:
                if start and item.judge.runs_reference:
                    item.judge.check_public(start)
            except CourseError as error:
                raise CourseError(
                    f"The solution of {item.part.name} fails the tests that students would get. "
                    f"List any conftest.py, helper or data that they need under `public`.\n{error}"
                ) from error


def _refuse_if_handed_in(assignment: Assignment, students: list[Student]) -> None:
    if not assignment.state.exists():
        return
    with open_database(assignment.state) as db:
        for student in students:
            if current(attempts_of(db, assignment.name, id_key(student.id))):
                raise GraderError(
                    f"{student.id} has handed in {assignment.name}, which would then be graded on "
                    "other numbers. Redraw for others with --student, or first remove that work "
                    "from the gradebook on the student's page."
                )


def _folders(numbers: Numbers, roster: Roster, request: ReleaseRequest) -> dict[str, Student]:
    if request.student:
        found = roster.find(request.student) if roster else Student(clean_id(request.student))
        if found is None:
            raise GraderError(f"{ROSTER} has no student '{request.student}'.")
        folders = {"": found}
    elif request.each or numbers.varies:
        if not roster:
            raise GraderError(
                f"Each student gets their own handout of {numbers.spec.name}. List them in "
                f"{ROSTER}, under a first line that says id, or name one with --student."
            )
        folders = {file_stem(one.id): one for one in roster}
    else:
        folders = {"": Student("")}
    if request.language:
        return {name: replace(one, language=request.language) for name, one in folders.items()}
    return folders


def _served_unrecorded(numbers: Numbers, out: Path) -> set[str]:
    if not numbers.varies:
        return set()
    name = numbers.spec.name
    names = (name, numbers.former.assignments.get(name))
    handouts = unrecorded_handouts(numbers.spec.root, out)
    return {id_key(one.student) for one in handouts if one.assignment in names}
