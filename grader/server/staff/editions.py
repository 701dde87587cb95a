"""The course as it is on disk now. It is read again when one of its files changes."""

import os
import threading
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from grader.course.load import CONFIG, load_assignment, load_course
from grader.course.papers import Papers
from grader.course.reference import FOLDER
from grader.course.roster import ROSTER, Roster, load_roster
from grader.errors import CourseError
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy, extensions
from grader.gradebook.rubric_edits import sync_rubrics
from grader.grading.basis import Basis, course_basis
from grader.questions.value_judge import ValueJudge
from grader.spec import Assignment, Course, Exercise

# The inputs of a grade that staff edit. The others are the student's own, or the grader's.
_EDITED = ("spec", "reference", "data", "secret or helpers")

# A running reference has the process's import path and standard output to itself.
RUNNING_REFERENCES = threading.Lock()


@dataclass
class Edition:
    """One assignment, as the course's files had it at one time."""

    assignment: Assignment
    _late: tuple[object, LatePolicy] | None = None

    @cached_property
    def papers(self) -> Papers:
        return Papers(self.assignment)

    @cached_property
    def roster(self) -> Roster:
        return load_roster(self.assignment.root)

    @cached_property
    def basis(self) -> Basis:
        return course_basis(self.papers)

    def exercise_of(self, part: str) -> Exercise:
        return next(e for e in self.assignment.exercises if part in (p.name for p in e.parts))

    def key_of(self, part: str, variant_id: str) -> str:
        """The right value as text, if there is just one."""
        with RUNNING_REFERENCES:
            items = self.papers.items_for(self.exercise_of(part), variant_id)
        judge = next(item.judge for item in items if item.part.name == part)
        if isinstance(judge, ValueJudge) and not judge.key.rules:
            return judge.question.show(judge.answer)
        return ""

    def staleness(self, book: Gradebook) -> str:
        """Say so if the latest result was graded against another version of the course."""
        if not (recorded := book.latest_basis()):
            return ""
        try:
            changed = [
                name
                for name, basis in self.basis.items()
                if any(recorded.get(name, {}).get(one) != basis.get(one) for one in _EDITED)
            ]
        except CourseError as error:
            return str(error)
        if not changed:
            return ""
        return f"Not graded against the course's present files: {', '.join(changed)}."

    def late_policy(self, book: Gradebook) -> LatePolicy:
        """Kept, because making one reads the whole roster."""
        granted = extensions(book)
        if self._late is None or self._late[0] != granted:
            self._late = (granted, LatePolicy(book))
        return self._late[1]


class Editions:
    def __init__(self, course: Course) -> None:
        self.course = course  # the last that could be read
        self._stamps: list[tuple[str, int, int]] = []
        self._editions: dict[str, Edition] = {}
        self._lock = threading.Lock()

    def refresh(self) -> Course:
        with self._lock:
            if (stamps := sorted(_stamps(self.course.root))) != self._stamps:
                self.course = load_course(self.course.root)
                self._stamps, self._editions = stamps, {}
            return self.course

    def edition(self, name: str) -> Edition:
        with self._lock:
            if name not in self._editions:
                assignment = load_assignment(self.course, name)
                with Gradebook(assignment) as book:
                    sync_rubrics(book)
                self._editions[name] = Edition(assignment)
            return self._editions[name]


def _stamps(root: Path) -> Iterator[tuple[str, int, int]]:
    paths = [f"{root}/{CONFIG}", f"{root}/{ROSTER}"]
    for top in ("exercises", FOLDER):
        for folder, inner, names in os.walk(root / top):
            inner[:] = (name for name in inner if name != "__pycache__")
            paths += (f"{folder}/{name}" for name in names)
    for path in paths:
        try:
            status = os.stat(path)
        except FileNotFoundError:
            continue
        yield path, status.st_mtime_ns, status.st_size
