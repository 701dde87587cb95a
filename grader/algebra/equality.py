"""Equal by normal form, different by counterexample, or else undecided."""

import random
from collections.abc import Iterator
from contextlib import suppress
from decimal import Context
from fractions import Fraction
from typing import Literal, NamedTuple

from grader.algebra.errors import Budget, TooLargeError
from grader.algebra.evaluator import Evaluator
from grader.algebra.numeric import UncertainError, UndefinedError, Value, bounds
from grader.algebra.reader import Reading, is_zero
from grader.algebra.scalars import ScalarForms
from grader.algebra.symbols import Domain, Symbols
from grader.algebra.tensors import TensorForms
from grader.algebra.tree import Rational, describe
from grader.messages import Message, Words

WORK = 200_000  # for all the normal forms of one answer, and again for all its sample points
_POINTS = 40
_SMALL_POINTS = 12  # after those, for formulas that are defined only near zero
_BY_CASES = ("abs", "sign", "max", "min", "relu", "floor", "ceil")


class Comparison(NamedTuple):
    verdict: Literal["equal", "different", "undecided"]
    reason: Words = ""  # of a difference. It shows values of both sides, so never use it on a key.
    is_narrower: bool = False  # equal only wherever both sides are defined


def _scalar(domain: Domain, attempt: int, rng: random.Random) -> Rational:
    """Small whole numbers first, since they make the clearest counterexamples."""
    if attempt >= _POINTS and not domain.integer:
        sign = domain.sign or (-1 if attempt % 2 and rng.random() < 0.5 else 1)
        return sign * Fraction(1 + int(rng.random() * 60), 101)
    reach = (3, 3, 5, 9, 40, 2, 1000, 3)[attempt % _POINTS // 5]
    value: Rational = 1 + int(rng.random() * reach)
    if attempt >= 8 and attempt % 2 and not domain.integer:
        value = Fraction(1 + int(rng.random() * reach * 10), 10 if attempt < 35 else 1000)
    if domain.below_one:
        return Fraction(value) / (1 + value)
    if domain.zero and attempt >= 8 and rng.random() < 0.1 and domain.integer:
        return 0
    return value * (domain.sign or (-1 if attempt and rng.random() < 0.5 else 1))


def show_value(value: Value) -> str:
    if isinstance(value, list):
        rows = [row[0] if len(value[0]) == 1 else row for row in value] if _nested(value) else value
        return "[" + ", ".join(map(show_value, rows)) + "]"
    low, high = bounds(value)
    if low == high and max(abs(low.numerator), low.denominator) < 10**12:
        return str(low)
    return "≈" + str(Context(prec=8).divide(low.numerator, low.denominator))


def show_point(point: dict[str, Value]) -> str:
    return ", ".join(f"{name} = {show_value(value)}" for name, value in point.items())


def _nested(value: list[Value]) -> bool:
    return isinstance(value[0], list)


def entries(value: Value) -> list[Value]:
    return [entry for row in value for entry in row] if isinstance(value, list) else [value]


def _apart(a: Value, b: Value) -> bool:
    left, right = entries(a), entries(b)
    count = max(len(left), len(right))  # a written 0 stands for all entries
    for x, y in zip((left * count)[:count], (right * count)[:count], strict=True):
        (x_low, x_high), (y_low, y_high) = bounds(x), bounds(y)
        if x_high < y_low or y_high < x_low:
            return True
    return False


def _counterexample(point: dict[str, Value], a: Value, b: Value) -> Comparison:
    left, right = show_value(a), Message("undefined") if b is None else show_value(b)
    if point:
        reason = Message(
            "With {values}, the left side is {left}, but the right side is {right}.",
            values=show_point(point),
            left=left,
            right=right,
        )
    else:
        reason = Message(
            "The left side is {left}, but the right side is {right}.", left=left, right=right
        )
    return Comparison("different", reason)


class Comparer:
    """Compares the expressions of one answer, within one allowance of work."""

    def __init__(self, symbols: Symbols) -> None:
        self.symbols = symbols
        self._exact_work = Budget(WORK)
        self._numeric_work = Budget(WORK)
        self._tensors = TensorForms(symbols, self._exact_work)

    def compare(self, given: Reading, claimed: Reading) -> Comparison:
        """Raises `TooLargeError` if `claimed` can be neither expanded nor evaluated."""
        if clash := self._clash(given, claimed):
            return Comparison("different", clash)
        too_large = None
        try:
            if self._shown_equal(given, claimed):
                return Comparison("equal")
        except TooLargeError as error:
            too_large = error
        gap = None  # a point where only `given` has a value
        agree_somewhere = False
        for point, a, b in self.samples(given, claimed):
            too_large = None
            if b is None and not self.symbols.check_domain:
                gap = gap or _counterexample(point, a, b)
            elif b is None or _apart(a, b):
                return _counterexample(point, a, b)
            else:
                agree_somewhere = True
        if too_large:
            raise too_large
        if not agree_somewhere:
            return gap or Comparison("undecided")
        if self._shown_equal_where_defined(given, claimed):
            return Comparison("equal", is_narrower=True)
        return Comparison("undecided")

    def _shown_equal_where_defined(self, given: Reading, claimed: Reading) -> bool:
        if self.symbols.check_domain or given.has_arrays or claimed.has_arrays:
            return False
        # Whoever writes ln|x| cares for both cases, so a person decides whether ln(x) will do.
        # A formula by cases, such as relu(x)/relu(x), may also be undefined on just one of them.
        nodes = [*given.node.walk(), *claimed.node.walk()]
        by_cases = any(node.op == "call" and node.value in _BY_CASES for node in nodes)
        forms = ScalarForms(self.symbols.domains, self._exact_work)
        try:
            return not by_cases and forms.equal_where_defined(given.node, claimed.node)
        except UndefinedError, TooLargeError:
            return False

    def shown_equal(self, given: Reading, claimed: Reading) -> bool:
        return not self._clash(given, claimed) and self._shown_equal(given, claimed)

    @staticmethod
    def _clash(given: Reading, claimed: Reading) -> Words:
        a, b = given.node, claimed.node
        if a.shape != b.shape and not is_zero(a) and not is_zero(b):
            return Message(
                "The left side is {left}, but the right is {right}.",
                left=describe(a.shape),
                right=describe(b.shape),
            )
        for name, (_, size) in claimed.free.items():
            if name not in given.free:
                return Message(
                    "The index {name} stands outside any sum over {name}. Check the brackets.",
                    name=name,
                )
            if given.free[name][1] != size:
                return Message(
                    "The index {name} runs up to {first}, and then up to {second}.",
                    name=name,
                    first=given.free[name][1],
                    second=size,
                )
        return ""

    def _shown_equal(self, given: Reading, claimed: Reading) -> bool:
        forms: TensorForms | ScalarForms
        try:
            if given.has_arrays or claimed.has_arrays:
                forms = self._tensors
                equal = forms.equal(given, claimed)
            else:
                forms = ScalarForms(self.symbols.domains, self._exact_work)
                equal = forms.equal(given.node, claimed.node)
        except UndefinedError:
            return False
        if equal and forms.may_be_vacuous:
            return any(
                b is not None and not _apart(a, b) for _, a, b in self.samples(given, claimed)
            )
        return equal

    def samples(
        self, given: Reading, claimed: Reading
    ) -> Iterator[tuple[dict[str, Value], Value, Value]]:
        """Points where `given` has a value, with both values; None where `claimed` has none."""
        nodes = [*given.node.walk(), *claimed.node.walk()]
        names = {node.value[0] for node in nodes if node.op == "symbol"}
        names |= {node.value[1] for node in nodes if node.op == "sum"}
        names |= {size for name in names for size in self.symbols.arrays.get(name, ())}
        rng = random.Random(0)  # random() is the one method whose stream Python keeps fixed
        for attempt in range(_POINTS + _SMALL_POINTS if names else 1):
            if self._numeric_work.left <= 0:
                return
            with suppress(UndefinedError, UncertainError, TooLargeError):
                point = self._point(names, attempt, rng)
                evaluator = Evaluator(point, self._numeric_work)
                for name, (index, size) in given.free.items():
                    evaluator.indices[index] = int(rng.random() * int(point.get(size, size)))
                    # It is only shown, and must not replace a variable of the same name.
                    point[f"[{name}]" if name in point else name] = evaluator.indices[index] + 1
                a = evaluator.value(given.node)
                try:
                    b = evaluator.value(claimed.node)
                except UndefinedError as error:
                    if error.isolated and names and not self._never_defined(claimed):
                        continue
                    b = None
                yield point, a, b

    def _never_defined(self, reading: Reading) -> bool:
        """Tells `1/(x - x)` from a division by zero that a sample point met by chance."""
        if reading.has_arrays:
            return False
        try:
            ScalarForms(self.symbols.domains, self._exact_work).form(reading.node)
        except UndefinedError:
            return True
        return False

    def _point(self, names: set[str], attempt: int, rng: random.Random) -> dict[str, Value]:
        point: dict[str, Value] = {}
        for size in self.symbols.sizes:
            if size in names:
                largest = 1 if attempt < 2 else 2 if attempt < 12 else 3 if attempt < 30 else 4
                point[size] = largest if attempt % 2 else 1 + int(rng.random() * largest)
        for name, sizes in self.symbols.arrays.items():
            if name in names:
                rows, columns = [*(int(point.get(size, size)) for size in sizes), 1][:2]
                self._numeric_work.spend(rows * columns)
                point[name] = [
                    [_scalar(Domain(), attempt - attempt % 2, rng) for _ in range(columns)]
                    for _ in range(rows)
                ]
        for name, domain in self.symbols.domains.items():
            if name in names and name not in point:
                point[name] = _scalar(domain, attempt, rng)
        return point
