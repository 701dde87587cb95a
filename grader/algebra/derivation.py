"""Checks a chain of equalities step by step. It needs only what the student is shown."""

import re
from fractions import Fraction
from functools import cache, partial
from typing import Literal, NamedTuple

from grader.algebra.equality import Comparer
from grader.algebra.errors import (
    AlgebraError,
    AmbiguousError,
    ShapeError,
    TooLargeError,
    UnknownNameError,
)
from grader.algebra.forms import goal_form, named_form, outline
from grader.algebra.grammar import parse
from grader.algebra.names import LETTER, split_name
from grader.algebra.reader import Definition, Reader, Reading
from grader.algebra.source import Source
from grader.algebra.statements import NAME, Proof, Span, Statement, spells_names
from grader.algebra.symbols import Declarations, Symbols

Status = Literal["proved", "wrong", "unfinished", "invalid", "review"]


class Outcome(NamedTuple):
    status: Status
    message: str = ""
    progress: Fraction = Fraction(0)  # how much of the way the valid beginning covers
    line: int | None = None  # where the expression at fault begins
    step: int | None = None  # how many steps lead up to it, itself included
    fault: Reading | str = ""  # the false expression, or else the kind of fault


class Derivation:
    """The task: get from `start` to a form, or to a goal. Bad arguments raise `AlgebraError`."""

    def __init__(
        self,
        symbols: Declarations,
        start: str,
        form: str | None = None,
        goal: str | None = None,
        min_steps: int | None = None,
    ) -> None:
        self.symbols = Symbols(symbols)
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
            if self.distance(end):
                raise AlgebraError("The goal is not in the required form.")
            self.forms = [goal_form(end.node, goal)]
            self.goal_outline = outline(end.node, trim=True)
        if not self.forms:
            raise AlgebraError("A derivation needs a form or a goal.")
        self.start_distance = self.distance(self.start)
        if not self.start_distance:
            raise AlgebraError("The start is already what the derivation should end in.")

    def _given(self, text: str, reader: Reader) -> Reading:
        source = Source(text)
        try:
            vocabulary = self.symbols.vocabulary_for(source.text)
            return reader.read(parse(source.text, 0, len(source.text), vocabulary))
        except AlgebraError as error:
            raise AlgebraError(f"`{text}`: {source.place(error)}") from None

    def distance(self, reading: Reading) -> int:
        return sum(form.distance(reading.node) for form in self.forms)

    def check(self, text: str) -> Outcome:
        try:
            source = Source(text)
        except AlgebraError as error:
            return Outcome("invalid", str(error))
        return _Check(self, source).outcome()

    def same_fault(self, a: Outcome, b: Outcome) -> bool:
        """Whether two failed proofs fail alike, however they are written."""
        if isinstance(a.fault, str) or isinstance(b.fault, str):
            return a.fault == b.fault != ""
        try:
            return Comparer(self.symbols).shown_equal(a.fault, b.fault)
        except TooLargeError:
            return False


class _FaultError(Exception):
    def __init__(self, status: Status, message: str) -> None:
        self.status = status
        self.message = message


_NAMING = re.compile(rf"({NAME})(?:\[\w\])?(?: *[*@]? *(\w)(?:\[\w\]|_\w)?\)? *\+ *({NAME}))?")


class _Check:
    """One answer. The main chain is what has been shown equal to the start; the rest are asides."""

    def __init__(self, task: Derivation, source: Source) -> None:
        self.task = task
        self.source = source
        self.comparer = Comparer(task.symbols)
        self.main: list[Reading] = []
        self.side: Reading | None = None  # the end of the chain just before, if it is not main
        self.stray: Span | None = None  # a later chain that looks like, but is not, a continuation
        self.distances: list[int] = []
        self.span: Span = (0, 0)
        self.steps = 0
        self.fault: Reading | str = ""

    def outcome(self) -> Outcome:
        try:
            self._run()
            return self._conclusion()
        except _FaultError as fault:
            status, message = fault.status, fault.message
        except ShapeError as error:
            status, message = "wrong", f"{self._step()} has sizes that do not fit. "
            message += str(self.source.place(error))
            self.fault = error.reason
        except AlgebraError as error:
            if error.at is None:
                error.at = self.span[0]
            # After a finished proof, what cannot be read is most likely a closing remark.
            unsure = isinstance(error, AmbiguousError) or 0 in self.distances
            status, message = "review" if unsure else "invalid", str(self.source.place(error))
        line = self.source.position(self.span[0])[0]
        return Outcome(status, message, self._progress(), line, self.steps, self.fault)

    def _run(self) -> None:
        self.proof = proof = Proof(
            self.source.text, self.task.symbols.vocabulary_for(self.source.text)
        )
        self.phrase = cache(lambda span: parse(proof.text, span[0], span[1], proof.vocabulary))
        definitions = {
            statement.defines: Definition(
                statement.indices, partial(self.phrase, statement.spans[0])
            )
            for statement in proof.statements
            if statement.defines
        }
        self.reader = Reader(self.task.symbols, definitions)
        for statement in proof.statements:
            self._statement(statement)

    def _read(self, span: Span) -> Reading:
        self.span = span
        return self.reader.read(self.phrase(span))

    def _statement(self, statement: Statement) -> None:
        spans = statement.spans
        bare = len(spans) == 1 and not statement.defines
        if (statement.continues or bare) and (self.main or self.side):
            previous = self.side or self.main[-1]
            on_main = not self.side
        else:
            try:
                previous = self._read(spans[0])
            except UnknownNameError:
                if statement.aside and not statement.defines:
                    return  # a sentence that quotes a general rule
                raise
            spans = spans[1:]
            on_main = self._joins_main(previous)
            if on_main:
                self._extend(previous)
            elif self.main and not statement.defines and self._resembles_start(previous):
                self.stray = self.stray or self.span
        for span in spans:
            self.steps += 1
            if on_main and self.distances[-1] == 0 and self._only_names_result(span):
                continue
            reading = self._read(span)
            # After `let V = ...`, a line that begins with `=` takes up the main chain again.
            resumes = not on_main and self.main and span == statement.spans[0]
            if resumes and not self.comparer.shown_equal(previous, reading):
                previous, on_main = self.main[-1], True
            self._link(previous, reading, on_main or bool(statement.defines and statement.indices))
            if on_main:
                self._extend(reading)
            previous = reading
        self.side = None if on_main else previous

    def _resembles_start(self, reading: Reading) -> bool:
        start = self.task.start.node
        return reading.node.shape == start.shape and {*reading.node.symbols()} >= {*start.symbols()}

    def _joins_main(self, reading: Reading) -> bool:
        task = self.task
        if not self.main and (
            outline(reading.node) != task.start_outline or not task.distance(reading)
        ):
            return False
        return self.comparer.shown_equal(task.start, reading)

    def _extend(self, reading: Reading) -> None:
        self.main.append(reading)
        self.distances.append(self.task.distance(reading))
        self.stray = None

    def _only_names_result(self, span: Span) -> bool:
        """`= z` or `= Wx + b` with new names, straight after the required form, claims nothing."""
        written = self.proof.text[slice(*span)]
        match = _NAMING.fullmatch(re.sub(r"^(?:Σ|sum)_\w *\(?", "", written))
        if not match:
            return False
        vocabulary = self.proof.vocabulary
        known = {(name.stem, name.label) for name in vocabulary.names if not name.exact_case}
        names = [name for name in (match[1], match[3]) if name]
        if len(names) == 1:
            return len(split_name(names[0])[0]) <= 2 and not spells_names(vocabulary, names[0])
        parts = {split_name(name) for name in names}
        new = [part for part in parts - known if re.fullmatch(LETTER, part[0])]
        # W2b1 is a product, though it has the look of a name with a label.
        product = any(re.search(r"\d[^\W\d]", label) for _, label in new)
        return match[2] == self.task.affine_in and len(new) == 2 and not product

    def _step(self) -> str:
        written = " ".join(self.proof.text[slice(*self.span)].split())
        written = written if len(written) <= 100 else written[:99] + "…"
        return f"Line {self.source.position(self.span[0])[0]}: the step to `{written}`"

    def _link(self, previous: Reading, reading: Reading, expected: bool) -> None:
        verdict, reason = self.comparer.compare(previous, reading)
        if verdict == "undecided":
            raise _FaultError("review", f"{self._step()} could be neither shown nor refuted.")
        if verdict == "different":
            message = f"{self._step()} does not hold. {reason}"
            self.fault = reading
            if not self.main and not expected:
                message = f"{self._wrong_start()} {message}"
            raise _FaultError("wrong", message)

    def _wrong_start(self) -> str:
        return f"The chain must begin with the given expression, `{self.task.start_text}`."

    def _progress(self) -> Fraction:
        task = self.task
        distances = [
            distance
            for distance, reading in zip(self.distances, self.main, strict=True)
            if not task.goal_outline or outline(reading.node, trim=True) != task.goal_outline
        ]
        return 1 - Fraction(min([task.start_distance, *distances]), task.start_distance)

    def _conclusion(self) -> Outcome:
        task = self.task
        if not self.proof.statements:
            return Outcome("invalid", f"No expression was found. {self._wrong_start()}")
        if not self.main:
            return Outcome("wrong", self._wrong_start(), fault="start")
        if 0 not in self.distances:
            if self.stray:
                self.span = self.stray
                self.steps = len(self.main)
                self._link(self.main[-1], self._read(self.stray), True)
            message = (
                f"Every step holds, but the chain stops short. End it {task.forms[0].description}."
            )
            return Outcome("unfinished", message, self._progress(), fault=message)
        if task.min_steps > 1:
            written = {outline(reading.node, trim=True) for reading in self.main}
            if len(written) <= task.min_steps:
                message = (
                    f"Show the way in at least {task.min_steps} steps. "
                    "A step that only reorders or pads an expression does not count."
                )
                return Outcome("unfinished", message, self._progress(), fault=message)
        return Outcome("proved", progress=Fraction(1))
