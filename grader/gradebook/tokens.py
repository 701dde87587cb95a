"""Tokens of students and staff. Only their hashes are stored."""

import hashlib
import secrets
from dataclasses import dataclass
from enum import StrEnum

from grader.gradebook.connection import Database, now


class Role(StrEnum):
    STUDENT = "student"
    STAFF = "staff"


@dataclass(frozen=True)
class Holder:
    role: Role
    owner: str  # a roster id, or the name of a member of staff


def _hash(token: str) -> str:
    # A token is 160 random bits, so a salt or a slow hash would add nothing.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def issue_token(db: Database, role: Role, owner: str, at_start: bool = False) -> str:
    """Return a new token, which replaces the owner's last one of its kind."""
    # Letters and digits only: a double click selects it, and no spreadsheet takes it for a number.
    token = role + secrets.token_hex(20)
    with db.transaction():
        db.execute(
            """UPDATE tokens SET revoked_at = ?
            WHERE role = ? AND owner = ? AND at_start = ? AND revoked_at IS NULL""",
            [now(), role, owner, at_start],
        )
        row = [_hash(token), role, owner, at_start, now()]
        db.execute("INSERT INTO tokens VALUES (?, ?, ?, ?, ?, NULL)", row)
    return token


def revoke_tokens(db: Database, role: Role, owner: str) -> int:
    """Return how many were in use."""
    query = "UPDATE tokens SET revoked_at = ? WHERE role = ? AND owner = ? AND revoked_at IS NULL"
    return db.execute(query, [now(), role, owner]).rowcount


def owner_of(db: Database, token: str, role: Role) -> str | None:
    """Whose token this is; None if it is unknown, revoked or of the other role."""
    query = "SELECT owner FROM tokens WHERE hash = ? AND role = ? AND revoked_at IS NULL"
    row = db.execute(query, [_hash(token), role]).fetchone()
    return str(row[0]) if row else None


def holders(db: Database) -> dict[Holder, bool]:
    """Everyone who was ever given a token, and whether they still have one."""
    query = """SELECT role, owner, MAX(revoked_at IS NULL) FROM tokens
        GROUP BY role, owner ORDER BY role, owner"""
    return {Holder(Role(row[0]), row[1]): bool(row[2]) for row in db.execute(query)}


def move_tokens(db: Database, old: str, new: str) -> None:
    """To a student's new id."""
    db.execute("UPDATE tokens SET owner = ? WHERE role = ? AND owner = ?", [new, Role.STUDENT, old])
