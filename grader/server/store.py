"""The server's own database: tokens, attempts, and which results are published."""

from pathlib import Path
from typing import Self

from grader.gradebook.book import Gradebook, now
from grader.gradebook.database import open_database

# Never edit a released migration: add the next one.
_MIGRATIONS = [
    [
        """CREATE TABLE tokens (
            hash TEXT PRIMARY KEY,
            role TEXT NOT NULL,
            owner TEXT NOT NULL,  -- a roster id, or the name of a member of staff
            at_start INTEGER NOT NULL,  -- printed by `grader serve`, and ended by its next start
            issued_at TEXT NOT NULL,
            revoked_at TEXT)""",
        "CREATE INDEX tokens_by_owner ON tokens (role, owner)",
        """CREATE TABLE attempts (
            assignment TEXT NOT NULL,
            student TEXT NOT NULL,
            number INTEGER NOT NULL,
            submitted_at TEXT NOT NULL,  -- ISO 8601, by the server's clock
            digest TEXT NOT NULL,  -- SHA-256 of the file, which is named after it
            size INTEGER NOT NULL,
            request TEXT NOT NULL,  -- the client's key, the same in each retry
            score REAL,  -- automatic, before marks and penalties; NULL while it is queued
            recorded INTEGER NOT NULL,  -- it has been the student's entry in the gradebook
            basis TEXT,  -- a digest of the course that gave the score
            result TEXT,  -- JSON: the automatic StudentResult
            PRIMARY KEY (assignment, student, number))""",
        "CREATE INDEX queue ON attempts (assignment, submitted_at) WHERE score IS NULL",
        """CREATE TABLE publications (
            id INTEGER PRIMARY KEY,
            assignment TEXT NOT NULL,
            published INTEGER NOT NULL,
            author TEXT NOT NULL,
            changed_at TEXT NOT NULL)""",
    ]
]


def server_folder(state: Path) -> Path:
    return state / "server"


class Store:
    """One connection, for one thread. `state` is that of a Course or an Assignment."""

    def __init__(self, state: Path) -> None:
        state.mkdir(mode=0o700, exist_ok=True)
        self.folder = server_folder(state)
        self.db = open_database(self.folder / "server.sqlite", _MIGRATIONS)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.db.close()

    def is_published(self, assignment: str) -> bool:
        query = "SELECT published FROM publications WHERE assignment = ? ORDER BY id DESC"
        row = self.db.execute(query, [assignment]).fetchone()
        return bool(row and row[0])

    def set_published(self, book: Gradebook, published: bool, author: str) -> None:
        self.db.execute(
            "INSERT INTO publications VALUES (NULL, ?, ?, ?, ?)",
            [book.assignment.name, published, author, now()],
        )
        book.log("", "", f"{'published' if published else 'withdrew'} the results", author)
