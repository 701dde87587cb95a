"""All that is settled before grading: what was handed in, by whom, and when."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from pathlib import Path

from grader.course.late import Terms
from grader.course.papers import Papers
from grader.course.roster import ROSTER, id_key
from grader.course.times import in_zone, read_zone
from grader.errors import CourseError, GraderError
from grader.gradebook.attempts import Attempt
from grader.gradebook.book import Gradebook
from grader.gradebook.origins import unlisted_student
from grader.lms.export import Delivery, Export
from grader.lms.matching import Match, match_works
from grader.lms.sheet import GradeSheet
from grader.notices import Kind, Notice
from grader.spec import Course
from grader.workflows import identity
from grader.workflows.given_times import set_times


@dataclass
class Candidate:
    """One row of the reports."""

    match: Match
    student: str
    attempts: list[Attempt] = field(default_factory=list)  # new, from the source; oldest first

    def feedback_name(self, attempt: Attempt) -> str:
        """Under which the LMS takes the page back; empty if it takes none."""
        names = [delivery.feedback_name for delivery in self.match.work.attempts] or [""]
        is_own = attempt.key in (one.key for one in self.attempts)
        return names[attempt.number - 1 if is_own else -1]


@dataclass
class Plan:
    export: Export
    candidates: dict[str, Candidate] = field(default_factory=dict)  # by the reports' id
    notices: list[Notice] = field(default_factory=list)


def lms_zone(course: Course) -> tzinfo | None:
    try:
        return read_zone(name) if (name := course.settings.get("lms_timezone")) else None
    except ValueError as error:
        raise CourseError(f"grader.yaml, lms_timezone: {error}") from None


def plan_source(
    book: Gradebook,
    papers: Papers,
    export: Export,
    sheet: GradeSheet | None = None,
    zone: tzinfo | None = None,
    times: Path | None = None,
) -> Plan:
    if papers.varies:
        identity.require_roster(export, book.roster)
    matches = _match(book, export, sheet)
    plan = Plan(export, notices=list(identity.match_notices(matches, export, sheet, book.roster)))
    identity.hold_duplicates(matches)
    if times:
        set_times(book, matches, times)
    for match in matches:
        variant_id = identity.variant_id(match, export, book.roster)
        unknown = papers.why_unreleased(variant_id) if variant_id else identity.why_unknown(match)
        if papers.varies and unknown:
            plan.notices.append(Notice(Kind.NOT_GRADED, match.work.id, match.name, unknown))
            continue
        attempts = list(_attempts(book, match, export, variant_id, zone))
        plan.candidates[match.work.id] = Candidate(match, attempts[0].student, attempts)
    _hold_alike_ids(list(plan.candidates.values()))
    known = [one for match in matches for one in identity.all_ids(match, book)]
    known += (one for seat in (sheet.seats if sheet else ()) for one in seat.person.ids)
    known += (candidate.student for candidate in plan.candidates.values())
    plan.notices += (
        Notice(Kind.CHECK, student, detail="this id has an extension, but no submission")
        for student in book.policy.unknown(known)
    )
    return plan


def plan_class(book: Gradebook, sheet: GradeSheet | None) -> Plan:
    """Everyone who has work in the gradebook, whichever way it came."""
    export, students = identity.class_export(book)
    matches = _match(book, export, sheet) if students else []
    candidates = {match.work.id: Candidate(match, students[match.work.id]) for match in matches}
    return Plan(
        export, candidates, list(identity.match_notices(matches, export, sheet, book.roster))
    )


def _match(book: Gradebook, export: Export, sheet: GradeSheet | None) -> list[Match]:
    if not (matches := match_works(export, sheet, book.roster)):
        raise GraderError("The download holds only the work of the LMS's test student.")
    if sheet and not any(match.seats for match in matches):
        raise GraderError(
            f"None of the {len(matches)} submissions has a row in {sheet.table.name}: the first is "
            f"{matches[0].work.id}. Export the gradebook of the same assignment, with the "
            f"students' names and ids, or link the ids in {ROSTER}."
        )
    return matches


def _attempts(
    book: Gradebook, match: Match, export: Export, variant_id: str, zone: tzinfo | None
) -> Iterator[Attempt]:
    origin, terms = identity.origin_of(match, export), book.policy.common
    languages = {student.language for student in match.students}
    dues = [seat.due for seat in match.seats if seat.due and zone]
    shared = Attempt(
        id_key(variant_id) if variant_id else unlisted_student(origin),
        *(origin, 0, match.work.id),
        name=match.name,
        variant_id=variant_id,
        language=languages.pop() if len(languages) == 1 else "",
        ids=tuple(identity.shared_ids(match, book)),
        due=max(dues).replace(tzinfo=zone, fold=1).isoformat() if dues else "",
        holds=match.work.holds,
    )
    for number, delivery in enumerate(match.work.attempts, 1):
        timed = _timed(delivery, match, zone, terms)
        time = timed.time.isoformat(timespec="seconds") if timed.time else ""
        yield replace(
            shared, number=number, submitted_at=time, doubt=timed.doubt, files=timed.files
        )


def _timed(delivery: Delivery, match: Match, zone: tzinfo | None, terms: Terms) -> Delivery:
    """With a time only if it has a reliable one."""
    if delivery.time is None and not delivery.doubt and match.seats:
        delivery = replace(delivery, time=match.seats[0].time, doubt=match.seats[0].doubt)
    if delivery.time is None or delivery.time.tzinfo:
        return delivery
    if zone is None and (terms.costs_points or terms.attempt == "last_on_time"):
        raise GraderError(
            "The LMS gives times without a zone, and the late policy needs one. Add the "
            "zone that the LMS shows you to grader.yaml: `lms_timezone: Europe/Budapest`."
        )
    try:
        return replace(delivery, time=in_zone(delivery.time, zone) if zone else None)
    except ValueError:
        return replace(delivery, time=None, doubt="the clocks changed at its time")


def _hold_alike_ids(candidates: Sequence[Candidate]) -> None:
    """The folders `007` and `7` are one student to the gradebook, which may not be meant."""
    counts = Counter(candidate.student for candidate in candidates)
    for one in candidates:
        if counts[one.student] > 1 and not one.attempts[0].holds:
            hold = "another submission has the same id, but for its case or leading zeros"
            one.attempts = [replace(attempt, holds=(hold,)) for attempt in one.attempts]
