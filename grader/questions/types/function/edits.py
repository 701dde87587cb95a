"""Changes a function's arguments: at random, to find a failing input, or to make one smaller.

Nothing here asks whether the result is a valid input.
"""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, cycle
from typing import Any

import numpy as np

from grader.questions.types.function.domain import ITEM, KEY, Path, is_number
from grader.sandbox.inside.standins import DICTS, Column, Foreign, Table

type Arguments = tuple[Any, ...]
type Ranges = Mapping[Path, tuple[float, float]]
# A piece, its path, and how to make the whole with another piece in its place.
type Place = tuple[Any, Path, Callable[[Any], Any]]

_WORDS = ("sun", "map", "yes", "oil", "ice", "noon")
_PLAIN_NUMBERS = (0, 1, 2, -1, 3, -2, 4, 5, 6, 10, 100)
_LISTS = (list, tuple, set, frozenset)
_MAX_SINGLY = 12  # items that are taken out one at a time


def varied(arguments: Arguments, ranges: Ranges, rng: random.Random) -> Arguments:
    """The arguments with one random change."""
    places = list(_places(arguments))
    # By path first, or the entries of a matrix would crowd out all else.
    path = rng.choice(list(dict.fromkeys(path for _, path, _ in places)))
    piece, _, put = rng.choice([place for place in places if place[1] == path])
    if is_number(piece):
        changed = put(_other_number(piece, ranges.get(path, (0, 9)), rng))
    elif type(piece) is str:
        changed = put(_other_text(piece, rng))
    elif length := _length(piece):
        size = rng.randint(0, length)
        kept = rng.choice([rng.choices(range(length), k=size), rng.sample(range(length), size)])
        kept = rng.choice([kept, sorted(kept), sorted([*range(length), rng.randrange(length)])])
        changed = rng.choice([put(_taken(piece, kept)), _cut_all(arguments, length, kept)])
    else:
        changed = arguments
    return tuple(changed)


def smaller(arguments: Arguments) -> Iterator[Arguments]:
    """The boldest changes come first."""
    places = list(_places(arguments))
    lengths = sorted({_length(piece) for piece, _, _ in places} - {0}, reverse=True)
    for cuts in _halves, _all_but_one:
        for length in lengths:
            yield from (_cut_all(arguments, length, kept) for kept in cuts(length))
        for piece, _, put in places:
            yield from (put(_taken(piece, kept)) for kept in cuts(_length(piece)))
        if cuts is _halves:
            yield from (_rounded(arguments, digits) for digits in (0, 1, 2))
    for piece, _, put in places:
        if type(piece) is str:
            words = piece.split(" ")
            yield from (put(" ".join(words[i] for i in kept)) for kept in _all_but_one(len(words)))
        elif is_number(piece):
            plainer = [*_PLAIN_NUMBERS[:6], round(piece), round(piece, 1), piece // 10, piece // 2]
            yield from (put(type(piece)(number)) for number in dict.fromkeys(plainer))


def made_up(arguments: Arguments) -> Arguments:
    """Arguments of the same types, with none of their content. TypeError if that cannot be."""
    numbers, words = count(1), cycle(_WORDS)

    def fresh(value: Any) -> Any:
        if is_number(value):
            return type(value)(next(numbers))
        if type(value) in (str, bool, type(None)):
            return next(words) if type(value) is str else None if value is None else True
        if type(value) is np.ndarray and value.dtype.kind in "iuf":
            shape = [min(side, 2) for side in value.shape]
            return np.reshape([next(numbers) for _ in np.ndindex(*shape)], shape).astype(
                value.dtype
            )
        if isinstance(value, DICTS):
            return type(value)(map(fresh, list(value.items())[:3]))
        if isinstance(value, _LISTS):
            return type(value)(map(fresh, _items(value)[:3]))
        raise TypeError

    return tuple(map(fresh, arguments))


def _places(arguments: Arguments) -> Iterator[Place]:
    for position, argument in enumerate(arguments):
        yield from _within(argument, (position,), _setter(list(arguments), position, tuple))


def _within(value: Any, path: Path, put: Callable[[Any], Any]) -> Iterator[Place]:
    if isinstance(value, Foreign) and value.kind == "Tensor":
        yield from _within(value.value, path, lambda new: put(replace(value, value=new)))
        return
    yield value, path, put
    if type(value) is np.ndarray and value.dtype.kind in "iuf":
        for index in np.ndindex(value.shape):
            yield value[index].item(), (*path, *[ITEM] * value.ndim), _entry(value, index, put)
    elif isinstance(value, DICTS):
        keys, items = list(value), list(value.values())
        for i in range(len(value)):
            rekey = _setter(keys, i, lambda new: put(type(value)(zip(new, items, strict=True))))
            refill = _setter(items, i, lambda new: put(type(value)(zip(keys, new, strict=True))))
            yield from _within(keys[i], (*path, KEY), rekey)
            yield from _within(items[i], (*path, ITEM), refill)
    elif isinstance(value, _LISTS):
        for i, item in enumerate(items := _items(value)):
            yield from _within(
                item, (*path, ITEM), _setter(items, i, lambda x: put(type(value)(x)))
            )


def _setter(items: list[Any], index: int, put: Callable[[Any], Any]) -> Callable[[Any], Any]:
    return lambda new: put([*items[:index], new, *items[index + 1 :]])


def _entry(array: Any, index: tuple[int, ...], put: Callable[[Any], Any]) -> Callable[[Any], Any]:
    def change(new: float) -> Any:
        changed = array.copy()
        changed[index] = np.array(new).astype(array.dtype)
        return put(changed)

    return change


def _items(value: Any) -> list[Any]:
    """A set's own order changes from run to run."""
    return sorted(value, key=repr) if isinstance(value, set | frozenset) else list(value)


def _length(value: Any) -> int:
    return len(value) if isinstance(value, (*DICTS, *_LISTS, str, np.ndarray, Table)) else 0


def _taken(value: Any, kept: Sequence[int]) -> Any:
    if isinstance(value, np.ndarray):
        return value[list(kept)]
    if isinstance(value, Table):
        columns, index = (
            [replace(column, values=_taken(column.values, kept)) for column in group]
            for group in (value.columns, value.index)
        )
        return replace(
            value, columns=columns, index=_renumbered(value.index, index), frequency=None
        )
    items: list[Any] = list(value.items()) if isinstance(value, DICTS) else _items(value)
    taken = [items[i] for i in kept]
    return "".join(taken) if isinstance(value, str) else type(value)(taken)


def _renumbered(old: list[Column], new: list[Column]) -> list[Column]:
    """Rows that were numbered from 0 still are."""
    if len(old) == 1 and np.array_equal(old[0].values, np.arange(len(old[0].values))):
        return [replace(new[0], values=np.arange(len(new[0].values)))]
    return new


def _cut_all(arguments: Arguments, length: int, kept: Sequence[int]) -> Arguments:
    """Cut every list and axis of this length alike, so that sizes which agree still do."""

    def cut(value: Any) -> Any:
        if isinstance(value, Foreign) and value.kind == "Tensor":
            return replace(value, value=cut(value.value))
        if isinstance(value, np.ndarray):
            sides = (kept if side == length else range(side) for side in value.shape)
            return value[np.ix_(*(np.array(side, int) for side in sides))]
        if isinstance(value, list | tuple):
            value = type(value)(map(cut, value))
        return (
            _taken(value, kept) if _length(value) == length and type(value) is not tuple else value
        )

    return tuple(map(cut, arguments))


def _rounded(value: Any, digits: int) -> Any:
    if isinstance(value, Foreign) and value.kind == "Tensor":
        return replace(value, value=_rounded(value.value, digits))
    if isinstance(value, list | tuple):
        return type(value)(_rounded(item, digits) for item in value)
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value.round(digits) + 0.0
    return round(value, digits) + 0.0 if type(value) is float else value


def _halves(length: int) -> list[Sequence[int]]:
    if length < 3:
        return []
    sizes = dict.fromkeys([1, 2, length // 2, length - length // 4 - 1])
    return [part for size in sizes for part in (range(size), range(length - size, length))]


def _all_but_one(length: int) -> list[Sequence[int]]:
    return [[i for i in range(length) if i != out] for out in range(min(length, _MAX_SINGLY))]


def _other_number(number: float, bounds: tuple[float, float], rng: random.Random) -> float:
    """A number within the bounds has two digits only, so that it does not give them away."""
    low, high = (min(max(bound, -1e15), 1e15) for bound in bounds)
    anywhere = rng.uniform(low, high)
    choices = [rng.choice(_PLAIN_NUMBERS), rng.randint(-9, 9), -number, number + 1, number - 1]
    choices += [float(f"{anywhere:.{digits}g}") for digits in (1, 2, 2)]
    return type(number)(rng.choice([one for one in choices if low <= one <= high] or [number]))


def _other_text(text: str, rng: random.Random) -> str:
    at, word = rng.randint(0, len(text)), rng.choice([*_WORDS, *text.split()])
    before, after = text[:at], text[at:]
    inserted = rng.choice([" ", ",", "!", ".", rng.choice(text or "a")])
    return rng.choice(
        [
            before + inserted + after,
            before + after[1:],
            before + after[:1].swapcase() + after[1:],
            rng.choice([before, after, text.title(), text.upper(), text.lower(), text[::-1]]),
            f"{text} {word}",
            text.replace(" ", "  ", 1),
        ]
    )
