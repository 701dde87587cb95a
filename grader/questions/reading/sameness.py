"""Tells the differences from a key that come only from typing: case, spacing and notation."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from grader.messages import Message
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import DoubtfulFloat
from grader.questions.reading.markup import without_markup
from grader.questions.reading.numerals import read_numeral
from grader.text import shorten
lazy from grader.algebra import AlgebraError, AmbiguousError, Expressions

_MAX_FORMULA = 200  # characters
_MAX_PAIRINGS = 250_000

_SPACING = re.compile(r"(?<!\d) | (?!\d)")  # `1 2` is not `12`
# `2024-01-05`, `1/2/2024`, `1.10`, `007` and `and/or` are text, however they could be read.
_IS_FORMULA = re.compile(r"[+*^√π]|\b(?:sqrt|ln|log|exp|sin|cos|tan|pi)\b|\\frac|\A-?\w+/\d+\Z")
_REMARK = re.compile(r"(?i) \(| - |[,:;.]? (?:because|since|as|mert|mivel|потому|так как)\b|!\Z")
_INFINITY = re.compile(r"([-+]?) ?(?:∞|oo|\\infty|(?i:inf(?:inity)?))")
_WORDS = re.compile(r"[^\W\d_]{3,}(?: [^\W\d_]+)*")
_DENIAL = re.compile(r"(?i)\b(?:not?|non|neither|nem|sem|не|ни)\b|n't\b")
_VARIABLE = re.compile(r"(?<![A-Za-z\\])[A-Za-df-z](?![A-Za-z])")


def folded(text: str) -> str:
    """The text without its letter case, spacing, markup and closing stop."""
    text = unicodedata.normalize("NFC", without_markup(text)).casefold()
    text = _SPACING.sub("", " ".join(text.split()))
    return text.removesuffix(".").removesuffix(";") if text.strip(".;") else text


def _bare_letters(text: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", folded(text)))


def _interval(text: str) -> tuple[bool, object, object, bool] | None:
    """Whether each end is closed, and the ends. `[0; 1[` is how some schools write `[0, 1)`."""
    text = without_markup(text).removesuffix(".")
    if not 2 < len(text) < _MAX_FORMULA or text[0] not in "[(]" or text[-1] not in "])[":
        return None
    ends = text[1:-1].split(";" if ";" in text else ",")
    if len(ends) != 2:
        return None
    try:
        low, high = (_end(end.strip()) for end in ends)
    except Unreadable:
        return None
    return text[0] == "[", low, high, text[-1] == "]"


def _end(text: str) -> object:
    if infinite := _INFINITY.fullmatch(text):
        return -math.inf if infinite[1] == "-" else math.inf
    return read_numeral(text)


def _is_in_sentence(key: str, answer: str) -> bool:
    """`even` in `it is an even number`, but not in `not even` or `non-even`."""
    if not _WORDS.fullmatch(key) or _DENIAL.search(answer):
        return False
    return bool(re.search(rf"(?i)(?<![\w-]){re.escape(key)}(?![\w-])", answer))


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
        self.doubtful = ""  # the key among other words or without accents, or a like formula

    def respelt(self, answer: Any, key: Any) -> Any:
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
        return [
            unused.pop(folded(name), name) if isinstance(name, str) and name not in key else name
            for name in answer
        ]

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
        if folded(answer) == folded(key):
            return True
        if wanted := _interval(key):
            if wanted == _interval(answer):
                if wanted[0] == wanted[3] and not _INFINITY.search(key):  # a printed list or tuple?
                    self.doubtful = answer
                return True
            if re.search("[<>≤≥]|\\\\[lg]eq?\\b", answer):  # 0 <= x < 1
                self.doubtful = answer
                return True
        is_remarked = _bare_letters(_REMARK.split(answer)[0]) == _bare_letters(key) != ""
        if is_remarked or _is_in_sentence(key, answer):
            self.doubtful = answer
            return True
        if max(len(answer), len(key)) > _MAX_FORMULA or not _IS_FORMULA.search(key):
            return False
        answer, key = without_markup(answer), without_markup(key)
        try:
            return math.isclose(read_numeral(key), read_numeral(answer), rel_tol=1e-14)
        except Unreadable, OverflowError:
            return self._is_same_formula(answer, key)

    def _is_same_formula(self, answer: str, key: str) -> bool:
        try:
            expressions = Expressions(sorted(set(_VARIABLE.findall(key))))
            wanted = expressions.read(key)
        except AlgebraError:
            return False
        try:
            given = expressions.read(answer)
            if "=" in answer + key:  # only the last side has been read
                return False
            if given.node == wanted.node:
                return True
            may_be_equal = expressions.equal(wanted, given) is not False
        except AlgebraError as error:
            may_be_equal = isinstance(error, AmbiguousError)
        if may_be_equal:
            self.doubtful = answer
        return may_be_equal
