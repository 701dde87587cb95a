"""Reads `name = ...` as answers.yaml would, where Python does not take it as it was meant."""

import ast
import re
from typing import Any

from grader.intake.quotes import unquote
from grader.intake.statements import Statement
from grader.questions.array import ArrayQuestion
from grader.questions.base import Ambiguous, Question, Unreadable, ValueQuestion
from grader.questions.number import NumberQuestion
from grader.questions.value import DataQuestion
from grader.questions.written import WrittenQuestion
from grader.text import Typed, shorten

_MAX_LENGTH = 2000  # a longer list was not typed

_ASSIGNMENT = re.compile(r"(?s)(\w+)\s*=(?!=)\s*(.*)")
_COMMA_NUMBER = re.compile(r"-?\d+,\d+")
_NUMBERS = re.compile(r"[-\d.,\s\[\]()]+")
_MAY_MISLEAD = re.compile(r"\^|\d,\d|\d ?\+-")
_UNCERTAIN = re.compile(r"-?[\d.]+ ?\+- ?[\d.]+")
_ARITHMETIC = re.compile(r"[-+*/^\d\s()]+")


def _right_side(name: str, statement: Statement) -> str:
    assignment = _ASSIGNMENT.fullmatch(statement.text.strip())
    return assignment[2] if assignment and assignment[1] == name else ""


def _bare(code: str) -> str:
    return re.sub("#.*", "", code).strip().removesuffix(";")


def misread(question: Question, statement: Statement, value: Any) -> Typed | None:
    """The text of an assignment that ran, but to another value: Python reads 0,125 as a pair."""
    if not isinstance(question, NumberQuestion | ArrayQuestion):
        return None
    if not _MAY_MISLEAD.search(statement.text):
        return None
    text = _bare(_right_side(question.part.name, statement))
    if "^" in text and _ARITHMETIC.fullmatch(text):
        raise Ambiguous(
            f"`{shorten(text, 60)}` is ambiguous: in Python `^` is exclusive or; a power is `**`."
        )
    if isinstance(question, NumberQuestion):
        return Typed(text) if _COMMA_NUMBER.fullmatch(text) or _UNCERTAIN.fullmatch(text) else None
    if len(text) < _MAX_LENGTH and _NUMBERS.fullmatch(text) and isinstance(value, list | tuple):
        try:
            unchanged = ast.literal_eval(text) == value
        except ValueError, SyntaxError, TypeError, RecursionError, MemoryError:
            return None
        return Typed(text) if unchanged else None
    return None


def rescued(question: Question, statement: Statement) -> Typed | None:
    """The text of an assignment that failed, if it reads as an answer: `8 000`, `[A, C]`."""
    if not isinstance(question, ValueQuestion) or isinstance(question, DataQuestion):
        return None
    code = _right_side(question.part.name, statement)
    text = unquote(code, keep_lines=True)
    if text is None and isinstance(question, WrittenQuestion):  # any code would pass for prose
        return None
    typed = Typed(_bare(code) if text is None else text)
    try:
        question.read(typed)
    except Ambiguous:  # with a name in it, it is more likely code that failed
        return None if text is None and re.search(r"[^\W\d]", typed) else typed
    except Unreadable:
        return None
    return None if question.is_blank(typed) else typed
