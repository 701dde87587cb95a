"""The sandbox of one grading run."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Self

from grader.sandbox.backends import Backend, choose_backend
from grader.sandbox.policy import build_policy
from grader.sandbox.preloads import libraries_in
from grader.sandbox.process import Disturbed, Process
from grader.sandbox.syscalls import compile_filter
from grader.sandbox.temporary import TemporaryFolder
from grader.sandbox.warm import WarmParent
from grader.spec import Limits

_MAX_WARM_PARENTS = 5


class Sandbox:
    """Starts confined processes, one at a time. Each fork of an unused one is a sandbox too.

    `private` names what must stay unreadable even if it lies among the libraries.
    """

    def __init__(
        self,
        private: Iterable[Path],
        data_files: Mapping[str, Path] | None = None,
        backend: type[Backend] | None = None,
    ) -> None:
        backend = backend or choose_backend()
        self.seccomp = b"" if backend is Backend else compile_filter()
        self.parents: dict[frozenset[str], WarmParent] = {}
        policy = build_policy(private)
        self.folder = TemporaryFolder()
        self.backend = backend(policy, self.folder.path)
        self.links = self._provide(data_files or {})
        modules = {name: path for name, path in (data_files or {}).items() if name.endswith(".py")}
        code = (path.read_text("utf-8", "replace") for path in modules.values())
        self.helper_libraries = libraries_in("\n".join(code))

    def _provide(self, data_files: Mapping[str, Path]) -> dict[str, str]:
        """Copy the data once. Each child gets links to it, which it cannot write through."""
        self.backend.data.mkdir()
        self.backend.data.chmod(0o755)
        links = {}
        for index, (name, path) in enumerate(data_files.items()):
            shutil.copyfile(path, self.backend.data / str(index)).chmod(0o444)
            links[name] = str(self.backend.data_inside / str(index))
        return links

    def warm(self, libraries: frozenset[str] = frozenset()) -> WarmParent:
        """Return the parent for exactly these libraries, starting it if need be.

        Sharing one parent would let a classmate's imports change what a submission sees.
        """
        if (parent := self.parents.pop(libraries, None)) is None:
            if len(self.parents) >= _MAX_WARM_PARENTS:
                self.parents.pop(next(iter(self.parents))).close()
            setup = {"libraries": libraries, "seccomp": self.seccomp, "links": self.links}
            parent = WarmParent(self.backend, setup, self.folder.lifeline)
        self.parents[libraries] = parent
        return parent

    def start(self, libraries: frozenset[str], limits: Limits) -> Process:
        from grader.sandbox.child import Child

        libraries |= self.helper_libraries
        try:
            return Child(self.warm(libraries), limits)
        except Disturbed:  # since its last child
            self.parents.pop(libraries).close()
            return Child(self.warm(libraries), limits)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self.parents:
            self.parents.popitem()[1].close()
        self.folder.close()
