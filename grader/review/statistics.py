"""How a class did, worked out from counts alone. Scores are before late penalties."""

import heapq
import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from grader.gradebook.book import Gradebook
from grader.gradebook.summaries import most_rejected, recorded_outcomes
from grader.gradebook.tally import HELD, TOTALS, Outcome, Tally
from grader.results import UNDECIDED, StudentResult, Verdict
from grader.spec import Assignment

BANDS = ("correct", "partial", "wrong", "missing", "review")

_BAND_OF: dict[str, str] = {band: band for band in BANDS} | dict.fromkeys(UNDECIDED, "review")
_STOPPED: dict[str, str] = {Verdict.TIMEOUT: "runs out of time", Verdict.LIMIT: "goes over a limit"}
_MISTAKES_SHOWN = 3
_ANSWERS_READ = 8  # of each part's most common rejected answers
_FEW = 3  # fewer students than this agree by accident
_ENOUGH = 20  # students, before a correlation or a low rate is worth a warning


class Rejected(NamedTuple):
    label: str
    mistake: str
    size: int


class Mistake(NamedTuple):
    label: str
    size: int
    named: bool  # by the exercise's author; else `label` describes the answer


@dataclass(frozen=True)
class PartStatistics:
    name: str
    exercise: str
    students: int
    bands: dict[str, int]  # students by BANDS
    success: float | None  # the share that is right, of those that are decided
    discrimination: float | None
    mistakes: list[Mistake]
    warning: str


@dataclass(frozen=True)
class ClassStatistics:
    students: int
    held: int
    mean: float
    median: float
    max_score: float
    totals: dict[float, int]  # students by total
    parts: list[PartStatistics]

    @property
    def unopened(self) -> int:
        """Submissions of which nothing could be read have a total, but count towards no part."""
        return self.students - max((part.students for part in self.parts), default=0)


def statistics_of(assignment: Assignment, results: Iterable[StudentResult]) -> ClassStatistics:
    tally = Tally(results)
    groups = defaultdict(list)
    for (part, group), size in tally.rejected.items():
        groups[part].append((-size, group))
    rejected = {
        part: [
            Rejected(*tally.labels[part, group], -size)
            for size, group in heapq.nsmallest(_ANSWERS_READ, found)
        ]
        for part, found in groups.items()
    }
    return _summarise(assignment, tally.outcomes, rejected)


def recorded_statistics(book: Gradebook) -> ClassStatistics:
    """The same for everyone in the gradebook, in a time that does not grow with the class."""
    rejected = {
        part: [Rejected(*row) for row in most_rejected(book, part, _ANSWERS_READ)]
        for part in book.assignment.parts
    }
    return _summarise(book.assignment, recorded_outcomes(book), rejected)


def _summarise(
    assignment: Assignment,
    outcomes: Mapping[Outcome, Sequence[float]],
    rejected: Mapping[str, list[Rejected]],
) -> ClassStatistics:
    by_part: dict[str, dict[Outcome, Sequence[float]]] = defaultdict(dict)
    for outcome, sums in outcomes.items():
        by_part[outcome[0]][outcome] = sums
    totals: Counter[float] = Counter()
    held = 0
    for (_, state, total, _), (size, *_) in by_part[TOTALS].items():
        totals[total] += int(size)
        held += int(size) * (state == HELD)
    parts = [(e.id, p) for e in assignment.exercises for p in e.parts]
    graded = [(e, p) for e, p in parts if p.name in by_part]
    students = totals.total()
    return ClassStatistics(
        students,
        held,
        sum(total * size for total, size in totals.items()) / max(students, 1),
        _median(totals),
        max([sum(part.points for _, part in graded or parts), *totals]),
        dict(totals),
        [_part(p.name, e, by_part[p.name], rejected.get(p.name, [])) for e, p in graded],
    )


def _median(counts: Counter[float]) -> float:
    if not (values := sorted(counts)):
        return 0
    ends = list(accumulate(counts[value] for value in values))
    return sum(values[bisect_right(ends, n // 2)] for n in (ends[-1] - 1, ends[-1])) / 2


def _part(
    name: str, exercise: str, outcomes: Mapping[Outcome, Sequence[float]], rejected: list[Rejected]
) -> PartStatistics:
    bands = dict.fromkeys(BANDS, 0)
    named: Counter[str] = Counter()
    stopped: Counter[str] = Counter()  # these gave no answer to compare, so they count as one
    for (_, verdict, _, mistake), (size, *_) in outcomes.items():
        bands[_BAND_OF.get(verdict, Verdict.WRONG)] += int(size)
        if mistake and verdict != Verdict.CORRECT and verdict not in UNDECIDED:
            named[mistake] += int(size)
        elif verdict in _STOPPED:
            stopped[_STOPPED[verdict]] += int(size)
    students = sum(bands.values())
    decided = students - bands["review"]
    mistakes = [Mistake(mistake, size, True) for mistake, size in named.items()]
    mistakes += (Mistake(r.label, r.size, False) for r in rejected if not r.mistake and r.size > 1)
    mistakes += (Mistake(label, size, False) for label, size in stopped.items() if size > 1)
    mistakes.sort(key=lambda mistake: (-mistake.size, mistake.label))
    discrimination = _discrimination(outcomes)
    return PartStatistics(
        name,
        exercise,
        students,
        bands,
        bands["correct"] / decided if decided else None,
        discrimination,
        mistakes[:_MISTAKES_SHOWN],
        _warning(bands, rejected, discrimination),
    )


def _discrimination(outcomes: Mapping[Outcome, Sequence[float]]) -> float | None:
    """Pearson's correlation of the part's score with the sum of the student's other parts."""
    n = x = xx = y = yy = xy = 0.0
    for (_, verdict, score, _), (size, totals, squares) in outcomes.items():
        if verdict not in UNDECIDED:
            n, x, xx = n + size, x + size * score, xx + size * score**2
            y += totals - size * score
            yy += squares - 2 * score * totals + size * score**2
            xy += score * (totals - size * score)
    if n < _FEW:
        return None
    spread_x, spread_y = xx - x * x / n, yy - y * y / n
    if min(spread_x, spread_y) < 1e-7 * n:  # all alike, but for rounding
        return None
    return (xy - x * y / n) / math.sqrt(spread_x * spread_y)


def _warning(bands: dict[str, int], rejected: list[Rejected], discrimination: float | None) -> str:
    # Those who wait for review may yet be right, so they count against a consensus.
    answered = sum(bands.values()) - bands["missing"]
    if rejected and (top := rejected[0]).size >= _FEW and top.size > answered / 2:
        known = f' The exercise says of it: "{top.mistake.rstrip(".")}".' if top.mistake else ""
        return (
            f"{top.size} of the {answered} who answered agree on an answer that the key rejects: "
            f"{top.label.rstrip('.')}.{known} Check the key and the prompt."
        )
    decided = answered - bands["review"]
    if decided >= _ENOUGH and not bands["correct"] and bands["wrong"] > decided / 2:
        return f"None of {decided} answers is right. Check the key and the prompt."
    # About two standard errors below zero.
    if decided >= _ENOUGH and (discrimination or 0) < min(-0.2, -2 / math.sqrt(decided)):
        return "Students who do well elsewhere do worse here. Check the key and the prompt."
    return ""
