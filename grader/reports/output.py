"""Writes a run's files so that none is ever seen half-written."""

import itertools
import json
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from grader.errors import GraderError

_MANIFEST = ".written.json"
_STAGING = ".staging"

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


@contextmanager
def output_folder(folder: Path) -> Iterator[Output]:
    """Replace the last run's files only when all the new ones are written.

    What the last run wrote and this one does not, such as a stale upload.csv, is removed.
    """
    output = Output(folder)
    staging = folder / _STAGING
    try:
        shutil.rmtree(staging, ignore_errors=True)
        staging.mkdir(parents=True)
        yield output
        current = sorted(output.staged)
        stale = _written_before(folder).difference(current)
        output.write(_MANIFEST, json.dumps(current).encode())
        for parent in {os.path.dirname(name) for name in output.staged}:
            (folder / parent).mkdir(parents=True, exist_ok=True)
        for name in stale:
            (folder / name).unlink(missing_ok=True)
        for name, path in output.staged.items():
            if path:
                os.replace(path, f"{folder}/{name}")
    except OSError as error:
        raise GraderError(f"Cannot write to {folder}: {error.strerror}.") from error
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _written_before(folder: Path) -> set[str]:
    with suppress(FileNotFoundError, ValueError):
        names = json.loads((folder / _MANIFEST).read_bytes())
        return {name for name in names if ".." not in name.split("/") and not os.path.isabs(name)}
    return set()
