"""Finds decisions that an edit of the course has left without a subject, and carries them over."""

from collections import defaultdict
from collections.abc import Collection

from grader.course.roster import id_key
from grader.errors import GraderError
from grader.gradebook.assignments import former_names
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import Database
from grader.gradebook.decision_files import decide, sync
from grader.gradebook.decisions import Decision, Subject, Topic, select
from grader.gradebook.history import log
from grader.gradebook.moving import (
    invalidate,
    move_attempts,
    move_decisions,
    rename_holder,
    student_called,
)
from grader.gradebook.tokens import holders
from grader.text import closest, counted

_UNTOLD = (Topic.UPLOAD, Topic.FORMER_NAME, Topic.FORMER_PART, Topic.FORMER_ID)
_OF_WORTH = f"kind IN ('{Topic.MARK}', '{Topic.EXTENSION}') AND stands AND value IS NOT NULL"


def refuse_stranded(book: Gradebook, assignments: Collection[str]) -> None:
    """Stop before a total is given without marks or extensions that were meant for it."""
    db, parts = book.db, book.assignment.parts
    marked: dict[str, set[str]] = defaultdict(set)
    for name, part in db.execute(
        f"SELECT DISTINCT assignment, part FROM decisions WHERE {_OF_WORTH}"
    ):
        marked[name] |= {part} - {""}
    query = "SELECT DISTINCT assignment FROM attempts WHERE receipt != ''"
    for name in sorted({*marked, *db.column(query)}.difference(assignments)):
        known = marked[name] | _graded_parts(db, name)
        if (known & parts.keys() or not known) and not _is_closed(db, name):
            raise GraderError(
                f"There are marks, extensions or attempts for '{name}', which grader.yaml no "
                f"longer has. If it is now {book.name}, carry them over with\n"
                f"  grader rename assignment {name} {book.name}\n"
                f"If it is gone, say so with\n  grader rename assignment {name} --gone"
            )
    for part in sorted(marked[book.name] - parts.keys()):
        marks = select(
            db, "assignment = ? AND kind = ? AND part = ?", [book.name, Topic.MARK, part]
        )
        worth = {mark.value["max_score"] for mark in marks}
        alike = {name for name in parts.keys() - marked[book.name] if parts[name].points in worth}
        likely = alike - _graded_parts(db, book.name) or alike
        command = f"  grader rename part {part} {{}} --assignment {book.name}"
        raise GraderError(
            f"There are marks on '{part}', which {book.name} no longer has. If it has a new name, "
            f"carry them over with\n{command.format(closest(part, likely, 0) or 'NEW')}\n"
            f"If it is gone, say so with\n{command.format('--gone')}"
        )


def _graded_parts(db: Database, assignment: str) -> set[str]:
    query = """SELECT key FROM json_each((SELECT record FROM attempts
        WHERE assignment = ? AND record IS NOT NULL LIMIT 1), '$.parts')"""
    return set(db.column(query, [assignment]))


def _is_closed(db: Database, assignment: str) -> bool:
    return bool(select(db, "assignment = ? AND kind = ?", [assignment, Topic.GONE]))


def has_assignment(db: Database, assignment: str) -> bool:
    query = "SELECT 1 FROM {} WHERE assignment = ?"
    return any(db.value(query.format(table), [assignment]) for table in ("attempts", "decisions"))


def has_student(db: Database, id: str) -> bool:
    query = "SELECT 1 FROM {} WHERE student = ?"
    student = student_called(db, id)
    has_work = any(db.value(query.format(table), [student]) for table in ("attempts", "decisions"))
    return has_work or any(id_key(holder.owner) == student for holder in holders(db))


def rename_assignment(db: Database, old: str, new: str | None, author: str) -> str:
    """With no new name, its record stays as it is, and is no longer asked about."""
    with db.transaction():
        sync(db)
        decisions = select(db, "assignment = ? AND kind != ?", [old, Topic.GONE])
        attempts = db.value("SELECT count(*) FROM attempts WHERE assignment = ?", [old])
        if new is None:
            decide(db, Subject(old, Topic.GONE), True, "closed the assignment", author)
        else:
            move_decisions(db, decisions, author, assignment=new)
            if new in former_names(db, new):
                decide(db, Subject(new, Topic.FORMER_NAME, item=new), None, "", author)
            change = f"renamed the assignment from {old}"
            decide(db, Subject(new, Topic.FORMER_NAME, item=old), True, change, author)
            move_attempts(db, old, new)
            invalidate(db, [new])
    return f"{_told(decisions)} and {counted(attempts, 'attempt')}"


def rename_part(db: Database, assignment: str, old: str, new: str | None, author: str) -> str:
    """With no new name, its marks are withdrawn. The history keeps them."""
    with db.transaction():
        sync(db)
        if not (decisions := select(db, "assignment = ? AND part = ?", [assignment, old])):
            raise GraderError(f"{assignment} has no marks on '{old}'.")
        if new is None:
            for subject in {one.subject for one in decisions}:
                decide(db, subject, None, "", author)
        else:
            move_decisions(db, decisions, author, part=new)
            decide(db, Subject(assignment, Topic.FORMER_PART, part=new, item=old), True, "", author)
        change = f"renamed the part from {old}" if new else "withdrew the marks on a deleted part"
        log(db, assignment, "", new or old, change, author)
        db.execute("DELETE FROM saves WHERE assignment = ? AND part = ?", [assignment, old])
        invalidate(db, [assignment])
    return _told(decisions)


def rename_student(db: Database, old: str, new: str, names: Collection[str], author: str) -> str:
    """Each is a roster id, a folder's name or an origin. `names` are the course's assignments."""
    with db.transaction():
        sync(db)
        was, now = student_called(db, old), student_called(db, new)
        if was == now:
            raise GraderError(f"{old} and {new} are one student already.")
        decisions = select(db, "student = ?", [was])
        assignments = rename_holder(db, was, new, author)
        for name in names:
            decide(db, Subject(name, Topic.FORMER_ID, now, item=was), new, "", author)
        for assignment in assignments:
            log(db, assignment, now, "", f"carried over from {old}", author)
        invalidate(db, assignments)
    return f"{_told(decisions)} in {counted(len(assignments), 'assignment')}"


def _told(decisions: Collection[Decision]) -> str:
    return counted(sum(one.subject.topic not in _UNTOLD for one in decisions), "decision")
