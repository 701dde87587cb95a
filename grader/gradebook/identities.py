"""One student under several ids: the server's, an LMS's, a folder's name."""

from collections import defaultdict
from collections.abc import Iterable

from grader.course.roster import ROSTER, Roster, id_key
from grader.errors import GraderError
from grader.gradebook.book import Entry, Gradebook
from grader.gradebook.overlay import Mark, answer_digest, read_marks
from grader.text import closest, shorten


def entries_of(book: Gradebook, owner: str) -> list[Entry]:
    query = "SELECT student FROM results WHERE assignment = ? AND owner = ? ORDER BY student"
    rows = book.db.execute(query, [book.assignment.name, owner]).fetchall() if owner else []
    return [entry for row in rows if (entry := book.entry(row[0]))]


def with_same_answer(book: Gradebook, entry: Entry, part: str) -> list[Entry]:
    """This entry, and the student's others that have the same answer. They share one mark."""
    answer = _answer(entry, part)
    others = (one for one in entries_of(book, entry.owner) if one.result.id != entry.result.id)
    return [entry, *(one for one in others if _answer(one, part) == answer)]


def _answer(entry: Entry, part: str) -> str | None:
    result = entry.result.parts.get(part)
    return answer_digest(result, entry.digest) if result else None


class MarkedElsewhere:
    """Finds the marks that an entry's answers were given under the student's other ids."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        self.marked: dict[str, list[str]] = defaultdict(list)
        query = """SELECT owner, student FROM results WHERE assignment = :name AND owner != ''
            AND student IN (SELECT student FROM marks WHERE assignment = :name) ORDER BY student"""
        for owner, student in book.db.execute(query, {"name": book.assignment.name}):
            self.marked[owner].append(student)

    def marks_for(self, entry: Entry) -> dict[str, Mark]:
        """Those that it lacks."""
        student, db, assignment = entry.result.id, self.book.db, self.book.assignment
        if not (others := [one for one in self.marked.get(entry.owner, ()) if one != student]):
            return {}

        def fitting(marked: str) -> dict[str, Mark]:
            marks = read_marks(db, assignment, marked).items()
            return {part: mark for part, mark in marks if mark.answer == _answer(entry, part)}

        own = fitting(student)
        return {part: m for one in others for part, m in fitting(one).items() if part not in own}


def id_to_mark(book: Gradebook, roster: Roster, typed: str) -> str:
    """An id of the reports stands for itself. Any id of the roster stands for its student's."""
    if book.entry(typed) or (listed := roster.find(typed)) is None:
        return typed
    found = [entry.result.id for entry in entries_of(book, id_key(listed.id))]
    if len(found) > 1:
        raise GraderError(f"{typed} has work under {' and '.join(found)}. Name one of those.")
    return found[0] if found else typed


def id_to_extend(book: Gradebook, roster: Roster, typed: str) -> str:
    """The roster's id where there is one, as that holds in every download and on the server."""
    listed, entry = roster.find(typed), book.entry(typed)
    graded = roster.find(entry.owner) if entry else None
    if listed and graded and listed != graded:
        raise GraderError(
            f"{typed} is {listed.name or listed.id} in {ROSTER}, but {graded.name or graded.id} "
            "in the download. Give the student's email address."
        )
    if known := listed or graded:
        return known.id
    if roster and not entry:
        raise not_on_roster(roster, typed)
    return typed


def not_on_roster(roster: Roster, typed: str) -> GraderError:
    return unknown_name(typed, f"is not in {ROSTER}", (student.id for student in roster))


def unknown_name(typed: str, problem: str, known: Iterable[str]) -> GraderError:
    near = closest(typed, list(known))
    return GraderError(f"'{shorten(typed)}' {problem}." + f" Did you mean '{near}'?" * bool(near))
