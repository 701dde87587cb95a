"""Notices what staff change while the server runs."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from grader.course.load import CONFIG
from grader.course.reference import FOLDER
from grader.course.roster import ROSTER
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy, extensions


def course_stamp(root: Path) -> list[object]:
    """Changes whenever a setting, the roster or a spec does."""
    return _stamp(root, (root / "exercises").glob("*.yaml"))


def full_stamp(root: Path) -> list[object]:
    """Also changes with a reference or a data file."""
    paths: list[str] = []
    for top in ("exercises", FOLDER):
        for folder, inner, names in os.walk(root / top):
            inner[:] = (name for name in inner if name != "__pycache__")
            paths += (f"{folder}/{name}" for name in names)
    return _stamp(root, paths)


def _stamp(root: Path, others: Iterable[Path | str]) -> list[object]:
    stamp: list[object] = []
    for path in sorted(map(str, (root / CONFIG, root / ROSTER, *others))):
        with suppress(FileNotFoundError):
            status = os.stat(path)
            stamp.append((path, status.st_mtime_ns, status.st_size))
    return stamp


class KeptPolicy:
    """Making a late policy reads the whole roster, so it is kept until an extension changes."""

    def __init__(self) -> None:
        self._kept: tuple[dict[str, datetime], LatePolicy] | None = None

    def policy(self, book: Gradebook) -> LatePolicy:
        granted = extensions(book)
        if self._kept is None:
            self._kept = granted, LatePolicy(book)
        elif self._kept[0] != granted:
            with suppress(GraderError):  # a roster that is broken for now
                self._kept = granted, LatePolicy(book)
        return self._kept[1]
