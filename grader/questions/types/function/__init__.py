"""`type: function`: the student's function is called on cases, in the sandbox."""

import ast
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from grader.messages import Message, Words, plural, show
from grader.questions import comparison
from grader.questions.answers import Answer, Binding
from grader.questions.base import Judgement, Key
from grader.questions.interface import Audit, Example, Public, Question, Success
from grader.questions.tolerance import Tolerance
from grader.results import PartResult, Verdict
from grader.spec import Part
from grader.text import Typed
lazy from grader.questions.types.function.audit import FunctionAudit
lazy from grader.questions.types.function.cases import draw_cases, parameter_names
lazy from grader.questions.types.function.judge import FunctionJudge, Scoring
lazy from grader.questions.types.function.order import order_made_by
lazy from grader.questions.types.function.public import public_cases, worded_examples


class FunctionQuestion(Question):
    OPTIONS = comparison.TABLE_OPTIONS | {
        "atol": {"description": "Absolute tolerance.", "type": "number", "minimum": 0},
        "rtol": {"description": "Relative tolerance.", "type": "number", "minimum": 0},
        "shape_points": {
            "description": "The part of `points` that the right shape earns by itself.",
            "type": "number",
            "minimum": 0,
        },
        "inputs_unchanged": {
            "description": "Changing an argument costs the values' points, or this many points.",
            "type": ["boolean", "number"],
            "exclusiveMinimum": 0,
        },
        "exact_types": {
            "description": "Nothing stands for another type, as a tuple or a generator for a list.",
            "type": "boolean",
        },
        "starter": {"description": "The code that the handout gives.", "type": "string"},
    }
    PUBLIC = tuple(OPTIONS)

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        shape_points = self.options.get("shape_points", 0)
        if shape_points and shape_points >= part.points:
            raise ValueError("shape_points must be less than points, of which it is a part.")
        self.code_names = (part.name,)
        self.starter = self.options.get("starter", "")
        try:
            ast.parse(self.starter)
        except SyntaxError as error:
            raise ValueError(f"Line {error.lineno} of the starter: {error.msg}.") from None

    @cached_property
    def scoring(self) -> Scoring:
        tolerance = Tolerance(self.options.get("atol"), self.options.get("rtol"))
        shape_points = self.options.get("shape_points", 0)
        shape_share = shape_points / self.part.points if shape_points else 0.0
        unchanged = self.options.get("inputs_unchanged", False)
        lost = 1 if unchanged is True or not self.part.points else unchanged / self.part.points
        return Scoring(
            comparison.Comparison(tolerance, self.options),
            shape_share,
            watches_inputs=bool(unchanged),
            share_if_inputs_change=max(shape_share, 1 - lost),
        )

    def judge(self, key: Key) -> FunctionJudge:
        if not all(map(callable, [key.answer, *(mistake.answer for mistake in key.mistakes)])):
            raise ValueError("The part and each of its mistakes must be a function.")
        cases = draw_cases(key)
        if not key.rules and all(case.expected.data is None for case in cases):
            raise ValueError(
                "The reference returns None for every case, so any function would pass. Only what "
                "is returned is graded: ask for the text or the changed argument to be returned."
            )
        order = self.options.get("row_order", order_made_by(key.answer, cases))
        return FunctionJudge(self, self._scoring(order), key, cases, parameter_names(key.answer))

    def _scoring(self, dict_order: bool | None) -> Scoring:
        return self.scoring._replace(
            comparison=replace(self.scoring.comparison, dict_order=dict_order)
        )

    def audit(self, judge: FunctionJudge) -> Audit:
        return FunctionAudit(judge)

    def form(self, quote: str = "") -> Words:
        return Message("a function")

    def examples(self, public: Public) -> Iterable[Example]:
        return worded_examples(public)

    def stub(self, public: Public, language: str) -> str:
        return self.starter.strip("\n") or f"def {self.part.name}{public['signature']}:\n    ..."

    def sheet_stub(self, remark: str, language: str) -> str:
        elsewhere = Message(
            "{name} is a function: write it in the notebook or the script.", name=self.part.name
        )
        return f"# {show(elsewhere, language)}"

    def self_check(self, public: Public) -> FunctionJudge:
        scoring = self._scoring(public.get("dict_order", False))
        return FunctionJudge(self, scoring, Key(), public_cases(public), public["parameters"])

    def success(self, public: Public, result: PartResult) -> Success:
        if not (count := len(public["examples"])):
            return Success(Message("defined; it has no public example, so it was not called"))
        if public["by_rules"]:
            return Success(
                plural("runs on {n} public example", "runs on {n} public examples", count)
            )
        words = plural("right on {n} public example", "right on {n} public examples", count)
        return Success(words, is_proved=True)

    def unchecked(self) -> Words:
        return Message("the hidden cases that functions are also graded on")

    def in_sheet(self, typed: Typed) -> Answer | None:
        reason = Message(
            "{name} must be a function, defined in a .py file or a notebook.", name=self.part.name
        )
        return Answer(fault=Judgement(0, reason, Verdict.INVALID)) if typed.strip() else None

    def in_program(self, binding: Binding) -> Answer | None:
        is_blank = binding.held == "blank"
        if binding.failure and (is_blank or binding.was_stopped or binding.only_starter_ran):
            return binding.blame()
        if is_blank or binding.is_given_function:
            return None
        if binding.held == "function":
            return Answer()
        return binding.refuse(Message("{name} must be a function.", name=binding.name))


QUESTION = FunctionQuestion
