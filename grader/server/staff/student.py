"""One student's page: their work beside the verdicts, and all that staff did to their grade."""

from dataclasses import replace

from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response

from grader.course.late import Terms
from grader.course.roster import ROSTER
from grader.course.times import read_time, time_text
from grader.errors import GraderError
from grader.gradebook.book import Entry
from grader.gradebook.database import transaction
from grader.gradebook.index import piles_of
from grader.gradebook.late import clear_extension, extensions, set_extension
from grader.gradebook.marks import (
    Conflict,
    clear_mark,
    confirm_unmarked,
    marks_of,
    set_marks,
    with_marks,
)
from grader.reports.feedback import file_stem
from grader.reports.listing import blocks_of
from grader.server.attempts import attempts_of, counting_attempt, file_of
from grader.server.staff.marking import decision_in, mark_form
from grader.server.staff.visit import Visit, see

_CHANGES = 200


def _entry(visit: Visit) -> Entry:
    student = visit.student_called(visit.request.path_params["alias"])
    if (entry := visit.book.entry(student)) is None:
        raise HTTPException(404, "The gradebook has no such student.")
    return entry


def _terms(visit: Visit, entry: Entry) -> Terms:
    return visit.edition.late.policy(visit.book).terms_of(entry)


def _extension_id(entry: Entry) -> str:
    """The roster's id where there is one, as that holds in every download and on the server."""
    return entry.result.variant_id if entry.owner else entry.result.id


def show(visit: Visit, error: str = "", status: int = 200) -> Response:
    book, entry, assignment = visit.book, _entry(visit), visit.edition.assignment
    student, terms = entry.result.id, _terms(visit, entry)
    result = terms.apply(with_marks(book, entry.result, entry.digest))
    current = {name: part for name, part in result.parts.items() if name in assignment.parts}
    blocks, elsewhere = blocks_of(book.work(student), replace(result, parts=current))
    marks = marks_of(book, student)
    attempts = attempts_of(visit.store, assignment.name, student)
    return visit.page(
        "student.html",
        status,
        error=error,
        result=result,
        entry=entry,
        blocks=blocks,
        elsewhere=elsewhere,
        marks=marks,
        piles=piles_of(book.db, assignment.name, student),
        forms={n: mark_form(visit, n, entry.result.parts[n], marks.get(n)) for n in current},
        attempts=attempts,
        counting=attempts and counting_attempt(visit.store, terms, attempts, book),
        deadline=terms.deadline and time_text(terms.deadline),
        extended=terms.extended,
        granted=_extension_id(entry) in extensions(book),
        changes=book.history(_CHANGES, student),
    )


def act(visit: Visit) -> Response:
    try:
        with transaction(visit.book.db):
            return _act(visit, _entry(visit))
    except Conflict as error:
        return show(visit, f"{error} Nothing was changed; save again to overrule.", 409)
    except GraderError as error:
        return show(visit, str(error), 400)


def _act(visit: Visit, entry: Entry) -> Response:
    book, student, author, part = visit.book, entry.result.id, visit.author, visit.field("part")
    if visit.field("digest") != entry.digest:
        raise Conflict("The student's work changed while you had this page open.")
    pile = piles_of(book.db, book.assignment.name, student).get(part, "")
    if part and visit.field("pile") != pile:
        raise Conflict(f"{part} was marked or regraded while you had this page open.")
    match visit.field("action"):
        case "mark":
            set_marks(book, [student], part, decision_in(visit), author)
        case "clear":
            clear_mark(book, student, part, author)
        case "confirm":
            confirm_unmarked(book, student, author)
        case "extend" | "unextend" as action:
            _extend(visit, entry, action == "extend")
        case "forget":
            book.forget(student, author)
            return see(visit.url("students"))
        case _:
            raise GraderError("The form names no known action.")
    return see(visit.student_url(student) + (part and f"#{part}"))


def _extend(visit: Visit, entry: Entry, grant: bool) -> None:
    book, student, deadline = visit.book, _extension_id(entry), _terms(visit, entry).deadline
    if not entry.owner and (other := visit.edition.roster.find(student)):
        raise GraderError(
            f"In {ROSTER}, {student} is {other.name or other.id}, who may be someone else. "
            "Link this submission to its student there, and grade again."
        )
    if deadline and visit.field("deadline") != time_text(deadline):
        raise Conflict("The student's deadline changed while you had this page open.")
    if not grant:
        clear_extension(book, student, visit.author)
        return
    try:
        until = read_time(visit.field("until"))
    except ValueError as error:
        raise GraderError(str(error)) from None
    set_extension(book, student, until, visit.author)


def download(visit: Visit) -> Response:
    student = _entry(visit).result.id
    for attempt in attempts_of(visit.store, visit.edition.assignment.name, student):
        if attempt.number == visit.request.path_params["number"]:
            name = f"{file_stem(student)}-{attempt.number}.zip"
            return FileResponse(file_of(visit.store, attempt.digest), filename=name)
    raise HTTPException(404, "The student has no such attempt.")
