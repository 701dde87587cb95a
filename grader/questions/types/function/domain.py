"""Guesses from a function's cases which inputs its task allows.

The task's text cannot be read, so an input is allowed only if it has no trait that every case is
without: no empty list, unsorted list or tie unless a case has one, and nothing out of their range.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise, permutations
from typing import Any, NamedTuple

import numpy as np

from grader.questions.data_forms import cells, items_of
from grader.sandbox.inside.standins import DICTS, Foreign, Table

# From the arguments to a piece. All the items of a list share one path, which ends in ITEM.
type Path = tuple[Hashable, ...]
type Trait = tuple[Path, Hashable]

ITEM, KEY, LENGTH = "item", "key", "length"
_MAX_RELATED = 16  # paths, since each pair of them is compared
_TEXT_TRAITS = {
    "capitals": re.compile(r"[A-ZÀ-ÞŐŰА-Я]"),
    "no capitals": re.compile(r"(?:^|\s)[a-z]"),
    "small letters": re.compile(r"[a-z]"),
    "punctuation": re.compile(r"[^\w\s]"),
    "odd spacing": re.compile(r"^\s|\s\s|\s$"),
}


class Profile(NamedTuple):
    traits: set[Trait]
    leaves: dict[Path, list[Any]]  # numbers and texts, and the lengths of what has one


class Domain:
    def __init__(self, cases: Iterable[tuple[Any, ...]]) -> None:
        self.traits: set[Trait] = set()
        leaves: dict[Path, list[Any]] = defaultdict(list)
        for found in map(profile, cases):
            self.traits |= found.traits
            for path, some in found.leaves.items():
                leaves[path] += some
        self.ranges = {
            path: (min(numbers), max(numbers))
            for path, some in leaves.items()
            if (numbers := list(filter(is_number, some)))
        }
        # Texts that keep recurring are options, such as "mean" or "max", and not free text.
        self._options = {
            path: set(texts)
            for path, some in leaves.items()
            if (texts := [one for one in some if type(one) is str])
            and (len(set(texts)) * 2 <= len(texts) or max(map(len, texts)) == 1)
        }

    def allows(self, arguments: tuple[Any, ...]) -> bool:
        traits, leaves = profile(arguments)
        return traits <= self.traits and all(
            self._has(path, leaf) for path, some in leaves.items() for leaf in some
        )

    def _has(self, path: Path, leaf: Any) -> bool:
        if type(leaf) is str:
            return leaf in self._options.get(path, [leaf])
        low, high = self.ranges.get(path, (1, 0))
        return bool(low <= leaf <= high)


def is_number(value: Any) -> bool:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def profile(arguments: tuple[Any, ...]) -> Profile:
    found = Profile({((), len(arguments))}, defaultdict(list))
    for position, argument in enumerate(arguments):
        _survey(argument, (position,), found)
    found.traits.update(_relations(found.leaves))
    return found


def _survey(value: Any, path: Path, found: Profile) -> None:
    if isinstance(value, Foreign):
        _survey(value.value, path, found)
        return
    traits: list[Hashable] = [type(value)]
    if is_number(value) or type(value) is str:
        found.leaves[path].append(value)
        traits += _of_text(value) if type(value) is str else _of_number(value)
    if isinstance(value, Table):
        for column in value.columns:
            _survey(cells(column), (*path, str(column.name)), found)
    elif isinstance(value, DICTS):
        _survey_items(list(value), (*path, KEY), found)
        _survey_items(list(value.values()), (*path, ITEM), found)
    elif isinstance(value, list | tuple | set | frozenset | np.ndarray):
        items = items_of(value) if isinstance(value, np.ndarray) else list(value)
        _survey_items(items, (*path, ITEM), found)
        traits += _of_rows(items)
    if isinstance(value, (*DICTS, list, tuple, set, frozenset, np.ndarray, str, Table)):
        found.leaves[*path, LENGTH].append(len(value))
        traits += _of_length(len(value))
    found.traits.update((path, trait) for trait in traits)


def _survey_items(items: list[Any], path: Path, found: Profile) -> None:
    for item in items:
        _survey(item, path, found)
    if all(map(is_number, items)):
        found.traits.update((path, trait) for trait in _of_numbers(items))
    if all(map(is_number, items)) or all(type(item) is str for item in items):
        found.traits.update((path, trait) for trait in _of_order(items))


def _of_number(number: float) -> Iterator[str]:
    yield "negative" if number < 0 else "positive" if number else "zero"
    if number % 1:
        yield "fraction"
    elif type(number) is int:
        yield "odd" if number % 2 else "even"
        if number < 2 or any(number % k == 0 for k in range(2, min(number, 50))):
            yield "not prime"
        if number & (number - 1):
            yield "not a power of two"


def _of_length(length: int) -> Iterator[str]:
    yield "odd length" if length % 2 else "even length"
    if length < 2:
        yield "single" if length else "empty"


def _of_text(text: str) -> Iterator[Hashable]:
    yield from (name for name, pattern in _TEXT_TRAITS.items() if pattern.search(text))
    yield from (("sign", sign) for sign in set(text) if not sign.isalpha())
    yield "words", min(len(text.split()), 4)
    if re.search(r"[\d@_]|[^\w\s]\w", text):  # a date, an address or a formula has a form to keep
        yield "form", re.sub(r"[^\W\d]+", "a", text)
    depths = [0, *accumulate((sign in "([{") - (sign in ")]}") for sign in text)]
    if depths[-1] or min(depths):
        yield "unbalanced"


def _of_order(items: Sequence[Any]) -> Iterator[str]:
    if any(a > b for a, b in pairwise(items)):
        yield "descends"
    if any(a < b for a, b in pairwise(items)):
        yield "ascends"
    counts = Counter(items)
    if len(counts) < len(items):
        yield "repeats"
        yield from ["tied maximum"] * (counts[max(items)] > 1)
        yield from ["tied minimum"] * (counts[min(items)] > 1)
    if len(top := counts.most_common(2)) == 2 and top[0][1] == top[1][1]:
        yield "tied mode"


def _of_numbers(items: Sequence[float]) -> Iterator[str]:
    if not items or max(map(abs, items)) > 1e100:
        return
    if not math.isclose(sum(items), 1):
        yield "no distribution"
    if not math.isclose(math.hypot(*items), 1):
        yield "no unit vector"
    if sorted(items) not in (list(range(len(items))), list(range(1, len(items) + 1))):
        yield "no permutation"


def _of_rows(rows: list[Any]) -> Iterator[str]:
    if not rows or not all(isinstance(row, list | tuple | np.ndarray) for row in rows):
        return
    if len(set(map(len, rows))) > 1:
        yield "ragged"
    elif len(rows) != len(rows[0]):
        yield "not square"
    elif all(isinstance(cell, int | float | np.number) for row in rows for cell in row):
        matrix = np.nan_to_num(np.array(rows, float))
        yield from ["not symmetric"] * (not np.array_equal(matrix, matrix.T))
        yield from ["not triangular"] * bool(np.tril(matrix, -1).any() and np.triu(matrix, 1).any())
        yield from ["singular"] * int(np.linalg.matrix_rank(matrix) < len(rows))
        yield from ["a diagonal"] * bool(matrix.diagonal().any())


def _relations(leaves: dict[Path, list[Any]]) -> Iterator[Trait]:
    """Lengths that agree, an index within a list, an item that occurs in it, ordered bounds."""
    sets = {path: set(some) for path, some in list(leaves.items())[:_MAX_RELATED]}
    for (path, one), (other_path, other) in permutations(sets.items(), 2):
        if not one <= other:
            yield path, ("outside", other_path)
        if all(map(is_number, one | other)) and max(one) >= min(other):
            yield path, ("reaches", other_path)
            if max(one) > min(other):
                yield path, ("exceeds", other_path)
