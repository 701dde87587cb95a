"""A connection to the gradebook's SQLite file, and its transactions."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

FILE = "gradebook.sqlite"

DatabaseError = sqlite3.Error
Values = Sequence[Any] | Mapping[str, Any]


def now() -> str:
    return instant(datetime.now(UTC))


def instant(time: datetime) -> str:
    """In one zone and one width, so that times sort as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


class Database:
    """For one thread. It commits each statement, except within `transaction`."""

    def __init__(self, state: Path, is_draft: bool = False) -> None:
        self.state = state
        self.is_draft = is_draft  # a temporary copy: what is done to it reaches no file
        self.before_commit: set[Callable[[Database], None]] = set()
        path = "" if is_draft else state / FILE
        self._sqlite = sqlite3.connect(path, timeout=60, isolation_level=None)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self._sqlite.close()

    def execute(self, statement: str, values: Values = ()) -> sqlite3.Cursor:
        return self._sqlite.execute(statement, values)

    def execute_many(self, statement: str, rows: Iterable[Values]) -> None:
        self._sqlite.executemany(statement, rows)

    def column(self, query: str, values: Values = ()) -> list[Any]:
        return [row[0] for row in self.execute(query, values)]

    def value(self, query: str, values: Values = ()) -> Any:
        """The first cell of the first row, or None."""
        row = self.execute(query, values).fetchone()
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing. It takes the write lock at once, so what it reads stays true."""
        if self._sqlite.in_transaction:
            yield
            return
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            while self.before_commit:
                self.before_commit.pop()(self)
            self.execute("COMMIT")
        finally:
            self.before_commit.clear()
            self._sqlite.rollback()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """One view for several reads, whatever others write meanwhile."""
        self.execute("BEGIN")
        try:
            yield
        finally:
            self._sqlite.rollback()

    def copy_to(self, other: Database) -> None:
        self._sqlite.backup(other._sqlite)
