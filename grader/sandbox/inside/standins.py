"""Stand-ins for the objects of libraries, which the grader can judge without importing those.

Building one checks it, since its fields may come from a student's process.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

DICTS = (dict, frozendict)  # neither is a subclass of the other

_MAX_SPARSE_SIDE = 10_000_000


def _require(condition: bool) -> None:
    if not condition:
        raise ValueError("an impossible object")


def _is_vector(value: Any, kinds: str) -> bool:
    return type(value) is np.ndarray and value.ndim == 1 and value.dtype.kind in kinds


@dataclass(frozen=True)
class Foreign:
    """An object that counts as the built-in `value`, such as a tensor or a Decimal."""

    kind: str
    value: Any
    details: tuple[Any, ...] = ()  # what else it takes to make the object again

    def __post_init__(self) -> None:
        _require(type(self.kind) is str and len(self.kind) < 30 and type(self.details) is tuple)


@dataclass(frozen=True, eq=False)
class Column:
    """A column of a table, or one level of its labels."""

    name: Any
    values: Any  # an array; or a list, with None where a value is missing
    dtype: Any = None  # a name, a time zone, or (a Column of categories, whether they are ordered)

    def __post_init__(self) -> None:
        _require(type(self.values) is list or _is_vector(self.values, "biufcmM"))


@dataclass(frozen=True, eq=False)
class Table:
    kind: str  # "DataFrame" or "Series"
    columns: list[Column]
    index: list[Column]
    header: list[Column]  # the columns' labels, with their types and the names of their levels
    frequency: str | None = None

    def __post_init__(self) -> None:
        for group in (self.columns, self.index, self.header):
            _require(type(group) is list and all(type(one) is Column for one in group))
        _require(self.kind == "DataFrame" or (self.kind == "Series" and len(self.columns) == 1))
        _require(bool(self.index))
        _require(len({len(one.values) for one in self.columns + self.index}) == 1)

    def __len__(self) -> int:
        return len(self.index[0].values)


@dataclass(frozen=True, eq=False)
class Sparse:
    kind: str  # SciPy's name for it, such as "csr_matrix"
    shape: tuple[int, ...]
    places: Any  # the positions of the values in the flattened matrix
    values: Any

    def __post_init__(self) -> None:
        _require(type(self.kind) is str and type(self.shape) is tuple and 0 < len(self.shape) <= 2)
        _require(all(type(side) is int and 0 <= side <= _MAX_SPARSE_SIDE for side in self.shape))
        _require(_is_vector(self.places, "i") and _is_vector(self.values, "biufc"))
        _require(len(self.places) == len(self.values))
        _require(bool(((self.places >= 0) & (self.places < math.prod(self.shape))).all()))

    def dense(self) -> Any:
        array = np.zeros(self.shape, self.values.dtype)
        array.flat[self.places] = self.values
        return array
