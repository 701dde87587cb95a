"""A part's answer as it was found, and what a program that has run made of the part's name."""

from typing import TYPE_CHECKING, Any, NamedTuple

from grader.messages import Message, Words, sentences
from grader.questions import failure_wording
from grader.questions.base import Judgement
from grader.questions.error_advice import advice_on
from grader.questions.plain_data import show_data
from grader.results import Verdict
from grader.sandbox.failures import Failure
from grader.text import Typed, shorten

if TYPE_CHECKING:  # a record's annotations would load even a lazy import
    from grader.intake.statements import Statement
    from grader.sandbox.session import Held, Session


class Answer(NamedTuple):
    """Code in a file, a raw value, or a `fault` that already settles the part."""

    file: str = ""
    raw: Any = None
    fault: Judgement | None = None
    packed: bytes = b""  # a variable's value, as it came
    remark: Words = ""  # says which file was used, if several answer the part
    cell: str = ""  # the label of the notebook's cell that gave it

    @property
    def as_typed(self) -> str:
        """For an answer that was not read."""
        if self.raw is None:
            return ""
        return shorten(self.raw.strip(), 5000) if isinstance(self.raw, str) else show_data(self.raw)


class Binding(NamedTuple):
    name: str
    file: str
    held: Held  # by the name, in the end
    binders: list[Statement]  # the statements that bind it
    own: list[Statement]  # those of them that are not the handout's
    session: Session

    @property
    def failure(self) -> Failure | None:
        """That of the student's last statement for this name."""
        return self.session.failures.get(self.own[-1]) if self.own else None

    @property
    def was_stopped(self) -> bool:
        """An older value must not stand in for one whose computation was cut short."""
        return self.session.was_stopped(self.own[-1])

    @property
    def only_starter_ran(self) -> bool:
        failures = self.session.failures
        return len(self.own) < len(self.binders) and all(one in failures for one in self.own)

    @property
    def is_given_function(self) -> bool:
        return self.held == "function" and bool(self.binders) and not self.own

    @property
    def may_be_text(self) -> bool:
        """Not if the failed statement lacks a variable of the student's: that is no symbol."""
        lacked = self.failure and self.failure.undefined
        program = self.session.programs[self.file]
        return not (self.was_stopped or (lacked and any(lacked in one.binds for one in program)))

    def refuse(self, reason: Words) -> Answer:
        """The name holds something else than `reason` asks for, or what cannot be read."""
        name, held = self.name, self.held
        if isinstance(held, Failure):
            return Answer(fault=Judgement(0, failure_wording.of_call(name, held), held.verdict))
        if len(self.own) > 1:
            place = self.session.place_of(self.own[-1]).words
            replaced = Message("{place} gives {name} a new value.", place=place, name=name)
            reason = sentences(reason, replaced)
        return Answer(fault=Judgement(0, reason, Verdict.INVALID))

    def blame(self) -> Answer:
        """Name the failure, and the first one that led to it."""
        statement, failures = self.own[-1], self.session.failures
        root = failure = failures[statement]
        last_to_bind = {name: one for one in failures if one is not statement for name in one.binds}
        while root.undefined and (cause := last_to_bind.pop(root.undefined, None)):
            root = failures[cause]
        undefined = Message(
            "{name} was not defined: {failure}.",
            name=self.name,
            failure=failure_wording.clause(failure),
        )
        more = advice_on(failure) if root is failure else failure_wording.before_that(root)
        return Answer(fault=Judgement(0, sentences(undefined, more), root.verdict))

    def origin(self, answer: Answer) -> Statement | None:
        """The statement that gave the answer. One that failed gave none, unless it was read."""
        if self.own and (answer.fault or isinstance(answer.raw, Typed)):
            return self.own[-1]
        ran = (one for one in reversed(self.binders) if one not in self.session.failures)
        return next(ran, None)
