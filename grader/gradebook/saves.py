"""Saves marks, and keeps what stood before, so that each person can undo their saves in turn."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from grader.gradebook.book import Gradebook
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic
from grader.gradebook.following import changing
from grader.gradebook.index import reindex
from grader.gradebook.mark_record import Mark
from grader.gradebook.overlay import read_marks
from grader.text import counted, shorten

_DEPTH = 100
_OWN = "assignment = ? AND part = ? AND author = ?"

ByAnswer = Mapping[str, Mark]  # one student's marks on one part


class Save(NamedTuple):
    id: int
    summary: str
    student: str  # one of those whom it marked


class Undone(NamedTuple):
    restored: list[str]
    kept: list[str]  # students whose mark someone has changed since


def own_marks(book: Gradebook, student: str, part: str) -> dict[str, Mark]:
    return read_marks(book, student).get(part, {})


def save_marks(
    book: Gradebook, part: str, marks: Mapping[str, ByAnswer], change: str, author: str
) -> None:
    """Make these each student's marks on the part. Call it within `changing`."""
    steps = {
        student: [
            [vars(mark) for mark in some.values()]
            for some in (_replace(book, student, part, new, change, author), new)
        ]
        for student, new in marks.items()
    }
    reindex(book, marks)
    own = [book.name, part, author]
    summary = f"{shorten(change.partition(': ')[0], 60)} for {counted(len(marks), 'student')}"
    book.db.execute(
        "INSERT INTO saves VALUES (NULL, ?, ?, ?, ?, ?)", [*own, summary, json.dumps(steps)]
    )
    book.db.execute(
        f"""DELETE FROM saves WHERE id IN (
        SELECT id FROM saves WHERE {_OWN} ORDER BY id DESC LIMIT -1 OFFSET {_DEPTH})""",
        own,
    )


def _replace(
    book: Gradebook, student: str, part: str, new: ByAnswer, change: str, author: str
) -> ByAnswer:
    """Return the marks that there were."""
    old = own_marks(book, student, part)
    for answer in sorted(old.keys() | new.keys()):
        if old.get(answer) != (mark := new.get(answer)):
            subject = Subject(book.name, Topic.MARK, student, part, answer)
            decide(book.db, subject, mark and vars(mark), change, author)
            change = ""  # once is enough for the history
    return old


def last_save(book: Gradebook, part: str, author: str) -> Save | None:
    query = f"""SELECT id, summary, (SELECT key FROM json_each(marks)) FROM saves WHERE {_OWN}
        ORDER BY id DESC LIMIT 1"""
    row = book.db.execute(query, [book.name, part, author]).fetchone()
    return Save(*row) if row else None


def undo(book: Gradebook, part: str, save: int, author: str) -> Undone | None:
    """None unless that is the author's last save on the part."""
    with changing(book):
        if (last := last_save(book, part, author)) is None or last.id != save:
            return None
        steps = json.loads(book.db.value("SELECT marks FROM saves WHERE id = ?", [save]))
        book.db.execute("DELETE FROM saves WHERE id = ?", [save])
        undone = Undone([], [])
        for student, values in steps.items():
            before, after = ({v["answer"]: Mark.from_value(v) for v in some} for some in values)
            if own_marks(book, student, part) == after:
                _replace(book, student, part, before, f"undid: {last.summary}", author)
                undone.restored.append(student)
            else:
                undone.kept.append(student)
        reindex(book, undone.restored)
    return undone
