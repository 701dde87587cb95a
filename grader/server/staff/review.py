"""The review queue's pages."""

import threading
from collections.abc import Iterable
from typing import Any

from starlette.background import BackgroundTask
from starlette.responses import Response

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.grouping import WHOLE, Stage
from grader.gradebook.marks import Conflict, read_points
from grader.gradebook.queue import Group, Queue, stage_counts
from grader.gradebook.rubric_edits import add_item, remove_item, set_item_points, set_start
from grader.gradebook.saves import last_save, undo
from grader.questions import question_for
from grader.questions.interface import Order
from grader.review.fingerprints import code_shape
from grader.server.staff.group_view import HIDING, address_of, group_values, hides_names
from grader.server.staff.marking import marking_in
from grader.server.staff.presence import Presence
from grader.server.staff.visit import Visit, see

STAGES = {
    Stage.WAITING: "Needs a person",
    Stage.LOST_POINTS: "Lost points",
    Stage.MARKED: "Marked",
    Stage.RIGHT: "Right code",
}

_UNOPENED_LISTED = 24
_ORDERED_AT_ONCE = 100  # more written answers than this are put in order after the page is sent


class ReviewPages:
    def __init__(self) -> None:
        self._presence = Presence()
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
            unopened=group and whole.members(group, _UNOPENED_LISTED),
            unopened_count=group and group.size,
        )
        response.background = BackgroundTask(self._order, visit.book, visit.book.assignment.parts)
        return response

    def show(self, visit: Visit) -> Response:
        queue = Queue(visit.book, visit.part_in_path())
        if at := visit.query("at"):
            return self._page(visit, queue, at)
        is_unordered = bool(_due_order(queue))
        if is_unordered and _waiting(queue) <= _ORDERED_AT_ONCE:
            self._order(visit.book, [queue.part])
            return see(str(visit.request.url.replace(scheme="", netloc="")))
        group = queue.first_at(visit.number("stage")) if visit.query("stage") else None
        group = group or self._next_open(visit, queue, None)
        # The page takes that student's address in the browser, so Back shows the same group.
        response = self._page(visit, queue, queue.members(group, 1)[0].alias if group else "")
        if is_unordered:
            response.background = BackgroundTask(self._order, visit.book, [queue.part])
        return response

    def act(self, visit: Visit) -> Response:
        queue = Queue(visit.book, visit.part_in_path())
        try:
            return self._act(visit, queue)
        except GraderError as error:
            at = visit.field("at")
            if isinstance(error, Conflict):
                advice = "Nothing was changed. This is how it stands now; save again to overrule."
                return self._page(visit, queue, at, f"{error} {advice}", 409)
            return self._page(visit, queue, at, str(error), 400)

    def _act(self, visit: Visit, queue: Queue) -> Response:
        book, part, author = visit.book, queue.part, visit.author
        seen, at = (visit.field("group"), visit.number("size")), visit.field("at")
        match visit.field("action"):
            case "mark":
                group = queue.mark(*seen, marking_in(visit), author)
                onward = self._next_open(visit, queue, group)
                return see(address_of(visit, queue, onward, saved=1))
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
                flag = "" if hides_names(visit) else "1"
                response.set_cookie(HIDING, flag, path=visit.root or "/", httponly=True)
                return response
            case _:
                raise GraderError("The form names no known action.")
        return see(visit.url("review", part, at=at))

    def _next_open(self, visit: Visit, queue: Queue, group: Group | None) -> Group | None:
        return queue.next_open(group, list(self._presence.others(visit.author, queue)))

    def _page(
        self, visit: Visit, queue: Queue, at: str, error: str = "", status: int = 200
    ) -> Response:
        """`at` is the alias of the student whose group is shown."""
        group, counts = queue.group_of(visit.student_called(at)), stage_counts(visit.book)
        names = list(visit.book.assignment.parts)
        onward = names[names.index(queue.part) + 1 :] + names[: names.index(queue.part)]
        values: dict[str, Any] = {
            "part": visit.book.assignment.parts[queue.part],
            "at": at,
            "address": visit.url("review", queue.part, at=at, start=visit.number("start")),
            "group": group,
            "stages": STAGES,
            "counts": counts,
            "next_part": next((n for n in onward if counts[n][Stage.WAITING].groups), ""),
            "last_save": last_save(visit.book, queue.part, visit.author),
            "error": error,
        }
        if group is not None:
            self._presence.note(visit.author, queue, group)
            values["watcher"] = self._presence.others(visit.author, queue).get(group.key)
            values |= group_values(visit, queue, group)
        return visit.page("queue.html", status, **values)

    def _order(self, seen: Gradebook, parts: Iterable[str]) -> None:
        """On a connection of its own, as a page's view of the past cannot be written to."""
        with self._ordering, Gradebook(seen.assignment, seen.roster) as book:
            for queue in (Queue(book, part) for part in parts):
                if order := _due_order(queue):
                    queue.put_in_order(order)


def _waiting(queue: Queue) -> int:
    return stage_counts(queue.book)[queue.part][Stage.WAITING].groups


def _due_order(queue: Queue) -> Order | None:
    order = question_for(queue.book.assignment.parts[queue.part]).reading_order()
    return order if order and queue.is_out_of_order() else None


def _undo(visit: Visit, queue: Queue) -> Response:
    if (undone := undo(visit.book, queue.part, visit.number("save"), visit.author)) is None:
        raise GraderError("That save was undone already, or you have saved again since.")
    at = visit.alias([*undone.restored, *undone.kept][0])
    counts = {"undone": len(undone.restored), "kept": len(undone.kept)}
    return see(visit.url("review", queue.part, at=at, **counts))
