"""Packs a student's work, and sends it or leaves it for the LMS."""

import hashlib
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.handout.public import PublicCourse
from grader.handout.zips import zipped
from grader.intake.sources import MANIFEST
from grader.text import shorten


@contextmanager
def despite_faults() -> Iterator[None]:
    """A fault in the self-check must not keep work from being handed in."""
    try:
        yield
    except Exception as error:
        print(f"The check could not run ({shorten(repr(error))}). Going on.", file=sys.stderr)


def pack(public: PublicCourse, files: Mapping[str, bytes]) -> bytes:
    """The same work always gives the same bytes."""
    if not files:
        raise GraderError("There is no .py file, notebook or answers.yaml to hand in.")
    manifest = json.dumps({"assignment": public.assignment, "student": public.student})
    return zipped({**files, MANIFEST: manifest.encode()})


def hand_in(
    public: PublicCourse,
    files: Mapping[str, bytes],
    folder: Path,
    out: Path | None = None,
    login: bool = False,
) -> str:
    """Return the receipt. The zip goes to `out` if that is given, else by default into `folder`."""
    archive = pack(public, files)
    listed = ("Files", shorten(", ".join(files), 500))
    if out or not public.server:
        path = out or folder / _zip_name(public)
        _write(path, archive)
        rows = [("Time", _local(datetime.now())), ("Digest", hashlib.sha256(archive).hexdigest())]
        done = "It is not handed in yet: upload that file where your course collects work."
        return f"{_table(f'Packed {path}', [*rows, listed])}\n{done}"
    if len(archive) > public.max_upload_mb * (1 << 20):
        raise GraderError(
            f"Your work packs to {len(archive) / (1 << 20):.1f} MB, but the server takes at most "
            f"{public.max_upload_mb:g} MB. Remove large images and data from it."
        )
    from grader.student.account import open_account

    try:
        with open_account(public, folder, login) as account:
            receipt = account.request(
                lambda token: account.client.submit(token, archive, public.student)
            )
    except GraderError as error:
        raise GraderError(f"{error}\nYou have no receipt for this work.") from None
    return _receipt(public, receipt, listed)


def _zip_name(public: PublicCourse) -> str:
    """In a plain folder of submissions, a file's name is its student's id."""
    is_safe = re.fullmatch(r"\w[\w.@+-]*", public.student)
    return f"{public.student if is_safe else f'{public.assignment}-submission'}.zip"


def _write(path: Path, archive: bytes) -> None:
    if path.suffix.lower() != ".zip":
        raise GraderError(f"{path} must be a name that ends in .zip.")
    if path.exists() and not _is_earlier_submission(path):
        raise GraderError(f"{path} exists, and `grader submit` did not write it. Move it away.")
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(archive)
    draft.replace(path)


def _is_earlier_submission(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def _receipt(public: PublicCourse, receipt: Mapping[str, Any], listed: tuple[str, str]) -> str:
    rows = [
        ("Student", who(receipt)),
        ("Time", local_time(receipt["submitted_at"])),
        ("Attempt", f"{receipt['attempt']}{out_of(receipt)}"),
        ("Digest", receipt["digest"]),
        listed,
    ]
    lines = [_table(f"Receipt for {public.assignment}, from {public.server}", rows)]
    if receipt["repeated"]:
        lines.append("The server already had just this work, so it is not a new attempt.")
    lines += (shorten(note, 500) for note in receipt["notes"])
    return "\n".join(lines)


def who(reply: Mapping[str, Any]) -> str:
    return shorten(f"{reply['name']} ({reply['student']})" if reply["name"] else reply["student"])


def out_of(reply: Mapping[str, Any]) -> str:
    return f" of {reply['max_attempts']}" if reply["max_attempts"] else ""


def local_time(time: str) -> str:
    return _local(datetime.fromisoformat(time))


def _local(time: datetime) -> str:
    text = time.astimezone().isoformat(" ", "seconds")
    return f"{text[:19]} {text[19:]}"


def _table(heading: str, rows: list[tuple[str, str]]) -> str:
    return "\n".join([heading, *(f"  {label:<8} {value}" for label, value in rows)])
