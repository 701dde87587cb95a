"""Which group each TA has open, so that two do not work on the same."""

import time

from grader.gradebook.queue import Group, Queue

_PRESENT_SECONDS = 300


class Presence:
    def __init__(self) -> None:
        self._looking: dict[str, tuple[str, str, str, float]] = {}  # by TA: where, and since when

    def note(self, author: str, queue: Queue, group: Group) -> None:
        self._looking[author] = (queue.book.name, queue.part, group.key, time.monotonic())

    def others(self, author: str, queue: Queue) -> dict[str, str]:
        """The other TAs in this queue, by their group's key."""
        here, now = [queue.book.name, queue.part], time.monotonic()
        return {
            key: other
            for other, (*where, key, since) in list(self._looking.items())
            if other != author and where == here and now - since < _PRESENT_SECONDS
        }
