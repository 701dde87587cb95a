"""Answers the grader's requests inside the student's process.

Student code can take this module over, so the grader trusts no reply to be more than a claim
about the student's own values. Nothing here is specific to Linux.
"""

import builtins
import contextlib
import errno
import inspect
import linecache
import marshal
import os
import pickle
import site
import struct
import sys
import types
import warnings
from collections.abc import Callable
from os import read, write  # by name, as a student's test may patch `os`
from typing import Any

import numpy as np

from . import wire

# A frame's tag and length. A reply repeats its request's tag, so stray writes are noticed.
HEADER = struct.Struct("<8sQ")

_DECLARATIONS = ("alternative", "cases", "examples", "follows", "mistake", "plot", "rule")
_LIMIT_ERRORS = {
    errno.ENOMEM: "memory",
    errno.EFBIG: "disk",
    errno.EMFILE: "files",
    errno.EAGAIN: "processes",
}


def prepare() -> None:
    """Make this interpreter look like a student's own. A warm parent does this once."""
    site.setquit()
    site.sethelper()
    warnings.simplefilter("ignore")
    vars(builtins)["display"] = lambda *objects, **options: print(*objects)
    # A handout's self-check and a reference's declarations have nothing to do here.
    stub = sys.modules["grader"] = types.ModuleType("grader")
    vars(stub).update(dict.fromkeys(["check", "submit"], lambda *args, **options: None))
    vars(stub).update(dict.fromkeys(_DECLARATIONS, lambda *args, **options: lambda given: given))


class Runner:
    """Each public method is a request."""

    def __init__(
        self, shell: Any = None, links: dict[str, str] | None = None, folder: str = ""
    ) -> None:
        self.shell = shell
        self.links = links or {}  # the course's data files: name -> read-only path
        self.folder = folder or os.getcwd()
        self.modules: dict[str, types.ModuleType] = {}
        self.labels: set[str] = set()

    def start(
        self, files: dict[str, bytes], sources: dict[str, str], data: dict[str, dict[str, Any]]
    ) -> None:
        """Lay out the student's files, and register their code for tracebacks."""
        if data:  # by exercise, which a reference's file is named after
            vars(sys.modules["grader"])["data"] = lambda: types.SimpleNamespace(
                **data.get(os.path.basename(sys.argv[0]).removesuffix(".py"), {})
            )
        for name, content in files.items():
            with contextlib.suppress(OSError):  # such as a name too long for this disk
                os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
                with open(name, "xb") as file:
                    file.write(content)
        self.labels = set(sources)
        for label, source in sources.items():
            linecache.cache[label] = (len(source), None, source.splitlines(True), label)

    def run(self, file: str, statement: bytes) -> tuple[str, ...] | None:
        """Run a top-level statement, and return its failure, if any."""
        try:
            compiled = marshal.loads(statement)
            pending = eval(compiled, self._enter(file))
            if compiled.co_flags & inspect.CO_COROUTINE:
                import asyncio

                asyncio.run(pending)
        except BaseException as error:
            return self._describe(error)
        return None

    def get(self, file: str, names: list[str], room: int) -> list[tuple[Any, ...]]:
        """Return what each name holds."""
        namespace = self._enter(file)
        return [self._look_up(namespace, name, room) for name in names]

    def call(
        self, file: str, name: str, cases: list[bytes], watch: bool, room: int
    ) -> list[tuple[Any, ...]]:
        """Call a function on each case. A limit ends the list early."""
        function = self._enter(file).get(name)
        replies = []
        for case in cases:
            replies.append(reply := self.attempt(function, case, watch, room))
            if reply[0] == "limit":
                break
            if reply[0] == "value":
                room -= len(reply[1])
        return replies

    def attempt(self, function: Any, case: bytes, watch: bool, room: int) -> tuple[Any, ...]:
        """Make one call. With `watch`, also report which arguments it changed."""
        arguments = pickle.loads(case)
        before = [_snapshot(argument) for argument in arguments] if watch else []
        try:
            result = wire.encode(function(*arguments), room)
            changed = [i for i, old in enumerate(before) if _snapshot(arguments[i]) != old]
        except BaseException as error:
            return self._describe(error)
        return ("value", result, *changed)

    def _look_up(self, namespace: dict[str, Any], name: str, room: int) -> tuple[Any, ...]:
        value = namespace.get(name)
        if value is None or value is Ellipsis:
            return ("blank",)
        if callable(value) and not type(value).__module__.startswith("sympy"):
            return ("function",)
        try:
            return ("value", wire.encode(value, room))
        except BaseException as error:
            return self._describe(error)

    def _enter(self, file: str) -> dict[str, Any]:
        """Make `file` the main program, and return its namespace."""
        module = self.modules.get(file)
        if module is not None and sys.modules.get("__main__") is module:
            return vars(module)
        path = os.path.join(self.folder, file)
        if module is None:
            module = self.modules[file] = types.ModuleType("__main__")
            vars(module).update(__file__=path, __builtins__=builtins)
        sys.modules["__main__"] = module
        sys.argv = [file]
        home = os.path.dirname(path)
        if not os.access(home, os.F_OK):
            os.makedirs(home)
        os.chdir(home)
        for name, target in self.links.items():
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with contextlib.suppress(OSError):
                os.unlink(name)  # the course's file wins over a student's copy
            with contextlib.suppress(OSError):
                os.symlink(target, name)
        # Last on the path, so that a student's numpy.py cannot stand in for the library.
        sys.path += [place for place in (home, self.folder) if place not in sys.path]
        if self.shell is not None:
            self.shell.adopt(module)
        return vars(module)

    def _describe(self, error: BaseException) -> tuple[str, ...]:
        if limit := _limit_behind(error):
            return ("limit", limit)
        if isinstance(error, wire.NotPlain):
            return ("unplain", str(error))
        place = ""
        trace = error.__traceback__
        while trace is not None:
            label = trace.tb_frame.f_code.co_filename
            if label in self.labels or label.startswith(self.folder):
                place = f"{label.removeprefix(self.folder + os.sep)}, line {trace.tb_lineno}"
            trace = trace.tb_next
        try:
            message = str(error)[:1000].replace(self.folder + os.sep, "")
        except BaseException:
            message = ""
        missing = getattr(error, "name", None) if isinstance(error, NameError) else None
        return ("raised", type(error).__name__, message, place, str(missing or ""))


def _snapshot(argument: Any) -> Any:
    if type(argument) is np.ndarray:
        return argument.shape, argument.tobytes()
    try:
        return wire.encode(argument)
    except wire.NotPlain:
        return None


def _limit_behind(error: BaseException) -> str | None:
    if isinstance(error, MemoryError):
        return "memory"
    if isinstance(error, wire.TooLarge):
        return "result"
    if isinstance(error, OSError):
        return _LIMIT_ERRORS.get(error.errno or 0)
    if type(error) is RuntimeError and error.args == ("can't start new thread",):
        return "threads"
    return None


def serve(requests: int, replies: int, handlers: dict[str, Callable[..., Any]]) -> None:
    """Answer frames until the grader hangs up.

    A frame lists requests. Its reply is that of the first one with something to say.
    """
    outputs = sys.stdout, sys.stderr
    while header := _read(requests, HEADER.size):
        tag, length = HEADER.unpack(header)
        for verb, *arguments in pickle.loads(_read(requests, length)):
            if (said := handlers[verb](*arguments)) is not None:
                break
        reply = wire.encode(said)
        for output in outputs:
            if not output.closed:
                output.flush()
        unsent = memoryview(HEADER.pack(tag, len(reply)) + reply)
        while unsent:
            unsent = unsent[write(replies, unsent) :]


def _read(fd: int, size: int) -> bytes:
    chunks = []
    while size and (chunk := read(fd, min(size, 1 << 20))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)


def handlers_of(runner: Runner) -> dict[str, Callable[..., Any]]:
    return {"start": runner.start, "run": runner.run, "get": runner.get, "call": runner.call}
