"""The attempts that the server took: their zip files, and which of them wait to be graded."""

import os
import shutil
import tempfile
from pathlib import Path
from typing import IO

from grader.gradebook.attempts import Attempt, State, put_attempt, select
from grader.gradebook.connection import Database

SERVER = "server"


def server_folder(state: Path) -> Path:
    (folder := state / SERVER).mkdir(exist_ok=True)
    return folder


def file_of(state: Path, receipt: str) -> Path:
    return state / SERVER / "files" / f"{receipt}.zip"


def keep_file(state: Path, content: IO[bytes], receipt: str) -> None:
    """Put a file on disk so that it outlasts a power cut."""
    path = file_of(state, receipt)
    path.parent.mkdir(parents=True, exist_ok=True)
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".")
    try:
        with open(handle, "wb") as file:
            content.seek(0)
            shutil.copyfileobj(content, file)
            file.flush()
            os.fsync(handle)
        os.replace(draft, path)
    except OSError:
        os.unlink(draft)
        raise
    for folder in path.parents[:2]:
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def add_attempt(db: Database, assignment: str, attempt: Attempt) -> bool:
    """Return False if its number is taken. Call `keep_file` first: a row needs its file."""
    with db.transaction():
        query = "SELECT 1 FROM attempts WHERE assignment = ? AND origin = ? AND number = ?"
        if db.value(query, [assignment, *attempt.key]):
            return False
        put_attempt(db, assignment, attempt)
        return True


def all_receipts(db: Database) -> list[str]:
    return db.column("SELECT DISTINCT receipt FROM attempts WHERE receipt != ''")


def waiting(db: Database) -> dict[str, list[Attempt]]:
    """By assignment, the one that has waited longest first.

    Once part of a class is graded against a changed course, the rest of it waits too.
    """
    names = db.column("SELECT assignment FROM attempts WHERE score IS NULL ORDER BY began_at")
    found = {
        name: select(db, "+assignment = ? AND score IS NULL", [name])
        for name in dict.fromkeys(names)
    }
    query = "SELECT assignment, version FROM assignments"
    for name, version in db.execute(query).fetchall():
        for other in "<>":  # two ranges of the index, where `!=` would read the class
            condition = f"assignment = ? AND receipt != '' AND version {other} ? AND state = ?"
            stale = select(db, f"{condition} AND score IS NOT NULL", [name, version, State.CURRENT])
            if stale:
                found[name] = found.get(name, []) + stale
    return found
