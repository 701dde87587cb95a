"""Says how a wrong expression stands to the right one, and shows nothing of the right one.

A finding is made only if it holds, to 50 digits, at every sample point where both have a value.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import prod
from typing import NamedTuple

from grader.algebra import edits, pieces
from grader.algebra.equality import Comparer, entries, show_point, show_value
from grader.algebra.errors import Budget, TooLargeError
from grader.algebra.evaluator import Evaluator
from grader.algebra.numeric import UncertainError, UndefinedError, Value, bounds
from grader.algebra.reader import Reading, is_zero
from grader.algebra.symbols import Symbols
from grader.algebra.tree import SCALAR, Node, describe, number
from grader.messages import Message, Words, sentences

_WORK = 60_000
_MIN_SAMPLES = 8
_MAX_TERMS = 8
_RELATIVE = Fraction(1, 10**50)
_NOTHING = Fraction(1, 10**90)  # sin(pi) is not worked out as exactly 0
_POWERS = {Fraction(2) ** power: power for power in range(-8, 9)}

type Numbers = list[Fraction]  # a scalar, or the entries of an array
type Point = dict[str, Value]


class _Sample(NamedTuple):
    point: Point
    right: Numbers
    wrong: Numbers


def contrast(symbols: Symbols, right: Reading, wrong: Reading, with_example: bool = True) -> Words:
    """Nothing if the two are not known to differ. The example is for when no finding fits."""
    a, b = right.node, wrong.node
    if a.shape != b.shape and not is_zero(a) and not is_zero(b):
        return Message(
            "Your expression is {given}, but {needed} is needed. "
            "Check the order of the factors, and what is transposed.",
            given=describe(b.shape),
            needed=describe(a.shape),
        )
    if right.free or wrong.free:
        return ""
    samples, gaps = [], []
    for point, given, claimed in Comparer(symbols).samples(right, wrong):
        if claimed is None:
            gaps.append(point)
        else:
            samples.append(_Sample(point, _numbers(given), _numbers(claimed)))
    if gaps and (symbols.check_domain or not samples):
        if not gaps[0]:
            return Message("Your expression has no value.")
        return Message(
            "With {values}, your expression has no value, but it should have one.",
            values=show_point(gaps[0]),
        )
    differing = [one for one in samples if not _agree(one.right, one.wrong)]
    if not differing:
        return ""
    example = min(differing, key=lambda one: _effort(one.point))
    pair = _Pair(symbols, a, b, example, samples)
    variables: Words = ""
    place: Words = ""
    with suppress(TooLargeError):
        variables = pair.of_variables()
        if len(samples) >= _MIN_SAMPLES:
            if finding := next(pair.of_the_whole(), None):
                return sentences(variables, finding)
            place = pair.place(a, b)
            if finding := next(pair.of_one_place(), None):
                return sentences(variables, finding, place)
    if place or not with_example:
        return sentences(variables, place)
    return sentences(variables, _of_build(a, b), _for_trying(example))


class _Pair:
    def __init__(
        self, symbols: Symbols, right: Node, wrong: Node, example: _Sample, samples: list[_Sample]
    ) -> None:
        self.symbols, self.right, self.wrong = symbols, right, wrong
        # Most guesses fail at once where the two differ.
        self.samples = [example, *samples]
        self.names = sorted({*right.symbols(), *wrong.symbols()})
        self.budget = Budget(_WORK)

    def of_variables(self) -> Words:
        missing, extra = (
            self._only_in(self.right, self.wrong),
            self._only_in(self.wrong, self.right),
        )
        return sentences(
            Message("The result should depend on {names}.", names=missing) if missing else "",
            Message("The result should not depend on {names}.", names=extra) if extra else "",
        )

    def of_the_whole(self) -> Iterator[Words]:
        """The most telling first."""
        if self._always(lambda right, wrong: (wrong, -right)):
            subtracts = any(node.op == "minus" for node in self.wrong.walk())
            yield sentences(
                Message("It would be right with the opposite sign."),
                Message("Check the order of each subtraction.") if subtracts else "",
            )
        yield from self._of_names()
        if self._always(lambda right, wrong: (wrong * right, 1)):
            yield Message(
                "It is the reciprocal of what is asked for. "
                "Check whether a fraction is upside down."
            )
        if self._mends(edits.bracketed):
            yield Message("It would be right with brackets round a numerator or a denominator.")
        yield from self._of_one_sign()
        if self._mends(edits.other_signs):
            yield Message(
                "It would be right with the signs of neighbouring terms changed. "
                "A minus before a bracket changes every sign in it."
            )
        # Any two constants differ by a factor, and also by an amount.
        if not all(_agree(one.right, self.samples[0].right) for one in self.samples):
            yield from self._of_values()

    def _of_one_sign(self) -> Iterator[Words]:
        """In `2x^2 - x^2` for `3x^2`, a sign would do, but so would another number."""
        mended = [
            node for node in edits.anywhere(self.wrong, edits.other_sign) if self._is_mended([node])
        ]
        numbers = _literals(self.right)
        rivals = (edits.other_number(old, numbers) for old in _literals(self.wrong))
        if mended and not any(map(self._mends, rivals)):
            sites = [pieces.changed_piece(self.wrong, node) for node in mended]
            texts = pieces.quoted(sites[:1])
            yield sentences(
                Message("It would be right with one sign changed."),
                Message("Look at {pieces}.", pieces=texts) if texts else "",
            )

    def place(self, right: Node, wrong: Node) -> Words:
        """Which of its pieces also stand in the right expression, and which do not."""
        if right.op == wrong.op == "call" and right.value == wrong.value and len(right.args) == 1:
            return self.place(right.args[0], wrong.args[0])
        if (own := pieces.fraction(wrong)) and (needed := pieces.fraction(right)):
            if self._ratio(needed[1], own[1]) == 1:
                return sentences(
                    Message("The denominator is right, but the numerator is not."),
                    self.place(needed[0], own[0]),
                )
            if self._ratio(needed[0], own[0]) == 1:
                return Message("The numerator is right, but the denominator is not.")
        return self._of_terms(pieces.terms(right), pieces.terms(wrong))

    def _of_terms(self, needed: list[Node], own: list[Node]) -> Words:
        count = len(own)
        if max(count, len(needed)) > _MAX_TERMS or count == 1 == len(needed):
            return ""
        scaled = []
        for is_exact in True, False:
            for term in list(own):
                ratios = ((one, self._ratio(one, term)) for one in needed)
                twin = next((one for one, r in ratios if (r == 1 if is_exact else r)), None)
                if twin:
                    needed.remove(twin)
                    own.remove(term)
                    scaled += [] if is_exact else [term]
        if scaled and not own and not needed and (texts := pieces.quoted(scaled)):
            return Message(
                "The terms are of the right kinds. Check the coefficient and the sign of {pieces}.",
                pieces=texts,
            )
        # Right terms of an expanded answer have no twin in a bracket that is not expanded.
        if len(own) > 1 and any(map(pieces.has_brackets, needed)):
            return ""
        if 0 < len(own + scaled) < count and (texts := pieces.quoted(own + scaled)):
            return Message("Look at {pieces}: the other terms are right.", pieces=texts)
        return ""

    def _ratio(self, right: Node, wrong: Node) -> Fraction | None:
        """Of two scalars, if it is the same at every point."""
        if not right.shape == wrong.shape == SCALAR:
            return Fraction(1) if right == wrong else None
        ratios: list[Fraction] = []
        for one in self.samples:
            a, b = self._at(right, one.point), self._at(wrong, one.point)
            if a and b and abs(a[0]) > _NOTHING:
                ratios.append(b[0] / a[0])
                if not _is_close(ratios[0], ratios[-1]):
                    return None
                if len(ratios) == 2 * _MIN_SAMPLES:
                    break
        if len(ratios) < _MIN_SAMPLES:
            return None
        return Fraction(1) if _is_close(ratios[0], 1) else ratios[0]

    def _of_names(self) -> Iterator[Message]:
        arrays = self.symbols.arrays
        for a, b in combinations(self.names, 2):
            if arrays.get(a) == arrays.get(b) and self._is_mended([_swapped(self.wrong, a, b)]):
                if {a, b} <= {*self.wrong.symbols()}:
                    yield Message(
                        "It would be right with {first} and {second} exchanged.", first=a, second=b
                    )
                else:
                    yield Message("One variable stands in place of another.")
        for name in self.names:
            is_count = name not in arrays and self.symbols.domains[name].integer
            if is_count and self._is_mended(_shifted(self.wrong, name, by) for by in (1, -1)):
                yield Message(
                    "It is off by one in {name}. Check where counting starts and stops.", name=name
                )

    def _of_values(self) -> Iterator[Message]:
        pairs = [pair for one in self.samples for pair in zip(one.right, one.wrong, strict=False)]
        right, wrong = next((pair for pair in pairs if abs(pair[0]) > _NOTHING), pairs[0])
        factor, amount = wrong / (right or 1), wrong - right
        is_scaled = self._always(lambda right, wrong: (wrong, right * factor))
        if abs(factor) > _NOTHING and is_scaled and not self._is_multiple_by_chance():
            yield Message(
                "It is off by a constant factor. Check the coefficients, and what you divide by."
            )
        if self._always(lambda right, wrong: (wrong, right + amount)):
            yield Message("It is off by an added constant. Check the terms without a variable.")
        if self._always(lambda a, b: (b, a * a)) or self._always(lambda a, b: (a, b * b)):
            yield Message("It is off by a square or a square root.")

    def of_one_place(self) -> Iterator[Message]:
        mends, spoils = self._mends, self._spoils
        if spoils(edits.other_sign) and not mends(edits.other_sign):
            yield Message("The same comes out if one sign is changed on the way. Check the signs.")
        if mends(edits.other_order) or spoils(edits.other_order):
            yield Message("Two matrices are multiplied in the wrong order.")
        if mends(edits.transposed) or spoils(edits.transposed):
            yield Message("A transpose is missing or extra.")
        if mends(edits.other_function):
            yield Message("One function stands in place of a related one.")
        if mends(edits.upside_down):
            yield Message(
                "One factor is multiplied where it should divide, or the other way round."
            )
        powers = self._monomial(lambda right, wrong: wrong / right)
        if powers and not self._is_multiple_by_chance():
            yield Message(
                "It is off by a factor that contains {names}. Check the powers.", names=list(powers)
            )
        if spoils(edits.without_term):
            yield Message("A term is missing.")
        if (powers := self._monomial(lambda right, wrong: wrong - right)) and min(
            powers.values()
        ) > 0:
            term = "*".join(name if n == 1 else f"{name}^{n}" for name, n in powers.items())
            yield Message(
                "It is off by a multiple of `{term}`. Check the terms of that kind.", term=term
            )
        if spoils(edits.without_factor):
            yield Message("A factor is missing.")
        if mends(edits.without_term):
            yield Message("There is one term too many.")
        if mends(edits.without_factor):
            yield Message("There is one factor too many.")
        if spoils(edits.without_function):
            yield Message(
                "A function is missing, such as a root, a logarithm or an absolute value."
            )
        if mends(edits.without_function):
            yield Message("One function should not be there.")
        if mends(edits.other_exponent) or spoils(edits.other_exponent):
            yield Message("One exponent is wrong or missing.")
        for old in _literals(self.wrong):
            if mends(edits.other_number(old, _literals(self.right))):
                yield Message(
                    "One number is wrong. Check each {number} in it.",
                    number=show_value(old),
                )

    def _is_multiple_by_chance(self) -> bool:
        """As where like terms cancel, or one was dropped: the slip is then in a term."""
        own = pieces.terms(self.wrong)[:_MAX_TERMS]
        has_like_terms = any(self._ratio(*pair) for pair in combinations(own, 2))
        return has_like_terms or (len(own) > 1 and self._spoils(edits.without_term))

    def _always(
        self, sides: Callable[[Fraction, Fraction], tuple[Fraction, Fraction | int]]
    ) -> bool:
        """Whether an equation between the right and the wrong value holds throughout."""
        return all(
            len(one.right) == len(one.wrong)
            and all(_is_close(*sides(*pair)) for pair in zip(one.right, one.wrong, strict=True))
            for one in self.samples
        )

    def _mends(self, edit: edits.Edit) -> bool:
        return self._is_mended(edits.anywhere(self.wrong, edit))

    def _is_mended(self, nodes: Iterable[Node]) -> bool:
        return any(self._gives(node, lambda one: one.right) for node in nodes)

    def _spoils(self, edit: edits.Edit) -> bool:
        spoilt = edits.anywhere(self.right, edit)
        return any(self._gives(node, lambda one: one.wrong) for node in spoilt)

    def _gives(self, node: Node, wanted: Callable[[_Sample], Numbers]) -> bool:
        agreed = 0
        for one in self.samples:
            if (value := self._at(node, one.point)) is None:  # a chance division by zero
                continue
            if not _agree(value, wanted(one)):
                return False
            agreed += 1
        return (
            agreed > 0.8 * len(self.samples) and self._at(node, self.samples[0].point) is not None
        )

    def _at(self, node: Node, point: Point) -> Numbers | None:
        try:
            return _numbers(Evaluator(point, self.budget).value(node))
        except UndefinedError, UncertainError, TooLargeError:
            self.budget.spend(0)  # too large a number spoils one point, but no work is left for any
            return None

    def _only_in(self, node: Node, other: Node) -> list[str]:
        """The variables that change the value of one expression, and that the other lacks."""
        names = {*node.symbols()} - {*other.symbols(), *self.symbols.sizes}
        return [name for name in sorted(names) if self._depends(node, name)]

    def _depends(self, node: Node, name: str) -> bool:
        for one in self.samples[:_MIN_SAMPLES]:
            before, after = self._at(node, one.point), self._at(node, _doubled(one.point, name))
            if before and after and not _agree(before, after):
                return True
        return False

    def _monomial(self, combine: Callable[[Fraction, Fraction], Fraction]) -> dict[str, int]:
        """The powers, if the two values always combine into a multiple of a product of them."""
        if any(name in self.symbols.arrays for name in self.names):
            return {}
        usable = [
            (one.point, combine(one.right[0], one.wrong[0]))
            for one in self.samples
            if abs(one.right[0]) > _NOTHING and all(one.point.values())
        ]
        start, base = next((one for one in usable if abs(one[1]) > _NOTHING), ({}, 0))
        if not base or len(usable) < _MIN_SAMPLES:
            return {}
        powers = {}
        for name in self.names:
            right, wrong = (
                self._at(node, _doubled(start, name)) for node in (self.right, self.wrong)
            )
            if not (right and right[0] and wrong):
                return {}
            growth = combine(right[0], wrong[0]) / base
            powers[name] = next((n for f, n in _POWERS.items() if _is_close(growth, f)), 0)
        for point, value in usable:
            scale = prod(Fraction(point[name], start[name]) ** n for name, n in powers.items())
            # Beside e^1000, no difference of ordinary size can be seen.
            if max(map(abs, point.values())) < 50 and not _is_close(value, base * scale):
                return {}
        return {name: power for name, power in powers.items() if power}


def _of_build(right: Node, wrong: Node) -> Words:
    """Another way to write the result may exist, so this speaks of the model answer."""
    if lacking := sorted(_functions(right) - _functions(wrong)):
        return Message("The model answer also uses {names}.", names=lacking)
    if len(pieces.terms(wrong)) == 1 < len(pieces.terms(right)):
        return Message("The model answer is a sum of several terms, and yours has only one.")
    if pieces.fraction(right) and len(pieces.terms(wrong)) > 1:
        return Message("The model answer is a quotient, and yours is a sum or a difference.")
    return ""


def _functions(node: Node) -> set[str]:
    """Not those that may be written as a power."""
    return {inner.value for inner in node.walk() if inner.op == "call"} - {"exp", "sqrt"}


def _effort(point: Point) -> tuple[int, Fraction]:
    """Small whole numbers are the easiest to try by hand."""
    numbers = [entry for value in point.values() for entry in _numbers(value)]
    return len(show_point(point)), sum(map(abs, numbers), Fraction(0))


def _for_trying(example: _Sample) -> Words:
    if not example.point:
        return ""
    advice = Message("Work out this case by hand, and compare.")
    values = show_point(example.point)
    if len(example.right) > 1 or len(example.wrong) > 1:
        return sentences(Message("It gives a wrong result with {values}.", values=values), advice)
    value = show_value(example.wrong[0] if abs(example.wrong[0]) > _NOTHING else 0)
    if example.wrong > example.right:
        found = Message(
            "With {values}, it gives {value}, which is too large.", values=values, value=value
        )
    else:
        found = Message(
            "With {values}, it gives {value}, which is too small.", values=values, value=value
        )
    return sentences(found, advice)


def _numbers(value: Value) -> Numbers:
    return [Fraction(bounds(entry)[0]) for entry in entries(value)]


def _is_close(a: Fraction, b: Fraction | int) -> bool:
    return a == b or abs(a - b) <= max(abs(a) * _RELATIVE, _NOTHING)


def _agree(a: Numbers, b: Numbers) -> bool:
    if len(a) != len(b):  # a written 0 stands for all entries
        return not any(a) and not any(b)
    return all(map(_is_close, a, b, strict=True))


def _literals(node: Node) -> list[Fraction]:
    return sorted({inner.value for inner in node.walk() if inner.op == "number"})


def _doubled(point: Point, name: str) -> Point:
    old = point[name]
    new = [[2 * entry for entry in row] for row in old] if isinstance(old, list) else 2 * old
    return point | {name: new}


def _swapped(node: Node, a: str, b: str) -> Node:
    other = {a: b, b: a}
    return edits.substituted(
        node, lambda one: edits.renamed(one, other.get(one.value[0], one.value[0]))
    )


def _shifted(node: Node, name: str, by: int) -> Node:
    return edits.substituted(
        node, lambda one: Node("add", (one, number(by))) if one.value[0] == name else one
    )
