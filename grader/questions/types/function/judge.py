"""Judges what a function returned. Feedback quotes shown cases only."""

import contextlib
import hashlib
import io
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any, NamedTuple

import numpy as np

from grader.authoring import Mistake
from grader.messages import Message, Words, sentences
from grader.questions.answers import Answer
from grader.questions.base import RIGHT, Judgement, Key
from grader.questions.comparison import Comparison
from grader.questions.data_forms import for_author, libraries_in, pieces
from grader.questions.difference import Match
from grader.questions.interface import Finding, Judge, Public, Question
from grader.questions.plain_data import show_data
from grader.questions.rules import judge_by_rules
from grader.questions.tolerance import RTOL, Tolerance, refuse_tiny
from grader.questions.types.function.cases import Case, Fault, Tried, difference, run_trusted
from grader.questions.types.function.public import publish
from grader.questions.types.function.reasons import Reasons
from grader.results import Verdict
from grader.sandbox.inside import wire
from grader.sandbox.inside.standins import Table
from grader.sandbox.replies import Failure, Value
from grader.spec import Limits
lazy from grader.questions.types.function.counterexamples import Counterexamples
lazy from grader.questions.types.function.diagnoses import Diagnoses, special_input
lazy from grader.sandbox.session import REPLY_BYTES, Calls, Session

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


class Assessment(NamedTuple):
    judgement: Judgement
    behaviour: str  # equal for functions that behave alike
    unseen: Sequence[Tried] = ()  # all the calls, if only hidden cases fail


class Scoring(NamedTuple):
    """What the spec says of results and their worth."""

    comparison: Comparison
    shape_share: float
    watches_inputs: bool
    share_if_inputs_change: float


class FunctionJudge(Judge):
    def __init__(
        self,
        question: Question,
        scoring: Scoring,
        key: Key,
        cases: list[Case],
        parameters: list[str],
    ) -> None:
        # A student's self-check has no reference, and only some of the cases.
        if scoring.comparison.tolerance.is_default and key.answer and not key.rules:
            advice = "`rtol: 1e-9` if it is a small quantity, or `atol: 1e-12` if it is a rounded 0"
            refuse_tiny([case.expected.data for case in cases], advice)
        self.question = question
        self.scoring = scoring
        self.key = key
        self.cases = cases
        self.parameters = parameters
        self.reasons = Reasons(question.part.name, parameters)
        self.shown = [case.packed for case in cases if not case.is_hidden]
        self.hidden = [case.packed for case in cases if case.is_hidden]
        self.expected_bytes = sum(len(case.expected.packed) for case in cases)
        # In a self-check, all that shows of rules is that the examples have no result.
        self._has_rules = bool(key.rules) or not all(case.expected.packed for case in cases)
        self._remembered = lru_cache(maxsize=256)(self._assess)

    @cached_property
    def comparisons(self) -> list[Comparison]:
        """One for each case, since the default tolerance follows the size of its numbers."""
        comparison = self.scoring.comparison
        return [comparison.fitted(case.expected.data, case.arguments) for case in self.cases]

    @cached_property
    def _argument_libraries(self) -> frozenset[str]:
        return libraries_in([case.arguments for case in self.cases])

    @cached_property
    def _own_libraries(self) -> frozenset[str]:
        return self._argument_libraries | libraries_in([case.expected.data for case in self.cases])

    def public(self) -> Public:
        order = self.scoring.comparison.dict_order
        public = publish(self.key.answer, self.cases, bool(self.key.rules))
        return public if order is False else {**public, "dict_order": order}

    def libraries(self) -> frozenset[str]:
        return self._argument_libraries

    def run_shown(self, answer: Answer, session: Session, limits: Limits) -> Calls:
        return self._call(answer, session, limits, self.shown)

    def run_hidden(
        self, answer: Answer, session: Session, limits: Limits, shown: Calls
    ) -> tuple[Calls, Calls]:
        return shown, shown if shown.stopped else self._call(answer, session, limits, self.hidden)

    def _call(self, answer: Answer, session: Session, limits: Limits, cases: list[bytes]) -> Calls:
        name, room = self.question.part.name, REPLY_BYTES + 4 * self.expected_bytes
        return session.call(answer.file, name, cases, self.scoring.watches_inputs, limits, room)

    def find(self, answer: Answer, ran: tuple[Calls, Calls], earlier: dict[str, Any]) -> Finding:
        shown, hidden = ran
        if stopped := shown.stopped or hidden.stopped:
            reason = self.reasons.failed(stopped, is_hidden=not shown.stopped)
            return Finding(Judgement(0, reason, stopped.verdict), calls=ran)
        judgement, behaviour, unseen = self.assess(shown.outcomes + hidden.outcomes, shown.printed)
        plotted = [self.calls(shown.outcomes)] if self.key.plots else []
        search = partial(self._search, answer, unseen) if unseen else None
        return Finding(judgement, behaviour=behaviour, plotted=plotted, calls=ran, search=search)

    def _search(
        self,
        answer: Answer,
        tried: Sequence[Tried],
        lost: Judgement,
        session: Session,
        limits: Limits,
    ) -> Judgement:
        def call(cases: list[bytes]) -> list[Value | Failure] | None:
            calls = self._call(answer, session, limits, cases)
            return None if calls.stopped or calls.lack else calls.outcomes

        if (fault := self._counterexamples.find(call, _faults(tried)[0].outcome)) is None:
            question = Message("Which inputs does the task allow that the examples do not cover?")
            diagnosis = sentences(lost.diagnosis, special_input(tried))
            return replace(lost, reason=sentences(lost.reason, question), diagnosis=diagnosis)
        quoted = self.reasons.quoted(fault)
        if self.key.rules:  # the reference's result may be the key
            del quoted["expected"]
        return replace(lost, counterexample=quoted)

    @cached_property
    def _counterexamples(self) -> Counterexamples:
        return Counterexamples(self.key, self.cases, self.scoring.comparison)

    @cached_property
    def _diagnoses(self) -> Diagnoses:
        return Diagnoses(self.key.answer, self.parameters)

    def outcomes_of(self, function: Any) -> Outcomes:
        """Run one of the author's functions on all the cases."""
        with contextlib.redirect_stdout(io.StringIO()):
            return run_trusted(function, self.shown + self.hidden, self.scoring.watches_inputs)

    @cached_property
    def mistakes(self) -> list[tuple[Mistake, Outcomes]]:
        return [(mistake, self.outcomes_of(mistake.answer)) for mistake in self.key.mistakes]

    def assess(self, outcomes: Outcomes, printed: bool) -> Assessment:
        size = sum(len(outcome.packed) for outcome in outcomes if isinstance(outcome, Value))
        # Much of a class returns the very same bytes.
        assess = self._remembered if size < _MAX_REMEMBERED_BYTES else self._assess
        return assess(tuple(outcomes), printed)

    def _assess(self, outcomes: Outcomes, printed: bool) -> Assessment:
        tried = self._tried(outcomes)
        judgement = self._judge(tried, printed)
        if judgement.share == 1:
            return Assessment(judgement, "right")
        faults = _faults(tried) if judgement.verdict is not Verdict.REVIEW else []
        if faults and not judgement.mistake and not self._has_rules:
            judgement = replace(judgement, diagnosis=self._diagnosis(tried))
        is_unseen = faults and all(fault.case.is_hidden for fault in faults)
        return Assessment(judgement, _behaviour(outcomes), tried if is_unseen else ())

    def _diagnosis(self, tried: Sequence[Tried]) -> Words:
        try:
            return self._diagnoses.of(tried)
        except Exception:  # it is not worth a grade
            return ""

    def _tried(self, outcomes: Outcomes) -> list[Tried]:
        """Where rules judge, only a call that gave no result differs from the reference's."""
        return [
            Tried(case, outcome, difference(outcome, case.expected, by) if compares else None, by)
            for case, outcome, by in zip(self.cases, outcomes, self.comparisons, strict=True)
            for compares in [not self._has_rules or isinstance(outcome, Failure)]
        ]

    def judge(self, outcomes: Outcomes, printed: bool = False) -> Judgement:
        """`outcomes` has one for each case; `printed` is about the shown cases."""
        return self._judge(self._tried(outcomes), printed)

    def _judge(self, tried: Sequence[Tried], printed: bool) -> Judgement:
        outcomes = [one.outcome for one in tried]
        if self._has_rules:
            own = self._by_rules(outcomes, printed)
        else:
            own = self._by_comparison(_faults(tried), printed)
        if own.share == 1:
            own = self._check_inputs(outcomes)
        if own.share == 1 or (mistake := self._mistake_behind(outcomes)) is None:
            return own
        hints = own.hints if mistake.hint in own.hints else (*own.hints, mistake.hint)
        if own.verdict is Verdict.REVIEW and not self.key.rules:  # the author has decided
            reason = Message("{name} does not return what was asked for.", name=self.reasons.name)
            own = replace(own, share=self.scoring.shape_share, reason=reason, verdict=None)
        return replace(own, hints=hints, mistake=mistake.id)

    def calls(self, outcomes: Outcomes) -> list[Call]:
        """The calls that returned, with fresh arguments that a rule may change freely."""
        return [
            Call(
                wire.open_arguments(case.packed),
                for_author(outcome.data, self._own_libraries),
                for_author(case.expected.data, self._own_libraries),
                outcome.changed,
            )
            for case, outcome in zip(self.cases, outcomes, strict=False)
            if isinstance(outcome, Value)
        ]

    def _by_rules(self, outcomes: Outcomes, printed: bool) -> Judgement:
        for case, outcome in zip(self.cases, outcomes, strict=True):
            if isinstance(outcome, Failure):
                return self.reasons.failed_on(case, outcome)
        if self.key.rules:
            return judge_by_rules(self.key.rules, self.calls(outcomes))
        if any(isinstance(outcome, Value) and outcome.data is None for outcome in outcomes):
            return Judgement(0, self.reasons.returns_none(printed))
        return RIGHT

    def _by_comparison(self, faults: Sequence[Fault], printed: bool) -> Judgement:
        if not faults:
            return RIGHT
        found, case, outcome = faults[0]
        if isinstance(outcome, Failure):
            judgement = self.reasons.failed_on(case, outcome)
        elif found.match is Match.UNDECIDED:
            judgement = Judgement(0, found.undecided(), Verdict.REVIEW)
        else:
            share = self.scoring.shape_share if found.match is Match.OTHER_VALUES else 0
            judgement = Judgement(share, self.reasons.wrong(found, case, outcome, printed))
        quoted = next((fault for fault in faults if not fault.case.is_hidden), None)
        if quoted is None:
            return judgement
        is_other = case.is_hidden and quoted.found.match is not Match.UNDECIDED
        if is_other and isinstance(quoted.outcome, Value):  # the example is described first
            shown = self.reasons.wrong(quoted.found, quoted.case, quoted.outcome, printed)
            judgement = replace(judgement, reason=sentences(shown, judgement.reason))
        return self.reasons.quoting(judgement, quoted)

    def _check_inputs(self, outcomes: Outcomes) -> Judgement:
        changed = {i for outcome in outcomes if isinstance(outcome, Value) for i in outcome.changed}
        if not changed:
            return RIGHT
        return Judgement(self.scoring.share_if_inputs_change, self.reasons.changed(changed))

    def _mistake_behind(self, outcomes: Outcomes) -> Mistake | None:
        for mistake, wrong in self.mistakes:
            if all(map(_behaves_like, outcomes, wrong, self._loose_comparisons, strict=False)):
                return mistake
        calls = None
        for mistake in self.key.mistakes:
            if mistake.recognise and (calls := calls or self.calls(outcomes)):
                # A hint is not worth a grade: a test that trips over odd results just says no.
                with contextlib.suppress(Exception), np.errstate(all="ignore"):
                    if mistake.recognise(calls):
                        return mistake
        return None

    @cached_property
    def _loose_comparisons(self) -> list[Comparison]:
        """A hint does not hang on the last digits."""
        loose = []
        for comparison in self.comparisons:
            tolerance = comparison.tolerance
            if tolerance.relative is None and not tolerance.coarse:
                absolute = max(tolerance.absolute or 0, _MISTAKE_ATOL)
                tolerance = Tolerance(absolute, RTOL if tolerance.is_default else None)
            loose.append(replace(comparison, tolerance=tolerance))
        return loose


def _faults(tried: Sequence[Tried]) -> list[Fault]:
    """What costs the most comes first: an error, else a shape, else values. Then a small case."""
    return sorted(
        (Fault(one.found, one.case, one.outcome) for one in tried if one.found),
        key=lambda fault: (
            not isinstance(fault.outcome, Failure),
            fault.found.match,
            fault.case.is_hidden,
            len(fault.case.packed),
        ),
    )


def _behaves_like(outcome: Value | Failure, wrong: Value | Failure, by: Comparison) -> bool:
    if isinstance(wrong, Failure):
        return isinstance(outcome, Failure) and outcome.discreet == wrong.discreet
    return (
        isinstance(outcome, Value)
        and bool(outcome.changed) == bool(wrong.changed)
        and difference(outcome, wrong, by) is None
    )


def _behaviour(outcomes: Outcomes) -> str:
    """Rounding errors do not change it."""
    digest = hashlib.sha256()
    for outcome in outcomes:
        if isinstance(outcome, Failure):
            digest.update(repr(outcome.discreet).encode())
        elif isinstance(array := outcome.data, np.ndarray) and array.dtype.kind in "fiu":
            with np.errstate(all="ignore"):
                rounded = (array.astype(float).round(8) + 0.0).tobytes()
            digest.update(f"{array.shape}{outcome.changed}".encode() + rounded)
        elif any(isinstance(one, Table) for one in pieces(array)):
            digest.update(outcome.packed)  # a table is shown only in part
        else:
            digest.update(f"{show_data(outcome.data, 200, 8)}{outcome.changed}".encode())
    return digest.hexdigest()[:16]
