"""Sends a class to a Dask scheduler, a few submissions at a time."""

import math
import pickle
import queue
import time
import traceback
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, NoReturn
from urllib.parse import urlsplit

from grader.cluster import worker
from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.errors import GraderError
from grader.grading.engine import Engine, Graded, Job
from grader.grading.libraries import package_name
from grader.intake.unpack import unpack

_CONNECT_SECONDS = 15
_WORKER_SECONDS = 600  # with no worker at all: a batch system may be slow to start one
_POLL_SECONDS = 2
_QUEUED = 3  # for each thread of the cluster


def grade_on_cluster(
    address: str, papers: Papers, jobs: Sequence[Job], only: Collection[str], private: list[Path]
) -> Iterator[Graded]:
    try:
        import distributed
    except ImportError:
        raise GraderError("--scheduler needs Dask: install grader with its [dask] extra.") from None

    engine = Engine(papers, _never, only)
    engine.check_course()
    with _connect(distributed, address) as client:
        _await_threads(client, address)
        expected = worker.versions(map(package_name, papers.assignment.libraries))
        objections = client.run(worker.objection, expected)
        if refused := [
            f"The worker {at} is refused: {why}" for at, why in objections.items() if why
        ]:
            raise GraderError("\n".join(refused))
        files = _course_files(papers)
        course = worker.Parcel(papers.numbers, files, only, private, engine.basis, expected)
        # As a task, unlike scattered data, it survives the loss of the workers that hold it.
        parcel = client.submit(pickle.loads, pickle.dumps(course), pure=False)
        unsent, running = deque(jobs), dict[Any, Job]()
        finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        room, counted_at = 0, -math.inf
        while unsent or running:
            if time.monotonic() - counted_at > _POLL_SECONDS:  # the cluster grows and shrinks
                room, counted_at = _QUEUED * _await_threads(client, address), time.monotonic()
            while unsent and len(running) < room:
                job = unsent.popleft()
                try:
                    loaded = pickle.dumps(replace(job, unpacked=unpack(job.source.files)))
                except Exception:
                    yield engine.failed(job, traceback.format_exc(-4))
                    continue
                running[future := client.submit(_grade, parcel, loaded, pure=False)] = job
                future.add_done_callback(finished.put)
            try:
                job = running.pop(future := finished.get(timeout=_POLL_SECONDS * bool(running)))
            except queue.Empty:
                continue
            try:
                yield future.result()
            except distributed.KilledWorker as error:
                yield engine.failed(job, str(error))
            except distributed.CancelledError as error:
                raise GraderError(f"The scheduler at {address} was lost.") from error


def _await_threads(client: Any, address: str) -> int:
    """Return how many threads the cluster has, once it has any."""
    deadline = time.monotonic() + _WORKER_SECONDS
    try:
        while not (threads := sum(client.nthreads().values())):
            if time.monotonic() > deadline:
                raise GraderError(
                    f"The scheduler at {address} has no workers. "
                    "Start some, and run the same command again to go on."
                )
            time.sleep(0.2)
    except (OSError, AttributeError) as error:  # the latter once the client has closed itself
        raise GraderError(f"The scheduler at {address} was lost.") from error
    return int(threads)


def _grade(parcel: worker.Parcel, job: bytes) -> Graded:
    """The job travels as bytes, or Dask would search a student's text for names of tasks."""
    return worker.grade(parcel, pickle.loads(job))


def _connect(distributed: Any, address: str) -> Any:
    parts = urlsplit(address if "://" in address else f"tcp://{address}")
    if parts.scheme != "tls" and parts.hostname not in ("localhost", "127.0.0.1", "::1"):
        raise GraderError(
            f"{address} is not a tls:// address. The references and the course secret travel "
            "to the workers, so plain TCP is used only on this machine."
        )
    try:
        return distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise GraderError(f"Cannot connect to the scheduler at {address}: {error}") from error


def _course_files(papers: Papers) -> dict[str, bytes]:
    root = papers.assignment.root
    paths = [*(root / FOLDER).rglob("*"), *papers.assignment.data_files.values()]
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.is_file()
    }


def _never(*arguments: object) -> NoReturn:
    raise AssertionError("student code runs on the workers")
