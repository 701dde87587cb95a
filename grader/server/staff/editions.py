"""The course as it is on disk now. It is read again when one of its files changes."""

import threading
from dataclasses import dataclass, field
from functools import cached_property

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.course.roster import Roster, load_roster
from grader.errors import CourseError
from grader.gradebook.book import Gradebook
from grader.gradebook.rubric_edits import sync_rubrics
from grader.grading.basis import Basis, course_basis
from grader.questions.value_judge import ValueJudge
from grader.server.changes import KeptPolicy, full_stamp
from grader.spec import Assignment, Course, Exercise

# The inputs of a grade that staff edit. The others are the student's own, or the grader's.
_EDITED = ("spec", "reference", "data", "secret or helpers")

# A running reference has the process's import path and standard output to itself.
RUNNING_REFERENCES = threading.Lock()


@dataclass
class Edition:
    """One assignment, as the course's files had it at one time."""

    assignment: Assignment
    late: KeptPolicy = field(default_factory=KeptPolicy)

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


class Editions:
    def __init__(self, course: Course) -> None:
        self.course = course  # the last that could be read
        self._stamps: list[object] = []
        self._editions: dict[str, Edition] = {}
        self._lock = threading.Lock()

    def refresh(self) -> Course:
        with self._lock:
            if (stamps := full_stamp(self.course.root)) != self._stamps:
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
