"""The grades that we wrote for each cell of an LMS's gradebook, to tell them from a person's."""

from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from grader.gradebook.book import Gradebook
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic, in_force


def uploaded_grades(book: Gradebook) -> dict[str, list[Decimal]]:
    """By cell, those that may be in the LMS now, oldest first."""
    grades: dict[str, list[Decimal]] = defaultdict(list)
    for decision in in_force(book.db, book.name, Topic.UPLOAD):
        grades[decision.subject.item] += map(Decimal, decision.value)
    return dict(grades)


def record_upload(book: Gradebook, cells: Mapping[str, tuple[Decimal | None, Decimal]]) -> None:
    """Give each cell's grade in the export, and the one that was written for it.

    A file that we wrote need not have been imported, so a grade stays ours until an export shows
    a later one of ours.
    """
    with book.db.transaction():
        known = uploaded_grades(book)
        for cell, (seen, written) in cells.items():
            old = known.get(cell, [])
            kept = old[old.index(seen) :] if seen is not None and seen in old else old
            if (new := [*(grade for grade in kept if grade != written), written]) != old:
                subject = Subject(book.name, Topic.UPLOAD, item=cell)
                decide(book.db, subject, list(map(str, new)), "", "grade")
