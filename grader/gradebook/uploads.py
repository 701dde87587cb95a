"""The grades that we wrote for each cell of an LMS's gradebook, to tell them from a person's."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from grader.gradebook.book import Gradebook
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic, in_force


class Uploaded(NamedTuple):
    grade: Decimal
    source: str  # of the work that earned it


def uploaded_grades(book: Gradebook) -> dict[str, list[Uploaded]]:
    """By cell, those that may be in the LMS now, oldest first."""
    grades: dict[str, list[Uploaded]] = defaultdict(list)
    for one in in_force(book.db, book.name, Topic.UPLOAD):
        grades[one.subject.item] += (
            Uploaded(Decimal(grade), source) for grade, source in one.value
        )
    return dict(grades)


def record_upload(book: Gradebook, cells: Mapping[str, tuple[Decimal | None, Uploaded]]) -> None:
    """Give each cell's grade in the export, and the one that was written for it.

    A file that we wrote need not have been imported, so a grade stays ours until an export shows
    a later one of ours.
    """
    with book.db.transaction():
        known = uploaded_grades(book)
        for cell, (seen, written) in cells.items():
            old = known.get(cell, [])
            start = next((n for n, one in enumerate(old) if one.grade == seen), 0)
            if (
                new := [*(one for one in old[start:] if one.grade != written.grade), written]
            ) != old:
                value = [[str(one.grade), one.source] for one in new]
                decide(book.db, Subject(book.name, Topic.UPLOAD, item=cell), value, "", "grade")
