"""One run of pytest, in a process that ends with it."""

import contextlib
import doctest
import graphlib
import linecache
import os
import random
import re
import signal
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NoReturn

import numpy.random  # NumPy would load it at first use, and so in every fork
import pytest

from grader import authoring
from grader.questions.types.tests.channel import Channel
from grader.questions.types.tests.outside.guard import GuardedEnd
from grader.questions.types.tests.outside.modules import StudentModules
from grader.questions.types.tests.records import MARKS, SHARED, Collected, Fault, Order
from grader.sandbox.inside.bridge import values

_IDLE_FACTOR = 20  # a test may sleep or wait for this many times its CPU limit
_MAX_TEXT = 2000


class Run:
    """The plugin passes pytest's reports on to it."""

    def __init__(self, order: Order, folder: Path, channel: Channel) -> None:
        self.order, self.folder, self.channel = order, folder, channel
        self.prefix = f"{folder}{os.sep}"
        self.end = GuardedEnd(self._relay, self._give_up, self.prefix, order.permits)
        self.fault: Fault | None = None

    def perform(self, session: pytest.Session) -> None:
        os.chdir(self.folder)
        sys.path.insert(0, str(self.folder))
        StudentModules(self.end, self.order.modules).install()
        with authoring.collecting(self.order.data):
            items = self._collect(session)
            self.end.is_collecting = False
            for position, (key, item) in enumerate(items, 1):
                self._begin(key)
                following = items[position][1] if position < len(items) else None
                item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
                self.channel.put("end", self._verdict())
        self.channel.send("done", self.end.finish() if self.end.is_recording else None)

    def _begin(self, key: str) -> None:
        self.channel.send("begin", key)
        self.fault = None
        self.end.begin_test()
        random.seed(self.order.seed)
        numpy.random.seed(self.order.seed % 2**32)
        self._allow_idling(_IDLE_FACTOR * self.order.seconds)
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self.order.seconds)

    def _allow_idling(self, seconds: float) -> float:
        """Return what was left. Zero stops the clock."""
        if sys.platform == "win32":
            return 0
        return signal.setitimer(signal.ITIMER_REAL, seconds)[0]

    def _relay(self, message: bytes) -> bytes:
        left = self._allow_idling(0)
        self.channel.send("relay", message)
        (reply,) = self.channel.receive()
        if reply is None:  # the student's process is gone, and no `except` may hide that
            os._exit(0)
        self._allow_idling(left)
        return bytes(reply)

    def _give_up(self, uncarried: str) -> NoReturn:
        self.channel.send("give up", Fault(uncarried=uncarried, is_too_large=not uncarried))
        os._exit(0)

    def _collect(self, session: pytest.Session) -> list[tuple[str, pytest.Item]]:
        paths = {self.folder / path: path for path in self.order.paths}
        session.config.option.doctestmodules = any(b">>>" in path.read_bytes() for path in paths)
        self._begin(SHARED)
        items: list[Any] = []
        try:
            items += session.perform_collect(list(map(str, paths)))
        except BaseException as error:
            self.note(error)
        self._end_collecting()
        seen: Counter[str] = Counter()
        wanted, described = [], []
        for item in items:
            name = item.nodeid.partition("::")[2]
            path, function = paths[item.path], name.partition("[")[0]
            seen[key := f"{path}::{function}"] += 1
            if (key := f"{key}#{seen[key]}") in self.order.wanted:
                wanted.append((key, item))
            elif not self.order.wanted:
                described.append(_described(path, key, function, name, item))
        self.channel.put("collected", described)
        return wanted

    @contextlib.contextmanager
    def collecting(self, file: Path) -> Iterator[None]:
        """What goes wrong meanwhile costs the tests of this file only."""
        self._end_collecting()
        self._begin(file.relative_to(self.folder).as_posix())
        yield
        self._end_collecting()
        self._begin(SHARED)

    def _end_collecting(self) -> None:
        if self.end.sent_data_at:
            self.channel.put("eager", self.end.sent_data_at)
        self.channel.put("end", self._verdict())

    def note(self, error: BaseException | None, text: str = "", is_skip: bool = False) -> None:
        """Keep the first thing that goes wrong in a test."""
        if self.fault is not None:
            return
        if error is None:
            self.fault = Fault(text[-_MAX_TEXT:], is_skip=is_skip)
            return
        if isinstance(error, pytest.Collector.CollectError) or _is_of_conftest(error):
            error = error.__cause__ or error.__context__ or error
        self.fault = self._fault_of(error)._replace(is_skip=is_skip)

    def _fault_of(self, error: BaseException) -> Fault:
        if type(error).__module__ == "_pytest.doctest":  # it holds several
            error = vars(error)["failures"][0]
        if isinstance(error, doctest.DocTestFailure | doctest.UnexpectedException):
            return self._of_doctest(error)
        frames = traceback.walk_tb(error.__traceback__)
        places = [(frame.f_code.co_filename, line) for frame, line in frames]
        if type(error) in (SyntaxError, IndentationError):
            places.append((str(error.filename), error.lineno or 0))  # type: ignore[attr-defined]
        file, line = next((one for one in places[::-1] if one[0].startswith(self.prefix)), ("", 0))
        raised = self._description_of(error)
        is_import = type(error) is ImportError and not raised
        return Fault(
            "" if raised else _text_of(error).replace(self.prefix, "")[:_MAX_TEXT],
            file.removeprefix(self.prefix),
            line,
            linecache.getline(file, line).strip(),
            raised,
            absent=str(getattr(error, "name_from", None) or "") if is_import else "",
            is_too_large=not raised and isinstance(error, MemoryError | RecursionError),
        )

    def _of_doctest(self, error: doctest.DocTestFailure | doctest.UnexpectedException) -> Fault:
        example, path = error.example, str(error.test.filename).removeprefix(self.prefix)
        line = (error.test.lineno or 0) + example.lineno + 1
        source = f">>> {example.source}{example.want}".strip()
        if isinstance(error, doctest.DocTestFailure):
            return Fault(error.got[:_MAX_TEXT], path, line, source)
        return self._fault_of(error.exc_info[1])._replace(path=path, line=line, source=source)

    def _description_of(self, error: BaseException) -> tuple[Any, ...] | None:
        said = next((said for one, said in self.end.raised if one is error), None)
        is_plain = type(said) is tuple and all(type(piece) in (str, int) for piece in said)
        return said if is_plain else None

    def _verdict(self) -> Fault | None:
        if self.end.spoiled is not None:
            self.note(self.end.spoiled)
        if self.fault is None:
            return None
        is_too_large = self.fault.is_too_large or _has_cycle(self.end.twins())
        return self.fault._replace(uncarried=self.end.doubt, is_too_large=is_too_large)


def _is_of_conftest(error: BaseException) -> bool:
    return (type(error).__module__, type(error).__name__) == (
        "_pytest.config",
        "ConftestImportFailure",
    )


def _text_of(error: BaseException) -> str:
    try:
        text = str.__str__(str(error))
    except BaseException:
        text = ""
    return text if type(error) is AssertionError and text else f"{type(error).__name__}: {text}"


def _has_cycle(twins: list[Any]) -> bool:
    """Whether a list or a dict holds itself, at any depth."""
    containers = {id(one): one for one in twins if values.base_of(type(one))}
    graph = {
        number: [id(item) for item in values.content_of(one) if id(item) in containers]
        for number, one in containers.items()
    }
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError:
        return True
    return False


def _described(path: str, key: str, function: str, name: str, item: pytest.Item) -> Collected:
    marks: dict[str, tuple[Any, ...]] = {}
    for mark in item.iter_markers():  # the nearest first
        if mark.name in ("shown", "hidden", "public"):
            marks.setdefault("visibility", (mark.name,))
        elif mark.name in MARKS:
            marks.setdefault(mark.name, mark.args)
    known = {re.split(r"[:(]", line)[0].strip() for line in item.config.getini("markers")}
    unknown = tuple(mark.name for mark in item.iter_markers() if mark.name not in known)
    return Collected(key, path, function, name, (item.location[1] or 0) + 1, marks, unknown)
