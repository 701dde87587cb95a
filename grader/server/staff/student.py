"""One student's page: their work beside the verdicts, and all that staff did to their grade."""

from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from grader.course.times import read_time, time_text
from grader.errors import GraderError
from grader.gradebook.attempts import Attempt, State, attempts_of, work_of
from grader.gradebook.extensions import clear_extension, granted_to, set_extension
from grader.gradebook.following import changing
from grader.gradebook.history import history
from grader.gradebook.index import group_keys
from grader.gradebook.marks import Conflict, clear_marks, confirm_unmarked, set_marks
from grader.gradebook.received import file_of
from grader.gradebook.removal import remove_student, set_aside
from grader.gradebook.standing import Counted, Standing, standing_of
from grader.gradebook.summaries import student_with_alias
from grader.questions import question_for
from grader.reports.feedback import file_stem
from grader.reports.listing import blocks_of
from grader.results import UNDECIDED
from grader.server.staff.marking import mark_form, marking_in
from grader.server.staff.visit import Visit, see

_CHANGES = 200


def _standing(visit: Visit) -> tuple[Standing, Counted]:
    student = student_with_alias(visit.book, visit.request.path_params["alias"])
    if not (standing := standing_of(visit.book, student)).counted:
        raise HTTPException(404, "There is no such student. Anyone removed is under Students.")
    return standing, standing.counted


def _attempts(visit: Visit, student: str) -> list[Attempt]:
    every = attempts_of(visit.book.db, visit.book.name, student)
    return [attempt for attempt in every if attempt.state in (State.CURRENT, State.ASIDE)]


def show(visit: Visit, error: str = "", status: int = 200) -> Response:
    book, (standing, counted) = visit.book, _standing(visit)
    student, terms, entry, result = standing.student, standing.terms, counted.entry, counted.result
    present = {name: part for name, part in result.parts.items() if name in book.assignment.parts}
    work = work_of(book.db, book.name, entry.attempt)
    blocks, elsewhere = blocks_of(work, replace(result, parts=present))
    attempts = _attempts(visit, student)
    return visit.page(
        "student.html",
        status,
        error=error,
        address=visit.student_url(student),
        student=student,
        result=result,
        entry=entry,
        blocks=blocks,
        elsewhere=elsewhere,
        prose={
            n: question_for(book.assignment.parts[n]).prose_in(entry.result.parts[n])
            for n in present
        },
        waiting=[name for name, part in present.items() if part.verdict in UNDECIDED],
        marks=counted.marks,
        groups=group_keys(book, student),
        forms={
            n: mark_form(visit, n, entry.result.parts[n], counted.marks.get(n)) for n in present
        },
        attempts=attempts if len(attempts) > 1 or attempts[0].receipt else [],
        standing=standing,
        deadline=terms.deadline and time_text(terms.deadline),
        extended=terms.extended,
        granted=granted_to(book, student),
        changes=history(book.db, book.name, _CHANGES, student),
    )


def act(visit: Visit) -> Response:
    try:
        with changing(visit.book):
            return _act(visit, *_standing(visit))
    except Conflict as error:
        return show(visit, f"{error} Nothing was changed; save again to overrule.", 409)
    except GraderError as error:
        return show(visit, str(error), 400)


def _act(visit: Visit, standing: Standing, counted: Counted) -> Response:
    book, student, author, part = visit.book, standing.student, visit.author, visit.field("part")
    if visit.field("digest") != counted.entry.digest:
        raise Conflict("The student's work changed while you had this page open.")
    if part and visit.field("group") != group_keys(book, student).get(part, ""):
        raise Conflict(f"{part} was marked or regraded while you had this page open.")
    match visit.field("action"):
        case "mark":
            set_marks(book, [student], part, marking_in(visit), author)
        case "clear":
            clear_marks(book, [student], part, author)
        case "confirm":
            confirm_unmarked(book, student, author)
        case "extend" | "unextend" as action:
            _extend(visit, standing, action == "extend")
        case "set_aside" | "take_back" as action:
            _set_aside(visit, standing, action == "set_aside")
        case "remove":
            remove_student(book, student, author)
            return see(visit.url("students"))
        case _:
            raise GraderError("The form names no known action.")
    return see(visit.student_url(student) + (part and f"#{part}"))


def _extend(visit: Visit, standing: Standing, grant: bool) -> None:
    deadline = standing.terms.deadline
    if deadline and visit.field("deadline") != time_text(deadline):
        raise Conflict("The student's deadline changed while you had this page open.")
    if not grant:
        clear_extension(visit.book, standing.student, visit.author)
        return
    try:
        until = read_time(visit.field("until"))
    except ValueError as error:
        raise GraderError(str(error)) from None
    set_extension(visit.book, standing.student, until, visit.author)


def _set_aside(visit: Visit, standing: Standing, aside: bool) -> None:
    key = (visit.field("origin"), visit.number("number"))
    if aside and not any(one.key != key and one.score is not None for one in standing.attempts):
        raise GraderError("This is their only graded attempt. Remove the student instead.")
    for attempt in _attempts(visit, standing.student):
        if attempt.key == key:
            set_aside(visit.book, attempt, aside, visit.author)


def download(visit: Visit) -> Response:
    for attempt in _attempts(visit, _standing(visit)[0].student):
        if attempt.receipt and attempt.number == visit.request.path_params["number"]:
            name = f"{file_stem(attempt.id)}-{attempt.number}.zip"
            return FileResponse(file_of(visit.book.db.state, attempt.receipt), filename=name)
    raise HTTPException(404, "The student has no such attempt.")
