"""Packs a student's work, and sends it or leaves it for the LMS."""

import hashlib
import json
import re
import sys
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.errors import GraderError
from grader.handout.public import PublicCourse
from grader.handout.zips import zipped
from grader.intake.sources import MANIFEST
from grader.messages import Message, Words, in_context, joined, show, words_of
from grader.student.outputs import work_digest
from grader.text import shorten
lazy from grader.student.account import open_account

type _Row = tuple[Words, Words]

_TIME = in_context("receipt", "Time")
_DIGEST = in_context("receipt", "Digest")


@contextmanager
def despite_faults(language: str) -> Iterator[None]:
    """A fault in the self-check must not keep work from being handed in."""
    try:
        yield
    except Exception as error:
        cause = words_of(error) if isinstance(error, GraderError) else f"`{shorten(repr(error))}`"
        fault = Message("The check could not run ({cause}). Going on.", cause=cause)
        print(show(fault, language), file=sys.stderr)


def pack(public: PublicCourse, files: Mapping[str, bytes]) -> bytes:
    """The same work always gives the same bytes."""
    if not files:
        raise GraderError(Message("There is no .py file, notebook or answers.yaml to hand in."))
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
    listed = (in_context("receipt", "Files"), shorten(", ".join(files), 500))
    if out or not public.server:
        path = out or folder / _zip_name(public)
        _write(path, archive)
        rows = [
            (_TIME, _clock(datetime.now().astimezone())),
            (_DIGEST, hashlib.sha256(archive).hexdigest()),
        ]
        upload = Message(
            "It is not handed in yet: upload that file where your course collects work."
        )
        return _table(
            Message("Packed {file}", file=str(path)), [*rows, listed], [upload], public.language
        )
    if len(archive) > public.max_upload_mb * (1 << 20):
        raise GraderError(
            Message(
                "Your work packs to {size} MB, but the server takes at most "
                "{most} MB. Remove large images and data from it.",
                size=round(len(archive) / (1 << 20), 1),
                most=public.max_upload_mb,
            )
        )
    try:
        with open_account(public, folder, login) as account:
            receipt = account.request(
                lambda token: account.client.submit(
                    token, archive, public.student, work_digest(files)
                )
            )
    except GraderError as error:
        warning = Message("You have no receipt for this work.")
        raise GraderError(joined("\n", [words_of(error), warning])) from None
    return _receipt(public, receipt, listed)


def _zip_name(public: PublicCourse) -> str:
    """In a plain folder of submissions, a file's name is its student's id."""
    is_safe = re.fullmatch(r"\w[\w.@+-]*", public.student)
    return f"{public.student if is_safe else f'{public.assignment}-submission'}.zip"


def _write(path: Path, archive: bytes) -> None:
    if path.suffix.lower() != ".zip":
        raise GraderError(Message("{file} must be a name that ends in .zip.", file=str(path)))
    if path.exists() and not _is_earlier_submission(path):
        raise GraderError(
            Message(
                "{file} exists, and `grader submit` did not write it. Move it away.", file=str(path)
            )
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(archive)
    draft.replace(path)


def _is_earlier_submission(path: Path) -> bool:
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()


def _receipt(public: PublicCourse, receipt: Mapping[str, Any], listed: _Row) -> str:
    heading = Message(
        "Receipt for {assignment}, from {server}",
        assignment=public.assignment,
        server=public.server,
    )
    rows = [
        (in_context("receipt", "Student"), who(receipt)),
        (_TIME, course_time(receipt["submitted_at"], receipt)),
        (in_context("receipt", "Attempt"), out_of(str(receipt["attempt"]), receipt)),
        (_DIGEST, receipt["digest"]),
        listed,
    ]
    notes: list[Words] = [shorten(note, 500) for note in receipt["notes"]]
    if receipt["repeated"]:
        notes.insert(
            0, Message("The server already had just this work, so it is not a new attempt.")
        )
    return _table(heading, rows, notes, public.language)


def who(reply: Mapping[str, Any]) -> str:
    return shorten(f"{reply['name']} ({reply['student']})" if reply["name"] else reply["student"])


def out_of(attempts: Words, reply: Mapping[str, Any]) -> Words:
    most = reply["max_attempts"]
    return Message("{attempts} of {most}", attempts=attempts, most=most) if most else attempts


def course_time(time: str, reply: Mapping[str, Any]) -> str:
    """On the deadline's clock, so that the two can be compared; without one, on this computer's."""
    zone = datetime.fromisoformat(reply["deadline"]).tzinfo if reply["deadline"] else None
    return _clock(datetime.fromisoformat(time).astimezone(zone))


def _clock(time: datetime) -> str:
    text = time.isoformat(" ", "seconds")
    return f"{text[:19]} {text[19:]}"


def _table(heading: Words, rows: Sequence[_Row], notes: Sequence[Words], language: str) -> str:
    shown = {show(label, language): show(value, language) for label, value in rows}
    width = max(8, *map(len, shown))
    lines = (f"  {label:<{width}} {value}" for label, value in shown.items())
    return show(joined("\n", [heading, *lines, *notes]), language)
