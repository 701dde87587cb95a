"""A part's answer as it was found, and what a program that has run made of the part's name."""

from typing import TYPE_CHECKING, Any, NamedTuple

from grader.questions.base import Judgement
from grader.questions.plain_data import show_data
from grader.results import Verdict
from grader.sandbox.failures import Failure
from grader.text import shorten

if TYPE_CHECKING:  # a record's annotations would load even a lazy import
    from grader.intake.statements import Statement
    from grader.sandbox.session import Held, Session


class Answer(NamedTuple):
    """Code in a file, a raw value, or a `fault` that already settles the part."""

    file: str = ""
    raw: Any = None
    fault: Judgement | None = None
    packed: bytes = b""  # a variable's value, as it came
    remark: str = ""  # says which file was used, if several answer the part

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

    def refuse(self, wanted: str) -> Answer:
        """The name holds something else, or what cannot be read."""
        name, held = self.name, self.held
        if isinstance(held, Failure):
            return Answer(fault=Judgement(0, f"Reading {name} {held.cause}.", held.verdict))
        replaced = f" {self.own[-1].place} gives {name} a new value." if len(self.own) > 1 else ""
        return Answer(fault=Judgement(0, f"{name} must be {wanted}.{replaced}", Verdict.INVALID))

    def blame(self) -> Answer:
        """Name the failure, and the first one that led to it."""
        statement, failures = self.own[-1], self.session.failures
        root = failure = failures[statement]
        reason = f"{self.name} was not defined: {failure.place} {failure.cause}."
        last_to_bind = {name: one for one in failures if one is not statement for name in one.binds}
        while root.undefined and (cause := last_to_bind.pop(root.undefined, None)):
            root = failures[cause]
        if root is not failure:
            reason += f" Before that, {root.place} {root.cause}."
        return Answer(fault=Judgement(0, reason, root.verdict))
