"""Records what a run has graded. Manual marks are not touched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from grader.gradebook.assignments import note_grading
from grader.gradebook.attempts import (
    Attempt,
    Entry,
    State,
    attempts_of,
    current,
    delete_attempt,
    digest_of,
    put_attempt,
    put_result,
    set_state,
)
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import instant, now
from grader.gradebook.following import changing
from grader.gradebook.history import Move
from grader.gradebook.index import reindex
from grader.gradebook.standing import Counted, Standing, standing_of
from grader.gradebook.students import relink
from grader.text import points_text


@dataclass
class Fresh:
    """An entry as a run has it now."""

    entry: Entry
    work: dict[str, str] | None  # None if nothing was graded anew
    is_same: bool = False  # as the recorded result


def record(book: Gradebook, students: Sequence[Sequence[Fresh]], version: str) -> list[Move]:
    """Take each student's entries together, and give new attempts their place in time.

    What a folder or download has of a student replaces what earlier ones had, as it would in a
    fresh clone. The server's attempts only ever grow.
    """
    moves: list[Move] = []
    changed: list[Standing] = []
    with changing(book):
        for own in students:
            student = own[0].entry.attempt.student
            new = [one.entry for one in own if not one.entry.attempt.began_at]
            new.sort(key=lambda entry: entry.attempt.key)
            if others := {other for entry in new for other in relink(book, entry)}:
                reindex(book, changed)  # before these students are read anew
                reindex(book, [student, *others])
                changed.clear()
                book.refresh()
            recorded = attempts_of(book.db, book.name, student)
            _date(book, new, recorded)
            if _is_recorded(own, new, recorded):
                continue
            before = standing_of(book, student, recorded).counted if recorded else None
            _store(book, own, new, recorded)
            at_hand = {entry.attempt.key: entry for entry in new}
            attempts = None if recorded else [entry.attempt for entry in new]
            changed.append(after := standing_of(book, student, attempts, at_hand))
            if before and after.counted:
                moves += _moves(student, before, after.counted)
        reindex(book, changed)
        for move in moves:
            book.log(move.student, move.part, str(move), "regrade")
        note_grading(book.db, book.name, version)
    return moves


def _date(book: Gradebook, new: Sequence[Entry], recorded: Sequence[Attempt]) -> None:
    """Work without a time is taken to be as old as the first run that saw it."""
    seen = {one.key: one for one in recorded}
    latest: dict[str, str] = {}
    for entry in new:
        attempt, old = entry.attempt, seen.get(entry.attempt.key)
        if old and digest_of(book.db, book.name, old) != entry.digest:
            old = None
        began = instant(attempt.time) if attempt.time else old.began_at if old else now()
        latest[attempt.origin] = began = max(began, latest.get(attempt.origin, ""))
        # What staff took out stays out for as long as it is the same work.
        state = old.state if old and old.state in (State.ASIDE, State.REMOVED) else State.CURRENT
        entry.attempt = replace(attempt, began_at=began, state=state)


def _is_recorded(own: Sequence[Fresh], new: Sequence[Entry], recorded: Sequence[Attempt]) -> bool:
    if any(not one.is_same or one.entry.attempt not in recorded for one in own):
        return False
    return not _outdated(new, recorded)


def _outdated(new: Sequence[Entry], recorded: Sequence[Attempt]) -> list[Attempt]:
    keys = {entry.attempt.key for entry in new}
    return [one for one in current(recorded) if keys and not one.receipt and one.key not in keys]


def _store(
    book: Gradebook, own: Sequence[Fresh], new: Sequence[Entry], recorded: Sequence[Attempt]
) -> None:
    db, name = book.db, book.name
    for old in _outdated(new, recorded):
        if digest_of(db, name, old) in {entry.digest for entry in new}:
            delete_attempt(db, name, old)
        else:
            set_state(db, name, [old], State.REPLACED)
    for entry in new:
        put_attempt(db, name, entry.attempt)
    keys = {entry.attempt.key for entry in new}
    for one in own:
        attempt = one.entry.attempt
        # Another run may have put other work in this attempt's place since this one read it.
        if (
            attempt.key in keys
            or attempt.receipt
            or digest_of(db, name, attempt) == one.entry.digest
        ):
            put_result(db, name, one.entry, one.work)


def _moves(student: str, before: Counted, after: Counted) -> Iterator[Move]:
    for name, part in after.result.parts.items():
        was = before.result.parts.get(name)
        if was is None or (was.score, was.verdict) != (part.score, part.verdict):
            earlier, later = (one.entry.basis.get(part.exercise, {}) for one in (before, after))
            yield Move(
                student,
                name,
                f"{points_text(was.score)} {was.verdict}" if was else "not graded",
                f"{points_text(part.score)} {part.verdict}",
                tuple(cause for cause in later if earlier and earlier.get(cause) != later[cause]),
            )
