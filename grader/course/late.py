"""Deadlines and penalties. They apply when reporting, so the raw score stays."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from grader.course.times import (
    moved,
    on_the_clock,
    read_clock_and_zone,
    read_time,
    span_text,
    time_text,
)
from grader.errors import CourseError
from grader.messages import Message, Words, amount, sentences
from grader.results import SCORE_DECIMALS, Lateness, StudentResult
from grader.spec import Assignment
from grader.text import points_text

_NO_TIME = Message("The time of submission is not known, so no late penalty was applied.")
_DAY = timedelta(days=1)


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
    charged_by: str = ""  # with "lms", the percentage only serves to choose the best attempt
    zone: tzinfo = UTC  # of the assignment's deadline; its calendar counts the days

    def until(self, deadline: datetime) -> Terms:
        """With a student's own deadline. `closes` moves as far, by the clock on the wall."""
        if deadline == self.deadline:
            return self
        closes = self.closes
        if closes and self.deadline:
            gap = on_the_clock(closes, self.zone) - on_the_clock(self.deadline, self.zone)
            closes = max(deadline, moved(deadline, gap, self.zone)) if gap else deadline
        return replace(self, deadline=deadline, closes=closes, extended=True)

    @property
    def costs_points(self) -> bool:
        return bool(self.closes or (self.penalty_percent and self.charged_by != "lms"))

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
        periods = self._periods(self.deadline, time.replace(microsecond=0))
        return min(periods * self.penalty_percent, self.max_penalty_percent)

    def _periods(self, deadline: datetime, time: datetime) -> int:
        if self.per == "once":
            return 1
        if self.per == "hour":
            return math.ceil((time - deadline) / timedelta(hours=1))
        days = max(1, (time - deadline).days)  # one day of the year has 25 hours, and one has 23
        while moved(deadline, days * _DAY, self.zone) < time:
            days += 1
        return days

    def penalty(self, time: datetime, score: float, max_score: float) -> float:
        if self.is_closed(time):
            return score
        base = score if self.of == "score" else max_score
        return min(score, round(base * self.percent(time) / 100, SCORE_DECIMALS))

    def counting[Attempt](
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
            note: Words = _NO_TIME if self.costs_points else ""
            unknown = Lateness(self.deadline.isoformat(), None, 0, note)
            return replace(result, late=unknown)
        time = datetime.fromisoformat(result.submitted_at).replace(microsecond=0)
        seconds = (time - self.deadline).total_seconds() if self.is_late(time) else 0
        penalty = self.penalty(time, result.score, result.max_score)
        if self.charged_by == "lms" and not self.is_closed(time):
            penalty = 0
        note = self._explain(self.deadline, time) if seconds else ""
        return replace(result, late=Lateness(self.deadline.isoformat(), seconds, penalty, note))

    def _explain(self, deadline: datetime, time: datetime) -> Words:
        span, due = span_text((time - deadline).total_seconds()), time_text(deadline)
        if self.extended:
            late = Message(
                "Handed in {span} after your extended deadline of {due}.", span=span, due=due
            )
        else:
            late = Message("Handed in {span} after the deadline of {due}.", span=span, due=due)
        return sentences(late, self._cost(time))

    def _cost(self, time: datetime) -> Words:
        if self.closes and self.is_closed(time):
            return Message(
                "Work handed in after {time} earns no points.", time=time_text(self.closes)
            )
        if self.charged_by == "lms":
            return Message("The LMS deducts any penalty from this score.")
        if not (percent := self.percent(time)):
            return ""
        if self.of == "score":
            return Message(
                "The penalty is {percent}% of the score.", percent=amount(points_text(percent))
            )
        return Message(
            "The penalty is {percent}% of the maximum.", percent=amount(points_text(percent))
        )


def assignment_terms(assignment: Assignment) -> Terms:
    """The terms of a student who has no extension."""
    late: dict[str, Any] = dict(assignment.settings.get("late", {}))
    if "deadline" not in assignment.settings:
        if late.keys() - {"attempt"} or assignment.settings.get("extensions"):
            raise _fault(assignment, "deadline", "A late policy or an extension needs this key.")
        return Terms(**late)
    deadline = time_setting(assignment, "deadline", assignment.settings["deadline"])
    if "closes" in late:
        late["closes"] = time_setting(assignment, "late.closes", late["closes"])
        if late["closes"] < deadline:
            raise _fault(assignment, "late.closes", "It is before the deadline.")
    _, zone = read_clock_and_zone(assignment.settings["deadline"])
    return Terms(deadline, zone=zone, **late)


def listed_extensions(assignment: Assignment) -> dict[str, datetime]:
    """Those in grader.yaml, by the id that it gives."""
    listed = assignment.settings.get("extensions", {}).items()
    return {id: time_setting(assignment, f"extensions.{id}", text) for id, text in listed}


def not_due_yet(assignment: Assignment) -> str:
    """A warning for staff who would publish now; empty once the deadline has passed."""
    terms = assignment_terms(assignment)
    if terms.deadline is None or terms.is_late(datetime.now(UTC)):
        return ""
    return f"{assignment.name} is not due until {time_text(terms.deadline)}."


def time_setting(assignment: Assignment, key: str, text: str) -> datetime:
    try:
        return read_time(text)
    except ValueError as error:
        raise _fault(assignment, key, str(error)) from None


def _fault(assignment: Assignment, key: str, message: str) -> CourseError:
    return CourseError(f"grader.yaml, assignments.{assignment.name}.{key}: {message}")
