"""Judges any value against its key: rules or comparison, follow-through, named mistakes."""

import inspect
from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace
from typing import Any

from grader.authoring import Mistake
from grader.messages import Message, sentences, words_of
from grader.questions.answers import Answer
from grader.questions.base import RIGHT, Ambiguous, Diagnosis, Judgement, Key, Unreadable
from grader.questions.data_forms import as_sent
from grader.questions.interface import Audit, Bound, Finding, Judge, Public, TellingKey
from grader.questions.reading.doubts import second_reading
from grader.questions.rules import judge_by_rules
from grader.questions.value_reader import ValueReader
from grader.results import Verdict
from grader.text import shorten

_FOLLOWED = "follow-through"
_MAX_KNOWN = 50
_MAX_KNOWN_LENGTH = 1000


class ValueJudge(Judge):
    """Building it reads the reference's values, so Unreadable names an author's error.

    With no key, as in a student's self-check, it judges only the answer's form.
    """

    question: ValueReader[Any]

    def __init__(self, question: ValueReader[Any], key: Key | None) -> None:
        self.question = question
        self.key = key or Key()
        self._form_only = key is None
        self._right: dict[str | bytes, tuple[Any, str, Judgement]] = {}
        self._diagnoses: dict[str | bytes, Diagnosis] = {}
        self.answer: Any = None
        if key:
            self.key = replace(key, answer=as_sent(key.answer))  # an iterator is read only once
            question.expect(self.key)
            self.answer = question.read_key(question.readable(self.key.answer))
        self.mistakes = [
            (replace(mistake, id=mistake.id or question.show(wrong)), wrong)
            for mistake in self.key.mistakes
            for wrong in [self.read_authored(mistake.answer)]
        ]

    def read_authored(self, value: Any) -> Any:
        """Read one of the author's values, or what a function of theirs returns."""
        is_function = callable(value) and not type(value).__module__.startswith("sympy")
        return self.question.read(
            self.question.readable(as_sent(value() if is_function else value))
        )

    def public(self) -> Public:
        return {**super().public(), "wording": self.question.wording}

    def shown_key(self) -> str:
        return "" if self.key.rules else self.question.show(self.answer)

    def telling_key(self) -> TellingKey | None:
        question, key = self.question, self.answer
        if self.key.rules or question.HAS_FEW_ANSWERS:
            return None
        return TellingKey(key, question.read, lambda read: question.compare(read, key).share == 1)

    def find(self, answer: Answer, ran: None, earlier: dict[str, Any]) -> Finding:
        question = self.question
        try:
            read, shown, judgement = self.assess(answer.raw, answer.packed or answer.raw, earlier)
        except Unreadable as error:
            verdict = Verdict.REVIEW if isinstance(error, Ambiguous) else Verdict.INVALID
            return Finding(Judgement(0, words_of(error), verdict), answer.as_typed)
        finding = Finding(judgement, shown)
        if self.key.plots:
            finding.plotted.append(deepcopy(question.for_author(read)))
        if judgement.share == 1 or question.check(read) is None:
            earlier[question.part.name] = question.for_author(read)
        return finding

    def assess(
        self, raw: Any, written: str | bytes, earlier: Mapping[str, Any]
    ) -> tuple[Any, str, Judgement]:
        """Read, show and judge. A right answer that was `written` alike before is known."""
        if known := self._right.get(written):
            return known
        answer = self.question.read(self.question.readable(raw))
        judgement = self._diagnosed(self._judge_readings(answer, earlier), answer, written)
        assessed = answer, self.question.show(answer), judgement
        # Follow-through, the one judgement that rests on other parts, always names a mistake.
        is_right = judgement.share == 1 and not judgement.mistake
        if is_right and len(written) < _MAX_KNOWN_LENGTH and len(self._right) < _MAX_KNOWN:
            self._right[written] = assessed
        return assessed

    def _diagnosed(self, judgement: Judgement, answer: Any, written: str | bytes) -> Judgement:
        is_lost = judgement.share < 1 and judgement.verdict is None
        is_by_key = not (self._form_only or self.key.rules or judgement.mistake == _FOLLOWED)
        if not is_lost or not is_by_key or judgement.diagnosis:
            return judgement
        diagnose = self.question.diagnose if judgement.hints else self.question.explain
        found = self._diagnoses.get(written) or diagnose(answer, self.answer)
        if len(written) < _MAX_KNOWN_LENGTH and len(self._diagnoses) < _MAX_KNOWN:
            self._diagnoses[written] = found
        advice = "" if judgement.hints else found.advice
        return replace(judgement, diagnosis=sentences(found.finding, advice))

    def _judge_readings(self, answer: Any, earlier: Mapping[str, Any]) -> Judgement:
        judgement = self.judge(answer, earlier)
        if judgement.share == 1 or (other := second_reading(answer)) is None:
            return judgement
        if self.judge(other, earlier).share <= judgement.share:
            return judgement
        first, second = (shorten(self.question.show(one), 100) for one in (answer, other))
        reason = Message(
            "The answer can be read as {first} or as {second}, so staff must read it.",
            first=first,
            second=second,
        )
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
            (mistake, wrong)
            for mistake, wrong in self.mistakes
            if question.is_mistake(answer, wrong) or self._is_recognised(mistake, answer)
        ]
        if not made:
            return own
        hints = [*own.hints]
        for mistake, _ in made:
            wrongs = [wrong for other, wrong in made if other.hint == mistake.hint]
            if (hint := question.placed(mistake.hint, answer, wrongs)) not in hints:
                hints.append(hint)
        return replace(own, hints=tuple(hints), mistake=made[0][0].id)

    def _decided(self, answer: Any, own: Judgement) -> Judgement:
        if own.verdict is Verdict.REVIEW and not self.key.rules:
            for mistake, wrong in self.mistakes:
                if self.question.is_settled_by(answer, wrong):
                    reason = Message("The answer is not right.")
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
                reason = Message(
                    "This is not the final value, but it follows from your {parts}, "
                    "so that slip does not cost you twice.",
                    parts=names,
                )
                return Judgement(follows.credit, reason, mistake=_FOLLOWED)
        return None

    def _equals(self, answer: Any, implied: Any) -> bool:
        try:
            return self.question.compare(answer, self.read_authored(implied)).share == 1
        except Unreadable:  # too large, or not finite
            return False


class ValueAudit(Audit):
    def __init__(self, judge: ValueJudge) -> None:
        self.judge = judge

    def try_answer(self, answer: Any, earlier: Mapping[str, Any] | None = None) -> Judgement:
        try:
            read = self.judge.read_authored(answer)
        except Unreadable as error:
            return Judgement(0, words_of(error), Verdict.INVALID)
        return self.judge.judge(read, earlier or {})

    def try_mistakes(self) -> Iterator[tuple[Mistake, Judgement]]:
        return ((mistake, self.judge.judge(wrong, {})) for mistake, wrong in self.judge.mistakes)

    def rounding_faults(self, where: str) -> list[str]:
        return self.judge.question.rounding_faults(self.judge.answer, where)

    def is_shown_wrong(self, mutant: Any, drops_term: bool, bound: Bound) -> bool:
        """A tolerance is meant to forgive a slightly different constant, but not a lost term."""
        judge = self.judge
        return drops_term and judge.question.show(judge.read_authored(mutant)) != judge.shown_key()
