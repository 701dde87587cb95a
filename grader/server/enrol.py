"""Gives tokens to the people whom staff name, and takes them away."""

import csv
import io
from collections.abc import Sequence

from grader.course.roster import ROSTER, Roster, Student, id_key
from grader.errors import GraderError
from grader.gradebook.connection import Database
from grader.gradebook.students import not_on_roster, unknown_name
from grader.gradebook.tokens import Role, holders, issue_token, revoke_tokens
from grader.reports.tables import as_cell
from grader.text import shorten


def _owners(db: Database, role: Role) -> dict[str, str]:
    """By `id_key`. Attempts stay under the first spelling, even if a spreadsheet changes it."""
    return {id_key(holder.owner): holder.owner for holder in holders(db) if holder.role is role}


def _on_roster(roster: Roster, name: str) -> Student:
    if (student := roster.find(name)) is None:
        raise not_on_roster(roster, name)
    return student


def issue_to_students(db: Database, roster: Roster, names: Sequence[str]) -> tuple[int, str]:
    """Return how many, and their CSV. With no names, nobody who ever had a token is touched."""
    if not roster:
        raise GraderError(f"The course has no {ROSTER}. It needs a column called id.")
    owners = _owners(db, Role.STUDENT)
    newcomers = [student for student in roster if id_key(student.id) not in owners]
    students = dict.fromkeys([_on_roster(roster, name) for name in names] or newcomers)
    writer = csv.writer(stream := io.StringIO(), lineterminator="\n")
    writer.writerow(["id", "name", "email", "token"])
    for student in students:
        token = issue_token(db, Role.STUDENT, owners.get(id_key(student.id), student.id))
        writer.writerow([*map(as_cell, (student.id, student.name, student.email)), token])
    return len(students), stream.getvalue()


def issue_to_staff(db: Database, names: Sequence[str], url: str | None) -> tuple[int, str]:
    """Return how many, and a link for each."""
    owners = _owners(db, Role.STAFF)
    people = {id_key(name): shorten(name.strip(), 100) for name in names if name.strip()}
    if not people:
        raise GraderError("Name the member of staff. Their marks are recorded under that name.")
    login = f"{(url or 'http://127.0.0.1:8000').rstrip('/')}/staff/login?token="
    lines = [
        f"{name}: {login}{issue_token(db, Role.STAFF, owners.get(key, name))}\n"
        for key, name in people.items()
    ]
    return len(lines), "".join(lines)


def revoke_all(db: Database, roster: Roster, role: Role, names: Sequence[str]) -> int:
    owners, count = _owners(db, role), 0
    with db.transaction():
        for name in names:
            listed = roster.find(name) if role is Role.STUDENT else None
            owner = owners.get(id_key(name)) or (listed and owners.get(id_key(listed.id)))
            if not owner:
                raise unknown_name(name, f"was never given a {role} token", owners.values())
            count += revoke_tokens(db, role, owner)
    return count
