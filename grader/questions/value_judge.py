"""Judges any value against its key: rules or comparison, follow-through, named mistakes."""

import inspect
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from grader.authoring import Mistake
from grader.questions.base import RIGHT, Judgement, Key, Unreadable, ValueQuestion
from grader.questions.data_forms import as_sent, for_reader
from grader.questions.precision import Precision
from grader.questions.reading.doubts import second_reading
from grader.questions.rules import judge_by_rules
from grader.questions.tolerance import Tolerance, coarsest_type
from grader.questions.value import DataQuestion
from grader.results import Verdict
from grader.text import shorten

_MAX_KNOWN = 50
_MAX_KNOWN_LENGTH = 1000


class ValueJudge:
    """Building it reads the reference's values, so Unreadable names an author's error.

    With no key, as in a student's self-check, it judges only the answer's form.
    """

    def __init__(self, question: ValueQuestion[Any], key: Key | None) -> None:
        self.question = question
        self.key = key or Key()
        self._form_only = key is None
        self._right: dict[str | bytes, tuple[Any, str, Judgement]] = {}
        self.answer: Any = None
        if key:
            self.key = replace(key, answer=as_sent(key.answer))  # an iterator is read only once
            self.answer = self._read_key(self.key.answer)
        self.mistakes = [
            (replace(mistake, id=mistake.id or question.show(wrong)), wrong)
            for mistake in self.key.mistakes
            for wrong in [self.read_authored(mistake.answer)]
        ]

    def _read_key(self, sent: Any) -> Any:
        if isinstance(precision := getattr(self.question, "precision", None), Precision):
            precision.default = Tolerance(coarse=coarsest_type(sent))
        if isinstance(self.question, DataQuestion):
            self.question.is_judged_by_rules = bool(self.key.rules)
        return self.question.read_key(self._readable(sent))

    def _readable(self, sent: Any) -> Any:
        """Only a `value` tells a table or a tensor from its numbers."""
        is_kept = isinstance(sent, str) or isinstance(self.question, DataQuestion)
        return sent if is_kept else for_reader(sent)

    def read_authored(self, value: Any) -> Any:
        """Read one of the author's values, or what a function of theirs returns."""
        is_function = callable(value) and not type(value).__module__.startswith("sympy")
        return self.question.read(self._readable(as_sent(value() if is_function else value)))

    def assess(
        self, raw: Any, written: str | bytes, earlier: Mapping[str, Any]
    ) -> tuple[Any, str, Judgement]:
        """Read, show and judge. A right answer that was `written` alike before is known."""
        if known := self._right.get(written):
            return known
        answer = self.question.read(self._readable(raw))
        assessed = answer, self.question.show(answer), self._judge_readings(answer, earlier)
        # Follow-through, the one judgement that rests on other parts, always names a mistake.
        is_right = assessed[2].share == 1 and not assessed[2].mistake
        if is_right and len(written) < _MAX_KNOWN_LENGTH and len(self._right) < _MAX_KNOWN:
            self._right[written] = assessed
        return assessed

    def _judge_readings(self, answer: Any, earlier: Mapping[str, Any]) -> Judgement:
        judgement = self.judge(answer, earlier)
        if judgement.share == 1 or (other := second_reading(answer)) is None:
            return judgement
        if self.judge(other, earlier).share <= judgement.share:
            return judgement
        first, second = (shorten(self.question.show(one), 100) for one in (answer, other))
        reason = f"The answer can be read as {first} or as {second}, so staff must read it."
        return Judgement(judgement.share, reason, Verdict.REVIEW)

    def judge(self, answer: Any, earlier: Mapping[str, Any]) -> Judgement:
        """`earlier` has the student's answers to the parts before, as authors receive them."""
        question = self.question
        if self._form_only:
            return question.check(answer) or RIGHT
        if self.key.rules:
            own = question.check(answer) or judge_by_rules(
                self.key.rules, question.for_author(answer)
            )
        else:
            own = question.compare(answer, self.answer)
        if own.share == 1:
            return own
        if own.verdict is not None:
            return self._decided(answer, own)
        if (followed := self._follow_through(answer, earlier)) and followed.share > own.share:
            return followed
        made = [
            mistake
            for mistake, wrong in self.mistakes
            if question.is_mistake(answer, wrong) or self._is_recognised(mistake, answer)
        ]
        if not made:
            return own
        hints = [*own.hints]
        hints += (mistake.hint for mistake in made if mistake.hint not in hints)
        return replace(own, hints=tuple(hints), mistake=made[0].id)

    def _decided(self, answer: Any, own: Judgement) -> Judgement:
        """What the spec leaves open, such as the order of rows, a named mistake settles."""
        is_open = own.verdict is Verdict.REVIEW and not self.key.rules
        if is_open and isinstance(self.question, DataQuestion):
            for mistake, wrong in self.mistakes:
                if self.question.is_mistake(answer, wrong):
                    reason = "The answer is not right."
                    return Judgement(0, reason, hints=(mistake.hint,), mistake=mistake.id)
        return own

    def _is_recognised(self, mistake: Mistake, answer: Any) -> bool:
        if mistake.recognise is None:
            return False
        try:
            return bool(mistake.recognise(deepcopy(self.question.for_author(answer))))
        except Exception:  # a hint is not worth a grade: a test that trips over an answer says no
            return False

    def _follow_through(self, answer: Any, earlier: Mapping[str, Any]) -> Judgement | None:
        for follows in self.key.follows:
            names = list(inspect.signature(follows.compute).parameters)
            if not all(name in earlier for name in names):
                continue
            try:
                implied = follows.compute(*(deepcopy(earlier[name]) for name in names))
            except ArithmeticError, ValueError:  # nothing follows from, say, a zero divisor
                continue
            if implied is not None and self._equals(answer, implied):
                reason = (
                    f"This is not the final value, but it follows from your {' and '.join(names)}, "
                    "so that slip does not cost you twice."
                )
                return Judgement(follows.credit, reason, mistake="follow-through")
        return None

    def _equals(self, answer: Any, implied: Any) -> bool:
        try:
            return self.question.compare(answer, self.read_authored(implied)).share == 1
        except Unreadable:  # too large, or not finite
            return False
