"""Starts pytest once, and forks it for each run, so that no run sees what another has left."""

import contextlib
import gc
import os
import shutil
import signal
import sys
import tempfile
from collections.abc import Generator
from importlib import import_module
from pathlib import Path
from typing import Any

import pytest

from grader.questions.types.tests.channel import Channel
from grader.questions.types.tests.outside.absent import fail_if_absent
from grader.questions.types.tests.outside.run import Run
from grader.questions.types.tests.records import MARKS, Order

_UNUSED = (
    *("cacheprovider", "faulthandler", "junitxml", "pastebin", "stepwise", "setuponly"),
    *("setupplan", "threadexception", "unraisableexception"),
)
_REHEARSAL = b"""\
import unittest, pytest

class TestCase(unittest.TestCase):
    def test_passes(self): self.assertEqual([1], [1])
    def test_fails(self): self.assertEqual([1], [2])

@pytest.mark.parametrize("number", range(20))
def test_function(number): assert [number % 2] == [0]
"""


class Plugin:
    def __init__(self, root: Path, channel: Channel) -> None:
        self.root, self.channel = root, channel
        self.files: dict[str, dict[str, bytes]] = {}  # by digest
        self.stamps: dict[str, Any] = {}
        self.run: Run | None = None

    def pytest_configure(self, config: pytest.Config) -> None:
        for mark in MARKS:
            config.addinivalue_line("markers", mark)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> bool:
        self._rehearse(session)
        with contextlib.suppress(EOFError):
            while True:
                (order,) = self.channel.receive()
                if status := self._serve(session, order):
                    self.channel.send("died", status)
                    break
                self.channel.send("ready")
        raise pytest.exit.Exception("The grader has no more runs.", 0)

    def _rehearse(self, session: pytest.Session) -> None:
        """Much of pytest is loaded or compiled at first use, which each fork would repeat."""
        (path := self.root / "test_rehearsal_of_the_grader.py").write_bytes(_REHEARSAL)
        for item in session.perform_collect([str(path)]):
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
        path.unlink()

    def _serve(self, session: pytest.Session, order: Order) -> int:
        """Return the signal or the status that cut the run short, if any did."""
        folder = self._lay_out(order)
        for library in order.libraries - sys.modules.keys():
            with contextlib.suppress(ImportError):
                import_module(library)
        self.run = Run(order, folder, self.channel)
        if not hasattr(os, "fork"):
            self.run.perform(session)
            os._exit(0)
        gc.freeze()
        if child := os.fork():
            return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        try:
            _limit_memory(order.memory_mb)
            self.run.perform(session)
            os._exit(0)
        finally:
            os._exit(1)

    def _lay_out(self, order: Order) -> Path:
        """Write the suite's files, and again whenever a run has changed any."""
        folder = self.root / f"suite_{order.digest}"
        if order.files is not None:
            self.files[order.digest] = order.files
        if self.stamps.get(order.digest) != _stamp(folder):
            shutil.rmtree(folder, ignore_errors=True)
            for name, content in self.files[order.digest].items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                (folder / name).write_bytes(content)
            self.stamps[order.digest] = _stamp(folder)
        return folder

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> None:
        for argument in getattr(item, "funcargs", {}).values():
            fail_if_absent(argument)

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        # Wording a traceback takes longer than all the rest of a test.
        vars(item).update(repr_failure=_unworded, _repr_failure_py=_unworded)
        report = yield
        if self.run and not report.passed:
            error = call.excinfo.value if call.excinfo else None
            self.run.note(error, str(report.longrepr), report.skipped)
        return report

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self.run and not report.passed:
            self.run.note(None, str(report.longrepr), report.skipped)

    @pytest.hookimpl(wrapper=True)
    def pytest_make_collect_report(
        self, collector: pytest.Collector
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        vars(collector).update(repr_failure=_unworded)
        if not (run := self.run):
            return (yield)
        is_file = isinstance(collector, pytest.File)
        with run.collecting(collector.path) if is_file else contextlib.nullcontext():
            report = yield
            if not report.passed:
                run.note(vars(report)["call"].excinfo.value, is_skip=report.skipped)
        return report


def _unworded(*arguments: Any, **options: Any) -> str:
    return "failed"


def _stamp(folder: Path) -> list[tuple[str, int]]:
    stamp: list[tuple[str, int]] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name != "__pycache__"]
        stamp += ((os.path.join(parent, name), 0) for name in folders)
        paths = (os.path.join(parent, name) for name in names)
        stamp += ((path, os.lstat(path).st_mtime_ns) for path in paths)
    return sorted(stamp)


def _limit_memory(megabytes: int) -> None:
    """What a student sends is bounded, but not what a comparison or `repr` makes of it."""
    if sys.platform == "linux":
        import resource

        with open("/proc/self/statm", "rb") as sizes:
            used = int(sizes.read().split()[0]) * resource.getpagesize()
        with contextlib.suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_AS, (used + (megabytes << 20),) * 2)


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    channel = Channel(open(os.dup(0), "rb"), open(os.dup(1), "wb"))  # noqa: SIM115
    nowhere = os.open(os.devnull, os.O_RDWR)
    for fd in (0, 1, 2):
        os.dup2(nowhere, fd)
    with tempfile.TemporaryDirectory(prefix="grader-tests-", ignore_cleanup_errors=True) as folder:
        os.chdir(root := Path(folder).resolve())
        (root / "pytest.ini").write_text("[pytest]\n")
        options = ["-sqq", "--tb=no", "--no-header", "--no-summary", f"--basetemp={root / 'tmp'}"]
        options += ["--doctest-glob=*.md", "--disable-plugin-autoload"]
        pytest.main([*options, *(f"-pno:{name}" for name in _UNUSED)], [Plugin(root, channel)])
        os.chdir(root.parent)
