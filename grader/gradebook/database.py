"""Opens a course's gradebook, making it or bringing it up to date."""

import sqlite3
import time
from pathlib import Path

from grader.errors import GraderError
from grader.gradebook.connection import FILE, Database
from grader.gradebook.tables import VERSION
lazy from grader.gradebook.upgrade import upgrade


def open_database(state: Path) -> Database:
    """`state` is that of a Course or an Assignment."""
    state.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = Database(state)
    try:
        _use_write_ahead_log(db)
        db.execute("PRAGMA synchronous = FULL")
        if db.value("PRAGMA user_version") != VERSION:
            upgrade(db)
    except BaseException as error:
        db.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise GraderError(f"{state / FILE} cannot be opened: {error}.") from error
        raise
    return db


def _use_write_ahead_log(db: Database) -> None:
    """When two commands make the file at once, SQLite refuses one of them without waiting."""
    for tries_left in reversed(range(100)):
        try:
            db.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not tries_left:
                raise
            time.sleep(0.05)


def open_draft(state: Path) -> Database:
    """A temporary copy, for a run that is to record nothing."""
    with open_database(state) as db:
        db.copy_to(draft := Database(state, is_draft=True))
    return draft
