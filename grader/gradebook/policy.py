"""Each student's own terms: the assignment's late policy, with their extension."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from grader.course.late import Terms, assignment_terms, listed_extensions
from grader.course.roster import Roster, id_key
from grader.gradebook.attempts import Attempt
from grader.gradebook.connection import Database
from grader.gradebook.decisions import Topic, in_force
from grader.spec import Assignment


class LatePolicy:
    """With the extensions as they stand when it is made. Of several, the latest counts."""

    def __init__(self, db: Database, assignment: Assignment, roster: Roster) -> None:
        self.common = assignment_terms(assignment)
        self._roster = roster
        granted = [
            (one.subject.student, datetime.fromisoformat(one.value))
            for one in in_force(db, assignment.name, Topic.EXTENSION)
        ]
        self.granted = {student for student, _ in granted}  # grader.yaml has the others
        every = sorted([*listed_extensions(assignment).items(), *granted], key=lambda one: one[1])
        self.extensions = dict(every)  # by the id that was given
        self.until = {self.key(student): until for student, until in every}

    def key(self, id: str) -> str:
        found = self._roster.find(id)
        return id_key(found.id if found else id)

    def keys_of(self, student: str, attempts: Iterable[Attempt]) -> set[str]:
        """All under which an extension may be filed. A group has those of its members."""
        ids = [student]
        for attempt in attempts:
            ids += [*attempt.ids, *self.off_roster(attempt.label)]
        return set(map(self.key, ids))

    def terms_for(self, student: str, attempts: Sequence[Attempt] = ()) -> Terms:
        terms = self.common
        if terms.deadline is None:
            return terms
        own = [datetime.fromisoformat(attempt.due) for attempt in attempts if attempt.due]
        if own and max(own) > terms.deadline:
            terms = terms.until(max(own))
        keys = self.until.keys() & self.keys_of(student, attempts) if self.until else ()
        until = max((self.until[key] for key in keys), default=None)
        if until and terms.deadline and until > terms.deadline:
            return self.common.until(until)
        return terms

    def off_roster(self, *ids: str) -> list[str]:
        """An LMS's own number for one student may by chance be the roster's id of another."""
        return [one for one in ids if not self._roster.find(one)]

    def unknown(self, ids: Iterable[str]) -> list[str]:
        """The extensions that are for none of these ids, and for nobody on the roster."""
        known = set(map(id_key, ids))
        return [one for one in self.off_roster(*self.extensions) if id_key(one) not in known]
