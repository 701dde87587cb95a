"""Recognises slips in any data: text, lists, dicts and tables. Numbers are left to `slips`.

A slip is named only if it holds for every pair that differs. No message quotes the key.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cached_property
from itertools import islice
from numbers import Real
from typing import Any, NamedTuple

import numpy as np

from grader.messages import Message, Words, sentences
from grader.questions.data_forms import built_in, cells, items_of, pieces, thawed
from grader.questions.diagnosis import direction, wrong_places
from grader.questions.difference import Difference
from grader.questions.kinds import describe
from grader.questions.plain_data import show_data
from grader.questions.slips import Slip, as_floats, count_wrong, find_slip
from grader.sandbox.inside.standins import Table

type Test = Callable[[Any, Any], bool]  # of an answer and its key

_WORDS = re.compile(r"[^\W\d]+|-?[\d.]*\d")
_NUMBER = re.compile(r"-?\d+(?:\.\d+)?")
_MAX_TEXT = 500
_MAX_PIECES = 20_000
_MAX_ARRAY = 2000  # a larger one is looked at as numbers only


class Pair:
    """An answer and its key, in the forms that slips are looked for in."""

    def __init__(self, got: Any, expected: Any, found: Difference | None) -> None:
        self.got, self.expected, self.found = got, expected, found

    @cached_property
    def plain(self) -> tuple[Any, Any]:
        """With lists for tuples and arrays, and floats without their last digits."""
        return _plain(built_in(self.got)), _plain(built_in(self.expected))

    @cached_property
    def numbers(self) -> tuple[Any, Any]:
        got, expected = thawed(built_in(self.got)), thawed(built_in(self.expected))
        if isinstance(got, dict) and isinstance(expected, dict) and got.keys() == expected.keys():
            return [got[name] for name in expected], list(expected.values())
        return got, expected

    @property
    def is_small(self) -> bool:
        every = list(islice(pieces([self.got, self.expected]), _MAX_PIECES))
        sizes = (one.size for one in every if isinstance(one, np.ndarray))
        return len(every) < _MAX_PIECES and sum(sizes) < _MAX_ARRAY


class Findings(NamedTuple):
    sure: Words = ""
    unsure: Words = ""  # something to check


def find_data_slip(pairs: Sequence[Pair], typed: bool = False) -> Findings:
    """The pairs that agree count against a slip in numbers that would have changed them."""
    wrong = [pair for pair in pairs if pair.found]
    if any(isinstance(pair.expected, Table) for pair in wrong):
        return _in_tables(wrong)
    slip = find_slip((pair.numbers for pair in pairs), typed)
    if slip and slip.is_sure:
        return Findings(slip.words)
    # Almost anything could be said of an empty result.
    if all(pair.is_small for pair in wrong) and any(_size(pair.plain[0]) for pair in wrong):
        for holds, words in _SLIPS.items():
            if all(holds(*pair.plain) for pair in wrong):
                return Findings(words)
    return Findings(unsure=slip.words if slip else "")


def gauge(pair: Pair, is_same: Test) -> Words:
    """How much of one answer is wrong, or in which direction."""
    got, expected = thawed(built_in(pair.got)), thawed(built_in(pair.expected))
    kinds = {_kind(got), _kind(expected)}
    if len(kinds) > 1:
        is_scalar = isinstance(expected, str | Real)
        return Message("The answer should be {kind}.", kind=describe(expected)) if is_scalar else ""
    if kinds == {dict} and got.keys() == expected.keys():
        wrong = [show_data(name, 40) for name in got if not is_same(got[name], expected[name])]
        if len(wrong) == len(got) > 1 and (way := _direction(pair)):
            return way
        if 0 < len(wrong) <= 5:
            return Message("The value is wrong for {keys}.", keys=wrong)
        return count_wrong(len(wrong), len(got)) if wrong else ""
    if kinds <= {list, dict, set} and len(got) != len(expected):
        is_short = len(got) < len(expected)
        return Message("It has too few items.") if is_short else Message("It has too many items.")
    if kinds == {list}:
        marks = ~np.array(list(map(is_same, got, expected, strict=True)), bool)
        if len(got) < 2 or not marks.any():
            return ""
        where = _direction(pair) if marks.all() else wrong_places(marks)
        return sentences(count_wrong(int(marks.sum()), len(got)), where)
    if kinds <= {dict, set} and len(got) <= 100:
        unwanted = [
            show_data(one, 40) for one in got if not any(is_same(one, key) for key in expected)
        ]
        return Message("It should not have {unwanted}.", unwanted=min(unwanted)) if unwanted else ""
    if kinds == {str} and max(len(got), len(expected)) < _MAX_TEXT:
        if words := _of_numbers_in(got, expected):
            return words
        is_near = SequenceMatcher(None, got.casefold(), expected.casefold()).ratio() > 0.8
        return Message("Only a few characters differ. Check the spelling.") if is_near else ""
    if kinds == {Real} and got > expected:
        return Message("It is too large.")
    return Message("It is too small.") if kinds == {Real} and got < expected else ""


def _direction(pair: Pair) -> Words:
    got, expected = map(as_floats, pair.numbers)
    if got is None or expected is None or got.shape != expected.shape:
        return ""
    return direction(got, expected) if (abs(got - expected) > 0).all() else ""


def _of_numbers_in(text: str, key: str) -> Words:
    """For text that is mostly numbers, such as an interval or a point."""
    got, expected = (sorted(map(float, _NUMBER.findall(one))) for one in (text, key))
    if not got or not expected or re.search(r"[^\W\d]{4}", key):
        return ""
    if got == expected:
        return Message(
            "The numbers in it are right. Check their order, and the brackets and signs."
        )
    if sorted(map(abs, got)) == sorted(map(abs, expected)):
        return Message("The numbers in it are right but for their signs.")
    strays = [f"{one:.12g}" for one in got if one not in expected]
    return Message("It should not have {unwanted}.", unwanted=strays[:5]) if strays else ""


def _kind(value: Any) -> type:
    if isinstance(value, list | tuple | np.ndarray):
        return list
    if isinstance(value, set | frozenset):
        return set
    return Real if isinstance(value, Real) and not isinstance(value, bool) else type(value)


def _in_tables(wrong: Sequence[Pair]) -> Findings:
    """A slip in the column of the first cell that differs."""
    spots = [pair.found.spots for pair in wrong if pair.found and pair.found.cell]
    names = {show_data(spot[0].column.name, 60) for spot in spots}
    if len(spots) < len(wrong) or len(names) > 1:
        return Findings()
    slip: Slip | None = find_slip((cells(own.column), cells(key.column)) for own, key in spots)
    if slip is None or not slip.is_sure or slip.id in ("reordered", "reversed"):
        return Findings()
    if spots[0][0].table.kind == "Series":
        return Findings(slip.words)
    return Findings(sentences(Message("In column {column}:", column=names.pop()), slip.words))


def _plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        value = items_of(value)
    if isinstance(value, list | tuple):
        return list(map(_plain, value))
    if isinstance(value, dict | frozendict):
        return {name: _plain(item) for name, item in value.items()}
    return float(f"{value:.11g}") if isinstance(value, float) else value


def _size(value: Any) -> int:
    return len(value) if isinstance(value, list | set | dict | str) else 1


def _texts(change: Callable[[str], Any]) -> Test:
    """Whether two values are equal once all the text in them is changed."""

    def changed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(changed, value))
        if isinstance(value, dict):
            return Counter(repr(changed([name, item])) for name, item in value.items())
        if isinstance(value, set | frozenset):
            return Counter(map(changed, value))
        return change(value) if isinstance(value, str) else value

    return lambda got, expected: got != expected and changed(got) == changed(expected)


def _both(kind: Any, holds: Callable[[Any, Any], Any]) -> Test:
    def test(got: Any, expected: Any) -> bool:
        are_kind = isinstance(got, kind) and isinstance(expected, kind)
        return are_kind and got != expected and bool(holds(got, expected))

    return test


def _tally(items: Any) -> Counter[str]:
    """1 and 1.0 count as one."""
    return Counter(show_data(item, 10_000).replace(".0,", ",").removesuffix(".0") for item in items)


def _is_written(text: Any, value: Any) -> bool:
    if isinstance(text, list) and isinstance(value, list) and len(text) == len(value):
        return bool(text) and all(map(_is_written, text, value, strict=True))
    if not isinstance(text, str) or isinstance(value, str):
        return False
    try:
        return text == str(value) or _plain(float(text)) == value
    except ValueError:
        return False


def _flat(value: Any) -> Iterator[Any]:
    if isinstance(value, list):
        for item in value:
            yield from _flat(item)
    else:
        yield value


def _is_in_pieces(got: Any, text: Any) -> bool:
    if not (isinstance(got, list) and isinstance(text, str)):
        return False
    return all(isinstance(one, str) for one in got) and text in ("".join(got), " ".join(got))


def _is_other_container(got: Any, expected: Any) -> bool:
    if isinstance(expected, dict) and isinstance(got, list):
        return _tally(got) == _tally(map(list, expected.items()))
    kinds = {isinstance(one, list) for one in (got, expected) if isinstance(one, list | set)}
    return len(kinds) == 2 and _tally(got).keys() == _tally(expected).keys()


def _is_inverted(got: dict[Any, Any], expected: dict[Any, Any]) -> bool:
    return _tally([item, name] for name, item in got.items()) == _tally(map(list, expected.items()))


def _entries(value: Any) -> Counter[str]:
    return _tally(map(list, value.items()) if isinstance(value, dict) else value)


def _has_fewer(got: Any, expected: Any) -> bool:
    are_alike = type(got) is type(expected) and isinstance(got, list | set | dict)
    return are_alike and _entries(got) < _entries(expected)


def _without_accents(text: str) -> str:
    return "".join(c for c in unicodedata.normalize("NFD", text) if not unicodedata.combining(c))


def _lacks_repeats(got: Any, expected: Any) -> bool:
    return _has_fewer(got, expected) and _tally(got).keys() == _tally(expected).keys()


def _is_wrapped(got: Any, expected: Any) -> bool:
    return bool(got == [expected])


def _conversely(holds: Test) -> Test:
    return lambda got, expected: holds(expected, got)


_LACKS_LAST = _both(list, lambda got, expected: got == expected[:-1])
_LACKS_FIRST = _both(list, lambda got, expected: got == expected[1:])
_STOPS_EARLY = _both((list, str), lambda got, expected: got and got == expected[: len(got)])

# The first that holds is said, so the narrower ones come first.
_SLIPS: dict[Test, Message] = {
    _is_written: Message("The result is right, but it is given as text."),
    _conversely(_is_written): Message("The result is right, but it should be given as text."),
    _is_wrapped: Message(
        "The result is right, but it is wrapped in a list, a tuple or an extra dimension."
    ),
    _conversely(_is_wrapped): Message(
        "The result is right, but it should be inside a list or a tuple."
    ),
    _is_in_pieces: Message("The result is a list of the right pieces. Join them into one string."),
    _is_other_container: Message(
        "The items are right, but not their container. Check whether a list, a set or a dict is "
        "asked for."
    ),
    _texts(str.casefold): Message("Only capital and small letters differ."),
    _texts(str.strip): Message("Only spaces or line breaks at the start or the end differ."),
    _texts(lambda text: "".join(text.split())): Message("Only spaces or line breaks differ."),
    _texts(_without_accents): Message("Only accents differ."),
    _texts(_WORDS.findall): Message("Only brackets, punctuation or spacing differ."),
    _both((list, str), lambda got, expected: got == expected[::-1]): Message(
        "The result is in reverse order."
    ),
    _both(list, lambda got, expected: _tally(got) == _tally(expected)): Message(
        "The items are right, but not their order."
    ),
    _LACKS_LAST: Message("The last item is missing, and the others are right."),
    _LACKS_FIRST: Message("The first item is missing, and the others are right."),
    _conversely(_LACKS_LAST): Message("There is one item too many at the end."),
    _conversely(_LACKS_FIRST): Message("There is one item too many at the start."),
    _both(list, lambda got, expected: list(_flat(got)) == list(_flat(expected))): Message(
        "The items are right, but they are nested or grouped in another way."
    ),
    _lacks_repeats: Message("The items are right, but some occur too few times."),
    _conversely(_lacks_repeats): Message("The items are right, but some occur too many times."),
    _STOPS_EARLY: Message("The beginning is right, but the result stops too early."),
    _both(dict, _is_inverted): Message("The keys and the values have changed places."),
    _has_fewer: Message("Some items are missing, and none is wrong."),
    _conversely(_has_fewer): Message("All the right items are there, but so are others."),
}
