"""Judges any value against its key: rules or comparison, follow-through, named mistakes."""

import inspect
from collections.abc import Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from grader.questions.base import RIGHT, Judgement, Key, Unreadable, ValueQuestion
from grader.questions.reading.doubts import second_reading
from grader.questions.rules import judge_by_rules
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
        self.answer: Any = question.read_key(key.answer) if key else None
        self.mistakes = [
            (replace(mistake, id=mistake.id or question.show(wrong)), wrong)
            for mistake in self.key.mistakes
            for wrong in [
                question.read(mistake.answer() if callable(mistake.answer) else mistake.answer)
            ]
        ]

    def assess(
        self, raw: Any, written: str | bytes, earlier: Mapping[str, Any]
    ) -> tuple[Any, str, Judgement]:
        """Read, show and judge. A right answer that was `written` alike before is known."""
        if known := self._right.get(written):
            return known
        answer = self.question.read(raw)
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
        if own.share == 1 or own.verdict is not None:
            return own
        if (followed := self._follow_through(answer, earlier)) and followed.share > own.share:
            return followed
        made = [
            mistake
            for mistake, wrong in self.mistakes
            if question.is_mistake(answer, wrong)
            or (mistake.recognise and mistake.recognise(question.for_author(answer)))
        ]
        if not made:
            return own
        hints = [*own.hints]
        hints += (mistake.hint for mistake in made if mistake.hint not in hints)
        return replace(own, hints=tuple(hints), mistake=made[0].id)

    def _follow_through(self, answer: Any, earlier: Mapping[str, Any]) -> Judgement | None:
        for follows in self.key.follows:
            names = list(inspect.signature(follows.compute).parameters)
            if not all(name in earlier for name in names):
                continue
            try:
                implied = follows.compute(*(deepcopy(earlier[name]) for name in names))
            except (ArithmeticError, ValueError):  # nothing follows from, say, a zero divisor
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
            return self.question.compare(answer, self.question.read(implied)).share == 1
        except Unreadable:  # too large, or not finite
            return False
