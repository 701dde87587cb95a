"""Reads what version 1 stored: a gradebook keyed by each source's ids, and the server's file."""

import fcntl
import json
import sqlite3
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.course.roster import id_key
from grader.errors import GraderError
from grader.gradebook import decisions
from grader.gradebook.assignments import write_field
from grader.gradebook.attempts import Attempt, State, put_attempt
from grader.gradebook.connection import Database, instant
from grader.gradebook.decisions import Decision, Subject, Topic
from grader.gradebook.mark_record import Mark, Scope
from grader.gradebook.origins import earlier_origin
from grader.gradebook.received import SERVER
from grader.results import UNDECIDED

Row = dict[str, Any]

_LONG_AGO = "2000-01-01T00:00:00+00:00"  # for decisions whose time was not kept


@contextmanager
def server_database(state: Path) -> Iterator[sqlite3.Connection | None]:
    """Once it has been read, the file gets another name, so that it is never read again."""
    if not (path := state / SERVER / "server.sqlite").exists():
        yield None
        return
    with open(path.with_name("queue.lock"), "a") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GraderError(
                "An older `grader serve` is running on this course. Stop it, so that the "
                "gradebook can be upgraded."
            ) from None
        with closing(sqlite3.connect(path, timeout=60)) as server:
            yield server
        path.rename(path.with_name("server-version-1.sqlite"))


def _rows(db: Database | sqlite3.Connection | None, table: str) -> list[Row]:
    if db is None:
        return []
    cursor = db.execute(f"SELECT * FROM {table} ORDER BY rowid")
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def read_version_1(book: Database | None, server: sqlite3.Connection | None) -> Version1:
    own = ("results", "marks", "rubric", "splits", "extensions", "history", "findings")
    tables = {name: _rows(book, name) for name in own}
    tables |= {name: _rows(server, name) for name in ("tokens", "attempts", "publications")}
    return Version1(tables)


@dataclass
class Version1:
    tables: dict[str, list[Row]]
    # By assignment and the id that a source gave: the attempt, and the parts of its result.
    results: dict[tuple[str, str], tuple[Attempt, Row]] = field(default_factory=dict)

    def write_to(self, db: Database) -> None:
        self._write_results(db, self._write_received(db))
        decisions.add(db, [*self._marks(), *self._other_decisions()])
        for row in self.tables["history"]:
            row["student"] = row["student"] and self._student(row)
        for table in ("history", "findings", "tokens"):
            for row in self.tables[table]:
                db.execute(
                    f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", [*row.values()]
                )
        for row in self.tables["publications"]:
            write_field(db, row["assignment"], "published", row["published"])

    def _write_received(self, db: Database) -> dict[tuple[str, str], list[Attempt]]:
        received: dict[tuple[str, str], list[Attempt]] = {}
        for row in self.tables["attempts"]:
            id, time = row["student"], row["submitted_at"]
            attempt = Attempt(
                *(id_key(id), f"{SERVER}/{id_key(id)}", row["number"], id, time, time),
                score=row["score"],
                receipt=row["digest"],
                request=row["request"],
                variant_id=id,
            )
            received.setdefault((row["assignment"], id), []).append(attempt)
            _write(db, row["assignment"], attempt, record=row["result"])
        return received

    def _write_results(self, db: Database, received: dict[tuple[str, str], list[Attempt]]) -> None:
        """Of one student's results from folders and downloads, the last stays current."""
        latest: dict[tuple[str, str], Attempt] = {}
        for row in sorted(self.tables["results"], key=lambda row: row["graded_at"]):
            name, label, record = row["assignment"], row["student"], json.loads(row["record"])
            # Reports cut the server's times to the second, and the rest of the time was kept.
            time, origin = record["submitted_at"], earlier_origin(label, record["name"])
            same = [a for a in received.get((name, label), ()) if a.submitted_at[:19] == time[:19]]
            if same and row["owner"] == id_key(label):
                attempt = next((one for one in same if one.submitted_at == time), same[-1])
            else:
                began = instant(datetime.fromisoformat(time or row["graded_at"]))
                attempt = Attempt(row["owner"] or origin, origin, 1, label, time, began)
                variant_id = record["variant_id"] if row["owner"] else ""
                attempt = replace(attempt, variant_id=variant_id, language=record["language"])
                if before := latest.get((name, attempt.student)):
                    put_attempt(db, name, replace(before, state=State.REPLACED))
            score = round(sum(part["score"] for part in record["parts"].values()), 4)
            attempt = replace(attempt, name=record["name"], score=score)
            if not attempt.receipt:
                latest[name, attempt.student] = attempt
            _write(
                db,
                name,
                attempt,
                **{key: row[key] for key in ("digest", "basis", "record", "work")},
            )
            write_field(db, name, "graded_at", row["graded_at"])
            self.results[name, label] = attempt, record["parts"]

    def _student(self, row: Row) -> str:
        found = self.results.get((row["assignment"], row["student"]))
        return found[0].student if found else id_key(row["student"])

    def _marks(self) -> Iterator[Decision]:
        """A mark was a group's if others got theirs in the same second from the same person."""
        rows = sorted(self.tables["marks"], key=lambda row: row["marked_at"])
        latest = {(r["assignment"], self._student(r), r["part"], r["answer"]): r for r in rows}
        saves = Counter(map(_save_of, latest.values()))
        starts: dict[Subject, bool] = {}
        for (name, student, part, answer), row in latest.items():
            attempt, parts = self.results.get((name, row["student"]), (None, {}))
            kept = {
                key: row[key] for key in row.keys() - {"assignment", "student", "part", "ticks"}
            }
            mark = Mark(
                ticks=tuple(json.loads(row["ticks"])),
                origin=attempt.origin if attempt else "",
                scope=Scope.GROUP if saves[_save_of(row)] > 1 else Scope.STUDENT,
                **kept,
            )
            subject = Subject(name, Topic.MARK, student, part, answer)
            yield Decision(subject, vars(mark), "", mark.author, mark.marked_at)
            by_ticks = mark.ticks and mark.points in (0, mark.max_score)
            if by_ticks and parts.get(part, {}).get("verdict") in UNDECIDED:
                starts.setdefault(Subject(name, Topic.RUBRIC_START, part=part), bool(mark.points))
        yield from (Decision(subject, full, "", "", _LONG_AGO) for subject, full in starts.items())

    def _other_decisions(self) -> Iterator[Decision]:
        values: dict[Subject, Any] = {}
        for place, row in enumerate(self.tables["rubric"]):
            if row["points"] != row["listed"]:
                subject = Subject(
                    row["assignment"], Topic.RUBRIC_ITEM, "", row["part"], row["item"]
                )
                values[subject] = {key: row[key] for key in ("text", "points", "listed")}
                values[subject]["added_at"] = f"{place:06}" if row["listed"] is None else ""
        for row in self.tables["splits"]:
            subject = Subject(row["assignment"], Topic.SPLIT, self._student(row), row["part"])
            values[subject] = [row["answer"], row["label"]]
        for row in self.tables["extensions"]:
            values[Subject(row["assignment"], Topic.EXTENSION, row["student"])] = row["until"]
        return (Decision(subject, value, "", "", _LONG_AGO) for subject, value in values.items())


def _save_of(mark: Row) -> tuple[Any, ...]:
    return tuple(mark[key] for key in ("assignment", "part", "author", "marked_at", "comment"))


def _write(db: Database, assignment: str, attempt: Attempt, **columns: str) -> None:
    put_attempt(db, assignment, attempt)
    db.execute(
        f"""UPDATE attempts SET {", ".join(f"{name} = ?" for name in columns)}
        WHERE assignment = ? AND origin = ? AND number = ?""",
        [*columns.values(), assignment, *attempt.key],
    )
