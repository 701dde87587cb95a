"""The course as its files stand now, so that a new deadline or student needs no restart."""

import logging
import os
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path

from grader.course.load import CONFIG, load_assignment, load_course
from grader.course.roster import ROSTER, Roster, load_roster
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy, Terms, extensions
from grader.spec import Assignment, Course

log = logging.getLogger("grader.server")


@dataclass
class Served:
    """One assignment, with a late policy that is known to load."""

    assignment: Assignment
    policy: LatePolicy
    granted: dict[str, datetime]

    def terms_for(self, book: Gradebook, student: str) -> Terms:
        # Building a policy reads the whole roster, so it is kept until an extension changes.
        if (granted := extensions(book)) != self.granted:
            with suppress(GraderError):  # a roster that is broken for now
                self.policy, self.granted = LatePolicy(book), granted
        return self.policy.terms_for(student)


@dataclass(frozen=True)
class Snapshot:
    course: Course
    roster: Roster
    served: dict[str, Served] = field(default_factory=dict)


def course_stamp(root: Path) -> list[object]:
    """Changes whenever a setting, the roster or a spec does."""
    stamps: list[object] = []
    for path in (root / CONFIG, root / ROSTER, *sorted((root / "exercises").glob("*.yaml"))):
        with suppress(FileNotFoundError):
            status = os.stat(path)
            stamps.append((path.name, status.st_mtime_ns, status.st_size))
    return stamps


class LiveCourse:
    """A slip in a file never stops submissions: its last good version stays in force."""

    def __init__(self, root: Path, only: str | None = None) -> None:
        self.root = root
        self.only = only
        self._lock = threading.Lock()
        self._stamp = course_stamp(root)
        self._snapshot = self._load({})
        if not self._snapshot.served:
            raise GraderError("No assignment could be loaded.")

    def now(self) -> Snapshot:
        with self._lock:
            if (stamp := course_stamp(self.root)) != self._stamp:
                self._stamp = stamp
                try:
                    self._snapshot = self._load(self._snapshot.served)
                except (GraderError, OSError) as error:
                    log.warning("%s The last good version stays in force.", error)
            return self._snapshot

    def _load(self, earlier: dict[str, Served]) -> Snapshot:
        snapshot = Snapshot(load_course(self.root), load_roster(self.root))
        for name in [self.only] if self.only else snapshot.course.assignments:
            try:
                with Gradebook(assignment := load_assignment(snapshot.course, name)) as book:
                    granted = extensions(book)
                    snapshot.served[name] = Served(assignment, LatePolicy(book), granted)
            except GraderError as error:
                if name in earlier:
                    snapshot.served[name] = earlier[name]
                state = "keeps its last good version" if name in earlier else "takes no submissions"
                log.warning("%s Until that is mended, %s %s.", error, name, state)
        return snapshot
