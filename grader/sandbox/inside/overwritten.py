"""Keeps a program's own definitions when later code gives their names to something else."""

import builtins
import types
from collections.abc import Iterable
from typing import Any


class Overwritten:
    """Only grading gets the earlier values. The rest of the program runs as the student saw it."""

    def __init__(self, namespace: dict[str, Any]) -> None:
        self.namespace = namespace
        self.imported: dict[str, tuple[Any, Any]] = {}  # what was there before, and the library's
        self.functions: dict[str, Any] = {}

    def before(self, imported: Iterable[str], shadowed: Iterable[str]) -> dict[str, Any]:
        for name in shadowed:
            if callable(function := self.namespace.get(name, vars(builtins).get(name))):
                self.functions[name] = function
        return {name: (self.namespace.get(name), self._own(name)) for name in imported}

    def after(self, earlier: dict[str, Any], defined: Iterable[str]) -> None:
        for name, (held, own) in earlier.items():
            if self.namespace.get(name) is not held:
                self.imported[name] = own, self.namespace.get(name)
        for name in defined:
            self.imported.pop(name, None)

    def _own(self, name: str) -> Any:
        held = self.namespace.get(name)
        own, library = self.imported.get(name, (held, held))
        return own if held is library or type(library) is types.LazyImportType else held

    def restored(self, part: str) -> dict[str, Any]:
        """The names that must hold something else while this part is read or called."""
        found = {
            name: function
            for name, function in self.functions.items()
            if not callable(self.namespace.get(name, function))
        }
        return found | ({part: self._own(part)} if part in self.imported else {})
