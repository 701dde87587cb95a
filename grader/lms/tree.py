"""A folder or a zip file as one kind of tree. Only names are read until a file is asked for."""

import os
import zipfile
import zlib
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import IO

from grader.errors import GraderError
from grader.intake.hidden import may_hold_work
from grader.intake.sources import FileRef, clean_id, is_clutter
from grader.intake.unpack import WORK_FILE
from grader.text import decode, shorten

MAX_INDEX_BYTES = 30 << 20  # of a zip's list of entries: about 200,000 of them
MAX_DEPTH = 50
MAX_NAME_LENGTH = 1000

DAMAGE = (OSError, EOFError, RuntimeError, NotImplementedError, zipfile.BadZipFile, zlib.error)


class Node(ABC):
    name: str
    is_folder: bool

    @property
    @abstractmethod
    def entries(self) -> Mapping[str, Node]:
        """Everything directly inside, by name."""

    @abstractmethod
    def refs(self, name: str = "") -> tuple[FileRef, ...]:
        """Its files, as they appear in a submission in which it has this name."""

    @abstractmethod
    def open(self) -> IO[bytes]: ...

    def has(self, name: str) -> bool:
        return name in self.entries

    @cached_property
    def children(self) -> list[Node]:
        return [node for name, node in sorted(self.entries.items()) if not is_clutter(name)]

    def text(self, limit: int) -> str | None:
        """None if it is too large or cannot be read."""
        try:
            with self.open() as stream:
                content = stream.read(limit + 1)
        except DAMAGE:
            return None
        return decode(content) if len(content) <= limit else None

    def levels(self) -> Iterator[Node]:
        """Itself, then each folder that is all that the one before holds."""
        yield (node := self)
        while len(node.children) == 1 and node.children[0].is_folder:
            yield (node := node.children[0])


class DiskNode(Node):
    """A link is never a folder. `skip` has the paths of what to leave out."""

    def __init__(self, path: Path, is_folder: bool, skip: Collection[str]) -> None:
        self.name, self.path, self.is_folder, self.skip = clean_id(path.name), path, is_folder, skip

    @cached_property
    def entries(self) -> dict[str, Node]:
        try:
            found = list(os.scandir(self.path)) if self.is_folder else []
        except PermissionError:  # grading this folder gives the cause
            return {}
        return {
            one.name: DiskNode(self.path / one.name, one.is_dir(follow_symlinks=False), self.skip)
            for one in found
            if one.path not in self.skip
        }

    def has(self, name: str) -> bool:
        """Without a listing, as it is asked of every student's folder."""
        return self.is_folder and os.path.lexists(f"{self.path}/{name}")

    def refs(self, name: str = "") -> tuple[FileRef, ...]:
        return (FileRef(name, self.path),)

    def open(self) -> IO[bytes]:
        if self.path.is_symlink() or not self.path.is_file():
            raise OSError("it is a link, not a file")
        return self.path.open("rb")


class ZipNode(Node):
    def __init__(self, name: str, archive: zipfile.ZipFile, member: str | None = None) -> None:
        self.name, self.archive, self.member = name, archive, member
        self.is_folder = member is None
        self.inside: dict[str, ZipNode] = {}

    @property
    def entries(self) -> Mapping[str, Node]:
        return self.inside

    def refs(self, name: str = "") -> tuple[FileRef, ...]:
        members = self._members(name)
        # Work comes first, so that large data files cannot crowd it out.
        ordered = sorted(members, key=lambda pair: (not WORK_FILE.search(pair[0]), pair[0]))
        path = Path(self.archive.filename or "")
        return tuple(FileRef(inner, path, member) for inner, member in ordered)

    def _members(self, name: str) -> Iterator[tuple[str, str]]:
        if self.member is not None:
            yield name, self.member
        if not (name and "pyvenv.cfg" in self.inside):
            for step, node in self.inside.items():
                # Unpacking refuses `..`, and says so.
                if step == ".." or not is_clutter(step) or may_hold_work(step):
                    yield from node._members(f"{name}/{step}" if name else step)

    def open(self) -> IO[bytes]:
        info = self.archive.getinfo(self.member) if self.member else None
        if not info or info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise OSError("it is not an ordinary file")
        return self.archive.open(info)


@contextmanager
def zip_tree(path: Path) -> Iterator[tuple[Node, dict[str, str]]]:
    """Yield the root, and the entries that were refused, each with its cause."""
    with path.open("rb") as file:
        end = zipfile._EndRecData(file)  # type: ignore[attr-defined]
    if end and end[zipfile._ECD_SIZE] > MAX_INDEX_BYTES:  # type: ignore[attr-defined]
        raise GraderError(f"{path} has too many entries to list. Unpack it, and name the folder.")
    with zipfile.ZipFile(path) as archive:
        root, refused = ZipNode(clean_id(path.stem), archive), {}
        for info in archive.infolist():
            name = info.filename
            if not name.isascii() and not info.flag_bits & 0x800:  # its encoding is not stated
                name = decode(info.orig_filename.encode("cp437", errors="replace"))
            name = clean_id(name.replace("\\", "/"))
            if cause := _insert(root, name, info.filename):
                refused[shorten(name)] = cause
        yield root, refused


def _insert(root: ZipNode, name: str, member: str) -> str:
    *folders, last = [step for step in name.split("/") if step != "."] or [""]
    if folders[:1] in ([""], [".."]):
        return "its path leads outside the zip file"
    if len(folders) > MAX_DEPTH:
        return f"it is more than {MAX_DEPTH} folders deep"
    if len(name) > MAX_NAME_LENGTH:
        return f"its path has more than {MAX_NAME_LENGTH:,} characters"
    node = root
    for step in filter(None, folders):
        if step not in node.inside:
            node.inside[step] = ZipNode(step, root.archive)
        node = node.inside[step]
        if is_clutter(step) and step != ".." and not may_hold_work(step):
            return ""
    if last in node.inside:
        return "the zip file has two entries of this name, and only one was read"
    if last:
        node.inside[last] = ZipNode(last, root.archive, member)
    return ""
