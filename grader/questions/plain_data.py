"""Shows plain data: numbers, text, dates, arrays, tables and nested containers."""

import datetime as dt
from dataclasses import replace
from fractions import Fraction
from typing import Any

import numpy as np

from grader.questions.data_forms import built_in, cells, items_of
from grader.sandbox.inside.standins import Column, Foreign, Sparse, Table
from grader.text import printable, shorten

_TABLE_ROWS = 10
_TABLE_COLUMNS = 12
_CELL_LENGTH = 32

_NAMES = {
    **dict.fromkeys((int, float, complex, Fraction), "a number"),
    bool: "a truth value",
    str: "a string",
    bytes: "bytes",
    type(None): "None",
    dt.date: "a date",
    dt.datetime: "a date with a time",
    dt.time: "a time of day",
    dt.timedelta: "a duration",
}
_FOREIGN_NAMES = {
    "iterator": "an iterator",
    "deque": "a deque",
    "view": "a view of a dict",
    "set view": "a view of a dict",
    "sequence": "a sequence",
    "Index": "an Index",
    "pandas array": "a pandas array",
    "Decimal": "a Decimal",
    "SymPy": "a SymPy number",
    "Timestamp": "a Timestamp",
    "Timedelta": "a Timedelta",
    "Period": "a Period",
    "Interval": "an Interval",
    "NA": "a missing value",
    "NaT": "a missing time",
}


def describe(value: Any) -> str:
    """Name a value's kind and shape, without its contents."""
    if isinstance(value, np.ndarray):
        return f"an array of shape {value.shape}"
    if isinstance(value, list | tuple | set | frozenset | dict):
        return f"a {type(value).__name__} of length {len(value)}"
    if isinstance(value, Sparse):
        return f"a sparse matrix of shape {value.shape}"
    if isinstance(value, Table) and value.kind == "Series":
        return f"a Series of length {len(value)}"
    if isinstance(value, Table):
        return f"a DataFrame of shape {len(value), len(value.columns)}"
    if not isinstance(value, Foreign):
        return _NAMES.get(type(value), "an object")
    if value.kind == "Tensor":
        return f"a tensor of shape {getattr(value.value, 'shape', ())}"
    if value.kind not in _FOREIGN_NAMES:
        return describe(value.value)
    if isinstance(value.value, list | np.ndarray):
        return f"{_FOREIGN_NAMES[value.kind]} of length {len(value.value)}"
    return _FOREIGN_NAMES[value.kind]


def show_data(value: Any, length: int = 2000, digits: int = 17, row: int = 0) -> str:
    """Write a value as Python would, stopping soon after `length` characters.

    A table is drawn in columns, and includes the row at position `row`.
    """
    if isinstance(value, Table) and length >= 200:
        return _draw(value, digits, row)
    pieces: list[str] = []
    _write(value, pieces, length, digits)
    return shorten("".join(pieces), length)


def _write(value: Any, pieces: list[str], room: int, digits: int) -> int:
    if isinstance(value, Foreign):
        return _write_foreign(value, pieces, room, digits)
    if isinstance(value, np.ndarray):
        value = items_of(value[: max(room, 0)])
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
    pieces.append(_leaf(value, room, digits))
    return room - len(pieces[-1])


def _write_foreign(value: Foreign, pieces: list[str], room: int, digits: int) -> int:
    if value.kind in ("NA", "NaT"):
        pieces.append(value.kind)
    elif value.kind in ("Decimal", "SymPy") and value.details and type(value.details[0]) is str:
        pieces.append(value.details[0][:room])
    elif value.kind in ("Tensor", "deque"):
        pieces.append(f"{value.kind.lower()}(")
        room = _write(value.value, pieces, room, digits)
        pieces.append(")")
    else:
        return _write(value.value, pieces, room, digits)
    return room - len(pieces[-1])


def _leaf(value: Any, room: int, digits: int) -> str:
    if isinstance(value, float):
        return repr(float(f"{value:.{digits}g}") + 0.0)
    if isinstance(value, int | Fraction) and max(abs(value.numerator), value.denominator) >> 4000:
        return "(a number of more than 1,200 digits)"
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        return str(value)
    if isinstance(value, Table):
        return f"\n{_draw(value, digits, 0)}\n" if room >= 200 else describe(value)
    if isinstance(value, Sparse):
        is_small = np.prod(value.shape) <= 10_000
        return show_data(built_in(value), max(room, 1), digits) if is_small else describe(value)
    if isinstance(value, Column):
        return describe(value)
    return repr(value[:room] if isinstance(value, str | bytes) else value)


def _draw(table: Table, digits: int, row: int) -> str:
    start = 0 if row < _TABLE_ROWS else row - _TABLE_ROWS // 2
    drawn = []
    for column in table.index[:_TABLE_COLUMNS] + table.columns[:_TABLE_COLUMNS]:
        visible = cells(replace(column, values=column.values[start : start + _TABLE_ROWS]))
        texts = ["" if column.name is None else _cell(column.name, digits)]
        texts += ["…"] if start else []
        texts += (_cell(cell, digits) for cell in visible)
        texts += ["…"] if start + _TABLE_ROWS < len(table) else []
        width = max(map(len, texts))
        drawn.append([text.rjust(width) for text in texts])
    lines = ["  ".join(line).rstrip() for line in zip(*drawn, strict=True)]
    return "\n".join([f"({describe(table)})", *filter(None, lines)])


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, str):
        return printable(shorten(value, _CELL_LENGTH).replace("\n", " "))
    if isinstance(value, float) and value != value:
        return "NaN"
    return show_data(value, _CELL_LENGTH, digits).removesuffix(" 00:00:00")
