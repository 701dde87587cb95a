"""The process that grades what the server has taken. Its queue is the attempts' table.

It is a process of its own because grading forks, which a server with threads must not do. Each
batch is a fork of it, so that one student's endless loop does not hold up those who come later.
"""

import fcntl
import multiprocessing
import os
import sqlite3
import sys
import time
from dataclasses import dataclass
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path

from grader.course.load import load_assignment, load_course
from grader.errors import GraderError
from grader.sandbox.inside.confine import die_with_parent
from grader.server.batches import Batch, grade_batch, plan_batch
from grader.server.changes import course_stamp
from grader.server.store import Store, server_folder
from grader.spec import STATE, Assignment

_POLL_SECONDS = 0.2
_REVIEW_SECONDS = 2  # between looks at whether another attempt has come to count
_RETRY_SECONDS = 5
_SLOW_SECONDS = 3  # after which a batch is overtaken by another, on one core
_MAX_BATCHES = 4
_FAULTS = (GraderError, OSError, sqlite3.Error)


@dataclass(frozen=True)
class _Running:
    name: str  # of the assignment
    students: set[str]
    process: BaseProcess
    faults: Connection
    began: float


class _Queue:
    """No database stays open here: a fork must not inherit a SQLite connection."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.running: list[_Running] = []
        self.doubtful: set[str] = set()  # assignments in which something may be waiting
        self.faults: dict[str, tuple[str, float]] = {}  # assignment -> why, and when to try again
        self.loaded: dict[str, tuple[list[object], Assignment]] = {}
        self.reviewed = 0.0
        self.stamps: tuple[object, object] = (None, None)  # at the last two reviews

    def run(self) -> None:
        while True:
            for batch in [one for one in self.running if not one.process.is_alive()]:
                self._finish(batch)
            now = time.monotonic()
            all_slow = all(now - batch.began > _SLOW_SECONDS for batch in self.running)
            if all_slow and len(self.running) < _MAX_BATCHES:
                any(self._start(name) for name in self._waiting())
            time.sleep(_POLL_SECONDS)

    def _busy(self, name: str) -> set[str]:
        return {student for one in self.running if one.name == name for student in one.students}

    def _waiting(self) -> list[str]:
        """Assignments, those with the oldest queued attempt first."""
        with Store(self.root / STATE) as store:
            query = "SELECT assignment, student FROM attempts WHERE score IS NULL"
            queued = store.db.execute(f"{query} ORDER BY submitted_at").fetchall()
            if self._may_have_changed():
                query = "SELECT DISTINCT assignment FROM attempts"
                self.doubtful.update(row[0] for row in store.db.execute(query))
        busy = {batch.name: self._busy(batch.name) for batch in self.running}
        names = [name for name, student in queued if student not in busy.get(name, ())]
        return list(dict.fromkeys([*names, *self.doubtful]))

    def _may_have_changed(self) -> bool:
        """Extensions and marks are in the gradebook or in grader.yaml."""
        if time.monotonic() < self.reviewed + _REVIEW_SECONDS:
            return False
        # The server keeps the gradebook open, so each change goes to its write-ahead log first.
        log = self.root / STATE / "gradebook.sqlite-wal"
        stamp = [*course_stamp(self.root), log.exists() and log.stat().st_mtime_ns]
        # A change is written a moment before it can be read, so each gets a second look.
        changed = stamp != self.stamps[0]
        self.stamps, self.reviewed = (self.stamps[1], stamp), time.monotonic()
        return changed

    def _assignment(self, name: str) -> Assignment:
        stamp = course_stamp(self.root)
        if name not in self.loaded or self.loaded[name][0] != stamp:
            self.loaded[name] = stamp, load_assignment(load_course(self.root), name)
        return self.loaded[name][1]

    def _start(self, name: str) -> bool:
        if name in self.faults and time.monotonic() < self.faults[name][1]:
            return False
        try:
            batch = plan_batch(self._assignment(name), self._busy(name))
        except _FAULTS as error:
            self._fail(name, str(error))
            return False
        if batch is None:
            self.doubtful.discard(name)
            return False
        near, far = multiprocessing.Pipe(duplex=False)
        arguments = (batch, 1 if self.running else None, far, os.getpid())
        process = multiprocessing.get_context("fork").Process(target=_grade, args=arguments)
        process.start()
        far.close()
        self.running.append(_Running(name, batch.students, process, near, time.monotonic()))
        return True

    def _finish(self, batch: _Running) -> None:
        self.running.remove(batch)
        self.doubtful.add(batch.name)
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


def _grade(batch: Batch, workers: int | None, faults: Connection, parent: int) -> None:
    _follow(parent)
    try:
        grade_batch(batch, workers)
    except _FAULTS as error:
        faults.send(str(error)[:2000])
    else:
        faults.send("")


def main(root: Path, server: int) -> None:
    _follow(server)
    os.nice(10)  # at a deadline, taking submissions comes first
    with open(server_folder(root / STATE) / "queue.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a second server's queue waits here
        _Queue(root).run()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
