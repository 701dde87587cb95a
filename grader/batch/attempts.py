"""Gives each attempt a time, if it has a reliable one, and chooses the attempt that counts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import tzinfo

from grader.course.late import Terms
from grader.course.times import in_zone
from grader.errors import GraderError
from grader.gradebook.late import LatePolicy
from grader.intake.sources import Source
from grader.intake.unpack import WORK_FILE
from grader.lms.export import Attempt
from grader.lms.matching import Match
from grader.results import StudentResult

# Grades sources without recording them. The second argument gives each one's real id.
Trial = Callable[[Sequence[Source], dict[str, str]], dict[str, StudentResult]]


@dataclass
class Candidate:
    """A submission that will be graded."""

    match: Match
    variant_id: str
    terms: Terms
    attempts: list[Attempt]
    counting: Attempt

    def source(self, attempt: Attempt | None = None) -> Source:
        attempt, match = attempt or self.counting, self.match
        languages = {student.language for student in match.students}
        language = languages.pop() if len(languages) == 1 else ""
        time = attempt.time.isoformat(timespec="seconds") if attempt.time else ""
        return Source(match.work.id, attempt.files, match.name, self.variant_id, language, time)

    @property
    def holds(self) -> tuple[str, ...]:
        """An extension releases work whose lateness cannot be measured."""
        doubt = self.counting.doubt if self.terms.costs_points and not self.terms.extended else ""
        unknown = [f"{doubt}, so its penalty is not known; give its time with --times"]
        return (*self.match.work.holds, *(unknown if doubt else ()))

    @property
    def leaves_work_out(self) -> bool:
        """Whether another attempt has more work files: some students upload one at a time."""

        def count(attempt: Attempt) -> int:
            if any(not ref.name or ref.name.endswith(".zip") for ref in attempt.files):
                return -1
            return sum(bool(WORK_FILE.search(ref.name)) for ref in attempt.files)

        return 0 <= count(self.counting) < max(map(count, self.attempts))


def all_ids(match: Match, policy: LatePolicy) -> list[str]:
    """Every id under which staff may name this submission's students."""
    people = [*match.work.people, *(seat.person for seat in match.seats)]
    own = policy.off_roster(match.work.id, *(one for person in people for one in person.ids))
    return [*(student.id for student in match.students), *own]


def timed_attempts(match: Match, zone: tzinfo | None, terms: Terms) -> list[Attempt]:
    attempts = []
    for attempt in match.work.attempts:
        if attempt.time is None and not attempt.doubt and match.seats:
            attempt = replace(attempt, time=match.seats[0].time, doubt=match.seats[0].doubt)
        if attempt.time and attempt.time.tzinfo is None:
            if zone is None and (terms.costs_points or terms.attempt == "last_on_time"):
                raise GraderError(
                    "The LMS gives times without a zone, and the late policy needs one. Add the "
                    "zone that the LMS shows you to grader.yaml: `lms_timezone: Europe/Budapest`."
                )
            try:
                attempt = replace(attempt, time=in_zone(attempt.time, zone) if zone else None)
            except ValueError:
                attempt = replace(attempt, time=None, doubt="the clocks changed at its time")
        attempts.append(attempt)
    return attempts


def choose_attempts(candidates: Sequence[Candidate], trial: Trial) -> None:
    contested = [c for c in candidates if c.terms.attempt == "best" and len(c.attempts) > 1]
    sources = {
        id(attempt): replace(
            candidate.source(attempt),
            id=f"{candidate.match.work.id}/attempt {number}",
            variant_id=candidate.variant_id or candidate.match.work.id,
        )
        for candidate in contested
        for number, attempt in enumerate(candidate.attempts, 1)
    }
    owners = {source.id: source.id.rpartition("/")[0] for source in sources.values()}
    results = trial(list(sources.values()), owners) if sources else {}
    for candidate in candidates:
        candidate.counting = candidate.terms.counting(
            candidate.attempts,
            lambda attempt: attempt.time,
            lambda attempt: results[sources[id(attempt)].id] if id(attempt) in sources else None,
        )
