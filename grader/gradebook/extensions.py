"""Grants and clears extensions."""

from datetime import datetime

from grader.course.times import time_text
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Subject, Topic
from grader.gradebook.following import changing, follow_course
from grader.gradebook.students import id_of


def set_extension(book: Gradebook, student: str, until: datetime, author: str) -> None:
    if (deadline := book.policy.common.deadline) is None:
        raise GraderError(f"{book.name} has no `deadline` in grader.yaml to extend.")
    if until <= deadline:
        raise GraderError(f"{time_text(until)} is not after the deadline, {time_text(deadline)}.")
    with changing(book):
        for other in granted_to(book, student) - {student}:
            decide(book.db, Subject(book.name, Topic.EXTENSION, other), None, "", author)
        change = f"extended the deadline to {time_text(until)}"
        subject = Subject(book.name, Topic.EXTENSION, student)
        decide(book.db, subject, until.isoformat(), change, author)
        follow_course(book)


def clear_extension(book: Gradebook, student: str, author: str) -> None:
    with changing(book):
        if not (granted := granted_to(book, student)):
            raise GraderError(
                f"{id_of(book, student)} has no extension, unless grader.yaml lists one."
            )
        for own in granted:
            decide(book.db, Subject(book.name, Topic.EXTENSION, own), None, "", author)
        book.log(student, "", "cleared the extension", author)
        follow_course(book)


def granted_to(book: Gradebook, student: str) -> set[str]:
    """The ids under which they have one, such as an id that was typed before their work came."""
    policy = book.policy
    query = "SELECT label FROM attempts WHERE assignment = ? AND student = ?"
    labels = policy.off_roster(*book.db.column(query, [book.name, student]))
    keys = set(map(policy.key, [student, *labels]))
    return {one for one in policy.granted if policy.key(one) in keys}
