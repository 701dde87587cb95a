"""Seeded property tests of computed values: how they travel, and how they are compared."""

import contextlib
import datetime as dt
import random
from collections import deque
from decimal import Decimal
from itertools import islice
from zoneinfo import ZoneInfo

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from hypothesis import given
from hypothesis import strategies as st

from grader.questions.comparison import Comparison
from grader.questions.data_forms import as_sent, for_author, for_reader
from grader.questions.data_slips import Pair, find_data_slip, gauge
from grader.questions.difference import Match
from grader.questions.kinds import describe
from grader.questions.plain_data import show_data
from grader.questions.tolerance import Tolerance
from grader.questions.types.function.domain import Domain
from grader.questions.types.function.edits import smaller, varied
from grader.sandbox.inside import wire

SEEDS = st.integers(0, 2**32)
DAYS = pd.date_range("2030-03-29", periods=8, freq="D")
COLUMNS = [
    lambda k: k * 1.1,
    lambda k: k.astype("int16"),
    lambda k: k % 2 == 0,
    lambda k: np.where(k % 3 == 0, np.nan, k / 7),
    lambda k: pd.array([None if n == 2 else n for n in k], "Int64"),
    lambda k: pd.array([None if n == 2 else n > 3 for n in k], "boolean"),
    lambda k: pd.array([None if n == 2 else f"ő{n}" for n in k], "string"),
    lambda k: pd.Index([f"<{n}>" for n in k]),
    lambda k: pd.Categorical(k, range(9, -1, -1), ordered=True),
    lambda k: pd.cut(k, [0, 3, 8]),
    lambda k: DAYS[k].where(k != 1),
    lambda k: DAYS[k].as_unit("ns") + pd.Timedelta(7),
    lambda k: DAYS[k].tz_localize("Europe/Budapest"),
    lambda k: DAYS[k].to_period("D"),
    lambda k: DAYS[k] - DAYS[0],
    lambda k: DAYS[k].date,
    lambda k: np.array([Decimal(int(n)) / 4 for n in k]),
]
OBJECTS = [
    Decimal("1.10"), dt.date(2030, 1, 2), dt.time(1, 2, 3), dt.timedelta(1, 2, 3),
    dt.datetime(2030, 10, 27, 2, 30, tzinfo=ZoneInfo("Europe/Budapest"), fold=1),
    dt.datetime(2030, 1, 2, tzinfo=dt.UTC), deque([1, 2], 5), np.float32(0.1),
    np.datetime64("2030-01"), np.array(["2030-01-01", "NaT"], "M8[ns]"), np.timedelta64(3, "h"),
    pd.Timestamp("2030-01-01 00:00:00.000000007", tz="Asia/Tokyo"), pd.Timedelta(7), pd.NaT, pd.NA,
    pd.Period("2030Q2"), pd.Interval(1, 2.5), pd.Categorical(["b", None], ["b", "a"]),
    pd.Index(["a", "b"], name="n"), pd.MultiIndex.from_tuples([(1, "a")]), pd.DataFrame(),
    pd.Series(range(8), DAYS), pd.DataFrame([[1, 2]], columns=["a", "a"]), {Decimal(1): (pd.NA,)},
    pd.DataFrame([[1, 2]], columns=pd.MultiIndex.from_tuples([("a", "x"), ("a", "y")])),
    scipy.sparse.csc_matrix([[0, 2], [3, 0]]), scipy.sparse.csr_array((2, 3)),
    frozendict(a=Decimal(1)), {frozendict(a=1): 2}, np.array([["a", "bc"]]), np.array(["é"], "T"),
]  # fmt: skip


def frame(seed):
    """A table of random columns and labels, in which `id` tells the rows apart."""
    rng = np.random.default_rng(seed)
    size = rng.integers(2, 8)
    drawn = [COLUMNS[n](rng.integers(0, 8, size)) for n in rng.integers(0, len(COLUMNS), 5)]
    table = pd.DataFrame(
        dict(zip("abcde", drawn, strict=True)) | {"id": rng.permutation(size) + 0.5}
    )
    levels = ["a", "b"][: rng.integers(0, 3)]
    return table.set_index(levels) if levels else table


def compare(got, expected, **options):
    got, expected = as_sent(got), as_sent(expected)
    found = Comparison(Tolerance(), options).fitted(expected).difference(got, expected)
    assert found is None or found.explain()
    return found and found.match


def passed(value):
    return wire.open_arguments(wire.encode((value,)))[0]


@given(SEEDS)
def test_a_table_arrives_as_it_was(seed):
    table = frame(seed)
    pd.testing.assert_frame_equal(passed(table), table, check_exact=True, check_freq=False)
    pd.testing.assert_series_equal(passed(table.c), table.c, check_exact=True, check_freq=False)
    assert compare(table, table) is None


@pytest.mark.parametrize("value", OBJECTS, ids=lambda value: type(value).__name__)
def test_an_object_arrives_as_it_was(value):
    copy = passed(value)
    assert type(copy) is type(value) and repr(copy) == repr(value)
    assert compare(copy, value, exact_types=True) is None


@given(st.sampled_from(OBJECTS), st.sampled_from(OBJECTS))
def test_different_objects_differ(one, other):
    are_missing = all(value is pd.NA or value is pd.NaT for value in (one, other))
    assert (compare(one, other) is None) == (one is other or are_missing)


@given(SEEDS)
def test_the_order_of_rows_counts_as_the_spec_says_and_that_of_columns_does_not(seed):
    table = frame(seed)
    assert compare(table.iloc[:, ::-1], table) is None
    moved = table.iloc[np.roll(np.arange(len(table)), 1)].assign(id=lambda t: t.id * (1 + 1e-15))
    assert compare(moved, table) is Match.UNDECIDED
    assert compare(moved, table, row_order=True) is Match.OTHER_VALUES
    assert compare(moved, table, row_order=False) is None
    assert compare(moved.reset_index(drop=True), table, row_order=False, index=False) is None


@given(SEEDS, st.sampled_from([True, False, None]), st.sampled_from([True, False, None]))
def test_one_changed_cell_is_wrong_whatever_the_spec_says(seed, row_order, index):
    table = frame(seed)
    changed = table.copy()
    changed.iloc[seed % len(table), -1] += 1e-8
    for answer in (changed, changed.iloc[::-1], changed.id):
        key = table if answer.ndim == 2 else table.id
        assert compare(answer, key, row_order=row_order, index=index) is Match.OTHER_VALUES


@given(st.floats(1e-3, 1e30), st.integers(-200, 200), st.sampled_from([float, np.atleast_1d]))
def test_the_default_forgives_rounding_at_any_size_and_no_more(key, ulps, form):
    assert compare(form(key * (1 + ulps * 2.2e-16)), form(key)) is None
    assert compare(form(key * (1 + 1e-6)), form(key)) is Match.OTHER_VALUES


@given(st.floats(), st.floats(), st.sampled_from([None, 0, 1e-9]), st.sampled_from([None, 0, 1e-3]))
def test_arrays_and_single_numbers_are_held_to_one_rule(got, expected, atol, rtol):
    tolerance = Tolerance(atol, rtol).fitted(expected)
    accepted = tolerance.accepts(got, expected)
    assert tolerance.accepts_each(np.array([got]), np.array([expected]))[0] == accepted
    if atol is not None and rtol is None and np.isfinite(expected):
        assert accepted == (abs(got - expected) <= atol)


@given(SEEDS, st.integers(0), st.binary(min_size=1, max_size=2))
def test_a_damaged_object_is_refused_or_can_be_judged(seed, position, junk):
    value = frame(seed) if seed % 2 else OBJECTS[seed % len(OBJECTS)]
    packed = wire.encode(value)
    position %= len(packed)
    with contextlib.suppress(wire.Malformed):
        damaged = wire.decode(packed[:position] + junk + packed[position + len(junk) :])
        assert show_data(damaged) and describe(damaged)
        for_reader(damaged), for_author(damaged, {"pandas", "decimal", "scipy.sparse"})
        found = Comparison(Tolerance(), {}).difference(damaged, as_sent(value))
        assert found is None or found.explain()


LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text("aA é1(.", max_size=5)
DATA = st.recursive(
    LEAVES | st.sampled_from([*OBJECTS, np.eye(2), np.arange(3, dtype="u1"), np.empty((0, 2))]),
    lambda inner: (
        st.lists(inner, max_size=4)
        | st.tuples(inner, inner)
        | st.dictionaries(st.integers(0, 3) | st.text("ab", max_size=1), inner, max_size=3)
        | st.sets(st.integers(0, 3))
    ),
    max_leaves=6,
).map(as_sent)


@given(DATA, DATA)
def test_any_two_values_can_be_diagnosed(got, expected):
    difference = Comparison(Tolerance(), {}).difference
    if found := difference(got, expected):
        pair = Pair(got, expected, found)
        said = [*find_data_slip([pair]), gauge(pair, lambda *two: not difference(*two))]
        assert "{kind}" not in "".join(map(str, said))


@given(DATA, DATA, SEEDS)
def test_changed_arguments_can_be_sent_and_leave_the_original_as_it_was(one, other, seed):
    arguments = (one, other)
    before, domain = wire.encode(arguments), Domain([arguments])
    assert domain.allows(arguments)
    changes = [varied(arguments, domain.ranges, random.Random(seed))]
    for changed in [*changes, *islice(smaller(arguments), 30)]:
        assert len(as_sent(changed)) == 2 and domain.allows(changed) in (True, False)
    assert wire.encode(arguments) == before
