"""`type: number`."""

import re
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from grader.messages import Message, Words, sentences
from grader.questions import precision
from grader.questions.base import RIGHT, Diagnosis, Judgement, Key, Unreadable
from grader.questions.reading.assignments import misread_number
from grader.questions.reading.numbers import read_number, read_percentage, show_number
from grader.questions.reading.trees import unfold_block_list
from grader.questions.value_question import ValueQuestion
from grader.spec import Part
from grader.text import Typed
lazy from grader.intake.statements import Statement
lazy from grader.questions.diagnosis import diagnose_number
lazy from grader.questions.working.search import Working

_IN_PERCENT = re.compile(r"(?i)per ?cent|százalék|процент|(?<![\d\s\\,])[\s\\,]*%")


class NumberQuestion(ValueQuestion[Fraction]):
    OPTIONS = precision.OPTIONS
    PUBLIC = tuple(OPTIONS)

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        self.precision = precision.Precision(part.options)

    def form(self, quote: str = "") -> Words:
        if self.precision.whole:
            return Message("a whole number")
        return self.precision.rounded(Message("a number"))

    def misread(self, statement: Statement, value: Any) -> Typed | None:
        return misread_number(self.part.name, statement.text)

    def read(self, raw: Any) -> Fraction:
        raw = unfold_block_list(raw)
        if isinstance(raw, str) and raw.startswith("[") and raw.endswith("]"):
            raw = raw.strip("[]")
        if isinstance(raw, np.ndarray) and raw.size == 1:
            raw = raw.item()
        while isinstance(raw, list | tuple) and len(raw) == 1:
            raw = raw[0]
        if isinstance(raw, list | tuple | np.ndarray):
            raise Unreadable(Message("One number is needed here, not several."))
        is_share = isinstance(raw, str) and "%" in raw and self._may_be_share()
        if is_share and (share := read_percentage(raw)) is not None:
            return share
        return read_number(raw, self.precision.whole)

    def _may_be_share(self) -> bool:
        """Where the answer counts in percent, `50%` is not 0.5."""
        return not self.precision.whole and not _IN_PERCENT.search(self.wording)

    def expect(self, key: Key) -> None:
        self.precision.expect(key.answer)
        self._key = key

    def read_key(self, raw: Any) -> Fraction:
        key = self.read(raw)
        if self.precision.whole and key.denominator != 1:
            raise Unreadable(f"The spec asks for an integer, but this is {show_number(key)}.")
        self.precision.suit(raw, key)
        return key

    def show(self, answer: Fraction) -> str:
        return show_number(answer)

    def check(self, answer: Fraction) -> Judgement | None:
        if self.precision.whole and not self.precision.accepts(answer, Fraction(round(answer))):
            return Judgement(
                0, Message("{answer} is not a whole number.", answer=self.show(answer))
            )
        return None

    def compare(self, answer: Fraction, key: Fraction) -> Judgement:
        if self.precision.accepts(answer, key):
            return RIGHT
        wrong = Judgement(
            0,
            sentences(
                Message("{answer} is not the right value.", answer=self.show(answer)),
                self.precision.rule,
            ),
        )
        return self.check(answer) or wrong

    def diagnose(self, answer: Fraction, key: Fraction) -> Diagnosis:
        return diagnose_number(answer, key)

    def explain(self, answer: Fraction, key: Fraction) -> Diagnosis:
        return diagnose_number(answer, key, self._working.explain)

    @cached_property
    def _working(self) -> Working:
        return Working(
            self.part, self._key, self.read(self.readable(self._key.answer)), self.precision
        )

    def rounding_faults(self, key: Fraction, where: str) -> list[str]:
        return list(self.precision.rounding_faults([key], where))


QUESTION = NumberQuestion
