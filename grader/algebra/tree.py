"""The meaning of an expression: a tree whose every node has a shape."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from grader.messages import Message

Rational = int | Fraction
Shape = tuple[str, str]  # rows and columns, each the name of a size or a numeral
SCALAR: Shape = ("1", "1")


class Node(NamedTuple):
    """One operation. Trees are equal if they differ only in notation.

    | op       | value                 | args                          |
    |----------|-----------------------|-------------------------------|
    | number   | a `Rational`          |                               |
    | constant | "e" or "pi"           |                               |
    | identity |                       |                               |
    | symbol   | (name, indices)       |                               |
    | add, mul |                       | two or more, in written order |
    | minus, reciprocal, transpose |   | one                           |
    | power    |                       | base, exponent                |
    | call     | the function's name   | its arguments                 |
    | sum      | (index, size)         | the summand                   |

    An index is a number: the count of sums around its own sum, or from `FREE` up if it has none.
    """

    op: str
    args: tuple[Node, ...] = ()
    value: Any = None
    shape: Shape = SCALAR

    def walk(self) -> Iterator[Node]:
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += node.args

    def symbols(self) -> list[str]:
        """The name at each place where a symbol stands."""
        return [node.value[0] for node in self.walk() if node.op == "symbol"]


FREE = 1 << 40  # above the indices that a matrix product needs


def open_index(name: str) -> int:
    """Numbered by its name, so that expressions read apart agree on it."""
    return FREE + int.from_bytes(name.encode(errors="replace"))


def number(value: Rational) -> Node:
    return Node("number", value=value)


def describe(shape: Shape) -> Message:
    rows, columns = shape
    if shape == SCALAR:
        return Message("a scalar")
    if columns == "1":
        return Message("a vector of length {length}", length=rows)
    if rows == "1":
        return Message("a row of length {length}", length=columns)
    return Message("a matrix of size {rows}×{columns}", rows=rows, columns=columns)
