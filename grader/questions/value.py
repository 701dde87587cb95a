"""`type: value`: any plain data, such as a text, a truth value or a form with several fields."""

import re
from itertools import chain, repeat
from typing import Any

from grader.questions.base import RIGHT, Ambiguous, Judgement, Unreadable, ValueQuestion
from grader.questions.plain_data import Match, match, show_data
from grader.questions.precision import ATOL, refuse_tiny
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


class DataQuestion(ValueQuestion[Any]):
    OPTIONS = {"tolerance": {"type": "number", "minimum": 0, "default": ATOL}}  # noqa: RUF012

    # The kind of each piece of the key, never its value, settles whether `007` is text.
    _like: Any = None

    def is_blank(self, raw: Any) -> bool:
        # An empty list may be the answer.
        return isinstance(raw, str) and raw.strip() not in ("[]", "{}") and super().is_blank(raw)

    def read(self, raw: Any) -> Any:
        if not isinstance(raw, Typed):
            return raw
        if isinstance(self._like, str):
            return raw.strip()
        has_text_block = re.search(r": [|>]", raw)
        text = _ARRAY_CALL.sub(r"\1", raw if has_text_block else _TIGHT_LINE.sub(r"\1: ", raw))
        for numbers in _FLAT_NUMBERS.findall(text):
            if ", " in numbers and re.search(r"\d,\d", numbers):
                raise Ambiguous(f"`{shorten(numbers, 60)}` may hold decimals; use decimal points.")
        for _ in range(3):  # tuples within tuples
            text = _TUPLE.sub(lambda found: f"[{found[1]}]" if found[1] else found[0], text)
        return _interpret(read_tree(text), self._like)

    def read_key(self, raw: Any) -> Any:
        if "tolerance" not in self.options:
            refuse_tiny(raw, "`tolerance`")
        self._like = raw
        return raw

    def show(self, answer: Any) -> str:
        return show_data(answer)

    def compare(self, answer: Any, key: Any) -> Judgement:
        if isinstance(key, set | frozenset) and isinstance(answer, list | tuple):
            # YAML has no everyday way to write a set.
            key, answer = sorted(key, key=repr), sorted(answer, key=repr)
        found = match(answer, key, self.options.get("tolerance", ATOL))
        if found is Match.SAME:
            return RIGHT
        fault = "does not have the right form" if found is Match.OTHER_SHAPE else "is not right"
        return Judgement(0, f"The answer {fault}.")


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
