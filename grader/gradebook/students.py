"""Who a source's id, or an id that staff typed, stands for."""

from collections.abc import Iterable

from grader.course.roster import ROSTER, Roster, id_key
from grader.errors import GraderError
from grader.gradebook.attempts import Entry, State, delete_attempt, digest_of
from grader.gradebook.attempts import select as select_attempts
from grader.gradebook.book import Gradebook
from grader.gradebook.decisions import select
from grader.gradebook.moving import invalidate, move_decisions, move_student
from grader.gradebook.origins import earlier_origin, unlisted_student
from grader.text import closest, shorten


def relink(book: Gradebook, entry: Entry) -> set[str]:
    """Bring along what was recorded while this work was taken for another student's.

    Return those other students. One who was only a source's id is merged whole. From one who was
    on the roster, only this very submission and its marks are taken.
    """
    db, attempt = book.db, entry.attempt
    earlier = earlier_origin(attempt.label, attempt.name)
    others = set()
    for origin in (attempt.origin, earlier):
        marks = select(db, "kind = 'mark' AND json_extract(value, '$.origin') = ?", [origin])
        known = db.column("SELECT student FROM origins WHERE origin = ?", [origin])
        for other in {*known, *(mark.subject.student for mark in marks)} - {attempt.student}:
            others.add(other)
            if other == unlisted_student(origin) and not is_listed(book.roster, other):
                elsewhere = move_student(db, other, attempt.student, "regrade")
                invalidate(db, set(elsewhere) - {book.name})
                continue
            judged = [
                mark
                for mark in marks
                if (mark.subject.assignment, mark.subject.student) == (book.name, other)
                and mark.value["submission"] == entry.digest
            ]
            move_decisions(db, judged, "regrade", student=attempt.student)
            own = [book.name, other, origin]
            for old in select_attempts(db, "assignment = ? AND student = ? AND origin = ?", own):
                if digest_of(db, book.name, old) == entry.digest:
                    delete_attempt(db, book.name, old)
    return others


def is_listed(roster: Roster, student: str) -> bool:
    return bool((found := roster.find(student)) and id_key(found.id) == student)


def student_to_mark(book: Gradebook, typed: str) -> str:
    if student := _called(book, typed, with_work=True):
        return student
    labels = book.db.column("SELECT label FROM attempts WHERE assignment = ?", [book.name])
    near = closest(typed, labels)
    fix = f"Did you mean '{near}'?" if near else "Run `grader grade` first."
    raise GraderError(f"'{shorten(typed)}' has no result in {book.name}. {fix}")


def student_to_extend(book: Gradebook, typed: str) -> str:
    """They need not have handed anything in."""
    if student := _called(book, typed, with_work=False):
        return student
    if book.roster:
        raise not_on_roster(book.roster, typed)
    return id_key(typed)


def _called(book: Gradebook, typed: str, with_work: bool) -> str:
    """By an id of the reports or of the roster, or by an origin; empty if there is nobody."""
    listed = book.roster.find(typed)
    key = id_key(listed.id if listed else typed)
    found = select_attempts(
        book.db,
        "assignment = ? AND (? IN (label, origin, student) OR student = ?)",
        [book.name, typed, key],
    )
    if len({one.student for one in found}) > 1:
        found = [one for one in found if one.state is not State.REMOVED] or found
    choices = {one.student: f"{one.origin} ({one.name or one.id})" for one in found}
    if listed and not with_work:
        choices.setdefault(key, f"{listed.email or listed.id} ({listed.name or 'on the roster'})")
    if len(choices) > 1:
        raise GraderError(
            f"{typed} is the id of several students. Write {' or '.join(choices.values())}."
        )
    return next(iter(choices), "")


def id_of(book: Gradebook, student: str) -> str:
    """As staff write it."""
    if listed := book.roster.find(student):
        return listed.id
    return book.db.value("SELECT id FROM students WHERE student = ?", [student]) or student


def not_on_roster(roster: Roster, typed: str) -> GraderError:
    return unknown_name(typed, f"is not in {ROSTER}", (student.id for student in roster))


def unknown_name(typed: str, problem: str, known: Iterable[str]) -> GraderError:
    near = closest(typed, list(known))
    advice = f" Did you mean '{near}'?" if near else ""
    return GraderError(f"'{shorten(typed)}' {problem}.{advice}")
