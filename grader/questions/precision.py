"""When two exact numbers count as the same."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from grader.messages import Message, Words, plural
from grader.questions.data_forms import pieces
from grader.questions.tolerance import ATOL, Tolerance, coarsest_type, refuse_tiny

OPTIONS = {
    "decimals": {"type": "integer", "minimum": 0, "maximum": 15},
    "significant_figures": {"type": "integer", "minimum": 1, "maximum": 15},
    "tolerance": {"type": "number", "minimum": 0, "description": "Absolute."},
    "relative_tolerance": {"type": "number", "minimum": 0},
    "integer": {"type": "boolean"},
}


class Precision:
    def __init__(self, options: Mapping[str, Any]) -> None:
        chosen = [name for name in OPTIONS if options.get(name, False) is not False]
        if len(chosen) > 1:
            raise ValueError(f"Give only one of {' and '.join(chosen)}.")
        self.is_default = not chosen
        self.default = Tolerance()  # fitted to the key, once there is one
        self.is_computed = False  # whether the key itself was rounded, as a float is
        self.decimals: int | None = options.get("decimals")
        self.figures: int | None = options.get("significant_figures")
        self.whole = bool(options.get("integer"))
        self.absolute = Fraction(str(options.get("tolerance", ATOL)))
        self.relative = Fraction(str(options.get("relative_tolerance", 0)))

    def expect(self, sent: Any) -> None:
        """Allow for a key that was computed in single precision."""
        self.default = Tolerance(coarse=coarsest_type(sent))

    def suit(self, raw: Any, key: Any) -> None:
        """Fit the default to the reference's value, as it was given and as it was read."""
        if self.is_default:
            refuse_tiny([key], "`significant_figures` or `tolerance`")
            self.is_computed = any(map(_has_floats, pieces(raw)))
            self.default = self.default.fitted(key)

    def accepts(self, answer: Fraction, key: Fraction) -> bool:
        if answer == key:
            return True
        if self.decimals is not None:
            return _rounds_to(answer, key, self.decimals)
        if self.figures is not None and key:
            return _rounds_to(answer, key, self.figures - 1 - _exponent(key), self.figures)
        if self.is_default or self.whole:
            is_count = key.denominator == 1 and not self.is_computed
            return self.default.accepts(answer, key.numerator if is_count else key)
        return abs(answer - key) <= (self.relative * abs(key) or self.absolute)

    def last_unit(self, answer: Fraction) -> float:
        """What its last digit counts: 0.160 is read as 0.16, but was asked for to 3 decimals."""
        places = next((n for n in range(15) if 10**n % answer.denominator == 0), 15)
        if self.figures and answer:
            asked = self.figures - 1 - _exponent(answer)
            places = asked if answer * Fraction(10) ** asked % 1 == 0 else places
        unit = Fraction(10) ** -max(places, self.decimals or places)
        return float(min(unit, 2 * self.absolute) if self.absolute > Fraction(str(ATOL)) else unit)

    def rounding_faults(self, keys: Iterable[Fraction], where: str) -> Iterator[str]:
        for key in keys:
            if key.denominator < 10**6 or abs(key - key.limit_denominator(1000)) < ATOL / 10:
                continue
            nudge = abs(key) / 10**14
            if self.is_default or self.whole:
                advice = "Give `decimals`, `significant_figures` or a `tolerance`."
                yield f"{float(key)!r} must be typed to 12 decimals{where}. {advice}"
            elif not all(self.accepts(key + step, key) for step in (nudge, -nudge)):
                yield f"a rounding error decides whether {float(key)!r} passes{where}."

    @property
    def rule(self) -> Words:
        """How answers are compared, if the handout says so too."""
        if (n := self.decimals) is not None:
            return plural(
                "Answers are compared to {n} decimal.", "Answers are compared to {n} decimals.", n
            )
        if n := self.figures:
            return plural(
                "Answers are compared to {n} significant figure.",
                "Answers are compared to {n} significant figures.",
                n,
            )
        return ""

    def rounded(self, what: Message) -> Message:
        if (n := self.decimals) is not None:
            return plural("{what} to {n} decimal", "{what} to {n} decimals", n, what=what)
        if n := self.figures:
            return plural(
                "{what} to {n} significant figure",
                "{what} to {n} significant figures",
                n,
                what=what,
            )
        return what


def _has_floats(piece: Any) -> bool:
    return isinstance(piece, float) or (isinstance(piece, np.ndarray) and piece.dtype.kind == "f")


def _exponent(number: Fraction) -> int:
    """The power of ten of the leading digit."""
    guess = len(str(abs(number.numerator))) - len(str(number.denominator))
    return guess - (abs(number) < Fraction(10) ** guess)


def _rounded(number: Fraction, places: int, half_up: bool = True) -> Fraction:
    up, down = 10 ** max(places, 0), 10 ** max(-places, 0)
    size, rest = divmod(abs(number.numerator) * up, unit := number.denominator * down)
    size += 2 * rest > unit or (2 * rest == unit and (half_up or size % 2 == 1))
    return Fraction(size * down if number.numerator >= 0 else -size * down, up)


def _rounds_to(answer: Fraction, key: Fraction, places: int, figures: int | None = None) -> bool:
    own_places = figures - 1 - _exponent(answer) if figures and answer else places
    # A key exactly halfway is rounded up at school and to even by Python; both are right.
    return _rounded(answer, own_places) in (_rounded(key, places), _rounded(key, places, False))
