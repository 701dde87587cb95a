"""Carries the record over to a new name: marks, extensions, attempts, tokens and numbers."""

from collections.abc import Iterable

from grader.course import releases
from grader.course.load import CONFIG, load_assignment
from grader.course.roster import ROSTER, id_key, load_roster
from grader.errors import GraderError
from grader.gradebook import renaming
from grader.gradebook.database import open_database
from grader.gradebook.decision_files import sync
from grader.gradebook.students import not_on_roster
from grader.spec import Course
from grader.text import did_you_mean


def rename_assignment(course: Course, old: str, new: str | None, author: str) -> str:
    """Each of these returns what it carried over. No new name means that the thing is gone."""
    _check(old, new, set(course.assignments), CONFIG, "assignment")
    with open_database(course.state) as db:
        sync(db)
        is_released = old in releases.released_assignments(course.root)
        if not (is_released or renaming.has_assignment(db, old) or _draws_anew(course, [new])):
            raise GraderError(f"Nothing is recorded for an assignment called '{old}'.")
        if new:
            releases.rename_assignment(course.root, old, new)
        return renaming.rename_assignment(db, old, new, author)


def rename_part(
    course: Course, assignment: str | None, old: str, new: str | None, author: str
) -> str:
    loaded = load_assignment(course, assignment)
    _check(old, new, set(loaded.parts), loaded.name, "part")
    with open_database(course.state) as db:
        return renaming.rename_part(db, loaded.name, old, new, author)


def rename_exercise(course: Course, old: str, new: str) -> str:
    present = {exercise for own in course.assignments.values() for exercise in own["exercises"]}
    _check(old, new, present, CONFIG, "exercise")
    releases.rename_exercise(course.root, old, new)
    return "the numbers that were handed out"


def rename_student(course: Course, old: str, new: str, author: str) -> str:
    roster = load_roster(course.root)
    if roster and "/" not in new:
        if (listed := roster.find(new)) is None:
            raise not_on_roster(roster, new)
        new = listed.id
    if (former := roster.find(old)) and id_key(former.id) == id_key(old):
        raise GraderError(f"{ROSTER} still has the id {former.id}. Change it there first.")
    with open_database(course.state) as db, db.transaction():
        sync(db)
        if not (renaming.has_student(db, old) or _may_have_handout(course, old)):
            raise GraderError(f"Nothing is recorded for a student called '{old}'.")
        carried = renaming.rename_student(db, old, new, course.assignments, author)
        if "/" not in old + new:  # an LMS's own ids have no numbers
            releases.rename_student(course.root, old, new)
    return carried


def _may_have_handout(course: Course, student: str) -> bool:
    released = (releases.load_release(course.root, name) for name in course.assignments)
    is_listed = any(one and id_key(student) in (*one.students, *one.roster) for one in released)
    return is_listed or _draws_anew(course, course.assignments)


def _draws_anew(course: Course, names: Iterable[str | None]) -> bool:
    """Handouts from version 0.2 have no record, so their numbers depend on the first names."""
    unrecorded = set(filter(None, names)).difference(releases.released_assignments(course.root))
    return any(e.variants for name in unrecorded for e in load_assignment(course, name).exercises)


def _check(old: str, new: str | None, present: set[str], where: str, kind: str) -> None:
    if old in present:
        raise GraderError(f"{where} still has the {kind} '{old}'. Change it there first.")
    if new and new not in present:
        raise GraderError(f"{where} has no {kind} '{new}'.{did_you_mean(new, present)}")
