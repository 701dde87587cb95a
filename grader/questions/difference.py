"""What a comparison found, and how feedback says it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from typing import Any

from grader.messages import Message, Words, sentences
from grader.questions.kinds import describe, outline
from grader.questions.plain_data import Spot, show_data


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
    remark: Words = ""  # a sentence that says nothing of the key's content
    detail: Words = ""  # a sentence that does
    cell: tuple[Any, ...] = ()  # in a table: the position of the answer's row, and the column
    spots: tuple[Spot, ...] = ()  # that cell, and the key's that it was compared with

    def explain(self) -> Words:
        """Say what differs. It quotes the key, so it is for shown cases only."""
        if self.remark or self.detail:
            return sentences(self.remark, self.detail)
        if self.cell and self.path:
            outer = Message("The table at {path} differs.", path=self.path)
            return sentences(outer, replace(self, path="").explain())
        got: Words = show_data(self.got, 80)
        expected: Words = show_data(self.expected, 80)
        if self.match is Match.OTHER_SHAPE and describe(self.got) != describe(self.expected):
            got, expected = describe(self.got), describe(self.expected)
        elif got == expected and isinstance(self.got, str | bytes):
            got, expected, start = _around_first_difference(self.got, self.expected)
            return Message(
                "From character {start} on, the text has {got} where {expected} is needed.",
                start=start + 1,
                got=got,
                expected=expected,
            )
        if self.cell:
            held = Message("It holds {got} where {expected} is needed.", got=got, expected=expected)
            return sentences(self.locate(), held)
        if self.path:
            return Message(
                "The first difference is at {path}: {got} where {expected} is needed.",
                path=self.path,
                got=got,
                expected=expected,
            )
        return Message("It gives {got} where {expected} is needed.", got=got, expected=expected)

    def locate(self) -> Message:
        """Name a table's cell, in the answer's own rows and labels."""
        row = self.cell[0] + 1
        if len(self.cell) == 1:
            return Message("The first value that differs is in row {row}.", row=row)
        return Message(
            "The first cell that differs is in row {row}, column {column}.",
            row=row,
            column=show_data(self.cell[1], 60),
        )

    def close_up(self) -> tuple[str, str]:
        """The two pieces that differ, as code, for values whose beginnings look alike."""
        got, expected, path = show_data(self.got, 80), show_data(self.expected, 80), self.path
        if got == expected and type(self.got) is type(self.expected) in (str, bytes):
            got, expected, start = _around_first_difference(self.got, self.expected)
            path += f"[{start}:]"
        elif got == expected:
            got, expected = outline(self.got), outline(self.expected)
        start_of_line = f"…{path}: " if path else ""
        return start_of_line + got, start_of_line + expected

    def undecided(self) -> Words:
        return sentences(
            self.remark, Message("A member of staff will decide whether that matters.")
        )


def _around_first_difference(got: Any, expected: Any) -> tuple[str, str, int]:
    pairs = enumerate(zip(got, expected, strict=False))
    start = next((n for n, (one, other) in pairs if one != other), min(len(got), len(expected)))
    return show_data(got[start:], 40), show_data(expected[start:], 40), start
