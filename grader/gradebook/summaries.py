"""What the staff pages read of a whole class, in a time that does not grow with it."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.gradebook.book import Gradebook
from grader.gradebook.tally import Outcome

ORDERS = {"id": "id", "lowest": "score, id", "highest": "score DESC, id DESC"}


class Listed(NamedTuple):
    student: str
    id: str
    name: str
    score: float = 0
    held: bool = False


def students_of(book: Gradebook) -> list[str]:
    """All who have a result."""
    query = "SELECT student FROM standings WHERE assignment = ? ORDER BY student"
    return book.db.column(query, [book.name])


def list_students(
    book: Gradebook, search: str, held: bool, order: str, start: int, limit: int
) -> list[Listed]:
    conditions = ["assignment = :name"]
    conditions += ["instr(search, :search)"] if search else []
    conditions += ["held = 1"] if held else []
    rows = book.db.execute(
        f"""SELECT student, id, name, score, held FROM standings WHERE rowid IN (
            SELECT rowid FROM standings WHERE {" AND ".join(conditions)}
            ORDER BY {ORDERS[order]} LIMIT :limit OFFSET :start) ORDER BY {ORDERS[order]}""",
        {"name": book.name, "search": search.casefold(), "limit": limit, "start": start},
    )
    return [Listed(*row) for row in rows]


def removed_students(book: Gradebook) -> list[Listed]:
    rows = book.db.execute(
        """SELECT DISTINCT student, id, name FROM attempts JOIN students USING (student)
        WHERE assignment = ? AND state = 'removed' ORDER BY id""",
        [book.name],
    )
    return [Listed(*row) for row in rows]


def student_with_alias(book: Gradebook, alias: str) -> str:
    """Empty if there is nobody."""
    query = "SELECT student FROM standings WHERE alias = ? AND +assignment = ?"
    return book.db.value(query, [alias, book.name]) or ""


def student_with_id(book: Gradebook, id: str) -> str:
    """The first whom the pages call so. A student's own key stands for itself."""
    query = "SELECT min(+student) FROM standings WHERE assignment = ? AND id = ?"
    return book.db.value(query, [book.name, id]) or id


def stale_students(book: Gradebook, version: str) -> int:
    """How many have a result from another version of the course."""
    query = "SELECT count(*) FROM standings WHERE assignment = ? AND version {} ?"
    # Two ranges of the index, where `!=` would read the class.
    return sum(book.db.value(query.format(other), [book.name, version]) for other in "<>")


def recorded_outcomes(book: Gradebook) -> dict[Outcome, Sequence[float]]:
    query = """SELECT part, verdict, score, mistake, size, totals, squares FROM outcomes
        WHERE assignment = ?"""
    return {row[:4]: row[4:] for row in book.db.execute(query, [book.name])}


def most_rejected(book: Gradebook, part: str, limit: int) -> list[tuple[str, str, int]]:
    """The label, the mistake and the size of the largest groups that the key rejects."""
    query = """SELECT label, mistake, size FROM rejected WHERE assignment = ? AND part = ?
        ORDER BY size DESC, kind LIMIT ?"""
    return book.db.execute(query, [book.name, part, limit]).fetchall()
