"""A student's own copies of the files that the course provides."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from grader.intake.fingerprints import file_fingerprint, recorded_in
from grader.intake.sources import MANIFEST
from grader.intake.unpack import HANDOUT, WORK_FILE


@dataclass
class Copies:
    """Each maps a copy's path in the submission to the file's name in the course."""

    unchanged: dict[str, str] = field(default_factory=dict)
    edited: dict[str, str] = field(default_factory=dict)  # these replace the course's
    unexplained: dict[str, str] = field(default_factory=dict)  # edited, or only out of date


def fingerprints(paths: Mapping[str, Path]) -> dict[str, str]:
    return {name: file_fingerprint(path.read_bytes()) for name, path in paths.items()}


def find_copies(files: Mapping[str, bytes], provided: Mapping[str, str]) -> Copies:
    """A copy lies where the course's file would be put: at the top, or beside some code."""
    copies = Copies()
    if not provided:
        return copies
    homes = {"", *(posixpath.dirname(name) for name in files if WORK_FILE.search(name))}
    handed_out = _handed_out(files)
    was_packed = any(posixpath.basename(name) == MANIFEST for name in files)
    for name, original in provided.items():
        for path in sorted({posixpath.join(home, name) for home in homes} & files.keys()):
            own = file_fingerprint(files[path])
            if own in (original, handed_out.get(name)):
                copies.unchanged[path] = name
            elif was_packed or name in handed_out or WORK_FILE.search(name):
                copies.edited[path] = name
            else:
                copies.unexplained[path] = name
    return copies


def _handed_out(files: Mapping[str, bytes]) -> dict[str, str]:
    """The course may have corrected a file since, so the handout says what the student got."""
    for name, content in files.items():
        if posixpath.basename(name) == HANDOUT:
            return recorded_in(content, "provided")
    return {}
