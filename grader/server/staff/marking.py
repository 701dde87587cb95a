"""The form that gives a mark, in the queue and on a student's page."""

from dataclasses import dataclass

from grader.gradebook.mark_record import Mark
from grader.gradebook.marks import Marking, read_points, starting_points
from grader.gradebook.rubric import Rubric
from grader.results import UNDECIDED, PartResult
from grader.server.staff.visit import Visit
from grader.text import points_text


@dataclass(frozen=True)
class MarkForm:
    rubric: Rubric
    start: float  # what the ticks add to
    automatic: PartResult
    points: str = ""
    comment: str = ""
    ticks: tuple[str, ...] = ()

    @property
    def untouched(self) -> str:
        """The score if nothing is typed or ticked."""
        return "" if self.automatic.verdict in UNDECIDED else points_text(self.automatic.score)


def mark_form(visit: Visit, part: str, automatic: PartResult, mark: Mark | None) -> MarkForm:
    """Filled in with what was just refused, so that nothing typed is lost, or with the mark."""
    rubric = visit.book.rubric(part)
    start = starting_points(automatic, rubric)
    if visit.field("action") == "mark" and visit.field("part") == part:
        typed = visit.field("points"), visit.field("comment"), visit.fields("tick")
        return MarkForm(rubric, start, automatic, *typed)
    if mark is None:
        return MarkForm(rubric, start, automatic)
    implied = mark.points is None or mark.by_ticks or (mark.ticks and mark.points == start)
    points = "" if implied else points_text(mark.score(rubric, mark.max_score))
    return MarkForm(rubric, start, automatic, points, mark.comment, mark.ticks)


def marking_in(visit: Visit) -> Marking:
    points = read_points(visit.field("points")) if visit.field("points") else None
    return Marking(points, visit.field("comment"), visit.fields("tick"))
