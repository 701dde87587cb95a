"""A copy of the gradebook as it stood at one moment, and the files that it names."""

from collections.abc import Iterator
from pathlib import Path

from grader.errors import GraderError
from grader.gradebook.connection import FILE, Database
from grader.gradebook.database import open_database
from grader.gradebook.decision_files import sync
from grader.gradebook.received import all_receipts, file_of


def snapshot(state: Path, scratch: Path) -> Iterator[tuple[Path, Path]]:
    """Yield each file's place under `state`, and where to read it. Others may go on writing."""
    with open_database(state) as db, Database(scratch) as copy:
        sync(db)
        db.copy_to(copy)
        receipts = all_receipts(copy)
    yield state / FILE, scratch / FILE
    # A file is on disk before its row, and never changes.
    yield from ((file_of(state, one), file_of(state, one)) for one in receipts)


def check_whole(state: Path) -> None:
    with open_database(state) as db:
        if (verdict := db.value("PRAGMA quick_check")) != "ok":
            raise GraderError(f"{state / FILE} is damaged: {verdict}")
        for receipt in all_receipts(db):
            if not file_of(state, receipt).is_file():
                raise GraderError(f"{file_of(state, receipt)} is missing.")
        sync(db)  # which writes decisions/
