"""Lets writes that arrive together share one commit, and so one wait for the disk."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from grader.gradebook.connection import Database


class Committer:
    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._waiting: deque[tuple[Callable[[Database], Any], Future[Any]]] = deque()

    def commit[Outcome](self, db: Database, write: Callable[[Database], Outcome]) -> Outcome:
        """Return once the write is on disk. It may run in another thread, on that one's connection.

        If any write raises, none of its group is kept, and all of their callers get the error.
        """
        own: Future[Outcome] = Future()
        self._waiting.append((write, own))
        with self._turn:
            if not own.done():
                group = [self._waiting.popleft() for _ in range(len(self._waiting))]
                try:
                    with db.transaction():
                        outcomes = [each(db) for each, _ in group]
                except Exception as error:
                    for _, future in group:
                        future.set_exception(error)
                else:
                    for (_, future), outcome in zip(group, outcomes, strict=True):
                        future.set_result(outcome)
        return own.result()
