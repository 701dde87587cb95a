"""The normal form of a scalar expression. Each rule holds wherever the expression is defined."""

import math
from collections.abc import Hashable, Mapping
from fractions import Fraction
from functools import reduce

from grader.algebra.atoms import Atoms, Factors
from grader.algebra.derived import DERIVED
from grader.algebra.errors import Budget
from grader.algebra.evaluator import Evaluator
from grader.algebra.numeric import UndefinedError
from grader.algebra.ratios import ONE, UNIT, ZERO, Ratio, constant
from grader.algebra.symbols import Domain
from grader.algebra.tree import Node, Rational, number
from grader.messages import Message

_HALF = Fraction(1, 2)
_MAX_ANGLE_MULTIPLE = 24
_WAVES = ("sin", "cos", "tan", "cot", "sec", "csc")
_STEPPED = ("sign", "floor", "ceil")

Wave = tuple[Ratio, Ratio]  # the sine and cosine of one angle


class ScalarForms(Atoms):
    """Compares two expressions, once."""

    def __init__(self, domains: Mapping[str, Domain], budget: Budget) -> None:
        super().__init__(budget)
        self.domains = domains
        self.conditions: set[Hashable] = set()  # what must hold for the expressions to be defined
        self.may_be_vacuous = False  # whether they could be defined nowhere at all
        self._angle_parts: dict[int, int] = {}
        self._angles_refined = False
        self._assumes_defined = False

    def equal(self, given: Node, claimed: Node) -> bool:
        """Whether `claimed` is shown to be defined, and equal to `given`, wherever that is."""
        for _ in range(2):  # the first round may find that x/2, not x, is the basic angle
            a = self.form(given)
            known = len(self.conditions)
            b = self.form(claimed)
            if len(self.conditions) > known:
                return False
            if self.same(a, b):
                return True
            if not self._angles_refined:
                break
        return False

    def equal_where_defined(self, a: Node, b: Node) -> bool:
        """Whether they are shown to be equal wherever both are defined, which may be nowhere."""
        self._assumes_defined = True
        # The first round learns the signs that either side needs; the second applies them to both.
        return any(self.same(self.form(a), self.form(b)) for _ in range(2))

    def form(self, node: Node) -> Ratio:
        self.budget.spend(1)
        match node.op:
            case "number":
                return constant(node.value)
            case "identity":
                return ONE
            case "constant":
                return self._exp(ONE) if node.value == "e" else self._pi()
            case "symbol":
                return self._variable(node.value[0])
            case "add":
                return reduce(self.add, map(self.form, node.args))
            case "mul":
                return reduce(self.multiply, map(self.form, node.args))
            case "minus":
                return self.scale(self.form(node.args[0]), -1)
            case "transpose":
                return self.form(node.args[0])
            case "reciprocal":
                return self._inverse(self.form(node.args[0]))
            case "power":
                return self._raise(node.args[0], self.form(node.args[1]))
        if derived := DERIVED.get(node.value):
            return self.form(derived(node.args[0]))
        match node.value:
            case "sqrt":
                return self._raise(node.args[0], constant(_HALF))
            case "abs":
                return self._size(self._split(node.args[0]), 1)
            case "ln":
                return self._ln(self._split(node.args[0]))
        return self._function(node.value, *map(self.form, node.args))

    def _pi(self) -> Ratio:
        return self.atom_power(self.atom("variable", "π ", sign=1, nonzero=True))

    def _variable(self, name: str) -> Ratio:
        domain = self.domains[name]
        atom = self.atom("variable", name, sign=abs(domain.sign), nonzero=not domain.zero)
        value = self.atom_power(atom)
        if domain.below_one:  # t/(1 + t) covers (0, 1), and makes 1 - p visibly positive
            return self.multiply(value, self.power(self.add(ONE, value), -1))
        return self.scale(value, -1) if domain.sign < 0 else value

    def _require(self, condition: Hashable) -> None:
        self.conditions.add(condition)
        self.may_be_vacuous = True

    def _require_nonzero(self, factors: Factors) -> None:
        """Single points where a formula divides by zero are ignored; whole intervals are not."""
        if not factors.sign:
            raise UndefinedError(Message("This divides by zero."))
        for index in factors.exponents:
            atom = self.atoms[index]
            if atom.nonzero:
                continue
            if atom.piecewise:
                self._require(("nonzero", index))
            self.may_be_vacuous |= atom.kind != "variable"

    def _require_nonnegative(self, factors: Factors) -> None:
        if factors.odd or factors.sign < 0:
            self._require((factors.sign, frozenset(factors.odd)))
        if len(factors.odd) == 1:
            # Its sign follows only where the other factors are not zero.
            others = (self.atoms[a] for a in factors.exponents.keys() - factors.odd)
            if all(atom.nonzero or not atom.piecewise for atom in others):
                self.atoms[min(factors.odd)].sign = factors.sign

    def _inverse(self, value: Ratio) -> Ratio:
        if any(value.above):  # not a mere number
            self._require_nonzero(self.factors(Ratio(value.above, UNIT)))
        return self.power(value, -1)

    def _split(self, node: Node) -> Factors:
        """Factors as they were written, which multiplying out would hide."""
        result = Factors()
        if node.op == "mul":
            for arg in node.args:
                result.include(self._split(arg), 1)
            return result
        if node.op == "reciprocal":
            times = -1
        elif node.op == "power" and node.args[1].op == "number" and node.args[1].value % 1 == 0:
            times = int(node.args[1].value)
        else:
            return self.factors(self.form(node))
        inner = self._split(node.args[0])
        if times < 0:
            self._require_nonzero(inner)
        result.include(inner, times)
        return result

    def _size(self, factors: Factors, exponent: Rational) -> Ratio:
        if exponent < 0:
            self._require_nonzero(factors)
        if not factors.sign:
            return ZERO
        sizes = (self.magnitude(atom, e * exponent) for atom, e in factors.exponents.items())
        return reduce(self.multiply, sizes, ONE)

    def _raise(self, base: Node, exponent: Ratio) -> Ratio:
        fixed = self.proportion(exponent, ONE)
        if fixed is not None and fixed.denominator == 1:
            value = self.form(base)
            return self.power(value if fixed >= 0 else self._inverse(value), abs(int(fixed)))
        factors = self._split(base)
        positive = factors.sign > 0 and not factors.odd
        if fixed is not None and fixed.denominator % 2 == 0:
            self._require_nonnegative(factors)
            return self._size(factors, fixed)
        if fixed is not None and not factors.odd:  # an odd root keeps the sign
            return self.scale(self._size(factors, fixed), factors.sign ** (fixed.numerator % 2))
        atoms = [self.atoms[atom] for atom in factors.exponents]
        # Only a positive base has a power for each exponent of an interval.
        must_be_positive = (
            self._assumes_defined
            and fixed is None
            and bool(positive or factors.odd)
            and (positive or not self._is_whole(exponent))
            and all(atom.nonzero or not atom.piecewise for atom in atoms)
        )
        if must_be_positive or (positive and all(atom.nonzero for atom in atoms)):
            return self._exp(self.multiply(exponent, self._ln(factors)))
        value = self.form(base)
        shift = max(0, math.floor(exponent.above.get((), 0))) if exponent.below == UNIT else 0
        rest = self.subtract(exponent, constant(shift))
        total = positive or fixed is not None or self._is_whole(rest)
        return self.multiply(self.power(value, shift), self._opaque("pow", total, value, rest))

    def _is_whole(self, value: Ratio) -> bool:
        return value.below == UNIT and all(
            coefficient.denominator == 1
            and all(
                exponent.denominator == 1
                and self.atoms[atom].kind == "variable"
                and self.domains.get(self.atoms[atom].content, Domain()).integer
                for atom, exponent in monomial
            )
            for monomial, coefficient in value.above.items()
        )

    def _ln(self, factors: Factors) -> Ratio:
        self._require_nonzero(factors)
        self._require_nonnegative(factors)
        total = ZERO
        for index, exponent in factors.exponents.items():
            atom = self.atoms[index]
            if atom.kind == "exp":
                term = self.unit(atom.content)
            else:
                prime = atom.kind == "prime"
                facts = {"sign": int(prime), "nonzero": prime, "piecewise": atom.piecewise}
                term = self.atom_power(self.atom("ln", index, **facts))  # of |atom|
            total = self.add(total, self.scale(term, exponent))
        return total

    def _exp(self, value: Ratio) -> Ratio:
        result = ONE
        for times, unit_number in self.multiples(value):
            unit = self.unit(unit_number)
            first = next(iter(unit.above))
            atom = self.atoms[first[0][0]] if first else None
            if atom and atom.kind == "ln" and unit == self.atom_power(first[0][0]):
                factor = self.magnitude(atom.content, times)
            else:
                piecewise = self.is_piecewise(*unit)
                index = self.atom("exp", unit_number, sign=1, nonzero=True, piecewise=piecewise)
                factor = self.atom_power(index, times)
            result = self.multiply(result, factor)
        return result

    def _function(self, name: str, x: Ratio, y: Ratio = ZERO) -> Ratio:
        if name in _WAVES:
            sine, cosine = self._wave(x)
            above = {"sin": sine, "cos": cosine, "tan": sine, "cot": cosine}.get(name, ONE)
            below = {"tan": cosine, "sec": cosine, "cot": sine, "csc": sine}.get(name, ONE)
            return self.multiply(above, self._inverse(below))
        match name:
            case "exp":
                return self._exp(x)
            case "sigmoid":
                return self._inverse(self.add(ONE, self._exp(self.scale(x, -1))))
            case "softplus":
                return self._ln(self.factors(self.add(ONE, self._exp(x))))
            case "tanh":
                return self.subtract(
                    self.scale(self._function("sigmoid", self.scale(x, 2)), 2), ONE
                )
            case "sinh" | "cosh":
                combine = self.add if name == "cosh" else self.subtract
                return self.scale(combine(self._exp(x), self._exp(self.scale(x, -1))), _HALF)
            case "max" | "min" | "relu":
                gap = self._size(self.factors(self.subtract(x, y)), 1)
                combine = self.subtract if name == "min" else self.add
                return self.scale(combine(self.add(x, y), gap), _HALF)
            case "binom":
                return self._binomial(x, y)
        fixed = self.proportion(x, ONE)
        if fixed is not None and name in (*_STEPPED, "factorial"):
            return constant(Evaluator({}, self.budget).value(Node("call", (number(fixed),), name)))
        if name == "factorial" and self._is_natural(x):
            if x.above.get((), 0) in range(1, 20):  # (n + 1)! = (n + 1) n!
                return self.multiply(x, self._function(name, self.subtract(x, ONE)))
            return self._opaque(name, True, x, sign=1, nonzero=True)
        return self._opaque(name, name in (*_STEPPED, "atan"), x)

    def _is_natural(self, value: Ratio) -> bool:
        factors = self.factors(value)
        return self._is_whole(value) and factors.sign >= 0 and not factors.odd

    def _binomial(self, n: Ratio, k: Ratio) -> Ratio:
        count = self.proportion(k, ONE)
        if count not in range(50) or not self._is_natural(n):
            return self._opaque("binom", False, n, k)
        steps = range(int(count or 0))
        terms = (self.scale(self.subtract(n, constant(i)), Fraction(1, i + 1)) for i in steps)
        return reduce(self.multiply, terms, ONE)

    def _opaque(self, name: str, total: bool, *args: Ratio, **facts: int) -> Ratio:
        """A function about which nothing is known but that equal arguments give equal values."""
        atom = self.atom(name, tuple(map(self.multiple, args)), piecewise=True, **facts)
        if not total:
            self._require(("defined", atom))
        return self.atom_power(atom)

    def _wave(self, angle: Ratio) -> Wave:
        wave = (ZERO, ONE)
        for times, unit in self.multiples(angle):
            if self.unit(unit) == self._pi() and times * 12 % 1 == 0:
                step, count = self._fifteen_degrees(), int(times * 12 % 24)
            else:
                step, count = self._basic_angle(times, unit)
            if count < 0:
                step = (self.scale(step[0], -1), step[1])
            for _ in range(abs(count)):
                wave = self._add_angles(wave, step)
        return wave

    def _fifteen_degrees(self) -> Wave:
        six, two = (self._size(self.factors(constant(Fraction(n, 16))), _HALF) for n in (6, 2))
        return self.subtract(six, two), self.add(six, two)

    def _basic_angle(self, times: Rational, unit: int) -> tuple[Wave, int]:
        before = self._angle_parts.get(unit, 1)
        parts = math.lcm(before, times.denominator)
        size: Rational = Fraction(1, parts)
        if max(times, -times, 1) * parts > _MAX_ANGLE_MULTIPLE:
            size = max(times, -times)
        else:
            self._angle_parts[unit] = parts
            self._angles_refined |= parts != before
        piecewise = self.is_piecewise(*self.unit(unit))
        cosine = self.atom_power(self.atom("cos", (size, unit), piecewise=piecewise))
        sine = self.atom("sin", (size, unit), piecewise=piecewise)
        self.rules[sine] = (2, self.subtract(ONE, self.power(cosine, 2)).above)
        return (self.atom_power(sine), cosine), int(Fraction(times) / size)

    def _add_angles(self, a: Wave, b: Wave) -> Wave:
        sine = self.add(self.multiply(a[0], b[1]), self.multiply(a[1], b[0]))
        return sine, self.subtract(self.multiply(a[1], b[1]), self.multiply(a[0], b[0]))
