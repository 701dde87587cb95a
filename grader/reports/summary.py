"""The few lines about a class that `grade` prints. They quote no student's work."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from grader.results import StudentResult, Verdict
from grader.text import counted, points_text

_BAR = 12


def headline(results: Sequence[StudentResult]) -> str:
    scores = [result.score for result in results]
    return (
        f"{counted(len(results), 'submission')}: mean {statistics.fmean(scores):.1f}, "
        f"median {statistics.median(scores):.1f} of {points_text(results[0].max_score)}"
    )


def class_summary(results: Sequence[StudentResult]) -> Iterator[str]:
    yield headline(results)
    width = max(map(len, results[0].parts))
    for name in results[0].parts:
        parts = [result.parts[name] for result in results]
        right = sum(part.verdict is Verdict.CORRECT for part in parts) / len(parts)
        made = Counter(p.mistake for p in parts if p.mistake not in ("", "follow-through"))
        common = "".join(f"  most often: {id} ({n})" for id, n in made.most_common(1) if n > 1)
        bar = ("#" * round(right * _BAR)).ljust(_BAR, ".")
        yield f"  {name:<{width}}  {bar} {right:4.0%} correct{common}"


def grader_errors(results: Sequence[StudentResult]) -> list[str]:
    """Each distinct fault, with the first student and part that met it."""
    faults: dict[str, str] = {}
    for result in results:
        for name, part in result.parts.items():
            if part.verdict is Verdict.GRADER_ERROR:
                faults.setdefault(part.staff_note, f"{result.id}, {name}")
    return [f"Grader error ({where}):\n{note.rstrip()}" for note, where in faults.items()]
