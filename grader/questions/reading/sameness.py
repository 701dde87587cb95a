"""Tells the differences from a key that come only from typing: case, spacing and notation."""

import math
import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from enum import Enum, auto
from itertools import islice
from typing import Any

from grader.messages import Message
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import DoubtfulFloat
from grader.questions.reading.markup import without_markup
from grader.questions.reading.numerals import read_numeral
from grader.text import shorten
lazy from grader.algebra import AlgebraError, AmbiguousError, Expressions
lazy from grader.questions.reading import conventions
lazy from grader.questions.reading.intervals import infinity, read_intervals
lazy from grader.questions.reading.mentions import mentions_items, mentions_text

_MAX_FORMULA = 200  # characters
_MAX_PAIRINGS = 250_000

_SPACING = re.compile(r"(?<!\d) | (?!\d)")  # `1 2` is not `12`
# `2024-01-05`, `1/2/2024`, `1.10`, `007` and `and/or` are text, however they could be read.
_IS_FORMULA = re.compile(r"[+*^√π]|\b(?:sqrt|ln|log|exp|sin|cos|tan|pi)\b|\\frac|\A-?\w+/\d+\Z")
_OF_A_SET = re.compile(r"[<>≤≥≠∪∖∈ℝ{\\]|\bR\b|[)\]][^)\]]*[(\[]")
_MAY_BE_PRINTED = re.compile(r"\([^][∞a-z;]*\)|\[[^()∞a-z;]*\]")  # a tuple or a list
_LETTERS = re.compile(r"[^\W\d_]")
_WORD = re.compile(r"[^\W\d_]+")
_SHORT_WORDS = re.compile(r"an?|[ai][st]|b[ey]|i[fn]|no|o[fnr]|to|up|az|és|да|не|на|[ивс]")
_GENOTYPE = re.compile(r"(?i)(?:(.)\1)+")
_YES_OR_NO = ("yes", "no", "igen", "nem", "да", "нет")
_VARIABLE = re.compile(r"(?<![A-Za-z\\])[A-Za-df-z](?![A-Za-z])")


TRUTHS = dict.fromkeys(["true", "t", "yes", "y", "igen", "igaz", "да", "верно", "истина"], True)
TRUTHS |= dict.fromkeys(["false", "f", "no", "n", "nem", "hamis", "нет", "неверно", "ложь"], False)


class _Finding(Enum):
    SAME = auto()
    DIFFERENT = auto()
    UNDECIDED = auto()


def _unmarked(text: str) -> str:
    return unicodedata.normalize("NFC", without_markup(text))


def folded(text: str) -> str:
    """The text without its letter case, spacing, markup and closing stop."""
    text = _SPACING.sub("", " ".join(_unmarked(text).casefold().split()))
    return text.removesuffix(".").removesuffix(";") if text.strip(".;") else text


def is_recased(answer: str, key: str) -> bool:
    """Of texts that fold alike: whether case differs in a symbol, as in `mW`, `CO` or `Aa`."""
    letters = iter(_LETTERS.findall(_unmarked(answer)))
    for word in _WORD.findall(_unmarked(key)):
        typed = "".join(islice(letters, len(word)))
        if typed == word:
            continue
        is_ordinary = (
            (word.islower() and (len(word) > 2 or _SHORT_WORDS.fullmatch(word)))
            or (word.istitle() and (len(word) > 3 or word.lower() in ("the", *_YES_OR_NO)))
            or (word.isupper() and word.lower() in ("yes", "true", "false"))
        )
        is_even = typed.islower() or typed.isupper() or typed.istitle()
        if not is_ordinary or not is_even or _GENOTYPE.fullmatch(word) or len(key.strip()) == 1:
            return True
    return False


def as_compared(answer: Any, key: Any, same: Callable[[Any, Any], bool], exact_text: bool) -> Any:
    """The answer, in which each piece that only respells the key's has become the key's."""
    speller = _Speller(same, exact_text)
    respelt = speller.respelt(answer, key)
    if speller.doubtful and same(respelt, key):
        raise Ambiguous(
            Message(
                "`{text}` cannot be checked as it is written, so staff must read it.",
                text=shorten(speller.doubtful, 60),
            )
        )
    return respelt


class _Speller:
    def __init__(self, same: Callable[[Any, Any], bool], exact_text: bool) -> None:
        self.same = same
        self.exact_text = exact_text
        self.doubtful = ""  # a piece that may or may not be the key's

    def respelt(self, answer: Any, key: Any) -> Any:
        respelt = self._respelt(answer, key)
        is_collection = isinstance(key, list | tuple | set | frozenset | dict)
        if not is_collection or self.exact_text or isinstance(answer, dict) or respelt is key:
            return respelt
        if isinstance(answer, set | frozenset) and not isinstance(key, set | frozenset):
            return respelt  # its order, and so its text, differs from run to run
        if mentions_items(answer, key) and not self.same(respelt, key):
            self.doubtful = answer if isinstance(answer, str) else str(answer)
            return key
        return respelt

    def _respelt(self, answer: Any, key: Any) -> Any:
        if isinstance(answer, DoubtfulFloat):
            return float(answer)
        if isinstance(key, str) and isinstance(answer, str):
            return key if self._is_same_text(answer, key) else answer
        if isinstance(key, set | frozenset) and isinstance(answer, list | tuple | set | frozenset):
            return key if self._is_same_set(answer, key) else self._as_set(answer)
        if isinstance(key, dict) and isinstance(answer, dict):
            names = self._names(answer, key)
            return {
                name: self.respelt(value, key.get(name))
                for name, value in zip(names, answer.values(), strict=True)
            }
        if type(answer) in (list, tuple):
            is_paired = isinstance(key, list | tuple) and len(key) == len(answer)
            return type(answer)(
                map(self.respelt, answer, key if is_paired else [None] * len(answer), strict=False)
            )
        return answer

    def _names(self, answer: dict[Any, Any], key: dict[Any, Any]) -> list[Any]:
        unused = {
            folded(name): name for name in key if isinstance(name, str) and name not in answer
        }
        if self.exact_text or not unused:
            return list(answer)
        names = [
            unused.pop(folded(name), name) if isinstance(name, str) and name not in key else name
            for name in answer
        ]
        for typed, name in zip(answer, names, strict=True):
            if typed != name and len(_LETTERS.findall(name)) > 1 and is_recased(typed, name):
                self.doubtful = typed
        return names

    @staticmethod
    def _as_set(items: Any) -> Any:
        try:
            return set(items)
        except TypeError:
            return items

    def _is_same_set(self, answer: Any, key: Any) -> bool:
        """Each item is one of the key's, and each of the key's has an item of its own."""
        if len(answer) * len(key) > _MAX_PAIRINGS:
            return False
        found = set()
        for item in answer:
            twins = [member for member in key if self.same(item, member)]
            twins = twins or [one for one in key if self.same(self.respelt(item, one), one)]
            if not twins:
                return False
            found.add(next((twin for twin in twins if twin not in found), twins[0]))
        return len(found) == len(key)

    def _is_same_text(self, answer: str, key: str) -> bool:
        if answer == key or self.exact_text:
            return answer == key
        found = _compare_texts(answer, key)
        if found is _Finding.UNDECIDED:
            self.doubtful = answer
        return found is not _Finding.DIFFERENT


def _compare_texts(answer: str, key: str) -> _Finding:
    """Each way to understand the two is tried. What none understands may still be right."""
    if folded(answer) == folded(key):
        return _Finding.UNDECIDED if is_recased(answer, key) else _Finding.SAME
    by_convention = _as_times, _as_digits, _as_units, _as_orders
    for compare in _as_truths, _as_infinities, _as_intervals, *by_convention, _as_formulas:
        if (found := compare(answer, key)) is not None:
            return found
    return _Finding.UNDECIDED if mentions_text(answer, key) else _Finding.DIFFERENT


def _as_truths(answer: str, key: str) -> _Finding | None:
    first = _WORD.match(_unmarked(answer))
    if folded(key) not in TRUTHS or not first or (said := TRUTHS.get(first[0].casefold())) is None:
        return None
    if said != TRUTHS[folded(key)]:
        return _Finding.DIFFERENT if folded(answer) in TRUTHS else None
    # `True` may be what a program prints, and `N` a newton.
    is_sure = folded(answer) in TRUTHS and folded(key) in _YES_OR_NO
    return _Finding.SAME if is_sure else _Finding.UNDECIDED


def _as_infinities(answer: str, key: str) -> _Finding | None:
    if not (wanted := infinity(key)) or not (given := infinity(answer)):
        return None
    return _Finding.SAME if given == wanted else _Finding.DIFFERENT


def _as_intervals(answer: str, key: str) -> _Finding | None:
    if not (wanted := read_intervals(key)):
        return None
    if not (given := read_intervals(answer)):
        return (
            _Finding.UNDECIDED if _OF_A_SET.search(without_markup(answer)) else None
        )  # 0 <= x < 1
    if given != wanted:
        return _Finding.DIFFERENT
    may_be_printed = len(wanted) == 1 and _MAY_BE_PRINTED.fullmatch(key) and "∈" not in answer
    return _Finding.UNDECIDED if may_be_printed else _Finding.SAME


def _as_times(answer: str, key: str) -> _Finding | None:
    wanted, given = conventions.time_in(key), conventions.time_in(answer)
    if not wanted or not given or not wanted.is_alone:
        return None
    if not wanted.seconds & given.seconds:
        return _Finding.DIFFERENT if given.is_alone else None
    # Without am or pm, `3:10` may be a ratio or a duration.
    is_sure = given.is_alone and len(wanted.seconds | given.seconds) == 1
    return _Finding.SAME if is_sure and (wanted.has_half or given.has_half) else _Finding.UNDECIDED


def _as_digits(answer: str, key: str) -> _Finding | None:
    """The mark of a base may or may not be wanted."""
    return _Finding.UNDECIDED if conventions.differ_in_base_mark(answer, key) else None


def _as_units(answer: str, key: str) -> _Finding | None:
    given, wanted = map(conventions.with_latin_units, (answer, key))
    if (given, wanted) == (answer, key):
        return None
    found = _compare_texts(given, wanted)
    if "/" in key:  # a lone letter may be no unit
        return found
    return None if found is _Finding.DIFFERENT else _Finding.UNDECIDED


def _as_orders(answer: str, key: str) -> _Finding | None:
    (sign, given), (wanted_sign, wanted) = map(conventions.order_of_growth, (answer, key))
    if not sign and not wanted_sign:
        return None
    found = _Finding.SAME if folded(given) == folded(wanted) else _as_formulas(given, wanted)
    if found in (None, _Finding.DIFFERENT):
        return None
    is_sure = sign == wanted_sign and set(_VARIABLE.findall(given)) <= set(wanted)
    return found if is_sure else _Finding.UNDECIDED


def _as_formulas(answer: str, key: str) -> _Finding | None:
    if max(len(answer), len(key)) > _MAX_FORMULA or not _IS_FORMULA.search(key):
        return None
    answer, key = without_markup(answer), without_markup(key)
    with suppress(Unreadable, OverflowError):
        is_close = math.isclose(read_numeral(key), read_numeral(answer), rel_tol=1e-14)
        return _Finding.SAME if is_close else _Finding.DIFFERENT
    try:
        expressions = Expressions(sorted(set(_VARIABLE.findall(key))))
        wanted = expressions.read(key)
    except AlgebraError:
        return None
    try:
        given = expressions.read(answer)
        if given.node == wanted.node and "=" not in answer + key:  # a label has not been compared
            return _Finding.SAME
        return (
            _Finding.DIFFERENT if expressions.equal(wanted, given) is False else _Finding.UNDECIDED
        )
    except AlgebraError as error:
        return _Finding.UNDECIDED if isinstance(error, AmbiguousError) else None
