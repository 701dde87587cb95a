"""Numbers and choices with a likely reading and a second one.

The likely reading is graded. Where it loses points that the second would earn, a person decides.
"""

from fractions import Fraction
from typing import Any

import numpy as np


class DoubtfulFraction(Fraction):
    second: Fraction | None = None


class DoubtfulFloat(float):
    second: float | None = None


class DoubtfulSet(frozenset[str]):
    second: frozenset[str] | None = None


def doubtful(likely: Fraction, second: Fraction) -> Fraction:
    if likely == second:
        return likely
    number = DoubtfulFraction(likely)
    number.second = second
    return number


def second_reading(answer: Any) -> Any:
    """The answer with each doubtful number read the other way, or None if it has none."""
    if isinstance(answer, DoubtfulFraction | DoubtfulFloat | DoubtfulSet):
        return answer.second
    if isinstance(answer, np.ndarray) and answer.dtype == object:
        other = second_reading(answer.tolist())
        return None if other is None else np.array(other, dtype=object)
    if isinstance(answer, dict):
        values = second_reading(list(answer.values()))
        return None if values is None else dict(zip(answer, values, strict=True))
    if isinstance(answer, list):
        others = list(map(second_reading, answer))
        if any(other is not None for other in others):
            pairs = zip(answer, others, strict=True)
            return [item if other is None else other for item, other in pairs]
    return None
