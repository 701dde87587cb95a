"""Changes a rubric, and with it the score of everyone who has the item ticked."""

import json
import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.database import transaction
from grader.gradebook.marks import Conflict, marks_of
from grader.gradebook.rubric import ADDED, Rubric, RubricItem, rubric_of, stored_rubric
from grader.text import counted, points_text, printable

MAX_ITEMS = 50
MAX_TEXT = 500
MAX_POINTS = 10_000


@dataclass(frozen=True)
class Rescored:
    student: str
    part: str
    before: float
    after: float


def add_item(book: Gradebook, part: str, text: str, points: float, author: str) -> str:
    if not 0 < len(text := printable(" ".join(text.split()))) <= MAX_TEXT:
        raise GraderError(f"Describe the rubric item in 1 to {MAX_TEXT} characters.")
    with transaction(book.db):
        if len(rubric := rubric_of(book.db, book.assignment, part)) >= MAX_ITEMS:
            raise GraderError(f"A rubric may have {MAX_ITEMS} items at most.")
        name = ADDED + secrets.token_hex(3)
        _store(book, part, rubric | {name: RubricItem(text, _checked(points), None)}, author)
        book.log("", part, f"added rubric item {name} ({points_text(points)}): {text}", author)
    return name


def set_item_points(
    book: Gradebook, part: str, name: str, points: float, author: str, seen: float | None = None
) -> list[Rescored]:
    """`seen` is what the author took the item to be worth."""
    with transaction(book.db):
        rubric = rubric_of(book.db, book.assignment, part)
        if (item := rubric.get(name)) is None:
            raise Conflict("That item is no longer in the rubric.")
        if seen not in (None, item.points):
            raise Conflict(f"Someone has just made that item worth {points_text(item.points)}.")
        change = f"{points_text(item.points)} -> {points_text(_checked(points))}"
        book.log("", part, f"changed rubric item {name}: {change}", author)
        return _store(book, part, rubric | {name: replace(item, points=points)}, author)


def remove_item(book: Gradebook, part: str, name: str, author: str) -> None:
    with transaction(book.db):
        rubric = rubric_of(book.db, book.assignment, part)
        if name not in rubric or rubric.pop(name).listed is not None:
            raise GraderError("Only an item that staff added can be removed here.")
        if users := list(_ticked_by(book, part, {name})):
            raise GraderError(f"The item is ticked for {counted(len(users), 'student')}.")
        _store(book, part, rubric, author)
        book.log("", part, f"removed rubric item {name}", author)


def sync_rubrics(book: Gradebook, dry_run: bool = False) -> list[Rescored]:
    """Take in what was edited in the specs' rubrics, and say whose score that moves."""
    moves = []
    for part in book.assignment.parts:
        if _changed(book, part, rubric_of(book.db, book.assignment, part)):
            with transaction(book.db):
                rubric = rubric_of(book.db, book.assignment, part)
                moves += (
                    _moves(book, part, rubric) if dry_run else _store(book, part, rubric, "regrade")
                )
    return moves


def _checked(points: float) -> float:
    if not abs(points) <= MAX_POINTS:
        raise GraderError(f"A rubric item is worth between -{MAX_POINTS} and {MAX_POINTS} points.")
    return points


def _changed(book: Gradebook, part: str, rubric: Rubric) -> set[str]:
    old, new = (
        {(name, item.points, item.listed) for name, item in items.items()}
        for items in (stored_rubric(book.db, book.assignment, part), rubric)
    )
    return {name for name, *_ in old ^ new}


def _ticked_by(book: Gradebook, part: str, items: set[str]) -> Iterator[str]:
    query = "SELECT student, ticks FROM marks WHERE assignment = ? AND part = ? ORDER BY student"
    for student, ticks in book.db.execute(query, [book.assignment.name, part]).fetchall():
        if not items.isdisjoint(json.loads(ticks)):
            yield student


def _moves(book: Gradebook, part: str, rubric: Rubric) -> list[Rescored]:
    old, moves = stored_rubric(book.db, book.assignment, part), []
    most = book.assignment.parts[part].points
    for student in _ticked_by(book, part, _changed(book, part, rubric)):
        mark = marks_of(book, student)[part]
        before, after = mark.score(old, mark.max_score), mark.score(rubric, most)
        if before != after and rubric.keys() >= set(mark.ticks):
            moves.append(Rescored(student, part, before, after))
    return moves


def _store(book: Gradebook, part: str, rubric: Rubric, author: str) -> list[Rescored]:
    key = [book.assignment.name, part]
    with book.changing() as index:
        moves = _moves(book, part, rubric)
        students = list(_ticked_by(book, part, _changed(book, part, rubric)))
        book.db.execute("DELETE FROM rubric WHERE assignment = ? AND part = ?", key)
        for name, item in rubric.items():
            text = item.text if item.listed is None else ""
            row = [*key, name, text, item.points, item.listed]
            book.db.execute("INSERT INTO rubric VALUES (?, ?, ?, ?, ?, ?)", row)
        for student in students:
            if entry := book.entry(student):
                index.update(entry.result, entry.digest)
        for move in moves:
            change = f"{points_text(move.before)} -> {points_text(move.after)} (changed: rubric)"
            book.log(move.student, part, change, author)
    return moves
