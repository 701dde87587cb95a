"""Where each student's files are. A Source is small, so it can be sent to a worker."""

import json
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from grader.text import printable, shorten

MANIFEST = "grader-submission.json"
MANIFESTS = (MANIFEST, "grader-handout.json")  # the second is in a handout zipped by hand

_EXTENSION = re.compile(r"(?i)(\.(ipynb|py|ya?ml)\.(txt|json)|\.tar\.\w+|\.[a-z]\w*)$")
_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "node_modules", "site-packages"}


@dataclass(frozen=True)
class FileRef:
    """A file or folder on disk, an entry of a zip file, or bytes at hand."""

    name: str  # its path within the submission; "" for a folder that is the submission
    path: Path | None = None
    member: str | None = None  # the entry's name, if `path` is a zip file
    content: bytes | None = None


@dataclass(frozen=True)
class Source:
    id: str
    files: tuple[FileRef, ...]
    name: str = ""
    variant_id: str = ""  # the identity that variants are drawn from, if not `id`
    language: str = ""
    submitted_at: str = ""  # ISO 8601 with its offset, if the time is reliable


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that tools leave behind."""
    return name.startswith((".", "~$")) or name.casefold() in _CLUTTER


def clean_id(name: str) -> str:
    """The same id on every system: macOS stores accents apart from their letters."""
    return printable(unicodedata.normalize("NFC", name))


def student_id(file_name: str) -> str:
    return clean_id(_EXTENSION.sub("", file_name) or file_name)


def source_of(path: Path, student: str | None = None) -> Source:
    """Treat one file or folder as one student's work."""
    if path.is_dir():
        return Source(student or clean_id(path.name), (FileRef("", path),))
    return Source(student or student_id(path.name), (FileRef(path.name, path),))


def read_manifest(files: Mapping[str, bytes]) -> dict[str, str]:
    """What `grader submit` wrote. A student can edit it, so it never decides who they are."""
    for name, content in files.items():
        if name.rpartition("/")[2] in MANIFESTS and len(content) < 10_000:
            with suppress(ValueError, AttributeError, RecursionError):
                said = {key: json.loads(content).get(key) for key in ("assignment", "student")}
                return {key: shorten(v, 100) for key, v in said.items() if v and isinstance(v, str)}
    return {}
