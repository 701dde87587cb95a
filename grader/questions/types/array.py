"""`type: array`: a vector or a matrix of numbers."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from grader.messages import Message, Words, plural, sentences
from grader.questions import precision
from grader.questions.base import RIGHT, Diagnosis, Judgement, Key, Unreadable
from grader.questions.reading.arrays import Array, Shape, fit, read_array
from grader.questions.reading.assignments import misread_numbers
from grader.questions.reading.numbers import show_number
from grader.questions.value_question import ValueQuestion
from grader.spec import Part
from grader.text import Typed
lazy from grader.intake.statements import Statement
lazy from grader.questions.diagnosis import Retrace, diagnose_entries, diagnose_set, diagnose_shape
lazy from grader.questions.working.search import Working

_MAX_PAIRINGS = 40_000  # of entries, in any order


class ArrayQuestion(ValueQuestion[Array]):
    OPTIONS = precision.OPTIONS | {
        "shape": {"type": "array", "items": {"type": "integer", "minimum": 1}},
        "any_order": {"type": "boolean", "description": "The entries, or rows, form a set."},
    }
    PUBLIC = tuple(OPTIONS)

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        self.precision = precision.Precision(part.options)
        self.shape: Shape | None = tuple(self.options["shape"]) if "shape" in self.options else None

    def public_options(self) -> dict[str, Any]:
        shape = {} if self.shape is None else {"shape": list(self.shape)}
        return super().public_options() | shape

    def form(self, quote: str = "") -> Words:
        return self.precision.rounded(_lists(self.shape)) if self.shape else ""

    def misread(self, statement: Statement, value: Any) -> Typed | None:
        return misread_numbers(self.part.name, statement.text, value)

    def read(self, raw: Any) -> Array:
        if isinstance(raw, set | frozenset) and self.options.get("any_order"):
            raw = list(raw)
        array = read_array(raw, self.shape, self.options.get("any_order", False), self.wording)
        if self.shape is not None and (fitted := fit(array, self.shape)) is not None:
            array = fitted
        if self.options.get("any_order") and array.ndim and array.size:
            array = np.array(sorted(array.tolist()), dtype=object)
        return array

    def expect(self, key: Key) -> None:
        self.precision.expect(key.answer)
        self._key = key

    def read_key(self, raw: Any) -> Array:
        key = self.read(raw)
        if self.shape not in (None, key.shape):
            raise Unreadable(f"Its shape is {key.shape}, but the spec says {self.shape}.")
        self.shape = key.shape
        self.precision.suit(raw, key)
        return key

    def show(self, answer: Array) -> str:
        return _show(answer.tolist())

    def check(self, answer: Array) -> Judgement | None:
        if self.shape is None or self.shape == answer.shape:
            return None
        if len(self.shape) == answer.ndim == 1:
            counts = plural(
                "{n} number is needed, and you have {count}.",
                "{n} numbers are needed, and you have {count}.",
                self.shape[0],
                count=answer.size,
            )
            return Judgement(0, counts)
        return Judgement(
            0,
            Message(
                "The answer has shape {given}, but {needed} is needed.",
                given=str(answer.shape),
                needed=str(self.shape),
            ),
        )

    def compare(self, answer: Array, key: Array) -> Judgement:
        if self._accepts(answer, key):
            return RIGHT
        # Sorting pairs rows wrongly where their first entries are equal only after rounding.
        if answer.shape == key.shape and (left := self._unpaired(answer, key)) and not left[0]:
            return RIGHT
        return self.check(answer) or Judgement(
            0, sentences(Message("The answer is not right."), self.precision.rule)
        )

    def _accepts(self, answer: Array, key: Array) -> bool:
        return answer.shape == key.shape and all(
            map(self.precision.accepts, answer.flat, key.flat, strict=True)
        )

    def _unpaired(self, answer: Array, key: Array) -> tuple[list[Array], list[Array]] | None:
        """The entries or rows of each that have no twin in the other, if they form a set."""
        is_set = self.options.get("any_order") and answer.ndim == key.ndim > 0
        if (
            not is_set
            or answer.shape[1:] != key.shape[1:]
            or len(answer) * key.size > _MAX_PAIRINGS
        ):
            return None
        strays, missing = [], [np.asarray(row) for row in key]
        for row in map(np.asarray, answer):
            twin = next((at for at, one in enumerate(missing) if self._accepts(row, one)), None)
            if twin is None:
                strays.append(row)
            else:
                del missing[twin]
        return strays, missing

    def explain(self, answer: Array, key: Array) -> Diagnosis:
        return self.diagnose(answer, key, self._working.explain)

    def diagnose(self, answer: Array, key: Array, retrace: Retrace | None = None) -> Diagnosis:
        if left := self._unpaired(answer, key):
            return diagnose_set(*left, self.show)
        if self.options.get("any_order"):  # it has been sorted, so its places mean nothing
            return Diagnosis()
        if answer.shape != key.shape:
            return diagnose_shape(answer, key)
        right = list(map(self.precision.accepts, answer.flat, key.flat, strict=True))
        return diagnose_entries(answer, key, ~np.array(right).reshape(key.shape), retrace)

    @cached_property
    def _working(self) -> Working:
        return Working(
            self.part, self._key, self.read(self.readable(self._key.answer)), self.precision
        )

    def rounding_faults(self, key: Array, where: str) -> list[str]:
        return list(self.precision.rounding_faults(key.flat, where))


def _lists(shape: Sequence[int]) -> Message:
    *rows, length = shape
    if rows in ([], [1]):  # a single row may be written flat
        return plural("a list of {n} number", "a list of {n} numbers", length)
    what = plural("{n} number", "{n} numbers", length)
    for count in reversed(rows):
        what = plural("{n} list of {what}", "{n} lists of {what}", count, what=what)
    return what


def _show(nested: Any) -> str:
    return f"[{', '.join(map(_show, nested))}]" if isinstance(nested, list) else show_number(nested)


QUESTION = ArrayQuestion
