"""Every attempt of every student, whichever way it came, with its automatic result."""

import base64
import json
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple

from grader.gradebook.connection import Database
from grader.intake.sources import FileRef
from grader.results import StudentResult

AttemptKey = tuple[str, int]
Basis = dict[str, dict[str, str]]

_OWN = "student, origin, number, label, submitted_at, began_at, state, score, version, receipt"
_COLUMNS = f"{_OWN}, doubt, details"
_ONE = "assignment = ? AND origin = ? AND number = ?"


class State(StrEnum):
    CURRENT = "current"  # only these can count
    REPLACED = "replaced"  # by the work in a folder or download that was graded later
    ASIDE = "set aside"  # by staff
    REMOVED = "removed"  # with its student


@dataclass(frozen=True)
class Attempt:
    # The `id_key` of the roster's id, or of a folder's name. Anyone else goes by their origin.
    student: str
    origin: str  # "server/7", "folder/ann" or "canvas/401/leeann"
    number: int  # from 1, within the origin
    label: str  # the id that its source gave
    submitted_at: str = ""  # ISO 8601 with its offset, if the time is reliable
    began_at: str = ""  # orders the attempts; empty until it is recorded
    state: State = State.CURRENT
    score: float | None = None  # automatic, before marks and penalties; None while it waits
    version: str = ""  # of the course that gave the score
    receipt: str = ""  # SHA-256 of its zip file, if the server took it
    doubt: str = ""  # why it may be late although its time is not known
    request: str = ""  # the client's key, the same in each retry
    files: tuple[FileRef, ...] = ()  # where they lay, if the server did not take it
    name: str = ""
    variant_id: str = ""  # the identity that its numbers are drawn from, if that is established
    language: str = ""
    ids: tuple[str, ...] = ()  # of all who handed it in, as far as they hold outside one LMS
    due: str = ""  # the student's own deadline in the LMS
    holds: tuple[str, ...] = ()  # why its source keeps the total back

    @property
    def key(self) -> AttemptKey:
        return self.origin, self.number

    @property
    def id(self) -> str:
        """What the staff pages call its student."""
        return self.variant_id or self.label

    @property
    def source(self) -> str:
        return self.origin.partition("/")[0]

    @property
    def title(self) -> str:
        if self.receipt:
            return f"attempt {self.number} on the server"
        return f"the work from {self.source}"

    @property
    def time(self) -> datetime | None:
        return datetime.fromisoformat(self.submitted_at) if self.submitted_at else None


@dataclass
class Entry:
    """An attempt that has been graded."""

    attempt: Attempt
    result: StudentResult  # automatic
    digest: str  # of the submission
    basis: Basis


class Stored(NamedTuple):
    """An entry whose result is still text, which is smaller and quicker to fetch."""

    digest: str
    basis: Basis
    record: str

    def entry(self, attempt: Attempt) -> Entry:
        result = StudentResult.from_record(json.loads(self.record))
        return Entry(attempt, result, self.digest, self.basis)


_FIELDS = [field.name for field in fields(Attempt)]
_DETAILS = _FIELDS[_COLUMNS.count(",") :]


def _to_row(attempt: Attempt) -> list[Any]:
    details = {name: value for name in _DETAILS if (value := getattr(attempt, name))}
    if attempt.files:
        details["files"] = [
            [
                name,
                path and str(path),
                member,
                (content and base64.b64encode(content).decode()) or "",
            ]
            for name, path, member, content in (vars(ref).values() for ref in attempt.files)
        ]
    return [*list(vars(attempt).values())[: -len(_DETAILS)], json.dumps(details)]


def _from_row(row: tuple[Any, ...]) -> Attempt:
    details = json.loads(row[-1])
    details["files"] = [
        FileRef(name, Path(path), member) if path else FileRef(name, content=base64.b64decode(data))
        for name, path, member, data in details.get("files", ())
    ]
    details = {name: tuple(v) if isinstance(v, list) else v for name, v in details.items()}
    own = dict(zip(_FIELDS, row[:-1], strict=False))
    own["state"] = State(own["state"])
    return Attempt(**own, **details)


def in_order(attempts: Iterable[Attempt]) -> list[Attempt]:
    """Oldest first."""
    return sorted(attempts, key=lambda one: (one.began_at, one.origin, one.number))


def select(db: Database, condition: str, values: list[Any]) -> list[Attempt]:
    rows = db.execute(f"SELECT {_COLUMNS} FROM attempts WHERE {condition}", values)
    return in_order(map(_from_row, rows))


def attempts_of(db: Database, assignment: str, student: str) -> list[Attempt]:
    """In every state, oldest first."""
    return select(db, "assignment = ? AND student = ?", [assignment, student])


def all_attempts(db: Database, assignment: str) -> dict[str, list[Attempt]]:
    found = defaultdict(list)
    for attempt in select(db, "assignment = ?", [assignment]):
        found[attempt.student].append(attempt)
    return dict(sorted(found.items()))


def current(attempts: Iterable[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.state is State.CURRENT]


def stored_result(db: Database, assignment: str, attempt: Attempt) -> Stored | None:
    query = f"SELECT digest, basis, record FROM attempts WHERE {_ONE} AND record IS NOT NULL"
    row = db.execute(query, [assignment, *attempt.key]).fetchone()
    return Stored(row[0], json.loads(row[1]), row[2]) if row else None


def digest_of(db: Database, assignment: str, attempt: Attempt) -> str:
    return db.value(f"SELECT digest FROM attempts WHERE {_ONE}", [assignment, *attempt.key]) or ""


def work_of(db: Database, assignment: str, attempt: Attempt) -> dict[str, str]:
    text = db.value(f"SELECT work FROM attempts WHERE {_ONE}", [assignment, *attempt.key])
    return dict(json.loads(text or "{}"))


def put_attempt(db: Database, assignment: str, attempt: Attempt) -> None:
    """Add it, or change all but its result."""
    places = ", ".join("?" * (_COLUMNS.count(",") + 1))
    row = _to_row(attempt)
    db.execute(
        f"""INSERT INTO attempts (assignment, {_COLUMNS}) VALUES (?, {places})
        ON CONFLICT (assignment, origin, number) DO UPDATE SET ({_COLUMNS}) = ({places})""",
        [assignment, *row, *row],
    )
    db.execute("REPLACE INTO origins VALUES (?, ?)", [attempt.origin, attempt.student])
    db.execute(
        """INSERT INTO students VALUES (?, ?, ?) ON CONFLICT (student)
        DO UPDATE SET id = excluded.id, name = coalesce(nullif(excluded.name, ''), name)""",
        [attempt.student, attempt.id, attempt.name],
    )


def put_result(db: Database, assignment: str, entry: Entry, work: dict[str, str] | None) -> None:
    """With no `work`, the text that is there stays."""
    attempt = entry.attempt
    texts = [json.dumps(entry.basis), json.dumps(entry.result.to_record())]
    texts += [] if work is None else [json.dumps(work)]
    db.execute(
        f"""UPDATE attempts SET score = ?, version = ?, digest = ?, basis = ?, record = ?
        {"" if work is None else ", work = ?"} WHERE {_ONE}""",
        [attempt.score, attempt.version, entry.digest, *texts, assignment, *attempt.key],
    )


def set_state(db: Database, assignment: str, attempts: Iterable[Attempt], state: State) -> None:
    rows = ([state, assignment, *attempt.key] for attempt in attempts)
    db.execute_many(f"UPDATE attempts SET state = ? WHERE {_ONE}", rows)


def delete_attempt(db: Database, assignment: str, attempt: Attempt) -> None:
    db.execute(f"DELETE FROM attempts WHERE {_ONE}", [assignment, *attempt.key])
