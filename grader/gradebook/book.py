"""One assignment's automatic results, and the history of who changed what."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from grader.gradebook.database import open_database, transaction
from grader.gradebook.index import Indexer
from grader.gradebook.tables import MIGRATIONS
from grader.results import StudentResult
from grader.spec import Assignment


@dataclass
class Entry:
    result: StudentResult
    digest: str
    basis: dict[str, dict[str, str]]
    owner: str = ""  # the `id_key` of the student's roster id; empty if that is not established


@dataclass(frozen=True)
class Change:
    id: int
    student: str  # empty for a change to the rubric
    part: str
    change: str
    author: str
    changed_at: str


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")


class Gradebook:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.db = open_database(assignment.state / "gradebook.sqlite", MIGRATIONS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.db.close()

    def students(self) -> list[str]:
        query = "SELECT student FROM results WHERE assignment = ? ORDER BY student"
        return [row[0] for row in self.db.execute(query, [self.assignment.name])]

    def bases(self) -> dict[str, dict[str, dict[str, str]]]:
        query = "SELECT student, basis FROM results WHERE assignment = ?"
        return {
            row[0]: json.loads(row[1]) for row in self.db.execute(query, [self.assignment.name])
        }

    def entry(self, student: str) -> Entry | None:
        query = """SELECT record, digest, basis, owner FROM results
            WHERE assignment = ? AND student = ?"""
        if row := self.db.execute(query, [self.assignment.name, student]).fetchone():
            result = StudentResult.from_record(json.loads(row[0]))
            return Entry(result, row[1], json.loads(row[2]), row[3])
        return None

    def work(self, student: str) -> dict[str, str]:
        query = "SELECT work FROM results WHERE assignment = ? AND student = ?"
        row = self.db.execute(query, [self.assignment.name, student]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def latest_basis(self) -> dict[str, dict[str, str]]:
        """What the most recent result rests on."""
        query = """SELECT basis FROM results WHERE assignment = ?
            ORDER BY graded_at DESC, rowid DESC LIMIT 1"""
        row = self.db.execute(query, [self.assignment.name]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    @contextmanager
    def changing(self) -> Iterator[Indexer]:
        """A transaction. Tell the indexer of each student whose result or marks it changes."""
        with transaction(self.db):
            yield (index := Indexer(self.db, self.assignment))
            index.flush()

    def record(self, entries: Iterable[tuple[Entry, dict[str, str]]]) -> None:
        """Store automatic results, each with its work. Manual marks are not touched."""
        time = now()
        with self.changing() as index:
            for entry, work in entries:
                texts = map(json.dumps, (entry.basis, entry.result.to_record(), work))
                row = (
                    self.assignment.name,
                    entry.result.id,
                    entry.digest,
                    *texts,
                    time,
                    entry.owner,
                )
                self.db.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
                index.update(entry.result, entry.digest)

    def forget(self, student: str, author: str) -> None:
        """Drop an automatic result. The marks stay, and count again if the work comes back."""
        with self.changing() as index:
            query = "DELETE FROM results WHERE assignment = ? AND student = ?"
            if self.db.execute(query, [self.assignment.name, student]).rowcount:
                index.remove(student)
                self.log(student, "", "removed from the gradebook", author)

    def log(self, student: str, part: str, change: str, author: str) -> None:
        self.db.execute(
            "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [self.assignment.name, student, part, change, author, now()],
        )

    def history(self, limit: int, student: str | None = None, before: int = 0) -> list[Change]:
        """The latest changes first: one student's or everyone's, below the id `before`."""
        whose = "" if student is None else "AND student = :student"
        rows = self.db.execute(
            f"""SELECT id, student, part, change, author, changed_at FROM history
            WHERE assignment = :name {whose} AND id < :before ORDER BY id DESC LIMIT :limit""",
            {
                "name": self.assignment.name,
                "student": student,
                "before": before or 1 << 62,
                "limit": limit,
            },
        )
        return [Change(*row) for row in rows]
