"""The few lines about a class that `grade` prints. They quote no student's work."""

from collections.abc import Iterator, Sequence
from statistics import fmean, median

from grader.results import StudentResult, Verdict
from grader.review.statistics import ClassStatistics, PartStatistics
from grader.text import counted, points_text, shorten

_BAR = 12


def headline(results: Sequence[StudentResult]) -> str:
    scores = [result.score for result in results]
    return (
        f"{counted(len(results), 'submission')}: mean {fmean(scores):.1f}, "
        f"median {median(scores):.1f} of {points_text(results[0].max_score)}"
    )


def part_lines(statistics: ClassStatistics) -> Iterator[str]:
    width = max((len(part.name) for part in statistics.parts), default=0)
    for part in statistics.parts:
        yield f"  {part.name:<{width}}  {_success(part)}{_most_often(part)}"


def _success(part: PartStatistics) -> str:
    if part.success is None:
        return f"{' ' * _BAR} all wait for review"
    bar = ("#" * round(part.success * _BAR)).ljust(_BAR, ".")
    return f"{bar} {part.success:4.0%} correct"


def _most_often(part: PartStatistics) -> str:
    for mistake in part.mistakes:
        if mistake.named and mistake.size > 1:
            return f"  most often: {shorten(mistake.label, 60)} ({mistake.size})"
    return ""


def grader_errors(results: Sequence[StudentResult]) -> list[str]:
    """Each distinct fault, with the first student and part that met it."""
    faults: dict[str, str] = {}
    for result in results:
        for name, part in result.parts.items():
            if part.verdict is Verdict.GRADER_ERROR:
                faults.setdefault(part.staff_note, f"{result.id}, {name}")
    return [f"Grader error ({where}):\n{note.rstrip()}" for note, where in faults.items()]
