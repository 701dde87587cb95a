"""Demands on how an expression is written, and how far an expression is from meeting them."""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import NamedTuple

from grader.algebra.errors import AlgebraError
from grader.algebra.numeric import checked
from grader.algebra.symbols import Symbols
from grader.algebra.tree import SCALAR, Node, Rational
from grader.messages import Message


class Form(NamedTuple):
    demand: Message
    distance: Callable[[Node], int]  # 0 when met. Padding an expression never lowers it.


def named_form(name: str, symbols: Symbols) -> Form:
    if name in _FORMS:
        return _FORMS[name]
    variable = name.removeprefix("affine in ")
    if variable == name:
        raise AlgebraError(f"The form `{name}` is not one of {', '.join(_FORMS)}, affine in NAME.")
    if variable not in symbols.arrays and variable not in symbols.domains:
        raise AlgebraError(f"The form `{name}` names no declared symbol.")
    return Form(
        Message(
            "Write it as one bracketed coefficient free of {name}, applied to {name}, "
            "plus terms free of {name}.",
            name=variable,
        ),
        lambda node: _from_affine(node, variable),
    )


def _unsigned(node: Node) -> Node:
    while node.op == "minus":
        node = node.args[0]
    return node


def _terms(node: Node) -> Iterator[Node]:
    node = _unsigned(node)
    if node.op == "add":
        for arg in node.args:
            yield from _terms(arg)
    else:
        yield node


def _factors(node: Node) -> Iterator[Node]:
    """Brackets count among matrices: P*(Q*v) has two factors, and (P*Q)*v three."""
    if node.op != "mul":
        yield node
        return
    for position, arg in enumerate(node.args):
        if position == 0 or all(inner.shape == SCALAR for inner in arg.args):
            yield from _factors(arg)
        else:
            yield arg


def _applies_coefficient(term: Node, variable: str) -> bool:
    summed = set()
    while term.op == "sum":
        summed.add(term.value[0])
        term = _unsigned(term.args[0])
    for factor in map(_unsigned, _factors(term)):
        bare = factor.args[0] if factor.op == "transpose" else factor
        if bare.op == "symbol" and bare.value[0] == variable:
            return summed <= set(bare.value[1])
    return False


def _buried_sums(node: Node, variable: str, depth: int) -> tuple[int, int]:
    """How often the variable occurs, and how deep the brackets lie that still hold it in a sum."""
    if node.op == "symbol":
        return node.value[0] == variable, 0
    count = burial = 0
    for arg in node.args:
        found, buried = _buried_sums(arg, variable, depth + (node.op not in ("add", "minus")))
        count += found
        burial += buried
    return count, burial + (depth if count and node.op == "add" else 0)


def _from_affine(node: Node, variable: str) -> int:
    count, burial = _buried_sums(node, variable, 0)
    if count == 0 or (count == 1 and any(_applies_coefficient(t, variable) for t in _terms(node))):
        return 0
    return count + burial


def _from_collapsed(node: Node) -> int:
    names = node.symbols()
    return len(names) - len(set(names))


def _from_expanded(node: Node) -> int:
    distance = 0
    kinds = []
    for term in _terms(node):
        factors = [_unsigned(factor) for factor in _factors(term) if factor.symbols()]
        powers = [
            factor for factor in factors if factor.op == "power" and not factor.args[1].symbols()
        ]
        bases = [f.args[0] if f in powers else f for f in factors]
        distance += sum(_unsigned(base).op in ("add", "mul") for base in bases)
        if term.shape == SCALAR and all(base.shape == SCALAR for base in bases):
            distance += len(bases) - len(set(map(outline, bases)))
        kinds.append(
            tuple(map(outline, factors) if term.shape != SCALAR else sorted(map(outline, factors)))
        )
    return distance + len(kinds) - len(set(kinds))


def _is_linear(node: Node) -> bool:
    varying = [arg for arg in node.args if arg.symbols()]
    if node.op == "add" or node.op == "minus" or (node.op == "mul" and len(varying) == 1):
        return all(map(_is_linear, varying))
    return not varying


def _from_factored(node: Node) -> int:
    node = _unsigned(node)
    if node.op in ("mul", "reciprocal"):
        return sum(map(_from_factored, node.args))
    if node.op == "power" and not node.args[1].symbols():
        return _from_factored(node.args[0])
    return 0 if _is_linear(node) and not _from_collapsed(node) else 1


_FORMS = {
    "collapsed": Form(Message("Write it so that each variable stands only once."), _from_collapsed),
    "expanded": Form(
        Message("Write it with brackets multiplied out and like terms collected."), _from_expanded
    ),
    "factored": Form(Message("Write it as a product of linear factors."), _from_factored),
}


def functions_used(node: Node) -> set[str]:
    """The functions applied to variables. A variable exponent counts as `exp`."""
    used = set()
    for inner in node.walk():
        if inner.op == "call" and inner.symbols():
            used.add(inner.value)
        elif inner.op == "power" and inner.args[1].symbols():
            used.add("exp")
    return used


def outline(node: Node, trim: bool = False) -> str:
    """How an expression is written, apart from order, notation and the names of indices.

    With `trim`, also apart from padding such as `+ 0`, `* 1`, `2/2` and `+ y - y`.
    """
    return _joined(*_outline(node, trim))


def _joined(coefficient: Rational, text: str) -> str:
    if coefficient == 1:
        return text or "1"
    # Hexadecimal has no limit on length.
    return f"{coefficient.numerator:x}/{coefficient.denominator:x}{text and '*'}{text}"


def _outline(node: Node, trim: bool) -> tuple[Rational, str]:
    op = node.op
    if op == "symbol":
        return 1, node.value[0]
    if op == "identity":
        return 1, "I" if node.shape == SCALAR else ""
    if op == "number":
        return (node.value, "") if trim else (1, _joined(node.value, ""))
    if op == "minus":
        coefficient, text = _outline(node.args[0], trim)
        return -coefficient, text
    parts = [_outline(arg, trim) for arg in (_factors(node) if op == "mul" else node.args)]
    if op == "mul":
        coefficient = 1
        for factor, _ in parts:
            coefficient = checked(coefficient * factor)
        texts = sorted(text for _, text in parts if text) if coefficient else []
        return coefficient, "".join(texts) if len(texts) < 2 else f"({'*'.join(texts)})"
    if op == "add":
        if trim:
            parts = _uncancelled(parts)
        if len(parts) < 2:
            return parts[0] if parts else (0, "")
        flat = [term for part in parts for term in _spliced(_joined(*part))]
        return 1, f"[{'+'.join(sorted(flat))}]"
    if trim and op == "reciprocal" and parts[0][0] and not parts[0][1]:
        return 1 / Fraction(parts[0][0]), ""
    if trim and op == "power" and parts[1] == (1, ""):
        return parts[0]
    if trim and op == "transpose" and node.args[0].op == "transpose":
        return _outline(node.args[0].args[0], trim)
    if node.value == "exp":
        return 1, f"power(e(),{_joined(*parts[0])})"
    name = node.value if op in ("call", "constant") else op
    return 1, f"{name}({','.join(_joined(*part) for part in parts)})"


def _spliced(text: str) -> list[str]:
    """The terms of an outline: brackets round part of a sum mean nothing."""
    if text[0] != "[":
        return [text]
    terms, depth, start = [], 0, 1
    for position, character in enumerate(text):
        depth += (character in "([") - (character in ")]")
        if depth == 0 or (depth == 1 and character == "+"):
            terms.append(text[start:position])
            start = position + 1
    return terms


def _uncancelled(parts: list[tuple[Rational, str]]) -> list[tuple[Rational, str]]:
    counts = Counter(part for part in parts if part[0])
    return list((counts - Counter({(-c, text): n for (c, text), n in counts.items()})).elements())


def goal_form(goal: Node, written: str) -> Form:
    """Reaching an expression. The distance is the number of its parts not yet written."""
    whole, parts = outline(goal), {outline(node, trim=True) for node in goal.walk()}

    def distance(node: Node) -> int:
        if outline(node) == whole:
            return 0
        text = outline(node, trim=True)
        return 1 + sum(part not in text for part in parts)

    return Form(Message("Write it as `{goal}`.", goal=written), distance)
