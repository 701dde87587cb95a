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
from grader.gradebook.origins import EARLIER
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

    New work in a folder or download replaces what earlier ones had of that student. Work that
    was seen before displaces nothing that came after it. The server's attempts only ever grow.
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
            is_seen = _recall(book, new, recorded)
            outdated = _outdated(new, recorded, is_seen)
            if not outdated and all(one.is_same and one.entry.attempt in recorded for one in own):
                continue
            before = standing_of(book, student, recorded).counted if recorded else None
            _store(book, own, new, outdated)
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


def _recall(book: Gradebook, new: Sequence[Entry], recorded: Sequence[Attempt]) -> bool:
    """Give each attempt what is known of the same work, and tell whether all of it is known.

    Work without a time is taken to be as old as the first run that saw it.
    """
    by_key = {one.key: one for one in recorded}
    latest: dict[str, str] = {}
    seen = 0
    for entry in new:
        attempt, old, began = entry.attempt, by_key.get(entry.attempt.key), now()
        if old and digest_of(book.db, book.name, old) == entry.digest:
            attempt, began, seen = _as_before(attempt, old), old.began_at, seen + 1
        began = instant(attempt.time) if attempt.time else began
        latest[attempt.origin] = began = max(began, latest.get(attempt.origin, ""))
        entry.attempt = replace(attempt, began_at=began)
    return seen == len(new)


def _as_before(attempt: Attempt, old: Attempt) -> Attempt:
    """A run without the worksheet or --times forgets nothing, and what staff took out stays out."""
    state = State.CURRENT if old.state is State.REPLACED else old.state
    if attempt.submitted_at:
        return replace(attempt, state=state)
    return replace(
        attempt,
        state=state,
        submitted_at=old.submitted_at,
        doubt="" if old.submitted_at else attempt.doubt or old.doubt,
        due=attempt.due or old.due,
        ids=attempt.ids or old.ids,
    )


def _outdated(new: Sequence[Entry], recorded: Sequence[Attempt], is_seen: bool) -> list[Attempt]:
    keys = {entry.attempt.key for entry in new}
    sources = {EARLIER, *(entry.attempt.source for entry in new)}
    others = (one for one in current(recorded) if keys and not one.receipt and one.key not in keys)
    return [one for one in others if not is_seen or one.source in sources]


def _store(
    book: Gradebook, own: Sequence[Fresh], new: Sequence[Entry], outdated: Sequence[Attempt]
) -> None:
    db, name = book.db, book.name
    for old in outdated:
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
