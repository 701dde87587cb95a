"""Spreads the drawing of a large class's pages over the cores."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any

from grader.errors import GraderError

ITEMS_PER_WORKER = 25  # for fewer, a process costs more than it saves
_CHUNK = 8

_make_at: Callable[[int], Any]  # in a worker only


def map_on_cores[Item, Made](
    make: Callable[[Item], Made], items: Sequence[Item], jobs: int | None = None
) -> Iterator[Made]:
    """As `map`. Workers are forked, so only what `make` returns or raises is pickled."""
    if (count := _workers_for(len(items), jobs)) < 2:
        yield from map(make, items)
        return
    yield make(items[0])  # so that the workers inherit its imports and compiled templates
    with _pool(count, lambda index: make(items[index])) as pool:
        yield from pool.map(_work, range(1, len(items)), chunksize=_CHUNK)


@contextmanager
def meanwhile[Made](
    make: Callable[[], Made], size: int, jobs: int | None = None
) -> Iterator[Callable[[], Made]]:
    """Yield a function that returns what `make` does, which has had another core till then."""
    if _workers_for(size, jobs) < 2:
        yield make
        return
    with _pool(1, lambda _: make()) as pool:
        yield pool.submit(_work, 0).result


def _workers_for(size: int, jobs: int | None) -> int:
    may_fork = sys.platform == "linux" and threading.active_count() == 1
    return min(jobs or len(os.sched_getaffinity(0)), size // ITEMS_PER_WORKER) if may_fork else 1


@contextmanager
def _pool(count: int, make_at: Callable[[int], Any]) -> Iterator[ProcessPoolExecutor]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("fork"), _start, (make_at,))
    try:
        yield pool
    except BrokenProcessPool:
        raise GraderError("A worker was ended from outside. Run the same command again.") from None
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
