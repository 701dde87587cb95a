"""Finds the gravest difference between a computed value and the key."""

import datetime as dt
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import Any

import numpy as np

from grader.messages import Message
from grader.questions.data_forms import built_in, items_of
from grader.questions.difference import Difference, Match
from grader.questions.plain_data import show_data
from grader.questions.table_comparison import TableComparison, labelled, table_like
from grader.questions.tolerance import Tolerance
from grader.sandbox.inside.standins import DICTS, Foreign, Sparse, Table

TABLE_OPTIONS = {
    "row_order": {
        "description": "Whether the order of a table's rows, or of a dict, counts.",
        "type": "boolean",
    },
    "index": {"description": "Whether a table's index counts.", "type": "boolean"},
    "column_order": {
        "description": "Whether the order of a table's columns counts.",
        "type": "boolean",
        "default": False,
    },
}

_NUMBERS = (int, float, complex, Fraction)
_SEQUENCES = (list, tuple, np.ndarray)
_SETS = (set, frozenset)
_MICROSECOND = dt.timedelta(microseconds=1)
_OTHER_ORDER = Message("The items are right, but they are in another order.")
_OTHER_ZONE = Message("The times are right, but they are given in another time zone.")


@dataclass(frozen=True)
class Comparison:
    tolerance: Tolerance
    options: Mapping[str, Any]
    dict_order: bool | None = False  # whether the order of a dict counts; None if it may

    def fitted(self, *values: Any) -> Comparison:
        return Comparison(self.tolerance.fitted(*values), self.options, self.dict_order)

    def of_whole(self, got: Any, expected: Any) -> Difference | None:
        """As `difference`, for an entire answer. The order of a dict inside it never counts."""
        found = self.difference(got, expected)
        if found or self.dict_order is False or self.options.get("index") is False:
            return found
        if isinstance(got, Table) and isinstance(expected, Table):  # their rows have been compared
            return None
        own, wanted = as_mapping(got), as_mapping(expected)
        if own is None or wanted is None or not self.difference(list(own), list(wanted)):
            return None
        is_tie = not self.difference(list(own.values()), list(wanted.values()))
        is_sure = self.dict_order and (self.options.get("row_order") or not is_tie)
        match = Match.OTHER_VALUES if is_sure else Match.UNDECIDED
        return Difference(match, got, expected, remark=_OTHER_ORDER)

    def difference(self, got: Any, expected: Any, in_series: bool = False) -> Difference | None:
        """`in_series`: they are items of a list or a column, where True may stand for 1."""
        if self.options.get("exact_types") and _type_of(got) != _type_of(expected):
            return Difference(Match.OTHER_SHAPE, got, expected)
        if type(got) is np.ndarray and type(expected) is np.ndarray:
            return self._arrays(got, expected)
        if isinstance(got, Foreign) or isinstance(expected, Foreign):
            inner = _content(got, expected), _content(expected, got)
            found = self.difference(*inner, in_series)
            is_whole = found and not (found.path or found.cell)
            return replace(found, got=got, expected=expected) if found and is_whole else found
        if isinstance(got, Table) or isinstance(expected, Table):
            return self._tables(got, expected)
        if isinstance(got, Sparse) or isinstance(expected, Sparse):
            return self._sparse(got, expected)
        if isinstance(expected, _SEQUENCES) and isinstance(got, _SEQUENCES):
            return self._sequences(got, expected)
        if isinstance(expected, DICTS) and isinstance(got, DICTS):
            return self._dicts(got, expected)
        if isinstance(expected, _SETS) and isinstance(got, _SETS):
            return self._sets(got, expected)
        return self._scalars(got, expected, in_series)

    def _scalars(self, got: Any, expected: Any, in_series: bool) -> Difference | None:
        kinds = float if isinstance(got, float) else type(got), type(expected)
        if kinds[0] in _NUMBERS and kinds[1] in _NUMBERS:
            same = self.tolerance.accepts(got, expected)
        elif kinds[1] is bool and kinds[0] in _NUMBERS and got in (0, 1):
            same = bool(got) is expected
        elif kinds[0] is bool and kinds[1] in _NUMBERS and in_series:
            same = int(got) == expected
        elif isinstance(got, dt.date) and isinstance(expected, dt.date):
            return _moments(got, expected)
        elif kinds == (dt.timedelta, dt.timedelta):
            same = abs(got.total_seconds() - expected.total_seconds()) < 1.5e-6
        elif kinds[0] is kinds[1]:
            same = got == expected
        else:
            return Difference(Match.OTHER_SHAPE, got, expected)
        return None if same else Difference(Match.OTHER_VALUES, got, expected)

    def _sequences(self, got: Any, expected: Any) -> Difference | None:
        if len(got) != len(expected):
            return Difference(Match.OTHER_SHAPE, got, expected)
        items = (items_of(one) if isinstance(one, np.ndarray) else one for one in (got, expected))
        return self._gravest(zip(range(len(got)), *items, strict=True), in_series=True)

    def _gravest(
        self, pairs: Iterable[tuple[Any, Any, Any]], in_series: bool = False
    ) -> Difference | None:
        gravest = None
        for key, got, expected in pairs:
            found = self.difference(got, expected, in_series)
            if found and (gravest is None or found.match < gravest.match):
                gravest = replace(found, path=f"[{show_data(key, 40)}]{found.path}")
                if found.match is Match.OTHER_SHAPE:
                    break
        return gravest

    def _arrays(self, got: Any, expected: Any) -> Difference | None:
        if got.shape != expected.shape:
            return Difference(Match.OTHER_SHAPE, got, expected)
        kinds = got.dtype.kind + expected.dtype.kind
        if "m" in kinds or "M" in kinds:
            return self._sequences(got, expected)
        if "b" in kinds:
            is_refused = kinds != "bb" and self.options.get("exact_types")
            same = (got == expected) & (not is_refused)
        else:
            same = self.tolerance.accepts_each(got, expected)
        if same.all():
            return None
        place = np.unravel_index(np.argmin(same), same.shape)
        path = f"[{', '.join(map(str, place))}]"
        return Difference(Match.OTHER_VALUES, got[place].item(), expected[place].item(), path)

    def _sparse(self, got: Any, expected: Any) -> Difference | None:
        if not (isinstance(got, Sparse) and isinstance(expected, Sparse)):
            sparse, other = (got, expected) if isinstance(got, Sparse) else (expected, got)
            if _outline(other) != sparse.shape:  # or it could be too large to fill in
                return Difference(Match.OTHER_SHAPE, got, expected)
            dense = (one.dense() if one is sparse else one for one in (got, expected))
            return self.difference(next(dense), next(dense))
        if got.shape != expected.shape:
            return Difference(Match.OTHER_SHAPE, got, expected)
        places = np.union1d(got.places, expected.places)
        filled = [np.zeros(len(places), one.values.dtype) for one in (got, expected)]
        for values, one in zip(filled, (got, expected), strict=True):
            values[np.searchsorted(places, one.places)] = one.values
        if found := self._arrays(*filled):
            place = np.unravel_index(places[int(found.path[1:-1])], got.shape)
            return replace(found, path=f"[{', '.join(map(str, place))}]")
        return None

    def _dicts(self, got: Mapping[Any, Any], expected: Mapping[Any, Any]) -> Difference | None:
        own, wanted = (list(one) for one in (got, expected))
        pairs, lacking, extra = self._paired(own, wanted)
        if lacking or extra:
            return Difference(Match.OTHER_SHAPE, got, expected, detail=_members(lacking, extra))
        return self._gravest((key, got[key], expected[other]) for key, other in pairs)

    def _sets(self, got: Any, expected: Any) -> Difference | None:
        _, lacking, extra = self._paired(list(got), list(expected))
        if lacking or extra:
            return Difference(Match.OTHER_VALUES, got, expected, detail=_members(lacking, extra))
        return None

    def _paired(
        self, own: list[Any], wanted: list[Any]
    ) -> tuple[list[tuple[Any, Any]], list[Any], list[Any]]:
        """Pair the members of two sets. Also return those that are lacking, and those too many."""
        unused = {key: key for key in own}
        pairs, lacking = [], []
        for key in wanted:
            if key in unused and not self.difference(unused[key], key, in_series=True):
                pairs.append((unused.pop(key), key))
            else:
                lacking.append(key)
        extra = sorted(unused, key=_rank)
        lacking.sort(key=_rank)
        # Equal but for rounding or type, and so not found by their hashes.
        if len(extra) == len(lacking) and not any(
            map(self.difference, extra, lacking, strict=False)
        ):
            return pairs + list(zip(extra, lacking, strict=True)), [], []
        return pairs, lacking, extra

    def _tables(self, got: Any, expected: Any) -> Difference | None:
        if isinstance(expected, DICTS) and (mapping := labelled(got)) is not None:
            return self._dicts(mapping, expected)
        if not isinstance(expected, Table):
            found = self.difference(built_in(got), expected)
            return replace(found, got=got) if found and not found.path else found
        if (table := table_like(got, expected)) is None:
            return Difference(Match.OTHER_SHAPE, got, expected)
        options = self.options
        if isinstance(got, DICTS):
            options = {"row_order": False, **options}
        return TableComparison(
            self.difference, self.tolerance, options, table, expected
        ).difference()


def as_mapping(value: Any) -> Mapping[Any, Any] | None:
    """A dict, or a Series with distinct labels."""
    if isinstance(value, Table):
        return labelled(value)
    return value if isinstance(value, DICTS) else None


def sorted_ways(items: Iterable[Any]) -> set[str]:
    """Which of "up" and "down" the items are in order for."""
    try:
        pairs = list(pairwise(map(built_in, items)))
        ways = {"up": all(a <= b for a, b in pairs), "down": all(a >= b for a, b in pairs)}
    except TypeError, ValueError:  # they have no order
        return set()
    return {way for way, holds in ways.items() if holds}


def is_ranking(key: Any) -> bool:
    """Whether it is a Series that was sorted by its values, other than by `value_counts`."""
    if not isinstance(key, Table) or (items := labelled(key)) is None or len(items) < 3:
        return False
    is_counted = key.columns[0].name in ("count", "proportion")
    return len(sorted_ways(items.values())) == 1 and not (is_counted or "up" in sorted_ways(items))


def _type_of(value: Any) -> Any:
    """What `exact_types` compares."""
    if isinstance(value, Foreign) and value.kind in ("float16", "float32"):
        return float
    if isinstance(value, Foreign) and value.kind == "text array":
        return np.ndarray
    if isinstance(value, Foreign | Table):
        return value.kind
    return float if type(value) in _NUMBERS else set if type(value) is frozenset else type(value)


def _content(value: Any, other: Any) -> Any:
    if not isinstance(value, Foreign):
        return value
    if value.kind == "set view" and isinstance(other, _SETS):
        try:
            return set(value.value)
        except TypeError:  # the items of a dict that holds lists
            return value.value
    return value.value


def _outline(value: Any) -> tuple[int, ...]:
    """The shape of an array, or of a list of numbers or of equally long rows."""
    if isinstance(value, np.ndarray):
        return tuple(value.shape)
    if not isinstance(value, list | tuple):
        return ()
    rows = {len(row) if isinstance(row, _SEQUENCES) else None for row in value}
    return (len(value), *(length for length in rows if length is not None))


def _moments(got: dt.date, expected: dt.date) -> Difference | None:
    """A date is its midnight. A time with a zone never equals one without."""
    one, other = (
        day if isinstance(day, dt.datetime) else dt.datetime.combine(day, dt.time())
        for day in (got, expected)
    )
    offsets = one.utcoffset(), other.utcoffset()
    gap = one.replace(tzinfo=None) - other.replace(tzinfo=None)
    if offsets[0] == offsets[1] and abs(gap) <= _MICROSECOND:
        return None
    if offsets[0] is None or offsets[1] is None or gap != offsets[0] - offsets[1]:
        return Difference(Match.OTHER_VALUES, got, expected)
    return Difference(Match.UNDECIDED, got, expected, remark=_OTHER_ZONE)


def _rank(member: Any) -> Any:
    """Sorts members of any type, and those that are nearly equal alike."""
    member = built_in(member)
    if isinstance(member, tuple):
        return 0, [_rank(item) for item in member]
    if isinstance(member, frozendict | frozenset):
        return 0, sorted(map(_rank, member.items() if isinstance(member, frozendict) else member))
    if isinstance(member, int | float | Fraction) and -1e300 < member < 1e300:
        return 1, float(f"{float(member):.9g}")
    if isinstance(member, dt.date) and not isinstance(member, dt.datetime):
        member = dt.datetime.combine(member, dt.time())
    return 2, "" if isinstance(member, float) and math.isnan(member) else str(member)[:1000]


def _members(lacking: list[Any], extra: list[Any]) -> Message:
    if lacking and extra:
        return Message(
            "It lacks {wanted}, and should not have {unwanted}.",
            wanted=show_data(lacking[0], 80),
            unwanted=show_data(extra[0], 80),
        )
    if lacking:
        return Message("It lacks {wanted}.", wanted=show_data(lacking[0], 80))
    return Message("It should not have {unwanted}.", unwanted=show_data(extra[0], 80))
