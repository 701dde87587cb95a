"""Which files grader wrote, and for what: it replaces no others."""

import json
import os
import zlib
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from grader.errors import GraderError
from grader.intake.unpack import HANDOUT

GRADES = "grades"
HANDOUTS = "handouts"

_LIST = ".written.json"


@dataclass
class Written:
    """What a folder's last run left in it."""

    purpose: str
    # Each name with the checksums that it may have. Grader 0.2 kept none.
    files: dict[str, list[str]] = field(default_factory=dict)

    def has(self, folder: Path, name: str) -> bool:
        """Whether this file is there, and not known to have been edited."""
        if name not in self.files or not os.path.isfile(path := f"{folder}/{name}"):
            return False
        return not self.files[name] or checksum(path) in self.files[name]

    def joined(self, other: Written) -> Written:
        files = other.files | self.files
        for name in self.files.keys() & other.files.keys():
            if self.files[name]:
                files[name] = self.files[name] + other.files[name]
        return Written(self.purpose, files)

    def save(self, folder: Path, scratch: Path) -> None:
        (scratch / _LIST).write_text(json.dumps(vars(self)))
        (scratch / _LIST).replace(folder / _LIST)


def written_in(folder: Path) -> Written | None:
    try:
        record = json.loads((folder / _LIST).read_bytes())
        if isinstance(record, list):
            purpose = HANDOUTS if any(name.endswith(HANDOUT) for name in record) else GRADES
            record = {"purpose": purpose, "files": {name: [] for name in record}}
        files = {
            name: list(checksums)
            for name, checksums in record["files"].items()
            if ".." not in name.split("/") and not os.path.isabs(name)
        }
        return Written(record["purpose"], files)
    except OSError, ValueError, TypeError, LookupError, AttributeError:
        return None


def checksum(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        content = file.read()
    # Git for Windows may change the line ends of a folder that is committed.
    return format(zlib.crc32(content.replace(b"\r", b"")), "08x")


def refuse_handout_folder(folder: Path) -> None:
    """Whatever is put in or under it goes out to the students."""
    for one in (folder.resolve(), *folder.resolve().parents):
        if (one / HANDOUT).is_file() or _holds_class_handouts(one):
            raise GraderError(f"{one} holds handouts, which go to students. Choose another place.")


def _holds_class_handouts(folder: Path) -> bool:
    written = written_in(folder)
    if not written or written.purpose != HANDOUTS:
        return False
    return any((folder / name).is_file() for name in written.files if name.endswith(HANDOUT))


def check_staff_file(path: Path, what: str, is_earlier: Callable[[Path], bool]) -> None:
    """Refuse a place for one file that is not for students."""
    refuse_handout_folder(path.parent)
    if path.exists() and not is_earlier(path):
        raise GraderError(
            f"{path} exists, and is not {what} as grader wrote it. "
            "Move or rename it, or choose another --out."
        )
