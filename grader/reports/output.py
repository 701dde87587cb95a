"""Writes a run's files so that none is ever seen half-written, and nobody's own file is lost."""

import itertools
import os
import shutil
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.errors import GraderError
from grader.reports.written import (
    GRADES,
    HANDOUTS,
    Written,
    checksum,
    refuse_handout_folder,
    written_in,
)

_STAGING = ".grader-staging"
_REPLACED = ".replaced"
_ALWAYS_WRITTEN = {
    GRADES: (
        *("grades.csv", "results.json", "overview.html"),
        *("attention.csv", "junit.xml", "summary.md"),
    ),
    HANDOUTS: (),
}

_numbers = itertools.count()


class Output:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.staged: dict[str, str] = {}  # name -> where it is for now; empty if it is in place

    def path(self, name: str) -> str:
        """Where to write a file that will get this name when all are complete."""
        self.staged[name] = path = f"{self.folder}/{_STAGING}/{os.getpid()}-{next(_numbers)}"
        return path

    def read(self, name: str) -> bytes:
        return Path(self.staged[name] or self.folder / name).read_bytes()

    def write(self, name: str, content: bytes | Iterable[bytes]) -> None:
        if isinstance(content, bytes):
            with suppress(OSError), open(f"{self.folder}/{name}", "rb", buffering=0) as old:
                if old.read(len(content) + 1) == content:
                    self.staged[name] = ""
                    return
        with open(self.path(name), "wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)


def check_output(folder: Path, purpose: str = GRADES, names: Collection[str] = ()) -> None:
    """Refuse now, before any work, a folder that `output_folder` would refuse.

    `names` are files that this run will write and others may not, such as upload.csv.
    """
    with _blaming(folder):
        if not folder.is_dir():
            _refuse_other_purpose(folder, purpose, Written(purpose))
            nearest = next(one for one in (folder, *folder.absolute().parents) if one.exists())
            if not (nearest.is_dir() and os.access(nearest, os.W_OK)):
                raise GraderError(f"Cannot write to {folder}: {nearest} is no folder to write in.")
            return
        with _locked(folder):
            before = written_in(folder) or Written(purpose)
            _refuse_other_purpose(folder, purpose, before)
            # A handout can be compared with the new one first: its edits may not be in the way.
            earlier = before.files if purpose == GRADES else ()
            for name in (*_ALWAYS_WRITTEN[purpose], *names, *earlier):
                _refuse_others_file(folder, name, before)


@contextmanager
def output_folder(
    folder: Path, purpose: str = GRADES, keep_in: Path | None = None
) -> Iterator[Output]:
    """Replace the last run's files only when all the new ones are written.

    What the last run wrote and this one does not, such as a stale upload.csv, is removed.
    `keep_in` takes the replaced files of a version that cannot say whether they were edited.
    """
    staging = folder / _STAGING
    with _blaming(folder):
        _refuse_other_purpose(folder, purpose, written_in(folder) or Written(purpose))
        folder.mkdir(parents=True, exist_ok=True)
        with _locked(folder):
            try:
                shutil.rmtree(staging, ignore_errors=True)
                staging.mkdir()
                yield (output := Output(folder))
                _put_in_place(output, purpose, keep_in or folder / _REPLACED)
            finally:
                shutil.rmtree(staging, ignore_errors=True)


def refuse_files_in_the_way(output: Output, purpose: str) -> None:
    before = written_in(output.folder) or Written(purpose)
    for name, path in output.staged.items():
        if path:
            _refuse_others_file(output.folder, name, before)


def _put_in_place(output: Output, purpose: str, keep_in: Path) -> None:
    folder = output.folder
    refuse_files_in_the_way(output, purpose)
    before = written_in(folder) or Written(purpose)
    after = Written(purpose)
    for name, path in sorted(output.staged.items()):
        after.files[name] = [checksum(path or f"{folder}/{name}")]
    changed = {name: path for name, path in output.staged.items() if path}
    stale = [n for n in before.files if n not in after.files and before.has(folder, n)]
    if unknown := [n for n in (*changed, *stale) if before.files.get(n) == []]:
        _keep_copies(folder, unknown, keep_in)
    # If the run is killed from here on, the next one knows both the old files and the new.
    before.joined(after).save(folder, folder / _STAGING)
    for parent in {os.path.dirname(name) for name in changed}:
        (folder / parent).mkdir(parents=True, exist_ok=True)
    for name, path in changed.items():
        os.replace(path, f"{folder}/{name}")
    for name in stale:
        (folder / name).unlink()
        with suppress(OSError):  # it stays if anything is left in it
            (folder / name).parent.rmdir()
    after.save(folder, folder / _STAGING)


def _keep_copies(folder: Path, names: list[str], keep_in: Path) -> None:
    target = next(path for n in itertools.count(1) if not (path := keep_in / str(n)).exists())
    for name in (name for name in names if (folder / name).is_file()):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(folder / name, target / name)
    print(f"An earlier version wrote {folder}. What is replaced is in {target}.", file=sys.stderr)


def _refuse_other_purpose(folder: Path, purpose: str, before: Written) -> None:
    if purpose != HANDOUTS:
        refuse_handout_folder(folder)
    if before.purpose != purpose:
        raise GraderError(f"{folder} holds {before.purpose}, not {purpose}. Choose another folder.")


def _refuse_others_file(folder: Path, name: str, before: Written) -> None:
    if not os.path.lexists(f"{folder}/{name}") or before.has(folder, name):
        return
    path = folder / name
    # One student's handout may have been written by itself, inside the folder of the class.
    for parent in path.absolute().parents:
        other = written_in(parent)
        if other and other.purpose == before.purpose:
            inner = path.absolute().relative_to(parent).as_posix()
            if other.files.get(inner) and other.has(parent, inner):
                return
    cause = "has been edited since grader wrote it" if name in before.files else "is not grader's"
    raise GraderError(
        f"{path} {cause}, and would be replaced. Move or rename it, or choose another --out."
    )


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Two runs into one folder take turns."""
    if sys.platform == "win32":
        yield
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # NFS cannot lock a folder
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


@contextmanager
def _blaming(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GraderError(f"Cannot write to {folder}: {error.strerror}.") from error
