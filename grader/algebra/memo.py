"""Remembers pure steps from one answer to the next, since a class writes much the same lines.

A key holds all that its result depends on, no result is changed afterwards, no failure is kept,
and whoever counts work pays for a remembered step again. So only the time depends on what came
before.
"""

from collections.abc import Callable, Hashable
from typing import Any

_SIZE_OF_KEY = 10
_ALL: list[Memo[Any]] = []


class Memo[Result]:
    """Starts afresh when the sizes of its entries add up to more than `capacity`."""

    def __init__(self, capacity: int) -> None:
        self.capacity = self._room = capacity
        self._results: dict[Hashable, Result] = {}
        self.get = self._results.get
        _ALL.append(self)

    def keep(self, key: Hashable, result: Result, size: int) -> None:
        size += _SIZE_OF_KEY
        if size > self.capacity:
            return
        if size > self._room:
            self.clear()
        self._room -= size
        self._results[key] = result

    def recall(self, key: Hashable, size: int, compute: Callable[[], Result]) -> Result:
        result = self._results.get(key)
        if result is None:
            self.keep(key, result := compute(), size)
        return result

    def clear(self) -> None:
        self._results.clear()
        self._room = self.capacity


def forget() -> None:
    for memo in _ALL:
        memo.clear()
