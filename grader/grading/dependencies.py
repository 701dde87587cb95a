"""The files that a reference may reach, read from its text. Too many only cost a regrade."""

import ast
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from grader.course.reference import FOLDER
from grader.spec import STATE
from grader.text import decode

# With these, code can reach a module or a file whose name it only works out as it runs.
_DYNAMIC = re.compile(r"\b(importlib|__import__|runpy|pkgutil|exec|eval)\b")
_BUILDS_PATHS = re.compile(r"\b(__file__|sys\.path|chdir|listdir|glob|Path)\b")
_MAX_WORDS = 6  # in a path; a longer string is a hint


class _Mentions(NamedTuple):
    modules: frozenset[str]  # the first step of each import
    strings: frozenset[str]


def files_under(folder: Path) -> Iterator[Path]:
    """Through links too, as Python imports through them."""
    seen = set()
    for parent, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(parent)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(set(folders) - {"__pycache__", ".ipynb_checkpoints", ".git", STATE})
        yield from filter(Path.is_file, (Path(parent, name) for name in names))


def reached_by(sources: Iterable[str], root: Path) -> set[Path]:
    """All that the code imports or names in the course, and all that those do in turn."""
    reached: set[Path] = set()
    pending = [(source, root / FOLDER) for source in sources]
    for source, home in pending:
        for path in set(_reached_directly(source, home, root)) - reached:
            reached.add(path)
            if path.suffix == ".py":
                pending.append((decode(path.read_bytes()), path.parent))
    return reached


def _reached_directly(source: str, home: Path, root: Path) -> Iterator[Path]:
    modules, strings = _mentions(source)
    folder = root / FOLDER
    places = list(filter(Path.is_dir, {home, folder, root, root / "exercises"}))
    if _DYNAMIC.search(source):
        yield from folder.glob("*.py")
    for place in places:
        entries = {name.removesuffix(".py") for name in os.listdir(place)}
        for module in modules & entries:
            yield from filter(Path.is_file, [place / f"{module}.py"])
            if (package := place / module) != folder and package.is_dir():
                yield from (path for path in files_under(package) if path.suffix == ".py")
    builds_paths = bool(_BUILDS_PATHS.search(source))
    for text in strings:
        if builds_paths or "/" in text or "." in text:
            for place in places:
                yield from _named(place, text, root)


def _named(place: Path, text: str, root: Path) -> list[Path]:
    """The file that a string names, or the folder's files if it begins a path, as `data/t` does."""
    with suppress(OSError, ValueError):  # most strings are no path
        path = Path(os.path.normpath(place / text))
        if path.is_file():
            return [path]
        folder = path if path.is_dir() or "/" not in text else path.parent
        # "/tmp" or ".." is a place to look in, and not something that a reference reads whole.
        is_specific = folder != place and not root.is_relative_to(folder)
        if is_specific and folder.is_relative_to(root.parent) and folder.is_dir():
            return list(files_under(folder))
    return []


@lru_cache(maxsize=256)
def _mentions(source: str) -> _Mentions:
    modules: set[str] = set()
    strings: set[str] = set()
    with suppress(SyntaxError, ValueError):  # its import then fails, and says so
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Import | ast.ImportFrom):
                package = getattr(node, "module", None)
                for alias in node.names:
                    path = f"{package}.{alias.name}" if package else alias.name
                    modules.add(path.removeprefix(f"{FOLDER}.").partition(".")[0])
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                strings.add(node.value)
    paths = (text for text in strings if len(text) < 200 and 0 < len(text.split()) <= _MAX_WORDS)
    return _Mentions(frozenset(modules - {"grader"}), frozenset(paths))
