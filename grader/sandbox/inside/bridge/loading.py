"""Imports the student's modules. A top-level statement that fails costs only what it defines."""

import __future__

import importlib.util
import os
import sys
import types
from collections.abc import Callable
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from typing import Any
lazy import ast


class Importer:
    """Also a finder, for the second try at a module that has failed."""

    def __init__(self, runner: Any) -> None:
        self.runner = runner
        self.skipped: list[BaseException] = []  # what the failed statements raised

    def load(self, name: str, path: str) -> Any:
        """Import the module under this name, even if a library has it too."""
        if getattr(sys.modules.get(name), "__file__", "") in (path, f"{path}{os.sep}__init__.py"):
            return sys.modules[name]
        return self._with_second_try(lambda: self._load(name, path))

    def import_module(self, name: str) -> Any:
        return self._with_second_try(lambda: importlib.import_module(name))

    def _with_second_try(self, load: Callable[[], Any]) -> Any:
        """The first is plain, as working code may count on an import that fails."""
        before = set(sys.modules)
        try:
            return load()
        except BaseException as error:
            self.raise_if_over_limit(error)
        for name in sys.modules.keys() - before:  # these may hold on to the module that failed
            if str(getattr(sys.modules[name], "__file__", "")).startswith(self.runner.folder):
                del sys.modules[name]
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        try:
            return load()
        finally:
            sys.meta_path.remove(self)

    def _load(self, name: str, path: str) -> Any:
        if os.path.isdir(path):
            spec = PathFinder.find_spec(name, [os.path.dirname(path)])
        else:
            loader: Any = SourceFileLoader(name, path)  # whatever the file's suffix
            spec = importlib.util.spec_from_file_location(name, path, loader=loader)
        if spec is None:
            raise ModuleNotFoundError(f"No module named {name!r}")
        if self in sys.meta_path:
            self._adopt(spec)
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        try:
            if spec.loader:
                spec.loader.exec_module(module)
        except BaseException:
            del sys.modules[name]
            raise
        return module

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path)
        return spec if spec and self._adopt(spec) else None

    def _adopt(self, spec: ModuleSpec) -> bool:
        path = str(spec.origin)
        if is_own := type(spec.loader) is SourceFileLoader and path.startswith(self.runner.folder):
            spec.loader = _ByStatement(spec.name, path, self)
        return is_own

    def raise_if_over_limit(self, error: BaseException) -> None:
        if self.runner.describe(error)[0] == "limit":
            raise error


class _ByStatement(SourceFileLoader):
    def __init__(self, name: str, path: str, importer: Importer) -> None:
        super().__init__(name, path)
        self.importer = importer

    def exec_module(self, module: types.ModuleType) -> None:
        source = self.get_data(self.path)
        whole = compile(source, self.path, "exec", dont_inherit=True)
        flags = whole.co_flags & __future__.annotations.compiler_flag
        for position, node in enumerate(ast.parse(source).body):
            # Only the first statement can be the docstring.
            if position and isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                continue
            try:
                exec(compile(ast.Module([node], []), self.path, "exec", flags, True), vars(module))
            except BaseException as error:
                self.importer.raise_if_over_limit(error)
                self.importer.skipped.append(error)
