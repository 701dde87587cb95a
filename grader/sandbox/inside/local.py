"""The process behind a student's self-check: unconfined, and the same on every system."""

import errno
import os
import sys
from typing import Any

from . import runner
from .frames import serve
from .libraries import preload

_NEW_PROCESS = frozenset({"subprocess.Popen", "os.fork", "os.posix_spawn"})


def main(_: int) -> None:
    # The pipes move aside, so that `input` and `print` cannot disturb them.
    requests, replies = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    runner.prepare()
    own = runner.Runner()

    def load(libraries: frozenset[str]) -> None:
        own.shell = preload(libraries)
        vars(os)["system"] = lambda command: 127 << 8  # as when no shell can start
        sys.addaudithook(_fail_as_in_grading)

    serve(requests, replies, runner.handlers_of(own) | {"load": load})
    os._exit(0)


def _fail_as_in_grading(event: str, arguments: tuple[Any, ...]) -> None:
    """No protection: code that the sandbox would stop must not pass the self-check."""
    if event in _NEW_PROCESS:
        raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))
    if event == "socket.getaddrinfo":
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
