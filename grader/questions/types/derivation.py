"""`type: derivation`: a chain of equalities, checked step by step and without the key."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.messages import Message, Words, map_text
from grader.questions.base import RIGHT, Ambiguous, Diagnosis, Judgement, Unreadable
from grader.questions.interface import Layout, Public, Success
from grader.questions.reading.trees import read_tree, unfold_block_list
from grader.questions.types.expression import (
    DOMAIN_SCHEMA,
    FORM_SCHEMA,
    SYMBOLS_SCHEMA,
    blaming_spec,
)
from grader.questions.value_question import ValueQuestion
from grader.results import Grid, PartResult
from grader.text import Typed, shorten
lazy from grader.algebra import Derivation, Outcome, Reading, contrast

type _Outcome = Outcome  # a dataclass would load the algebra to look at the name itself


@dataclass(frozen=True)
class Chain:
    text: str
    outcome: _Outcome


class DerivationQuestion(ValueQuestion[Chain]):
    OPTIONS = {  # noqa: RUF012
        "variables": SYMBOLS_SCHEMA,
        "start": {"description": "The expression that the chain begins with.", "type": "string"},
        "form": FORM_SCHEMA,
        "check_domain": DOMAIN_SCHEMA,
        "goal": {"description": "A public expression that the chain reaches.", "type": "string"},
        "min_steps": {"type": "integer", "minimum": 1, "maximum": 50},
        "partial_credit": {
            "description": "The most that a valid beginning can earn, as a share of the points.",
            "type": "number",
            "minimum": 0,
            "exclusiveMaximum": 1,
            "default": 0.5,
        },
    }
    REQUIRED = ("variables", "start")
    PUBLIC = ("variables", "start", "form", "check_domain", "goal", "min_steps")
    LAYOUT = Layout.TEXT

    @cached_property
    def task(self) -> Derivation:
        with blaming_spec(self.part):
            return Derivation(
                self.options["variables"],
                self.options["start"],
                self.options.get("form"),
                self.options.get("goal"),
                self.options.get("min_steps"),
                self.options.get("check_domain", False),
            )

    def form(self, quote: str = "") -> Words:
        start = " ".join(self.options["start"].split())
        return Message("a chain of equalities that starts from {start}", start=start)

    def default_prompt(self) -> Words:
        return Message("Write {what}", what=self.form())

    def success(self, public: Public, result: PartResult) -> Success:
        words = Message("every step holds, from the given start to the form asked for")
        return Success(words, is_proved=True)

    def read(self, raw: Any) -> Chain:
        text = _text_of(raw)
        outcome = self.task.check(text)
        if outcome.status in ("invalid", "review"):
            refusal = Ambiguous if outcome.status == "review" else Unreadable
            raise refusal(_reason(outcome))
        return Chain(text, outcome)

    def read_key(self, raw: Any) -> Chain:
        key = self.read(raw)
        if key.outcome.status != "proved":
            raise Unreadable(f"The reference is not a proof. {key.outcome.message}")
        return key

    def show(self, answer: Chain) -> str:
        return _shown(answer.text)

    def check(self, answer: Chain) -> Judgement | None:
        outcome = answer.outcome
        if outcome.status == "proved":
            return None
        share = float(outcome.progress) * self.options.get("partial_credit", 0.5)
        return Judgement(round(share, 9), _reason(outcome), tables=_marked(answer))

    def compare(self, answer: Chain, key: Chain) -> Judgement:
        return self.check(answer) or RIGHT

    def diagnose(self, answer: Chain, key: Chain) -> Diagnosis:
        before, false = answer.outcome.before, answer.outcome.fault
        if not before or not isinstance(false, Reading) or before.node.shape != false.node.shape:
            return Diagnosis()
        return Diagnosis(contrast(self.task.symbols, before, false, with_example=False))

    def is_mistake(self, answer: Chain, wrong: Chain) -> bool:
        return self.task.same_fault(answer.outcome, wrong.outcome)

    def for_author(self, answer: Chain) -> str:
        return answer.text


def _shown(text: str) -> str:
    """Of the start of a text, this is the start of what it is for the whole."""
    return "\n".join(shorten(line, 1000) for line in re.split(r"\r\n?|\n", text.expandtabs()))


def _marked(answer: Chain) -> dict[str, list[Grid]] | None:
    if answer.outcome.span is None:
        return None
    ends = [len(_shown(answer.text[:offset])) for offset in answer.outcome.span]
    return {"answer": [Grid(caption=_shown(answer.text), rows=[], labels=0, marked=ends)]}


def _reason(outcome: Outcome) -> Words:
    return map_text(outcome.message, lambda quoted: shorten(quoted, 1000))


def _text_of(raw: Any) -> str:
    if isinstance(raw, Typed) and raw.startswith(('["', "['")):
        raw = read_tree(raw)
    with suppress(Unreadable):  # `- Step 1: ...` is a bulleted line, whatever YAML makes of it
        lines = unfold_block_list(raw)
        if isinstance(lines, list) and all(isinstance(line, str) for line in lines):
            raw = lines
    if isinstance(raw, list | tuple) and all(isinstance(line, str) for line in raw):
        raw = "\n".join(raw)
    if not isinstance(raw, str):
        raise Unreadable(Message("Write the derivation as text, or as a list of lines."))
    return raw.strip()


QUESTION = DerivationQuestion
