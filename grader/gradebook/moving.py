"""Moves records from one name to another: a student's, a part's or an assignment's."""

from collections import defaultdict
from collections.abc import Iterable

from grader.course.roster import id_key
from grader.gradebook.assignments import read_field, write_field
from grader.gradebook.connection import Database, now
from grader.gradebook.decision_files import decide
from grader.gradebook.decisions import Decision, Subject, add, select
from grader.gradebook.tables import DERIVED_TABLES
from grader.gradebook.tokens import Role, holders, move_tokens


def move_decisions(db: Database, decisions: Iterable[Decision], author: str, **to: str) -> None:
    """`to` names fields of their subject. What stands there already stays, beside them."""
    by_subject: dict[Subject, list[Decision]] = defaultdict(list)
    for decision in decisions:
        by_subject[decision.subject].append(decision)
    for subject, own in by_subject.items():
        decide(db, subject, None, "", author)
        add(db, (Decision(subject._replace(**to), one.value, "", author, now()) for one in own))


def move_student(db: Database, old: str, new: str, author: str) -> list[str]:
    """Make them one student. Return the assignments that have anything of the old one."""
    decisions = select(db, "student = ?", [old])
    move_decisions(db, decisions, author, student=new)
    worked_on = db.column("SELECT DISTINCT assignment FROM attempts WHERE student = ?", [old])
    for table in ("attempts", "origins", "history"):
        db.execute(f"UPDATE {table} SET student = ? WHERE student = ?", [new, old])
    db.execute("UPDATE OR IGNORE students SET student = ? WHERE student = ?", [new, old])
    db.execute("DELETE FROM students WHERE student = ?", [old])
    return sorted({*worked_on, *(one.subject.assignment for one in decisions)})


def rename_holder(db: Database, old: str, new: str, author: str) -> list[str]:
    """As `move_student`, with their tokens. `new` is the id as staff write it, or an origin."""
    for holder in holders(db):
        if holder.role is Role.STUDENT and id_key(holder.owner) == old:
            move_tokens(db, holder.owner, new)
    return move_student(db, old, student_called(db, new), author)


def student_called(db: Database, id: str) -> str:
    return db.value("SELECT student FROM origins WHERE origin = ?", [id]) or id_key(id)


def move_attempts(db: Database, old: str, new: str) -> None:
    """To another assignment, with their history. The server's numbers go on from the old ones."""
    taken = "SELECT max(number) FROM attempts WHERE assignment = :old AND origin = later.origin"
    names = {"old": old, "new": new}
    # Negated first, so that no number meets another on its way.
    db.execute(
        f"""UPDATE attempts AS later SET number = -number - coalesce(({taken}), 0)
        WHERE assignment = :new AND receipt != ''""",
        names,
    )
    db.execute("UPDATE attempts SET number = -number WHERE assignment = :new AND number < 0", names)
    # Where both have work from one folder or download, that under the new name is the later.
    db.execute("UPDATE OR IGNORE attempts SET assignment = :new WHERE assignment = :old", names)
    db.execute("UPDATE history SET assignment = :new WHERE assignment = :old", names)
    for column in ("published", "version", "graded_at"):
        if (value := read_field(db, old, column)) and not read_field(db, new, column):
            write_field(db, new, column, value)
    for table in ("attempts", "assignments", "findings", "saves", *DERIVED_TABLES):
        db.execute(f"DELETE FROM {table} WHERE assignment = :old", names)


def invalidate(db: Database, assignments: Iterable[str]) -> None:
    """Their derived tables are built anew when they are next used."""
    for name in assignments:
        write_field(db, name, "indexed", None)
