"""When two exact numbers count as the same."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from grader.questions.base import Unreadable
from grader.text import counted

ATOL = 1e-12
_TINY = 1000 * ATOL
_FLOAT_ERROR = Fraction(1, 10**14)  # relative; ATOL is below the spacing of floats from 10,000 up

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
        self.float_error = Fraction(0)
        self.decimals: int | None = options.get("decimals")
        self.figures: int | None = options.get("significant_figures")
        self.whole = bool(options.get("integer"))
        self.absolute = Fraction(str(options.get("tolerance", ATOL)))
        self.relative = Fraction(str(options.get("relative_tolerance", 0)))

    def suit(self, raw: Any, key: Any) -> None:
        """Fit the default to the reference's value, as it was given and as it was read."""
        if self.is_default:
            refuse_tiny(key, "`significant_figures` or `tolerance`")
            if any(isinstance(number, float) for number in _numbers_in(raw)):
                self.float_error = _FLOAT_ERROR

    def accepts(self, answer: Fraction, key: Fraction) -> bool:
        if answer == key:
            return True
        if self.decimals is not None:
            return _rounds_to(answer, key, self.decimals)
        if self.figures is not None and key:
            return _rounds_to(answer, key, self.figures - 1 - _exponent(key), self.figures)
        gap = abs(answer - key)
        allowed = self.relative * abs(key) or self.absolute
        return gap <= allowed or gap <= self.float_error * abs(key)

    def __str__(self) -> str:
        if self.decimals is not None:
            return f" to {counted(self.decimals, 'decimal')}"
        return f" to {counted(self.figures, 'significant figure')}" if self.figures else ""


def refuse_tiny(key: Any, options: str) -> None:
    """Such a key is a small quantity or a rounded zero, and only its author knows which."""
    largest = 0.0
    for number in _numbers_in(key):
        if not isinstance(number, int):
            if not abs(number) < _TINY:
                return
            largest = max(largest, abs(number))
    if largest:
        raise Unreadable(
            f"Its numbers are at most {float(largest):.1e}, which the default tolerance of "
            f"{ATOL:g} cannot tell from wrong ones. Give {options}."
        )


def _numbers_in(value: Any) -> Iterator[Any]:
    if isinstance(value, np.ndarray):
        value = value.ravel().tolist()
    if isinstance(value, dict | list | tuple):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers_in(item)
    elif isinstance(value, int | float | Fraction):
        yield value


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
