"""Makes a new gradebook, or brings one of version 1 up to date, in one transaction."""

from contextlib import ExitStack

from grader.errors import GraderError
from grader.gradebook.connection import FILE, Database
from grader.gradebook.tables import DERIVED, DERIVED_TABLES, RECORDS, VERSION
from grader.gradebook.version_1 import read_version_1, server_database

_VERSION_1 = (
    *("results", "marks", "rubric", "splits", "extensions", "history", "findings", "piles"),
    *DERIVED_TABLES,
)


def upgrade(db: Database) -> None:
    with ExitStack() as stack, db.transaction():
        if (version := db.value("PRAGMA user_version")) > VERSION:
            raise GraderError(f"{db.state / FILE} was written by a newer grader. Upgrade this one.")
        if version == VERSION:  # another command was first
            return
        server = stack.enter_context(server_database(db.state))
        old = read_version_1(db if version else None, server)
        for table in _VERSION_1:
            db.execute(f"DROP TABLE IF EXISTS {table}")
        for statement in (*RECORDS, *DERIVED):
            db.execute(statement)
        old.write_to(db)
        db.execute(f"PRAGMA user_version = {VERSION}")
