"""The review queue's pages."""

import threading
import time
from dataclasses import dataclass
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from grader.errors import CourseError, GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.index import WHOLE, Stage, alias_of
from grader.gradebook.marks import Conflict, entry_with, marks_of, read_points, with_marks
from grader.gradebook.overlay import Mark
from grader.gradebook.rubric_edits import add_item, remove_item, set_item_points
from grader.reports.feedback import word
from grader.results import PartResult
from grader.review.prose import is_out_of_order, order_prose
from grader.review.queue import Member, Pile, Queue, stage_counts
from grader.server.staff.marking import decision_in, mark_form
from grader.server.staff.masking import masked
from grader.server.staff.visit import Visit, see
from grader.spec import Assignment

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
    """One student's answer, which stands for a pile."""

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
        parts = [(e, part) for e in visit.edition.assignment.exercises for part in e.parts]
        parts.sort(key=lambda pair: not counts[pair[1].name][Stage.WAITING].piles)
        pile = (whole := Queue(visit.book, WHOLE)).first_at(Stage.WAITING)
        response = visit.page(
            "review.html",
            parts=parts,
            counts=counts,
            stages=STAGES,
            unopened=pile and whole.members(pile, _NAMES),
            unopened_count=pile and pile.size,
        )
        response.background = BackgroundTask(self._order, visit.edition.assignment)
        return response

    def show(self, visit: Visit) -> Response:
        queue, assignment = Queue(visit.book, visit.part_in_path()), visit.edition.assignment
        unordered = _has_unordered_prose(visit.book, queue.part)
        waiting = stage_counts(visit.book)[queue.part][Stage.WAITING].piles
        if unordered and waiting <= _ORDERED_AT_ONCE:
            visit.book.db.rollback()  # a view of the past cannot be written to
            order_prose(visit.book, queue.part)
        pile = queue.pile_of(visit.student_called(visit.query("at")))
        if visit.query("stage"):
            pile = queue.first_at(visit.number("stage"))
        pile = pile or queue.next_open(None, list(self._others(visit, queue)))
        response = self._page(visit, queue, pile)
        if unordered:
            response.background = BackgroundTask(self._order, assignment)
        return response

    def act(self, visit: Visit) -> Response:
        queue = Queue(visit.book, visit.part_in_path())
        try:
            return self._act(visit, queue)
        except GraderError as error:
            pile = queue.pile_of(visit.student_called(visit.field("at")))
            if isinstance(error, Conflict):
                advice = "Nothing was changed. This is how it stands now; save again to overrule."
                return self._page(visit, queue, pile, f"{error} {advice}", 409)
            return self._page(visit, queue, pile, str(error), 400)

    def _act(self, visit: Visit, queue: Queue) -> Response:
        book, part, author = visit.book, queue.part, visit.author
        seen, at = (visit.field("pile"), visit.number("size")), visit.field("at")
        match visit.field("action"):
            case "mark":
                pile, students = queue.mark(*seen, decision_in(visit), author)
                onward = queue.next_open(pile, list(self._others(visit, queue)))
                done = alias_of(book.assignment.name, students[0])
                return see(_address(visit, queue, onward, done=done, count=pile.size))
            case "clear":
                queue.clear(*seen, author)
            case "split":
                queue.split_off(*seen, list(map(visit.student_called, visit.fields("member"))))
                at = visit.fields("member")[0]
            case "split_by_code":
                queue.split_by_code(*seen)
            case "rejoin":
                queue.rejoin(*seen)
            case "add_item":
                add_item(book, part, visit.field("text"), read_points(visit.field("worth")), author)
            case "set_item":
                worth, was = read_points(visit.field("worth")), read_points(visit.field("was"))
                set_item_points(book, part, visit.field("item"), worth, author, was)
            case "remove_item":
                remove_item(book, part, visit.field("item"), author)
            case "names":
                response = see(visit.url("review", part, at=at))
                flag = "" if _hides_names(visit) else "1"
                response.set_cookie(_HIDING, flag, path=visit.root or "/", httponly=True)
                return response
            case _:
                raise GraderError("The form names no known action.")
        return see(visit.url("review", part, at=at))

    def _page(
        self, visit: Visit, queue: Queue, pile: Pile | None, error: str = "", status: int = 200
    ) -> Response:
        values: dict[str, Any] = {"pile": pile, "stages": STAGES, "error": error}
        values["counts"] = counts = stage_counts(visit.book)
        values["part"] = part = visit.edition.assignment.parts[queue.part]
        names = list(visit.edition.assignment.parts)
        onward = names[names.index(part.name) + 1 :] + names[: names.index(part.name)]
        values["next_part"] = next((n for n in onward if counts[n][Stage.WAITING].piles), "")
        values["hidden"] = _hides_names(visit)
        done = queue.pile_of(student := visit.student_called(visit.query("done")))
        values["done"] = done and _sample(
            visit, queue, Member(student, "", alias_of(visit.edition.assignment.name, student))
        )
        if pile is not None:
            where = (visit.edition.assignment.name, queue.part, pile.key)
            self._looking[visit.author] = (*where, time.monotonic())
            values["watcher"] = self._others(visit, queue).get(pile.key)
            values |= _pile_values(visit, queue, pile)
        return visit.page("queue.html", status, **values)

    def _others(self, visit: Visit, queue: Queue) -> dict[str, str]:
        """The piles that other TAs have open, so that two do not work on the same."""
        here, lately = [visit.edition.assignment.name, queue.part], time.monotonic()
        return {
            key: author
            for author, (*where, key, since) in list(self._looking.items())
            if author != visit.author and where == here and lately - since < _PRESENT_SECONDS
        }

    def _order(self, assignment: Assignment) -> None:
        with self._ordering, Gradebook(assignment) as book:
            for part in assignment.parts:
                if _has_unordered_prose(book, part):
                    order_prose(book, part)


def _has_unordered_prose(book: Gradebook, part: str) -> bool:
    return book.assignment.parts[part].type == "written" and is_out_of_order(book, part)


def _hides_names(visit: Visit) -> bool:
    return visit.request.cookies.get(_HIDING) == "1"


def _address(visit: Visit, queue: Queue, pile: Pile | None, **query: object) -> str:
    """By a member, because the pile's own key changes with its mark."""
    members = queue.members(pile, 1) if pile else []
    return visit.url("review", queue.part, at=members and members[0].alias, **query)


def _sample(visit: Visit, queue: Queue, member: Member) -> _Sample:
    entry = entry_with(visit.book, member.student, queue.part)
    automatic = entry.result.parts[queue.part]
    counted = with_marks(visit.book, entry.result, entry.digest).parts[queue.part]
    mark = marks_of(visit.book, member.student).get(queue.part)
    mark = None if counted is automatic else mark  # a confirmation lapses if the result changes
    if _hides_names(visit):
        automatic = masked(automatic, entry.result)
    return _Sample(member, automatic, counted, mark, entry.result.variant_id)


def _pile_values(visit: Visit, queue: Queue, pile: Pile) -> dict[str, Any]:
    edition, part = visit.edition, queue.part
    has_code = edition.assignment.parts[part].type == "function"
    step = _CODES if has_code else _NAMES
    start = min(visit.number("start"), pile.size - 1)
    members = queue.members(pile, step, start)
    samples = [_sample(visit, queue, member) for member in (members if has_code else members[:1])]
    first, exercise = samples[0], edition.exercise_of(part)
    twin = queue.marked_twin(pile)
    twins = [_sample(visit, queue, member) for member in queue.members(twin, 1)] if twin else []
    try:
        data = edition.papers.data_for(exercise, first.variant_id)
        key = edition.key_of(part, first.variant_id)
    except CourseError as fault:  # marking can go on while a reference is being repaired
        data, key = {}, str(fault)
    before, after = queue.before(pile, 1), queue.after(pile, 1)
    return {
        "members": members,
        "samples": samples,
        "first": first,
        "start": start,
        "step": step,
        "key": key,
        "exercise": exercise,
        "wording": word(exercise, edition.assignment.language, data),
        "twin": twins and twins[0],
        "form": mark_form(
            visit, part, first.automatic, first.mark or next((one.mark for one in twins), None)
        ),
        "earlier": before and _address(visit, queue, before[0]),
        "later": after and _address(visit, queue, after[0]),
    }
