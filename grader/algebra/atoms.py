"""The atoms of the scalar normal form, what is known of their signs, and factoring into them."""

import math
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from grader.algebra.errors import Budget
from grader.algebra.ratios import (
    ONE,
    UNIT,
    Arithmetic,
    Monomial,
    Polynomial,
    Ratio,
    add_into,
    common_part,
    without,
)
from grader.algebra.tree import Rational


@dataclass(slots=True)
class Atom:
    kind: str
    content: Any
    sign: int = 0  # 1: never negative; -1: never positive; 0: not known
    nonzero: bool = False
    piecewise: bool = False  # a formula that holds it may be zero on a whole interval


@dataclass(slots=True)
class Factors:
    """sign * the product of |atom|^exponent * the product of the signs of the `odd` atoms."""

    sign: int = 1
    exponents: dict[int, Rational] = field(default_factory=dict)
    odd: set[int] = field(default_factory=set)

    def include(self, other: Factors, times: int) -> None:
        self.sign *= other.sign ** abs(times)
        for atom, exponent in other.exponents.items():
            add_into(self.exponents, atom, exponent * times)
        if times % 2:
            self.odd ^= other.odd


def _prime_factors(n: int) -> Iterator[int]:
    """What has no small factor is treated as a prime, which can only lose an equality."""
    for p in range(2, 1000):
        if p * p > n:
            break
        while n % p == 0:
            n //= p
            yield p
    if n > 1:
        root = math.isqrt(n)
        yield from (root, root) if root * root == n else (n,)


class Atoms(Arithmetic):
    def __init__(self, budget: Budget) -> None:
        super().__init__(budget)
        self.atoms: list[Atom] = []
        self._numbers: dict[Hashable, int] = {}
        self._units: list[Ratio] = [ONE]

    def atom(self, kind: str, content: Hashable, **facts: Any) -> int:
        if (kind, content) not in self._numbers:
            self._numbers[kind, content] = len(self.atoms)
            self.atoms.append(Atom(kind, content, **facts))
        return self._numbers[kind, content]

    def is_piecewise(self, *polynomials: Polynomial) -> bool:
        return any(self.atoms[a].piecewise for p in polynomials for term in p for a, _ in term)

    def unit(self, number: int) -> Ratio:
        return self._units[number]

    def multiple(self, value: Ratio) -> tuple[Rational, int]:
        """The value as a number times a unit. Unit 0 is 1; equal values get the same unit."""
        for number, unit in enumerate(self._units):
            if (factor := self.proportion(value, unit)) is not None:
                return factor, number
        leading = value.above[min(value.above)]
        self._units.append(self.scale(value, 1 / Fraction(leading)))
        return leading, len(self._units) - 1

    def multiples(self, value: Ratio) -> list[tuple[Rational, int]]:
        """The value as a sum of multiples, for exp(a + b) and sin(a + b)."""
        if len(value.below) > 1:
            return [self.multiple(value)]
        return [self.multiple(self._ratio({m: c}, value.below)) for m, c in value.above.items()]

    def factors(self, value: Ratio) -> Factors:
        result = self._polynomial_factors(value.above)
        result.include(self._polynomial_factors(value.below), -1)
        return result

    def _polynomial_factors(self, polynomial: Polynomial) -> Factors:
        if not polynomial:
            return Factors(0)
        shared = common_part(list(polynomial))
        rest = without(polynomial, shared)
        leading = rest[min(rest)]
        result = Factors(1 if leading > 0 else -1)
        for part, exponent in (abs(leading.numerator), 1), (leading.denominator, -1):
            self.budget.spend(min(part, 1000) // 30 + part.bit_length())
            for p in _prime_factors(part):
                prime = self.atom("prime", p, sign=1, nonzero=True)
                self.rules[prime] = (1, {(): p})
                add_into(result.exponents, prime, exponent)
        if len(rest) > 1:
            shared += ((self._bracket(without(rest, (), leading)), 1),)
        for number, power in shared:
            atom = self.atoms[number]
            add_into(result.exponents, atom.content[0] if atom.kind == "abs" else number, power)
            if not atom.sign and power % 2:
                result.odd ^= {number}
            elif atom.sign < 0 and power % 2:
                result.sign *= -1
        return result

    def _bracket(self, polynomial: Polynomial) -> int:
        """A factor with several terms. Only its `magnitude` ever stands in a monomial."""
        definite = all(c > 0 and self._never_negative(m) for m, c in polynomial.items())
        return self.atom(
            "bracket",
            tuple(sorted(polynomial.items())),
            sign=int(definite),
            nonzero=definite and any(all(self.atoms[a].nonzero for a, _ in m) for m in polynomial),
            piecewise=self.is_piecewise(polynomial),
        )

    def _never_negative(self, monomial: Monomial) -> bool:
        return all(self.atoms[a].sign > 0 or exponent % 2 == 0 for a, exponent in monomial)

    def plain(self, number: int) -> Ratio:
        atom = self.atoms[number]
        return (
            Ratio(dict(atom.content), UNIT) if atom.kind == "bracket" else self.atom_power(number)
        )

    def magnitude(self, number: int, exponent: Rational) -> Ratio:
        """|atom|^exponent"""
        atom = self.atoms[number]
        if atom.sign > 0 and atom.kind != "bracket":
            return self.atom_power(number, exponent)
        piecewise = atom.piecewise or not atom.sign
        size = self.atom(
            "abs", (number, atom.sign), sign=1, nonzero=atom.nonzero, piecewise=piecewise
        )
        if size not in self.rules:
            value = self.plain(number)
            if atom.sign:
                self.rules[size] = (1, self.scale(value, atom.sign).above)
            else:
                self.rules[size] = (2, self.power(value, 2).above)
        return self.atom_power(size, exponent)
