"""Says why a call is wrong, and quotes it if its case may be shown."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, repeat
from typing import Any

from grader.messages import Message, Words, sentences
from grader.questions import failure_wording
from grader.questions.base import Judgement
from grader.questions.difference import Difference, Match
from grader.questions.kinds import describe
from grader.questions.plain_data import grids, show_data, with_tables
from grader.questions.types.function.cases import Case, Fault
from grader.results import Grid, Verdict
from grader.sandbox.replies import Failure, Value

QUOTED_LENGTH = 400


@dataclass(frozen=True)
class Reasons:
    name: str
    parameters: Sequence[str]

    def failed(self, failure: Failure, is_hidden: bool) -> Words:
        tell = failure_wording.of_hidden_call if is_hidden else failure_wording.of_call
        return tell(self.name, failure)

    def failed_on(self, case: Case, failure: Failure) -> Judgement:
        # A function that returns, say, an object of its own class is just wrong.
        verdict = Verdict.WRONG if failure.verdict is Verdict.INVALID else failure.verdict
        judgement = Judgement(0, self.failed(failure, case.is_hidden), verdict)
        if case.is_hidden:
            return judgement
        tables = with_tables({"input": self._input_grids(case)})
        return replace(judgement, case={"input": self.inputs(case)}, tables=tables)

    def wrong(self, found: Difference, case: Case, outcome: Value, printed: bool) -> Words:
        name, is_shape = self.name, found.match is Match.OTHER_SHAPE
        # Lists, sets and dicts have no shape: with other items, they are just other values.
        kinds = {type(found.got), type(found.expected)}
        if case.is_hidden and is_shape and kinds not in ({list}, {set}, {dict}):
            return Message(
                "{name} returns a result of the wrong shape or type on a hidden case.", name=name
            )
        if case.is_hidden:
            return Message("{name} returns the wrong values on a hidden case.", name=name)
        if outcome.data is None:
            return self.returns_none(printed)
        got, needed = describe(outcome.data), describe(case.expected.data)
        if found.remark:
            reason = Message("{name} returns {got}.", name=name, got=got)
        elif is_shape and not found.path and got != needed:
            reason = Message(
                "{name} returns {got}, but {needed} is needed.", name=name, got=got, needed=needed
            )
            return sentences(reason, found.detail)
        elif is_shape:
            reason = Message(
                "{name} returns {got} whose items have the wrong shape or type.", name=name, got=got
            )
        elif isinstance(outcome.data, float) and math.isnan(outcome.data):
            reason = Message("{name} returns {got}.", name=name, got="NaN")
        else:
            reason = Message("{name} returns the wrong values.", name=name)
        return sentences(reason, found.explain())

    def returns_none(self, printed: bool) -> Message:
        if printed:
            return Message(
                "{name} returns None. It prints, but must `return` its result.", name=self.name
            )
        return Message("{name} returns None. It must `return` its result.", name=self.name)

    def changed(self, positions: set[int]) -> Message:
        if names := [name for i, name in enumerate(self.parameters) if i in positions]:
            return Message("The results are right, but the function changes {names}.", names=names)
        return Message("The results are right, but the function changes an input.")

    def inputs(self, case: Case) -> str:
        return "\n".join(
            f"{name} = " * bool(name) + show_data(argument, QUOTED_LENGTH)
            for name, argument in self._named_arguments(case)
        )

    def quoted(self, fault: Fault) -> dict[str, str]:
        """Input, expected and got are code, which is the same in every language."""
        found, case, outcome = fault
        digits = _digits(found)
        expected = show_data(case.expected.data, QUOTED_LENGTH, digits, found.spots)
        quoted = {"input": self.inputs(case), "expected": expected}
        if isinstance(outcome, Failure):
            raised = ": ".join(filter(None, [outcome.error, str(outcome.detail)]))
            return quoted | {"got": raised} if outcome.error else quoted
        quoted["got"] = show_data(outcome.data, QUOTED_LENGTH, digits, found.spots)
        if quoted["got"] == expected:  # what differs was cut off, or is a type
            for entry, piece in zip(("got", "expected"), found.close_up(), strict=True):
                quoted[entry] += f"\n{piece}"
        return quoted

    def quoting(self, judgement: Judgement, fault: Fault) -> Judgement:
        found, case, outcome = fault
        tables = {
            "input": self._input_grids(case),
            "expected": grids("", case.expected.data, _digits(found), found.spots),
        }
        if isinstance(outcome, Value):
            tables["got"] = grids("", outcome.data, _digits(found), found.spots)
            if tables["got"] == tables["expected"]:  # then only the text tells them apart
                del tables["got"], tables["expected"]
        return replace(judgement, case=self.quoted(fault), tables=with_tables(tables))

    def _named_arguments(self, case: Case) -> Iterator[tuple[str, Any]]:
        return zip(chain(self.parameters, repeat("")), case.arguments, strict=False)

    def _input_grids(self, case: Case) -> list[Grid]:
        return [grid for named in self._named_arguments(case) for grid in grids(*named)]


def _digits(found: Difference) -> int:
    return 17 if show_data(found.got, 80, 15) == show_data(found.expected, 80, 15) else 15
