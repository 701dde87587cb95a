"""The functions that are defined by others, for the normal form and the evaluator alike."""

from collections.abc import Callable
from fractions import Fraction

from grader.algebra.tree import Node, number


def _call(name: str, x: Node) -> Node:
    return Node("call", (x,), name)


def _plus(a: Node, b: Node) -> Node:
    return Node("add", (a, b))


def _inverse(x: Node) -> Node:
    return Node("reciprocal", (x,))


def _hyperbolic_angle(x: Node, shift: int) -> Node:
    root = _call("sqrt", _plus(Node("power", (x, number(2))), number(shift)))
    return _call("ln", _plus(x, root))


def _atanh(x: Node) -> Node:
    ratio = Node("mul", (_plus(number(1), x), _inverse(_plus(number(1), Node("minus", (x,))))))
    return Node("mul", (number(Fraction(1, 2)), _call("ln", ratio)))


DERIVED: dict[str, Callable[[Node], Node]] = {
    "asinh": lambda x: _hyperbolic_angle(x, 1),
    "acosh": lambda x: _hyperbolic_angle(x, -1),
    "atanh": _atanh,
    "coth": lambda x: _inverse(_call("tanh", x)),
    "sech": lambda x: _inverse(_call("cosh", x)),
    "csch": lambda x: _inverse(_call("sinh", x)),
    "asec": lambda x: _call("acos", _inverse(x)),
    "acsc": lambda x: _call("asin", _inverse(x)),
    "log1p": lambda x: _call("ln", _plus(number(1), x)),
    "expm1": lambda x: _plus(_call("exp", x), number(-1)),
}
