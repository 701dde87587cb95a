"""The trees that differ from a given one by one small change. Each keeps the shape of the whole."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from itertools import combinations

from grader.algebra.tree import SCALAR, Node, Rational, number

type Edit = Callable[[Node], Iterable[Node]]  # what one node could be changed into

_MAX_TERMS = 10
_KINDRED = [
    {"sin", "cos", "tan"},
    {"asin", "acos", "atan"},
    {"sinh", "cosh", "tanh", "sigmoid"},
    {"exp", "ln"},
    {"floor", "ceil"},
    {"max", "min"},
]


def anywhere(node: Node, edit: Edit) -> Iterator[Node]:
    yield from edit(node)
    for at, arg in enumerate(node.args):
        for changed in anywhere(arg, edit):
            yield _with(node, at, changed)


def substituted(node: Node, change: Callable[[Node], Node]) -> Node:
    """With every symbol changed."""
    if node.op == "symbol":
        return change(node)
    return node._replace(args=tuple(substituted(arg, change) for arg in node.args))


def renamed(symbol: Node, name: str) -> Node:
    return symbol._replace(value=(name, symbol.value[1]))


def other_sign(node: Node) -> Iterator[Node]:
    if node.op == "minus":
        yield node.args[0]
    elif node.op in ("add", "call", "power"):
        for at, arg in enumerate(node.args):
            if node.op != "power" or at == 1:
                yield _with(node, at, Node("minus", (arg,), shape=arg.shape))


def other_signs(node: Node) -> Iterator[Node]:
    """Of a run of terms, as where a minus reached only the first in its bracket."""
    if node.op == "add" and len(node.args) <= _MAX_TERMS:
        for start, end in combinations(range(1, len(node.args) + 1), 2):
            if end - start > 1:
                run = (Node("minus", (arg,), shape=arg.shape) for arg in node.args[start:end])
                yield node._replace(args=(*node.args[:start], *run, *node.args[end:]))


def without_term(node: Node) -> Iterator[Node]:
    if node.op == "add":
        yield from (_without(node, at) for at in range(len(node.args)))


def without_factor(node: Node) -> Iterator[Node]:
    if node.op == "mul":
        yield from (_without(node, at) for at, arg in enumerate(node.args) if _is_square(arg))


def without_function(node: Node) -> Iterator[Node]:
    if node.op == "call" and len(node.args) == 1:
        yield node.args[0]


def other_function(node: Node) -> Iterator[Node]:
    for names in _KINDRED:
        if node.op == "call" and node.value in names:
            yield from (node._replace(value=name) for name in sorted(names - {node.value}))


def other_order(node: Node) -> Iterator[Node]:
    if node.op == "mul":
        for at, (left, right) in enumerate(zip(node.args, node.args[1:], strict=False)):
            if left.shape == right.shape != SCALAR:
                yield _with(_with(node, at, right), at + 1, left)


def transposed(node: Node) -> Iterator[Node]:
    if node.shape != SCALAR and _is_square(node):
        yield Node("transpose", (node,), shape=node.shape)


def upside_down(node: Node) -> Iterator[Node]:
    """A factor on the other side of the fraction's bar."""
    if node.op == "mul":
        for at, arg in enumerate(node.args):
            if arg.shape == SCALAR:
                yield _with(node, at, Node("reciprocal", (arg,)))


def bracketed(node: Node) -> Iterator[Node]:
    """`a + b/c` as `(a + b)/c`, and `a/b + c` as `a/(b + c)`."""
    if node.op != "add" or any(inner.shape != SCALAR for inner in node.walk()):
        return
    for at, term in enumerate(node.args):
        inner = term.args[0] if term.op == "minus" else term
        if inner.op != "mul" or (divisor := inner.args[-1]).op != "reciprocal":
            continue
        before, after = node.args[:at], node.args[at + 1 :]
        top = _without(inner, len(inner.args) - 1)
        top = top if inner is term else _with(term, 0, top)
        if before and not after:
            yield Node("mul", (Node("add", (*before, top)), divisor))
        if after and not before:
            yield Node("mul", (top, _with(divisor, 0, Node("add", (*divisor.args, *after)))))


def other_exponent(node: Node) -> Iterator[Node]:
    if node.op == "power" and node.args[1].op == "number" and node.shape == SCALAR:
        old = node.args[1].value
        yield from (_with(node, 1, number(new)) for new in sorted({old - 1, old + 1, 1} - {0, old}))


def other_number(old: Rational, likely: Iterable[Rational]) -> Edit:
    new = sorted({*likely, old + 1, old - 1, old * 2, Fraction(old, 2), old * old} - {old, 0})

    def edit(node: Node) -> Iterable[Node]:
        return map(number, new) if node.op == "number" and node.value == old else ()

    return edit


def _is_square(node: Node) -> bool:
    return node.shape[0] == node.shape[1]


def _with(node: Node, at: int, arg: Node) -> Node:
    return node._replace(args=(*node.args[:at], arg, *node.args[at + 1 :]))


def _without(node: Node, at: int) -> Node:
    rest = (*node.args[:at], *node.args[at + 1 :])
    return rest[0] if len(rest) == 1 else node._replace(args=rest)
