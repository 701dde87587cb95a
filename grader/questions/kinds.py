"""Names a value's kind and shape, without its contents."""

import datetime as dt
from fractions import Fraction
from typing import Any

import numpy as np

from grader.messages import Message, Words
from grader.sandbox.inside.standins import DICTS, Foreign, Sparse, Table

# By type, or by the kind of a stand-in.
_NAMES: dict[type | str, Words] = {
    **dict.fromkeys((int, float, complex, Fraction), Message("a number")),
    bool: Message("a truth value"),
    str: Message("a string"),
    bytes: "bytes",
    type(None): "None",
    dt.date: Message("a date"),
    dt.datetime: Message("a date with a time"),
    dt.time: Message("a time of day"),
    dt.timedelta: Message("a duration"),
    "SymPy": Message("a SymPy number"),
    "NA": Message("a missing value"),
    "NaT": Message("a missing time"),
    **{
        kind: Message("an object of type {type}", type=kind)
        for kind in ("Decimal", "Timestamp", "Timedelta", "Period", "Interval")
    },
}
_SIZED = (*DICTS, list, tuple, set, frozenset)


def describe(value: Any) -> Words:
    """Sentences must take it in the nominative, in any language."""
    if isinstance(value, np.ndarray):
        return Message("an array of shape {shape}", shape=str(value.shape))
    if isinstance(value, _SIZED):
        return _of_length(type(value).__name__, len(value))
    if isinstance(value, Sparse):
        return Message("a sparse matrix of shape {shape}", shape=str(value.shape))
    if isinstance(value, Table) and value.kind == "Series":
        return _of_length(value.kind, len(value))
    if isinstance(value, Table):
        return Message("a DataFrame of shape {shape}", shape=str(_shape(value)))
    if isinstance(value, Foreign):
        return _NAMES.get(value.kind) or _describe_foreign(value)
    return _NAMES.get(type(value), Message("an object"))


def _describe_foreign(value: Foreign) -> Words:
    if value.kind == "Tensor":
        return Message("a tensor of shape {shape}", shape=str(getattr(value.value, "shape", ())))
    if not isinstance(value.value, list | np.ndarray):
        return describe(value.value)
    length = len(value.value)
    match value.kind:
        case "iterator":
            return Message("an iterator of length {length}", length=length)
        case "view" | "set view":
            return Message("a view of a dict of length {length}", length=length)
        case "text array":
            return Message("an array of strings of length {length}", length=length)
        case "deque":
            return _of_length(value.kind, length)
    return Message("a sequence of length {length}", length=length)


def _of_length(name: str, length: int) -> Message:
    return Message("a {type} of length {length}", type=name, length=length)


def outline(value: Any) -> str:
    """The same as code, which needs no translation: `<list (3,)>`."""
    name = value.kind if isinstance(value, Foreign | Table | Sparse) else type(value).__name__
    shape = _shape(value)
    return f"<{name} {shape}>" if shape else f"<{name}>"


def _shape(value: Any) -> tuple[int, ...]:
    if isinstance(value, Foreign):
        return _shape(value.value)
    if isinstance(value, Table):
        return (len(value),) if value.kind == "Series" else (len(value), len(value.columns))
    return (len(value),) if isinstance(value, _SIZED) else getattr(value, "shape", ())
