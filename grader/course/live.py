"""The course as its files stand now, for whatever runs for long. Nothing else reloads it."""

import logging
import os
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from grader.course.late import assignment_terms, listed_extensions
from grader.course.load import CONFIG, load_assignment, load_course
from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.course.releases import watched_paths
from grader.course.roster import ROSTER_NAMES, Roster, load_roster
from grader.errors import GraderError
from grader.spec import Assignment, Course

log = logging.getLogger("grader.server")


@dataclass(eq=False)
class LoadedAssignment:
    assignment: Assignment

    @cached_property
    def papers(self) -> Papers:
        return Papers(self.assignment)


@dataclass(frozen=True)
class LoadedCourse:
    course: Course
    roster: Roster
    assignments: dict[str, LoadedAssignment] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)  # by assignment: what stopped its loading


class LiveCourse:
    """A slip in a file never stops submissions: its last good version stays in force."""

    def __init__(self, root: Path, warn: Callable[[str], object] = log.warning) -> None:
        self.root = root
        self._warn = warn
        self._lock = threading.Lock()
        self._stamp = list(_stamp(root))
        self._loaded = self._load({})

    def now(self) -> LoadedCourse:
        with self._lock:
            if (stamp := list(_stamp(self.root))) != self._stamp:
                self._stamp, last = stamp, self._loaded
                try:
                    self._loaded = self._load(last.assignments)
                except (GraderError, OSError) as error:
                    self._warn(f"{error} The last good version stays in force.")
                    faults = dict.fromkeys(last.course.assignments, str(error))
                    self._loaded = LoadedCourse(last.course, last.roster, last.assignments, faults)
            return self._loaded

    def _load(self, earlier: dict[str, LoadedAssignment]) -> LoadedCourse:
        loaded = LoadedCourse(load_course(self.root), load_roster(self.root))
        for name in loaded.course.assignments:
            try:
                assignment = load_assignment(loaded.course, name)
                assignment_terms(assignment)
                listed_extensions(assignment)
                loaded.assignments[name] = LoadedAssignment(assignment)
            except GraderError as error:
                loaded.faults[name] = str(error)
                if name in earlier:
                    loaded.assignments[name] = earlier[name]
                state = "keeps its last good version" if name in earlier else "takes no submissions"
                self._warn(f"{error} Until that is mended, {name} {state}.")
        return loaded


def _stamp(root: Path) -> Iterator[tuple[str, int, int]]:
    """Changes with a setting, the roster, a spec, a reference, a data file or a release."""
    paths = [*(f"{root}/{name}" for name in (CONFIG, *ROSTER_NAMES)), *watched_paths(root)]
    for top in ("exercises", FOLDER):
        for folder, inner, names in os.walk(root / top):
            inner[:] = (name for name in inner if name != "__pycache__")
            paths += (f"{folder}/{name}" for name in names)
    for path in sorted(paths):
        with suppress(FileNotFoundError):
            status = os.stat(path)
            yield path, status.st_mtime_ns, status.st_size
