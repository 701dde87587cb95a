"""Arithmetic that is exact where it can be, and otherwise keeps rigorous bounds."""

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from grader.algebra.errors import AlgebraError, TooLargeError
from grader.algebra.tree import Rational
from grader.messages import Message

MAX_BITS = 40_000  # about 12,000 digits
_PRECISION = 400

Value = Any  # a Rational, an mpmath interval, or a list of rows of these


class UndefinedError(AlgebraError):
    """The expression certainly has no real value at this point."""

    def __init__(self, reason: Message, isolated: bool = False) -> None:
        super().__init__(reason)
        self.isolated = isolated  # whether it may have one at every point nearby


class UncertainError(AlgebraError):
    """The bounds are too wide to go on."""

    def __init__(self) -> None:
        super().__init__(Message("This cannot be worked out precisely. Does it divide by zero?"))


@cache
def intervals() -> Any:
    from mpmath.ctx_iv import MPIntervalContext

    context = MPIntervalContext()
    context.prec = _PRECISION
    return context


def is_exact(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def _interval(value: Value) -> Any:
    return intervals().mpf(value.numerator) / value.denominator if is_exact(value) else value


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
        raise TooLargeError(Message("This number is too large or too small to work out."))
    return value


def _combine(operation: Callable[[Any, Any], Any], a: Value, b: Value) -> Value:
    if is_exact(a) and is_exact(b):
        return checked(operation(a, b))
    return checked(operation(_interval(a), _interval(b)))


def add(a: Value, b: Value) -> Value:
    return _combine(operator.add, a, b)


def multiply(a: Value, b: Value) -> Value:
    return _combine(operator.mul, a, b)


def _sign(value: Value) -> int:
    low, high = bounds(value)
    if low <= 0 <= high and low != high:
        raise UncertainError
    return (low > 0) - (high < 0)


def divide(a: Value, b: Value) -> Value:
    if _sign(b) == 0:
        raise UndefinedError(Message("This divides by zero."), isolated=True)
    return multiply(a, Fraction(1) / b if is_exact(b) else 1 / b)


def _exp(value: Value) -> Value:
    if _magnitude(value) > MAX_BITS // 2:
        raise TooLargeError(Message("This number is too large or too small to work out."))
    return 1 if is_exact(value) and value == 0 else intervals().exp(_interval(value))


def _ln(value: Value) -> Value:
    if _sign(value) <= 0:
        raise UndefinedError(
            Message("A logarithm needs a positive argument."), isolated=_sign(value) == 0
        )
    return 0 if is_exact(value) and value == 1 else intervals().log(_interval(value))


def whole_power(base: Rational, exponent: int) -> Rational:
    length = bit_length(base) - 1
    if length * abs(exponent) > MAX_BITS:
        raise TooLargeError(Message("This power is too large to work out."))
    if exponent < 0 and base == 0:
        raise UndefinedError(Message("This divides by zero."), isolated=True)
    result: Rational = base**exponent if exponent >= 0 else Fraction(base) ** exponent
    return result


def power(base: Value, exponent: Value) -> Value:
    if is_exact(exponent) and exponent.denominator == 1:
        if is_exact(base):
            return checked(whole_power(base, int(exponent)))
        if abs(exponent) > MAX_BITS:
            raise TooLargeError(Message("This power is too large to work out."))
        raised = checked(base ** abs(int(exponent)))
        return raised if exponent >= 0 else divide(1, raised)
    sign = _sign(base)
    if sign == 0:
        return 0 if _sign(exponent) > 0 else divide(1, 0)
    if sign < 0:
        if not is_exact(exponent):
            raise UncertainError
        if exponent.denominator % 2 == 0:
            raise UndefinedError(Message("A negative number has no real square root."))
        return multiply((-1) ** (exponent.numerator % 2), power(-base, exponent))
    if is_exact(base) and is_exact(exponent) and exponent.denominator == 2:
        root = Fraction(math.isqrt(base.numerator), math.isqrt(base.denominator))
        if root * root == base:
            return checked(whole_power(root, exponent.numerator))
    return _exp(multiply(exponent, _ln(base)))


def _wave(name: str, value: Value) -> Value:
    if _magnitude(value) > 10**50:
        raise TooLargeError(Message("This angle is too large to work out."))
    return getattr(intervals(), name)(_interval(value))


def _atan(value: Value) -> Value:
    return intervals().atan2(_interval(value), _interval(1))


def _asin(value: Value) -> Value:
    cosine = power(add(1, -power(value, 2)), Fraction(1, 2))
    return multiply(2, _atan(divide(value, add(1, cosine))))


def _floor(value: Value) -> int:
    low, high = map(math.floor, bounds(value))
    if low != high:
        raise UncertainError
    return low


def _count(value: Value) -> int:
    if not is_exact(value) or value.denominator != 1 or value < 0:
        raise UndefinedError(Message("A factorial needs a whole number that is not negative."))
    if value > 3_000:
        raise TooLargeError(Message("This factorial is too large to work out."))
    return int(value)


def _binomial(n: Value, k: Value) -> Value:
    return math.comb(_count(n), _count(k))


def _larger(a: Value, b: Value) -> Value:
    return divide(add(add(a, b), abs(add(a, -b))), 2)


def _sigmoid(value: Value) -> Value:
    return divide(1, add(1, _exp(-value)))


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "exp": _exp,
    "ln": _ln,
    "sqrt": lambda x: power(x, Fraction(1, 2)),
    "abs": abs,
    "sign": _sign,
    "floor": _floor,
    "ceil": lambda x: -_floor(-x),
    "max": _larger,
    "min": lambda a, b: -_larger(-a, -b),
    "relu": lambda x: _larger(x, 0),
    "sigmoid": _sigmoid,
    "softplus": lambda x: _ln(add(1, _exp(x))),
    "sin": lambda x: _wave("sin", x),
    "cos": lambda x: _wave("cos", x),
    "tan": lambda x: divide(_wave("sin", x), _wave("cos", x)),
    "cot": lambda x: divide(_wave("cos", x), _wave("sin", x)),
    "sec": lambda x: divide(1, _wave("cos", x)),
    "csc": lambda x: divide(1, _wave("sin", x)),
    "sinh": lambda x: divide(add(_exp(x), -_exp(-x)), 2),
    "cosh": lambda x: divide(add(_exp(x), _exp(-x)), 2),
    "tanh": lambda x: add(_sigmoid(2 * x), -_sigmoid(-2 * x)),
    "asin": _asin,
    "acos": lambda x: add(intervals().pi / 2, -_asin(x)),
    "atan": _atan,
    "factorial": lambda n: math.factorial(_count(n)),
    "binom": _binomial,
}
