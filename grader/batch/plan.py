"""All that is settled before grading: what was handed in, by whom, when, and where it goes."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from pathlib import Path

from grader.batch import identity
from grader.batch.attempts import Candidate, all_ids, timed_attempts
from grader.batch.given_times import read_times
from grader.course.roster import ROSTER, Roster, id_key
from grader.course.times import read_zone
from grader.errors import CourseError, GraderError
from grader.gradebook.late import LatePolicy
from grader.lms.export import Export
from grader.lms.matching import Match, match_works
from grader.lms.sheet import GradeSheet
from grader.notices import Kind, Notice
from grader.results import StudentResult
from grader.spec import Assignment, Course


@dataclass
class Plan:
    assignment: Assignment
    candidates: dict[str, Candidate] = field(default_factory=dict)  # by id
    notices: list[Notice] = field(default_factory=list)

    @property
    def varies(self) -> bool:
        return any(exercise.variants for exercise in self.assignment.exercises)

    @property
    def holds(self) -> dict[str, tuple[str, ...]]:
        return {id: candidate.holds for id, candidate in self.candidates.items()}

    def with_penalty(self, result: StudentResult) -> StudentResult:
        return self.candidates[result.id].terms.apply(result)


def lms_zone(course: Course) -> tzinfo | None:
    try:
        return read_zone(name) if (name := course.settings.get("lms_timezone")) else None
    except ValueError as error:
        raise CourseError(f"grader.yaml, lms_timezone: {error}") from None


def make_plan(
    assignment: Assignment,
    roster: Roster,
    policy: LatePolicy,
    export: Export,
    sheet: GradeSheet | None = None,
    zone: tzinfo | None = None,
    times: Path | None = None,
) -> Plan:
    plan = Plan(assignment)
    if plan.varies:
        identity.require_roster(export, roster)
    matches = match_works(export, sheet, roster)
    if sheet and not any(match.seats for match in matches):
        raise GraderError(
            f"None of the {len(matches)} submissions has a row in {sheet.table.name}: the first is "
            f"{matches[0].work.id}. Export the gradebook of the same assignment, with the "
            f"students' names and ids, or link the ids in {ROSTER}."
        )
    identity.hold_duplicates(matches)
    plan.notices += identity.match_notices(matches, export, sheet, roster)
    if times:
        _set_times(matches, times, roster, policy)
    for match in matches:
        variant_id = identity.variant_id(match, export, roster)
        if plan.varies and not variant_id:
            cause = identity.why_unknown(match)
            plan.notices.append(Notice(Kind.NOT_GRADED, match.work.id, match.name, cause))
            continue
        terms = policy.terms_for(variant_id, *all_ids(match, policy))
        attempts = timed_attempts(match, zone, terms)
        plan.candidates[match.work.id] = Candidate(match, variant_id, terms, attempts, attempts[-1])
    known = [one for match in matches for one in all_ids(match, policy)]
    known += (one for seat in (sheet.seats if sheet else ()) for one in seat.person.ids)
    plan.notices += (
        Notice(Kind.CHECK, student, detail="this id has an extension, but no submission")
        for student in policy.unknown(known)
    )
    return plan


def _set_times(matches: Sequence[Match], path: Path, roster: Roster, policy: LatePolicy) -> None:
    """A given time belongs to the last attempt."""
    times = read_times(path, roster)
    unused = set(times).difference(id_key(student.id) for student in roster)
    for match in matches:
        keys = times.keys() & set(map(id_key, all_ids(match, policy)))
        unused -= keys
        if keys:
            attempts = match.work.attempts
            attempts[-1] = replace(attempts[-1], time=max(times[key] for key in keys), doubt="")
    if unused:
        raise GraderError(f"{path.name} has a time for {min(unused)}, who is not in this class.")
