"""Gives a parsed phrase its meaning: scopes, shapes and the student's own definitions.

Every shape is checked here, before anything can cancel.
"""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from grader.algebra.errors import (
    AlgebraError,
    AmbiguousError,
    Budget,
    ShapeError,
    TooLargeError,
    UnknownNameError,
    UnsupportedError,
)
from grader.algebra.grammar import Excerpt
from grader.algebra.lexer import Piece
from grader.algebra.memo import Memo
from grader.algebra.reach import Factors, Scope, argument_end, check_juxtaposition, summand_end
from grader.algebra.symbols import Symbols
from grader.algebra.tree import SCALAR, Node, describe, number, open_index
from grader.messages import Message, plural

MAX_DEPTH = 120  # keeps every walk over a tree well within Python's recursion limit
_LEVELS = {"call": 3, "function": 3, "fraction": 2}  # how many levels of the tree these can become
_OF_ANGLES = ("sin", "cos", "tan", "cot", "sec", "csc")
_DEGREE = Node("mul", (Node("constant", value="pi"), number(Fraction(1, 180))))
MAX_NODES = 30_000  # in a whole answer, with each definition written out at each use


class Definition(NamedTuple):
    indices: tuple[str, ...]
    body: Excerpt


@dataclass(eq=False, slots=True)
class Reading:
    """One expression at one place in an answer."""

    node: Node
    free: dict[str, tuple[int, str]]  # each index outside any sum: its number and its size
    has_arrays: bool
    size: int  # the work of reading it, which also bounds the tree

    @property
    def meaning(self) -> Hashable:
        return self.node, *self.free.items()


_READINGS = Memo[tuple[Reading, str | None]](40_000)  # with the reader's `first_index` after it


class Reader:
    """Reads the expressions of one answer."""

    def __init__(self, symbols: Symbols, definitions: Mapping[str, Definition] = {}) -> None:
        self.symbols = symbols
        self.definitions = definitions
        self.budget = Budget(MAX_NODES)
        self.free: dict[str, int] = {}
        self.first_index: str | None = None  # whether the answer counts from 0 or from 1

    def read(self, excerpt: Excerpt) -> Reading:
        try:
            phrase, names = excerpt.parsed()
            if not names.isdisjoint(self.definitions):
                return self._read(phrase)
            key = phrase, self.symbols, self.first_index
            if known := _READINGS.get(key):
                reading, self.first_index = known
                self.budget.spend(reading.size)
                return Reading(reading.node, {}, reading.has_arrays, reading.size)
            reading = self._read(phrase)
            if not reading.free:  # their order depends on the lines before
                _READINGS.keep(key, (reading, self.first_index), reading.size)
            return reading
        except AlgebraError as error:
            error.anchor(excerpt.start)
            raise

    def _read(self, phrase: Piece) -> Reading:
        left = self.budget.left
        self.ranges: dict[int, str] = {}
        self.expanding: list[str] = []
        self.depth = self.sums = self.angles = 0
        self.has_arrays = False
        node = self._node(phrase, {})
        free = {name: (i, self.ranges[i]) for name, i in self.free.items() if i in self.ranges}
        return Reading(node, free, self.has_arrays, left - self.budget.left)

    def _enter(self, piece: Piece) -> None:
        self.depth += _LEVELS.get(piece.kind, 1)
        self.budget.spend(1)
        if self.depth > MAX_DEPTH:
            raise TooLargeError(Message("This is nested too deeply."), piece.at)

    def _node(self, piece: Piece, scope: Scope) -> Node:
        self._enter(piece)
        kind, parts = piece.kind, piece.parts
        if kind == "name":
            node = self._name(piece, scope)
        elif kind == "product":
            node = self._product(parts, scope)
        elif kind == "terms":
            node = self._terms(parts, scope)
        elif kind == "group":
            node = self._node(parts[0], scope)
            if piece.value == "|":
                node = Node("call", (_scalar(node, piece),), "abs")
        elif kind == "identity":
            node = Node(kind)
        elif kind in ("number", "constant"):
            node = Node(kind, value=piece.value)
        elif kind == "minus":
            node = _minus(self._node(parts[0], scope))
        elif kind == "power":
            node = _power(self._node(parts[0], scope), self._node(parts[1], scope), piece.value)
        elif kind == "postfix":
            node = self._node(parts[0], scope)
            if piece.value.value == "!":
                node = _call(("factorial", None, None), [node], piece)
            elif piece.value.value == "°":
                if not self.angles:
                    raise AmbiguousError(
                        Message("This may count in degrees or in radians."), piece.value.at
                    )
                node = Node("mul", (node, _DEGREE), shape=node.shape)
            elif self.symbols.arrays:
                node = _call(("transpose", None, None), [node], piece)
            else:
                raise UnsupportedError(
                    Message("There is no matrix here to transpose."), piece.value.at
                )
        elif kind == "call":
            self.angles += piece.value[0] in _OF_ANGLES
            node = _call(piece.value, [self._node(part, scope) for part in parts], piece)
            self.angles -= piece.value[0] in _OF_ANGLES
        elif kind == "fraction":
            above, below = (self._node(part, scope) for part in parts)
            node = Node("mul", (above, _reciprocal(below, piece)), shape=above.shape)
        else:
            raise UnsupportedError(Message("This has nothing to apply to."), piece.at)
        self.depth -= _LEVELS.get(kind, 1)
        return node

    def _name(self, piece: Piece, scope: Scope) -> Node:
        name = piece.value
        indices = self._indices(piece.parts, scope) if piece.parts else ()
        if name in self.definitions:
            return self._defined(piece, indices)
        if name not in self.symbols.arrays and name not in self.symbols.domains:
            raise UnknownNameError(
                Message("Define {name} on a line of its own.", name=name), piece.at
            )
        sizes = self.symbols.arrays.get(name, ())
        self.has_arrays |= bool(sizes)
        if sizes and not indices:
            return Node("symbol", (), (name, ()), (sizes[0], sizes[1] if sizes[1:] else "1"))
        for written, index, size in zip(piece.parts, indices, sizes, strict=True):
            if self.ranges.setdefault(index, size) != size:
                raise ShapeError(
                    Message(
                        "The index {written} runs up to {other_size}, but in {name}[{indices}] "
                        "it must run up to {size}.",
                        written=written,
                        other_size=self.ranges[index],
                        name=name,
                        indices=",".join(piece.parts),
                        size=size,
                    ),
                    piece.at,
                )
        return Node("symbol", (), (name, indices))

    def _indices(self, written: tuple[str, ...], scope: Scope) -> tuple[int, ...]:
        for index in written:
            if index not in scope:
                self.free.setdefault(index, open_index(index))
        return tuple([scope[index] if index in scope else self.free[index] for index in written])

    def _defined(self, piece: Piece, indices: tuple[int, ...]) -> Node:
        name = piece.value
        definition = self.definitions[name]
        if name in self.expanding:
            raise AlgebraError(
                Message("{name} is defined in terms of itself.", name=name), piece.at
            )
        if len(indices) != len(definition.indices):
            raise UnsupportedError(
                Message("{name} was defined with indices, and has none here.", name=name), piece.at
            )
        self.expanding.append(name)
        scope = dict(zip(definition.indices, indices, strict=True))
        try:
            node = self._node(definition.body.parsed().phrase, scope)
        except AlgebraError as error:
            error.anchor(definition.body.start)
            raise
        self.expanding.pop()
        return node

    def _terms(self, parts: Factors, scope: Scope) -> Node:
        nodes = [self._node(part, scope) for _, part in parts]
        square = next((n.shape for n in nodes if n.shape[0] == n.shape[1] != "1"), None)
        terms = []
        shape = None
        for (sign, part), term in zip(parts, nodes, strict=True):
            if square and term.shape == SCALAR and _is_multiple_of_identity(term):
                term = Node("mul", (term, Node("identity", shape=square)), shape=square)
            if not is_zero(term):  # a written 0 fits any shape
                if shape and term.shape != shape:
                    raise ShapeError(
                        Message(
                            "This adds {first} and {second}.",
                            first=describe(shape),
                            second=describe(term.shape),
                        ),
                        (sign or part).at,
                        clash=frozenset([shape, term.shape]),
                    )
                shape = term.shape
            terms.append(_minus(term) if sign and sign.value == "-" else term)
        return Node("add", tuple(terms), shape=shape or SCALAR)

    def _product(self, parts: Factors, scope: Scope) -> Node:
        factors: list[Node] = []
        shape = SCALAR
        position = 0
        while position < len(parts):
            sign, part = parts[position]
            if position and not sign:
                check_juxtaposition(parts, position)
            if part.kind == "sum":
                factor, position = self._sum(parts, position, scope)
            elif part.kind == "function":
                end = argument_end(parts, position)
                self._enter(part)
                self.angles += part.value[0] in _OF_ANGLES
                argument = self._product(parts[position + 1 : end], scope)
                self.angles -= part.value[0] in _OF_ANGLES
                self.depth -= _LEVELS["function"]
                factor, position = _call(part.value, [argument], part), end
            else:
                factor, position = self._node(part, scope), position + 1
            if sign and sign.value == "/" and factors:
                factor = _reciprocal(factor, sign)
            if shape == SCALAR:
                shape = factor.shape
            elif factor.shape != SCALAR:
                if shape[1] != factor.shape[0]:
                    raise ShapeError(
                        Message(
                            "This multiplies {first} by {second}.",
                            first=describe(shape),
                            second=describe(factor.shape),
                        ),
                        part.at,
                    )
                shape = (shape[0], factor.shape[1])
            factors.append(factor)
        return factors[0] if len(factors) == 1 else Node("mul", tuple(factors), shape=shape)

    def _sum(self, parts: Factors, position: int, scope: Scope) -> tuple[Node, int]:
        head = parts[position][1]
        name = head.value[0]
        end = summand_end(parts, position, scope)
        self._enter(head)
        index = self.sums
        self.sums += 1
        self.has_arrays = True
        if size := self._stated_size(head):
            self.ranges[index] = size
        body = self._product(parts[position + 1 : end], {**scope, name: index})
        self.sums -= 1
        self.depth -= 1
        size = self.ranges.pop(index, name.upper())
        if size not in self.symbols.sizes and not size.isdigit():
            raise AmbiguousError(
                Message("Nothing shows how far {name} runs in this sum.", name=name), head.at
            )
        return Node("sum", (body,), (index, size), body.shape), end

    def _stated_size(self, head: Piece) -> str:
        _, first, last, _ = head.value
        if not self.symbols.arrays:
            raise UnsupportedError(Message("This sum cannot be checked automatically."), head.at)
        size: str = last.removesuffix("-1") if first == "0" else last
        whole = first in (None, "1") or (first == "0" and (size != last or not last))
        self.first_index = self.first_index or first
        known = not size or any(size in sizes for sizes in self.symbols.arrays.values())
        if not whole or not known or first not in (None, self.first_index):
            raise UnsupportedError(
                Message(
                    "Only a sum over the whole range of an index can be checked automatically."
                ),
                head.at,
            )
        return size


def is_zero(node: Node) -> bool:
    if node.op == "minus":
        return is_zero(node.args[0])
    return node.op == "number" and node.value == 0


def _is_multiple_of_identity(node: Node) -> bool:
    """`I` acts as the number 1 until it is added to a matrix, which gives it a size."""
    if node.op in ("mul", "minus", "transpose"):
        return any(map(_is_multiple_of_identity, node.args))
    return node.op == "identity" or (
        node.op == "add" and all(map(_is_multiple_of_identity, node.args))
    )


def _minus(node: Node) -> Node:
    return Node("minus", (node,), shape=node.shape)


def _scalar(node: Node, piece: Piece) -> Node:
    if node.shape != SCALAR:
        raise UnsupportedError(
            Message(
                "This operation on {what} cannot be checked automatically.",
                what=describe(node.shape),
            ),
            piece.at,
        )
    return node


def _reciprocal(node: Node, piece: Piece) -> Node:
    if node.shape != SCALAR:
        raise ShapeError(Message("This divides by {what}.", what=describe(node.shape)), piece.at)
    return Node("reciprocal", (node,))


def _power(base: Node, exponent: Node, sign: Piece) -> Node:
    _scalar(exponent, sign)
    square = base.shape[0] == base.shape[1]
    if not (square and exponent.op == "number" and exponent.value in range(1, 13)):
        _scalar(base, sign)
    return Node("power", (base, exponent), shape=base.shape)


def _call(function: tuple[str, int | None, int | None], args: list[Node], piece: Piece) -> Node:
    name, base, power = function
    wanted = 2 if name in ("max", "min", "binom", "pow") else 1
    if len(args) != wanted:
        error = AmbiguousError if len(args) > wanted else AlgebraError
        raise error(
            plural("{name} takes {n} argument.", "{name} takes {n} arguments.", wanted, name=name),
            piece.at,
        )
    first = args[0]
    if name == "transpose":
        node = Node("transpose", (first,), shape=(first.shape[1], first.shape[0]))
    elif name == "pow":
        node = _power(first, args[1], piece)
    elif name == "cbrt" or (name == "sqrt" and base is not None):
        degree = 3 if base is None else base
        node = _power(first, _reciprocal(number(degree), piece), piece)
    else:
        shapes = {arg.shape for arg in args} - {SCALAR}  # functions act on each entry
        if len(shapes) > 1:
            raise ShapeError(
                Message("The arguments of {name} differ in shape.", name=name), piece.at
            )
        node = Node("call", tuple(args), name, shapes.pop() if shapes else SCALAR)
        if base is not None:
            divisor = _reciprocal(Node("call", (number(base),), "ln"), piece)
            node = Node("mul", (node, divisor), shape=node.shape)
    return node if power is None else _power(node, number(power), piece)
