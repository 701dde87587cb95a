"""Judges what a function returned. Feedback quotes shown cases only."""

import contextlib
import hashlib
import io
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, repeat
from typing import Any, NamedTuple

import numpy as np

from grader.authoring import Mistake
from grader.questions.answers import Answer
from grader.questions.base import RIGHT, Judgement, Key
from grader.questions.comparison import Comparison
from grader.questions.data_forms import for_author, libraries_in, pieces
from grader.questions.difference import Difference, Match
from grader.questions.interface import Finding, Judge, Public, Question
from grader.questions.plain_data import describe, grids, show_data, with_tables
from grader.questions.rules import judge_by_rules
from grader.questions.tolerance import RTOL, Tolerance, refuse_tiny
from grader.questions.types.function.cases import Case, run_trusted
from grader.questions.types.function.public import publish
from grader.results import Grid, Verdict
from grader.sandbox.inside import wire
from grader.sandbox.inside.standins import Table
from grader.sandbox.replies import Failure, Value
from grader.spec import Limits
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


class _Fault(NamedTuple):
    found: Difference
    case: Case
    outcome: Value | Failure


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
        self.shown = [case.packed for case in cases if case.visibility != "hidden"]
        self.hidden = [case.packed for case in cases if case.visibility == "hidden"]
        self.expected_bytes = sum(len(case.expected.packed) for case in cases)
        self._remembered = lru_cache(maxsize=64)(self._assess)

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
        return publish(self.key.answer, self.cases, bool(self.key.rules))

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
        name, (shown, hidden) = self.question.part.name, ran
        if stopped := shown.stopped:
            return Finding(Judgement(0, f"{name} {stopped.cause}.", stopped.verdict), calls=ran)
        if stopped := hidden.stopped:
            reason = f"On a hidden case, {name} {stopped.discreet_cause}."
            return Finding(Judgement(0, reason, stopped.verdict), calls=ran)
        judgement, behaviour = self.assess(shown.outcomes + hidden.outcomes, shown.printed)
        plotted = [self.calls(shown.outcomes)] if self.key.plots else []
        return Finding(judgement, behaviour=behaviour, plotted=plotted, calls=ran)

    def outcomes_of(self, function: Any) -> Outcomes:
        """Run one of the author's functions on all the cases."""
        with contextlib.redirect_stdout(io.StringIO()):
            return run_trusted(function, self.shown + self.hidden, self.scoring.watches_inputs)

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
        if own.verdict is Verdict.REVIEW and not self.key.rules:  # the author has decided
            reason = f"{self.question.part.name} does not return what was asked for."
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

    def _by_rules(self, outcomes: Outcomes) -> Judgement:
        for case, outcome in zip(self.cases, outcomes, strict=True):
            if isinstance(outcome, Failure):
                return self._failed(case, outcome)
        return judge_by_rules(self.key.rules, self.calls(outcomes))

    def _by_comparison(self, outcomes: Outcomes, printed: bool) -> Judgement:
        faults = [
            _Fault(found, case, outcome)
            for case, outcome, comparison in zip(
                self.cases, outcomes, self.comparisons, strict=True
            )
            if (found := _difference(outcome, case.expected, comparison))
        ]
        if not faults:
            return RIGHT
        # Explain what costs the most: an error, else a shape, else values. Prefer a small case.
        faults.sort(
            key=lambda fault: (
                not isinstance(fault.outcome, Failure),
                fault.found.match,
                fault.case.visibility == "hidden",
                len(fault.case.packed),
            ),
        )
        found, case, outcome = faults[0]
        if isinstance(outcome, Failure):
            judgement = self._failed(case, outcome)
        elif found.match is Match.UNDECIDED:
            reason = f"{found.remark} A member of staff will decide whether that matters."
            judgement = Judgement(0, reason, Verdict.REVIEW)
        else:
            share = self.scoring.shape_share if found.match is Match.OTHER_VALUES else 0
            judgement = Judgement(share, self._reason(found, case, outcome, printed))
        quoted = next((fault for fault in faults if fault.case.visibility != "hidden"), None)
        return self._quoting(judgement, *quoted) if quoted else judgement

    def _failed(self, case: Case, failure: Failure) -> Judgement:
        name = self.question.part.name
        # A function that returns, say, a generator was read well enough: it is just wrong.
        verdict = Verdict.WRONG if failure.verdict is Verdict.INVALID else failure.verdict
        if case.visibility == "hidden":
            return Judgement(0, f"On a hidden case, {name} {failure.discreet_cause}.", verdict)
        where = f" ({failure.place})" if failure.place else ""
        quoted, tables = {"input": self._inputs(case)}, {"input": self._input_grids(case)}
        reason = f"{name} {failure.cause}{where}."
        return Judgement(0, reason, verdict, case=quoted, tables=with_tables(tables))

    def _reason(self, found: Difference, case: Case, outcome: Value, printed: bool) -> str:
        name, got = self.question.part.name, outcome.data
        is_shape = found.match is Match.OTHER_SHAPE
        if case.visibility == "hidden":
            what = "a result of the wrong shape or type" if is_shape else "the wrong values"
            reason = f"{name} returns {what} on a hidden case."
            return f"{reason} {found.remark or 'Does it work for every valid input?'}"
        if got is None:
            advice = "It prints, but must `return`" if printed else "It must `return`"
            return f"{name} returns None. {advice} its result."
        if found.remark:
            return f"{name} returns {describe(got)}. {found.explain()}"
        if is_shape and not found.path and describe(got) != describe(case.expected.data):
            needed = describe(case.expected.data)
            return f"{name} returns {describe(got)}, but {needed} is needed. {found.detail}".strip()
        if is_shape:
            reason = f"{name} returns {describe(got)} whose items have the wrong shape or type."
        elif isinstance(found.got, float) and math.isnan(found.got):
            reason = f"{name} returns NaN."
        else:
            reason = f"{name} returns the wrong values."
        return f"{reason} {found.explain()}"

    def _named_arguments(self, case: Case) -> Iterator[tuple[str, Any]]:
        return zip(chain(self.parameters, repeat("")), case.arguments, strict=False)

    def _inputs(self, case: Case) -> str:
        return "\n".join(
            f"{name} = " * bool(name) + show_data(argument, 400)
            for name, argument in self._named_arguments(case)
        )

    def _input_grids(self, case: Case) -> list[Grid]:
        return [grid for named in self._named_arguments(case) for grid in grids(*named)]

    def _quoting(
        self, judgement: Judgement, found: Difference, case: Case, outcome: Value | Failure
    ) -> Judgement:
        is_alike = show_data(found.got, 80, 15) == show_data(found.expected, 80, 15)
        digits = 17 if is_alike else 15
        expected = show_data(case.expected.data, 400, digits, found.spots)
        tables = {
            "input": self._input_grids(case),
            "expected": grids("", case.expected.data, digits, found.spots),
        }
        if isinstance(outcome, Failure):
            got = outcome.cause
        else:
            got = show_data(outcome.data, 400, digits, found.spots)
            tables["got"] = grids("", outcome.data, digits, found.spots)
            if got == expected:  # what differs was cut off, or is a type
                got += f"\n{found.explain()}"
            if tables["got"] == tables["expected"]:  # then only the text tells them apart
                del tables["got"], tables["expected"]
        quoted = {"input": self._inputs(case), "expected": expected, "got": got}
        return replace(judgement, case=quoted, tables=with_tables(tables))

    def _check_inputs(self, outcomes: Outcomes) -> Judgement:
        changed = {i for outcome in outcomes if isinstance(outcome, Value) for i in outcome.changed}
        if not changed:
            return RIGHT
        names = [name for i, name in enumerate(self.parameters) if i in changed]
        reason = (
            f"The results are right, but the function changes {', '.join(names) or 'an input'}."
        )
        return Judgement(self.scoring.share_if_inputs_change, reason)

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


def _difference(outcome: Value | Failure, expected: Value, by: Comparison) -> Difference | None:
    if isinstance(outcome, Failure):
        return Difference(Match.OTHER_SHAPE)
    if outcome.packed == expected.packed:
        return None
    return by.difference(outcome.data, expected.data)


def _behaves_like(outcome: Value | Failure, wrong: Value | Failure, by: Comparison) -> bool:
    if isinstance(wrong, Failure):
        return isinstance(outcome, Failure) and outcome.discreet_cause == wrong.discreet_cause
    return (
        isinstance(outcome, Value)
        and bool(outcome.changed) == bool(wrong.changed)
        and _difference(outcome, wrong, by) is None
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
        elif any(isinstance(one, Table) for one in pieces(array)):
            digest.update(outcome.packed)  # a table is shown only in part
        else:
            digest.update(f"{show_data(outcome.data, 200, 8)}{outcome.changed}".encode())
    return digest.hexdigest()[:16]
