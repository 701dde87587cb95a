"""All that one student may do in one assignment. Nothing here takes another student's id."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import IO, Any

from grader.course.late import Terms
from grader.course.roster import id_key
from grader.course.secret import load_secret
from grader.course.times import time_text
from grader.course.variants import draw_data
from grader.gradebook.book import Gradebook
from grader.gradebook.marks import with_marks
from grader.reports.feedback import FeedbackPages
from grader.reports.tables import student_json
from grader.results import StudentResult
from grader.server.attempts import (
    Attempt,
    add_attempt,
    attempts_of,
    counting_attempt,
    is_recorded,
    keep_file,
)
from grader.server.commits import Committer
from grader.server.store import Store
from grader.text import counted, points_text, shorten

MAX_ATTEMPTS = 200  # where the assignment sets no limit: the disk has one
SUBMISSIONS_PER_MINUTE = 10

_RULES = {
    "first": "your first attempt counts",
    "last_on_time": "your last attempt before the deadline counts",
}


class Refusal(Exception):
    """The message is for the student."""

    def __init__(self, status: int, message: str, retry_seconds: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.retry_seconds = math.ceil(retry_seconds)

    @classmethod
    def too_fast(cls, seconds: float) -> Refusal:
        wait = counted(math.ceil(seconds), "second")
        return cls(429, f"That was too many in a short time. Try again in {wait}.", seconds)


@dataclass(frozen=True)
class Upload:
    content: IO[bytes]
    digest: str
    size: int
    time: datetime  # when its last byte arrived
    request: str  # the client's key, the same in each retry
    handout: str  # the student whose handout it was, if it was anyone's


@dataclass(frozen=True)
class Seat:
    store: Store
    book: Gradebook
    student: str
    name: str
    terms: Terms
    per_minute: float

    def _setting(self, key: str) -> Any:
        return self.book.assignment.settings.get(key)

    def _attempts(self) -> list[Attempt]:
        return attempts_of(self.store, self.book.assignment.name, self.student)

    def _counting(self, attempts: list[Attempt]) -> Attempt:
        return counting_attempt(self.store, self.terms, attempts, self.book)

    def _sees_results(self, time: datetime) -> bool:
        """A student whose extension is still running is treated as before publication."""
        still_working = self.terms.extended and not self.terms.is_late(time)
        published = self.store.is_published(self.book.assignment.name)
        return bool(self._setting("practice")) or (published and not still_working)

    def submit(self, upload: Upload, committer: Committer) -> dict[str, Any]:
        """Return the receipt, once the file and its row are both on disk."""
        while not (earlier := self._admit(upload, attempts := self._attempts())):
            keep_file(self.store, upload.content, upload.digest)
            attempt = Attempt(
                *(self.book.assignment.name, self.student, len(attempts) + 1),
                *(upload.time.isoformat(timespec="microseconds"), upload.digest, upload.size),
                upload.request,
            )
            # If another request took this number meanwhile, the rules must be asked again.
            if committer.commit(self.store, partial(add_attempt, attempt=attempt)):
                return self._receipt(attempt, repeated=False)
        return self._receipt(earlier, repeated=True)

    def _admit(self, upload: Upload, attempts: list[Attempt]) -> Attempt | None:
        """Return the attempt that this repeats, whatever the limits say; or refuse; or allow."""
        if upload.handout and id_key(upload.handout) != id_key(self.student):
            raise Refusal(
                409,
                f"This handout was made for {shorten(upload.handout, 60)}, but the token is that "
                f"of {self.student}. Use your own handout, or give your own token with --login.",
            )
        for attempt in reversed(attempts):
            is_retry = upload.request and attempt.request == upload.request
            if attempt.digest == upload.digest and (is_retry or attempt is attempts[-1]):
                return attempt
        if self.terms.closes and self.terms.is_closed(upload.time):
            raise Refusal(403, f"Submissions closed at {time_text(self.terms.closes)}.")
        is_final = not self._setting("practice") and self._sees_results(upload.time)
        if is_final and (attempts or self._result([])):
            raise Refusal(403, "Your results are published, so no further attempt is taken.")
        if len(attempts) >= (limit := self._setting("max_attempts") or MAX_ATTEMPTS):
            raise Refusal(403, f"You have used {counted(limit, 'attempt')}, which is the limit.")
        burst = math.ceil(self.per_minute)
        if len(attempts) >= burst:
            free = attempts[-burst].time + timedelta(minutes=burst / self.per_minute)
            if free > upload.time:
                raise Refusal.too_fast((free - upload.time).total_seconds())
        return None

    def _heading(self) -> dict[str, Any]:
        return {
            "assignment": self.book.assignment.name,
            "student": self.student,
            "name": self.name,
            "max_attempts": self._setting("max_attempts"),
            "deadline": self.terms.deadline and self.terms.deadline.isoformat(),
        }

    def _describe(self, attempt: Attempt) -> dict[str, Any]:
        return {
            "attempt": attempt.number,
            "submitted_at": attempt.submitted_at,
            "digest": attempt.digest,
            "late": self.terms.is_late(attempt.time),
        }

    def _receipt(self, attempt: Attempt, repeated: bool) -> dict[str, Any]:
        notes, terms = [], self.terms
        if terms.deadline and terms.is_late(attempt.time):
            percent = terms.percent(attempt.time)
            cost = f" The penalty is {points_text(percent)}%." if percent else ""
            notes.append(f"This is late: the deadline was {time_text(terms.deadline)}.{cost}")
        if terms.attempt in _RULES and (self._counting(self._attempts()).number != attempt.number):
            notes.append(f"It is kept, but {_RULES[terms.attempt]}.")
        if self._setting("practice"):
            notes.append("`grader results` shows your feedback in a few seconds.")
        return self._heading() | self._describe(attempt) | {"repeated": repeated, "notes": notes}

    def standing(self) -> dict[str, Any]:
        """Before publication, nothing in it depends on grading: not even whether that is done."""
        attempts, visible = self._attempts(), self._sees_results(datetime.now(UTC))
        tells_which = attempts and (visible or self.terms.attempt != "best")
        counting = self._counting(attempts) if tells_which else None
        result = self._result(attempts) if visible else None
        if not attempts:
            waiting = "You have handed nothing in."
        elif visible:
            waiting = "Your work is being graded. Try again in a moment."
        else:
            waiting = "Results are not published yet."
        return self._heading() | {
            "attempts": [self._describe(one) | {"counts": one is counting} for one in attempts],
            "result": result and student_json(result),
            "waiting": "" if result else waiting,
        }

    def _result(self, attempts: list[Attempt]) -> StudentResult | None:
        if attempts:
            queued = self.terms.attempt == "best" and any(one.score is None for one in attempts)
            counting = self._counting(attempts)
            if queued or not is_recorded(self.book, counting, attempts):
                return None
        # It may also be work that staff graded from a folder. An LMS's id may be another's here.
        entry = self.book.entry(self.student)
        if entry is None or entry.owner != id_key(self.student):
            return None
        result = with_marks(self.book, entry.result, entry.digest)
        if result.parts.keys() != self.book.assignment.parts.keys():
            result.holds += ("it was not graded on the assignment's present parts",)
        return self.terms.apply(result)

    def feedback(self) -> str:
        visible = self._sees_results(datetime.now(UTC))
        if not visible or (result := self._result(self._attempts())) is None:
            raise Refusal(403, self.standing()["waiting"] or "Try again.")
        assignment = self.book.assignment
        secret = load_secret(assignment.root, may_create=False)
        return FeedbackPages(
            assignment, lambda exercise, own: draw_data(exercise, secret, assignment.name, own)
        ).render(result)
