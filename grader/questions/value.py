"""`type: value`: any plain data, such as a text, a truth value or a form with several fields."""

import re
from typing import Any

from grader.questions.base import RIGHT, Ambiguous, Judgement, Unreadable, ValueQuestion
from grader.questions.plain_data import Match, match, show_data
from grader.questions.precision import ATOL
from grader.questions.reading.numbers import read_number
from grader.questions.reading.trees import read_tree
from grader.text import Typed, shorten

_WORDS = {"true": True, "false": False, "null": None, "none": None, "~": None, "": None}
_NUMERIC = re.compile(r"[-+]?[.,]?\d[\d.,/ eE+-]*")


class DataQuestion(ValueQuestion[Any]):
    OPTIONS = {"tolerance": {"type": "number", "minimum": 0, "default": ATOL}}  # noqa: RUF012

    def is_blank(self, raw: Any) -> bool:
        # An empty list may be the answer.
        return isinstance(raw, str) and raw.strip() not in ("[]", "{}") and super().is_blank(raw)

    def read(self, raw: Any) -> Any:
        return _interpret(read_tree(raw)) if isinstance(raw, Typed) else raw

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


def _interpret(tree: Any) -> Any:
    if isinstance(tree, list):
        return [_interpret(item) for item in tree]
    if isinstance(tree, dict):
        for key, value in tree.items():
            if key.isdecimal() and value == "":
                raise Ambiguous(f"`,{shorten(key, 20)}` may be a decimal; use a decimal point.")
        return {
            int(key) if isinstance(key, Typed) and re.fullmatch(r"-?\d{1,18}", key) else str(key): (
                _interpret(value)
            )
            for key, value in tree.items()
        }
    if not isinstance(tree, Typed):
        return tree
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
