"""Every attempt of every student: a zip file on disk, and a row that names it."""

import json
import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path
from typing import IO, TYPE_CHECKING

from grader.course.late import Terms
from grader.course.roster import Roster, load_roster
from grader.gradebook.book import Gradebook
from grader.gradebook.database import transaction
from grader.gradebook.late import LatePolicy
from grader.gradebook.marks import with_marks_on_same_answers
from grader.intake.sources import FileRef, Source
from grader.results import StudentResult
from grader.server.store import Store
from grader.spec import Assignment

if TYPE_CHECKING:
    from grader.course.papers import Papers

_COLUMNS = (
    "assignment, student, number, submitted_at, digest, size, request, score, recorded, basis"
)
_ONE = "assignment = ? AND student = ? AND number = ?"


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
    recorded: bool = False  # it has been the student's entry in the gradebook
    basis: str | None = None  # a digest of the course that gave the score

    @property
    def key(self) -> tuple[str, str, int]:
        return self.assignment, self.student, self.number

    @property
    def time(self) -> datetime:
        return datetime.fromisoformat(self.submitted_at)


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


def keep_file(store: Store, content: IO[bytes], digest: str) -> None:
    """Put a file on disk so that it outlasts a power cut."""
    path = file_of(store, digest)
    path.parent.mkdir(exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with open(handle, "wb") as file:
            content.seek(0)
            shutil.copyfileobj(content, file)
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


def add_attempt(store: Store, attempt: Attempt) -> bool:
    """Return False if its number is taken. Call `keep_file` first: a row needs its file."""
    query = f"""INSERT INTO attempts ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO NOTHING"""
    return store.db.execute(query, list(vars(attempt).values())).rowcount == 1


def save_results(
    store: Store, results: Iterable[tuple[Attempt, StudentResult]], basis: str, recorded: bool
) -> None:
    query = f"""UPDATE attempts SET score = ?, result = ?, basis = ?, recorded = MAX(recorded, ?)
        WHERE {_ONE}"""
    rows = [
        (result.score, json.dumps(result.to_record()), basis, recorded, *attempt.key)
        for attempt, result in results
    ]
    with transaction(store.db):
        store.db.executemany(query, rows)


def counting_attempt(
    store: Store,
    terms: Terms,
    attempts: Sequence[Attempt],
    book: Gradebook,
    unsaved: Mapping[Attempt, StudentResult] | None = None,
) -> Attempt:
    """Where the best counts, the manual marks in `book` are part of an attempt's worth."""

    def result_of(attempt: Attempt) -> StudentResult | None:
        result = (unsaved or {}).get(attempt) or _saved_result(store, attempt)
        return result and with_marks_on_same_answers(book, attempt.student, result)

    return terms.counting(attempts, lambda attempt: attempt.time, result_of)


def _saved_result(store: Store, attempt: Attempt) -> StudentResult | None:
    record = store.db.execute(f"SELECT result FROM attempts WHERE {_ONE}", attempt.key).fetchone()
    return StudentResult.from_record(json.loads(record[0])) if record[0] else None


def is_recorded(book: Gradebook, counting: Attempt, attempts: Sequence[Attempt]) -> bool:
    """Whether the student's entry is that attempt's, or else work that staff graded after it."""
    if not counting.recorded or (entry := book.entry(counting.student)) is None:
        return False
    others = {attempt.submitted_at for attempt in attempts} - {counting.submitted_at}
    return entry.result.submitted_at not in others


def source_of(store: Store, roster: Roster, attempt: Attempt) -> Source:
    student = roster.find(attempt.student)
    return Source(
        attempt.student,
        (FileRef("submission.zip", file_of(store, attempt.digest)),),
        name=student.name if student else "",
        variant_id=attempt.student,
        language=student.language if student else "",
        submitted_at=attempt.submitted_at,
    )


def basis_of(papers: Papers) -> str:
    from grader.grading.basis import course_basis, digest

    return digest(course_basis(papers))


def grade_aside(
    store: Store,
    book: Gradebook,
    papers: Papers,
    attempts: Sequence[Attempt],
    workers: int | None = None,
) -> dict[Attempt, StudentResult]:
    """Grade attempts without touching the gradebook. It forks."""
    from grader.gradebook.update import Options, update_gradebook

    if not attempts:
        return {}
    roster = load_roster(book.assignment.root)
    # No student has a line break in their id, so these are nobody's entries.
    by_id = {f"{attempt.student}\n{attempt.number}": attempt for attempt in attempts}
    sources = [replace(source_of(store, roster, one), id=name) for name, one in by_id.items()]
    options = Options(workers=workers, dry_run=True, trial=True)
    results = update_gradebook(book, papers, sources, options).results
    return {by_id[one.id]: replace(one, id=by_id[one.id].student) for one in results}


def server_sources(assignment: Assignment, dry_run: bool = False) -> list[Source]:
    """The attempt that counts, for each student who has one.

    Where the best counts, those not yet graded by the present key are graded first, which forks.
    """
    with Store(assignment.state) as store, Gradebook(assignment) as book:
        everyone, policy = all_attempts(store, assignment.name), LatePolicy(book)
        fresh = {}
        if policy.common.attempt == "best":
            from grader.course.papers import Papers

            basis = basis_of(papers := Papers(assignment))
            rivals = [one for own in everyone.values() if len(own) > 1 for one in own]
            fresh = grade_aside(store, book, papers, [one for one in rivals if one.basis != basis])
            if not dry_run:
                save_results(store, fresh.items(), basis, recorded=False)
        roster = load_roster(assignment.root)
        counting = (
            counting_attempt(store, policy.terms_for(student), own, book, fresh)
            for student, own in everyone.items()
        )
        return [source_of(store, roster, attempt) for attempt in counting]
