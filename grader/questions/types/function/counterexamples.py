"""Finds a small input on which a function fails, and which is none of the hidden cases.

The student's code can repeat whatever it is given, so every input that is tried must be fit to
show. Which hidden cases failed has no say in it.
"""

import contextlib
import hashlib
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import batched, islice
from typing import Any

import numpy as np

from grader.questions.base import Key
from grader.questions.comparison import Comparison
from grader.questions.data_forms import built_in, items_of
from grader.questions.difference import Match
from grader.questions.line_limit import line_limit
from grader.questions.plain_data import show_data
from grader.questions.types.function.cases import (
    Case,
    Fault,
    as_data,
    difference,
    pack_arguments,
    unpack_arguments,
)
from grader.questions.types.function.domain import LENGTH, Domain, profile
from grader.questions.types.function.edits import Arguments, made_up, smaller, varied
from grader.questions.types.function.reasons import QUOTED_LENGTH
from grader.questions.types.function.trials import Endless, try_trusted
from grader.sandbox.inside.standins import DICTS, Foreign, Table
from grader.sandbox.replies import Failure, Value

# Calls the student's function. It gives None after a limit or a crash, which ends the search.
type Caller = Callable[[list[bytes]], list[Value | Failure] | None]

_MAX_CASE_BYTES = 10_000  # a larger case is not looked into
_MAX_DRAWN_BYTES = 1_000_000
_MAX_DRAWING_LINES = 1_000_000
_MAX_SAMPLES = 80
_ROUNDS = 12  # of the author's generators
_VARIATIONS = 500
_BATCH = 24
_SHRINKS = 30  # calls to the student's process, at most, to make an input smaller
_MAX_SMALLER = 200
_MAX_ENDLESS = 3


class _GivenUp(Exception):
    pass


class Counterexamples:
    """Whatever needs no student is worked out once, when the first of them needs it."""

    def __init__(self, key: Key, cases: Sequence[Case], comparison: Comparison) -> None:
        self.key, self.comparison = key, comparison
        self.cases = cases
        # Not the seed of the hidden cases, which random numbers on show might give away.
        self._seed = int.from_bytes(hashlib.sha256(f"examples {key.seed}".encode()).digest())
        self._smaller = lru_cache(maxsize=256)(self._smaller_than)
        self._case = lru_cache(maxsize=4096)(self._as_case)
        self._fault = lru_cache(maxsize=1024)(self._compared)

    def find(self, call: Caller, reported: Value | Failure) -> Fault | None:
        """Of errors, only the kind that the student has been told of counts."""
        kinds = {_kind(reported)} if self.key.rules else {_kind(reported), None}

        def first_fault(cases: Sequence[Case]) -> Fault | None:
            if (outcomes := call([case.packed for case in cases])) is None:
                raise _GivenUp
            faults = filter(None, map(self._fault, cases, outcomes, strict=True))
            return next((one for one in faults if _kind(one.outcome) in kinds), None)

        best = None
        with contextlib.suppress(_GivenUp):
            best = next(filter(None, map(first_fault, self._batches())), None)
            if best:  # a smaller input that fails in another way would hide this fault
                kinds = {_kind(best.outcome)}
            waiting = self._valid(self._smaller(best.case.packed) if best else ())
            for _ in range(_SHRINKS):
                if not (batch := list(islice(waiting, _BATCH // 3))):
                    break
                if found := first_fault(batch):
                    best, waiting = found, self._valid(self._smaller(found.case.packed))
        return best if best and self._is_fit_to_show(best, call) else None

    def _is_fit_to_show(self, fault: Fault, call: Caller) -> bool:
        """The student must be able to repeat it, and the function be as it was when graded."""
        if any(len(show_data(one)) > QUOTED_LENGTH for one in fault.case.arguments):
            return False
        passed = [case for case in self.cases if not case.is_hidden and not self.key.rules][:3]
        outcomes = call([case.packed for case in (fault.case, *passed, fault.case)])
        if outcomes is None or not outcomes[0] == outcomes[-1] == fault.outcome:
            return False
        return not any(map(self._fault, passed, outcomes[1:-1], strict=True))

    def _compared(self, case: Case, outcome: Value | Failure) -> Fault | None:
        if isinstance(outcome, Value) and outcome.packed == case.expected.packed:
            return None
        comparison = self.comparison.fitted(case.expected.data, case.arguments)
        found = difference(outcome, case.expected, comparison)
        return Fault(found, case, outcome) if found and found.match != Match.UNDECIDED else None

    def _batches(self) -> Iterator[Sequence[Case]]:
        """What the author's generators give is valid for certain, so it comes first."""
        yield from batched(self._valid(self._packed_drawn), _BATCH, strict=False)
        yield from batched(self._valid(self._varied), _BATCH, strict=False)

    def _valid(self, candidates: Iterable[bytes]) -> Iterator[Case]:
        endless = 0
        for packed in candidates:
            case = self._case(packed)
            if isinstance(case, Case):
                yield case
            elif case is Endless and (endless := endless + 1) == _MAX_ENDLESS:
                return

    def _as_case(self, packed: bytes) -> Case | type[Endless] | None:
        """With the reference's result, if all that is known says that the input is valid."""
        arguments = unpack_arguments(packed)
        if self._is_like_hidden(arguments) or not self._domain.allows(arguments):
            return None
        try:
            expected = try_trusted(self.key.answer, packed)
            if not isinstance(expected, Value) or _sort(expected) not in self._sorts_of_result:
                return None
            case = Case(packed, expected, "shown")
            others = (try_trusted(one.answer, packed) for one in self.key.alternatives)
            is_disputed = not self.key.rules and any(self._fault(case, one) for one in others)
        except Endless:
            return Endless
        return None if is_disputed else case

    @cached_property
    def _sorts_of_result(self) -> set[Any]:
        return {_sort(case.expected) for case in self.cases}

    @cached_property
    def _domain(self) -> Domain:
        return Domain([*self._arguments(hidden=False), *self._arguments(hidden=True), *self._drawn])

    def _arguments(self, hidden: bool) -> list[Arguments]:
        small = (case for case in self.cases if len(case.packed) < _MAX_CASE_BYTES)
        return [case.arguments for case in small if case.is_hidden == hidden][:_MAX_SAMPLES]

    @cached_property
    def _hidden_texts(self) -> set[str]:
        hidden = (case for case in self.cases if case.is_hidden)
        return {_text(case.arguments) for case in hidden if len(case.packed) < _MAX_CASE_BYTES}

    def _is_like_hidden(self, arguments: Arguments) -> bool:
        return _text(arguments) in self._hidden_texts

    @cached_property
    def _drawn(self) -> list[Arguments]:
        """Other draws of the hidden cases, less those in which chance had too small a share."""
        public = {_text(one) for arguments in self._arguments(hidden=False) for one in arguments}
        secrets = [_content(arguments, public) for arguments in self._arguments(hidden=True)]
        drawn: dict[str, Arguments] = {}
        weight = sum(len(case.packed) for case in self.cases)
        for number in range(min(_ROUNDS, _MAX_DRAWN_BYTES // weight + 1)):
            before = len(drawn)
            for arguments in self._draw(np.random.default_rng([self._seed, number])):
                content = _content(arguments, public)
                is_known = any(_gives_away(content, secret) for secret in secrets)
                if not is_known and not self._is_like_hidden(arguments):
                    drawn[_text(arguments)] = arguments
            if len(drawn) >= _MAX_SAMPLES or (number and len(drawn) == before):
                break
        return sorted(drawn.values(), key=_size)[:_MAX_SAMPLES]

    def _draw(self, rng: np.random.Generator) -> list[Arguments]:
        drawn: list[Arguments] = []
        for source in self.key.cases:
            if source.visibility == "hidden":
                with (
                    contextlib.suppress(Exception, Endless),
                    line_limit(_MAX_DRAWING_LINES, Endless),
                ):
                    drawn += islice(source.draw(rng), _MAX_SAMPLES)
        return [one for one in map(as_data, drawn) if len(pack_arguments(one)) < _MAX_CASE_BYTES]

    @cached_property
    def _packed_drawn(self) -> list[bytes]:
        return list(map(pack_arguments, self._drawn))

    @cached_property
    def _varied(self) -> list[bytes]:
        """Random changes to the inputs that may be shown, for cases that were written by hand."""
        starts = sorted(self._arguments(hidden=False), key=_size)[:4] + self._drawn[:4]
        for arguments in self._arguments(hidden=True)[:4] if not starts else ():
            with contextlib.suppress(TypeError):
                starts.append(made_up(arguments))
        starts = [one for one in starts if one and _size(one)[0] < 2 * QUOTED_LENGTH]
        rng, found = random.Random(self._seed), {}
        for _ in range(_VARIATIONS // 4 if starts else 0):
            arguments = rng.choice(starts)
            for _ in range(4):
                arguments = varied(arguments, self._domain.ranges, rng)
                found[_text(arguments)] = arguments
                if rng.random() < 0.25 and self._domain.allows(arguments):
                    starts.append(arguments)
        return [pack_arguments(one) for one in sorted(found.values(), key=_size)]

    def _smaller_than(self, packed: bytes) -> list[bytes]:
        arguments = unpack_arguments(packed)
        size = _size(arguments)
        found = (one for one in islice(smaller(arguments), _MAX_SMALLER) if _size(one) < size)
        return list(dict.fromkeys(map(pack_arguments, found)))


def _kind(outcome: Value | Failure) -> Failure | None:
    return outcome.discreet if isinstance(outcome, Failure) else None


def _sort(result: Value) -> Any:
    """A reference often answers an invalid input with None or NaN."""
    text = show_data(result.data)
    return result.data is None, "nan" in text, "inf" in text


def _text(value: Any) -> str:
    """Alike for inputs that differ only in their last digits, their types or a dict's order."""
    if isinstance(value, Foreign | Table):
        value = built_in(value)
    if isinstance(value, np.ndarray):
        value = items_of(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_text, value))}]"
    if isinstance(value, (*DICTS, set, frozenset)):
        return str(sorted(map(_text, value.items() if isinstance(value, DICTS) else value)))
    return show_data(value, 4 * _MAX_CASE_BYTES, 6).removesuffix(".0")


def _size(arguments: Arguments) -> tuple[int, str]:
    text = show_data(arguments, 4 * _MAX_CASE_BYTES)
    return len(text), text


def _content(arguments: Arguments, public: set[str]) -> list[Counter[Any]]:
    """What each argument is made of, in any order. One that a shown case has is no secret."""
    contents: list[Counter[Any]] = []
    for argument in arguments:
        leaves = profile((argument,)).leaves.items() if _text(argument) not in public else ()
        own = [leaf for path, some in leaves if path[-1] != LENGTH for leaf in some]
        parts = Counter(part for leaf in own for part in _parts(leaf))
        contents.append(parts)
    return contents


def _parts(leaf: Any) -> list[Any]:
    if isinstance(leaf, str):
        return [leaf[start : start + 3] for start in range(max(len(leaf) - 2, 1))]
    return [f"{leaf:.6g}" if isinstance(leaf, float) else leaf]


def _gives_away(content: list[Counter[Any]], secret: list[Counter[Any]]) -> bool:
    """Whether an argument has most of a hidden one, as a shuffled or lengthened copy has."""
    pairs = zip(content, secret, strict=False)
    return any(
        hidden.total() > 1 and 2 * (own & hidden).total() > hidden.total() for own, hidden in pairs
    )
