"""All that one student may do in one assignment. Nothing here takes another student's id."""

import math
import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import IO, Any

from grader.course.late import Terms
from grader.course.live import LoadedAssignment
from grader.course.releases import load_former_names
from grader.course.roster import Student, id_key
from grader.course.times import time_text
from grader.gradebook.assignments import graded_version, is_published
from grader.gradebook.attempts import Attempt, State, attempts_of, current
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import instant
from grader.gradebook.received import SERVER, add_attempt, keep_file
from grader.gradebook.standing import Standing, standing_of
from grader.messages import Message, Words, amount, plural, sentences, show
from grader.reports.disclosure import for_student
from grader.reports.feedback import FeedbackPages
from grader.reports.tables import student_json
from grader.reports.terminal_text import for_terminal
from grader.results import StudentResult
from grader.server.commits import Committer
from grader.text import points_text, shorten

MAX_ATTEMPTS = 200  # where the assignment sets no limit: the disk has one
SUBMISSIONS_PER_MINUTE = 10

_OUTRANKED = {
    "first": Message("It is kept, but your first attempt counts."),
    "last_on_time": Message("It is kept, but your last attempt before the deadline counts."),
    "last": Message("It is kept, but an attempt that you began to send later counts."),
}
_BEING_GRADED = Message("Your work is being graded. Try again in a moment.")


class Refusal(Exception):
    """The message is for the student."""

    def __init__(self, status: int, message: Message, retry_seconds: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_seconds = math.ceil(retry_seconds)

    @classmethod
    def too_fast(cls, seconds: float) -> Refusal:
        message = plural(
            "That was too many in a short time. Try again in {n} second.",
            "That was too many in a short time. Try again in {n} seconds.",
            math.ceil(seconds),
        )
        return cls(429, message, seconds)


@dataclass(frozen=True)
class Arrival:
    content: IO[bytes]
    digest: str
    began: datetime  # when its first try reached the server, which orders the attempts
    time: datetime  # when its last byte arrived, which deadlines are judged by
    request: str  # the client's key, the same in each retry
    handout: str  # the student whose handout it was, if it was anyone's


@dataclass(frozen=True)
class StudentView:
    book: Gradebook
    loaded: LoadedAssignment
    student: Student
    language: str
    per_minute: float

    def _setting(self, key: str) -> Any:
        return self.book.assignment.settings.get(key)

    def _attempts(self) -> list[Attempt]:
        return attempts_of(self.book.db, self.book.name, id_key(self.student.id))

    def _standing(self, attempts: list[Attempt]) -> Standing:
        return standing_of(self.book, id_key(self.student.id), attempts)

    def _terms(self, attempts: list[Attempt]) -> Terms:
        return self.book.policy.terms_for(id_key(self.student.id), current(attempts))

    def _is_final(self, terms: Terms, time: datetime) -> bool:
        """A student whose extension is still running is treated as before publication."""
        still_working = terms.extended and not terms.is_late(time)
        return not still_working and is_published(self.book.db, self.book.name)

    def _sees_results(self, terms: Terms) -> bool:
        return bool(self._setting("practice")) or self._is_final(terms, datetime.now(UTC))

    def submit(self, arrival: Arrival, committer: Committer) -> dict[str, Any]:
        """Return the receipt, once the file and its row are both on disk."""
        key = id_key(self.student.id)
        while not (earlier := self._admit(arrival, attempts := self._attempts())):
            keep_file(self.book.db.state, arrival.content, arrival.digest)
            attempt = Attempt(
                *(key, f"{SERVER}/{key}", len(_received(attempts)) + 1, self.student.id),
                submitted_at=instant(arrival.time),
                began_at=instant(arrival.began),
                receipt=arrival.digest,
                request=arrival.request,
                name=self.student.name,
                variant_id=self.student.id,
            )
            # If another request took this number meanwhile, the rules must be asked again.
            write = partial(add_attempt, assignment=self.book.name, attempt=attempt)
            if committer.commit(self.book.db, write):
                return self._receipt(attempt, [*attempts, attempt], repeated=False)
        return self._receipt(earlier, attempts, repeated=True) | _other_bytes(earlier, arrival)

    def _admit(self, arrival: Arrival, attempts: list[Attempt]) -> Attempt | None:
        """Return the attempt that this repeats, whatever the limits say; or refuse; or allow."""
        self._refuse_others_handout(arrival.handout)
        received, terms = _received(attempts), self._terms(attempts)
        for attempt in reversed(received):
            is_retry = arrival.request and attempt.request == arrival.request
            is_last = attempt is attempts[-1] and attempt.state is State.CURRENT
            if attempt.receipt == arrival.digest and (is_retry or is_last):
                return attempt
            if is_last and _work_in(attempt.request) == _work_in(arrival.request) != "":
                return attempt
        if terms.closes and terms.is_closed(arrival.time):
            raise Refusal(
                403, Message("Submissions closed at {time}.", time=time_text(terms.closes))
            )
        if attempts and self._is_final(terms, arrival.time):
            raise Refusal(
                403, Message("Your results are published, so no further attempt is taken.")
            )
        if len(received) >= (limit := self._setting("max_attempts") or MAX_ATTEMPTS):
            used = plural(
                "You have used {n} attempt, which is the limit.",
                "You have used {n} attempts, which is the limit.",
                limit,
            )
            raise Refusal(403, used)
        times, burst = sorted(filter(None, (a.time for a in received))), math.ceil(self.per_minute)
        if len(times) >= burst:
            free = times[-burst] + timedelta(minutes=burst / self.per_minute)
            if free > arrival.time:
                raise Refusal.too_fast((free - arrival.time).total_seconds())
        return None

    def _refuse_others_handout(self, made_for: str) -> None:
        own = id_key(self.student.id)
        if id_key(made_for) in ("", own):
            return
        if load_former_names(self.book.assignment.root).students.get(own) != id_key(made_for):
            message = Message(
                "This handout was made for {other}, but the token is that of {student}. "
                "Use your own handout, or give your own token with --login.",
                other=shorten(made_for, 60),
                student=self.student.id,
            )
            raise Refusal(409, message)

    def _heading(self, terms: Terms) -> dict[str, Any]:
        return {
            "assignment": self.book.name,
            "student": self.student.id,
            "name": self.student.name,
            "max_attempts": self._setting("max_attempts"),
            "deadline": terms.deadline and terms.deadline.isoformat(),
        }

    def _receipt(self, attempt: Attempt, attempts: list[Attempt], repeated: bool) -> dict[str, Any]:
        terms = self._terms(attempts)
        notes: list[Words] = []
        if terms.deadline and attempt.time and terms.is_late(attempt.time):
            late = Message("This is late: the deadline was {time}.", time=time_text(terms.deadline))
            percent = terms.percent(attempt.time)
            cost = Message("The penalty is {percent}%.", percent=amount(points_text(percent)))
            notes.append(sentences(late, cost if percent else ""))
        if terms.attempt in _OUTRANKED and len(attempts) > 1:
            counting = self._standing(attempts).counting
            if counting and counting.key != attempt.key:
                notes.append(_OUTRANKED[terms.attempt])
        if self._setting("practice"):
            notes.append(Message("`grader results` shows your feedback in a few seconds."))
        told = {"repeated": repeated, "notes": [show(note, self.language) for note in notes]}
        return self._heading(terms) | _describe(attempt, terms) | told

    def standing(self) -> dict[str, Any]:
        """Before publication, nothing in it depends on grading: not even whether that is done."""
        with self.book.db.snapshot():
            standing = self._standing(attempts := self._attempts())
            result = self._result(standing)
        terms = standing.terms
        tells_which = self._sees_results(terms) or terms.attempt != "best"
        return self._heading(terms) | {
            "attempts": [
                _describe(one, terms) | {"counts": tells_which and one == standing.counting}
                for one in sorted(_received(attempts), key=lambda one: one.number)
            ],
            "result": student_json(for_terminal(result))
            if isinstance(result, StudentResult)
            else None,
            "waiting": show(result, self.language) if isinstance(result, Message) else "",
        }

    def feedback(self) -> str:
        with self.book.db.snapshot():
            result = self._result(self._standing(self._attempts()))
        if isinstance(result, Message):
            raise Refusal(403, result)
        papers = self.loaded.papers
        return FeedbackPages(papers.assignment, papers.data_for).render(result)

    def _result(self, standing: Standing) -> StudentResult | Message:
        """The result as the student may see it, or why there is none."""
        if not standing.attempts:
            return Message("You have handed nothing in.")
        if not self._sees_results(standing.terms):
            return Message("Results are not published yet.")
        # Once a classmate is graded by a corrected key, a score from the old one is not shown.
        version = graded_version(self.book.db, self.book.name)
        stale = [one for one in standing.deciding if one.version != version]
        if standing.is_waiting or not standing.counted or any(one.receipt for one in stale):
            return _BEING_GRADED
        if stale:
            return Message("The staff have yet to grade your work again. Try again later.")
        result = standing.counted.result
        if result.parts.keys() != self.book.assignment.parts.keys():
            hold = "it was not graded on the assignment's present parts"
            result = replace(result, holds=(*result.holds, hold))
        is_final = self._is_final(standing.terms, datetime.now(UTC))
        is_open = not is_final and self._may_try_again(standing)
        return for_student(result, can_resubmit=is_open, published=is_final)

    def _may_try_again(self, standing: Standing) -> bool:
        limit = self._setting("max_attempts") or MAX_ATTEMPTS
        is_closed = standing.terms.is_closed(datetime.now(UTC))
        return len(_received(standing.attempts)) < limit and not is_closed


def _received(attempts: list[Attempt]) -> list[Attempt]:
    return [attempt for attempt in attempts if attempt.receipt]


def _work_in(request: str) -> str:
    """`submit` ends its key in a digest of the work that leaves out execution counts."""
    found = re.fullmatch(r"[0-9a-f]{32}/([0-9a-f]{32})", request)
    return found[1] if found else ""


def _other_bytes(earlier: Attempt, arrival: Arrival) -> dict[str, str]:
    """The client wants its own file confirmed."""
    return {} if earlier.receipt == arrival.digest else {"received": arrival.digest}


def _describe(attempt: Attempt, terms: Terms) -> dict[str, Any]:
    return {
        "attempt": attempt.number,
        "submitted_at": attempt.submitted_at,
        "digest": attempt.receipt,
        "late": bool(attempt.time and terms.is_late(attempt.time)),
    }
