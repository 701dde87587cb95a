"""Opens a SQLite file and brings its schema up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from grader.errors import GraderError

# The statements that take a database from one version to the next; the first creates it.
Migration = Sequence[str]


def open_database(path: Path, migrations: Sequence[Migration]) -> sqlite3.Connection:
    """The connection commits each statement, except within `transaction`."""
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    db = sqlite3.connect(path, timeout=60, isolation_level=None)
    try:
        db.row_factory = sqlite3.Row
        db.execute("PRAGMA journal_mode = WAL")
        db.execute("PRAGMA synchronous = FULL")
        if _version(db) != len(migrations):
            _migrate(db, path, migrations)
    except BaseException as error:
        db.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise GraderError(f"{path} cannot be opened: {error}.") from error
        raise
    return db


def _version(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def _migrate(db: sqlite3.Connection, path: Path, migrations: Sequence[Migration]) -> None:
    with transaction(db):
        if (version := _version(db)) > len(migrations):
            raise GraderError(f"{path} was written by a newer grader. Upgrade this one.")
        for migration in migrations[version:]:
            for statement in migration:
                db.execute(statement)
        db.execute(f"PRAGMA user_version = {len(migrations)}")


@contextmanager
def transaction(db: sqlite3.Connection) -> Iterator[None]:
    """All or nothing. It takes the write lock at once, so what it reads stays true."""
    if db.in_transaction:
        yield
        return
    db.execute("BEGIN IMMEDIATE")
    try:
        yield
        db.execute("COMMIT")
    finally:
        db.rollback()
