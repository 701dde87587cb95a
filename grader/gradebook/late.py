"""Extensions."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import datetime

from grader.course.late import Terms, assignment_terms, time_setting
from grader.course.roster import id_key, load_roster
from grader.course.times import time_text
from grader.errors import GraderError
from grader.gradebook.book import Entry, Gradebook
from grader.gradebook.database import transaction


class LatePolicy:
    """Every student's terms, with the extensions as they stand when it is made."""

    def __init__(self, book: Gradebook) -> None:
        self.common = assignment_terms(book.assignment)
        self._roster = load_roster(book.assignment.root)
        listed: Mapping[str, str] = book.assignment.settings.get("extensions", {})
        self.extensions = {
            student: time_setting(book.assignment, f"extensions.{student}", text)
            for student, text in listed.items()
        }
        for student, until in extensions(book).items():
            self.extensions[student] = max(until, self.extensions.get(student, until))
        self._until: dict[str, datetime] = {}
        for student, until in sorted(self.extensions.items(), key=lambda item: item[1]):
            self._until[self._key(student)] = until

    def _key(self, student: str) -> str:
        found = self._roster.find(student)
        return id_key(found.id if found else student)

    def terms_for(self, *ids: str) -> Terms:
        """Give every id of the student. An extension moves the closing time by as much."""
        terms = self.common
        granted = [self._until[key] for key in map(self._key, ids) if key in self._until]
        if terms.deadline is None or not granted or (until := max(granted)) <= terms.deadline:
            return terms
        closes = terms.closes and until + (terms.closes - terms.deadline)
        return replace(terms, deadline=until, closes=closes, extended=True)

    def terms_of(self, entry: Entry) -> Terms:
        return self.terms_for(entry.owner, *self.off_roster(entry.result.id))

    def off_roster(self, *ids: str) -> list[str]:
        """An LMS's own number for one student may by chance be the roster's id of another."""
        return [one for one in ids if not self._roster.find(one)]

    def unknown(self, ids: Iterable[str]) -> list[str]:
        """The extensions that are for none of these ids, and for nobody on the roster."""
        known = set(map(id_key, ids))
        return [one for one in self.off_roster(*self.extensions) if id_key(one) not in known]


def extensions(book: Gradebook) -> dict[str, datetime]:
    """Those that `set_extension` granted; grader.yaml may list more."""
    query = "SELECT student, until FROM extensions WHERE assignment = ? ORDER BY student"
    rows = book.db.execute(query, [book.assignment.name])
    return {student: datetime.fromisoformat(until) for student, until in rows}


def set_extension(book: Gradebook, student: str, until: datetime, author: str) -> None:
    if (deadline := assignment_terms(book.assignment).deadline) is None:
        raise GraderError(f"{book.assignment.name} has no `deadline` in grader.yaml to extend.")
    if until <= deadline:
        raise GraderError(f"{time_text(until)} is not after the deadline, {time_text(deadline)}.")
    with transaction(book.db):
        row = [book.assignment.name, student, until.isoformat()]
        book.db.execute("REPLACE INTO extensions VALUES (?, ?, ?)", row)
        book.log(student, "", f"extended the deadline to {time_text(until)}", author)


def clear_extension(book: Gradebook, student: str, author: str) -> None:
    with transaction(book.db):
        query = "DELETE FROM extensions WHERE assignment = ? AND student = ?"
        if not book.db.execute(query, [book.assignment.name, student]).rowcount:
            raise GraderError(f"{student} has no extension, unless grader.yaml lists one.")
        book.log(student, "", "cleared the extension", author)
