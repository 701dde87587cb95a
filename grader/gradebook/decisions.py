"""What people decided: a log that only grows, in which each entry names those that it replaces.

Two machines' logs are therefore merged by taking the entries of both. Where each decided one
subject without knowing of the other, both entries stand, and the reader sees both.
"""

import hashlib
import json
from collections.abc import Iterable
from enum import StrEnum
from typing import Any, NamedTuple

from grader.gradebook.connection import Database
from grader.gradebook.history import log

_COLUMNS = "assignment, kind, student, part, item, value, change, author, at, replaces"
_SUBJECT = "assignment = ? AND kind = ? AND student = ? AND part = ? AND item = ?"


class Topic(StrEnum):
    MARK = "mark"  # its item is the digest of the answer
    SPLIT = "split"
    RUBRIC_ITEM = "rubric"
    RUBRIC_START = "start"
    EXTENSION = "extension"
    UPLOAD = "upload"  # its item is a cell of the LMS's gradebook
    FORMER_NAME = "name"  # its item is what the assignment was called
    FORMER_PART = "part"  # and what the part was called
    FORMER_ID = "id"  # and what the student was called; its value is their id as staff write it
    GONE = "gone"  # the assignment was taken out of the course, and not renamed


class Subject(NamedTuple):
    assignment: str
    topic: str
    student: str = ""
    part: str = ""
    item: str = ""


class Decision(NamedTuple):
    subject: Subject
    value: Any  # JSON data; None withdraws what was decided
    change: str  # for the history; empty if there is nothing to tell
    author: str
    at: str
    replaces: tuple[str, ...] = ()

    @property
    def id(self) -> str:
        """The same on every machine, and another if any field is edited."""
        return hashlib.sha256(json.dumps(self, sort_keys=True).encode()).hexdigest()[:16]


def in_force(
    db: Database, assignment: str, topic: Topic, student: str | None = None
) -> list[Decision]:
    """Oldest first, so that in a dict the later of two rivals wins."""
    whose, values = ("", []) if student is None else ("AND student = ?", [student])
    return select(db, f"assignment = ? AND kind = ? {whose}", [assignment, topic, *values])


def select(db: Database, condition: str, values: list[str]) -> list[Decision]:
    """Those in force that meet an SQL condition."""
    return read_rows(db, f"{condition} AND stands AND value IS NOT NULL", values)


def read_rows(db: Database, condition: str, values: list[str]) -> list[Decision]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM decisions WHERE {condition}", values)
    found = [
        Decision(
            Subject(*subject), value and json.loads(value), change, by, at, (*json.loads(ids),)
        )
        for *subject, value, change, by, at, ids in rows
    ]
    return sorted(found, key=lambda one: (one.at, one.author))


def standing_ids(db: Database, subject: Subject) -> tuple[str, ...]:
    query = f"SELECT id FROM decisions WHERE {_SUBJECT} AND stands ORDER BY id"
    return tuple(db.column(query, subject))


def add(db: Database, decisions: Iterable[Decision]) -> None:
    """In any order, and whether or not they are known."""
    for one in decisions:
        value = None if one.value is None else json.dumps(one.value)
        row = [one.id, *one.subject, value, one.change, one.author, one.at]
        if not db.execute(
            f"INSERT OR IGNORE INTO decisions (id, {_COLUMNS}) VALUES ({', '.join('?' * 11)})",
            [*row, json.dumps(one.replaces)],
        ).rowcount:
            continue
        db.execute(
            f"""UPDATE decisions SET stands = 0 WHERE {_SUBJECT} AND +id IN (
            SELECT replaced.value FROM decisions, json_each(replaces) AS replaced
            WHERE {_SUBJECT})""",
            [*one.subject, *one.subject],
        )
        if one.change:
            assignment, _, student, part, _ = one.subject
            log(db, assignment, student, part, one.change, one.author, one.at)
