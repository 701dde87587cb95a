"""One assignment's automatic results, and the history of who changed what."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Self

from grader.gradebook.database import open_database, transaction
from grader.gradebook.tables import MIGRATIONS
from grader.results import StudentResult
from grader.spec import Assignment


@dataclass
class Entry:
    result: StudentResult
    digest: str
    basis: dict[str, dict[str, str]]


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
        query = "SELECT record, digest, basis FROM results WHERE assignment = ? AND student = ?"
        if row := self.db.execute(query, [self.assignment.name, student]).fetchone():
            return Entry(StudentResult.from_record(json.loads(row[0])), row[1], json.loads(row[2]))
        return None

    def work(self, student: str) -> dict[str, str]:
        query = "SELECT work FROM results WHERE assignment = ? AND student = ?"
        row = self.db.execute(query, [self.assignment.name, student]).fetchone()
        return dict(json.loads(row[0])) if row else {}

    def record(self, entries: Iterable[tuple[Entry, dict[str, str]]]) -> None:
        """Store automatic results, each with its work. Manual marks are not touched."""
        rows = [
            (
                *(self.assignment.name, entry.result.id, entry.digest),
                *map(json.dumps, (entry.basis, entry.result.to_record(), work)),
                now(),
            )
            for entry, work in entries
        ]
        with transaction(self.db):
            self.db.executemany("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows)

    def log(self, student: str, part: str, change: str, author: str) -> None:
        self.db.execute(
            "INSERT INTO history VALUES (NULL, ?, ?, ?, ?, ?, ?)",
            [self.assignment.name, student, part, change, author, now()],
        )
