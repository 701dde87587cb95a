"""Recognises common slips in numbers and arrays of numbers, with no help from the author.

A slip is stated as a fact only if chance would hardly give it. Otherwise it is worded as something
to check. No message has a number of the key in it, or says in which direction a factor lies.
"""

import math
from collections.abc import Callable, Iterable, Iterator
from decimal import Decimal
from fractions import Fraction
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from grader.messages import Message, Words, plural, sentences
from grader.questions.slip_wording import WORDING

Floats = NDArray[np.float64]

_SURE = 1 / 100  # the chance of a match below which a slip is stated as a fact
_RARE = 1 / 300  # an uncommon slip is not even suggested above this
_FLOAT_ERROR = 1e-6  # relative, and enough for float32
_MAX_SLACK = 0.02  # relative; a number that is rounded more coarsely matches too much
_CLOSE = 0.02
_MAX_SIZE = 100_000
_SCALES = 10.0 ** np.arange(13)[:, None]  # a row for each number of decimals
_WITNESSES = 12  # entries that are weighed as evidence

_COMMON_FACTORS = {
    "sign": [-1.0],
    "percent": [100.0],
    "power_of_ten": [10.0**power for power in range(1, 19)],
    "factor_of_two": [2.0],
}
_RARE_FACTORS = {
    "degrees": [180 / math.pi],
    "pi": [math.pi, 2 * math.pi],
    "logarithm": [math.log(10), math.log(2), math.log2(10)],
    "time_unit": [60.0, 3600.0, 3.6],
}
# What a calculator in the wrong mode makes of a sine, cosine or tangent of a round angle.
_WRONG_MODE = [
    function(angle) / function(math.radians(angle))
    for function in (math.sin, math.cos, math.tan)
    for angle in range(5, 90, 5)
]


class Slip(NamedTuple):
    id: str
    is_sure: bool

    @property
    def words(self) -> Words:
        finding, advice = WORDING[self.id]
        return sentences(finding if self.is_sure else "", advice)


def find_slip(pairs: Iterable[tuple[Any, Any]], typed: bool = False) -> Slip | None:
    """The one slip that explains every (got, expected) pair, or None.

    Any values may be passed: only real numbers and regular arrays of them are looked at. Pairs
    that agree may be among them, and count against a slip that would have changed them.
    `typed` results may have been rounded to their last digit.
    """
    arrays = []
    for got, expected in pairs:
        if (a := as_floats(got)) is None or (b := as_floats(expected)) is None:
            return None
        arrays.append((a, b))
    if sum(max(a.size, b.size) for a, b in arrays) not in range(1, _MAX_SIZE):
        return None
    with np.errstate(all="ignore"):
        return next(_slips(arrays, typed), None)


def count_wrong(wrong: int, total: int) -> Message:
    return plural(
        "{n} of {total} entries is wrong.", "{n} of {total} entries are wrong.", wrong, total=total
    )


def as_floats(value: Any) -> Floats | None:
    try:
        array = np.asarray(value)
        is_real = array.dtype.kind in "iuf" or (
            array.dtype == object and all(isinstance(entry, Real) for entry in array.flat)
        )
        return array.astype(float) if is_real else None
    except ValueError, TypeError, OverflowError:  # ragged, or beyond a float
        return None


def _slips(pairs: list[tuple[Floats, Floats]], typed: bool) -> Iterator[Slip]:
    if any(got.shape != expected.shape for got, expected in pairs):
        yield from _of_arrangement(pairs, typed)
        return
    got, expected = (np.concatenate([pair[side].ravel() for pair in pairs]) for side in (0, 1))
    known = np.isfinite(got) & np.isfinite(expected)
    if not np.array_equal(got[~known], expected[~known], equal_nan=True):
        return
    entries = _Entries(got[known], expected[known], typed)
    if not entries.changed.any():
        return
    yield from entries.of_rounding()
    # [1, -1] for [-1, 1] is a sign, or an order. Neither is then stated as a fact.
    rivals = [*entries.of_value(), *_of_arrangement(pairs, typed)]
    if rivals:
        families = {slip.id in _ARRANGEMENTS for slip in rivals}
        yield rivals[0]._replace(is_sure=rivals[0].is_sure and len(families) == 1)
    yield from entries.of_last_resort()


class _Entries:
    """All the numbers of all the pairs, side by side."""

    def __init__(self, got: Floats, expected: Floats, typed: bool) -> None:
        self.got, self.expected = got, expected
        self.gap = abs(got - expected)
        self.changed = self.gap > 1e-14 * abs(expected)
        self.slack = _slack(got, typed)
        if typed:  # 621 for 621.4
            self.slack = np.maximum(self.slack, _slack_of_whole(got) * (expected % 1 != 0))
        self.are_whole = not (got % 1).any() and not (expected % 1).any()
        # Entries that repeat add no evidence.
        changed = np.flatnonzero(self.changed)
        self.witnesses = changed[np.unique(got[changed], return_index=True)[1]][-_WITNESSES:]
        simplicities = [_simplicity(got[index]) for index in self.witnesses]
        self.simplicity = math.prod(simplicities)
        # A number that is rounded, or lies near the key, also matches more by chance.
        self.chance = math.prod(
            min(1, max(simplicity, 2 * self.slack[index] / self.gap[index]))
            for index, simplicity in zip(self.witnesses, simplicities, strict=True)
        )

    def are(self, predicted: Floats) -> bool:
        return bool((abs(self.got - predicted) <= self.slack).all())

    def are_scaled(self, factors: Iterable[float]) -> bool:
        both_ways = np.array([way for factor in factors for way in (factor, 1 / factor)])
        # One entry rules out nearly all of them at once.
        one = self.witnesses[0]
        near = abs(self.got[one] - self.expected[one] * both_ways) <= self.slack[one]
        return any(self.are(self.expected * factor) for factor in both_ways[near])

    def of_rounding(self) -> Iterator[Slip]:
        if self.are_whole or (len(self.witnesses) == 1 and not self.got[self.witnesses[0]]):
            return
        for name, cuts in _CUTS.items():
            shorter = np.concatenate([cut(self.expected * _SCALES) / _SCALES for cut in cuts])
            if (abs(self.got - shorter) <= 1e-14 * abs(shorter)).all(axis=1).any():
                yield Slip(name, self.simplicity <= _SURE)

    def of_value(self) -> Iterator[Slip]:
        got, expected, is_sure = self.got, self.expected, self.chance <= _SURE
        if self.are_whole and set(got - expected) in ({1}, {-1}):
            # A count that goes wrong in any way often ends up near the key.
            yield Slip("off_by_one", len(self.witnesses) > 2)
        if (self.gap <= self.slack).all():
            return
        yield from (
            Slip(name, is_sure) for name, f in _COMMON_FACTORS.items() if self.are_scaled(f)
        )
        if self.are(1 / expected):
            yield Slip("reciprocal", is_sure)
        for whole in 1, 100:
            is_share = (expected >= 0).all() and (expected <= whole).all()
            if is_share and self.are(whole - expected):
                yield Slip("complement", is_sure)
        if self.are(expected**2) or self.are(np.sqrt(expected)):
            yield Slip("square", is_sure)
        if self.chance <= _RARE:
            yield from (Slip(name, True) for name, f in _RARE_FACTORS.items() if self.are_scaled(f))
            for turn in 90, 180:
                if ((expected > 0) & (expected < turn)).all() and self.are(turn - expected):
                    yield Slip("other_angle", True)
        if self.chance * len(_WRONG_MODE) <= _SURE * 5 and self.are_scaled(_WRONG_MODE):
            yield Slip("angle_mode", self.chance * len(_WRONG_MODE) <= _RARE)

    def of_last_resort(self) -> Iterator[Slip]:
        """These fit their own constant to the numbers, or fit many causes."""
        got, expected = self.got, self.expected
        if self.are(np.copysign(expected, got)) and (got * expected < 0).any():
            yield Slip("some_signs", self.chance <= _SURE)
        if (self.gap <= _FLOAT_ERROR * abs(expected)).all() and not self.are_whole:
            yield Slip("imprecise", True)
        largest = int(abs(expected).argmax())
        ratio, shift = got[largest] / expected[largest], got[largest] - expected[largest]
        # The entry that gave the constant is no evidence, and its rounding spreads to the others.
        is_sure = self.chance / _simplicity(got[largest]) <= _SURE
        if len(set(expected)) > 1 and (self.gap > 4 * self.slack).any():
            if (abs(got - expected - shift) <= self.slack + self.slack[largest]).all():
                yield Slip("offset", is_sure)
            spread = self.slack + self.slack[largest] * abs(expected / expected[largest])
            is_scaled = (abs(got - expected * ratio) <= spread).all()
            if is_scaled and ratio and len(set(expected) - {0}) > 1:
                yield Slip("factor", is_sure)
        if self.chance <= _RARE / 10 and 1 / 13 < abs(ratio) < 13:
            simple = Fraction(ratio).limit_denominator(12)
            if simple != 1 and abs(simple.numerator) <= 12 and self.are(expected * float(simple)):
                yield Slip("factor", False)
        if not self.are_whole and (self.gap <= _CLOSE * abs(expected)).all():
            yield Slip("close", True)


def _is_transposed(got: Floats, expected: Floats, slack: Floats) -> bool:
    return _agree(got, expected.swapaxes(-1, -2) if expected.ndim > 1 else expected, slack)


def _is_reversed(got: Floats, expected: Floats, slack: Floats) -> bool:
    axes = [None, *range(expected.ndim)]
    return any(_agree(got, np.flip(expected, axis), slack) for axis in axes)


def _is_reshaped(got: Floats, expected: Floats, slack: Floats) -> bool:
    return _agree(got.ravel(), expected.ravel(), slack.ravel())


def _is_reordered(got: Floats, expected: Floats, slack: Floats) -> bool:
    order = np.argsort(got, axis=None)
    return got.shape == expected.shape and _agree(
        got.ravel()[order], np.sort(expected, axis=None), slack.ravel()[order]
    )


def _lacks_an_end(got: Floats, expected: Floats, slack: Floats) -> bool:
    return expected.ndim > 0 and any(_agree(got, e, slack) for e in (expected[1:], expected[:-1]))


def _has_extra_end(got: Floats, expected: Floats, slack: Floats) -> bool:
    ends = slice(1, None), slice(-1)
    return got.ndim > 0 and any(_agree(got[end], expected, slack[end]) for end in ends)


_ARRANGEMENTS = {
    "reshaped": _is_reshaped,
    "transposed": _is_transposed,
    "reversed": _is_reversed,
    "reordered": _is_reordered,
    "end_missing": _lacks_an_end,
    "end_extra": _has_extra_end,
}


def _of_arrangement(pairs: list[tuple[Floats, Floats]], typed: bool) -> Iterator[Slip]:
    if not any(got.ndim or expected.ndim for got, expected in pairs):
        return
    slacks = [_slack(got, typed) for got, _ in pairs]
    fitting = [
        name
        for name, holds in _ARRANGEMENTS.items()
        if all(holds(*pair, slack) for pair, slack in zip(pairs, slacks, strict=True))
    ]
    if not fitting:
        return
    moved = [
        got.ravel() if got.shape != expected.shape else got[abs(got - expected) > slack]
        for (got, expected), slack in zip(pairs, slacks, strict=True)
    ]
    if all(got.shape == expected.shape for got, expected in pairs) and not any(map(len, moved)):
        return
    witnesses = np.unique(np.concatenate(moved))
    chance = math.prod(map(_simplicity, witnesses[np.isfinite(witnesses)][-_WITNESSES:]))
    yield from (Slip(name, chance <= _SURE) for name in fitting)


def _agree(got: Floats, predicted: Floats, slack: Floats) -> bool:
    if got.shape != predicted.shape:
        return False
    same = (got == predicted) | (np.isnan(got) & np.isnan(predicted))
    return bool((same | (abs(got - predicted) <= slack)).all())


def _half_up(numbers: Floats) -> Floats:
    halves: Floats = np.copysign(np.floor(abs(numbers) + 0.5), numbers)
    return halves


_CUTS: dict[str, list[Callable[[Floats], Floats]]] = {
    "rounded": [_half_up, np.round],
    "cut_off": [np.trunc, np.floor],
}


def _slack(got: Floats, typed: bool) -> Floats:
    """How far each entry may be from what a slip predicts. A whole number counts as exact."""
    exact = np.where(got % 1 == 0, 1e-12, _FLOAT_ERROR) * np.where(np.isfinite(got), abs(got), 0)
    if not typed:
        return np.asarray(exact)
    units = [10.0 ** _digits(entry)[1] if entry % 1 > 0 else 0 for entry in got.flat]
    rounding = np.minimum(0.6 * np.reshape(units, got.shape), _MAX_SLACK * abs(got))
    return np.asarray(np.maximum(exact, rounding))


def _slack_of_whole(got: Floats) -> Floats:
    """A whole number of three figures or more may have been rounded to them."""
    return np.array([0.6 * 10.0**last * (size >= 100) for size, last in map(_digits, got)])


def _digits(number: float) -> tuple[int, int]:
    """1200 is (12, 2), and 0.25 is (25, -2)."""
    _, digits, exponent = Decimal(f"{number:.12g}").normalize().as_tuple()
    return int("".join(map(str, digits))), int(exponent)


def _simplicity(number: float) -> float:
    """The chance of hitting this number by accident: high for 2, 500 and 1/3, low for 7.318."""
    size = _digits(number)[0]
    fraction = Fraction(number).limit_denominator(1000)
    if fraction and math.isclose(fraction, number, rel_tol=1e-9):
        size = min(size, abs(fraction.numerator) * fraction.denominator)
    return 1 / (size + 3)
