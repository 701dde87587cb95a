"""Lets a submission's files share a process as if each had an interpreter of its own."""

import builtins
import contextlib
import importlib
import os
import sys
import types
import warnings
from importlib.machinery import PathFinder
from typing import Any

import numpy as np

_LIBRARIES = sys.path.copy()
_ROOT = "_submission"  # the package that relative imports see at the top of the folder


class Program:
    """One file's namespace, and what its code has done to the interpreter."""

    def __init__(self, folder: str, file: str) -> None:
        self.folder = folder
        self.home = self.cwd = os.path.dirname(path := os.path.join(folder, file))
        self.main = types.ModuleType("__main__")
        vars(self.main).update(__file__=path, __builtins__=builtins)
        steps = file.split("/")[:-1]
        self.main.__package__ = _package_of(folder, steps)
        self.argv = [file]
        self.imported: dict[str, Any] = {}
        self.float_errors: dict[str, Any] = {"all": "warn", "under": "ignore"}
        self.warnings: list[Any] = [("ignore", None, Warning, None, 0)]
        # Last on the path, so that a student's numpy.py cannot stand in for the library.
        above = (os.path.join(folder, *steps[:depth]) for depth in range(len(steps), -1, -1))
        self.path = [*_LIBRARIES, *above]

    def enter(self, previous: Program | None) -> None:
        if previous is not None:
            previous._leave()
            sys.modules.update(self.imported)
            np.seterr(**self.float_errors)
            vars(warnings)["filters"][:] = self.warnings
            importlib.invalidate_caches()
        if _ROOT in str(self.main.__package__) and _ROOT not in sys.modules:
            root = sys.modules[_ROOT] = types.ModuleType(_ROOT)
            root.__path__ = [self.folder]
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


def _package_of(folder: str, steps: list[str]) -> str:
    """The folders' own names if they serve, so that both kinds of import give one module."""
    if not steps:
        return _ROOT
    if any("." in step for step in steps):
        name = "_package_" + "_".join(steps).replace(".", "_")
        sys.modules[name] = package = types.ModuleType(name)
        package.__path__ = [os.path.join(folder, *steps)]
        return name
    is_taken = steps[0] in sys.stdlib_module_names or PathFinder.find_spec(steps[0], _LIBRARIES)
    if is_taken or os.access(os.path.join(folder, "__init__.py"), os.F_OK):
        return ".".join([_ROOT, *steps])
    # A package starts at the outermost folder that has an __init__.py, if any has.
    for depth in range(len(steps)):
        if os.access(os.path.join(folder, *steps[: depth + 1], "__init__.py"), os.F_OK):
            return ".".join(steps[depth:])
    return ".".join(steps)
