"""The author's files for one part: the tests, and the code that must pass them."""

import hashlib
import os
import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

from grader.sandbox.preloads import libraries_in
from grader.text import decode

TEST_FILE = re.compile(r"(?:.*/)?(?:test_[^/]*\.(?:py|txt|rst|md)|[^/]*_test\.py)")
_PRELOADED = frozenset({"pandas", "scipy", "sklearn", "torch"})


@dataclass(frozen=True)
class Suite:
    files: Mapping[str, bytes]  # all that the tests find beside them
    paths: tuple[str, ...]  # those that hold tests
    public: frozenset[str] = frozenset()
    data: Mapping[str, Any] = field(default_factory=dict)
    seed: int = 0
    folder: str = ""  # within the course, for the author's errors

    @cached_property
    def digest(self) -> str:
        digest = hashlib.sha256()
        for name, content in sorted(self.files.items()):
            digest.update(f"{name!r} {len(content)}".encode() + content)
        return digest.hexdigest()[:16]

    @cached_property
    def libraries(self) -> frozenset[str]:
        names = (name for name in self.files if name in self.paths or "conftest" in name)
        return _PRELOADED & libraries_in("\n".join(decode(self.files[name]) for name in names))

    def where(self, path: str, line: int = 0) -> str:
        return posixpath.join(self.folder, path) + (f", line {line}" if line else "")


def files_in(folder: Path) -> dict[str, bytes]:
    files = {}
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__" and name[0] != "."]
        for path in (Path(parent, name) for name in names if name[0] != "."):
            files[path.relative_to(folder).as_posix()] = _content(path, path.stat().st_mtime_ns)
    return dict(sorted(files.items()))


@lru_cache(maxsize=1024)
def _content(path: Path, modified: int) -> bytes:
    """Each variant of an exercise shares these bytes."""
    return path.read_bytes()


def belongs_to(name: str, modules: tuple[str, ...]) -> bool:
    """Whether the file is one of the modules, or lies in one of the packages."""
    return any(name == module or name.startswith(f"{module}/") for module in modules)
