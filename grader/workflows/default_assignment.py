"""Which assignment a command means when staff name none. It refuses where it could be another."""

from collections.abc import Callable
from datetime import datetime

from grader.course.late import assignment_terms
from grader.course.load import load_assignment, part_names
from grader.errors import GraderError
from grader.gradebook.assignments import is_published, with_work
from grader.gradebook.connection import Database
from grader.gradebook.database import open_database
from grader.gradebook.decision_files import sync
from grader.spec import Course


def to_export(course: Course, db: Database, is_upload: bool) -> str:
    """A report says whose it is, but a worksheet takes any assignment's grades."""
    names = [name for name in course.assignments if name in with_work(db)]
    return _only(course, names if is_upload or len(names) == 1 else [])


def to_mark(course: Course, part: str) -> str:
    def has_part(db: Database, name: str) -> bool:
        exercises = course.assignments[name]["exercises"]
        return any(part in part_names(course, exercise) for exercise in exercises)

    return _only_with_work(course, has_part)


def to_publish(course: Course, withdraw: bool) -> str:
    def would_change(db: Database, name: str) -> bool:
        is_practice = course.assignments[name].get("practice")
        return is_published(db, name) == withdraw and (withdraw or not is_practice)

    return _only_with_work(course, would_change)


def to_extend(course: Course, until: datetime) -> str:
    """The first, unless another falls due between its deadline and the new one."""
    dated = (name for name, own in course.assignments.items() if "deadline" in own)
    deadlines = {name: assignment_terms(load_assignment(course, name)).deadline for name in dated}
    passed = {name: due for name, due in deadlines.items() if due and due < until}
    first = next(iter(passed.values()), until)
    return _only(
        course, [name for n, (name, due) in enumerate(passed.items()) if due > first or not n]
    )


def _only_with_work(course: Course, fits: Callable[[Database, str], bool]) -> str:
    with open_database(course.state) as db:
        sync(db)
        return _only(course, [n for n in course.assignments if n in with_work(db) and fits(db, n)])


def _only(course: Course, names: list[str]) -> str:
    if len(names) > 1:
        raise GraderError(f"This could be for {' or '.join(names)}. Name one with --assignment.")
    return next(iter(names or course.assignments))
