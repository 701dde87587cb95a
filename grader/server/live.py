"""The course as its files stand now, so that a new deadline or student needs no restart."""

import logging
import threading
from dataclasses import dataclass, field
from pathlib import Path

from grader.course.late import Terms
from grader.course.load import load_assignment, load_course
from grader.course.roster import Roster, load_roster
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.server.changes import KeptPolicy, course_stamp
from grader.spec import Assignment, Course

log = logging.getLogger("grader.server")


@dataclass
class Served:
    """One assignment, with a late policy that is known to load."""

    assignment: Assignment
    late: KeptPolicy

    def terms_for(self, book: Gradebook, student: str) -> Terms:
        return self.late.policy(book).terms_for(student)


@dataclass(frozen=True)
class Snapshot:
    course: Course
    roster: Roster
    served: dict[str, Served] = field(default_factory=dict)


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
                    (late := KeptPolicy()).policy(book)
                    snapshot.served[name] = Served(assignment, late)
            except GraderError as error:
                if name in earlier:
                    snapshot.served[name] = earlier[name]
                state = "keeps its last good version" if name in earlier else "takes no submissions"
                log.warning("%s Until that is mended, %s %s.", error, name, state)
        return snapshot
