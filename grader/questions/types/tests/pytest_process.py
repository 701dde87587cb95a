"""The grader's end of its pytest process. Each thread that grades has one."""

import contextlib
import os
import subprocess
import sys
import threading
import weakref

from grader.questions.types.tests.channel import Channel

_START = """\
import sys
sys.path[:] = sys.argv[1:]
from grader.questions.types.tests.outside.main import main
main()
"""
_SETTINGS = {"PYTHONHASHSEED": "0", "TZ": "UTC", "MPLBACKEND": "agg", "PYTHONUTF8": "1"}
_SETTINGS["PYTHONIOENCODING"] = "utf-8:backslashreplace"
_ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_current = threading.local()


class PytestProcess:
    def __init__(self) -> None:
        self.owner = os.getpid()
        self.digests: set[str] = set()  # of the suites that it has
        here = os.getcwd()
        package = os.path.dirname(os.path.dirname(str(sys.modules["grader"].__file__)))
        # A student's folder, or a class's, may be the working one.
        path = [entry for entry in sys.path if os.path.abspath(entry) != here]
        # PYTHONOPTIMIZE would strip assertions, and PYTEST_ADDOPTS could deselect tests.
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "PYTEST"))}
        process = subprocess.Popen(
            [sys.executable, "-P", "-c", _START, *map(os.path.abspath, path), package],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=inherited
            | ({"PYTHONHOME": home} if (home := os.getenv("PYTHONHOME")) else {})
            | _SETTINGS
            | _ONE_THREAD,
        )
        assert process.stdin and process.stdout
        self.channel = Channel(process.stdout, process.stdin)
        self.close = weakref.finalize(self, _hang_up, self.channel)


def _hang_up(channel: Channel) -> None:
    """The process then removes its files, and ends."""
    with contextlib.suppress(OSError):
        channel.outgoing.close()
    channel.incoming.close()


def pytest_process() -> PytestProcess:
    process: PytestProcess | None = getattr(_current, "process", None)
    if process is None or process.owner != os.getpid() or not process.close.alive:
        process = _current.process = PytestProcess()
    return process
