"""Judges what a function returned. Feedback quotes shown cases only."""

import contextlib
import hashlib
import io
import pickle
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from grader.authoring import Mistake
from grader.questions.base import RIGHT, Judgement, Key
from grader.questions.cases import Case, run_trusted
from grader.questions.function import FunctionQuestion
from grader.questions.plain_data import Match, describe, has_nan, match, show_data
from grader.questions.precision import refuse_tiny
from grader.questions.rules import judge_by_rules
from grader.results import Verdict
from grader.sandbox.replies import Failure, Value

Outcomes = Sequence[Value | Failure]

_MISTAKE_ATOL = 1e-9
_MAX_REMEMBERED_BYTES = 50_000


@dataclass(frozen=True, eq=False)
class Call:
    """One call of the student's function, as a rule receives it."""

    args: tuple[Any, ...]
    result: Any
    expected: Any  # what the reference returned
    changed: tuple[int, ...]  # with `inputs_unchanged`: the arguments that the call changed


class FunctionJudge:
    def __init__(
        self, question: FunctionQuestion, key: Key, cases: list[Case], parameters: list[str]
    ) -> None:
        if "atol" not in question.options and not key.rules:
            refuse_tiny([case.expected.data for case in cases], "`atol`")
        self.question = question
        self.key = key
        self.cases = cases
        self.parameters = parameters
        self.shown = [case.packed for case in cases if case.visibility != "hidden"]
        self.hidden = [case.packed for case in cases if case.visibility == "hidden"]
        self.expected_bytes = sum(len(case.expected.packed) for case in cases)
        self._remembered = lru_cache(maxsize=64)(self._assess)

    def outcomes_of(self, function: Any) -> Outcomes:
        """Run one of the author's functions on all the cases."""
        with contextlib.redirect_stdout(io.StringIO()):
            return run_trusted(function, self.shown + self.hidden, self.question.watches_inputs)

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, Outcomes]]:
        return [(mistake, self.outcomes_of(mistake.answer)) for mistake in self.key.mistakes]

    def assess(self, outcomes: Outcomes, printed: bool) -> tuple[Judgement, str]:
        """Also return a digest that is equal for functions that behave alike."""
        size = sum(len(outcome.packed) for outcome in outcomes if isinstance(outcome, Value))
        # Much of a class returns the very same bytes.
        assess = self._remembered if size < _MAX_REMEMBERED_BYTES else self._assess
        return assess(tuple(outcomes), printed)

    def _assess(self, outcomes: Outcomes, printed: bool) -> tuple[Judgement, str]:
        judgement = self.judge(outcomes, printed)
        return judgement, "right" if judgement.share == 1 else _behaviour(outcomes)

    def judge(self, outcomes: Outcomes, printed: bool = False) -> Judgement:
        """`outcomes` has one for each case; `printed` is about the shown cases."""
        own = self._by_rules(outcomes) if self.key.rules else self._by_comparison(outcomes, printed)
        if own.share == 1:
            own = self._check_inputs(outcomes)
        if own.share == 1 or (mistake := self._mistake_behind(outcomes)) is None:
            return own
        hints = own.hints if mistake.hint in own.hints else (*own.hints, mistake.hint)
        return replace(own, hints=hints, mistake=mistake.id)

    def calls(self, outcomes: Outcomes) -> list[Call]:
        """The calls that returned, with fresh arguments that a rule may change freely."""
        return [
            Call(pickle.loads(case.packed), outcome.data, case.expected.data, outcome.changed)
            for case, outcome in zip(self.cases, outcomes, strict=False)
            if isinstance(outcome, Value)
        ]

    def _match(self, outcome: Value | Failure, expected: Value, atol: float) -> Match:
        if isinstance(outcome, Failure):
            return Match.OTHER_SHAPE
        if outcome.packed == expected.packed:
            return Match.SAME
        return match(outcome.data, expected.data, atol, self.question.exact_types)

    def _by_rules(self, outcomes: Outcomes) -> Judgement:
        for case, outcome in zip(self.cases, outcomes, strict=True):
            if isinstance(outcome, Failure):
                return self._failed(case, outcome)
        return judge_by_rules(self.key.rules, self.calls(outcomes))

    def _by_comparison(self, outcomes: Outcomes, printed: bool) -> Judgement:
        faults = [
            (found, case, outcome)
            for case, outcome in zip(self.cases, outcomes, strict=True)
            if (found := self._match(outcome, case.expected, self.question.atol)) != Match.SAME
        ]
        if not faults:
            return RIGHT
        # Explain what costs the most: an error, else a shape, else values. Prefer a small case.
        found, case, outcome = min(
            faults,
            key=lambda fault: (
                not isinstance(fault[2], Failure),
                fault[0],
                fault[1].visibility == "hidden",
                len(fault[1].packed),
            ),
        )
        if isinstance(outcome, Failure):
            judgement = self._failed(case, outcome)
        else:
            share = self.question.shape_share if found is Match.OTHER_VALUES else 0
            judgement = Judgement(share, self._difference(found, case, outcome, printed))
        quotable = [(case, outcome)] if case.visibility != "hidden" else []
        quotable += [fault[1:] for fault in faults if fault[1].visibility != "hidden"]
        return replace(judgement, case=self._quote(*quotable[0])) if quotable else judgement

    def _failed(self, case: Case, failure: Failure) -> Judgement:
        name = self.question.part.name
        # A function that returns, say, a generator was read well enough: it is just wrong.
        verdict = Verdict.WRONG if failure.verdict is Verdict.INVALID else failure.verdict
        if case.visibility == "hidden":
            return Judgement(0, f"On a hidden case, {name} {failure.discreet_cause}.", verdict)
        where = f" ({failure.place})" if failure.place else ""
        quoted = {"input": self._inputs(case)}
        return Judgement(0, f"{name} {failure.cause}{where}.", verdict, case=quoted)

    def _difference(self, found: Match, case: Case, outcome: Value, printed: bool) -> str:
        name, got, expected = self.question.part.name, outcome.data, case.expected.data
        if case.visibility == "hidden":
            what = "the wrong values" if found else "a result of the wrong shape or type"
            return f"{name} returns {what} on a hidden case. Does it work for every valid input?"
        if got is None:
            advice = "It prints, but must `return`" if printed else "It must `return`"
            return f"{name} returns None. {advice} its result."
        if found is Match.OTHER_SHAPE and describe(got) != describe(expected):
            return f"{name} returns {describe(got)}, but {describe(expected)} is needed."
        if found is Match.OTHER_SHAPE:
            return f"{name} returns {describe(got)} whose items have the wrong shape or type."
        if has_nan(got):
            return f"{name} returns NaN."
        return f"{name} returns the wrong values."

    def _inputs(self, case: Case) -> str:
        labels = [f"{name} = " for name in self.parameters] + [""] * len(case.arguments)
        pairs = zip(labels, case.arguments, strict=False)
        return "\n".join(label + show_data(argument, 400) for label, argument in pairs)

    def _quote(self, case: Case, outcome: Value | Failure) -> dict[str, str]:
        got = outcome.cause if isinstance(outcome, Failure) else show_data(outcome.data, 400, 15)
        expected = show_data(case.expected.data, 400, 15)
        return {"input": self._inputs(case), "expected": expected, "got": got}

    def _check_inputs(self, outcomes: Outcomes) -> Judgement:
        changed = {i for outcome in outcomes if isinstance(outcome, Value) for i in outcome.changed}
        if not changed:
            return RIGHT
        names = [name for i, name in enumerate(self.parameters) if i in changed]
        reason = (
            f"The results are right, but the function changes {', '.join(names) or 'an input'}."
        )
        return Judgement(self.question.share_if_inputs_change, reason)

    def _mistake_behind(self, outcomes: Outcomes) -> Mistake | None:
        for mistake, wrong in self.mistakes:
            if all(map(self._behaves_like, outcomes, wrong)):
                return mistake
        calls = None
        for mistake in self.key.mistakes:
            if mistake.recognise and (calls := calls or self.calls(outcomes)):
                # A hint is not worth a grade: a test that trips over odd results just says no.
                with contextlib.suppress(Exception), np.errstate(all="ignore"):
                    if mistake.recognise(calls):
                        return mistake
        return None

    def _behaves_like(self, outcome: Value | Failure, wrong: Value | Failure) -> bool:
        if isinstance(wrong, Failure):
            return isinstance(outcome, Failure) and outcome.discreet_cause == wrong.discreet_cause
        return (
            isinstance(outcome, Value)
            and bool(outcome.changed) == bool(wrong.changed)
            and self._match(outcome, wrong, max(self.question.atol, _MISTAKE_ATOL)) is Match.SAME
        )


def _behaviour(outcomes: Outcomes) -> str:
    """Rounding errors do not change it."""
    digest = hashlib.sha256()
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            digest.update(outcome.discreet_cause.encode())
        elif isinstance(array := outcome.data, np.ndarray) and array.dtype.kind in "fiu":
            with np.errstate(all="ignore"):
                rounded = (array.astype(float).round(8) + 0.0).tobytes()
            digest.update(f"{array.shape}{outcome.changed}".encode() + rounded)
        else:
            digest.update(f"{show_data(outcome.data, 200, 8)}{outcome.changed}".encode())
    return digest.hexdigest()[:16]
