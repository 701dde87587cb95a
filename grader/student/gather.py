"""Chooses the files that are a student's work. The self-check runs just what would be packed."""

import contextlib
import json
import os
import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from grader.errors import GraderError
from grader.handout.public import PUBLIC_FILE, SHEET_FILE, PublicCourse
from grader.intake.notebooks import UnreadableFile, code_cells
from grader.intake.sources import MANIFEST, FileRef, clean_id, is_clutter
from grader.intake.unpack import MAX_BYTES, MAX_FILES, WORK_FILE, unpack
from grader.text import decode, shorten

_MAX_DEPTH = 4
_MAX_ENTRIES = 20_000
_ENVIRONMENTS = {"pyvenv.cfg", "conda-meta"}
_ARCHIVES = (".zip", ".tar", ".tar.gz", ".tgz")
_IMPORT = re.compile(r"(?m)(?:\bfrom +[\w.]+|^|[;:]|%\w+)[ \t]*\bimport\b[^\n#]*")

_Tree = dict[str, Path | bytes]  # by path within the work


@dataclass
class Gathered:
    files: dict[str, bytes] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)


def gather(path: Path, public: PublicCourse, open_notebook: bytes | None = None) -> Gathered:
    """`open_notebook` is one that is not on this disk, as in Colab. It replaces any that are."""
    gathered = Gathered()
    if path.is_dir():
        tree, named = dict(_walk(path)), None
    elif path.name.lower().endswith(_ARCHIVES):
        unpacked = unpack([FileRef(path.name, path.resolve())])
        tree, named = dict(unpacked.files), None
        gathered.notes += (f"{name} was not read: {why}." for name, why in unpacked.refused.items())
    elif path.is_file():
        named = clean_id(path.name)
        tree = dict(_walk(path.parent)) | {named: path}
    else:
        raise GraderError(f"{path} does not exist.")
    given = {PUBLIC_FILE, SHEET_FILE, MANIFEST, *public.data_files}
    tree = {name: one for name, one in tree.items() if name not in given or name == named}
    if open_notebook is not None:
        tree = {name: one for name, one in tree.items() if not name.endswith(".ipynb")}
        tree[f"{public.assignment}.ipynb"] = open_notebook
    _Chooser(tree, public, gathered).choose(named)
    gathered.files = dict(sorted(gathered.files.items()))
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
            elif entry.is_dir(follow_symlinks=False) and not os.path.ismount(entry):
                pending += [(f"{name}/", Path(entry))] * (name.count("/") < _MAX_DEPTH)
        if (seen := seen + len(entries)) > _MAX_ENTRIES:
            return


class _Chooser:
    def __init__(self, tree: _Tree, public: PublicCourse, gathered: Gathered) -> None:
        self.tree = tree
        self.public = public
        self.files, self.notes = gathered.files, gathered.notes
        self.room = public.max_upload_mb * (1 << 20)  # for data
        self.part = re.compile(rf"(?i)\b({'|'.join(public.parts)})\b")
        self.content = cache(self._content)
        self.text = cache(self._text)
        self.is_untouched = cache(lambda name: public.is_untouched(self.content(name)))

    def choose(self, named: str | None) -> None:
        levels: dict[int, list[str]] = {}
        for name in sorted(filter(WORK_FILE.search, self.tree)):
            levels.setdefault(name.count("/"), []).append(name)
        top = levels.get(0, [])
        chosen = [named] if named else self._with_answers(levels) or self._starters(top) or top
        self.files.update({name: _without_outputs(name, self.content(name)) for name in chosen})
        self._add_what_code_names(chosen)
        others = top if named else [name for _, names in sorted(levels.items()) for name in names]
        left = [
            name
            for name in others[:200]
            if name not in self.files and self._is_worth_naming(name, bool(named))
        ]
        if left:
            self.notes.append(f"Left out, so neither run nor sent: {shorten(', '.join(left))}.")

    def _with_answers(self, levels: Mapping[int, list[str]]) -> list[str]:
        """Those of the shallowest level that has any: deeper ones are mostly old copies."""
        for _, names in sorted(levels.items()):
            if found := [name for name in names[:MAX_FILES] if self._may_answer(name)]:
                return found
        return []

    def _starters(self, names: list[str]) -> list[str]:
        return [name for name in names if self.is_untouched(name)]

    def _may_answer(self, name: str) -> bool:
        stem = posixpath.basename(name).casefold()
        return not self.is_untouched(name) and bool(
            stem.startswith(("answer", self.public.assignment.casefold()))
            or self.part.search(self.text(name))
        )

    def _is_worth_naming(self, name: str, one_was_named: bool) -> bool:
        if one_was_named or "/" in name or name.lower().endswith((".yml", ".yaml")):
            return self._may_answer(name)
        return not self.is_untouched(name)

    def _add_what_code_names(self, pending: list[str]) -> None:
        pending = [name for name in pending if not self.is_untouched(name)]
        for user in pending:
            code = re.sub(r"(?m)^\s*#.*", "", self.text(user))
            modules = set(re.findall(r"\w+", " ".join(_IMPORT.findall(code))))
            folders = set(re.findall(r"""["'](?:\./)?([^"'/\\\n]+)[/\\]""", code))
            home = user[: user.rfind("/") + 1]
            for name in sorted(self.tree.keys() - self.files.keys()):
                steps = name.removeprefix(home).split("/")
                is_module = name.endswith(".py") and _is_imported(steps, modules, code)
                is_data = steps[0] in folders or ("." in steps[-1] and _names(code, steps))
                if (is_module or is_data) and self._take(name) and WORK_FILE.search(name):
                    pending.append(name)

    def _take(self, name: str) -> bool:
        source = self.tree[name]
        size = len(source) if isinstance(source, bytes) else source.stat().st_size
        if size > self.room or len(self.files) >= MAX_FILES - 1:
            note = f"{shorten(name, 100)} was left out, as the submission would be too large."
            self.notes += [note] * (note not in self.notes and len(self.notes) < 5)
            return False
        self.room -= size
        self.files[name] = _without_outputs(name, self.content(name))
        return True

    def _content(self, name: str) -> bytes:
        if isinstance(source := self.tree[name], bytes):
            return source
        if source.stat().st_size > MAX_BYTES:
            raise GraderError(f"{source} is larger than {MAX_BYTES >> 20} MB. Move it away.")
        return source.read_bytes()

    def _text(self, name: str) -> str:
        text = decode(self.content(name))
        with contextlib.suppress(UnreadableFile):
            return "\n".join(code_cells(text).values())
        return text


def _is_imported(steps: list[str], modules: set[str], code: str) -> bool:
    """As a module, in a package, or from a folder that the code puts on `sys.path`."""
    *folders, module = (step.removesuffix(".py") for step in steps)
    is_on_path = "sys.path" in code and all(folder in code for folder in folders)
    return [*folders, module][0] in modules or (module in modules and is_on_path)


def _names(code: str, steps: list[str]) -> bool:
    """Whether the code spells out the file's name, and that of each folder above it."""
    return all(step in code for step in steps) and bool(
        re.search(rf"(?<![\w.-]){re.escape(steps[-1])}(?![\w.-])", code)
    )


def _without_outputs(name: str, content: bytes) -> bytes:
    """Outputs are never graded, and would make the same work a new attempt after each run."""
    if not name.lower().endswith(".ipynb"):
        return content
    try:
        notebook = json.loads(content)
        notebook["metadata"].pop("widgets", None)
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                cell.update(outputs=[], execution_count=None, metadata={})
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        return content  # the grader says what is wrong with it
    return json.dumps(notebook, indent=1).encode() + b"\n"
