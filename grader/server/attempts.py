"""Every attempt of every student: a zip file on disk, and a row that names it."""

import hashlib
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from grader.intake.sources import FileRef, Source
from grader.server.store import Store
from grader.spec import Assignment

_COLUMNS = "assignment, student, number, submitted_at, digest, size, request, score"


@dataclass(frozen=True)
class Attempt:
    assignment: str
    student: str
    number: int  # from 1
    submitted_at: str  # ISO 8601 with its offset, by the server's clock
    digest: str  # SHA-256 of the zip file
    size: int
    request: str = ""
    score: float | None = None  # automatic, before marks and penalties; None while queued


def file_of(store: Store, digest: str) -> Path:
    return store.folder / "files" / f"{digest}.zip"


def attempts_of(store: Store, assignment: str, student: str) -> list[Attempt]:
    """Oldest first."""
    query = f"SELECT {_COLUMNS} FROM attempts WHERE assignment = ? AND student = ? ORDER BY number"
    return [Attempt(*row) for row in store.db.execute(query, [assignment, student])]


def all_attempts(store: Store, assignment: str) -> dict[str, list[Attempt]]:
    """By student, oldest first."""
    query = f"SELECT {_COLUMNS} FROM attempts WHERE assignment = ? ORDER BY student, number"
    found: dict[str, list[Attempt]] = {}
    for row in store.db.execute(query, [assignment]):
        found.setdefault(row[1], []).append(Attempt(*row))
    return found


def keep_file(store: Store, content: bytes) -> str:
    """Put a file on disk so that it outlasts a power cut, and return its digest."""
    digest = hashlib.sha256(content).hexdigest()
    path = file_of(store, digest)
    path.parent.mkdir(exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with open(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    except OSError:
        os.unlink(draft)
        raise
    for folder in (path.parent, store.folder):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
    return digest


def add_attempt(store: Store, attempt: Attempt) -> None:
    """Call `keep_file` first: a row must never name a file that is not there."""
    query = f"INSERT INTO attempts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
    store.db.execute(query, list(vars(attempt).values()))


def server_sources(assignment: Assignment) -> list[Source]:
    """The attempt that counts, for each student who has one."""
    with Store(assignment.state) as store:
        return [
            Source(
                student,
                (FileRef("submission.zip", file_of(store, attempts[-1].digest)),),
                submitted_at=attempts[-1].submitted_at,
            )
            for student, attempts in all_attempts(store, assignment.name).items()
        ]
