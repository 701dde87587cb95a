"""A function's cases, drawn once, with what the reference returns for each."""

import inspect
import io
import pickle
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from grader.questions.base import Key
from grader.questions.comparison import Comparison
from grader.questions.data_forms import stand_ins
from grader.questions.difference import Difference, Match
from grader.questions.failure_wording import clause
from grader.sandbox.inside import wire
from grader.sandbox.inside.frames import MAX_ITEMS
from grader.sandbox.inside.runner import Runner
from grader.sandbox.inside.standins import Foreign
from grader.sandbox.process import Stopped
from grader.sandbox.replies import Failure, Value, read_reply
from grader.spec import Limits

MAX_CASES = MAX_ITEMS


@dataclass(frozen=True)
class Case:
    packed: bytes  # the arguments: they only ever travel into the sandbox
    expected: Value
    visibility: str

    @property
    def is_hidden(self) -> bool:
        return self.visibility == "hidden"

    @cached_property
    def arguments(self) -> tuple[Any, ...]:
        """With stand-ins for the objects of libraries."""
        return unpack_arguments(self.packed)


class Tried(NamedTuple):
    """A call, and how its outcome differs from the reference's, if it does."""

    case: Case
    outcome: Value | Failure
    found: Difference | None
    comparison: Comparison


class Fault(NamedTuple):
    """A call that went wrong."""

    found: Difference
    case: Case
    outcome: Value | Failure


def difference(outcome: Value | Failure, expected: Value, by: Comparison) -> Difference | None:
    if isinstance(outcome, Failure):
        return Difference(Match.OTHER_SHAPE)
    if outcome.packed == expected.packed:
        return None
    return by.of_whole(outcome.data, expected.data)


def pack_arguments(arguments: tuple[Any, ...]) -> bytes:
    """Built-in data is pickled for speed, with arrays in a form that loads faster than NumPy's."""
    if stand_ins(arguments):
        return wire.encode(arguments)
    pickler = pickle.Pickler(stream := io.BytesIO(), 5)
    pickler.dispatch_table = {
        np.ndarray: lambda a: (np.ndarray, (a.shape, a.dtype.str, bytearray(a.tobytes())))
    }
    pickler.dump(arguments)
    return stream.getvalue()


def unpack_arguments(packed: bytes) -> tuple[Any, ...]:
    return tuple((pickle.loads if packed.startswith(pickle.PROTO) else wire.decode)(packed))


def draw_cases(key: Key) -> list[Case]:
    """Return the public and shown cases, then the hidden ones. ValueError is the author's."""
    drawn: list[tuple[bytes, str]] = []
    for index, source in enumerate(key.cases):
        for arguments in source.draw(np.random.default_rng([key.seed, index])):
            if not isinstance(arguments, tuple):
                raise ValueError(
                    "A case must be a tuple of arguments; for one, write `yield (x,)`."
                )
            if len(drawn) == MAX_CASES:
                raise ValueError(f"It has more than {MAX_CASES:,} cases.")
            drawn.append((pack_arguments(as_data(arguments)), source.visibility))
    if not drawn:
        raise ValueError("It has no cases. Add a generator of argument tuples under @cases(...).")
    drawn.sort(key=lambda case: ("public", "shown", "hidden").index(case[1]))
    cases = []
    outcomes = run_trusted(key.answer, [packed for packed, _ in drawn], watch=False)
    for number, ((packed, visibility), outcome) in enumerate(zip(drawn, outcomes, strict=True), 1):
        if isinstance(outcome, Failure):
            where = f" ({outcome.place.words})" if outcome.place else ""
            raise ValueError(f"On case {number}, {clause(outcome, 'the reference')}{where}.")
        cases.append(Case(packed, outcome, visibility))
    return cases


def as_data(arguments: tuple[Any, ...]) -> Any:
    try:
        plain = wire.decode(wire.encode(arguments))
    except (wire.NotPlain, wire.TooLarge, wire.Malformed) as error:
        raise ValueError(f"A case is not plain data of modest size: {error}") from None
    if any(isinstance(one, Foreign) and one.kind == "iterator" for one in stand_ins(plain)):
        raise ValueError("A case holds an iterator, which can be read only once. Give a list.")
    return plain


def run_trusted(
    function: Callable[..., Any], cases: Sequence[bytes], watch: bool
) -> list[Value | Failure]:
    """Call an author's function here, and see its results just as a student's are seen."""
    runner = Runner()
    runner.labels = {getattr(getattr(function, "__code__", None), "co_filename", "")}
    outcomes: list[Value | Failure] = []
    with np.errstate(all="ignore"):
        for case in cases:
            reply = runner.attempt(function, case, watch, wire.MAX_SIZE)
            if reply[:2] == ("raised", "KeyboardInterrupt"):
                raise KeyboardInterrupt
            try:
                outcomes.append(read_reply(reply, Limits()))
            except Stopped as stopped:
                outcomes.append(stopped.failure)
    return outcomes


def parameter_names(function: Callable[..., Any]) -> list[str]:
    try:
        parameters = inspect.signature(function).parameters.values()
    except TypeError, ValueError:
        return []
    return [p.name for p in parameters if p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD)]
