"""What one step of a calculation could have given instead, and how to say so."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from grader.messages import Message
from grader.questions.working.givens import Given
from grader.questions.working.steps import OPERATIONS, Step, is_same

# If several changes give the answer, the first of these is said.
WORDING = {
    "copied": Message("It is just one of the given numbers."),
    "unfinished": Message("It equals a value on the way to the result, so a step may be missing."),
    "angle": Message("The same comes out if degrees and radians are mixed up."),
    "root": Message("The same comes out if a square root is left out."),
    "sample": Message("The same comes out if n and n - 1 are confused as the divisor."),
    "term": Message("The same comes out if a term is left out."),
    "factor": Message("The same comes out if a factor is left out."),
    "divisor": Message("The same comes out if a division is left out."),
    "power": Message("The same comes out if a power is left out."),
    "function": Message("The same comes out if a function is left out."),
    "sign": Message("The same comes out if one sign is wrong, or a subtraction is turned round."),
    "unconverted": Message(
        "The same comes out if a given number is put in as it stands, "
        "where a value that is converted or worked out from the data is needed."
    ),
    "confused": Message("The same comes out if a related function is used for the right one."),
    "inverted": Message("The same comes out if multiplying and dividing are confused."),
    "upside_down": Message("The same comes out if a fraction is upside down."),
    "order": Message("The same comes out if matrices are multiplied in the other order."),
    "entrywise": Message("The same comes out if a matrix operation is done entry by entry."),
    "transpose": Message("The same comes out if a transpose is missing or extra."),
    "brackets": Message("The same comes out if a pair of brackets is left out."),
    "multiplied": Message("The same comes out if a power is taken for a product."),
    "termwise": Message("The same comes out if a power or a root is taken term by term."),
    "entry": Message("The same comes out if one of the values is left out."),
    "rounding": Message(
        "The same comes out if a constant or a value on the way is rounded. "
        "Keep all digits until the last step."
    ),
    "misplaced": Message("The same comes out if one given number is used in place of another."),
    "complement": Message("The same comes out if a share p is confused with 1 - p."),
    "scale": Message(
        "The same comes out if one quantity has the wrong unit or a misplaced decimal point."
    ),
    "count": Message("The same comes out if a count is off by one."),
    "extra_factor": Message("It is off by a factor that is one of the given numbers."),
    "extra_term": Message("It is off by an amount that is one of the given numbers."),
}
_LEFT_OUT = {"sqrt": "root", "radians": "angle", "degrees": "angle", "USub": "sign"} | {
    "transpose": "transpose",
    **dict.fromkeys(["exp", "log", "log2", "log10", "abs", "inv", "factorial"], "function"),
    **dict.fromkeys(["sin", "cos", "tan", "asin", "acos", "atan", "tanh"], "function"),
}
_CONFUSED = [
    ("sample", {"std", "stdev"}),
    ("sample", {"var", "variance"}),
    ("root", {"stdev", "variance"}),
    ("root", {"std", "var"}),
    ("confused", {"sin", "cos", "tan"}),
    ("confused", {"asin", "acos", "atan"}),
    ("confused", {"log", "log2", "log10"}),
    ("confused", {"mean", "median", "sum"}),
    ("complement", {"cdf", "sf"}),
    ("confused", {"comb", "perm"}),
    ("confused", {"floor", "ceil"}),
    ("confused", {"max", "min"}),
]
_SUMS = "Add", "Sub"


class Change(NamedTuple):
    kind: str
    value: Any  # of the changed step
    about: Step | Given | None = None  # where to look
    names: Sequence[str] = ()  # functions to check


def changes_of(step: Step, givens: Sequence[Given]) -> Iterator[Change]:
    if len(step.inputs) == 2:
        yield from _of_operator(step, *step.inputs)
    if step.inputs:
        yield from _of_function(step)
    if not np.ndim(step.value) and step.value:
        yield from _of_quantity(step, givens)


def changes_of_result(result: Step, givens: Sequence[Given]) -> Iterator[Change]:
    """These need no calculation, so they also serve a key that is just written down."""
    for given in givens:
        yield Change("copied", given.value)
        if not np.ndim(given.value) and given.value not in (0, 1, 2):
            for value in result.value * given.value, result.value / given.value:
                yield Change("extra_factor", value, given)
            for value in result.value + given.value, result.value - given.value:
                yield Change("extra_term", value, given)
    for step in result.in_order():
        if step.inputs and step.operation != "list":
            yield Change("unfinished", step.value)


def _of_operator(step: Step, left: Step, right: Step) -> Iterator[Change]:
    a, b, operate = left.value, right.value, OPERATIONS[step.operation]
    match step.operation:
        case "Add" | "Sub":
            yield Change("term", a, right)
            yield Change("term", operate(0, b), left)
            yield Change("sign", operate(a, -b), right)
            yield Change("sign", operate(-a, b), left)
            yield Change("sign", -step.value, step)
        case "Mult":
            yield from (Change("factor", a, right), Change("factor", b, left))
            yield from (Change("inverted", a / b, right), Change("inverted", b / a, left))
        case "Div":
            yield from (Change("divisor", a, right), Change("factor", 1 / b, left))
            yield from (Change("inverted", a * b, right), Change("upside_down", b / a, step))
        case "Pow":
            yield Change("root" if is_same(b, 0.5) else "power", a, left)
            yield from (Change("multiplied", a * b, step), Change("sign", a**-b, right))
        case "MatMult":
            yield from (Change("factor", a, right), Change("factor", b, left))
            if a.shape == b.T.shape:
                yield Change("order", b @ a)
            if a.shape == b.shape:
                yield Change("entrywise", a * b)
            if a.shape == a.T.shape:
                yield Change("transpose", a.T @ b, left)
            if b.shape == b.T.shape:
                yield Change("transpose", a @ b.T, right)
    if step.operation in ("Mult", "Div", "Sub") and right.operation in _SUMS:
        first, second = (one.value for one in right.inputs)
        yield Change("brackets", OPERATIONS[right.operation](operate(a, first), second), right)
    if step.operation in ("Mult", "Div", "Pow") and left.operation in _SUMS:
        (first, second), add = (one.value for one in left.inputs), OPERATIONS[left.operation]
        yield Change("brackets", add(first, operate(second, b)), left)
        if step.operation == "Pow":
            yield Change("termwise", add(first**b, second**b), left)


def _of_function(step: Step) -> Iterator[Change]:
    name, values = step.operation, [one.value for one in step.inputs]
    if name in _LEFT_OUT:
        kind = _LEFT_OUT[name]
        yield Change(kind, values[0], None, [name] * (kind == "function"))
    for kind, names in _CONFUSED:
        for other in sorted(names - {name}) if name in names else ():
            told = sorted([name, other]) if kind == "confused" else []
            yield Change(kind, OPERATIONS[other](*values), None, told)
    if name in ("sin", "cos", "tan"):
        for convert in np.radians, np.degrees:
            yield Change("angle", OPERATIONS[name](convert(values[0])))
    if name == "sqrt" and (inner := step.inputs[0]).operation in _SUMS:
        roots = (np.sqrt(one.value) for one in inner.inputs)
        yield Change("termwise", OPERATIONS[inner.operation](*roots), inner)
    if name == "inv":
        yield Change("entrywise", 1 / values[0])
        yield Change("divisor", step.value * np.linalg.det(values[0]))
    if name == "list" and len(values) > 2:
        yield from (Change("entry", np.delete(step.value, at, 0)) for at in range(len(values)))


def _of_quantity(step: Step, givens: Sequence[Given]) -> Iterator[Change]:
    value = step.value
    if math.isfinite(value):
        first = -math.floor(math.log10(abs(value)))
        for places in range(first + bool(step.inputs), first + 4):
            yield Change("rounding", round(value, places))
    if step.inputs:
        return
    if value % 1 == 0 and 1 < value < 1000:
        yield from (Change("count", value + by, step) for by in (1, -1))
    if value in (1, 2):  # part of the formula, and not of the data
        return
    for scale in 0.001, 0.01, 0.1, 10, 100, 1000:
        yield Change("scale", value * scale, step)
        if 1 < value < 1.25:  # a growth factor
            yield Change("scale", 1 + (value - 1) * scale, step)
    if 0 < value < 1:
        yield Change("complement", 1 - value, step)
    if value < 0:
        yield Change("sign", -value, step)
    is_given = any(is_same(value, given.value) for given in givens)
    for given in givens:
        for other in () if np.ndim(given.value) else (given.value, *given.forms):
            yield Change("misplaced" if is_given else "unconverted", other, given)
