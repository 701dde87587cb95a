"""The process that grades what the server has taken. Its queue is the attempts' table.

It is a process of its own because grading forks, which a server with threads must not do. Each
batch is a fork of it, so that one student's endless loop does not hold up those who come later.
"""

import fcntl
import multiprocessing
import os
import sys
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from grader.course.live import LiveCourse, LoadedCourse
from grader.errors import GraderError
from grader.gradebook.attempts import Attempt
from grader.gradebook.connection import DatabaseError
from grader.gradebook.database import open_database
from grader.gradebook.received import server_folder, waiting
from grader.sandbox.inside.confine import die_with_parent
from grader.spec import STATE
from grader.workflows.grade import grade_received

_POLL_SECONDS = 0.2
_RETRY_SECONDS = 5
_SLOW_SECONDS = 3  # after which a batch is overtaken by another, on one core
_MAX_BATCHES = 4
_BATCH_SIZE = 200
_FAULTS = (GraderError, OSError, DatabaseError)


@dataclass(frozen=True)
class _Running:
    name: str  # of the assignment
    students: set[str]
    process: BaseProcess
    faults: Connection
    began: float


class _Batches:
    """No database stays open here: a fork must not inherit a SQLite connection."""

    def __init__(self, root: Path) -> None:
        self.live = LiveCourse(root, warn=lambda fault: None)  # the server has said it
        self.running: list[_Running] = []
        self.faults: dict[str, tuple[str, float]] = {}  # assignment -> why, and when to try again

    def run(self) -> None:
        while True:
            for batch in [one for one in self.running if not one.process.is_alive()]:
                self._finish(batch)
            now = time.monotonic()
            all_slow = all(now - batch.began > _SLOW_SECONDS for batch in self.running)
            if all_slow and len(self.running) < _MAX_BATCHES:
                with open_database(self.live.root / STATE) as db:
                    queued = waiting(db)
                any(self._start(name, attempts) for name, attempts in queued.items())
            time.sleep(_POLL_SECONDS)

    def _start(self, name: str, attempts: list[Attempt]) -> bool:
        busy = {student for one in self.running if one.name == name for student in one.students}
        attempts = [attempt for attempt in attempts if attempt.student not in busy][:_BATCH_SIZE]
        if not attempts or (name in self.faults and time.monotonic() < self.faults[name][1]):
            return False
        loaded = self.live.now()
        if name in loaded.faults or name not in loaded.assignments:
            gone = f"grader.yaml no longer has it. See `grader rename assignment {name} NEW`."
            self._fail(name, loaded.faults.get(name, gone))
            return False
        near, far = multiprocessing.Pipe(duplex=False)
        arguments = (loaded, name, attempts, 1 if self.running else None, far, os.getpid())
        process = multiprocessing.get_context("fork").Process(target=_grade, args=arguments)
        process.start()
        far.close()
        students = {attempt.student for attempt in attempts}
        self.running.append(_Running(name, students, process, near, time.monotonic()))
        return True

    def _finish(self, batch: _Running) -> None:
        self.running.remove(batch)
        with batch.faults:
            if batch.process.exitcode:
                self._fail(batch.name, f"Grading ended with status {batch.process.exitcode}.")
            elif fault := batch.faults.recv():
                self._fail(batch.name, fault)
            else:
                self.faults.pop(batch.name, None)
        batch.process.close()

    def _fail(self, name: str, cause: str) -> None:
        if name not in self.faults or self.faults[name][0] != cause:
            print(f"Submissions to {name} are kept, but wait: {cause}", file=sys.stderr)
        self.faults[name] = cause, time.monotonic() + _RETRY_SECONDS


def _follow(parent: int) -> None:
    die_with_parent()
    if os.getppid() != parent:  # it died first
        os._exit(1)


def _grade(
    loaded: LoadedCourse,
    name: str,
    attempts: list[Attempt],
    workers: int | None,
    faults: Connection,
    parent: int,
) -> None:
    _follow(parent)
    try:
        grade_received(loaded, name, attempts, workers)
    except _FAULTS as error:
        faults.send(str(error)[:2000])
    else:
        faults.send("")


def main(root: Path, server: int) -> None:
    _follow(server)
    os.nice(10)  # at a deadline, taking submissions comes first
    with open(server_folder(root / STATE) / "queue.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a second server's queue waits here
        _Batches(root).run()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
