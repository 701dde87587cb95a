"""Texts that custom writes in several ways: times, bases, units and orders of growth."""

import re
from typing import NamedTuple

from grader.questions.reading.markup import without_markup

_HOUR = 3600
_TIME = re.compile(
    r"(?i)(?<![\w:.])(\d\d?)(?:[:.h]([0-5]\d)(?::([0-5]\d))?|(?= ?[ap]\.?m\b))"
    r"(?: ?([ap])\.?m\b\.?)?(?![\w:])"
)
_BASE_MARK = re.compile(r"\A(?:0[box]|#)|(?:_\{?(?:2|8|16)\}?|₂|₈|₁₆| ?\((?:2|8|16)\)|h)\Z")
_DIGITS = re.compile(r"[\da-f]+")
_PREFIXES = dict(zip(("", "к", "м", "мк", "н", "с", "М", "Г"), ("", *"kmμncMG"), strict=True))
_UNITS = {
    "м": "m", "с": "s", "г": "g", "ч": "h", "л": "L", "мин": "min", "моль": "mol", "рад": "rad",
    "Н": "N", "Дж": "J", "Вт": "W", "В": "V", "А": "A", "Ом": "Ω", "Па": "Pa", "Гц": "Hz",
    "Кл": "C", "К": "K", "Ф": "F", "Тл": "T", "Гн": "H", "Вб": "Wb", "эВ": "eV",
}  # fmt: skip
_SYMBOLS = {
    prefix + unit: latin_prefix + latin
    for prefix, latin_prefix in _PREFIXES.items()
    for unit, latin in _UNITS.items()
}
_ORDER = re.compile(r"(?s)([OОΘΩo]|\\?(?:Theta|Omega)) ?\((.+)\)")
_SIGNS = {"О": "O", "Theta": "Θ", "Omega": "Ω"}
_LOGARITHM = re.compile(r"\\?(?:log(?:_?2|_\{2\}|₂)?|lg|ln)")


class Time(NamedTuple):
    seconds: frozenset[int]  # after midnight, in each reading
    has_half: bool  # am or pm
    is_alone: bool  # in its text


def time_in(text: str) -> Time | None:
    text = without_markup(text)
    if len(times := list(_TIME.finditer(text))) != 1:
        return None
    found = times[0]
    hour, minute, second = (int(number or 0) for number in found.groups()[:3])
    half = (found[4] or "").lower()
    if hour > (12 if half else 24):
        return None
    if half:
        hours = {hour % 12 + 12 * (half == "p")}
    else:
        hours = {hour % 12, hour % 12 + 12} if 0 < hour <= 12 else {hour % 24}
    seconds = frozenset(one * _HOUR + minute * 60 + second for one in hours)
    is_clock = bool(half) or ":" in found[0]  # `1.10` may be a version
    return Time(seconds, bool(half), is_clock and found[0] == text)


def differ_in_base_mark(one: str, other: str) -> bool:
    """`0b0101`, `101₂` and `0101`."""
    texts = [without_markup(text).lower() for text in (one, other)]
    digits = [_BASE_MARK.sub("", text).replace(" ", "").replace("_", "") for text in texts]
    is_marked = any(map(_BASE_MARK.search, texts)) and any(map(str.isdecimal, "".join(texts)))
    are_digits = all(map(_DIGITS.fullmatch, digits))
    return is_marked and are_digits and digits[0].lstrip("0") == digits[1].lstrip("0")


def with_latin_units(text: str) -> str:
    """`м/с²` as `m/s²`. Text with other Cyrillic words stays as it is."""
    latin = re.sub("[А-яЁё]+", lambda word: _SYMBOLS.get(word[0], word[0]), text)
    return text if re.search("[А-яЁё]", latin) else latin


def order_of_growth(text: str) -> tuple[str, str]:
    """The sign, if there is one, and the formula, in which a logarithm's base does not count."""
    text = re.sub(r"\\mathcal ?\{?O\}?|𝒪", "O", without_markup(text))
    found = _ORDER.fullmatch(text)
    sign, formula = (found[1].lstrip("\\"), found[2]) if found else ("", text)
    return _SIGNS.get(sign, sign), _LOGARITHM.sub(" log ", formula).strip()
