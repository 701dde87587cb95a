"""Changes a rubric, and with it the score of everyone who has the item ticked."""

import secrets
from dataclasses import replace

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import now
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic, in_force
from grader.gradebook.following import changing, follow_course
from grader.gradebook.marks import Conflict, set_rubric_start
from grader.gradebook.rubric import RubricItem
from grader.text import counted, points_text, printable

MAX_ITEMS = 50
MAX_TEXT = 500
MAX_POINTS = 10_000


def add_item(book: Gradebook, part: str, text: str, points: float, author: str) -> None:
    if not 0 < len(text := printable(" ".join(text.split()))) <= MAX_TEXT:
        raise GraderError(f"Describe the rubric item in 1 to {MAX_TEXT} characters.")
    with changing(book):
        if len(book.rubric(part).items) >= MAX_ITEMS:
            raise GraderError(f"A rubric may have {MAX_ITEMS} items at most.")
        name, item = f"+{secrets.token_hex(3)}", RubricItem(text, _checked(points), None, now())
        change = f"added rubric item {name} ({points_text(points)}): {text}"
        _store(book, part, name, item, change, author)


def set_item_points(
    book: Gradebook, part: str, name: str, points: float, author: str, seen: float | None = None
) -> None:
    """`seen` is what the author took the item to be worth."""
    with changing(book):
        if (item := book.rubric(part).items.get(name)) is None:
            raise Conflict("That item is no longer in the rubric.")
        if seen not in (None, item.points):
            raise Conflict(f"Someone has just made that item worth {points_text(item.points)}.")
        change = f"changed rubric item {name}: {points_text(item.points)} -> "
        change += points_text(_checked(points))
        text = item.text if item.listed is None else ""
        _store(book, part, name, replace(item, text=text, points=points), change, author)


def remove_item(book: Gradebook, part: str, name: str, author: str) -> None:
    with changing(book):
        if (item := book.rubric(part).items.get(name)) is None or item.listed is not None:
            raise GraderError("Only an item that staff added can be removed here.")
        users = {
            mark.subject.student
            for mark in in_force(book.db, book.name, Topic.MARK)
            if mark.subject.part == part and name in mark.value["ticks"]
        }
        if users:
            raise GraderError(f"The item is ticked for {counted(len(users), 'student')}.")
        _store(book, part, name, None, f"removed rubric item {name}", author)


def set_start(book: Gradebook, part: str, from_full: bool, author: str) -> None:
    with changing(book):
        change = f"made the ticks start from {'full points' if from_full else 'zero'}"
        set_rubric_start(book, part, from_full, change, author)
        follow_course(book, author)


def _checked(points: float) -> float:
    if not abs(points) <= MAX_POINTS:
        raise GraderError(f"A rubric item is worth between -{MAX_POINTS} and {MAX_POINTS} points.")
    return points


def _store(
    book: Gradebook, part: str, name: str, item: RubricItem | None, change: str, author: str
) -> None:
    # Once ticks have settled where they start, it is the present start that a new item must keep.
    if any(one.subject.part == part for one in in_force(book.db, book.name, Topic.RUBRIC_START)):
        set_rubric_start(book, part, book.rubric(part).from_full, "", author)
    subject = Subject(book.name, Topic.RUBRIC_ITEM, part=part, item=name)
    decide(book.db, subject, item and vars(item), change, author)
    follow_course(book, author)
