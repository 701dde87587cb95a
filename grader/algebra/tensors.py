"""The normal form of matrix products and indexed sums, valid for all sizes at once.

Both become polynomials in entries, with every sum pulled to the front of its term and the
summed indices renamed in a canonical order.
"""

import itertools
import math
from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from grader.algebra.errors import Budget, TooLargeError
from grader.algebra.memo import Memo
from grader.algebra.ratios import add_into, weight
from grader.algebra.reader import Reading
from grader.algebra.symbols import Symbols
from grader.algebra.tree import SCALAR, Node, Rational
from grader.messages import Message

Factor = tuple[str, tuple[int, ...]]  # a name and its indices; "/N" is 1/N
Term = tuple[tuple[Factor, ...], tuple[str, ...]]  # and the sizes of summed indices -1, -2, ...
Polynomial = dict[Term, Rational]

_NUMBER: Term = ((), ())
_ROW, _COLUMN = 1_000, 1_001  # above the index of any written sum
_DELTA = "="  # an entry of the identity matrix
_MAX_ORDERS = 120
_MAX_FACTORS = 64
_MAX_REMEMBERED = 300  # each level of a tree hashes all that is below it
_DEFINED_EVERYWHERE = {
    "e", "pi", "exp", "abs", "sign", "floor", "ceil", "max", "min", "relu", "sigmoid", "softplus",
    "sin", "cos", "sinh", "cosh", "tanh", "atan",
}  # fmt: skip
_ENTRIES = Memo[tuple[Polynomial, int]](300_000)  # each with the work that it took


def _ties(factors: list[Factor]) -> list[tuple[Factor, ...]]:
    """The factors in an order that no renaming changes, grouped where that leaves a choice."""
    uses: dict[int, list[tuple[str, int]]] = {}
    for name, indices in factors:
        for place, index in enumerate(indices):
            uses.setdefault(index, []).append((name, place))

    def pattern(factor: Factor) -> tuple[str, list[tuple[int, list[tuple[str, int]]]]]:
        return factor[0], [(max(index, -1), sorted(uses[index])) for index in factor[1]]

    return [tuple(tie) for _, tie in itertools.groupby(sorted(factors, key=pattern), pattern)]


def _canonical(factors: list[Factor], sizes: tuple[str, ...]) -> tuple[Term, int]:
    """The term with its summed indices renamed, and the work that took.

    Any renaming keeps the value, so giving up on the best one can only lose an equality.
    """
    if len(factors) > _MAX_FACTORS:
        raise TooLargeError(Message("This product is too long to work out."))
    for name, _ in [factor for factor in factors if factor[0][0] == "/"]:
        if (name[1:], ()) in factors:
            factors.remove((name, ()))
            factors.remove((name[1:], ()))
    factors = [(n, tuple(sorted(i)) if n == _DELTA else i) for n, i in factors]
    ties = _ties(factors)
    open_ties = [len(set(tie)) > 1 for tie in ties]
    count = math.prod(math.factorial(len(tie)) for tie in itertools.compress(ties, open_ties))
    choices = [
        itertools.permutations(tie) if is_open and count <= _MAX_ORDERS else [tie]
        for tie, is_open in zip(ties, open_ties, strict=True)
    ]
    candidates = []
    for order in itertools.product(*choices):
        names: dict[int, int] = {}
        renamed = tuple(
            (name, tuple(i if i >= 0 else names.setdefault(i, ~len(names)) for i in indices))
            for name, indices in itertools.chain(*order)
        )
        candidates.append((renamed, tuple(sizes[~index] for index in names)))
    return min(candidates), 2 * len(candidates) * (len(factors) + 1)


def _renamed(factors: tuple[Factor, ...], names: dict[int, int]) -> list[Factor]:
    return [(name, tuple(names.get(i, i) for i in indices)) for name, indices in factors]


@lru_cache(maxsize=4096)
def _times(a: Term, b: Term) -> tuple[Term, int]:
    shifted = {~n: ~(n + len(a[1])) for n in range(len(b[1]))}
    return _canonical([*a[0], *_renamed(b[0], shifted)], a[1] + b[1])


@lru_cache(maxsize=4096)
def _summed(term: Term, index: int, size: str) -> tuple[Term, int, int]:
    """The sum of a term over an index: a term, a whole multiple of it, and the work."""
    factors, sizes = term
    for n, (name, pair) in enumerate(factors):
        if name == _DELTA and pair.count(index) == 1:  # it picks one term of the sum
            rest = _renamed(factors[:n] + factors[n + 1 :], {index: sum(pair) - index})
            result, work = _canonical(rest, sizes)
            return result, 1, work
    if any(index in indices for _, indices in factors):
        result, work = _canonical(_renamed(factors, {index: ~len(sizes)}), (*sizes, size))
    elif size.isdigit():
        return term, int(size), 1
    else:
        result, work = _canonical([*factors, (size, ())], sizes)
    return result, 1, work


class TensorForms:
    """Normal forms that can be compared with each other."""

    def __init__(self, symbols: Symbols, budget: Budget) -> None:
        self.symbols = symbols
        self.budget = budget
        self._opaque_names: dict[Hashable, str] = {}
        self._forms: dict[Reading, tuple[Polynomial, set[str]]] = {}
        self._partial: set[str] = set()
        self._opaque_uses = self._size = 0
        self.may_be_vacuous = False

    def equal(self, given: Reading, claimed: Reading) -> bool:
        (a, partial_in_a), (b, partial_in_b) = self.form(given), self.form(claimed)
        self.may_be_vacuous = bool(partial_in_a)
        return a == b and partial_in_b <= partial_in_a

    def form(self, reading: Reading) -> tuple[Polynomial, set[str]]:
        """The general entry, and the parts of it that are not defined everywhere."""
        if reading not in self._forms:
            self._partial, self._size = set(), reading.size
            entry = self._entry(reading.node, _ROW, _COLUMN, _COLUMN + 1)
            self._forms[reading] = entry, self._partial
        return self._forms[reading]

    def _entry(self, node: Node, row: int, column: int, unused: int) -> Polynomial:
        if not node.args or self._size > _MAX_REMEMBERED:
            return self._worked_out(node, row, column, unused)
        key = node, row, column, unused, self.symbols
        if known := _ENTRIES.get(key):
            self.budget.spend(known[1])
            return known[0]
        left, opaque_uses = self.budget.left, self._opaque_uses
        entry = self._worked_out(node, row, column, unused)
        if self._opaque_uses == opaque_uses:  # opaque names hold within one answer only
            work = left - self.budget.left
            _ENTRIES.keep(key, (entry, work), self._size + work)
        return entry

    def _worked_out(self, node: Node, row: int, column: int, unused: int) -> Polynomial:
        op = node.op
        if op == "symbol":
            name, indices = node.value
            sizes = self.symbols.arrays.get(name, ())
            indices = (indices or (row, column))[: len(sizes)]
            if "1" in sizes:
                indices = tuple(i for i, size in zip(indices, sizes, strict=True) if size != "1")
            return {(((name, indices),), ()): 1}
        if op == "mul":
            return self._chain(node.args, row, column, unused)
        if op == "number":
            return {_NUMBER: node.value} if node.value else {}
        if op == "identity":
            delta = ((_DELTA, (min(row, column), max(row, column))),)
            return {_NUMBER if node.shape == SCALAR else (delta, ()): 1}
        if op == "transpose":
            return self._entry(node.args[0], column, row, unused)
        if op == "power" and node.args[1].op == "number" and node.args[1].value in range(1, 13):
            return self._chain(node.args[:1] * int(node.args[1].value), row, column, unused)
        args = [self._entry(arg, row, column, unused) for arg in node.args]
        if op == "add":
            total: Polynomial = {}
            for arg in args:
                self.budget.spend(weight(arg))
                for term, coefficient in arg.items():
                    add_into(total, term, coefficient)
            return total
        if op == "sum":
            return self._sum(args[0], *node.value)
        if op == "minus":
            return self._product({_NUMBER: -1}, args[0])
        if op == "reciprocal":
            return self._reciprocal(args[0])
        if op == "power" and node.args[0].value == "e":
            return self._opaque("exp", args[1:])
        return self._opaque(node.value or op, args)

    def _chain(self, factors: tuple[Node, ...], row: int, column: int, unused: int) -> Polynomial:
        scalars = matrix = None
        rows = inner = "1"
        last = max((n for n, factor in enumerate(factors) if factor.shape != SCALAR), default=0)
        left = row
        for n, factor in enumerate(factors):
            if factor.shape == SCALAR:
                entry = self._entry(factor, row, column, unused)
                scalars = entry if scalars is None else self._product(scalars, entry)
                continue
            right = column if n == last else unused + (left == unused)
            if (rows, inner) == SCALAR:  # the first matrix, or the first after a row times a column
                left, rows = row, factor.shape[0]
            entry = self._entry(factor, left, right, unused + 2)
            matrix = entry if matrix is None else self._product(matrix, entry)
            if inner != "1":
                matrix = self._sum(matrix, left, inner)
            left, inner = right, factor.shape[1]
        if scalars is None or matrix is None:
            return scalars or matrix or {}
        return self._product(scalars, matrix)

    def _product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        self.budget.spend(weight(a) * weight(b))
        total: Polynomial = {}
        for left, p in a.items():
            for right, q in b.items():
                term, work = _times(left, right)
                self.budget.spend(work)
                add_into(total, term, p * q)
        return total

    def _sum(self, polynomial: Polynomial, index: int, size: str) -> Polynomial:
        total: Polynomial = {}
        for term, coefficient in polynomial.items():
            summed, times, work = _summed(term, index, size)
            self.budget.spend(work)
            add_into(total, summed, coefficient * times)
        return total

    def _reciprocal(self, polynomial: Polynomial) -> Polynomial:
        if len(polynomial) == 1:
            (((factors, _), coefficient),) = polynomial.items()
            names = [name for name, _ in factors]
            if all(name.lstrip("/") in self.symbols.domains for name in names):
                inverted = [(name[1:] if name[0] == "/" else "/" + name, ()) for name in names]
                return {(tuple(sorted(inverted)), ()): 1 / Fraction(coefficient)}
        return self._opaque("reciprocal", [polynomial])

    def _opaque(self, function: str, args: list[Polynomial]) -> Polynomial:
        """A new array, whose indices are those that the arguments leave open."""
        self._opaque_uses += 1
        used = {i for arg in args for term in arg for _, indices in term[0] for i in indices}
        keys = {}
        for order in itertools.islice(itertools.permutations(sorted(i for i in used if i >= 0)), 6):
            places = {index: place for place, index in enumerate(order)}
            keys[order] = (function, *(self._frozen(arg, places) for arg in args))
        order = next((o for o, key in keys.items() if key in self._opaque_names), min(keys))
        name = self._opaque_names.setdefault(keys[order], f"#{len(self._opaque_names)}")
        if function not in _DEFINED_EVERYWHERE:
            self._partial.add(name)
        return {(((name, order),), ()): 1}

    def _frozen(self, polynomial: Polynomial, places: dict[int, int]) -> Hashable:
        total: Polynomial = {}
        for (factors, sizes), coefficient in polynomial.items():
            term, work = _canonical(_renamed(factors, places), sizes)
            self.budget.spend(work)
            add_into(total, term, coefficient)
        return frozenset(total.items())
