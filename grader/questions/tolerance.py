"""How far a computed number may be from the key's."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

import numpy as np

from grader.questions.base import Unreadable
from grader.questions.data_forms import float_type, pieces

ATOL = 1e-12
RTOL = 1e-11
_SLIP = 1e-3  # in a large number, more than this is a lost cent or unit, and not rounding...
_LEAST_RTOL = 1e-13  # ...until floats are too coarse to tell
_CANCELLATION = 1e-14  # what subtraction loses, relative to the largest number involved
_MOST_CANCELLED = 1e-7  # relative to the number itself, or absolute for a zero
_ROUNDED_ZERO = (1e-19, 1e-14)  # what rounding leaves of a zero among ordinary numbers
# The relative and absolute defaults for floats of fewer digits, the coarsest first.
_COARSE = {
    "bfloat16": (1.6e-2, 1e-2),
    "float16": (2e-3, 1e-3),
    "float32": (1e-5, 1e-6),
    "complex64": (1e-5, 1e-6),
}
_EXACT = (int, Fraction)
_WHOLE = 2**53  # beyond it, floats skip whole numbers


@dataclass(frozen=True)
class Tolerance:
    """What the spec states. With neither, the default follows the size of the numbers."""

    absolute: float | None = None
    relative: float | None = None
    scale: float = 0  # the largest number that went into the result, or is in it
    coarse: str = ""  # the type of those numbers, if it has fewer digits than a float

    @property
    def is_default(self) -> bool:
        return self.absolute is None and self.relative is None

    def fitted(self, *values: Any) -> Tolerance:
        """For a key, and the arguments that it was computed from."""
        if self.absolute is not None:
            return self
        coarse = self.coarse or coarsest_type(values)
        return replace(self, scale=float(sizes(values).max(initial=0)), coarse=coarse)

    def allowed(self, size: Any) -> Any:
        """The largest gap from a float of this size, or from each of an array of sizes."""
        if self.absolute is not None:
            return self.absolute + self.relative * size if self.relative else self.absolute
        cancelled = np.minimum(
            _CANCELLATION * self.scale, _MOST_CANCELLED * np.where(size > _ROUNDED_ZERO[1], size, 1)
        )
        if self.relative is not None:
            return np.where(size == 0, cancelled, self.relative * size)
        if self.coarse:
            relative, absolute = _COARSE[self.coarse]
            return relative * size + absolute * min(self.scale or 1, 10)
        rounding = np.minimum(RTOL * size, np.maximum(_SLIP, _LEAST_RTOL * size))
        return np.maximum(np.maximum(rounding, cancelled), ATOL)

    def accepts(self, got: Any, expected: Any) -> bool:
        """NaN matches only NaN, and an infinity only itself."""
        if got == expected or (got != got and expected != expected):
            return True
        try:
            is_long = type(expected) is int and abs(expected) > _WHOLE
            if is_long and isinstance(got, float | complex) and math.isfinite(got.real):
                got = got if got.imag else Fraction(got.real)  # or subtracting would round the key
            if type(got) in _EXACT and type(expected) in _EXACT and self.relative:
                extra = Fraction(self.absolute or 0)
                return bool(abs(got - expected) <= extra + Fraction(self.relative) * abs(expected))
            gap, size = abs(got - expected), float(abs(expected))
            if not (math.isfinite(gap) and math.isfinite(size)):
                return False
            if self.is_default and gap <= ATOL:
                return True
            if self.is_default and type(expected) is int:  # a count is right or wrong
                gap = abs(Fraction(got) - expected) if type(got) is float else gap
                return bool(gap <= min(float(self.allowed(size)), _SLIP))
            return bool(gap <= float(self.allowed(size)))
        except OverflowError:
            return False

    def accepts_each(self, got: Any, expected: Any) -> Any:
        """As `accepts`, for two arrays of one shape."""
        kinds = {got.dtype.kind, expected.dtype.kind}
        if kinds <= set("biu"):  # subtracting could wrap around, and floats would drop digits
            same = got == expected
            if not self.is_default and not same.all():
                pairs = zip(got[~same].tolist(), expected[~same].tolist(), strict=True)
                same[~same] = [self.accepts(*pair) for pair in pairs]
            return same
        if expected.dtype.kind in "iu" and abs(expected.astype(float)).max(initial=0) >= _WHOLE:
            pairs = zip(got.ravel().tolist(), expected.ravel().tolist(), strict=True)
            return np.reshape([self.accepts(*pair) for pair in pairs], got.shape)
        wide = complex if "c" in kinds else float
        with np.errstate(all="ignore"):
            gaps = abs(np.subtract(got, expected, dtype=wide))
            if self.relative is None and self.absolute is not None:
                close = gaps <= self.absolute
            else:
                allowed = self.allowed(abs(expected.astype(wide)))
                if self.is_default and expected.dtype.kind in "iu":
                    allowed = np.minimum(allowed, _SLIP)
                close = (gaps <= allowed) & np.isfinite(gaps)
            if close.all():
                return close
            return close | (got == expected) | ((got != got) & (expected != expected))


def coarsest_type(value: Any) -> str:
    """The type of the value's numbers that have the fewest digits, if fewer than a float's."""
    types = set(map(float_type, pieces(value)))
    return next((name for name in _COARSE if name in types), "")


def sizes(value: Any) -> Any:
    """The magnitudes of the finite numbers in a value, other than its integers."""
    arrays, numbers = [], []
    for piece in pieces(value):
        if isinstance(piece, np.ndarray) and piece.dtype.kind in "fc":
            arrays.append(abs(piece).ravel())
        elif isinstance(piece, np.ndarray) and piece.dtype.kind == "O":
            arrays.append(sizes(piece.tolist()))
        elif isinstance(piece, float | complex):
            numbers.append(math.hypot(piece.real, piece.imag))
        elif isinstance(piece, Fraction) and abs(piece) < 1e300:
            numbers.append(float(abs(piece)))
    found = np.concatenate([np.array(numbers, float), *arrays])
    return found[np.isfinite(found)]


def refuse_tiny(results: Sequence[Any], options: str) -> None:
    """A tiny number is a small quantity or a rounded zero, and only its author knows which.

    `results` has a key, or what a reference returns for each case.
    """
    every = [sizes(result) for result in results]
    largest = max((found.max(initial=0) for found in every), default=0)
    doubtful = [largest] if 0 < largest < 1000 * ATOL else []
    for result, found in zip(results, every, strict=True):
        tiny = found[(found > 0) & (found < 10 * ATOL)]
        if coarse := coarsest_type(result):
            top = found.max(initial=0)
            tiny = [top] if 0 < top < 2 * _COARSE[coarse][1] else []
        elif len(tiny) < np.count_nonzero(found):
            tiny = tiny[(tiny < _ROUNDED_ZERO[0]) | (tiny > _ROUNDED_ZERO[1])]
        doubtful += list(tiny[:1])
    if doubtful:
        raise Unreadable(
            f"It holds the number {doubtful[0]:.1e}, which the default tolerance cannot tell from "
            f"wrong ones, or from 0. Give {options}."
        )
