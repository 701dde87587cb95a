"""A part's rubric: the spec's items, and those that staff added or gave other points."""

import sqlite3
from dataclasses import dataclass

from grader.spec import Assignment, Text

ADDED = "+"  # starts the id of an item that staff added


@dataclass(frozen=True)
class RubricItem:
    text: Text
    points: float
    listed: float | None  # the spec's points, if the item is in the spec


Rubric = dict[str, RubricItem]


def stored_rubric(db: sqlite3.Connection, assignment: Assignment, part: str) -> Rubric:
    query = """SELECT item, text, points, listed FROM rubric
        WHERE assignment = ? AND part = ? ORDER BY rowid"""
    return {row[0]: RubricItem(*row[1:]) for row in db.execute(query, [assignment.name, part])}


def rubric_of(db: sqlite3.Connection, assignment: Assignment, part: str) -> Rubric:
    """The later change wins: points that staff set hold until the spec's own are edited."""
    stored = stored_rubric(db, assignment, part)
    spec = assignment.parts[part].options.get("rubric", {}) if part in assignment.parts else {}
    rubric = {}
    for name, item in spec.items():
        seen, listed = stored.get(name), item["points"]
        points = seen.points if seen and seen.listed == listed else listed
        rubric[name] = RubricItem(item["text"], points, listed)
    return rubric | {name: item for name, item in stored.items() if item.listed is None}
