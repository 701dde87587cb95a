"""Says what a function's wrong results have in common, with no help from the author.

What is stated holds for every case that failed, and quotes no case and no result.
"""

import contextlib
import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import combinations, pairwise
from typing import Any, NamedTuple

import numpy as np

from grader.messages import Message, Words
from grader.questions.data_forms import built_in, pieces
from grader.questions.data_slips import Pair, find_data_slip
from grader.questions.difference import Match
from grader.questions.slips import as_floats
from grader.questions.types.function.cases import Case, Tried, pack_arguments, unpack_arguments
from grader.questions.types.function.domain import LENGTH, is_number, profile
from grader.questions.types.function.trials import Endless, try_trusted
from grader.sandbox.replies import Failure, Value

_MAX_PROFILED_BYTES = 10_000
_SMALLEST = Message("Check the smallest inputs that the task allows.")
_SPECIAL_INPUTS: dict[Any, Message] = {
    int: Message("Try it on integers, where the examples have floats."),
    "negative": Message("Try it on an input with a negative number."),
    "repeats": Message("Try it on an input in which an item occurs more than once."),
    "fraction": Message("Try it on an input with a number that is not whole."),
    "descends": Message("Try it on an input that is not sorted."),
    "capitals": Message("Try it on text with capital letters."),
    "punctuation": Message("Try it on text with punctuation."),
    "odd spacing": Message("Try it on text with extra spaces."),
    "not square": Message("Try it on a matrix that is not square."),
    "zero": Message("Try it on an input that holds a zero."),
}


class _Misreading(NamedTuple):
    """Another input, whose right result a mistaken function may be giving."""

    change: Callable[[list[Any]], Any]  # in place. TypeError if the arguments do not lend to it
    words: Message
    is_transposed: bool = False  # the result too


class Diagnoses:
    def __init__(self, reference: Any, parameters: Sequence[str]) -> None:
        self.reference, self.parameters = reference, parameters
        self._misread = lru_cache(maxsize=1024)(self._result_if_misread)

    def of(self, calls: Sequence[Tried]) -> Words:
        wrong = sorted((one for one in calls if one.found), key=lambda one: len(one.case.packed))
        if any(isinstance(one.outcome, Failure) for one in wrong):
            return ""
        if remark := _shared_remark(wrong):
            return remark if all(one.case.is_hidden for one in wrong) else ""
        if habit := self._habit(calls, wrong):
            return habit
        pairs = [Pair(_result(one), one.case.expected.data, one.found) for one in calls]
        slip = find_data_slip(pairs)
        if cause := slip.sure or self._misreading(calls, wrong) or self._ratio(calls):
            return cause
        return (slip.unsure if len(wrong) > 2 else "") or _direction(wrong)

    def _habit(self, calls: Sequence[Tried], wrong: Sequence[Tried]) -> Words:
        results = [_result(one) for one in wrong]
        if all(result is None for result in results):
            if len(wrong) == len(calls):  # the reason says so, if a case may be shown
                is_said = not all(one.case.is_hidden for one in wrong)
                return "" if is_said else Message("It returns None. It must `return` its result.")
            return Message(
                "Where it is wrong, it returns None. Check that every path ends in a `return`."
            )
        if all(map(_is_not_finite, wrong)):
            if all(_has_gap(one.case.arguments) for one in wrong):
                return Message(
                    "Where it is wrong, the input has NaN, and NaN gets into the result. "
                    "Check how you find and handle missing values; `==` never finds NaN."
                )
            return Message(
                "Where it is wrong, it gives NaN or infinity. "
                "Check for an overflow, a division by zero or the logarithm of zero."
            )
        if len(calls) < 3:
            return ""
        if len({_packed(one) for one in calls}) == 1 < len({one.case.expected for one in calls}):
            return Message("It returns the same result in every case.")
        for position, name in enumerate(self.parameters):
            if all(_returns_argument(one, position) for one in calls):
                return Message("It returns its argument {name} as it was given.", name=name)
        if (
            all(_continues(*pair) for pair in pairwise(calls) if pair[1].found)
            and not calls[0].found
        ):
            return Message(
                "Its result begins with that of the call before. "
                "Check for a global list or a default argument that keeps its items."
            )
        truths = [*results, *(one.case.expected.data for one in calls)]
        if all(type(one) is bool for one in truths) and len(wrong) == len(calls):
            return Message("In every case it gives the opposite of the right answer.")
        return ""

    def _misreading(self, calls: Sequence[Tried], wrong: Sequence[Tried]) -> Words:
        """Few or plain results, such as truth values, would match one by chance."""
        if self.reference is None or len({_packed(one) for one in wrong}) < 3:
            return ""
        right = [one for one in calls if not one.found]
        for misreading in self._misreadings:
            if all(self._matches(misreading, one) for one in wrong) and all(
                self._matches(misreading, one) is not False for one in right
            ):
                return misreading.words
        return ""

    def _ratio(self, calls: Sequence[Tried]) -> Words:
        if len({_packed(one) for one in calls if one.found}) < 3:
            return ""
        for position, name in enumerate(self.parameters):
            for factor, words in _factors_of(position, name):
                if any(all(_is_scaled(one, factor, power) for one in calls) for power in (1, -1)):
                    return words
        return ""

    def _matches(self, misreading: _Misreading, call: Tried) -> bool | None:
        result = self._misread(misreading, call.case.packed)
        if result is None:
            return None
        return call.comparison.difference(_result(call), result[0]) is None

    def _result_if_misread(self, misreading: _Misreading, packed: bytes) -> tuple[Any] | None:
        arguments = list(unpack_arguments(packed))
        with contextlib.suppress(TypeError, IndexError, Endless):
            misreading.change(arguments)
            outcome = try_trusted(self.reference, pack_arguments(tuple(arguments)))
            if isinstance(outcome, Value):
                return (_transposed(outcome.data) if misreading.is_transposed else outcome.data,)
        return None

    @cached_property
    def _misreadings(self) -> list[_Misreading]:
        found = [one for each in enumerate(self.parameters) for one in _misreadings_of(*each)]
        for (i, one), (j, other) in combinations(enumerate(self.parameters), 2):
            words = Message(
                "It acts as if {one} and {other} had changed places.", one=one, other=other
            )
            found.append(_Misreading(_swapping(i, j), words))
        return found


def _misreadings_of(position: int, name: str) -> Iterator[_Misreading]:
    def changing(kinds: tuple[type, ...], change: Callable[[Any], Any]) -> Callable[[Any], None]:
        def in_place(arguments: list[Any]) -> None:
            if type(arguments[position]) not in kinds:
                raise TypeError
            arguments[position] = change(arguments[position])

        return in_place

    axis = Message(
        "It works along the wrong axis of {name}: check rows against columns.", name=name
    )
    for is_transposed in False, True:
        yield _Misreading(changing((np.ndarray, list), _transposed), axis, is_transposed)
    cuts = {
        slice(1): Message(
            "It acts as if {name} had only its first item. Check for a `return` inside the loop.",
            name=name,
        ),
        slice(-1, None): Message(
            "It acts as if {name} had only its last item. Check what the loop overwrites.",
            name=name,
        ),
        slice(-1): Message("It acts as if the last item of {name} were not there.", name=name),
        slice(1, None): Message(
            "It acts as if the first item of {name} were not there.", name=name
        ),
    }
    for cut, words in cuts.items():
        yield _Misreading(changing((list, str, np.ndarray), _cutting(cut)), words)
    less = Message("It acts as if {name} were one less. Check the ends of each range.", name=name)
    more = Message("It acts as if {name} were one more. Check the ends of each range.", name=name)
    yield _Misreading(changing((int,), lambda number: number - 1), less)
    yield _Misreading(changing((int,), lambda number: number + 1), more)
    angle = Message("It mixes up degrees and radians in {name}.", name=name)
    for factor in 180 / math.pi, math.pi / 180:
        yield _Misreading(changing((int, float, np.ndarray), _scaling(factor)), angle)


def _cutting(cut: slice) -> Callable[[Any], Any]:
    return lambda items: items[cut]


def _scaling(factor: float) -> Callable[[Any], Any]:
    return lambda number: number * factor


def _swapping(i: int, j: int) -> Callable[[list[Any]], None]:
    def swap(arguments: list[Any]) -> None:
        arguments[i], arguments[j] = arguments[j], arguments[i]

    return swap


def _transposed(matrix: Any) -> Any:
    if isinstance(matrix, np.ndarray) and matrix.ndim == 2:
        return matrix.T.copy()
    if type(matrix) is not list or {type(row) for row in matrix} != {list}:
        raise TypeError
    return [list(column) for column in zip(*matrix, strict=False)]


def _result(call: Tried) -> Any:
    return call.outcome.data if isinstance(call.outcome, Value) else None


def _packed(call: Tried) -> bytes:
    return call.outcome.packed if isinstance(call.outcome, Value) else b""


def _shared_remark(wrong: Sequence[Tried]) -> Words:
    remarks = {one.found.remark for one in wrong if one.found}
    return remarks.pop() if len(remarks) == 1 else ""


def _returns_argument(call: Tried, position: int) -> bool:
    arguments = call.case.arguments[position : position + 1]
    return any(call.comparison.difference(_result(call), one) is None for one in arguments)


def _continues(earlier: Tried, later: Tried) -> bool:
    before, now, right = _result(earlier), _result(later), later.case.expected.data
    if not (type(before) is type(now) is type(right) is list):
        return False
    return later.comparison.difference(now, before + right) is None


def _is_not_finite(call: Tried) -> bool:
    def count(value: Any) -> int:
        floats = (one for one in pieces(value) if isinstance(one, float | np.ndarray))
        return sum(int(np.count_nonzero(~np.isfinite(one))) for one in floats)

    is_in_place = call.found is not None and call.found.match is not Match.OTHER_SHAPE
    return is_in_place and count(_result(call)) > count(call.case.expected.data)


def _has_gap(arguments: tuple[Any, ...]) -> bool:
    floats = (one for one in pieces(arguments) if isinstance(one, float | np.ndarray))
    return any(np.any(one != one) for one in floats)


def _factors_of(position: int, name: str) -> Iterator[tuple[Callable[[Any], Any], Message]]:
    """From the arguments to a factor that a result may be off by."""

    def length(arguments: Any) -> int:
        return len(arguments[position])

    yield (
        lambda arguments: float(arguments[position]),
        Message(
            "It is off by a factor of {name}. Check what you multiply or divide by.", name=name
        ),
    )
    yield (
        length,
        Message(
            "It is off by a factor that is the length of {name}. Check a sum against a mean.",
            name=name,
        ),
    )
    sample = Message(
        "It confuses n and n - 1 as the divisor, where n is the length of {name}.", name=name
    )
    yield lambda arguments: 1 - 1 / length(arguments), sample
    yield lambda arguments: math.sqrt(1 - 1 / length(arguments)), sample


def _is_scaled(call: Tried, factor: Callable[[Any], Any], power: int) -> bool:
    got, expected = as_floats(_result(call)), as_floats(call.case.expected.data)
    if got is None or expected is None or got.shape != expected.shape:
        return False
    try:
        return np.allclose(got, expected * factor(call.case.arguments) ** power, 1e-9, 1e-12)
    except TypeError, ValueError, IndexError:
        return False
    except ZeroDivisionError:  # the slip has no result here
        return not call.found or not np.isfinite(got).all()


def _direction(wrong: Sequence[Tried]) -> Words:
    pairs = [(built_in(_result(one)), built_in(one.case.expected.data)) for one in wrong]
    if all(got is True and expected is False for got, expected in pairs):
        return Message("Where it is wrong, it says True when the answer is False.")
    if all(got is False and expected is True for got, expected in pairs):
        return Message("Where it is wrong, it says False when the answer is True.")
    if all(is_number(got) and is_number(expected) for got, expected in pairs):
        if all(got > expected for got, expected in pairs):
            return Message("Where it is wrong, its result is too large.")
        if all(got < expected for got, expected in pairs):
            return Message("Where it is wrong, its result is too small.")
    return ""


def special_input(calls: Sequence[Tried]) -> Words:
    """A kind of input that all the failing cases are, and none of the others."""
    right, wrong = (
        [one.case for one in calls if bool(one.found) is flag] for flag in (False, True)
    )
    if len(right) < 2 or any(len(one.case.packed) > _MAX_PROFILED_BYTES for one in calls):
        return ""
    shared = frozenset.intersection(*map(_traits, wrong)).difference(*map(_traits, right))
    names = {name for _, name in shared}
    if "smallest" in names:
        return _SMALLEST
    return next((words for name, words in _SPECIAL_INPUTS.items() if name in names), "")


@lru_cache(maxsize=1024)
def _traits(case: Case) -> frozenset[Any]:
    traits, leaves = profile(case.arguments)
    for (position, *rest), some in leaves.items():
        if rest in ([], [LENGTH]) and type(some[0]) is int:
            traits |= {((position, most), "smallest") for most in (0, 1, 2) if 0 <= some[0] <= most}
    return frozenset(traits)
