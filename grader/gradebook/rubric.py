"""A part's rubric: the spec's items, and those that staff added or gave other points."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from grader.gradebook.connection import Database
from grader.gradebook.decisions import Topic, in_force
from grader.questions import TYPES
from grader.spec import Assignment, Text


@dataclass(frozen=True)
class RubricItem:
    text: Text
    points: float
    listed: float | None = None  # the spec's points, if the item is in the spec
    added_at: str = ""  # if it is not


@dataclass(frozen=True)
class Rubric:
    items: dict[str, RubricItem] = field(default_factory=dict)
    from_full: bool = False  # where the grader gave no score, ticks start from full points
    stands_alone: bool = False  # the grader never scores this part

    def worth(self, ticks: Iterable[str]) -> float:
        return sum(self.items[tick].points for tick in ticks if tick in self.items)

    @property
    def is_mixed(self) -> bool:
        points = [item.points for item in self.items.values()]
        return min(points, default=0) < 0 < max(points, default=0)


def read_rubrics(db: Database, assignment: Assignment) -> dict[str, Rubric]:
    """By part. Points that staff set hold while the spec's own are as they saw them."""
    items = {
        name: {
            id: RubricItem(item["text"], item["points"], item["points"])
            for id, item in TYPES[part.type].rubric(part).items()
        }
        for name, part in assignment.parts.items()
    }
    for decision in in_force(db, assignment.name, Topic.RUBRIC_ITEM):
        own, id = items.get(decision.subject.part, {}), decision.subject.item
        edited = RubricItem(**decision.value)
        if edited.listed is None:
            own[id] = edited
        elif id in own and own[id].listed == edited.listed:
            own[id] = RubricItem(own[id].text, edited.points, edited.listed)
    starts = {d.subject.part: d.value for d in in_force(db, assignment.name, Topic.RUBRIC_START)}
    unscored = {n for n, part in assignment.parts.items() if not TYPES[part.type].NEEDS_REFERENCE}
    return {
        name: Rubric(
            dict(sorted(own.items(), key=lambda pair: pair[1].added_at)),
            _starts_from_full(own.values(), assignment.parts[name].points, starts.get(name)),
            name in unscored,
        )
        for name, own in items.items()
        if own or name in unscored
    }


def _starts_from_full(items: Iterable[RubricItem], most: float, settled: bool | None) -> bool:
    """The first ticks settle it, so that a later bonus or deduction changes nobody's score."""
    points = [item.points for item in items]
    gains, losses = sum(p for p in points if p > 0), -sum(p for p in points if p < 0)
    if not gains or not losses:
        return bool(losses)
    return gains < min(losses, most) if settled is None else settled
