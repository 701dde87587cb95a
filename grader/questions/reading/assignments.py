"""Reads `name = ...` as answers.yaml would, where Python does not take it as it was meant."""

import ast
import re
from typing import Any

from grader.messages import Message
from grader.questions.base import Ambiguous
from grader.text import Typed, shorten

_MAX_LENGTH = 2000  # a longer list was not typed

_ASSIGNMENT = re.compile(r"(?s)(\w+)\s*=(?!=)\s*(.*)")
_COMMA_NUMBER = re.compile(r"-?\d+,\d+")
_NUMBERS = re.compile(r"[-\d.,\s\[\]()]+")
_MAY_MISLEAD = re.compile(r"\^|\d,\d|\d ?\+-")
_UNCERTAIN = re.compile(r"-?[\d.]+ ?\+- ?[\d.]+")
_ARITHMETIC = re.compile(r"[-+*/^\d\s()]+")


def right_side(name: str, code: str) -> str:
    assignment = _ASSIGNMENT.fullmatch(code.strip())
    return assignment[2] if assignment and assignment[1] == name else ""


def bare(code: str) -> str:
    return re.sub("#.*", "", code).strip().removesuffix(";")


def has_letter(text: str) -> bool:
    return bool(re.search(r"[^\W\d]", text))


def misread_number(name: str, code: str) -> Typed | None:
    """Python reads 0,125 as a pair."""
    text = _misleading(name, code)
    return Typed(text) if _COMMA_NUMBER.fullmatch(text) or _UNCERTAIN.fullmatch(text) else None


def misread_numbers(name: str, code: str, value: Any) -> Typed | None:
    """`value` is what the name holds in the end."""
    text = _misleading(name, code)
    if len(text) < _MAX_LENGTH and _NUMBERS.fullmatch(text) and isinstance(value, list | tuple):
        try:
            unchanged = ast.literal_eval(text) == value
        except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
            return None
        return Typed(text) if unchanged else None
    return None


def _misleading(name: str, code: str) -> str:
    if not _MAY_MISLEAD.search(code):
        return ""
    text = bare(right_side(name, code))
    if "^" in text and _ARITHMETIC.fullmatch(text):
        raise Ambiguous(
            Message(
                "`{text}` is ambiguous: in Python `^` is exclusive or; a power is `**`.",
                text=shorten(text, 60),
            )
        )
    return text
