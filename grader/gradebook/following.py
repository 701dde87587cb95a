"""Brings the gradebook in line with what was changed outside it: by git, or in the course's files.

The derived tables note the terms and the rubrics that they were worked out with. Whoever finds
those changed, by whatever means, works out again the students whom that concerns.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from grader.course.roster import id_key
from grader.gradebook.assignments import former_names, read_field, write_field
from grader.gradebook.attempts import State, attempts_of
from grader.gradebook.book import Gradebook
from grader.gradebook.decision_files import sync
from grader.gradebook.decisions import Topic, in_force, select
from grader.gradebook.history import Move
from grader.gradebook.index import rebuild, reindex
from grader.gradebook.moving import invalidate, move_attempts, move_decisions, rename_holder
from grader.gradebook.rubric import Rubric, RubricItem
from grader.gradebook.standing import standing_of
from grader.gradebook.students import is_listed
from grader.text import points_text


@contextmanager
def changing(book: Gradebook) -> Iterator[None]:
    """A transaction that starts from an up-to-date gradebook."""
    with book.db.transaction():
        follow_course(book)
        yield


def follow_course(book: Gradebook, author: str = "regrade") -> list[Move]:
    """Return the scores that a changed rubric moved."""
    sync(book.db)
    if _seen(book) == _present(book):
        return []
    with book.db.transaction():
        seen, present, moves = _seen(book), _present(book), []
        if seen is None:
            _follow_renames(book, author)
            present = _present(book)
            rebuild(book)
        else:
            ticked = _ticked_under_other_rubrics(book, seen["rubrics"], present["rubrics"])
            moves = [move for pair in ticked for move in _rescored(book, *pair, seen["rubrics"])]
            reindex(
                book, {student for student, _ in ticked} | _under_other_terms(book, seen, present)
            )
        for move in moves:
            book.log(move.student, move.part, str(move), author)
        write_field(book.db, book.name, "indexed", json.dumps(present))
    return moves


def _follow_renames(book: Gradebook, author: str) -> None:
    """Another machine may have renamed something, or gone on using its old name."""
    db, parts = book.db, book.assignment.parts
    for name in former_names(db, book.name):
        move_attempts(db, name, book.name)
    for one in in_force(db, book.name, Topic.FORMER_PART):
        if (old := one.subject.item) not in parts and one.subject.part in parts:
            left = select(db, "assignment = ? AND part = ?", [book.name, old])
            move_decisions(db, left, author, part=one.subject.part)
    for one in in_force(db, book.name, Topic.FORMER_ID):
        old, new = one.subject.item, one.subject.student
        if old != new and not is_listed(book.roster, old):
            id = one.value if id_key(one.value) == new else new
            invalidate(db, rename_holder(db, old, id, author))


def _seen(book: Gradebook) -> Any:
    return json.loads(read_field(book.db, book.name, "indexed") or "null")


def _present(book: Gradebook) -> dict[str, Any]:
    book.refresh()
    return {
        "terms": repr(book.policy.common),
        "extensions": {key: until.isoformat() for key, until in book.policy.until.items()},
        "rubrics": {
            part: [{id: item.points for id, item in rubric.items.items()}, rubric.from_full]
            for part, rubric in book.rubrics.items()
            if rubric.items
        },
    }


def _ticked_under_other_rubrics(
    book: Gradebook, old: dict[str, Any], new: dict[str, Any]
) -> list[tuple[str, str]]:
    """Each student and part."""
    return sorted(
        {
            (mark.subject.student, part)
            for part in old.keys() | new.keys()
            if old.get(part) != new.get(part)
            for mark in select(
                book.db, "assignment = ? AND kind = ? AND part = ?", [book.name, Topic.MARK, part]
            )
            if mark.value["ticks"]
        }
    )


def _rescored(book: Gradebook, student: str, part: str, rubrics: dict[str, Any]) -> Iterator[Move]:
    counted = standing_of(book, student).counted
    if counted and part in counted.marks and counted.result.parts[part].marked:
        points, from_full = rubrics.get(part, ({}, False))
        old = Rubric({id: RubricItem("", worth) for id, worth in points.items()}, from_full)
        mark, after = counted.marks[part], counted.result.parts[part].score
        if (before := mark.score(old, mark.max_score)) != after:
            yield Move(student, part, points_text(before), points_text(after), ("rubric",))


def _under_other_terms(book: Gradebook, old: dict[str, Any], new: dict[str, Any]) -> set[str]:
    """Terms bear on the derived tables only by choosing an attempt, or by holding one back."""
    changed = {key for key, _ in old["extensions"].items() ^ new["extensions"].items()}
    if old["terms"] == new["terms"] and not changed:
        return set()
    students = book.db.column(
        """SELECT student FROM attempts WHERE assignment = ? AND state = ?
        GROUP BY student HAVING count(*) > 1 OR max(doubt) != ''""",
        [book.name, State.CURRENT],
    )
    return {
        student
        for student in students
        if old["terms"] != new["terms"]
        or changed & book.policy.keys_of(student, attempts_of(book.db, book.name, student))
    }
