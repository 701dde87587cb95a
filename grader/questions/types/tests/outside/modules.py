"""Lets the tests import the student's modules, which stay in the sandbox."""

import builtins
import dis
import re
import sys
import types
from collections.abc import Collection
from importlib import import_module
from importlib.machinery import ModuleSpec
from typing import Any

from grader.questions.types.tests.outside.absent import Absent, fail_for
from grader.questions.types.tests.outside.guard import GuardedEnd
from grader.questions.types.tests.records import Export
from grader.sandbox.inside.bridge.proxies import is_dunder

_CHECK = re.compile(r"^assert|close$|equal$|^approx$|^raises$")
_IMPORTS = ("IMPORT_FROM", "CALL_INTRINSIC_1")  # the second is `import *`


class StudentModules:
    """A finder and a loader."""

    def __init__(self, end: GuardedEnd, names: Collection[str]) -> None:
        self.end, self.names = end, names

    def install(self) -> None:
        for name in [name for name in sys.modules if name.partition(".")[0] in self.names]:
            del sys.modules[name]
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name.partition(".")[0] not in self.names:
            return None
        if "." in name and not self.end.request("has module", name):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> types.ModuleType:
        return _module_for(self.end, spec.name)

    def exec_module(self, module: types.ModuleType) -> None:
        pass


def _module_for(end: GuardedEnd, module: str) -> types.ModuleType:
    remote = end.request("import", module)

    def exports() -> dict[str, Export]:
        """The reference decides what `import *` gives, or a student could replace `abs`."""
        if end.is_recording and module not in end.permits.exports:
            end.permits.exports[module] = end.request("exports", remote)
        return {one[0]: one for one in end.permits.exports.get(module, ())}

    def our_own(name: str) -> Any:
        """A library, or one of its checks, that a test imports by way of the student's module."""
        _, library, inner = exports().get(name, ("", "", ""))
        if not library or (inner and not _CHECK.search(inner)):
            return None
        return getattr(import_module(library), inner) if inner else import_module(library)

    def is_starred(name: str, caller: types.FrameType) -> bool:
        """What the student lacks must not hide a name that the test has anyway."""
        is_free = not (exports()[name][1] or name in caller.f_globals or name in vars(builtins))
        return bool(is_free or our_own(name) or hasattr(remote, name))

    def look_up(name: str, caller: types.FrameType) -> Any:
        code = caller.f_code
        instruction = dis.opname[code.co_code[caller.f_lasti]]
        if instruction in _IMPORTS and (own := our_own(name)):
            return own
        try:
            found = getattr(remote, name)
        except AttributeError:
            # A file that names ImportError has its own plan for this.
            is_import = instruction in _IMPORTS and "ImportError" not in code.co_names
            if (is_import and code.co_name == "<module>") or instruction == _IMPORTS[1]:
                return Absent(end, name)
            if is_import or (instruction == "LOAD_ATTR" and (module, name) in end.permits.needed):
                fail_for(end, name)
            raise
        if end.is_recording and instruction == "LOAD_ATTR":
            end.permits.needed.add((module, name))
        return found

    class Module(types.ModuleType):
        def __getattr__(self, name: str) -> Any:
            caller = sys._getframe(1)
            if name == "__all__":
                return [one for one in exports() if is_starred(one, caller)]
            if is_dunder(name):
                raise AttributeError(name)
            return look_up(name, caller)

        def __setattr__(self, name: str, value: Any) -> None:
            if is_dunder(name) or isinstance(value, types.ModuleType):
                super().__setattr__(name, value)
            else:
                setattr(remote, name, value)

        def __delattr__(self, name: str) -> None:
            delattr(remote, name)

        def __dir__(self) -> list[str]:
            return dir(remote)

        @property
        def __doc__(self) -> Any:  # type: ignore[override]
            return remote.__doc__

    return Module(module)
