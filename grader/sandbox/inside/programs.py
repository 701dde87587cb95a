"""Lets a submission's files share a process as if each had an interpreter of its own."""

import builtins
import contextlib
import importlib
import os
import sys
import types
import warnings
from typing import Any

import numpy as np

_LIBRARIES = sys.path.copy()


class Program:
    """One file's namespace, and what its code has done to the interpreter."""

    def __init__(self, folder: str, file: str) -> None:
        self.folder = folder
        self.home = self.cwd = os.path.dirname(path := os.path.join(folder, file))
        self.main = types.ModuleType("__main__")
        vars(self.main).update(__file__=path, __builtins__=builtins)
        self.argv = [file]
        self.imported: dict[str, Any] = {}
        self.float_errors: dict[str, Any] = {"all": "warn", "under": "ignore"}
        self.warnings: list[Any] = [("ignore", None, Warning, None, 0)]
        # Last on the path, so that a student's numpy.py cannot stand in for the library.
        self.path = [*_LIBRARIES, *dict.fromkeys([self.home, folder])]

    def enter(self, previous: "Program | None") -> None:
        if previous is not None:
            previous._leave()
            sys.modules.update(self.imported)
            np.seterr(**self.float_errors)
            vars(warnings)["filters"][:] = self.warnings
            importlib.invalidate_caches()
        sys.modules["__main__"], sys.argv, sys.path = self.main, self.argv, self.path
        if not os.access(self.cwd, os.F_OK):
            os.makedirs(self.cwd)
        os.chdir(self.cwd)

    def _leave(self) -> None:
        with contextlib.suppress(OSError):
            self.cwd = os.getcwd()
        self.argv, self.path = sys.argv, sys.path
        self.float_errors, self.warnings = dict(np.geterr()), list(warnings.filters)
        self.imported = {name: one for name, one in sys.modules.copy().items() if self._owns(one)}
        for name in self.imported:
            del sys.modules[name]

    def _owns(self, module: Any) -> bool:
        if type(module) is not types.ModuleType or (spec := vars(module).get("__spec__")) is None:
            return False
        places = [spec.origin or "", *(spec.submodule_search_locations or ())]
        return any(place.startswith(self.folder) for place in places)
