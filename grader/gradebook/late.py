"""Deadlines, extensions and penalties. They apply when reporting, so the raw score stays."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from grader.course.roster import id_key, load_roster
from grader.course.times import read_time, span_text, time_text
from grader.errors import CourseError, GraderError
from grader.gradebook.book import Entry, Gradebook
from grader.gradebook.database import transaction
from grader.results import SCORE_DECIMALS, Lateness, StudentResult
from grader.spec import Assignment
from grader.text import points_text

Attempt = TypeVar("Attempt")

_PERIODS = {"day": timedelta(days=1), "hour": timedelta(hours=1), "once": timedelta.max}


@dataclass(frozen=True)
class Terms:
    """An assignment's late policy, with one student's dates."""

    deadline: datetime | None = None
    closes: datetime | None = None  # None: late work is always taken
    grace_minutes: float = 0
    penalty_percent: float = 0
    per: str = "day"
    of: str = "score"
    max_penalty_percent: float = 100
    attempt: str = "last"
    extended: bool = False

    @property
    def costs_points(self) -> bool:
        return bool(self.penalty_percent or self.closes)

    def is_late(self, time: datetime) -> bool:
        return self._is_past(self.deadline, time)

    def is_closed(self, time: datetime) -> bool:
        return self._is_past(self.closes, time)

    def _is_past(self, limit: datetime | None, time: datetime) -> bool:
        grace = timedelta(minutes=self.grace_minutes)
        return limit is not None and time.replace(microsecond=0) - limit > grace

    def percent(self, time: datetime) -> float:
        """Once the grace is over, the periods count from the deadline itself."""
        if self.deadline is None or not self.is_late(time):
            return 0
        periods = math.ceil((time.replace(microsecond=0) - self.deadline) / _PERIODS[self.per])
        return min(periods * self.penalty_percent, self.max_penalty_percent)

    def penalty(self, time: datetime, score: float, max_score: float) -> float:
        if self.is_closed(time):
            return score
        base = score if self.of == "score" else max_score
        return min(score, round(base * self.percent(time) / 100, SCORE_DECIMALS))

    def counting(
        self,
        attempts: Sequence[Attempt],
        time_of: Callable[[Attempt], datetime | None],
        result_of: Callable[[Attempt], StudentResult | None] = lambda attempt: None,
    ) -> Attempt:
        """Choose among attempts, oldest first. `result_of` is asked only for the rule `best`."""

        def before(is_past: Callable[[datetime], bool], among: Sequence[Attempt]) -> list[Attempt]:
            return [a for a in among if (time := time_of(a)) is None or not is_past(time)]

        def worth(attempt: Attempt) -> float:
            if (result := result_of(attempt)) is None:
                return -1
            # An undecided part may yet earn its points, so staff must get to see that attempt.
            score, time = result.score + result.undecided_points, time_of(attempt)
            return score - (self.penalty(time, score, result.max_score) if time else 0)

        taken = before(self.is_closed, attempts) or list(attempts)
        if self.attempt == "first":
            return taken[0]
        if self.attempt == "best":
            return max(reversed(taken), key=worth)
        if self.attempt == "last_on_time":
            return (before(self.is_late, taken) or taken)[-1]
        return taken[-1]

    def apply(self, result: StudentResult) -> StudentResult:
        if self.deadline is None:
            return result
        if not result.submitted_at:
            note = "The time of submission is not known, so no late penalty was applied."
            unknown = Lateness(self.deadline.isoformat(), None, 0, note * self.costs_points)
            return replace(result, late=unknown)
        time = datetime.fromisoformat(result.submitted_at).replace(microsecond=0)
        seconds = (time - self.deadline).total_seconds() if self.is_late(time) else 0
        penalty = self.penalty(time, result.score, result.max_score)
        note = self._explain(self.deadline, time) if seconds else ""
        return replace(result, late=Lateness(self.deadline.isoformat(), seconds, penalty, note))

    def _explain(self, deadline: datetime, time: datetime) -> str:
        span = span_text((time - deadline).total_seconds())
        which = "your extended deadline" if self.extended else "the deadline"
        late = f"Handed in {span} after {which} of {time_text(deadline)}."
        if self.closes and self.is_closed(time):
            return f"{late} Work handed in after {time_text(self.closes)} earns no points."
        if percent := self.percent(time):
            base = "score" if self.of == "score" else "maximum"
            return f"{late} The penalty is {points_text(percent)}% of the {base}."
        return late


def assignment_terms(assignment: Assignment) -> Terms:
    """The terms of a student who has no extension."""
    late: dict[str, Any] = dict(assignment.settings.get("late", {}))
    if "deadline" not in assignment.settings:
        if late.keys() - {"attempt"} or assignment.settings.get("extensions"):
            raise _fault(assignment, "deadline", "A late policy or an extension needs this key.")
        return Terms(**late)
    deadline = _setting(assignment, "deadline", assignment.settings["deadline"])
    if "closes" in late:
        late["closes"] = _setting(assignment, "late.closes", late["closes"])
        if late["closes"] < deadline:
            raise _fault(assignment, "late.closes", "It is before the deadline.")
    return Terms(deadline, **late)


def not_due_yet(assignment: Assignment) -> str:
    """A warning for staff who would publish now; empty once the deadline has passed."""
    terms = assignment_terms(assignment)
    if terms.deadline is None or terms.is_late(datetime.now(UTC)):
        return ""
    return f"{assignment.name} is not due until {time_text(terms.deadline)}."


def _setting(assignment: Assignment, key: str, text: str) -> datetime:
    try:
        return read_time(text)
    except ValueError as error:
        raise _fault(assignment, key, str(error)) from None


def _fault(assignment: Assignment, key: str, message: str) -> CourseError:
    return CourseError(f"grader.yaml, assignments.{assignment.name}.{key}: {message}")


class LatePolicy:
    """Every student's terms, with the extensions as they stand when it is made."""

    def __init__(self, book: Gradebook) -> None:
        self.common = assignment_terms(book.assignment)
        self._roster = load_roster(book.assignment.root)
        listed: Mapping[str, str] = book.assignment.settings.get("extensions", {})
        self.extensions = {
            student: _setting(book.assignment, f"extensions.{student}", text)
            for student, text in listed.items()
        }
        for student, until in extensions(book).items():
            self.extensions[student] = max(until, self.extensions.get(student, until))
        self._until: dict[str, datetime] = {}
        for student, until in sorted(self.extensions.items(), key=lambda item: item[1]):
            self._until[self._key(student)] = until

    def _key(self, student: str) -> str:
        found = self._roster.find(student)
        return id_key(found.id if found else student)

    def terms_for(self, *ids: str) -> Terms:
        """Give every id of the student. An extension moves the closing time by as much."""
        terms = self.common
        granted = [self._until[key] for key in map(self._key, ids) if key in self._until]
        if terms.deadline is None or not granted or (until := max(granted)) <= terms.deadline:
            return terms
        closes = terms.closes and until + (terms.closes - terms.deadline)
        return replace(terms, deadline=until, closes=closes, extended=True)

    def terms_of(self, entry: Entry) -> Terms:
        return self.terms_for(entry.owner, *self.off_roster(entry.result.id))

    def off_roster(self, *ids: str) -> list[str]:
        """An LMS's own number for one student may by chance be the roster's id of another."""
        return [one for one in ids if not self._roster.find(one)]

    def unknown(self, ids: Iterable[str]) -> list[str]:
        """The extensions that are for none of these ids, and for nobody on the roster."""
        known = set(map(id_key, ids))
        return [one for one in self.off_roster(*self.extensions) if id_key(one) not in known]


def extensions(book: Gradebook) -> dict[str, datetime]:
    """Those that `set_extension` granted; grader.yaml may list more."""
    query = "SELECT student, until FROM extensions WHERE assignment = ? ORDER BY student"
    rows = book.db.execute(query, [book.assignment.name])
    return {student: datetime.fromisoformat(until) for student, until in rows}


def set_extension(book: Gradebook, student: str, until: datetime, author: str) -> None:
    if (deadline := assignment_terms(book.assignment).deadline) is None:
        raise GraderError(f"{book.assignment.name} has no `deadline` in grader.yaml to extend.")
    if until <= deadline:
        raise GraderError(f"{time_text(until)} is not after the deadline, {time_text(deadline)}.")
    with transaction(book.db):
        row = [book.assignment.name, student, until.isoformat()]
        book.db.execute("REPLACE INTO extensions VALUES (?, ?, ?)", row)
        book.log(student, "", f"extended the deadline to {time_text(until)}", author)


def clear_extension(book: Gradebook, student: str, author: str) -> None:
    with transaction(book.db):
        query = "DELETE FROM extensions WHERE assignment = ? AND student = ?"
        if not book.db.execute(query, [book.assignment.name, student]).rowcount:
            raise GraderError(f"{student} has no extension, unless grader.yaml lists one.")
        book.log(student, "", "cleared the extension", author)
