"""Spreads the drawing of a large class's pages over the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

Item = TypeVar("Item")
Made = TypeVar("Made")

ITEMS_PER_WORKER = 25  # for fewer, a process costs more than it saves
_CHUNK = 8

_make_at: Callable[[int], Any]  # in a worker only


def map_on_cores(
    make: Callable[[Item], Made], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Made]:
    """As `map`. Workers are forked, so only what `make` returns or raises is pickled."""
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    count = (jobs or len(os.sched_getaffinity(0))) if may_fork else 1
    if (count := min(count, len(items) // ITEMS_PER_WORKER)) < 2:
        yield from map(make, items)
        return
    yield make(items[0])  # so that the workers inherit its imports and compiled templates
    fork = multiprocessing.get_context("fork")
    pool = ProcessPoolExecutor(count, fork, _start, (lambda index: make(items[index]),))
    try:
        yield from pool.map(_work, range(1, len(items)), chunksize=_CHUNK)
    finally:
        pool.shutdown(cancel_futures=True)


def _start(make_at: Callable[[int], Any]) -> None:
    from grader.sandbox.inside.confine import die_with_parent

    global _make_at
    _make_at = make_at
    die_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _work(index: int) -> Any:
    return _make_at(index)
