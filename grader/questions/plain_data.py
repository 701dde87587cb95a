"""Shows plain data: numbers, text, dates, arrays, tables and nested containers."""

import datetime as dt
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from grader.questions.data_forms import built_in, cells, items_of
from grader.questions.kinds import outline
from grader.results import Grid
from grader.sandbox.inside.standins import DICTS, Column, Foreign, Sparse, Table
from grader.text import printable, shorten

_TABLES = 6
_TABLE_ROWS = 10
_TABLE_COLUMNS = 12
_CELL_LENGTH = 32


class Spot(NamedTuple):
    """One cell of a table."""

    table: Table
    row: int
    column: Column


def show_data(value: Any, length: int = 2000, digits: int = 17, spots: Sequence[Spot] = ()) -> str:
    """Write a value as Python would, stopping soon after `length` characters.

    A table is drawn in columns, and includes its cell among the `spots`.
    """
    if isinstance(value, Table) and length >= 200:
        return _draw(value, digits, spots)
    pieces: list[str] = []
    _write(value, pieces, length, digits)
    return shorten("".join(pieces), length)


def _write(value: Any, pieces: list[str], room: int, digits: int) -> int:
    if isinstance(value, Foreign):
        return _write_foreign(value, pieces, room, digits)
    if isinstance(value, np.ndarray):
        value = items_of(value[: max(room, 0)])
    if isinstance(value, (*DICTS, list, tuple, set, frozenset)) and value:
        is_set = isinstance(value, set | frozenset)
        opening, closing = {list: ("[", "]"), tuple: ("(", ")")}.get(type(value), ("{", "}"))
        pieces.append(opening)
        items = sorted(value, key=lambda item: show_data(item, 50)) if is_set else value
        for index, item in enumerate(items):
            if room <= 0:
                break
            pieces.append(", " if index else "")
            room = _write(item, pieces, room - 1, digits)
            if isinstance(value, DICTS):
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
        power = math.log10(abs(value.numerator)) - math.log10(value.denominator)
        return f"≈{'-' * (value < 0)}{10 ** (power % 1):.5f}e{math.floor(power):+}"
    if isinstance(value, dt.date | dt.time | dt.timedelta):
        return str(value)
    if isinstance(value, Table):
        return f"\n{_draw(value, digits)}\n" if room >= 200 else outline(value)
    if isinstance(value, Sparse):
        is_small = np.prod(value.shape) <= 10_000
        return show_data(built_in(value), max(room, 1), digits) if is_small else outline(value)
    if isinstance(value, Column):
        return outline(value)
    return repr(value[:room] if isinstance(value, str | bytes) else value)


def grids(name: str, value: Any, digits: int = 17, spots: Sequence[Spot] = ()) -> list[Grid]:
    """A value for a page: a grid for a table, or for each of a few items if some are tables."""
    if isinstance(value, Table):
        spot = next((spot for spot in spots if spot.table is value), None)
        grid = _grid(value, digits, spot)
        grid["caption"] = f"{name} = {grid['caption']}" if name else grid["caption"]
        return [grid]
    if isinstance(value, list | tuple | dict) and len(value) <= _TABLES:
        items = list(value.items() if isinstance(value, dict) else enumerate(value))
        if any(isinstance(item, Table) for _, item in items):
            named = ((f"{name}[{show_data(key, 40)}]", item) for key, item in items)
            return [grid for label, item in named for grid in grids(label, item, digits, spots)]
    text = show_data(value, 400, digits)
    return [Grid(caption=f"{name} = {text}" if name else text, rows=[], labels=0, marked=[])]


def with_tables(entries: Mapping[str, list[Grid]]) -> dict[str, list[Grid]] | None:
    """Those of the entries that their text does not show as well."""
    return {key: some for key, some in entries.items() if any(one["rows"] for one in some)} or None


def _grid(table: Table, digits: int, spot: Spot | None) -> Grid:
    """The first rows and columns, or those around the spot."""
    start = 0 if spot is None or spot.row < _TABLE_ROWS else spot.row - _TABLE_ROWS // 2
    index, columns = table.index[:_TABLE_COLUMNS], table.columns[:_TABLE_COLUMNS]
    if spot and spot.column not in index + columns:
        columns = [*columns[: _TABLE_COLUMNS - 1], spot.column]
    drawn = []
    for column in index + columns:
        visible = cells(replace(column, values=column.values[start : start + _TABLE_ROWS]))
        texts = ["" if column.name is None else _cell(column.name, digits)]
        texts += ["…"] if start else []
        texts += (_cell(cell, digits) for cell in visible)
        texts += ["…"] if start + _TABLE_ROWS < len(table) else []
        drawn.append(texts)
    if len(columns) < len(table.columns):
        drawn.append(["…"] * len(drawn[0]))
    size = len(table) if table.kind == "Series" else f"{len(table)} × {len(table.columns)}"
    marked = (
        [spot.row - start + 1 + (start > 0), (index + columns).index(spot.column)] if spot else []
    )
    rows = list(map(list, zip(*drawn, strict=True)))
    return Grid(caption=f"{table.kind} ({size})", rows=rows, labels=len(index), marked=marked)


def _draw(table: Table, digits: int, spots: Sequence[Spot] = ()) -> str:
    (grid,) = grids("", table, digits, spots)
    widths = [max(map(len, column)) for column in zip(*grid["rows"], strict=True)]
    lines = ("  ".join(map(str.rjust, row, widths, strict=False)).rstrip() for row in grid["rows"])
    return "\n".join([grid["caption"], *filter(None, lines)])


def _cell(value: Any, digits: int) -> str:
    if isinstance(value, str):
        return printable(shorten(value, _CELL_LENGTH).replace("\n", " "))
    if isinstance(value, float) and value != value:
        return "NaN"
    return show_data(value, _CELL_LENGTH, digits).removesuffix(" 00:00:00")
