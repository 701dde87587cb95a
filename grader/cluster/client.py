"""Sends a class to a Dask scheduler, a few submissions at a time."""

import pickle
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any, NoReturn
from urllib.parse import urlsplit

from grader.cluster import worker
from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.errors import GraderError
from grader.grading.engine import Engine, Graded, Job
from grader.intake.unpack import unpack

_CONNECT_SECONDS = 15
_FIRST_WORKER_SECONDS = 600  # a batch system may be slow to start one
_QUEUED = 3  # for each thread of the cluster


def grade_on_cluster(
    address: str, papers: Papers, jobs: Sequence[Job], only: Collection[str]
) -> Iterator[Graded]:
    try:
        import distributed
    except ImportError:
        raise GraderError("--scheduler needs Dask: install grader with its [dask] extra.") from None

    engine = Engine(papers, _never, only)
    engine.check_course()
    with _connect(distributed, address) as client:
        expected = worker.versions()
        objections = client.run(worker.objection, expected)
        if refused := [
            f"The worker {at} is refused: {why}" for at, why in objections.items() if why
        ]:
            raise GraderError("\n".join(refused))
        course = worker.Parcel(
            papers.assignment, _course_files(papers), only, engine.basis, expected
        )
        # As a task, unlike scattered data, it survives the loss of the workers that hold it.
        parcel = client.submit(pickle.loads, pickle.dumps(course), pure=False)
        unsent, running = iter(jobs), dict[Any, Job]()
        finished = distributed.as_completed(loop=client.loop)
        room = _QUEUED * sum(client.nthreads().values())
        for count in range(len(jobs)):
            if count % 100 == 99:  # the cluster may have grown
                room = max(room, _QUEUED * sum(client.nthreads().values()))
            for job in islice(unsent, max(room, 1) - len(running)):
                loaded = replace(job, unpacked=unpack(job.source.files))
                running[
                    future := client.submit(_grade, parcel, pickle.dumps(loaded), pure=False)
                ] = job
                finished.add(future)
            job = running.pop(future := next(finished))
            try:
                yield future.result()
            except distributed.KilledWorker as error:
                yield engine.failed(job, str(error))
            except distributed.CancelledError as error:
                raise GraderError(f"The scheduler at {address} was lost.") from error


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
        client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise GraderError(f"Cannot connect to the scheduler at {address}: {error}") from error
    try:
        client.wait_for_workers(1, timeout=_FIRST_WORKER_SECONDS)
    except TimeoutError:
        client.close()
        raise GraderError(f"The scheduler at {address} has no workers.") from None
    return client


def _course_files(papers: Papers) -> dict[str, bytes]:
    root = papers.assignment.root
    paths = [*(root / FOLDER).rglob("*"), *papers.assignment.data_files.values()]
    return {
        path.relative_to(root).as_posix(): path.read_bytes() for path in paths if path.is_file()
    }


def _never(*arguments: object) -> NoReturn:
    raise AssertionError("student code runs on the workers")
