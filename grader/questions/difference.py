"""What a comparison found, and how feedback says it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from grader.questions.plain_data import Spot, describe, show_data


class Match(IntEnum):
    OTHER_SHAPE = 0
    OTHER_VALUES = 1
    UNDECIDED = 2  # the values are right, and the spec does not say whether the rest counts


@dataclass(frozen=True)
class Difference:
    match: Match
    got: Any = None
    expected: Any = None
    path: str = ""  # from the whole value to the piece that differs, such as "[2]['name']"
    remark: str = ""  # a sentence that says nothing of the key's content
    detail: str = ""  # a sentence that does
    cell: tuple[Any, ...] = ()  # in a table: the position of the answer's row, and the column
    spots: tuple[Spot, ...] = ()  # that cell, and the key's that it was compared with

    def explain(self) -> str:
        """Say what differs. It quotes the key, so it is for shown cases only."""
        if self.remark or self.detail:
            return f"{self.remark} {self.detail}".strip()
        got, expected = show_data(self.got, 80), show_data(self.expected, 80)
        if self.match is Match.OTHER_SHAPE and describe(self.got) != describe(self.expected):
            got, expected = describe(self.got), describe(self.expected)
        elif got == expected and isinstance(self.got, str | bytes):
            got, expected, start = _around_first_difference(self.got, self.expected)
            return f"From character {start + 1} on, the text has {got} where {expected} is needed."
        if self.cell and self.path:
            return f"The table at {self.path} differs. {replace(self, path='').explain()}"
        if self.cell:
            return f"{self.locate()} It holds {got} where {expected} is needed."
        if self.path:
            return f"The first difference is at {self.path}: {got} where {expected} is needed."
        return f"It gives {got} where {expected} is needed."

    def locate(self) -> str:
        """Name a table's cell, in the answer's own rows and labels."""
        row = self.cell[0] + 1
        if len(self.cell) == 1:
            return f"The first value that differs is in row {row}."
        return f"The first cell that differs is in row {row}, column {show_data(self.cell[1], 60)}."


def _around_first_difference(got: Any, expected: Any) -> tuple[str, str, int]:
    pairs = enumerate(zip(got, expected, strict=False))
    start = next((n for n, (one, other) in pairs if one != other), min(len(got), len(expected)))
    return show_data(got[start:], 40), show_data(expected[start:], 40), start
