"""The counts behind a class's statistics. Students can be added and taken away one by one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

from grader.messages import map_text, sentences
from grader.results import NOT_BY_THE_KEY, PartResult, StudentResult, Verdict
from grader.text import shorten

TOTALS = ""  # in place of a part's name; the "verdict" of a total is HELD or FINAL
HELD, FINAL = "held", "final"

_REJECTED = frozenset({Verdict.WRONG, Verdict.PARTIAL, Verdict.ERROR})
_LABEL_LENGTH = 80

Outcome = tuple[str, str, float, str]  # part, verdict, score, mistake
Row = Sequence[Any]  # an Outcome's four, then the answer's group if the key rejects it


def rows_of(result: StudentResult) -> list[Row]:
    if not result.opened:  # it says nothing about any one part
        return []
    return [
        (name, p.verdict, p.score, _mistake_of(p), p.group if _is_rejected(p) else "")
        for name, p in result.parts.items()
    ]


def _mistake_of(part: PartResult) -> str:
    """A rule's name says what should hold, so its message stands for it."""
    return part.mistake and (part.broken_rule or part.mistake)


def _is_rejected(part: PartResult) -> bool:
    return part.verdict in _REJECTED and part.mistake not in NOT_BY_THE_KEY


class Tally:
    def __init__(self, results: Iterable[StudentResult] = ()) -> None:
        # For each: how many students, the sum of their totals, and the sum of their squares.
        self.outcomes: dict[Outcome, list[float]] = defaultdict(lambda: [0, 0.0, 0.0])
        self.rejected: dict[tuple[str, str], int] = defaultdict(int)  # by part and group
        self.labels: dict[tuple[str, str], tuple[str, str]] = {}  # in words, and its mistake
        for result in results:
            self.add(result)

    def add(self, result: StudentResult) -> list[Row]:
        rows = rows_of(result)
        for key in self.count(result.score, result.held, rows, 1):
            if key not in self.labels:
                part = result.parts[key[0]]
                self.labels[key] = (label_of(part), _mistake_of(part))
        return rows

    def count(
        self, total: float, held: bool, rows: Iterable[Row], sign: int
    ) -> list[tuple[str, str]]:
        """Add a student, or with a sign of -1 take one away. Return their rejected answers."""
        outcomes, keys = self.outcomes, []
        plain, square = sign * total, sign * total * total
        outcomes[TOTALS, HELD if held else FINAL, total, ""][0] += sign
        for part, verdict, score, mistake, group in rows:
            sums = outcomes[part, verdict, score, mistake]
            sums[0] += sign
            sums[1] += plain
            sums[2] += square
            if group:
                keys.append(key := (part, group))
                self.rejected[key] += sign
        return keys


def label_of(part: PartResult) -> str:
    """What an answer has in common with its group: its value, or what went wrong.

    A value is never cut short, since what is left of it may be just what the key has.
    """
    if _fits(part.answer):
        return part.answer
    if part.case and _fits(part.case.get("got", "")) and part.case["got"] != part.case["expected"]:
        given = shorten(", ".join(part.case["input"].splitlines()), 60)
        return f"gives {part.case['got']} for {given}"
    reason = sentences(part.reason, part.diagnosis)
    if part.file:  # its name may be the student's
        reason = map_text(reason, lambda text: text.replace(part.file, "the file"))
    return shorten(" ".join(str(reason).split()), 2 * _LABEL_LENGTH)


def _fits(value: str) -> bool:
    return 0 < len(value) <= _LABEL_LENGTH and "\n" not in value
