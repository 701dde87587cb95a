"""The gradebook, as one assignment sees it."""

from typing import Self

from grader.course.roster import Roster, load_roster
from grader.gradebook.connection import Database
from grader.gradebook.database import open_database
from grader.gradebook.history import log
from grader.gradebook.policy import LatePolicy
from grader.gradebook.rubric import Rubric, read_rubrics
from grader.spec import Assignment


class Gradebook:
    """Give it the roster and the connection if you have them; else it opens its own."""

    def __init__(
        self, assignment: Assignment, roster: Roster | None = None, db: Database | None = None
    ) -> None:
        self.assignment = assignment
        self.name = assignment.name
        self.roster = load_roster(assignment.root) if roster is None else roster
        self.db = db or open_database(assignment.state)
        self._policy: LatePolicy | None = None
        self._rubrics: dict[str, Rubric] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.db.close()

    @property
    def policy(self) -> LatePolicy:
        if self._policy is None:
            self._policy = LatePolicy(self.db, self.assignment, self.roster)
        return self._policy

    @property
    def rubrics(self) -> dict[str, Rubric]:
        if self._rubrics is None:
            self._rubrics = read_rubrics(self.db, self.assignment)
        return self._rubrics

    def rubric(self, part: str) -> Rubric:
        return self.rubrics.get(part) or Rubric()

    def refresh(self) -> None:
        """Forget the extensions and rubrics that were read, as they may have changed."""
        self._policy = self._rubrics = None

    def log(self, student: str, part: str, change: str, author: str) -> None:
        log(self.db, self.name, student, part, change, author)
