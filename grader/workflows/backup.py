"""A whole course in one zip file, and back."""

import os
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from grader.course.load import CONFIG
from grader.course.reference import FOLDER as REFERENCES
from grader.course.releases import RELEASES
from grader.course.roster import ROSTER_NAMES
from grader.errors import GraderError
from grader.gradebook.backup import check_whole, snapshot
from grader.gradebook.connection import FILE
from grader.reports.written import refuse_handout_folder
from grader.spec import STATE, Course

_COURSE = (CONFIG, *ROSTER_NAMES, "exercises", REFERENCES, RELEASES)


def back_up(course: Course, out: Path) -> int:
    """Return the number of files. The server and other commands may be running."""
    refuse_handout_folder(out.parent)
    if out.exists():
        raise GraderError(f"{out} exists, and a backup replaces nothing. Choose a new name.")
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out.parent, prefix=".backup-") as scratch:
        # The gradebook has every decision, and writes decisions/ anew when it is restored.
        files = [*snapshot(course.state, Path(scratch)), *((p, p) for p in _course_files(course))]
        with open(draft := Path(scratch, "backup.zip"), "wb") as file:
            os.fchmod(file.fileno(), 0o600)
            with zipfile.ZipFile(
                file, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False
            ) as archive:
                for place, content in files:
                    packing = zipfile.ZIP_STORED if place.suffix == ".zip" else None
                    archive.write(content, place.relative_to(course.root).as_posix(), packing)
            file.flush()
            os.fsync(file.fileno())
        draft.rename(out)
    return len(files)


def _course_files(course: Course) -> Iterator[Path]:
    for top in (course.root / name for name in _COURSE):
        for path in [top, *sorted(top.rglob("*", recurse_symlinks=True))]:
            if path.is_file() and "__pycache__" not in path.parts:
                yield path


def restore(backup: Path, folder: Path) -> None:
    """Into a folder of its own, so that nothing newer is lost."""
    if folder.exists() and any(folder.iterdir()):
        raise GraderError(f"{folder} is not empty. Restore into a new folder.")
    folder.absolute().parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.absolute().parent, prefix=".restore-") as scratch:
        try:
            with zipfile.ZipFile(backup) as archive:
                if not {CONFIG, f"{STATE}/{FILE}"} <= set(archive.namelist()):
                    raise GraderError(f"{backup} was not written by `grader backup`.")
                archive.extractall(course := Path(scratch, "course"))
        except (zipfile.BadZipFile, zlib.error, EOFError) as error:
            raise GraderError(f"{backup} is damaged or cut off: {error}.") from None
        (course / STATE).chmod(0o700)
        check_whole(course / STATE)
        folder.mkdir(exist_ok=True)
        for entry in course.iterdir():
            shutil.move(entry, folder)
