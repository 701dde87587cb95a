"""Compares and shows plain data: numbers, text, arrays and nested containers."""

import cmath
from collections.abc import Iterable
from enum import IntEnum
from fractions import Fraction
from typing import Any

import numpy as np

from grader.text import shorten

_NUMBERS = (int, float, complex, Fraction)
_SEQUENCES = (list, tuple, np.ndarray)


class Match(IntEnum):
    OTHER_SHAPE = 0
    OTHER_VALUES = 1
    SAME = 2


def match(got: Any, expected: Any, atol: float, exact_types: bool = False) -> Match:
    """Compare by absolute tolerance alone. NaN equals nothing, and True is not 1."""
    if exact_types and isinstance(expected, _SEQUENCES) and type(got) is not type(expected):
        return Match.OTHER_SHAPE
    if isinstance(expected, np.ndarray) and isinstance(got, np.ndarray):
        return _match_arrays(got, expected, atol)
    if isinstance(expected, _SEQUENCES):
        if not isinstance(got, _SEQUENCES) or len(got) != len(expected):
            return Match.OTHER_SHAPE
        pairs = zip(_items(got), _items(expected), strict=True)
        return _worst(match(one, other, atol, exact_types) for one, other in pairs)
    if isinstance(expected, dict):
        if not isinstance(got, dict) or _members(got) != _members(expected):
            return Match.OTHER_SHAPE
        return _worst(match(got[key], expected[key], atol, exact_types) for key in expected)
    if isinstance(expected, set | frozenset):
        if not isinstance(got, set | frozenset):
            return Match.OTHER_SHAPE
        same = _members(got) == _members(expected)
    elif type(expected) in _NUMBERS and type(got) in _NUMBERS:
        same = _is_close(got, expected, atol)
    elif type(got) is type(expected):
        same = got == expected
    else:
        return Match.OTHER_SHAPE
    return Match.SAME if same else Match.OTHER_VALUES


def _items(sequence: Any) -> Any:
    return (
        sequence.tolist() if isinstance(sequence, np.ndarray) and sequence.ndim == 1 else sequence
    )


def _members(keys: Iterable[Any]) -> set[tuple[bool, Any]]:
    return {(isinstance(key, bool), key) for key in keys}


def _worst(matches: Iterable[Match]) -> Match:
    return min(matches, default=Match.SAME)


def _is_close(got: Any, expected: Any, atol: float) -> bool:
    try:
        return bool(got == expected or abs(got - expected) <= atol)
    except OverflowError:
        return False


def _match_arrays(got: Any, expected: Any, atol: float) -> Match:
    if got.shape != expected.shape:
        return Match.OTHER_SHAPE
    kinds = {got.dtype.kind, expected.dtype.kind}
    if kinds <= set("iu"):  # subtracting could wrap around, and floats would drop digits
        same = (abs(got.astype(object) - expected.astype(object)) <= atol).all()
    elif "b" in kinds:
        same = (len(kinds) == 1 or not got.size) and (got == expected).all()
    else:
        wide = complex if "c" in kinds else float
        with np.errstate(all="ignore"):
            close = abs(np.subtract(got, expected, dtype=wide)) <= atol
        same = close.all() or (close | (got == expected)).all()
    return Match.SAME if same else Match.OTHER_VALUES


def has_nan(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return bool(np.isnan(value).any())
    if isinstance(value, dict | list | tuple):
        return any(map(has_nan, value.values() if isinstance(value, dict) else value))
    return isinstance(value, float | complex) and cmath.isnan(value)


def describe(value: Any) -> str:
    """Name a value's kind and shape, without its contents."""
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple | set | frozenset | dict):
        return f"a {type(value).__name__} of length {len(value)}"
    names = {bool: "a truth value", str: "a string", bytes: "bytes", type(None): "None"}
    return names.get(type(value), "a number")


def show_data(value: Any, length: int = 2000, digits: int = 17) -> str:
    """Write a value as Python would, stopping soon after `length` characters."""
    pieces: list[str] = []
    _write(value, pieces, length, digits)
    return shorten("".join(pieces), length)


def _write(value: Any, pieces: list[str], room: int, digits: int) -> int:
    if isinstance(value, np.ndarray):
        value = value[:room].tolist() if value.ndim == 1 else list(value[:room])
    if isinstance(value, dict | list | tuple | set | frozenset) and value:
        is_set = isinstance(value, set | frozenset)
        opening, closing = {list: ("[", "]"), tuple: ("(", ")")}.get(type(value), ("{", "}"))
        pieces.append(opening)
        items = sorted(value, key=lambda item: show_data(item, 50)) if is_set else value
        for index, item in enumerate(items):
            if room <= 0:
                break
            pieces.append(", " if index else "")
            room = _write(item, pieces, room - 1, digits)
            if isinstance(value, dict):
                pieces.append(": ")
                room = _write(value[item], pieces, room, digits)
        pieces.append(",)" if closing == ")" and len(value) == 1 else closing)
        return room
    if isinstance(value, float):
        value = float(f"{value:.{digits}g}") + 0.0
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) >> 4000:
        pieces.append("(a number of more than 1,200 digits)")
    else:
        pieces.append(repr(value[:room] if isinstance(value, str | bytes) else value))
    return room - len(pieces[-1])
