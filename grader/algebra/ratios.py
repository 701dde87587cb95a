"""Exact rational functions over atoms. `scalars` says what the atoms stand for."""

from fractions import Fraction
from typing import NamedTuple

from grader.algebra.errors import Budget, TooLargeError
from grader.algebra.numeric import UndefinedError, bit_length, whole_power
from grader.algebra.tree import Rational
from grader.messages import Message

MAX_EXPONENT = 10**6

Monomial = tuple[tuple[int, Rational], ...]  # atoms in order, each with a positive exponent
Polynomial = dict[Monomial, Rational]


class Ratio(NamedTuple):
    above: Polynomial
    below: Polynomial


UNIT: Polynomial = {(): 1}


def constant(value: Rational) -> Ratio:
    return Ratio({(): value} if value else {}, UNIT)


ZERO, ONE = constant(0), constant(1)


def add_into[Term](total: dict[Term, Rational], term: Term, coefficient: Rational) -> None:
    coefficient += total.get(term, 0)
    if coefficient:
        total[term] = coefficient
    else:
        total.pop(term, None)


def weight[Term](polynomial: dict[Term, Rational]) -> int:
    """The number of terms, with long coefficients counted as several."""
    total = len(polynomial)
    for coefficient in polynomial.values():
        if coefficient != 1:
            total += bit_length(coefficient) >> 8
    return total


def common_part(monomials: list[Monomial]) -> Monomial:
    shared = dict(monomials[0])
    for monomial in monomials[1:]:
        shared = {atom: min(e, shared[atom]) for atom, e in monomial if atom in shared}
    return tuple(shared.items())


def without(polynomial: Polynomial, part: Monomial, divisor: Rational = 1) -> Polynomial:
    drop = dict(part)
    return {
        tuple((a, e - drop.get(a, 0)) for a, e in monomial if e != drop.get(a)): (
            coefficient if divisor == 1 else Fraction(coefficient) / divisor
        )
        for monomial, coefficient in polynomial.items()
    }


class Arithmetic:
    """Ratios are not reduced by a gcd: equality is decided by cross-multiplying."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        # atom: (n, p) says that atom^n is the polynomial p, in earlier atoms
        self.rules: dict[int, tuple[int, Polynomial]] = {}

    def _sum(self, a: Polynomial, b: Polynomial) -> Polynomial:
        self.budget.spend(len(a) // 8 + weight(b))
        total = dict(a)
        for monomial, coefficient in b.items():
            add_into(total, monomial, coefficient)
        return total

    def _product(self, a: Polynomial, b: Polynomial) -> Polynomial:
        if a == UNIT or b == UNIT:
            return b if a == UNIT else a
        self.budget.spend(weight(a) * weight(b))
        total: Polynomial = {}
        for left, p in a.items():
            for right, q in b.items():
                exponents = dict(left)
                for atom, exponent in right:
                    exponents[atom] = exponents.get(atom, 0) + exponent
                self._add_term(total, exponents, p * q)
        return total

    def _add_term(self, total: Polynomial, exponents: dict[int, Rational], c: Rational) -> None:
        self.budget.spend(len(exponents) >> 1)
        replacements = []
        for atom in self.rules.keys() & exponents.keys():
            period, polynomial = self.rules[atom]
            times, exponents[atom] = divmod(exponents[atom], period)
            if times:
                replacements.append((atom, self._power(polynomial, int(times))))
        term: Polynomial = {tuple(sorted(item for item in exponents.items() if item[1])): c}
        for _, replacement in sorted(replacements):
            term = self._product(term, replacement)
        for monomial, coefficient in term.items():
            add_into(total, monomial, coefficient)

    def _power(self, base: Polynomial, exponent: int) -> Polynomial:
        if exponent > MAX_EXPONENT:
            raise TooLargeError(Message("This power is too large to work out."))
        if exponent == 1:
            return base
        result: Polynomial = {}
        if len(base) == 1:
            ((monomial, coefficient),) = base.items()
            exponents = {atom: e * exponent for atom, e in monomial}
            self._add_term(result, exponents, whole_power(coefficient, exponent))
            return result
        result = UNIT
        for _ in range(exponent):
            self.budget.spend(1)
            result = self._product(result, base)
        return result

    def _ratio(self, above: Polynomial, below: Polynomial) -> Ratio:
        if not below:
            raise UndefinedError(Message("This divides by zero."))
        if below == UNIT or not above:
            return Ratio(above, UNIT)
        shared, leading = common_part([*above, *below]), below[min(below)]
        return Ratio(without(above, shared, leading), without(below, shared, leading))

    def atom_power(self, atom: int, exponent: Rational = 1) -> Ratio:
        if max(abs(exponent.numerator), exponent.denominator) > MAX_EXPONENT**3:
            raise TooLargeError(Message("This power is too large to work out."))
        raised: Polynomial = {}
        self._add_term(raised, {atom: max(exponent, -exponent)}, 1)
        return Ratio(raised, UNIT) if exponent >= 0 else self._ratio(UNIT, raised)

    def add(self, a: Ratio, b: Ratio) -> Ratio:
        if a.below == b.below:
            return self._ratio(self._sum(a.above, b.above), a.below)
        above = self._sum(self._product(a.above, b.below), self._product(b.above, a.below))
        return self._ratio(above, self._product(a.below, b.below))

    def multiply(self, a: Ratio, b: Ratio) -> Ratio:
        return self._ratio(self._product(a.above, b.above), self._product(a.below, b.below))

    def scale(self, a: Ratio, factor: Rational) -> Ratio:
        return self.multiply(a, constant(factor))

    def subtract(self, a: Ratio, b: Ratio) -> Ratio:
        return self.add(a, self.scale(b, -1))

    def power(self, base: Ratio, exponent: int) -> Ratio:
        above, below = base if exponent >= 0 else base[::-1]
        if below == UNIT:
            return Ratio(self._power(above, abs(exponent)), UNIT)
        return self._ratio(self._power(above, abs(exponent)), self._power(below, abs(exponent)))

    def proportion(self, a: Ratio, b: Ratio) -> Rational | None:
        """The number c with a = c*b, if there is one."""
        self.budget.spend(1)
        left, right = self._product(a.above, b.below), self._product(b.above, a.below)
        if not left:
            return 0
        if left.keys() != right.keys():
            return None
        factors = {Fraction(left[monomial]) / right[monomial] for monomial in left}
        return factors.pop() if len(factors) == 1 else None

    def same(self, a: Ratio, b: Ratio) -> bool:
        self.budget.spend(1)
        return self._product(a.above, b.below) == self._product(b.above, a.below)
