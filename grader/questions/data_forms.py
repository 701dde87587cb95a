"""The forms that one value takes: as it is sent, as built-in data, and as an author gets it."""

import datetime as dt
import math
from collections.abc import Collection, Iterator
from typing import Any

import numpy as np

from grader.questions.base import Unreadable
from grader.sandbox.inside import wire
from grader.sandbox.inside.foreign import library_of, moments, rebuilt
from grader.sandbox.inside.standins import DICTS, Column, Foreign, Sparse, Table

_MAX_DENSE = 1_000_000


def as_sent(value: Any) -> Any:
    """An author's value, just as it would arrive from a student's process."""
    try:
        return wire.decode(wire.encode(value))
    except wire.NotPlain as error:
        raise Unreadable(f"It holds {error}, which cannot be graded.") from None
    except wire.TooLarge, wire.Malformed:
        raise Unreadable("It is too large to be graded.") from None


def pieces(value: Any) -> Iterator[Any]:
    """The value and all that it holds. An array is one piece."""
    pending = [value]
    while pending:
        yield (piece := pending.pop())
        if isinstance(piece, list | tuple | set | frozenset):
            pending += piece
        elif isinstance(piece, DICTS):
            pending += [*piece, *piece.values()]
        elif isinstance(piece, Foreign):
            pending.append(piece.value)
        elif isinstance(piece, Table):
            pending += (column.values for column in piece.columns)
        elif isinstance(piece, Sparse):
            pending.append(piece.values)


def stand_ins(value: Any) -> list[Foreign | Table | Sparse]:
    return [piece for piece in pieces(value) if isinstance(piece, Foreign | Table | Sparse)]


def libraries_in(value: Any) -> frozenset[str]:
    return frozenset(map(library_of, stand_ins(value))) - {""}


def built_in(value: Any) -> Any:
    """The value with no stand-in left: a table or a tensor is its array."""
    return rebuilt(value, _built_in)


def _built_in(value: Foreign | Table | Sparse) -> Any:
    if isinstance(value, Foreign):
        return built_in(value.value)
    if isinstance(value, Sparse):
        return value.dense() if math.prod(value.shape) <= _MAX_DENSE else value
    columns = [column.values for column in value.columns]
    if columns and all(isinstance(c, np.ndarray) and c.dtype.kind not in "mM" for c in columns):
        return columns[0] if value.kind == "Series" else np.column_stack(columns)
    columns = [cells(column) for column in value.columns]
    return columns[0] if value.kind == "Series" else list(map(list, zip(*columns, strict=True)))


def thawed(value: Any) -> Any:
    """With a dict for each frozendict that need not be hashed."""
    if isinstance(value, DICTS):
        return {name: thawed(item) for name, item in value.items()}
    return type(value)(map(thawed, value)) if isinstance(value, list | tuple) else value


def cells(column: Column) -> list[Any]:
    """A column as built-in values, with NaN for every kind of missing one."""
    values = column.values
    if isinstance(values, list):
        return [math.nan if cell is None else built_in(cell) for cell in values]
    if not isinstance(column.dtype, dt.tzinfo):
        return items_of(values)
    return [_in_zone(cell, column.dtype) for cell in items_of(values)]


def _in_zone(cell: Any, zone: dt.tzinfo) -> Any:
    is_moment = isinstance(cell, dt.datetime) and dt.MINYEAR < cell.year < dt.MAXYEAR
    return cell.replace(tzinfo=dt.UTC).astimezone(zone) if is_moment else cell


def items_of(array: Any) -> list[Any]:
    """An array's rows, or its built-in values if it has one dimension."""
    if array.ndim > 1:
        return list(array)
    return list(moments(array) if array.dtype.kind in "mM" else array.tolist())


def for_reader(value: Any) -> Any:
    """The value for a question that reads numbers or text. Numbers keep their written form."""
    return rebuilt(value, _for_reader) if stand_ins(value) else _as_printed(value)


def _for_reader(value: Foreign | Table | Sparse) -> Any:
    if not isinstance(value, Foreign):
        return _as_printed(_built_in(value))
    if value.kind == "SymPy" and value.details and isinstance(value.details[0], str):
        return value.details[0]
    if isinstance(value.value, float) and float_type(value) == "float32":
        return _as_printed(np.array(value.value, np.float32)).item()
    return for_reader(value.value)


def _as_printed(value: Any) -> Any:
    """0.1 in single precision is meant as 0.1, not as 0.10000000149."""
    is_single = isinstance(value, np.ndarray) and value.dtype == np.float32
    return value.astype(str).astype(float) if is_single else value


def float_type(piece: Any) -> str:
    """The name of the type of a piece's numbers, if it has one."""
    if isinstance(piece, Foreign):
        return str(piece.details[0]) if piece.kind == "Tensor" and piece.details else piece.kind
    return piece.dtype.name if isinstance(piece, np.ndarray) else ""


def for_author(value: Any, libraries: Collection[str]) -> Any:
    """Real objects of the libraries that the author's own values use, and else built-in data."""

    def make(stand_in: Foreign | Table | Sparse) -> Any:
        if library_of(stand_in) in libraries and libraries_in(stand_in) <= {*libraries}:
            try:
                return rebuilt(stand_in)
            except ValueError, TypeError, LookupError, AttributeError, ArithmeticError:
                pass  # its details are a student's claim; its content can still be judged
        return (
            rebuilt(stand_in.value, make) if isinstance(stand_in, Foreign) else built_in(stand_in)
        )

    return rebuilt(value, make)
