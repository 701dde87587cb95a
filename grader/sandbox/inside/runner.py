"""Answers the grader's requests inside the student's process.

Student code can take this module over, so the grader trusts no reply to be more than a claim
about the student's own values. Nothing here is specific to Linux.
"""

import builtins
import contextlib
import errno
import faulthandler
import inspect
import linecache
import marshal
import os
import signal
import site
import sys
import types
import warnings
from collections.abc import Callable, Container, Iterable
from typing import Any
lazy import asyncio

import numpy as np

from . import adapters, lacks, paths, wire
from .adapters import seed
from .overwritten import Overwritten
from .programs import Program
lazy from .bridge import student

_DECLARATIONS = (
    *("alternative", "cases", "examples", "follows", "hint"),
    *("mistake", "plot", "rule", "solution"),
)
_DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EIO, errno.EROFS, errno.ENFILE, errno.ENOMEM)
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
    adapters.install()
    paths.redirect()
    if sys.platform != "win32":  # the grader asks where time ran out
        faulthandler.register(signal.SIGURG, 2, all_threads=False)
    vars(builtins)["display"] = lambda *objects, **options: print(*objects)
    # A handout's self-check and a reference's declarations have nothing to do here.
    stub = sys.modules["grader"] = types.ModuleType("grader")
    vars(stub).update(dict.fromkeys(["check", "submit"], lambda *args, **options: None))
    vars(stub).update(dict.fromkeys(_DECLARATIONS, lambda *args, **options: lambda given: given))


class Runner:
    """`start`, `run`, `get`, `call` and `test` are requests."""

    def __init__(
        self, shell: Any = None, links: dict[str, str] | None = None, folder: str = ""
    ) -> None:
        self.shell = shell
        self.links = links or {}  # the course's data files: name -> read-only path
        self.folder = folder or os.getcwd()
        self.programs: dict[str, Program] = {}
        self.current: Program | None = None
        self.overwritten: dict[str, Overwritten] = {}  # by file
        self.loop: Any = None
        self.labels: set[str] = set()
        self.sources: Iterable[str] = ()
        self.bridge: Any = None

    def start(
        self, files: dict[str, bytes], sources: dict[str, str], data: dict[str, dict[str, Any]]
    ) -> str | None:
        """Lay out the student's files, and register their code. Return any fault of the disk."""
        if data:  # by exercise, which a reference's file is named after
            vars(sys.modules["grader"])["data"] = lambda: types.SimpleNamespace(
                **data.get(os.path.basename(sys.argv[0]).removesuffix(".py"), {})
            )
        for name, content in files.items():
            try:
                if folder := os.path.dirname(name):
                    os.makedirs(folder, exist_ok=True)
                with open(name, "xb") as file:
                    file.write(content)
            except OSError as error:  # or else the name is at fault, as by being too long
                if error.errno in _DISK_ERRORS:
                    return error.strerror
        self.labels, self.sources = set(sources), sources.values()
        vars(paths.layout).update(folder=self.folder, declared=self.links, handed_in=list(files))
        for label, source in sources.items():
            linecache.cache[label] = (len(source), None, source.splitlines(True), label)
        return None

    def run(
        self, file: str, statement: bytes, *overwrites: Iterable[str]
    ) -> tuple[Any, ...] | None:
        """Run a top-level statement, and return its failure, if any."""
        if overwrites:
            imported, shadowed, defined = overwrites
            kept = self.overwritten.setdefault(file, Overwritten(self.enter(file)))
            earlier = kept.before(imported, shadowed)
            failure = self.run(file, statement)
            kept.after(earlier, () if failure else defined)
            return failure
        try:
            compiled, namespace = marshal.loads(statement), self.enter(file)
            if _needs_loop(compiled):
                self.loop = self.loop or asyncio.new_event_loop()  # tasks outlive a statement
                self.loop.run_until_complete(_await(compiled, namespace))
            else:
                eval(compiled, namespace)
        except BaseException as error:
            return self.describe(error)
        return None

    def get(
        self, file: str, names: list[str], room: int, functions: Container[str] = ()
    ) -> list[tuple[Any, ...]]:
        """Return what each name holds. Those in `functions` are meant to be called."""
        namespace = self.enter(file)
        _tidy_up()
        if kept := self.overwritten.get(file):
            namespace = namespace | {
                name: value
                for name in names
                if name in functions or name in kept.imported
                for value in [kept.restored(name).get(name, namespace.get(name))]
            }
        return [self._look_up(namespace, name, room) for name in names]

    def call(
        self, file: str, name: str, cases: list[bytes], watch: bool, room: int
    ) -> list[tuple[Any, ...]]:
        """Call a function on each case. A limit ends the list early."""
        namespace = self.enter(file)
        if not (kept := self.overwritten.get(file)):
            return self._call(namespace.get(name), cases, watch, room)
        restored = kept.restored(name)
        latest = {one: namespace.get(one) for one in restored}
        namespace |= restored
        replies = self._call(namespace.get(name), cases, watch, room)
        namespace |= latest
        return replies

    def _call(
        self, function: Any, cases: list[bytes], watch: bool, room: int
    ) -> list[tuple[Any, ...]]:
        _tidy_up()
        seed()  # so that its numbers do not depend on which functions were called before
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
        arguments = wire.open_arguments(case)
        before = _snapshots(arguments) if watch else None
        try:
            result = wire.encode(function(*arguments), room)
            if before is None or (after := _snapshots(arguments)) == before:
                return ("value", result)
        except BaseException as error:
            return self.describe(error)
        return ("value", result, *(i for i, old in enumerate(before) if after[i] != old))

    def test(self, verb: str, *arguments: Any) -> Any:
        """Pass a request on to the bridge."""
        self.bridge = self.bridge or student.Bridge(self)
        if verb == "open":
            _tidy_up()
        return getattr(self.bridge, verb)(*arguments)

    def _look_up(self, namespace: dict[str, Any], name: str, room: int) -> tuple[Any, ...]:
        try:
            if type(value := namespace.get(name)) is types.LazyImportType:
                value = namespace[name] = value.resolve()
            if value is None or value is Ellipsis:
                return ("blank",)
            if callable(value) and not type(value).__module__.startswith("sympy"):
                return ("function",)
            return ("value", wire.encode(value, room))
        except BaseException as error:
            return self.describe(error)

    def enter(self, file: str) -> dict[str, Any]:
        """Make `file` the main program, and return its namespace."""
        if is_new := file not in self.programs:
            self.programs[file] = Program(self.folder, file)
        if (program := self.programs[file]) is not self.current:
            program.enter(self.current)
            self.current = program
            paths.layout.home = program.home
            if self.shell is not None:
                self.shell.adopt(program.main)
        if is_new:
            seed()
            self._link_data()
        return vars(program.main)

    def _link_data(self) -> None:
        for name, target in self.links.items():
            # Only copies that the student has edited are handed in, and those stand.
            if os.path.relpath(name, self.folder) in paths.layout.handed_in:
                continue
            os.makedirs(os.path.dirname(name) or ".", exist_ok=True)
            with contextlib.suppress(OSError):
                os.unlink(name)  # another of their programs may have replaced the link
            with contextlib.suppress(OSError):
                os.symlink(target, name)

    def describe(self, error: BaseException) -> tuple[Any, ...]:
        if limit := _limit_behind(error):
            return ("limit", limit)
        with contextlib.suppress(Exception):  # an exception of the student's own may be odd
            lacks.note_error(error)
        if isinstance(error, wire.NotPlain):
            return ("unplain", error.type_name)
        place = "", 0
        trace = error.__traceback__
        while trace is not None:
            label = trace.tb_frame.f_code.co_filename
            if label in self.labels or label.startswith(self.folder):
                place = label.removeprefix(self.folder + os.sep), trace.tb_lineno or 0
            trace = trace.tb_next
        try:
            message = str(error)[:1000].replace(self.folder + os.sep, "")
        except BaseException:
            message = ""
        missing = getattr(error, "name", None) if isinstance(error, NameError) else None
        return ("raised", type(error).__name__, message, *place, str(missing or ""))


def _needs_loop(code: types.CodeType) -> bool:
    """Whether the statement relies on the event loop that Jupyter keeps running."""
    names = code.co_names
    starts_task = (
        "asyncio" in names and "create_task" in names and "run_until_complete" not in names
    )
    return starts_task or bool(code.co_flags & inspect.CO_COROUTINE)


async def _await(code: types.CodeType, namespace: dict[str, Any]) -> None:
    if (pending := eval(code, namespace)) is not None:
        await pending


def _tidy_up() -> None:
    """Undo what a program that has ended may leave behind, which is no fault of its answers."""
    if sys.platform != "win32":
        signal.alarm(0)
    for name, fd in (("stdout", 1), ("stderr", 2)):
        try:
            getattr(sys, name).flush()
        except ValueError:  # it is closed
            setattr(sys, name, open(fd, "w", errors="backslashreplace", closefd=False))  # noqa: SIM115
        except Exception:  # a stand-in that can only write
            pass


def _snapshots(arguments: tuple[Any, ...]) -> list[Any]:
    return [(a.shape, a.tobytes()) if type(a) is np.ndarray else _packed(a) for a in arguments]


def _packed(argument: Any) -> bytes | None:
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


def handlers_of(runner: Runner) -> dict[str, Callable[..., Any]]:
    def watched(request: Callable[..., Any]) -> Callable[..., Any]:
        """Wrap the reply if the code lacked something."""

        def handle(*arguments: Any) -> Any:
            lacks.certain.clear()
            lacks.probed.clear()
            said = request(*arguments)
            cases = arguments[2] if request == runner.call else ()
            if request == runner.test and arguments[0] == "relay":
                cases = arguments[1:]
            lack = (lacks.certain or lacks.probed) and lacks.first(runner.sources, cases)
            return ("lacked", *lack, said) if lack else said

        return handle

    running = {verb: watched(getattr(runner, verb)) for verb in ("run", "get", "call", "test")}
    return running | {"start": runner.start}
