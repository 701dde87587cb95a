"""Slips in numbers are recognised, and chance is not taken for one."""

import math
import random
from fractions import Fraction

import numpy as np
import pytest

from grader.questions.slip_wording import WORDING
from grader.questions.slips import Slip, find_slip

X = 0.7318264
ROW = np.array([3.17, -12.5, 40.25, 7.75])
GRID = np.array([[1.5, 22.25], [-31.5, 4.75]])
SURE = {
    "sign": (-X, X),
    "some_signs": (abs(GRID * ROW[:2]), GRID * ROW[:2]),
    "percent": (100 * X, X),
    "power_of_ten": (X / 1000, X),
    "factor_of_two": (X / 2, X),
    "factor": (ROW / 7, ROW),
    "degrees": (math.degrees(X), X),
    "angle_mode": (9.81 * math.sin(35), 9.81 * math.sin(math.radians(35))),
    "other_angle": (36.87, 53.13),
    "pi": (2 * math.pi * X, X),
    "logarithm": (math.log10(7), math.log(7)),
    "time_unit": (X * 60, X),
    "reciprocal": (1 / X, X),
    "complement": (1 - X, X),
    "square": (X**2, X),
    "off_by_one": ([4, 8, 1], [3, 7, 0]),
    "offset": (ROW + 0.3, ROW),
    "rounded": (0.732, X),
    "cut_off": (0.731, X),
    "imprecise": (np.float32(X), X),
    "close": (0.7341, X),
    "reshaped": (GRID.ravel(), GRID),
    "transposed": (GRID.T, GRID),
    "reversed": (ROW[::-1], ROW),
    "reordered": (np.sort(ROW), ROW),
    "end_missing": (ROW[:-1], ROW),
    "end_extra": ([0, *ROW], ROW),
}


@pytest.mark.parametrize("name", WORDING)
def test_each_slip_is_recognised(name):
    assert find_slip([SURE[name]]) == Slip(name, True)


@pytest.mark.parametrize(
    ("got", "expected", "name"),
    [(4, 2, "factor_of_two"), (3, 9, "square"), (20, 21, "off_by_one"), (50, 0.5, "percent"),
     (Fraction(2, 3), Fraction(1, 3), "factor_of_two"), ([1, -1], [-1, 1], "sign")],
)  # fmt: skip
def test_what_small_numbers_match_by_chance_is_only_something_to_check(got, expected, name):
    slip = find_slip([(got, expected)])
    assert slip == Slip(name, False)
    assert slip.words == WORDING[name][1]


def test_a_slip_must_explain_every_pair():
    assert find_slip([(6, 3), (14, 7), (0, 0)]) == Slip("factor_of_two", True)
    assert find_slip([(6, 3), (14, 7), (5, 5)]) is None
    assert find_slip([(6, 3), (3.5, 7)]) is None
    assert find_slip([([2, 1], [1, 2]), ([7, 5, 3], [3, 5, 7]), ([], [])]).id == "reversed"


def test_a_typed_whole_number_may_be_rounded_unless_the_key_is_whole():
    assert find_slip([(621, 6.214e-7)], typed=True) == Slip("power_of_ten", True)
    assert find_slip([(121, 241)], typed=True) is None


def test_only_a_typed_number_may_be_rounded():
    assert find_slip([(1.366, X)], typed=True) == Slip("reciprocal", True)
    assert find_slip([(1.366, X)]) is None


@pytest.mark.parametrize(
    "got",
    ["2", None, True, [1, [2]], {1: 2}, {2}, 2j, 10**400, math.nan, math.inf, [], ["2"], [None], 1],
    ids=lambda got: repr(got)[:12],
)
def test_anything_else_is_no_slip(got):
    assert find_slip([(got, 1)]) is find_slip([(1, got)], typed=True) is None


def test_gaps_in_the_same_places_hide_no_slip():
    assert find_slip([([math.nan, *-ROW], [math.nan, *ROW])]) == Slip("sign", True)


@pytest.mark.parametrize("digits", [1, 2, 3, 4, 6])
@pytest.mark.parametrize("size", [(), (2,), (2, 2)])
def test_an_unrelated_answer_is_rarely_said_to_be_a_slip(digits, size):
    rng = random.Random(digits)

    def draw():
        entries = [float(f"{rng.lognormvariate(0, 1.5):.{digits}g}") for _ in range(4)]
        return np.reshape(entries[: math.prod(size)], size)

    slips = [find_slip([(draw(), draw())], typed=True) for _ in range(500)]
    # That a result is close is true whatever its cause.
    assert sum(slip.is_sure and slip.id != "close" for slip in slips if slip) < 5
