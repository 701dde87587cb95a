"""`type: expression`: a formula, equal to the key for all values of its variables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any

from grader.errors import CourseError
from grader.messages import Message, Words, map_text, sentences, words_of
from grader.questions.base import RIGHT, Ambiguous, Diagnosis, Judgement, Unreadable
from grader.questions.value_question import ValueQuestion
from grader.results import Verdict
from grader.spec import Part
from grader.text import shorten
lazy from grader.algebra import (
    AlgebraError,
    AmbiguousError,
    Expressions,
    Reading,
    ShapeError,
    contrast,
)
lazy from grader.algebra.constants import value_of
lazy from grader.questions.diagnosis import diagnose_number

_BARE_FRACTION = re.compile(r"(?:(?<=\^)|(?<=\*\*))-?\d+/\d+(?![\d.])")  # as an exponent
_UNIT = re.compile(r" [(\[]?(?:[kcm]?[mgsNJWVA]|[CFKLTh])(?:/[msh](?:\^?[23]|[²³])?)?[)\]]?\Z")

SYMBOLS_SCHEMA = {
    "description": "Real scalars, or a mapping from each name to an assumption or a list of sizes.",
    "type": ["array", "object"],
    "items": {"type": "string"},
    "additionalProperties": {
        "type": ["string", "array"],
        "items": {"type": ["string", "integer"]},
    },
}
FORM_SCHEMA = {
    "description": "One of: collapsed, expanded, factored, affine in NAME.",
    "type": "string",
}
DOMAIN_SCHEMA = {
    "description": "A formula must be defined wherever the one that it should equal is.",
    "type": "boolean",
    "default": False,
}


@contextmanager
def blaming_spec(part: Part) -> Iterator[None]:
    """Reading the key is the first use of a spec's formulas, so other runs load no algebra."""
    try:
        yield
    except ValueError as error:
        raise CourseError(f"{part.where or part.name}: {error}") from None


type _Reading = Reading  # a dataclass would load the algebra to look at the name itself


@dataclass(frozen=True)
class Formula:
    text: str
    reading: _Reading | None  # None if its sizes do not fit together
    fault: Words  # what is wrong with it, whatever the key


class ExpressionQuestion(ValueQuestion[Formula]):
    OPTIONS = {  # noqa: RUF012
        "variables": SYMBOLS_SCHEMA,
        "form": FORM_SCHEMA,
        "check_domain": DOMAIN_SCHEMA,
        "functions": {
            "description": "The only functions that may be applied to the variables.",
            "type": "array",
            "items": {"type": "string"},
        },
        "form_credit": {
            "description": "The share earned by an equal expression in the wrong form.",
            "type": "number",
            "minimum": 0,
            "exclusiveMaximum": 1,
            "default": 0,
        },
    }
    PUBLIC = ("variables", "form", "functions", "check_domain")

    key: Formula | None = None

    @cached_property
    def expressions(self) -> Expressions:
        option = self.options.get
        with blaming_spec(self.part):
            return Expressions(
                option("variables", ()),
                option("form"),
                option("functions"),
                option("check_domain", False),
            )

    def form(self, quote: str = "") -> Words:
        names = ", ".join(self.options.get("variables", ()))
        what = Message("a formula in {names}", names=names) if names else Message("a formula")
        return Message("{what}, between quotes", what=what) if quote else what

    def read(self, raw: Any) -> Formula:
        text = _text_of(raw)
        try:
            reading = self.expressions.read(text)
        except ShapeError as error:
            return Formula(text, None, sentences(Message("The sizes do not fit."), words_of(error)))
        except AlgebraError as error:
            refusal = Ambiguous if isinstance(error, AmbiguousError) else Unreadable
            raise refusal(map_text(words_of(error), shorten)) from None
        return Formula(text, reading, self.expressions.form_fault(reading))

    def read_key(self, raw: Any) -> Formula:
        self.key = key = self.read(raw)
        if key.fault or not key.reading:
            raise Unreadable(f"The reference does not meet its own spec. {key.fault}")
        if not self.expressions.can_be_key(key.reading):
            raise Unreadable("The reference has no value, or is too large to work out.")
        return key

    def show(self, answer: Formula) -> str:
        return shorten(" ".join(answer.text.split()), 1000)

    def check(self, answer: Formula) -> Judgement | None:
        return Judgement(0, answer.fault) if answer.fault else None

    def compare(self, answer: Formula, key: Formula) -> Judgement:
        if not answer.reading or not key.reading:
            return Judgement(0, answer.fault)
        try:
            equal = self.expressions.equal(key.reading, answer.reading)
        except AlgebraError as error:
            return Judgement(0, words_of(error), Verdict.INVALID)
        credit = self.options.get("form_credit", 0)
        if equal is None and (credit or not answer.fault):
            reason = Message(
                "Your expression could be shown neither right nor wrong automatically."
            )
            return Judgement(0, reason, Verdict.REVIEW)
        if equal and answer.fault:
            return Judgement(
                credit, sentences(Message("The value is right, but not the form."), answer.fault)
            )
        if equal:
            return RIGHT
        written = shorten(self.show(answer), 100)
        if (unit := _UNIT.search(answer.text)) and self._may_equal(
            answer.text[: unit.start()], key.reading
        ):
            reason = Message(
                "`{text}` may be a unit or a factor, so staff must read the answer.",
                text=unit[0].strip(),
            )
            return Judgement(0, reason, Verdict.REVIEW)
        if self._is_right_with_brackets(answer.text, key.reading):
            reason = Message(
                "In `{text}`, the `/` may be part of the exponent, so staff must read it.",
                text=written,
            )
            return Judgement(0, reason, Verdict.REVIEW)
        return Judgement(
            0,
            sentences(Message("`{text}` is not the right expression.", text=written), answer.fault),
        )

    def _is_right_with_brackets(self, text: str, key: Reading) -> bool:
        """`x^3/2` is half of a cube, but some mean x^(3/2)."""
        each = [
            f"{text[: found.start()]}({found[0]}){text[found.end() :]}"
            for found in islice(_BARE_FRACTION.finditer(text), 4)
        ]
        bracketed = {*each, _BARE_FRACTION.sub(r"(\g<0>)", text)} - {text}
        return any(self._may_equal(one, key) for one in bracketed)

    def _may_equal(self, text: str, key: Reading) -> bool:
        with suppress(AlgebraError):
            return self.expressions.equal(key, self.expressions.read(text)) is not False
        return False

    def diagnose(self, answer: Formula, key: Formula) -> Diagnosis:
        if not answer.reading or not key.reading:
            return Diagnosis()
        if not answer.reading.node.symbols() and not key.reading.node.symbols():
            with suppress(AlgebraError):
                given, right = (value_of(one.node) for one in (answer.reading, key.reading))
                return Diagnosis() if given == right else diagnose_number(given, right)
        return Diagnosis(contrast(self.expressions.symbols, key.reading, answer.reading))

    def is_mistake(self, answer: Formula, wrong: Formula) -> bool:
        if not answer.reading or not wrong.reading:
            return answer.reading is wrong.reading
        shown_equal = self.expressions.shown_equal
        # A mistake that equals the key, such as restating the question, is one of form.
        key = self.key.reading if self.key else None
        if not answer.fault and key and shown_equal(key, wrong.reading):
            return False
        return shown_equal(wrong.reading, answer.reading)

    def for_author(self, answer: Formula) -> str:
        return answer.text


def _text_of(raw: Any) -> str:
    if isinstance(raw, str):
        return raw.strip()
    if isinstance(raw, Real) and not isinstance(raw, bool) and -1e300 < raw < 1e300:  # type: ignore[operator]
        return str(Fraction(str(raw)))
    raise Unreadable(Message('Write the expression as text, between quotes: "2*x + 1".'))


QUESTION = ExpressionQuestion
