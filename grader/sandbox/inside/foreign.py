"""Turns the objects of libraries into stand-ins, and back.

A library is imported only to make one of its objects again, and nothing is evaluated.
"""

import array
import contextlib
import datetime as dt
import math
import re
import sys
from collections import deque
from collections.abc import Callable, ItemsView, KeysView, Mapping, Sequence, ValuesView
from decimal import Decimal
from fractions import Fraction
from importlib import import_module
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from .standins import DICTS, Column, Foreign, Sparse, Table

_PANDAS_DTYPE = re.compile(
    r"object|str|string|boolean|U?Int\d+|Float\d+|period\[[\w-]+\]|interval\[\w+, \w+\]"
)
_SPARSE_KIND = re.compile(r"(?:bsr|coo|csc|csr|dia|dok|lil)_(?:array|matrix)")
_TORCH_DTYPE = re.compile(r"bool|b?float\d+|u?int\d+|complex\d+")


def stand_in(value: Any) -> Any:
    """Return what stands for the value, or NotImplemented if nothing does."""
    for base in type(value).__mro__:
        convert = _BY_LIBRARY.get(base.__module__.partition(".")[0])
        if convert and (converted := convert(value)) is not NotImplemented:
            return converted
    if isinstance(value, Decimal):
        number = Fraction(value) if value.is_finite() else float(value)
        return Foreign("Decimal", number, (str(value),))
    if isinstance(value, deque):
        return Foreign("deque", list(value), (value.maxlen,))
    if isinstance(value, KeysView | ItemsView):
        return Foreign("set view", list(value))
    if isinstance(value, ValuesView):
        return Foreign("view", list(value))
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, array.array | Sequence):
        return Foreign("sequence", list(value))
    return NotImplemented


def known_zone(zone: dt.tzinfo | None, offset: dt.timedelta | None) -> dt.tzinfo | None:
    """The time zone as one of the standard library's two kinds."""
    if name := getattr(zone, "key", None) or getattr(zone, "zone", None):
        return ZoneInfo(name)
    return None if offset is None else dt.timezone(offset)


def _from_sympy(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    text, number = str(value), None
    if getattr(value, "is_Boolean", False) and text in ("True", "False"):
        return Foreign("SymPy", bool(value), (text,))
    if getattr(value, "is_Rational", False):
        number = int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))
    elif getattr(value, "is_number", False):
        try:
            both = complex(value)
        except TypeError:  # it has no numerical value
            return text
        return Foreign("SymPy", both if both.imag else both.real, (text,))
    return text if number is None else Foreign("SymPy", number, (text,))


def _from_mpmath(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if not hasattr(value, "imag"):
        return NotImplemented
    return complex(value) if value.imag else float(value.real)


def _from_torch(value: Any) -> Any:
    if not isinstance(value, sys.modules["torch"].Tensor):
        return NotImplemented
    dtype = str(value.dtype).removeprefix("torch.")
    dense = value.detach().to_dense()
    content = (dense.float() if dtype == "bfloat16" else dense).numpy(force=True)
    details = (dtype, value.requires_grad)
    return Foreign("Tensor", content if content.ndim else content.item(), details)


def _from_scipy(value: Any) -> Any:
    if not hasattr(value, "tocoo"):
        return NotImplemented
    entries = value.tocoo(copy=True)
    entries.sum_duplicates()
    coordinates = entries.coords if hasattr(entries, "coords") else (entries.row, entries.col)
    shape = tuple(map(int, value.shape))
    places = np.ravel_multi_index(coordinates, shape)
    return Sparse(type(value).__name__, shape, places, entries.data)


def _from_pandas(value: Any) -> Any:
    pd = sys.modules["pandas"]
    if isinstance(value, pd.DataFrame | pd.Series):
        index, frequency = _levels(value.index), getattr(value.index, "freqstr", None)
        if value.ndim == 1:
            return Table("Series", [_column(value.name, value)], index, [], frequency)
        columns = [_column(name, column) for name, column in value.items()]
        return Table("DataFrame", columns, index, _levels(value.columns), frequency)
    if isinstance(value, pd.MultiIndex):
        return Foreign("Index", value.tolist(), tuple(_levels(value)))
    if isinstance(value, pd.Index):
        return Foreign("Index", value.to_numpy(), tuple(_levels(value)))
    if isinstance(value, pd.api.extensions.ExtensionArray):
        return Foreign("pandas array", value.to_numpy(), (_column(None, value),))
    if value is pd.NaT or value is pd.NA:
        return Foreign("NaT" if value is pd.NaT else "NA", math.nan)
    if isinstance(value, pd.Timestamp):
        return Foreign("Timestamp", value.to_pydatetime(warn=False), (value.nanosecond, value.unit))
    if isinstance(value, pd.Timedelta):
        return Foreign("Timedelta", value.to_pytimedelta(), (value.to_timedelta64(),))
    if isinstance(value, pd.Period):
        return Foreign("Period", str(value), (value.ordinal, value.freqstr))
    if isinstance(value, pd.Interval):
        return Foreign("Interval", (value.left, value.right, value.closed))
    return NotImplemented


def _levels(index: Any) -> list[Column]:
    return [_column(name, index.get_level_values(n)) for n, name in enumerate(index.names)]


def _column(name: Any, values: Any) -> Column:
    pd, dtype = sys.modules["pandas"], values.dtype
    if isinstance(dtype, np.dtype) and dtype.kind in "biufcmM":
        return Column(name, values.to_numpy())
    if isinstance(dtype, pd.DatetimeTZDtype):
        zone = known_zone(dtype.tz, dtype.tz.utcoffset(None)) or dt.UTC
        return Column(name, pd.DatetimeIndex(values).tz_convert(None).to_numpy(), zone)
    cells = values.tolist()
    if isinstance(dtype, pd.CategoricalDtype):
        described: Any = (_column(None, dtype.categories), bool(dtype.ordered))
    else:
        described = str(dtype) if _PANDAS_DTYPE.fullmatch(str(dtype)) else "object"
    if str(dtype) != "object":  # there, None and NaN stay as they were put in
        for position in np.flatnonzero(pd.isna(values)):
            cells[position] = None
    return Column(name, cells, described)


_BY_LIBRARY: dict[str, Callable[[Any], Any]] = {
    "mpmath": _from_mpmath,
    "pandas": _from_pandas,
    "scipy": _from_scipy,
    "sympy": _from_sympy,
    "torch": _from_torch,
}


def library_of(value: Foreign | Table | Sparse) -> str:
    """The module that it takes to make this object again."""
    if isinstance(value, Foreign):
        return _MAKERS.get(value.kind, ("",))[0]
    return "pandas" if isinstance(value, Table) else "scipy.sparse"


def rebuilt(value: Any, make: Callable[[Any], Any] | None = None) -> Any:
    """A copy of the value with each stand-in replaced: by `make` of it, or by the real object."""
    kind = type(value)
    if kind in (Foreign, Table, Sparse):
        return (make or _real)(value)
    if kind in DICTS:
        return kind((rebuilt(key, make), rebuilt(item, make)) for key, item in value.items())
    if kind in (list, tuple, set, frozenset):
        return kind(rebuilt(item, make) for item in value)
    return value


def _real(value: Foreign | Table | Sparse) -> Any:
    if not (name := library_of(value)):
        assert isinstance(value, Foreign)
        return rebuilt(value.value)
    library = import_module(name)
    if isinstance(value, Foreign):
        return _MAKERS[value.kind][1](library, rebuilt(value.value), *value.details)
    return _table(library, value) if isinstance(value, Table) else _sparse(library, value)


def _sparse(scipy: Any, matrix: Sparse) -> Any:
    coordinates = np.unravel_index(matrix.places, matrix.shape)
    entries = scipy.coo_array((matrix.values.copy(), coordinates), shape=matrix.shape)
    return getattr(scipy, matrix.kind)(entries) if _SPARSE_KIND.fullmatch(matrix.kind) else entries


def _tensor(torch: Any, content: Any, dtype: str, requires_grad: bool) -> Any:
    kind = getattr(torch, dtype) if _TORCH_DTYPE.fullmatch(dtype) else None
    return torch.tensor(content, dtype=kind, requires_grad=requires_grad)


def _table(pd: Any, table: Table) -> Any:
    columns = [_series(pd, column) for column in table.columns]
    if table.kind == "Series":
        made = columns[0]
    else:
        made = pd.DataFrame(dict(enumerate(columns)), index=range(len(table)))
        made.columns = _index(pd, table.header)
    made.index = _index(pd, table.index)
    if table.frequency and isinstance(made.index, pd.DatetimeIndex | pd.TimedeltaIndex):
        # A calendar with holidays of its own cannot be made from its name.
        with contextlib.suppress(ValueError):
            made.index.freq = table.frequency
    return made


def _index(pd: Any, levels: Sequence[Column]) -> Any:
    if len(levels) > 1:
        return pd.MultiIndex.from_arrays([_index(pd, [level]) for level in levels])
    labels = _series(pd, levels[0])
    if labels.dtype == np.int64 and np.array_equal(labels, np.arange(len(labels))):
        return pd.RangeIndex(len(labels), name=labels.name)
    return pd.Index(labels, dtype=labels.dtype, tupleize_cols=False)


def _series(pd: Any, column: Column) -> Any:
    values, name, dtype = rebuilt(column.values), rebuilt(column.name), column.dtype
    if isinstance(dtype, dt.tzinfo):
        return pd.Series(values, name=name).dt.tz_localize("UTC").dt.tz_convert(dtype)
    if isinstance(dtype, tuple):
        dtype = pd.CategoricalDtype(_index(pd, dtype[:1]), dtype[1])
    elif dtype is not None and not _PANDAS_DTYPE.fullmatch(dtype):
        dtype = "object"
    return pd.Series(values, name=name, dtype=dtype, copy=True)


def _timestamp(pd: Any, moment: dt.datetime, nanosecond: int, unit: str) -> Any:
    return pd.Timestamp(moment).as_unit(unit).replace(nanosecond=nanosecond)


def _sympy_number(sympy: Any, number: Any, text: str) -> Any:
    return sympy.Rational(number) if type(number) in (int, Fraction) else number


# A Foreign's kind -> the module that makes the object, and how.
_MAKERS: dict[str, tuple[str, Callable[..., Any]]] = {
    "Decimal": ("decimal", lambda module, number, text: module.Decimal(text)),
    "deque": ("collections", lambda module, items, most: module.deque(items, most)),
    "float16": ("numpy", lambda np, number: np.float16(number)),
    "float32": ("numpy", lambda np, number: np.float32(number)),
    "NumPy time": ("numpy", lambda np, moment, array: array[0]),
    "text array": ("numpy", lambda np, texts, varies: np.array(texts, "T" if varies else "U")),
    "SymPy": ("sympy", _sympy_number),
    "Tensor": ("torch", _tensor),
    "Index": ("pandas", lambda pd, labels, *levels: _index(pd, levels)),
    "pandas array": ("pandas", lambda pd, cells, column: _series(pd, column).array),
    "NA": ("pandas", lambda pd, nan: pd.NA),
    "NaT": ("pandas", lambda pd, nan: pd.NaT),
    "Timestamp": ("pandas", _timestamp),
    "Timedelta": ("pandas", lambda pd, span, exact: pd.Timedelta(rebuilt(exact))),
    "Period": ("pandas", lambda pd, text, number, freq: pd.Period(ordinal=number, freq=freq)),
    "Interval": ("pandas", lambda pd, ends: pd.Interval(*ends)),
}


def moments(array: Any) -> Any:
    """NumPy's dates or durations as Python's, to the microsecond. NaT becomes NaN."""
    unit = np.datetime_data(array.dtype)[0]
    if unit == "ns":
        array = array.astype(f"{array.dtype.char}8[us]")
    cells = array.astype(object)
    cells[np.isnat(array)] = math.nan
    return cells.tolist()
