"""Reads typed text as plain data: texts, numbers, truth values, and collections of them."""

import re
from itertools import chain, repeat
from typing import Any

from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.numbers import read_number
from grader.questions.reading.trees import read_tree
from grader.text import Typed, shorten

_WORDS = {"true": True, "false": False, "null": None, "none": None, "~": None, "": None}
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d.,/ ]*+(?:[eE][-+]?\d+)?")
_SEQUENCES = (list, tuple, set, frozenset)
# Quoted text, which stays as it is, or a tuple: brackets that hold a comma and follow no name.
_TUPLE = re.compile(r""""[^"\n]*+"|'[^'\n]*+'|(?<![\w)])(?<!\w )\(([^(),]*+,[^()]*+)\)""")
_TIGHT_LINE = re.compile(r"(?m)(?<=\n)( *+[^\W\d]\w*+)(?::(?=[^\s/:])| ?=)")
_ARRAY_CALL = re.compile(r"\b(?:np|numpy)\.array\((\[[^()]*+)\)")
_FLAT_NUMBERS = re.compile(r"\[[-\d, ]++\]")
_TRUTHS = {"yes": True, "no": False, "igen": True, "nem": False, "да": True, "нет": False}


def read_data(raw: Typed, like: Any) -> Any:
    """The data that `raw` spells. Only the kinds of the pieces of `like`, the key, count."""
    if isinstance(like, str):
        return raw.strip()
    has_text_block = re.search(r": [|>]", raw)
    text = _ARRAY_CALL.sub(r"\1", raw if has_text_block else _TIGHT_LINE.sub(r"\1: ", raw))
    for numbers in _FLAT_NUMBERS.findall(text):
        if ", " in numbers and re.search(r"\d,\d", numbers):
            raise Ambiguous(f"`{shorten(numbers, 60)}` may hold decimals; use decimal points.")
    for _ in range(3):  # tuples within tuples
        text = _TUPLE.sub(lambda found: f"[{found[1]}]" if found[1] else found[0], text)
    return _interpret(read_tree(text), like)


def _interpret(tree: Any, like: Any) -> Any:
    if isinstance(like, set | frozenset) and isinstance(tree, dict) and not any(tree.values()):
        tree = list(tree)  # `{a, b}`
    if isinstance(like, _SEQUENCES) and isinstance(tree, Typed) and re.search(", |,.*,", tree):
        tree = [Typed(item.strip()) for item in tree.split(", " if ", " in tree else ",")]
    if isinstance(tree, list):
        kinds = list(like) if isinstance(like, _SEQUENCES) else []
        if isinstance(like, set | frozenset) and len(set(map(type, kinds))) > 1:
            kinds = []  # a set has no order that could pair its kinds with the items
        return list(map(_interpret, tree, chain(kinds, repeat(kinds[-1] if kinds else None))))
    if isinstance(tree, dict):
        like = like if isinstance(like, dict) else {}
        for key, value in tree.items():
            if key.isdecimal() and value == "":
                raise Ambiguous(f"`,{shorten(key, 20)}` may be a decimal; use a decimal point.")
        keys = [
            int(key)
            if isinstance(key, Typed) and key not in like and re.fullmatch(r"-?\d{1,18}", key)
            else str(key)
            for key in tree
        ]
        pairs = zip(keys, tree.values(), strict=True)
        return {key: _interpret(value, like.get(key)) for key, value in pairs}
    if isinstance(like, str) and tree:
        return str(tree)
    if not isinstance(tree, Typed):
        return tree
    if isinstance(like, bool) and tree.casefold() in _TRUTHS:
        return _TRUTHS[tree.casefold()]
    if tree.casefold() in _WORDS:
        return _WORDS[tree.casefold()]
    if _NUMERIC.fullmatch(tree):
        try:
            number = read_number(tree)
            return int(number) if number.denominator == 1 else float(number)
        except Ambiguous:
            raise
        except (Unreadable, OverflowError):
            pass
    return str(tree)


def as_compared(answer: Any, key: Any) -> tuple[Any, Any]:
    """The answer and the key, without the differences that come only from typing."""
    if isinstance(key, set | frozenset) and isinstance(answer, list | tuple):
        # YAML has no everyday way to write a set.
        return sorted(answer, key=repr), sorted(key, key=repr)
    return answer, key
