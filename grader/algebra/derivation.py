"""Checks a chain of equalities step by step. It needs only what the student is shown."""

import re
from collections.abc import Hashable
from contextlib import suppress
from fractions import Fraction
from typing import Literal, NamedTuple

from grader.algebra.definitions import only_names
from grader.algebra.equality import Comparer
from grader.algebra.errors import (
    AlgebraError,
    AmbiguousError,
    ShapeError,
    TooLargeError,
    UnknownNameError,
)
from grader.algebra.forms import goal_form, named_form, outline
from grader.algebra.grammar import Excerpt
from grader.algebra.memo import Memo
from grader.algebra.reader import Definition, Reader, Reading
from grader.algebra.source import Source
from grader.algebra.statements import Proof, Span, Statement
from grader.algebra.symbols import Declarations, Symbols
from grader.messages import Message, Words, plural, sentences, words_of

Status = Literal["proved", "wrong", "unfinished", "invalid", "review"]

_SIDE_OF_CLAIM = re.compile(r"[LR]\.?H\.?S|[ЛП]Ч")
_DISTANCES = Memo[int](30_000)


class Outcome(NamedTuple):
    status: Status
    message: Words = ""
    progress: Fraction = Fraction(0)  # how much of the way the valid beginning covers
    line: int | None = None  # where the expression at fault begins
    step: int | None = None  # how many steps lead up to it, itself included
    fault: Reading | Hashable = None  # the false expression, or else the kind of fault
    span: Span | None = None  # of the expression at fault, in the text as it was typed
    before: Reading | None = None  # what the false expression should equal


class Derivation:
    """The task: get from `start` to a form, or to a goal. Bad arguments raise `AlgebraError`."""

    def __init__(
        self,
        symbols: Declarations,
        start: str,
        form: str | None = None,
        goal: str | None = None,
        min_steps: int | None = None,
        check_domain: bool = False,
    ) -> None:
        self.symbols = Symbols(symbols, check_domain)
        self.start_text = start
        reader = Reader(self.symbols)
        self.start = self._given(start, reader)
        self.start_outline = outline(self.start.node)
        self.forms = [named_form(form, self.symbols)] if form else []
        self.affine_in = (form or "").removeprefix("affine in ")
        # A public goal can be copied, so reaching it in one step would only restate the task.
        self.min_steps = min_steps or (2 if goal else 1)
        self.goal_outline = None
        if goal:
            end = self._given(goal, reader)
            comparison = Comparer(self.symbols).compare(self.start, end)
            if comparison.verdict != "equal":
                raise AlgebraError(f"The goal is not shown to equal the start. {comparison.reason}")
            if self._distance(end):
                raise AlgebraError("The goal is not in the required form.")
            self.forms = [goal_form(end.node, goal)]
            self.goal_outline = outline(end.node, trim=True)
        if not self.forms:
            raise AlgebraError("A derivation needs a form or a goal.")
        self.start_distance = self._distance(self.start)
        if not self.start_distance:
            raise AlgebraError("The start is already what the derivation should end in.")

    def _given(self, text: str, reader: Reader) -> Reading:
        source = Source(text)
        try:
            vocabulary = self.symbols.vocabulary_for(source.text)
            return reader.read(Excerpt(source.text, 0, len(source.text), vocabulary))
        except AlgebraError as error:
            raise AlgebraError(f"`{text}`: {source.place(error)}") from None

    def distance(self, reading: Reading) -> int:
        return _DISTANCES.recall(
            (self, reading.node), reading.size, lambda: self._distance(reading)
        )

    def is_start(self, reading: Reading) -> bool:
        """Whether it is written like the start, apart from order and notation."""
        return reading.node == self.start.node or outline(reading.node) == self.start_outline

    def _distance(self, reading: Reading) -> int:
        return sum(form.distance(reading.node) for form in self.forms)

    def check(self, text: str) -> Outcome:
        try:
            source = Source(text)
        except AlgebraError as error:
            return Outcome("invalid", words_of(error))
        return _Check(self, source).outcome()

    def same_fault(self, a: Outcome, b: Outcome) -> bool:
        """Whether two failed proofs fail alike, however they are written."""
        if not (isinstance(a.fault, Reading) and isinstance(b.fault, Reading)):
            return a.fault is not None and a.fault == b.fault
        try:
            return Comparer(self.symbols).shown_equal(a.fault, b.fault)
        except TooLargeError:
            return False


class _FaultError(Exception):
    def __init__(self, status: Status, message: Words) -> None:
        self.status = status
        self.message = message


class _Check:
    """One answer. The main chain is what has been shown equal to the start; the rest are asides."""

    def __init__(self, task: Derivation, source: Source) -> None:
        self.task = task
        self.source = source
        self.comparer = Comparer(task.symbols)
        self.main: list[Reading] = []
        self.side: Reading | None = None  # the end of the chain just before, if it is not main
        self.stray: Span | None = None  # a later chain that looks like, but is not, a continuation
        self.side_steps: list[tuple[Reading, Reading]] = []
        self.distances: list[int] = []
        self.span: Span = (0, 0)
        self.steps = 0
        self.has_narrowed = False
        self.before: Reading | None = None
        self.fault: Reading | Hashable = None

    def outcome(self) -> Outcome:
        try:
            self._run()
            return self._conclusion()
        except _FaultError as fault:
            status, message = fault.status, fault.message
        except ShapeError as error:
            line, step = self._step()
            misfit = Message(
                "Line {line} of your answer: the step to `{step}` has sizes that do not fit.",
                line=line,
                step=step,
            )
            status, message = "wrong", sentences(misfit, words_of(self.source.place(error)))
            self.fault = error.clash
        except AlgebraError as error:
            if error.at is None:
                error.at = self.span[0]
            # After a finished proof, what cannot be read is most likely a closing remark.
            unsure = isinstance(error, AmbiguousError) or 0 in self.distances
            status, message = "review" if unsure else "invalid", words_of(self.source.place(error))
        line = self.source.position(self.span[0])[0]
        typed = self._typed_span()
        return Outcome(
            status, message, self._progress(), line, self.steps, self.fault, typed, self.before
        )

    def _run(self) -> None:
        text = self.source.text
        self.proof = proof = Proof(text, self.task.symbols.vocabulary_for(text))
        self.definitions: dict[str, Definition] = {}
        self.reader = Reader(self.task.symbols, self.definitions)
        for statement in proof.statements:
            self._define(statement)
        pending = proof.statements[::-1]
        while pending:
            statement = pending.pop()
            if statement.is_bare and statement.aside and not self._is_step(statement.spans[0]):
                continue
            goes_on = statement.continues or (statement.is_bare and self.main)
            if goes_on and (self.main or self.side):
                self._follow(self.side or self.main[-1], statement.spans, resumes=True)
            elif first := self._first(statement, pending):
                self._begin(statement, first)

    def _define(self, statement: Statement) -> None:
        if statement.defines:
            body = self._excerpt(statement.spans[0])
            self.definitions[statement.defines] = Definition(statement.indices, body)

    def _excerpt(self, span: Span) -> Excerpt:
        return Excerpt(self.proof.text, *span, self.proof.vocabulary)

    def _read(self, span: Span) -> Reading:
        self.span = span
        return self.reader.read(self._excerpt(span))

    def _is_step(self, span: Span) -> bool:
        """A lone expression in a sentence is a step only if it looks like one."""
        try:
            return self._resembles_start(self._read(span))
        except AlgebraError:
            return False

    def _names_the_result(self, span: Span) -> bool:
        written = self.proof.text[slice(*span)]
        finished = 0 in self.distances
        return finished and (
            bool(_SIDE_OF_CLAIM.fullmatch(written))
            or only_names(written, self.proof.vocabulary, self.task.affine_in)
        )

    def _first(self, statement: Statement, pending: list[Statement]) -> Reading | None:
        try:
            return self._read(statement.spans[0])
        except UnknownNameError as error:
            unknown = error
        # What leads up to the start may use the lecture's own names: `y = P*h + q = ...`.
        while not self.main and pending and pending[-1].continues:
            statement.spans += pending.pop().spans
        for n, span in enumerate([] if self.main else statement.spans):
            with suppress(AlgebraError):
                if self._joins_main(reading := self._read(span)):
                    del statement.spans[:n]
                    self._define(statement)
                    return reading
        if statement.defines and all(map(self._names_the_result, statement.spans)):
            return None  # `Thus f(x) = Wx + b.`
        if statement.aside and not statement.defines:
            return None  # a sentence that quotes a general rule
        self.span = statement.spans[0]
        raise unknown

    def _begin(self, statement: Statement, first: Reading) -> None:
        at = statement.spans[0][0]
        self.side = None if self._joins_main(first) else first
        if not self.side:
            self._extend(first)
        elif self.main and not statement.defines and self._resembles_start(first):
            self.stray = self.stray or statement.spans[0]
        try:
            self._follow(first, statement.spans[1:], resumes=False)
        except _FaultError, ShapeError:
            # `so the new A = WA` is no false claim, but it cannot be followed either.
            renames = first.node.op == "symbol" and not statement.defines
            if renames and (statement.aside or 0 in self.distances):
                name = first.node.value[0]
                raise AlgebraError(
                    Message("{name} is taken, so choose another name.", name=name), at
                ) from None
            raise

    def _follow(self, previous: Reading, spans: list[Span], resumes: bool) -> None:
        for span in spans:
            self.steps += 1
            if not self.side and self._names_the_result(span):
                continue
            reading = self._read(span)
            # After `let V = ...`, a line that begins with `=` takes up the main chain again.
            detour = resumes and self.side and self.main and span == spans[0]
            if detour and not self.comparer.shown_equal(previous, reading):
                previous, self.side = self.main[-1], None
            self._link(previous, reading)
            if self.side:
                self.side = reading
                self.side_steps.append((previous, reading))
            else:
                self._extend(reading)
            previous = reading

    def _resembles_start(self, reading: Reading) -> bool:
        start = self.task.start.node
        return reading.node.shape == start.shape and {*reading.node.symbols()} >= {*start.symbols()}

    def _joins_main(self, reading: Reading) -> bool:
        task = self.task
        if not self.main and not (task.is_start(reading) and task.distance(reading)):
            return False
        return self.comparer.shown_equal(task.start, reading)

    def _extend(self, reading: Reading) -> None:
        self.main.append(reading)
        self.distances.append(self.task.distance(reading))
        self.stray = None

    def _typed_span(self) -> Span:
        return self.source.origin(self.span[0]), self.source.origin(self.span[1])

    def _step(self) -> tuple[int, str]:
        """The line of the expression that was read last, and its text."""
        written = " ".join(self.source.typed[slice(*self._typed_span())].split())
        written = written if len(written) <= 100 else written[:99] + "…"
        return self.source.position(self.span[0])[0], written

    def _link(self, previous: Reading, reading: Reading) -> None:
        verdict, reason, is_narrower = self.comparer.compare(previous, reading)
        # Each step of x = sqrt(x)^2 = |x| holds where both sides are defined; the chain does not.
        is_main = self.main and not self.side
        if verdict == "equal" and self.has_narrowed and is_main:
            holds = self.comparer.compare(self.main[0], reading).verdict == "equal"
            verdict = "equal" if holds else "undecided"
        self.has_narrowed |= is_narrower
        if verdict == "equal":
            return
        line, step = self._step()
        if verdict == "undecided":
            raise _FaultError(
                "review",
                Message(
                    "Line {line} of your answer: the step to `{step}` could be neither shown "
                    "nor refuted.",
                    line=line,
                    step=step,
                ),
            )
        self.fault, self.before = reading, previous
        false = Message(
            "Line {line} of your answer: the step to `{step}` does not hold.", line=line, step=step
        )
        raise _FaultError(
            "wrong", sentences("" if self.main else self._wrong_start(), false, reason)
        )

    def _wrong_start(self) -> Message:
        return Message(
            "The chain must begin with the given expression, `{start}`.", start=self.task.start_text
        )

    def _progress(self) -> Fraction:
        task = self.task
        distances = [
            distance
            for distance, reading in zip(self.distances, self.main, strict=True)
            if not task.goal_outline or outline(reading.node, trim=True) != task.goal_outline
        ]
        return 1 - Fraction(min([task.start_distance, *distances]), task.start_distance)

    def _side_working(self) -> tuple[int, int]:
        """How many steps beside the chain rewrite a part of the start, and how many do not."""
        steps = {
            frozenset(outline(reading.node, trim=True) for reading in step)
            for step in self.side_steps
            if step[0].node.symbols()
        }
        real = [step for step in steps if len(step) == 2]
        if not real:
            return 0, 0
        start = self.task.start.node
        parts = {
            outline(node, trim=True)
            for node in start.walk()
            if node is not start and len(node.symbols()) > 1
        }
        of_parts = sum(not parts.isdisjoint(step) for step in real)
        return of_parts, len(real) - of_parts

    def _conclusion(self) -> Outcome:
        task = self.task
        if not self.main and not self.side:
            return Outcome(
                "invalid", sentences(Message("No expression was found."), self._wrong_start())
            )
        if not self.main:
            return Outcome("wrong", self._wrong_start(), fault="start")
        if 0 not in self.distances:
            if self.stray:
                self.span = self.stray
                self.steps = len(self.main)
                self._link(self.main[-1], self._read(self.stray))
            message = sentences(
                Message("Every step holds, but the chain stops short of the result."),
                task.forms[0].demand,
            )
            return Outcome("unfinished", message, self._progress(), fault=message)
        if task.min_steps > 1:
            written = {outline(reading.node, trim=True) for reading in self.main}
            of_parts, others = self._side_working()
            if (lacking := task.min_steps + 1 - len(written) - of_parts) > 0:
                if others >= lacking:
                    reason = Message(
                        "Every step holds. Staff must judge whether the equations beside the "
                        "chain show the way."
                    )
                    return Outcome("review", reason, self._progress())
                message = sentences(
                    plural(
                        "Show the way in at least {n} step.",
                        "Show the way in at least {n} steps.",
                        task.min_steps,
                    ),
                    Message("A step that only reorders or pads an expression does not count."),
                )
                return Outcome("unfinished", message, self._progress(), fault=message)
        return Outcome("proved", progress=Fraction(1))
