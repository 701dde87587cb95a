"""The process that grades what the server has taken. Its queue is the attempts' table.

It is a process of its own because grading forks, which a server with threads must not do.
"""

import fcntl
import os
import sqlite3
import sys
import time
from pathlib import Path

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.course.roster import load_roster
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy
from grader.gradebook.update import update_gradebook
from grader.sandbox.inside.confine import die_with_parent
from grader.server.attempts import (
    Attempt,
    all_attempts,
    basis_of,
    counting_attempt,
    grade_aside,
    is_recorded,
    save_results,
    source_of,
)
from grader.server.live import course_stamp
from grader.server.store import Store
from grader.spec import STATE, Assignment

_BATCH = 200
_POLL_SECONDS = 0.2
_REVIEW_SECONDS = 2  # between looks at whether another attempt has come to count
_RETRY_SECONDS = 5


def grade_batch(store: Store, assignment: Assignment) -> bool:
    """Grade some of what is waiting. Return whether there was anything."""
    with Gradebook(assignment) as book:
        policy, everyone = LatePolicy(book), all_attempts(store, assignment.name)
        due: list[Attempt] = []  # they count, so they go into the gradebook
        aside: list[Attempt] = []
        rivals: list[Attempt] = []  # of a queued attempt that may be the best
        graded = set(book.students())
        for student, attempts in everyone.items():
            queued = [attempt for attempt in attempts if attempt.score is None]
            if len(attempts) == 1:
                due += attempts * (not attempts[0].recorded or student not in graded)
            elif queued and policy.common.attempt == "best":
                aside += queued
                rivals += (attempt for attempt in attempts if attempt.score is not None)
            else:
                counting = counting_attempt(store, policy.terms_for(student), attempts, book)
                due += [counting] * (not is_recorded(book, counting, attempts))
                aside += (attempt for attempt in queued if attempt is not counting)
        if not due and not aside:
            return False
        basis = basis_of(papers := Papers(assignment))
        if due := _oldest(due):
            roster = load_roster(assignment.root)
            update_gradebook(book, papers, [source_of(store, roster, one) for one in due])
            results = [(one, entry.result) for one in due if (entry := book.entry(one.student))]
            save_results(store, results, basis, recorded=True)
        # Scores from before a corrected key cannot be compared with new ones.
        aside = [one for one in rivals if one.basis != basis] + _oldest(aside)
        save_results(store, grade_aside(store, book, papers, aside).items(), basis, recorded=False)
    return True


def _oldest(attempts: list[Attempt]) -> list[Attempt]:
    return sorted(attempts, key=lambda attempt: attempt.submitted_at)[:_BATCH]


class _Queue:
    def __init__(self, root: Path, store: Store) -> None:
        self.root = root
        self.store = store
        self.faults: dict[str, tuple[str, float]] = {}  # assignment -> why, and when to try again

    def run(self) -> None:
        reviewed, stamp = 0.0, None
        while True:
            names = self._names("WHERE score IS NULL")
            if time.monotonic() > reviewed + _REVIEW_SECONDS:
                reviewed, changed = time.monotonic(), stamp != (stamp := self._stamp())
                names = self._names() if changed or self.faults else names
            if any([self._attend(name) for name in names]):  # noqa: C419 (each gets its turn)
                reviewed, stamp = 0.0, None
            else:
                time.sleep(_POLL_SECONDS)

    def _names(self, where: str = "") -> list[str]:
        query = f"SELECT DISTINCT assignment FROM attempts {where}"
        return [row[0] for row in self.store.db.execute(query)]

    def _stamp(self) -> list[object]:
        """Extensions are in the gradebook or in grader.yaml."""
        books = (path.stat() for path in (self.root / STATE).glob("gradebook.sqlite*"))
        return [*course_stamp(self.root), *sorted(status.st_mtime_ns for status in books)]

    def _attend(self, name: str) -> bool:
        said, retry_at = self.faults.get(name, ("", 0))
        if time.monotonic() < retry_at:
            return False
        try:
            worked = grade_batch(self.store, load_assignment(load_course(self.root), name))
        except (GraderError, OSError, sqlite3.Error) as error:
            if str(error) != said:
                print(f"Submissions to {name} are kept, but wait: {error}", file=sys.stderr)
            self.faults[name] = str(error), time.monotonic() + _RETRY_SECONDS
            return False
        self.faults.pop(name, None)
        return worked


def main(root: Path, server: int) -> None:
    die_with_parent()
    if os.getppid() != server:
        return
    os.nice(10)  # at a deadline, taking submissions comes first
    with Store(root / STATE) as store, open(store.folder / "queue.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # a second server's queue waits here
        _Queue(root, store).run()


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
