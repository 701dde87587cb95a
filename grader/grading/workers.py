"""Grades on several cores. A worker that dies costs no grade: its job is tried again."""

import contextlib
import gc
import multiprocessing
import os
import signal
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from grader.errors import GraderError
from grader.grading.engine import Engine, Graded, Job

_QUEUED = 2  # jobs for each worker, so that it never waits for the next
_MAX_DEATHS = 2  # for one job; after that the job itself is the likely cause


@dataclass
class _Worker:
    process: BaseProcess
    cores: set[int]
    indices: deque[int] = field(default_factory=deque)


def grade_in_parallel(engine: Engine, jobs: Sequence[Job], count: int | None) -> Iterator[Graded]:
    """Yield one result for each job, as they finish. Call it from a single-threaded process."""
    cores = os.sched_getaffinity(0)
    count = min(count or len(cores), len(jobs))
    waiting = deque(range(len(jobs)))
    deaths: Counter[int] = Counter()
    workers: dict[Connection, _Worker] = {}
    gc.freeze()  # or each worker's first collection would copy the whole heap
    try:
        while waiting or any(worker.indices for worker in workers.values()):
            while waiting and len(workers) < count:
                # A worker and its child take turns, and hand over fastest on one core.
                free = cores.difference(*(worker.cores for worker in workers.values()))
                own = {min(free)} if count == len(cores) else cores
                near, far = multiprocessing.Pipe()
                process = multiprocessing.get_context("fork").Process(
                    target=_work, args=(engine, jobs, own, far, [near, *workers]), daemon=True
                )
                process.start()
                far.close()
                workers[near] = _Worker(process, own)
            # Near the end, a queued job would wait behind a slow one while a core is idle.
            depth = _QUEUED if len(waiting) > 2 * count else 1
            for connection, worker in workers.items():
                while waiting and len(worker.indices) < depth:
                    worker.indices.append(index := waiting.popleft())
                    with contextlib.suppress(OSError):  # a death shows when reading
                        connection.send(index)
            for ready in wait(list(workers)):
                assert isinstance(ready, Connection)
                try:
                    reply = ready.recv()
                except EOFError, OSError:
                    yield from _bury(workers.pop(ready), waiting, deaths, engine, jobs)
                    ready.close()
                    continue
                if isinstance(reply, GraderError):
                    raise reply
                workers[ready].indices.popleft()
                yield reply
    finally:
        gc.unfreeze()
        for connection, worker in workers.items():
            worker.process.kill()  # its warm parents notice, and end their children
            worker.process.join()
            connection.close()


def _bury(
    worker: _Worker, waiting: deque[int], deaths: Counter[int], engine: Engine, jobs: Sequence[Job]
) -> Iterator[Graded]:
    worker.process.join()
    if worker.indices:
        deaths[worker.indices[0]] += 1
        if deaths[worker.indices[0]] >= _MAX_DEATHS:
            cause = f"The worker died twice (exit code {worker.process.exitcode})."
            yield engine.failed(jobs[worker.indices.popleft()], cause)
    waiting.extendleft(worker.indices)


def _work(
    engine: Engine,
    jobs: Sequence[Job],
    cores: set[int],
    connection: Connection,
    inherited: list[Connection],
) -> None:
    from grader.sandbox.inside.confine import die_with_parent

    die_with_parent()
    with contextlib.suppress(OSError):
        os.sched_setaffinity(0, cores)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for other in inherited:
        other.close()
    with contextlib.suppress(EOFError, ConnectionError):
        while True:
            job = jobs[connection.recv()]
            try:
                connection.send(engine.grade(job))
            except GraderError as error:
                connection.send(error)
