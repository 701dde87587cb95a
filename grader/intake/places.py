"""Where something is in a student's work, named so that they can find it."""

from collections.abc import Callable
from typing import NamedTuple

from grader.messages import Message, Words, joined

GIVEN = "<given>"  # the label of the code that the exercises give to everyone


def cell_label(file: str, position: int) -> str:
    """What a cell is stored and compiled under. A student is shown its `Place`."""
    return f"{file}, cell {position}"


class Place(NamedTuple):
    file: str
    line: int = 0
    cell: int = 0  # its position among all the notebook's cells, from 1
    prompt: int = 0  # the 7 of `In [7]`, if no other cell has it
    quote: str = ""  # the line's text. Nobody counts cells, but they can search for that.

    @property
    def words(self) -> Words:
        steps: list[Words] = [Message("the course's own code") if self.file == GIVEN else self.file]
        if self.prompt:
            steps.append(f"In [{self.prompt}]")
        elif self.cell:
            steps.append(Message("cell {number}", number=self.cell))
        if self.line:
            steps.append(Message("line {number}", number=self.line))
        named = joined(", ", steps)
        return joined(" ", [named, f"(`{self.quote}`)"]) if self.quote else named


type Locate = Callable[[str, int], Place]  # from a script's or a cell's label, and a line in it
