"""Shows the results to students, once they are all from the present version of the course."""

from collections.abc import Collection

from grader.course.late import not_due_yet
from grader.course.papers import Papers
from grader.errors import GraderError
from grader.gradebook.assignments import set_published
from grader.gradebook.book import Gradebook
from grader.gradebook.following import changing
from grader.gradebook.renaming import refuse_stranded
from grader.gradebook.summaries import stale_students
from grader.text import counted
from grader.workflows.scoring import version_of


class NotDue(GraderError):
    """Each front says how to publish all the same."""


def publish(
    book: Gradebook, papers: Papers, assignments: Collection[str], author: str, early: bool
) -> None:
    """`assignments` are the names that the course has now."""
    if (warning := not_due_yet(book.assignment)) and not early:
        raise NotDue(warning)
    with changing(book):
        refuse_stranded(book, assignments)
        if stale := staleness(book, papers):
            raise GraderError(f"{stale} Run `{regrade_command(book)}`, and then publish.")
        set_published(book.db, book.name, True, author)


def staleness(book: Gradebook, papers: Papers) -> str:
    """Empty unless some results are from another version of the course."""
    if not (stale := stale_students(book, version_of(papers))):
        return ""
    return f"Not graded against the course's present files: {counted(stale, 'student')}."


def regrade_command(book: Gradebook) -> str:
    return f"grader grade --assignment {book.name}"
