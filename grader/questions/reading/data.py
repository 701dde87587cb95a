"""Reads typed text as plain data: texts, numbers, truth values, and collections of them."""

import re
from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import chain, repeat
from numbers import Complex
from typing import Any

import numpy as np

from grader.messages import Message, map_text, words_of
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import DoubtfulFloat, second_reading
from grader.questions.reading.markup import outline
from grader.questions.reading.numbers import read_number
from grader.questions.reading.sameness import TRUTHS, folded
from grader.questions.reading.trees import MAX_DEPTH, InvalidYaml, read_tree
from grader.text import Typed, shorten
lazy from grader.questions.reading.entry_labels import labels_in, refuse_unordered
lazy from grader.questions.reading.intervals import infinity

_WORDS = {"true": True, "false": False, "null": None, "none": None, "~": None, "": None}
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d.,/ ]*+(?:[eE][-+]?\d+)?")
_SEQUENCES = (list, tuple, set, frozenset)
_NUMBER_OR_TEXT = object()
_EMPTY_SETS = ("∅", "ø", "set()", "empty", "emptyset")

# Private-use characters carry a formula's punctuation, and a tuple's brackets, through YAML.
_HIDE = str.maketrans("{}[](),", "\ue000\ue001\ue002\ue003\ue004\ue005\ue006")
_SHOW = {hidden: shown for shown, hidden in _HIDE.items()}
_ROUND = "\ue007"

_QUOTED = r""""[^"\n]*+"|'[^'\n]*+'"""
_LATEX_LAYOUT = re.compile(rf"{_QUOTED}|(\\(?:left|right)(?![a-z])|\\[,;! ]|\\(?=[{{}}]))")
_MATHEMATICS = re.compile(
    rf"{_QUOTED}|("
    r"(?<=[\w^\ue001\ue003])\{[^{}:]*+\}|(?<=sqrt)\[\d+\]"  # \frac{1}{2}
    r"|(?<=[\w)])\([^()\[\]]*+\)|\([^(),]*+\)"  # max(1, 2)
    r"|\[[^][(){},]++,[^][(){},]++\)|\([^][(){},]++,[^][(){},]++\]"  # [0, 1)
    r")"
)
_TUPLE = re.compile(rf"{_QUOTED}|(?<![\w)])(?<!\w )(\([^(),]*+,[^()]*+\))")
_SET = re.compile(rf"{_QUOTED}|(\{{[^{{}}:]++\}})")
_BARE_LIST = re.compile(r"(?=.*[\[({])(?=.*,)[^\n:]*")  # (1, 2), (3, 4)
_TIGHT_LINE = re.compile(r"(?m)(?<=\n)( *+[^\W\d]\w*+)(?::(?=[^\s/:])| ?=)")
_ARRAY_CALL = re.compile(r"\b(?:np|numpy)\.array\((\[[^()]*+)\)")
_FLAT_NUMBERS = re.compile(r"\[[-\d, ]++\]")
_FIELD = re.compile(r"(\A\{?|[,;]) *([^\W\d]\w*+) ?(?:=|: ) *")


def read_data(raw: Typed, like: Any) -> Any:
    """The data that `raw` spells. Only the kinds of the pieces of `like`, the key, count."""
    if isinstance(like, str):
        return raw.strip()
    has_text_block = re.search(r": [|>]", raw)
    text = _ARRAY_CALL.sub(r"\1", raw if has_text_block else _TIGHT_LINE.sub(r"\1: ", raw))
    if "\\" in text or text.startswith("$"):
        text = _outside_quotes(_LATEX_LAYOUT, lambda _: "", text)
        text = text.strip("$") if text.count("$") == 2 and text.endswith("$") else text
    for numbers in _FLAT_NUMBERS.findall(text):
        if ", " in numbers and re.search(r"\d,\d", numbers):
            raise Ambiguous(
                Message(
                    "`{text}` may hold decimals; use decimal points.", text=shorten(numbers, 60)
                )
            )
    text = _outside_quotes(_MATHEMATICS, lambda found: found.translate(_HIDE), text)
    if isinstance(like, dict) and not re.search("[\n\"']", text) and _FIELD.match(text):
        text = _as_mapping(text)
    if isinstance(like, _SEQUENCES) and _BARE_LIST.fullmatch(outline(text)):
        text = f"[{text}]"
    text = _outside_quotes(_TUPLE, lambda found: f"[{_ROUND}, {found[1:-1]}]", text)
    if _holds_set(like):  # YAML's own sets hold neither lists nor `0; 1`
        text = _outside_quotes(_SET, _as_list, text)
    try:
        tree = read_tree(text)
    except InvalidYaml as error:
        reason = map_text(words_of(error), lambda quoted: quoted.translate(_SHOW))
        # Brackets that pair up suggest a notation that a person can read.
        if sum(map(text.count, "([{")) == sum(map(text.count, ")]}")):
            raise Ambiguous(reason) from None
        raise Unreadable(reason) from None
    return _interpret(tree, like)


def _outside_quotes(pattern: re.Pattern[str], change: Callable[[str], str], text: str) -> str:
    """Changes the innermost matches first, and then those around them."""
    for _ in range(MAX_DEPTH):
        before = text
        text = pattern.sub(lambda found: change(found[1]) if found[1] else found[0], text)
        if text == before:
            break
    return text


def _as_mapping(line: str) -> str:
    """`a = 2, b = 1`."""
    line = _FIELD.sub(lambda field: f"{field[1].replace(';', ',')} {field[2]}: ", line).strip()
    return line if line.startswith("{") else f"{{{line}}}"


def _as_list(braced: str) -> str:
    items = braced[1:-1]
    if ";" in items:
        items = re.sub(r"(?<=\d),(?=\d)", ".", items).replace(";", ",")
    return f"[{items}]"


def _holds_set(like: Any) -> bool:
    if isinstance(like, dict | list | tuple):
        return any(map(_holds_set, like.values() if isinstance(like, dict) else like))
    return isinstance(like, set | frozenset)


def _interpret(tree: Any, like: Any) -> Any:
    if isinstance(like, np.ndarray | np.generic):
        like = like.tolist()
    if isinstance(like, str) and tree and not isinstance(tree, dict):
        return _as_text(tree)
    is_set = isinstance(like, set | frozenset)
    if is_set and (
        tree == {} or (isinstance(tree, Typed) and folded(tree.translate(_SHOW)) in _EMPTY_SETS)
    ):
        return []
    if isinstance(like, _SEQUENCES) and isinstance(tree, Typed):
        if "=" in tree and not is_set and not _has_text(like):
            refuse_unordered(labels_in(tree))
        tree = _items(tree) or _words(tree, like) or ([tree] if is_set and tree else tree)
    if isinstance(tree, list):
        kinds = list(like) if isinstance(like, _SEQUENCES) else []
        if is_set and len({float if type(kind) is int else type(kind) for kind in kinds}) > 1:
            kinds = [_NUMBER_OR_TEXT]  # a set has no order that could pair its kinds with the items
        items = tree[1:] if tree[:1] == [_ROUND] else tree
        if any("=" in one for one in items) and not is_set and not _has_text(kinds):
            refuse_unordered(labels_in(", ".join(one for one in items if isinstance(one, str))))
        return list(
            map(_interpret, items, chain(kinds, repeat(kinds[-1] if kinds else None)), strict=False)
        )
    if isinstance(tree, dict):
        return _entries(tree, like if isinstance(like, dict) else {})
    text = tree.translate(_SHOW)
    return _leaf(text, like) if isinstance(tree, Typed) else text


def _entries(tree: dict[str, Any], like: dict[Any, Any]) -> dict[Any, Any]:
    kinds = {folded(name): kind for name, kind in like.items() if isinstance(name, str)}
    entries = {}
    for key, value in tree.items():
        if key.isdecimal() and value == "":
            raise Ambiguous(
                Message("`,{text}` may be a decimal; use a decimal point.", text=shorten(key, 20))
            )
        is_number = isinstance(key, Typed) and key not in like and re.fullmatch(r"-?\d{1,18}", key)
        name = int(key) if is_number else key.translate(_SHOW)
        entries[name] = _interpret(value, like[name] if name in like else kinds.get(folded(key)))
    return entries


def _items(text: str) -> list[Typed] | None:
    """The items of a list that is typed without brackets."""
    if re.fullmatch(r"-?\d+,\d+", text):
        raise Ambiguous(
            Message("`{text}` may be one decimal or two numbers.", text=shorten(text, 60))
        )
    for separator in ";", ", ", ",", " and ":
        if separator in text:
            return [Typed(item.strip()) for item in text.split(separator)]
    if re.fullmatch(r"[-\d./]++(?: ++[-\d./]++)++", text):
        return list(map(Typed, text.split()))
    return None


def _has_text(like: Any) -> bool:
    return any(isinstance(item, str) for item in like)


def _words(text: str, like: Any) -> list[Typed] | None:
    """`B A C`, where each item is one word."""
    words = text.split()
    are_words = all(isinstance(item, str) and item.isalnum() for item in [*like, *words])
    return list(map(Typed, words)) if are_words and len(words) == len(like) > 1 else None


def _as_text(tree: Any) -> str:
    """`[0, 1]` or `(0, 1)` where text is wanted."""
    if not isinstance(tree, list):
        return str(tree).translate(_SHOW)
    if tree[:1] == [_ROUND]:
        return f"({', '.join(map(_as_text, tree[1:]))})"
    return f"[{', '.join(map(_as_text, tree))}]"


def _leaf(text: str, like: Any) -> Any:
    if isinstance(like, bool) and folded(text) in TRUTHS:
        return TRUTHS[folded(text)]
    if text.casefold() in _WORDS:
        return _WORDS[text.casefold()]
    is_numeric = _NUMERIC.fullmatch(text)
    if isinstance(like, bool) and not is_numeric:
        raise Ambiguous(
            Message(
                "Staff must read `{text}`. Write `true` or `false` alone.", text=shorten(text, 60)
            )
        )
    if isinstance(like, complex):
        with suppress(ValueError):
            return complex(re.sub(r" |\*(?=[ij])", "", text).replace("i", "j"))
    wants_number = isinstance(like, Complex) and not isinstance(like, bool)
    if wants_number and not is_numeric and (infinite := infinity(text)):
        return infinite
    if is_numeric or wants_number or like is _NUMBER_OR_TEXT:
        try:
            return _plain_number(read_number(text))
        except Ambiguous:
            if is_numeric or wants_number:
                raise
        except Unreadable, OverflowError:
            pass
    return text


def _plain_number(number: Fraction) -> int | float:
    if (second := second_reading(number)) is None:
        return int(number) if number.denominator == 1 else float(number)
    likely = DoubtfulFloat(number)
    likely.second = float(second)
    return likely
