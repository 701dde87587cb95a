"""Intervals and their unions, as different schools write them."""

import math
import re
from fractions import Fraction
from typing import NamedTuple

from grader.labels import is_label
from grader.questions.base import Unreadable
from grader.questions.reading.markup import without_markup
from grader.questions.reading.numerals import read_numeral

_MAX_LENGTH = 200
_INFINITY = re.compile(
    r"(?i)([-+]?) ?(?:∞|oo|\\infty|(?:np\.|math\.|\.)?inf|infinity|végtelen|бесконечность)"
)
_LABELLED = re.compile(r"(.+?) ?(?:[=∈]|\\in(?![a-z])| in ) ?(?=[(\[\]])")
_UNION = re.compile(r"(?<=[)\][]) ?(?:[Uu∪⋃]|\\cup|or|vagy|или) ?(?=[(\[\]])")


class Interval(NamedTuple):
    low: Fraction | float
    high: Fraction | float
    has_low: bool
    has_high: bool


def infinity(text: str) -> float | None:
    if found := _INFINITY.fullmatch(without_markup(text)):
        return -math.inf if found[1] == "-" else math.inf
    return None


def read_intervals(text: str) -> list[Interval] | None:
    """From left to right, and joined where they meet. `x ∈ [0; 1[` is `[0, 1)`."""
    text = without_markup(text).removesuffix(".")
    if len(text) > _MAX_LENGTH:
        return None
    if (head := _LABELLED.match(text)) and is_label(head[1]) and " " not in head[1]:
        text = text[head.end() :]
    try:
        pieces = list(map(_interval, _UNION.split(text)))
    except Unreadable:
        return None
    if None in pieces:
        return None
    joined: list[Interval] = []
    for piece in sorted(filter(None, pieces)):
        if joined and joined[-1].high == piece.low and (joined[-1].has_high or piece.has_low):
            joined[-1] = joined[-1]._replace(high=piece.high, has_high=piece.has_high)
        else:
            joined.append(piece)
    return joined


def _interval(text: str) -> Interval | None:
    if len(text) < 3 or text[0] not in "[(]" or text[-1] not in "])[":
        return None
    ends = [end.strip() for end in text[1:-1].split(";" if ";" in text else ",")]
    if len(ends) != 2:
        return None
    low, high = (infinity(end) or read_numeral(end) for end in ends)
    return Interval(low, high, text[0] == "[", text[-1] == "]")
