"""Where a student stands: which attempt counts, and what it is worth. Every front asks here."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from grader.course.late import Terms
from grader.gradebook.attempts import (
    Attempt,
    AttemptKey,
    Entry,
    attempts_of,
    current,
    in_order,
    stored_result,
)
from grader.gradebook.book import Gradebook
from grader.gradebook.mark_record import Mark
from grader.gradebook.overlay import bearing_on, on_same_answers, overlay, read_marks
from grader.results import StudentResult


@dataclass
class Counted:
    """The attempt that counts, of those that have been graded."""

    entry: Entry
    marks: dict[str, Mark]  # those that bear on it
    result: StudentResult  # with the marks, the holds and the late penalty


@dataclass
class Standing:
    student: str
    terms: Terms
    attempts: list[Attempt] = field(default_factory=list)  # the current ones, oldest first
    counting: Attempt | None = None
    is_waiting: bool = False  # an attempt that counts, or may, has not been graded yet
    counted: Counted | None = None

    @property
    def deciding(self) -> list[Attempt]:
        """Those on whose scores the result depends."""
        if self.terms.attempt == "best":
            return self.attempts
        return [self.counting] if self.counting else []


def standing_of(
    book: Gradebook,
    student: str,
    attempts: Sequence[Attempt] | None = None,
    at_hand: Mapping[AttemptKey, Entry] = {},
) -> Standing:
    """`attempts` are by default all that are recorded. Entries `at_hand` are not read again."""
    if attempts is None:
        attempts = attempts_of(book.db, book.name, student)
    attempts = in_order(current(attempts))
    terms = book.policy.terms_for(student, attempts)
    if not attempts:
        return Standing(student, terms)
    marks = read_marks(book, student)

    @cache
    def entry_of(attempt: Attempt) -> Entry | None:
        if entry := at_hand.get(attempt.key):
            return replace(entry, attempt=attempt)
        stored = stored_result(book.db, book.name, attempt)
        return stored.entry(attempt) if stored else None

    def worth(attempt: Attempt) -> StudentResult | None:
        if (entry := entry_of(attempt)) is None:
            return None
        own = on_same_answers(marks, entry.result, entry.digest)
        return overlay(book, entry.result, entry.digest, own)

    def counting(among: Sequence[Attempt]) -> Attempt:
        return among[0] if len(among) == 1 else terms.counting(among, lambda a: a.time, worth)

    scored = [attempt for attempt in attempts if attempt.score is not None]
    chosen = counting(attempts)
    is_waiting = chosen.score is None or (terms.attempt == "best" and scored != attempts)
    standing = Standing(student, terms, attempts, chosen, is_waiting)
    if scored and (entry := entry_of(counting(scored) if is_waiting else chosen)):
        own = bearing_on(marks, entry.result, entry.digest)
        result = overlay(book, entry.result, entry.digest, own)
        attempt = entry.attempt
        others = [one for one in scored if one.source != attempt.source]
        holds = (*result.holds, *_holds(attempt, terms, counting(others) if others else None))
        time = attempt.time.isoformat(timespec="seconds") if attempt.time else ""
        result = replace(result, id=attempt.id, holds=holds, submitted_at=time)
        standing.counted = Counted(entry, own, terms.apply(result))
    return standing


def _holds(attempt: Attempt, terms: Terms, rival: Attempt | None) -> Iterator[str]:
    yield from attempt.holds
    # An extension releases work whose lateness cannot be measured.
    if attempt.doubt and terms.costs_points and not terms.extended:
        yield f"{attempt.doubt}, so its penalty is not known; give its time with --times"
    is_guess = not attempt.submitted_at and terms.attempt != "best"
    if is_guess and rival and (attempt.score or 0) < (rival.score or 0):
        yield (
            f"its work from {attempt.source} has no time, and scores less than {rival.title}; "
            "give its time with --times, or set one of them aside on the student's page"
        )
