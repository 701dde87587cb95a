"""What the review queue shows of one group."""

from dataclasses import dataclass
from typing import Any

from grader.errors import CourseError
from grader.gradebook.mark_record import Mark
from grader.gradebook.marks import counted_with
from grader.gradebook.queue import Group, Member, Queue
from grader.questions import question_for
from grader.reports.feedback import word
from grader.results import PartResult
from grader.server.staff.keys import key_of
from grader.server.staff.marking import mark_form
from grader.server.staff.masking import masked
from grader.server.staff.visit import Visit

HIDING = "grader_hide_names"  # a cookie
_CODES, _NAMES = 3, 24  # members on one page


@dataclass(frozen=True)
class _Sample:
    """One student's answer, which stands for a group."""

    member: Member
    automatic: PartResult
    counted: PartResult
    mark: Mark | None
    variant_id: str


def hides_names(visit: Visit) -> bool:
    return visit.request.cookies.get(HIDING) == "1"


def address_of(visit: Visit, queue: Queue, group: Group | None, **query: object) -> str:
    """By a member, because the group's own key changes with its mark."""
    members = queue.members(group, 1) if group else []
    return visit.url("review", queue.part, at=members and members[0].alias, **query)


def _sample(visit: Visit, queue: Queue, member: Member) -> _Sample:
    own = counted_with(visit.book, member.student, queue.part)
    entry, counted, mark = own.entry, own.result.parts[queue.part], own.marks.get(queue.part)
    automatic = entry.result.parts[queue.part]
    mark = None if counted is automatic else mark  # a confirmation lapses if the result changes
    if hides_names(visit):
        automatic = masked(automatic, entry.result)
    return _Sample(member, automatic, counted, mark, entry.result.variant_id)


def group_values(visit: Visit, queue: Queue, group: Group) -> dict[str, Any]:
    assignment, part = visit.book.assignment, queue.part
    question = question_for(assignment.parts[part])
    has_code = bool(question.code_names)
    step = _CODES if has_code else _NAMES
    start = min(visit.number("start"), group.size - 1)
    members = queue.members(group, step, start)
    samples = [_sample(visit, queue, member) for member in (members if has_code else members[:1])]
    first = samples[0]
    exercise = next(e for e in assignment.exercises if assignment.parts[part] in e.parts)
    twin = queue.marked_twin(group)
    twins = [_sample(visit, queue, member) for member in queue.members(twin, 1)] if twin else []
    try:
        data = visit.papers.data_for(exercise, first.variant_id)
        key = key_of(visit.papers, exercise, part, first.variant_id)
    except CourseError as fault:  # marking can go on while a reference is being repaired
        data, key = {}, str(fault)
    before, after = queue.before(group, 1), queue.after(group, 1)
    return {
        "hidden": hides_names(visit),
        "members": members,
        "samples": samples,
        "first": first,
        "prose": question.prose_in(first.automatic),
        "has_code": has_code,
        "start": start,
        "step": step,
        "key": key,
        "exercise": exercise,
        "wording": word(exercise, assignment.language, data),
        "twin": twins and twins[0],
        "form": mark_form(
            visit, part, first.automatic, first.mark or next((one.mark for one in twins), None)
        ),
        "earlier": before and address_of(visit, queue, before[0]),
        "later": after and address_of(visit, queue, after[0]),
    }
