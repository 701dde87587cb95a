"""Reads a student's files into memory, opening archives, within fixed limits."""

import io
import os
import posixpath
import re
import stat
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import takewhile
from pathlib import Path
from typing import IO

from grader.intake.fingerprints import recorded_in, starter_fingerprint
from grader.intake.hidden import is_hidden_work, may_hold_work
from grader.intake.sources import MANIFEST, FileRef, clean_id, is_clutter
from grader.messages import Message, Words, words_of
from grader.text import shared_start, shorten

MAX_BYTES = 200 << 20  # of one submission, unpacked
MAX_FILES = 2000
MAX_ENTRIES = 100_000  # looked at, a bundled environment's included
MAX_ARCHIVE_DEPTH = 3
_MAX_HIDDEN = 10
_MAX_HIDDEN_BYTES = 5 << 20
_MAX_PACKS = 5  # that are compared with the folder around them

HANDOUT = "grader-handout.json"  # marks a folder that `grader release` wrote
WORK_FILE = re.compile(r"(?i)(\.(ipynb|py|ya?ml)(\.txt|\.json)?|(^|/)answers[^/]*\.txt)$")
ARCHIVE = re.compile(r"(?i)\.(zip|tar|tar\.gz|tgz|rar|7z|tar\.bz2|tar\.xz|tar\.zst)$")
_OPENED_ARCHIVE = re.compile(r"(?i)\.(zip|tar|tar\.gz|tgz)$")
_DAMAGE = (
    *(OSError, EOFError, ValueError, NotImplementedError, RuntimeError),
    *(zipfile.BadZipFile, tarfile.TarError, zlib.error),
)
_LINK = Message("it is a link, not a file")
_TOO_MANY_ENTRIES = Message("it has more than {most} entries", most=f"{MAX_ENTRIES:,}")


class _Refused(Exception):
    pass


@dataclass(frozen=True)
class _Entry:
    name: str
    size: int
    open: Callable[[], IO[bytes] | None]
    refusal: Words = ""


@dataclass
class Unpacked:
    files: dict[str, bytes] = field(default_factory=dict)
    refused: dict[str, Words] = field(default_factory=dict)  # name -> why it was not read
    hidden: dict[str, bytes] = field(default_factory=dict)  # never graded, and not in the digest

    def may_have_lost_work(self, name: str) -> bool:
        return bool(WORK_FILE.search(name) or ARCHIVE.search(name) or "." not in name)


def unpack(refs: Iterable[FileRef]) -> Unpacked:
    reader = _Reader()
    for ref in refs:
        reader.read_all(ref.name or "The folder", partial(_entries_of, ref), 0)
    files = _without_old_packs(reader.found.files)
    folders = [name.split("/")[:-1] for name in files]
    shared = len(list(takewhile(lambda one: not _is_imported(one, files), shared_start(folders))))
    reader.found.files = {name.split("/", shared)[-1]: files[name] for name in sorted(files)}
    if hidden := reader.found.hidden:
        around = "".join(f"{step}/" for step in folders[0][:shared]) if folders else ""
        reader.found.hidden = {name.removeprefix(around): hidden[name] for name in sorted(hidden)}
    return reader.found


def _is_imported(folder: str, files: dict[str, bytes]) -> bool:
    """Whether a folder around all the files is a package that they import by its name."""
    if not folder.isidentifier() or any(name.endswith(f"/{folder}.py") for name in files):
        return False
    word = folder.encode()
    return any(
        word in code and re.search(rb"(?m)^[ \t]*(?:from|import) +%s\b" % word, code)
        for name, code in files.items()
        if name.endswith(".py")
    )


def _without_old_packs(files: dict[str, bytes]) -> dict[str, bytes]:
    """A handout's folder, handed in whole, may hold a zip that `grader submit` made earlier."""
    handouts = {name.removesuffix(HANDOUT) for name in files if name.endswith(HANDOUT)}
    packs = {name.removesuffix(MANIFEST) for name in files if name.endswith(MANIFEST)} - handouts
    old = tuple(
        pack
        for pack in sorted(packs)[:_MAX_PACKS]
        for handout in sorted(handouts)[:_MAX_PACKS]
        if pack.startswith(handout) and _is_superseded(pack, handout, files)
    )
    return {name: content for name, content in files.items() if not name.startswith(old)}


def _is_superseded(pack: str, handout: str, files: dict[str, bytes]) -> bool:
    """Not if the pack has work that the folder lacks, as when it was made in Colab."""
    starters = recorded_in(files[handout + HANDOUT], "starters").values()
    for name, packed in files.items():
        if name.startswith(pack) and WORK_FILE.search(name):
            outside = files.get(handout + name.removeprefix(pack))
            is_lacking = outside is None or starter_fingerprint(outside) in starters
            if is_lacking and starter_fingerprint(packed) not in starters:
                return False
    return True


class _Reader:
    def __init__(self) -> None:
        self.found = Unpacked()
        self.room = MAX_BYTES
        self.entries = 0

    def read_all(
        self, holder: str, list_entries: Callable[[], Iterable[_Entry]], depth: int
    ) -> None:
        try:
            entries = []
            for entry in list_entries():
                self.entries += 1
                if self.entries > MAX_ENTRIES:
                    raise _Refused(_TOO_MANY_ENTRIES)
                entries.append(entry)
        except (_Refused, *_DAMAGE) as error:
            self._refuse(holder, error)
            return
        environments = tuple(
            entry.name.removesuffix("pyvenv.cfg")
            for entry in entries
            if entry.name.endswith("/pyvenv.cfg")
        )
        # Work comes first, so that large data files cannot crowd it out.
        for entry in sorted(entries, key=lambda e: (not WORK_FILE.search(e.name), e.name)):
            if not entry.name.startswith(environments) or _is_work_in(environments, entry.name):
                try:
                    self._read(entry, depth)
                except (_Refused, *_DAMAGE) as error:
                    self._refuse(entry.name, error)

    def _refuse(self, name: str, error: Exception) -> None:
        if isinstance(error, _Refused):
            cause = words_of(error)
        elif isinstance(error, OSError) and error.strerror:
            cause = error.strerror.lower()
        else:
            cause = Message("it is damaged ({detail})", detail=shorten(str(error), 100))
        self.found.refused[shorten(name, 100)] = cause

    def _keep_if_work(self, name: str, entry: _Entry) -> None:
        has_room = len(self.found.hidden) < _MAX_HIDDEN and entry.size <= _MAX_HIDDEN_BYTES
        if has_room and is_hidden_work(name) and not entry.refusal:
            with suppress(*_DAMAGE), entry.open() or io.BytesIO() as stream:
                self.found.hidden[name] = stream.read(entry.size)

    def _read(self, entry: _Entry, depth: int) -> None:
        steps = [step for step in entry.name.replace("\\", "/").split("/") if step != "."]
        if ".." in steps or "" in steps or re.fullmatch("[A-Za-z]:", steps[0] if steps else ""):
            raise _Refused(Message("its path leads outside the submission"))
        if not steps or any(map(is_clutter, steps)):
            self._keep_if_work(clean_id("/".join(steps)), entry)
            return
        if entry.refusal:
            raise _Refused(entry.refusal)
        if len(self.found.files) >= MAX_FILES:
            raise _Refused(
                Message("the submission has more than {most} files", most=f"{MAX_FILES:,}")
            )
        if entry.size > self.room:
            raise _Refused(
                Message("the submission unpacks to more than {most} MB", most=MAX_BYTES >> 20)
            )
        with entry.open() or io.BytesIO() as stream:
            content = stream.read(entry.size)
        self.room -= len(content)
        name = clean_id("/".join(steps))
        if not (suffix := _OPENED_ARCHIVE.search(name)):
            while self.found.files.setdefault(name, content) != content:
                name = posixpath.join("copy", name)
        elif depth >= MAX_ARCHIVE_DEPTH:
            raise _Refused(
                Message("archives are nested more than {most} deep", most=MAX_ARCHIVE_DEPTH)
            )
        else:
            open_archive = _zip_entries if suffix[1].lower() == "zip" else _tar_entries
            folder = name[: suffix.start()]
            self.read_all(name, partial(open_archive, folder, content), depth + 1)


def _is_work_in(environments: tuple[str, ...], name: str) -> bool:
    """After `python -m venv .` the work lies directly in the environment's folder."""
    return f"{posixpath.dirname(name)}/" in environments and bool(WORK_FILE.search(name))


def _entries_of(ref: FileRef) -> Iterator[_Entry]:
    if ref.path is None:
        content = ref.content or b""
        yield _Entry(ref.name, len(content), partial(io.BytesIO, content))
    elif ref.member is not None:
        archive = _shared_zip(ref.path, os.getpid(), ref.path.stat().st_mtime_ns)
        yield _zip_entry(ref.name, archive, archive.getinfo(ref.member))
    else:
        pending = [(ref.name, str(ref.path))]
        while pending:
            name, path = pending.pop()
            status = os.lstat(path)
            if not stat.S_ISDIR(status.st_mode):
                refusal = "" if stat.S_ISREG(status.st_mode) else _LINK
                yield _Entry(name or "link", status.st_size, partial(_open_file, path), refusal)
                continue
            inside = os.listdir(path)
            if name and "pyvenv.cfg" in inside:
                inside = list(filter(WORK_FILE.search, inside))
            kept = (child for child in inside if not is_clutter(child) or may_hold_work(child))
            pending += ((posixpath.join(name, c), os.path.join(path, c)) for c in kept)


def _open_file(path: str) -> IO[bytes]:
    return open(path, "rb")


@lru_cache(maxsize=2)
def _shared_zip(path: Path, pid: int, modified: int) -> zipfile.ZipFile:
    """Read an export's index once in each process; forks must not share a file position."""
    return zipfile.ZipFile(path)


def _zip_entry(name: str, archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> _Entry:
    refusal: Words = ""
    if stat.S_ISLNK(info.external_attr >> 16):
        refusal = _LINK
    elif info.flag_bits & 1:
        refusal = Message("it is protected by a password")
    elif info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # zipfile cannot bound how much the other methods unpack at once.
        refusal = Message("it uses an unusual compression; make an ordinary zip file")
    return _Entry(name, info.file_size, partial(archive.open, info), refusal)


def _zip_entries(folder: str, content: bytes) -> Iterator[_Entry]:
    if content.count(b"PK\x01\x02") > MAX_ENTRIES:  # before zipfile builds its index
        raise _Refused(_TOO_MANY_ENTRIES)
    archive = zipfile.ZipFile(io.BytesIO(content))
    for info in archive.infolist():
        if not info.filename.endswith(("/", "\\")):
            yield _zip_entry(f"{folder}/{info.filename}", archive, info)


def _tar_entries(folder: str, content: bytes) -> Iterator[_Entry]:
    if content.startswith(b"\x1f\x8b"):
        content = zlib.decompressobj(wbits=31).decompress(content, MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise _Refused(Message("it unpacks to more than {most} MB", most=MAX_BYTES >> 20))
    archive = tarfile.open(fileobj=io.BytesIO(content), mode="r:")  # noqa: SIM115
    for info in archive:
        if not info.isdir():
            refusal = "" if info.isreg() else _LINK
            name = f"{folder}/{info.name}"
            yield _Entry(name, info.size, partial(archive.extractfile, info), refusal)
