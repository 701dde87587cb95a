"""Evaluates a tree at a point: exactly where it can, and otherwise within rigorous bounds."""

import math
import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from grader.algebra.errors import AlgebraError, Budget, TooLargeError
from grader.algebra.tree import SCALAR, Node, Rational

MAX_BITS = 40_000  # about 12,000 digits
_PRECISION = 400

Value = Any  # a Rational, an mpmath interval, or a list of rows of these


class UndefinedError(AlgebraError):
    """The expression certainly has no real value at this point."""

    def __init__(self, reason: str, isolated: bool = False) -> None:
        super().__init__(reason)
        self.isolated = isolated  # whether it may have one at every point nearby


class UncertainError(AlgebraError):
    """The bounds are too wide to go on."""

    def __init__(self) -> None:
        super().__init__("This cannot be worked out precisely. Does it divide by zero?")


@cache
def _intervals() -> Any:
    from mpmath.ctx_iv import MPIntervalContext

    context = MPIntervalContext()
    context.prec = _PRECISION
    return context


def is_exact(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def _interval(value: Value) -> Any:
    return _intervals().mpf(value.numerator) / value.denominator if is_exact(value) else value


def bounds(value: Value) -> tuple[Rational, Rational]:
    if is_exact(value):
        return value, value
    from mpmath.libmp import to_rational

    low, high = (Fraction(*map(int, to_rational(end))) for end in checked(value)._mpi_)
    return low, high


def _magnitude(value: Value) -> Rational:
    low, high = bounds(value)
    return max(-low, high)


def bit_length(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def checked(value: Value) -> Value:
    """Refuses a number too long to go on with."""
    if is_exact(value):
        bits = bit_length(value)
    else:
        if any(exponent and not mantissa for _, mantissa, exponent, _ in value._mpi_):
            raise UncertainError  # an infinite bound
        bits = max(abs(exponent) for _, _, exponent, _ in value._mpi_)
    if bits > MAX_BITS:
        raise TooLargeError("This number is too large or too small to work out.")
    return value


def _combine(operation: Callable[[Any, Any], Any], a: Value, b: Value) -> Value:
    if is_exact(a) and is_exact(b):
        return checked(operation(a, b))
    return checked(operation(_interval(a), _interval(b)))


def _add(a: Value, b: Value) -> Value:
    return _combine(operator.add, a, b)


def _multiply(a: Value, b: Value) -> Value:
    return _combine(operator.mul, a, b)


def _sign(value: Value) -> int:
    low, high = bounds(value)
    if low <= 0 <= high and low != high:
        raise UncertainError
    return (low > 0) - (high < 0)


def _divide(a: Value, b: Value) -> Value:
    if _sign(b) == 0:
        raise UndefinedError("This divides by zero.", isolated=True)
    return _multiply(a, Fraction(1) / b if is_exact(b) else 1 / b)


def _exp(value: Value) -> Value:
    if _magnitude(value) > MAX_BITS // 2:
        raise TooLargeError("This number is too large or too small to work out.")
    return 1 if is_exact(value) and value == 0 else _intervals().exp(_interval(value))


def _ln(value: Value) -> Value:
    if _sign(value) <= 0:
        raise UndefinedError("A logarithm needs a positive argument.", isolated=_sign(value) == 0)
    return 0 if is_exact(value) and value == 1 else _intervals().log(_interval(value))


def whole_power(base: Rational, exponent: int) -> Rational:
    length = bit_length(base) - 1
    if length * abs(exponent) > MAX_BITS:
        raise TooLargeError("This power is too large to work out.")
    if exponent < 0 and base == 0:
        raise UndefinedError("This divides by zero.", isolated=True)
    result: Rational = base**exponent if exponent >= 0 else Fraction(base) ** exponent
    return result


def _power(base: Value, exponent: Value) -> Value:
    if is_exact(exponent) and exponent.denominator == 1:
        if is_exact(base):
            return checked(whole_power(base, int(exponent)))
        if abs(exponent) > MAX_BITS:
            raise TooLargeError("This power is too large to work out.")
        raised = checked(base ** abs(int(exponent)))
        return raised if exponent >= 0 else _divide(1, raised)
    sign = _sign(base)
    if sign == 0:
        return 0 if _sign(exponent) > 0 else _divide(1, 0)
    if sign < 0:
        if not is_exact(exponent):
            raise UncertainError
        if exponent.denominator % 2 == 0:
            raise UndefinedError("A negative number has no real square root.")
        return _multiply((-1) ** (exponent.numerator % 2), _power(-base, exponent))
    if is_exact(base) and is_exact(exponent) and exponent.denominator == 2:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if root * root == base:
            return checked(whole_power(root, exponent.numerator))
    return _exp(_multiply(exponent, _ln(base)))


def _wave(name: str, value: Value) -> Value:
    if _magnitude(value) > 10**50:
        raise TooLargeError("This angle is too large to work out.")
    return getattr(_intervals(), name)(_interval(value))


def _atan(value: Value) -> Value:
    return _intervals().atan2(_interval(value), _interval(1))


def _asin(value: Value) -> Value:
    cosine = _power(_add(1, -_power(value, 2)), Fraction(1, 2))
    return _multiply(2, _atan(_divide(value, _add(1, cosine))))


def _floor(value: Value) -> int:
    low, high = map(math.floor, bounds(value))
    if low != high:
        raise UncertainError
    return low


def _factorial(value: Value) -> int:
    if not is_exact(value) or value.denominator != 1 or value < 0:
        raise UndefinedError("A factorial needs a whole number that is not negative.")
    if value > 3_000:
        raise TooLargeError("This factorial is too large to work out.")
    return math.factorial(int(value))


def _binomial(n: Value, k: Value) -> Value:
    above, below = _factorial(n), _factorial(k)
    return above // (below * _factorial(n - k)) if k <= n else 0


def _larger(a: Value, b: Value) -> Value:
    return _divide(_add(_add(a, b), abs(_add(a, -b))), 2)


def _sigmoid(value: Value) -> Value:
    return _divide(1, _add(1, _exp(-value)))


_FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": _exp,
    "ln": _ln,
    "sqrt": lambda x: _power(x, Fraction(1, 2)),
    "abs": abs,
    "sign": _sign,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "max": _larger,
    "min": lambda a, b: -_larger(-a, -b),
    "relu": lambda x: _larger(x, 0),
    "sigmoid": _sigmoid,
    "softplus": lambda x: _ln(_add(1, _exp(x))),
    "sin": lambda x: _wave("sin", x),
    "cos": lambda x: _wave("cos", x),
    "tan": lambda x: _divide(_wave("sin", x), _wave("cos", x)),
    "cot": lambda x: _divide(_wave("cos", x), _wave("sin", x)),
    "sec": lambda x: _divide(1, _wave("cos", x)),
    "csc": lambda x: _divide(1, _wave("sin", x)),
    "sinh": lambda x: _divide(_add(_exp(x), -_exp(-x)), 2),
    "cosh": lambda x: _divide(_add(_exp(x), _exp(-x)), 2),
    "tanh": lambda x: _add(_sigmoid(2 * x), -_sigmoid(-2 * x)),
    "asin": _asin,
    "acos": lambda x: _add(_intervals().pi / 2, -_asin(x)),
    "atan": _atan,
    "factorial": _factorial,
    "binom": _binomial,
}
_COST_OF_FUNCTION = 50


class Evaluator:
    """`point` gives each scalar and size a number, and each array a list of rows."""

    def __init__(self, point: Mapping[str, Value], budget: Budget) -> None:
        self.point = point
        self.budget = budget
        self.indices: dict[int, int] = {}

    def value(self, node: Node) -> Value:
        """A number if the node is a scalar, and otherwise a list of rows."""
        result = self._value(node)
        corner = result[0][0] if isinstance(result, list) else result
        self.budget.spend(1 + (bit_length(corner) >> 9) ** 2 if is_exact(corner) else 10)
        return result

    def _value(self, node: Node) -> Value:
        match node.op:
            case "number":
                return node.value
            case "constant":
                return +getattr(_intervals(), node.value)
            case "symbol":
                return self._symbol(node)
            case "sum":
                index, size = node.value
                total = 0
                for self.indices[index] in range(int(self.point.get(size, size))):  # noqa: B020
                    total = self._entrywise(_add, total, self.value(node.args[0]))
                return total
        first, *rest = args = [self.value(arg) for arg in node.args]
        match node.op:
            case "add":
                for term in rest:
                    first = self._entrywise(_add, first, term)
                return first
            case "mul":
                return self._chain(node, args)
            case "minus":
                return self._entrywise(operator.neg, first)
            case "reciprocal":
                return _divide(1, first)
            case "transpose":
                return first if node.shape == SCALAR else list(map(list, zip(*first, strict=True)))
            case "power" if node.shape != SCALAR:
                for _ in range(int(rest[0]) - 1):
                    first = self._product(first, args[0])
                return first
            case "power":
                self.budget.spend(5 if type(rest[0]) is int else _COST_OF_FUNCTION)
                return _power(*args)
        function = _FUNCTIONS[node.value]
        return self._entrywise(lambda *xs: checked(function(*xs)), *args, cost=_COST_OF_FUNCTION)

    def _symbol(self, node: Node) -> Value:
        name, indices = node.value
        value = self.point[name]
        if indices:
            row, column = [*(self.indices[index] for index in indices), 0][:2]
            return value[row][column]
        return value[0][0] if node.shape == SCALAR and isinstance(value, list) else value

    def _entrywise(self, function: Callable[..., Value], *args: Value, cost: int = 1) -> Value:
        matrix = next((arg for arg in args if isinstance(arg, list)), None)
        if matrix is None:
            self.budget.spend(cost)
            return function(*args)
        self.budget.spend(cost * len(matrix) * len(matrix[0]))
        return [
            [
                function(*(a[r][c] if isinstance(a, list) else a for a in args))
                for c in range(len(row))
            ]
            for r, row in enumerate(matrix)
        ]

    def _chain(self, node: Node, values: list[Value]) -> Value:
        product, (rows, _) = values[0], node.args[0].shape
        for factor, value in zip(node.args[1:], values[1:], strict=True):
            if not isinstance(product, list):
                rows = factor.shape[0]
            product = self._product(product, value)
            # A row times a column is a scalar from here on. Shapes decide that, not this point.
            if factor.shape != SCALAR and (rows, factor.shape[1]) == SCALAR:
                product = product[0][0]
        return product

    def _product(self, a: Value, b: Value) -> Value:
        if not (isinstance(a, list) and isinstance(b, list)):
            return self._entrywise(_multiply, a, b)
        self.budget.spend(len(a) * len(b) * len(b[0]))
        rows = [[0] * len(b[0]) for _ in a]
        for r, row in enumerate(rows):
            for c in range(len(row)):
                for k in range(len(b)):
                    row[c] = _add(row[c], _multiply(a[r][k], b[k][c]))
        return rows
