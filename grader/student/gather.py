"""Chooses the files that are a student's work. The self-check runs just what would be packed."""

import contextlib
import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from grader.errors import GraderError
from grader.handout.public import PUBLIC_FILE, SHEET_FILE, PublicCourse
from grader.intake.file_names import is_named_as_answers, is_spare
from grader.intake.fingerprints import file_fingerprint
from grader.intake.notebooks import UnreadableFile, read_cells
from grader.intake.sources import MANIFEST, FileRef, clean_id, is_clutter
from grader.intake.submission import unread
from grader.intake.unpack import MAX_BYTES, MAX_FILES, WORK_FILE, unpack
from grader.messages import Message, Words
from grader.questions import question_for
from grader.student.needs import Needs
from grader.student.outputs import fit_outputs, without_outputs
from grader.text import decode, shorten

_MAX_DEPTH = 4
_MAX_ENTRIES = 20_000
_ENVIRONMENTS = {"pyvenv.cfg", "conda-meta"}
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_TEST = re.compile(r"test_.*\.py|.*_test\.py|conftest\.py")
_DOCUMENT = re.compile(r"(?i)\.(pdf|docx?|odt|rtf|pages|tex|txt|md|jpe?g|png|heic|rar|7z)$")

_Tree = dict[str, Path | bytes]  # by path within the work


@dataclass
class Gathered:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[Words] = field(default_factory=list)
    unread: bool = False  # the archive could not be opened, or not in full. The notes say why.


def gather(path: Path, public: PublicCourse, open_notebook: bytes | None = None) -> Gathered:
    """`open_notebook` is one that is not on this disk, as in Colab. It replaces any that are."""
    gathered = Gathered()
    if path.is_dir():
        tree, named = dict(_walk(path)), None
    elif path.name.lower().endswith(_ARCHIVES):
        unpacked = unpack([FileRef(path.name, path.resolve())])
        tree, named = dict(unpacked.files), None
        gathered.notes += (unread(name, why) for name, why in unpacked.refused.items())
        gathered.unread = bool(unpacked.refused)
    elif path.is_file():
        named = clean_id(path.name)
        tree = dict(_walk(path.parent)) | {named: path}
    else:
        raise GraderError(Message("{file} does not exist.", file=str(path)))
    given = {PUBLIC_FILE, SHEET_FILE, MANIFEST}
    tree = {name: one for name, one in tree.items() if name not in given or name == named}
    if open_notebook is not None:
        tree = {name: one for name, one in tree.items() if not name.endswith(".ipynb")}
        tree[f"{public.assignment}.ipynb"] = open_notebook
    _Chooser(tree, public, gathered).choose(named)
    files = dict(sorted(gathered.files.items()))
    gathered.files, dropped = fit_outputs(files, _room(public), public.language)
    if dropped:
        gathered.notes.append(
            Message(
                "The largest saved outputs were left out, as the submission would be too large. "
                "That does not change your grade."
            )
        )
    return gathered


def _walk(root: Path) -> Iterator[tuple[str, Path | bytes]]:
    """Shallow files first. It stays out of environments, drives and other handouts."""
    pending, seen = [("", root)], 0
    for prefix, folder in pending:
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            if not prefix:
                raise
            continue
        if prefix and any(entry.name in {*_ENVIRONMENTS, PUBLIC_FILE} for entry in entries):
            continue
        for entry in entries:
            name = prefix + clean_id(entry.name)
            if is_clutter(entry.name):
                continue
            if entry.is_file():
                yield name, Path(entry)
            elif name.count("/") < _MAX_DEPTH and _is_own_folder(entry):
                pending.append((f"{name}/", Path(entry)))
        if (seen := seen + len(entries)) > _MAX_ENTRIES:
            return


def _is_own_folder(entry: os.DirEntry[str]) -> bool:
    return entry.is_dir(follow_symlinks=False) and not os.path.ismount(entry)


class _Chooser:
    def __init__(self, tree: _Tree, public: PublicCourse, gathered: Gathered) -> None:
        self.tree = tree
        self.public = public
        self.files, self.notes = gathered.files, gathered.notes
        self.room = _room(public)
        self.part = re.compile(rf"(?i)\b({'|'.join(public.parts)})\b")
        parts = public.spec().parts.values()
        self.modules = {module for part in parts for module in question_for(part).modules}
        self.content = cache(self._content)
        self.cells = cache(self._cells)
        self.is_untouched = cache(lambda name: public.is_untouched(self.content(name)))

    def choose(self, named: str | None) -> None:
        edited = self._set_aside_course_files(named)
        work = sorted(filter(WORK_FILE.search, self.tree), key=lambda name: name.count("/"))
        top = [name for name in work if "/" not in name]
        answers = [named] if named else self._with_answers(work[:MAX_FILES])
        for name in answers or [name for name in top if self.is_untouched(name)] or top:
            self.files[name] = self.content(name)
            self.room -= len(without_outputs(name, self.files[name]))
        for name in [*edited, *([] if named else self._goes_along(work))]:
            self._take(name)
        self._add_what_is_needed()
        left = [name for name in (top if named else work)[:200] if self._is_worth_naming(name)]
        documents = (name for name in self.tree if "/" not in name and _DOCUMENT.search(name))
        left += (name for name in documents if not name.lower().startswith(("readme", "requirem")))
        if left := [name for name in left if name not in self.files]:
            self.notes.append(
                Message(
                    "Left out, so neither run nor sent: {files}.", files=shorten(", ".join(left))
                )
            )

    def _set_aside_course_files(self, named: str | None) -> list[str]:
        """The grader has its own. Return those that the student has edited, which stay."""
        edited = []
        for name in (name for name in self.public.data_files if name in self.tree):
            if original := self.public.provided.get(name):
                is_edited = self._size(name) <= MAX_BYTES and (
                    file_fingerprint(self._content(name)) != original
                )
            else:
                is_edited = name.endswith(".py")
            if is_edited:
                edited.append(name)
            elif name != named:
                del self.tree[name]
        return edited

    def _with_answers(self, work: list[str]) -> list[str]:
        """Less those in a deeper folder that are old copies, by their name or by their folder's."""
        found = [name for name in work if self._may_answer(name)]
        depth = min((name.count("/") for name in found), default=0)
        first = [name for name in found if name.count("/") == depth]
        taken = set(map(posixpath.basename, first))
        return first + [
            name
            for name in found[len(first) :]
            if posixpath.basename(name) not in taken and not is_spare(name, self.public.assignment)
        ]

    def _goes_along(self, work: list[str]) -> Iterator[str]:
        """The student's other code, their tests and packages, and documents named as answers."""
        homes = {"", *map(posixpath.dirname, self.files)}
        for name in work:
            folder, base = posixpath.split(name)
            is_in_package = posixpath.join(folder, "__init__.py") in self.tree
            is_near = folder in homes or posixpath.dirname(folder) in homes
            is_wanted = folder in homes or (is_near and (is_in_package or _TEST.fullmatch(base)))
            if (
                is_wanted
                and base.lower().endswith((".py", ".ipynb"))
                and not self.is_untouched(name)
            ):
                yield name
        for name in self.tree:
            is_document = posixpath.dirname(name) in homes and _DOCUMENT.search(name)
            if is_document and is_named_as_answers(name, self.public.assignment):
                yield name

    def _may_answer(self, name: str) -> bool:
        stem = posixpath.basename(name).casefold()
        if not self.modules.isdisjoint(name.split("/")):
            return True
        return not self.is_untouched(name) and bool(
            stem.startswith(("answer", self.public.assignment.casefold()))
            or self.part.search("\n".join(self.cells(name)))
        )

    def _is_worth_naming(self, name: str) -> bool:
        return name not in self.files and self._may_answer(name)

    def _add_what_is_needed(self) -> None:
        pending = [n for n in self.files if WORK_FILE.search(n) and not self.is_untouched(n)]
        for user in pending:
            needs = Needs(user, *self.cells(user))
            for name in sorted(self.tree.keys() - self.files.keys()):
                if needs.includes(name) and self._take(name) and WORK_FILE.search(name):
                    pending.append(name)

    def _take(self, name: str) -> bool:
        if name in self.files:
            return True
        size = self._size(name)
        if size <= MAX_BYTES and name.lower().endswith(".ipynb"):
            size = len(without_outputs(name, self.content(name)))
        if size > min(self.room, MAX_BYTES) or len(self.files) >= MAX_FILES - 1:
            note = Message(
                "{file} was left out, as the submission would be too large.",
                file=shorten(name, 100),
            )
            if note not in self.notes and len(self.notes) < 5:
                self.notes.append(note)
            return False
        self.room -= size
        self.files[name] = self.content(name)
        return True

    def _size(self, name: str) -> int:
        source = self.tree[name]
        return len(source) if isinstance(source, bytes) else source.stat().st_size

    def _content(self, name: str) -> bytes:
        if isinstance(source := self.tree[name], bytes):
            return source
        if source.stat().st_size > MAX_BYTES:
            raise GraderError(
                Message(
                    "{file} is larger than {most} MB. Move it away.",
                    file=str(source),
                    most=MAX_BYTES >> 20,
                )
            )
        return source.read_bytes()

    def _cells(self, name: str) -> tuple[str, str]:
        """The file's code, and its Markdown."""
        text = decode(self.content(name))
        with contextlib.suppress(UnreadableFile):
            cells = read_cells(text)
            return "\n".join(cells.code.values()), "\n".join(cells.markdown.values())
        return text, ""


def _room(public: PublicCourse) -> float:
    """Less a little for the archive's own entries."""
    return 0.98 * min(public.max_upload_mb * (1 << 20), MAX_BYTES)
