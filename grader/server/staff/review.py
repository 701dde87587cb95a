"""The review queue's pages."""

import threading
import time
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from grader.errors import CourseError, GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.grouping import WHOLE, Stage
from grader.gradebook.index import alias_of
from grader.gradebook.mark_record import Mark
from grader.gradebook.marks import Conflict, counted_with, read_points
from grader.gradebook.queue import Group, Member, Queue, stage_counts
from grader.gradebook.rubric_edits import add_item, remove_item, set_item_points, set_start
from grader.gradebook.saves import last_save, undo
from grader.questions import question_for
from grader.questions.interface import Order
from grader.reports.feedback import word
from grader.results import PartResult
from grader.review.fingerprints import code_shape
from grader.server.staff.keys import key_of
from grader.server.staff.marking import mark_form, marking_in
from grader.server.staff.masking import masked
from grader.server.staff.visit import Visit, see

STAGES = {
    Stage.WAITING: "Needs a person",
    Stage.LOST_POINTS: "Lost points",
    Stage.MARKED: "Marked",
    Stage.RIGHT: "Right code",
}

_HIDING = "grader_hide_names"
_CODES, _NAMES = 3, 24  # members on one page
_ORDERED_AT_ONCE = 100  # more written answers than this are put in order after the page is sent
_PRESENT_SECONDS = 300


@dataclass(frozen=True)
class _Sample:
    """One student's answer, which stands for a group."""

    member: Member
    automatic: PartResult
    counted: PartResult
    mark: Mark | None
    variant_id: str


class ReviewPages:
    def __init__(self) -> None:
        self._looking: dict[str, tuple[str, str, str, float]] = {}  # by TA: where, and since when
        self._ordering = threading.Lock()

    def parts(self, visit: Visit) -> Response:
        counts = stage_counts(visit.book)
        parts = [(e, part) for e in visit.book.assignment.exercises for part in e.parts]
        parts.sort(key=lambda pair: not counts[pair[1].name][Stage.WAITING].groups)
        group = (whole := Queue(visit.book, WHOLE)).first_at(Stage.WAITING)
        response = visit.page(
            "review.html",
            parts=parts,
            counts=counts,
            stages=STAGES,
            unopened=group and whole.members(group, _NAMES),
            unopened_count=group and group.size,
        )
        response.background = BackgroundTask(self._order, visit.book, visit.book.assignment.parts)
        return response

    def show(self, visit: Visit) -> Response:
        queue = Queue(visit.book, visit.part_in_path())
        group = queue.group_of(visit.student_called(visit.query("at")))
        if group or visit.query("done"):
            return self._page(visit, queue, group)
        waiting = stage_counts(visit.book)[queue.part][Stage.WAITING].groups
        if waiting <= _ORDERED_AT_ONCE and _due_order(queue):
            self._order(visit.book, [queue.part])
            return see(str(visit.request.url.replace(scheme="", netloc="")))
        group = queue.first_at(visit.number("stage")) if visit.query("stage") else None
        group = group or queue.next_open(None, list(self._others(visit, queue)))
        # An address always means one group, so the browser's Back shows what it showed before.
        response = see(_address(visit, queue, group)) if group else self._page(visit, queue, None)
        response.background = BackgroundTask(self._order, visit.book, [queue.part])
        return response

    def act(self, visit: Visit) -> Response:
        queue = Queue(visit.book, visit.part_in_path())
        try:
            return self._act(visit, queue)
        except GraderError as error:
            group = queue.group_of(visit.student_called(visit.field("at")))
            if isinstance(error, Conflict):
                advice = "Nothing was changed. This is how it stands now; save again to overrule."
                return self._page(visit, queue, group, f"{error} {advice}", 409)
            return self._page(visit, queue, group, str(error), 400)

    def _act(self, visit: Visit, queue: Queue) -> Response:
        book, part, author = visit.book, queue.part, visit.author
        seen, at = (visit.field("group"), visit.number("size")), visit.field("at")
        match visit.field("action"):
            case "mark":
                group, students = queue.mark(*seen, marking_in(visit), author)
                onward = queue.next_open(group, list(self._others(visit, queue)))
                done = alias_of(book.assignment.name, students[0])
                return see(_address(visit, queue, onward, done=done, count=group.size))
            case "undo":
                return _undo(visit, queue)
            case "clear":
                queue.clear(*seen, author)
            case "split":
                chosen = list(map(visit.student_called, visit.fields("member")))
                queue.split_off(*seen, chosen, author)
                at = visit.fields("member")[0]
            case "split_by_code":
                queue.split_by_code(*seen, code_shape, author)
            case "rejoin":
                queue.rejoin(*seen, author)
            case "add_item":
                add_item(book, part, visit.field("text"), read_points(visit.field("worth")), author)
            case "set_item":
                worth, was = read_points(visit.field("worth")), read_points(visit.field("was"))
                set_item_points(book, part, visit.field("item"), worth, author, was)
            case "remove_item":
                remove_item(book, part, visit.field("item"), author)
            case "start_full" | "start_zero" as action:
                set_start(book, part, action == "start_full", author)
            case "names":
                response = see(visit.url("review", part, at=at))
                flag = "" if _hides_names(visit) else "1"
                response.set_cookie(_HIDING, flag, path=visit.root or "/", httponly=True)
                return response
            case _:
                raise GraderError("The form names no known action.")
        return see(visit.url("review", part, at=at))

    def _page(
        self, visit: Visit, queue: Queue, group: Group | None, error: str = "", status: int = 200
    ) -> Response:
        values: dict[str, Any] = {"group": group, "stages": STAGES, "error": error}
        values["counts"] = counts = stage_counts(visit.book)
        values["part"] = part = visit.book.assignment.parts[queue.part]
        names = list(visit.book.assignment.parts)
        onward = names[names.index(part.name) + 1 :] + names[: names.index(part.name)]
        values["next_part"] = next((n for n in onward if counts[n][Stage.WAITING].groups), "")
        values["hidden"] = _hides_names(visit)
        done = queue.group_of(student := visit.student_called(visit.query("done")))
        values["done"] = done and _sample(
            visit, queue, Member(student, "", "", alias_of(visit.book.name, student))
        )
        values["last_save"] = last_save(visit.book, queue.part, visit.author)
        if group is not None:
            where = (visit.book.name, queue.part, group.key)
            self._looking[visit.author] = (*where, time.monotonic())
            values["watcher"] = self._others(visit, queue).get(group.key)
            values |= _group_values(visit, queue, group)
        return visit.page("queue.html", status, **values)

    def _others(self, visit: Visit, queue: Queue) -> dict[str, str]:
        """The groups that other TAs have open, so that two do not work on the same."""
        here, lately = [visit.book.name, queue.part], time.monotonic()
        return {
            key: author
            for author, (*where, key, since) in list(self._looking.items())
            if author != visit.author and where == here and lately - since < _PRESENT_SECONDS
        }

    def _order(self, seen: Gradebook, parts: Iterable[str]) -> None:
        """On a connection of its own, as a page's view of the past cannot be written to."""
        with self._ordering, Gradebook(seen.assignment, seen.roster) as book:
            for queue in (Queue(book, part) for part in parts):
                if order := _due_order(queue):
                    queue.put_in_order(order)


def _due_order(queue: Queue) -> Order | None:
    order = question_for(queue.book.assignment.parts[queue.part]).reading_order()
    return order if order and queue.is_out_of_order() else None


def _undo(visit: Visit, queue: Queue) -> Response:
    if (undone := undo(visit.book, queue.part, visit.number("save"), visit.author)) is None:
        raise GraderError("That save was undone already, or you have saved again since.")
    at = alias_of(visit.book.name, [*undone.restored, *undone.kept][0])
    counts = {"undone": len(undone.restored), "kept": len(undone.kept)}
    return see(visit.url("review", queue.part, at=at, **counts))


def _hides_names(visit: Visit) -> bool:
    return visit.request.cookies.get(_HIDING) == "1"


def _address(visit: Visit, queue: Queue, group: Group | None, **query: object) -> str:
    """By a member, because the group's own key changes with its mark."""
    members = queue.members(group, 1) if group else []
    return visit.url("review", queue.part, at=members and members[0].alias, **query)


def _sample(visit: Visit, queue: Queue, member: Member) -> _Sample:
    own = counted_with(visit.book, member.student, queue.part)
    entry, counted, mark = own.entry, own.result.parts[queue.part], own.marks.get(queue.part)
    automatic = entry.result.parts[queue.part]
    mark = None if counted is automatic else mark  # a confirmation lapses if the result changes
    if _hides_names(visit):
        automatic = masked(automatic, entry.result)
    return _Sample(member, automatic, counted, mark, entry.result.variant_id)


def _group_values(visit: Visit, queue: Queue, group: Group) -> dict[str, Any]:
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
        "earlier": before and _address(visit, queue, before[0]),
        "later": after and _address(visit, queue, after[0]),
    }
