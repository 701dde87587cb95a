"""Compares DataFrames and Series: columns by label, rows as the spec says."""

import datetime as dt
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from grader.messages import Message
from grader.questions.data_forms import built_in, cells, items_of
from grader.questions.difference import Difference, Match
from grader.questions.plain_data import Spot, show_data
from grader.questions.tolerance import Tolerance
from grader.sandbox.inside.standins import DICTS, Column, Foreign, Table

_ROW_ORDER = Message("The rows are right, but they are in another order.")
_INDEX = Message("The values are right, but the index differs.")
_BOTH = Message("The values are right, but the rows are in another order and the index differs.")
_MISLABELLED = Message("The values do not have the right labels.")
_COLUMN_ORDER = Message("The columns are right, but they are in another order.")
_OTHER_COLUMNS = Message("The table does not have the right columns.")
_OTHER_LENGTH = Message("The table does not have the right number of rows.")
_NO_TIME = dt.timedelta(0)

Pairs = list[tuple[Column, Column]]  # the answer's column, and the key's


@dataclass(frozen=True)
class TableComparison:
    compare: Callable[[Any, Any, bool], Difference | None]  # two cells, or two arrays of them
    tolerance: Tolerance
    options: Mapping[str, Any]
    got: Table
    expected: Table

    def difference(self) -> Difference | None:
        got, expected = self.got, self.expected
        row_order, index = self.options.get("row_order"), self.options.get("index")
        columns = _paired(got, expected)
        # `groupby` can put its keys in the index or in columns.
        is_moved = columns is None
        if columns is None and (columns := _paired(_flat(got), _flat(expected))) is None:
            return _other_columns(got, expected)
        if len(got) != len(expected):
            detail = Message(
                "It has {got} where {expected} are needed.", got=len(got), expected=len(expected)
            )
            return Difference(Match.OTHER_SHAPE, got, expected, "", _OTHER_LENGTH, detail)
        labels = list(zip(got.index, expected.index, strict=False))
        has_index = not is_moved and len(got.index) == len(expected.index)
        in_place = self._first_cell(columns, got.kind)
        if has_index and _is_right(in_place) and not self._first_cell(labels):
            return self._column_order(got, expected) or in_place
        # Either the rows moved with their labels, or the labels differ.
        moved = self._first_cell(labels + columns, got.kind, len(labels), any_order=True)
        if has_index and _is_right(moved):
            is_ignored = index is False and _is_right(in_place)
            found = None if is_ignored else _by_spec(_ROW_ORDER, row_order) or moved
        elif has_index and index is not False and self._are_labels(got, expected):
            is_only_labels = _is_right(in_place) and moved and moved.remark
            return replace(moved, remark=_MISLABELLED) if moved and is_only_labels else moved
        elif _is_right(in_place):
            found = _by_spec(_INDEX, index) or in_place
        elif _is_right(unordered := self._first_cell(columns, got.kind, any_order=True)):
            # Rows that were numbered anew differ in their order alone.
            is_renumbered = has_index and not self._first_cell(labels) and not index
            if is_renumbered or index is False:
                found = _by_spec(_ROW_ORDER, row_order) or unordered
            elif row_order is False:
                found = _by_spec(_INDEX, index) or unordered
            else:
                found = _by_spec(_BOTH, row_order, index)
        else:
            return self._likeliest(columns, in_place, unordered)
        if _is_right(found) and not is_moved:
            return self._column_order(got, expected) or found
        return found

    def _column_order(self, got: Table, expected: Table) -> Difference | None:
        is_moved = self.options.get("column_order") and _names(got) != _names(expected)
        return _by_spec(_COLUMN_ORDER, True) if is_moved else None

    def _are_labels(self, got: Table, expected: Table) -> bool:
        """Whether both indexes say what each row is about, so that they are part of the answer."""
        if _is_numbering(got) or _is_numbering(expected):
            return False
        labels = list(zip(got.index, expected.index, strict=True))
        return got.kind == "Series" or not self._first_cell(labels, any_order=True)

    def _likeliest(
        self, columns: Pairs, in_place: Difference | None, unordered: Difference | None
    ) -> Difference | None:
        """Where order is free, blame a row that is wrong, not one that has merely moved."""
        if self.options.get("row_order") or not in_place:
            return in_place
        right = [pair for pair in columns if not self._first_cell([pair], any_order=True)]
        if not right or any(not self._first_cell([pair]) for pair in right):
            return in_place
        others = [pair for pair in columns if pair not in right]
        return self._first_cell(right + others, "DataFrame", any_order=True) or unordered

    def _first_cell(
        self, pairs: Pairs, kind: str = "", labels: int = 0, any_order: bool = False
    ) -> Difference | None:
        """The first `labels` pairs are levels of the index."""
        if not pairs:
            return None
        sides = [(_values(one), _values(other)) for one, other in pairs]
        rows = other_rows = np.arange(len(sides[0][0]))
        if any_order:
            rows, other_rows = self._sorted_rows(sides)
        first = None
        for number, (own, wanted) in enumerate(sides):
            position, found = self._in_column(_taken(own, rows), _taken(wanted, other_rows))
            if found is None:
                continue
            row = int(rows[position])
            cell = (row,) if kind == "Series" else (row, pairs[number][0].name)
            spots = (
                Spot(self.got, row, pairs[number][0]),
                Spot(self.expected, int(other_rows[position]), pairs[number][1]),
            )
            match = max(found.match, Match.OTHER_VALUES)
            found = replace(found, match=match, path="", cell=cell, spots=spots)
            if number < labels and not _is_right(found):
                got, expected = show_data(found.got, 80), show_data(found.expected, 80)
                detail = Message(
                    "Row {row} has the label {got} where {expected} is needed.",
                    row=row + 1,
                    got=got,
                    expected=expected,
                )
                return replace(found, remark=_MISLABELLED, detail=detail, cell=())
            if first is None or (found.match, row) < (first.match, first.cell[0]):
                first = found
        return first

    def _in_column(self, own: Any, wanted: Any) -> tuple[int, Difference | None]:
        if isinstance(own, np.ndarray) and isinstance(wanted, np.ndarray):
            found = self.compare(own, wanted, True)
            return int(found.path[1:-1]) if found else 0, found
        undecided: tuple[int, Difference | None] = 0, None
        for position, (one, other) in enumerate(zip(_listed(own), _listed(wanted), strict=True)):
            if type(one) is str and type(other) is str and one == other:
                continue
            if not _is_right(found := self.compare(one, other, True)):
                return position, found and replace(found, got=one, expected=other)
            undecided = (position, found) if found else undecided
        return undecided

    def _sorted_rows(self, sides: Sequence[tuple[Any, Any]]) -> tuple[Any, Any]:
        """An order for each table's rows, in which rows that are equal but for rounding meet."""
        ranks = [self._ranks([*_listed(own), *_listed(wanted)]) for own, wanted in sides]
        keys = np.array([near for near, _ in ranks] + [exact for _, exact in ranks])[::-1]
        own, wanted = np.hsplit(keys, 2)
        return np.lexsort(own), np.lexsort(wanted)

    def _ranks(self, values: list[Any]) -> tuple[Any, Any]:
        """Number the values twice: with close numbers alike, and with only equal ones alike."""
        numbers = np.array([_as_float(value) for value in values], float)
        distinct, exact = np.unique(numbers, return_inverse=True)
        is_apart = ~self.tolerance.accepts_each(distinct[1:], distinct[:-1])
        near = np.concatenate([[0], np.cumsum(is_apart)])[exact]
        others = np.flatnonzero(np.isnan(numbers))
        texts = [_as_text(values[position]) for position in others]
        numbered = {text: number for number, text in enumerate(sorted(set(texts)), len(values))}
        near[others] = [numbered[text] for text in texts]
        return near, exact


def _as_float(value: Any) -> float:
    is_held = isinstance(value, float) or (
        isinstance(value, int | Fraction) and -(2**53) < value < 2**53
    )
    return float(value) if is_held else np.nan


def _as_text(value: Any) -> str:
    if isinstance(value, dt.datetime):
        return str(value.replace(tzinfo=None) - dt.datetime.min - (value.utcoffset() or _NO_TIME))
    if isinstance(value, dt.date):
        return str(value - dt.date.min)
    return value if isinstance(value, str) else show_data(value, 200, 9)


def _is_right(found: Difference | None) -> bool:
    return found is None or found.match is Match.UNDECIDED


def _by_spec(remark: Message, *counts: bool | None) -> Difference | None:
    """A difference in things of which the spec says that they count, do not, or nothing."""
    if any(counts):
        return Difference(Match.OTHER_VALUES, remark=remark)
    return Difference(Match.UNDECIDED, remark=remark) if None in counts else None


def _values(column: Column) -> Any:
    is_numeric = isinstance(column.values, np.ndarray) and column.values.dtype.kind not in "mM"
    return column.values if is_numeric else cells(column)


def _listed(values: Any) -> list[Any]:
    return items_of(values) if isinstance(values, np.ndarray) else values


def _taken(values: Any, rows: Any) -> Any:
    return values[rows] if isinstance(values, np.ndarray) else [values[row] for row in rows]


def _names(table: Table) -> list[str]:
    """Each column's label, as a text that is the same for equal labels. A Series' name is free."""
    return [""] if table.kind == "Series" else [_label(column.name) for column in table.columns]


def _label(name: Any) -> str:
    name = built_in(name)
    if isinstance(name, tuple):
        return f"({', '.join(map(_label, name))})"
    if isinstance(name, dt.date):
        return _as_text(name)
    is_whole = isinstance(name, float | bool) and float(name).is_integer()
    return show_data(int(name) if is_whole else name, 10_000, 12)


def _paired(got: Table, expected: Table) -> Pairs | None:
    """In the answer's order. Columns that share a label pair up in turn."""
    if Counter(_names(got)) != Counter(_names(expected)):
        return None
    waiting: dict[str, list[Column]] = {}
    for name, column in reversed(list(zip(_names(expected), expected.columns, strict=True))):
        waiting.setdefault(name, []).append(column)
    return [(one, waiting[name].pop()) for name, one in zip(_names(got), got.columns, strict=True)]


def _flat(table: Table) -> Table:
    named = [level for level in table.index if level.name is not None]
    return replace(table, columns=named + table.columns)


def _other_columns(got: Table, expected: Table) -> Difference:
    own, wanted = Counter(_names(got)), Counter(_names(expected))
    if lacking := list(wanted - own):
        name = expected.columns[_names(expected).index(lacking[0])].name
        detail = Message("It lacks the column {column}.", column=show_data(name, 60))
    else:
        name = got.columns[_names(got).index(next(iter(own - wanted)))].name
        detail = Message("It should not have the column {column}.", column=show_data(name, 60))
    return Difference(Match.OTHER_SHAPE, got, expected, "", _OTHER_COLUMNS, detail)


def _is_numbering(table: Table) -> bool:
    """Whether the index looks like the row numbers that pandas gives by itself."""
    level = table.index[0]
    is_whole = isinstance(level.values, np.ndarray) and level.values.dtype.kind in "iu"
    return len(table.index) == 1 and level.name is None and is_whole


def labelled(series: Table) -> dict[Any, Any] | None:
    """A Series as a dict, if it can be one."""
    levels = [cells(level) for level in series.index]
    labels = levels[0] if len(levels) == 1 else list(zip(*levels, strict=True))
    try:
        is_mapping = series.kind == "Series" and len(set(labels)) == len(labels)
    except TypeError:
        return None
    return dict(zip(labels, cells(series.columns[0]), strict=True)) if is_mapping else None


def table_like(got: Any, expected: Table) -> Table | None:
    """The answer as a table of the key's kind, if nothing that counts is missing from it."""
    if isinstance(got, Table):
        return got if got.kind == expected.kind else None
    if isinstance(got, DICTS) and expected.kind == "Series":
        depth = len(expected.index)
        is_nested = depth > 1 and all(type(key) is tuple and len(key) == depth for key in got)
        levels = [[key[n] for key in got] for n in range(depth)] if is_nested else [list(got)]
        index = [Column(None, level) for level in levels]
        return Table("Series", [Column(None, list(got.values()))], index, [])
    if not isinstance(got, list | tuple | np.ndarray):
        return None
    rows = items_of(got) if isinstance(got, np.ndarray) else list(got)
    if expected.kind == "Series":
        return numbered_table("Series", {None: rows}, len(rows))
    width = len(expected.columns)
    rows = [row.value if isinstance(row, Foreign) else row for row in rows]
    if _names(expected) != list(map(str, range(width))) or not all(
        isinstance(row, list | tuple | np.ndarray) and len(row) == width for row in rows
    ):
        return None
    rows = [_listed(row) for row in rows]
    return numbered_table("DataFrame", {n: [r[n] for r in rows] for n in range(width)}, len(rows))


def numbered_table(kind: str, columns: Mapping[Any, list[Any]], length: int) -> Table:
    made = [Column(name, values) for name, values in columns.items()]
    return Table(kind, made, [Column(None, np.arange(length))], [])
