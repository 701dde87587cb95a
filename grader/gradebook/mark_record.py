"""A manual mark, as a decision stores it."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from grader.gradebook.rubric import Rubric
from grader.results import SCORE_DECIMALS


class Scope(StrEnum):
    """Whom a mark was meant for. Only a whole group's is offered to others with that answer."""

    GROUP = "group"
    SPLIT = "split"
    STUDENT = "student"


@dataclass(frozen=True)
class Mark:
    points: float | None  # besides those of the ticks; None confirms the automatic result
    ticks: tuple[str, ...]
    comment: str
    answer: str  # the digest of the answer that was judged
    submission: str  # and of the submission that held it
    origin: str  # of that submission
    automatic: float  # the automatic score when the mark was given
    max_score: float
    author: str
    marked_at: str
    scope: str = Scope.STUDENT
    by_ticks: bool = False  # the ticks alone make the score, from where the rubric starts
    rival: str = ""  # tells of another mark that was given, unawares, on another machine

    @classmethod
    def from_value(cls, value: dict[str, Any]) -> Self:
        return replace(cls(**value), ticks=tuple(value["ticks"]))

    def score(self, rubric: Rubric, max_score: float) -> float:
        if self.points is None:
            return self.automatic
        start = self.points
        if self.by_ticks:
            start = max_score if rubric.from_full else self.automatic
        return round(min(max(start + rubric.worth(self.ticks), 0.0), max_score), SCORE_DECIMALS)
