"""The student's end of the bridge. It does as the tests ask; all the guards are outside."""

import base64
import builtins
import contextlib
import io
import os
import pickle
import sys
import types
from collections.abc import Iterable, Iterator
from importlib.machinery import PathFinder
from typing import Any

import numpy as np

from .. import frames, lacks, wire
from ..adapters import seed
from .end import End
from .loading import Importer

_MAX_PRINTED = 1 << 20  # characters that one request hands to the tests
_ABSENT = object()


class _OverLimit(BaseException):
    pass


class _Copying:
    """The real stream gets the text too, as that is where the output limit counts."""

    def __init__(self) -> None:
        self.real: Any = sys.stdout
        self.kept = io.StringIO()

    def write(self, text: str) -> int:
        if self.kept.tell() < _MAX_PRINTED:
            self.kept.write(text)
        self.real.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        self.write("".join(lines))

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)

    def take(self) -> str:
        text, self.kept = self.kept.getvalue(), io.StringIO()
        return text


class StudentEnd(End):
    def __init__(self, runner: Any, importer: Importer, modules: dict[str, Any]) -> None:
        super().__init__(1)
        self.runner, self.importer, self.modules = runner, importer, modules
        self.streams = _Copying(), _Copying()

    def exchange(self, message: bytes) -> bytes:
        reply: bytes = frames.interject(("message", message))
        return reply

    def is_own(self, kind: type) -> bool:
        home = getattr(sys.modules.get(str(kind.__module__)), "__file__", None)
        return str(home).startswith(self.runner.folder)

    def use(self, proxy: Any, verb: str, /, *arguments: Any, **options: Any) -> Any:
        if self.is_busy and verb in ("__hash__", "__eq__"):
            return self.shipped_hash(proxy) if verb == "__hash__" else proxy is arguments[0]
        return self.request(verb, proxy, *arguments, **options)

    def make(self, number: int, form: str, details: list[Any]) -> Any:
        if form == "pickle":  # the tests' own bytes
            return pickle.loads(base64.b64decode(details[0]))
        return super().make(number, form, details)

    def write(self, *pieces: Any) -> bytes:
        return super().write(*pieces, *(stream.take() for stream in self.streams))

    def answer(self, verb: str, target: Any, arguments: Any, options: Any, aside: Any) -> bytes:
        try:
            with _replaced(aside, *self.streams):
                outcome: tuple[Any, ...] = ("value", self.perform(verb, target, arguments, options))
        except _OverLimit:
            raise
        except BaseException as error:
            if (described := self.runner.describe(error))[0] == "limit":
                raise _OverLimit(*described) from None
            outcome = ("raised", error, described)
        return self.write(*outcome)

    def perform(self, verb: str, target: Any, arguments: Any, options: Any) -> Any:
        match verb:
            case "import":
                return self.modules.get(target) or self.importer.import_module(target)
            case "has module":
                parent = self.perform("import", target.rpartition(".")[0], (), ())
                return bool(PathFinder.find_spec(target, getattr(parent, "__path__", [])))
            case "exports":
                return _exports(target, self)
            case "as data":
                return _as_data(target, *arguments)
            case "getattr" if arguments == ("__dict__",) and type(target) is types.ModuleType:
                return types.MappingProxyType(vars(target))  # a twin would copy all of it
        return super().perform(verb, target, arguments, options)


@contextlib.contextmanager
def _replaced(patches: Any, out: _Copying, error: _Copying) -> Iterator[None]:
    """Copy what is printed, and replace what the tests have replaced, such as `input`."""
    if not isinstance(sys.stdout, _Copying):
        out.real, error.real = sys.stdout, sys.stderr
    new = [(sys, "stdout", out), (sys, "stderr", error)]
    new += ((sys if name == "stdin" else builtins, name, one) for name, one in patches)
    old = [(owner, name, getattr(owner, name)) for owner, name, _ in new]
    for owner, name, one in new:
        setattr(owner, name, one)
    try:
        yield
    finally:
        for owner, name, one in old:
            setattr(owner, name, one)


def _exports(module: Any, end: StudentEnd) -> Any:
    """What `import *` gives: each name, with where a library has it, if one does."""
    names = getattr(module, "__all__", [name for name in vars(module) if name[0] != "_"])
    exports = []
    for name in names:
        one = getattr(module, name, None)
        if isinstance(one, types.ModuleType):
            home, inner = one.__name__, ""
        else:
            home, inner = getattr(one, "__module__", ""), getattr(one, "__name__", "?")
        library = sys.modules.get(str(home))
        is_there = library and (not inner or getattr(library, inner, _ABSENT) is one)
        is_own = str(getattr(library, "__file__", "")).startswith(end.runner.folder)
        exports.append((name, home, inner) if is_there and not is_own else (name, "", ""))
    return tuple(exports)


def _as_data(value: Any, kind: type) -> Any:
    """The data of this kind that the object says it equals, in a tuple; or an empty tuple."""
    with contextlib.suppress(Exception):
        data = np.asarray(value) if kind is np.ndarray else kind(value)
        if np.all(value == data):
            return (data,)
    return ()


class Bridge:
    """Each public method is a request."""

    def __init__(self, runner: Any) -> None:
        self.runner = runner
        self.importers: dict[tuple[str, ...], Importer] = {}  # one for each part's modules
        self.end = StudentEnd(runner, Importer(runner), {})

    def open(self, main: str, paths: dict[str, str]) -> tuple[Any, ...]:
        """Begin a run of tests. A module without a path is the program `main` itself."""
        self.runner.enter(main)
        seed()
        importer = self.importers.setdefault(tuple(paths), Importer(self.runner))
        try:
            modules = {
                name: importer.load(name, os.path.join(self.runner.folder, *path.split("/")))
                if path
                else sys.modules["__main__"]
                for name, path in paths.items()
            }
        except BaseException as error:
            described: tuple[Any, ...] = self.runner.describe(error)
            return described
        self.end = StudentEnd(self.runner, importer, modules)
        if importer.skipped:
            return ("skipped", self.runner.describe(importer.skipped[0]))
        return ("message", b"")

    def relay(self, message: bytes) -> tuple[Any, ...]:
        for error in self.end.importer.skipped:  # a test may fail for what a statement lacked
            lacks.note_error(error)
        try:
            return ("message", self.end.answer(*self.end.read(message)[1:]))
        except _OverLimit as over:
            return over.args
        except MemoryError:
            return ("limit", "memory")
        except RecursionError, wire.TooLarge:
            return ("limit", "result")
        except Exception as error:
            return ("uncarried", f"{type(error).__name__}: {error}"[:200])
