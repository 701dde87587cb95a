"""Reads one typed expression, checks how it is written, and compares it with another."""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from grader.algebra.definitions import NAME
from grader.algebra.equality import Comparer
from grader.algebra.errors import (
    AlgebraError,
    AmbiguousError,
    TooLargeError,
    UnknownNameError,
    UnknownWordError,
)
from grader.algebra.forms import functions_used, named_form
from grader.algebra.grammar import Excerpt
from grader.algebra.memo import Memo
from grader.algebra.names import FUNCTIONS
from grader.algebra.reader import Reader, Reading
from grader.algebra.source import Source
from grader.algebra.symbols import Declarations, Symbols
from grader.algebra.words import as_refusal, spells_names
from grader.messages import Message, Words, sentences
lazy from grader.labels import is_label, last_chain, unlabelled_sides

_COMMENT = re.compile(r"#.*")
_EQUALS = re.compile(r"_\{[^{}]*\}|(?:Σ|sum)_?\(?\w=|(:?==?)")
_LEFT_SIDE = re.compile(rf"{NAME}(?:\([\w, ]*\))?")
_WORD = re.compile(r"[^\W\d_]+")
_MAX_SIDES = 10  # of working, nearest to the answer
_UNJOINED_LINES = re.compile(r"[\w)\]}] *\n\s*[\w(\[{\\]")

_COMPARED = Memo[Any](30_000)


class Expressions:
    """The expressions of one question. Bad arguments raise `AlgebraError`."""

    def __init__(
        self,
        variables: Declarations = (),
        form: str | None = None,
        functions: Iterable[str] | None = None,
        check_domain: bool = False,
    ) -> None:
        self.symbols = Symbols(variables, check_domain)
        self._form = named_form(form, self.symbols) if form else None
        self._functions = None
        if functions is not None:
            if unknown := sorted(set(functions) - FUNCTIONS.keys()):
                raise AlgebraError(f"`{unknown[0]}` is not a known function.")
            self._functions = {FUNCTIONS[name] for name in functions}

    def read(self, typed: str) -> Reading:
        """Of `z = a = b`, the answer is the last expression."""
        source = Source(typed)
        text = _COMMENT.sub(lambda match: " " * len(match[0]), source.text)
        text = text.rstrip().removesuffix(".").removesuffix(";")
        vocabulary = self.symbols.vocabulary_for(text)
        try:
            start, end = self._answer_span(text)
            if lines := _UNJOINED_LINES.search(text, start, end):
                raise AmbiguousError(
                    Message("This line may be a factor or another answer."), lines.end() - 1
                )
            reading = Reader(self.symbols).read(Excerpt(text, start, end, vocabulary))
            if start and end == len(text):
                self._refuse_equation(text[:start], reading)
                self._refuse_false_working(text[:start], reading)
            return reading
        except AlgebraError as error:
            refusal = as_refusal(self._doubted(error, text), text, vocabulary)
            raise source.place(refusal) from None

    def _doubted(self, error: AlgebraError, text: str) -> AlgebraError:
        """Beside known names or a number, an unknown one may be a unit, or the C of an integral."""
        if type(error) is not UnknownNameError:
            return error
        words = _WORD.findall(text.rpartition("=")[2])
        is_added = text[: error.at].endswith((" ", "+", "[")) and re.search(r"\d", text[: error.at])
        if is_added or any(spells_names(self.symbols.vocabulary, word) for word in words):
            return UnknownWordError(error.reason, error.at)
        return error

    def _read_side(self, side: str) -> Reading:
        excerpt = Excerpt(side, 0, len(side), self.symbols.vocabulary_for(side))
        return Reader(self.symbols).read(excerpt)

    def _refuse_false_working(self, working: str, answer: Reading) -> None:
        """`x = 2x + 3` and `y = 2x = 2x + 3`. A side with other names may define or substitute."""
        if working.endswith(":="):
            return
        for side in last_chain(working)[-_MAX_SIDES:]:
            try:
                reading = self._read_side(side)
                names = set(reading.node.symbols())
                # A label may also read as a constant, or as a variable in the other case.
                if is_label(side) and not (names and spells_names(self.symbols.vocabulary, side)):
                    continue
                if names - set(answer.node.symbols()) or self.equal(answer, reading) is not False:
                    continue
            except AlgebraError:
                continue
            raise AmbiguousError(
                Message("This is an equation, not an expression."), len(working) - 1
            )

    def _refuse_equation(self, working: str, answer: Reading) -> None:
        """Before the answer may stand its name, or another form of it, but not `2y =`."""
        for side in unlabelled_sides(working)[:1]:
            with suppress(AlgebraError):
                if self.shown_equal(self._read_side(side), answer):
                    return
            raise AmbiguousError(
                Message("This is an equation, not an expression."), len(working) - 1
            )

    def _answer_span(self, text: str) -> tuple[int, int]:
        signs = [sign for sign in _EQUALS.finditer(text) if sign[1]]
        if not signs:
            return 0, len(text)
        last = signs[-1]
        before = signs[-2].end() if len(signs) > 1 else 0
        left, right = text[before : last.start()].strip(), text[last.end() :].strip()
        if left.endswith(("!", "<", ">")):
            raise AmbiguousError(Message("An inequality is not an expression."), last.start() - 1)
        if left and not _LEFT_SIDE.fullmatch(left):
            if right == "0":
                raise AmbiguousError(
                    Message("This is an equation, not an expression."), last.start()
                )
            named = _LEFT_SIDE.fullmatch(right)
            if named and not spells_names(self.symbols.vocabulary, right.partition("(")[0]):
                return before, last.start()  # 8 - 4x = z
        return last.end(), len(text)

    def form_fault(self, reading: Reading) -> Words:
        """What is wrong with the way it is written. This does not depend on the key."""
        if self._functions is not None and (
            extra := functions_used(reading.node) - self._functions
        ):
            allowed = ", ".join(sorted(self._functions))
            return sentences(
                Message("Write it without {names}.", names=", ".join(sorted(extra))),
                Message("The functions allowed are: {names}.", names=allowed)
                if allowed
                else Message("Use no functions."),
            )
        if self._form and self._form.distance(reading.node):
            return self._form.demand
        return ""

    def can_be_key(self, reading: Reading) -> bool:
        """Whether it has a value, and a normal form within the limits."""
        return self.shown_equal(reading, reading)

    def shown_equal(self, a: Reading, b: Reading) -> bool:
        try:
            return self._recall(Comparer.shown_equal, a, b)
        except TooLargeError:
            return False

    def equal(self, key: Reading, answer: Reading) -> bool | None:
        """None if undecided. No counterexample comes out, as it would show a value of the key."""
        verdict = self._recall(Comparer.compare, key, answer).verdict
        return None if verdict == "undecided" else verdict == "equal"

    def _recall[Finding](
        self, method: Callable[[Comparer, Reading, Reading], Finding], a: Reading, b: Reading
    ) -> Finding:
        key = method, self.symbols, a.meaning, b.meaning
        finding: Finding = _COMPARED.recall(
            key, a.size + b.size, lambda: method(Comparer(self.symbols), a, b)
        )
        return finding
