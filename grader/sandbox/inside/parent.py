"""The warm parent: it imports libraries once, and forks one child for each submission.

A fork inherits memory, so this process never receives a course's or a student's data.
"""

import _thread
import ctypes
import gc
import os
import pickle
import resource
import shutil
import signal
import socket
import sys
from typing import Any, NoReturn

from . import runner
from .confine import Confinement, lower_limit
from .frames import serve
from .libraries import preload
from .rehearsal import rehearse

CHANNEL = 3
_OPEN_FILES = 256
_STACK_BYTES = 1 << 20  # of a thread, which would otherwise follow the host's `ulimit -s`


def main(control_fd: int) -> None:
    lower_limit(resource.RLIMIT_NOFILE, _OPEN_FILES)  # first, so that it bounds all that we open
    control = socket.socket(fileno=control_fd)
    with control.makefile("rb", buffering=0) as stream:
        setup = pickle.load(stream)
    # Kept tight: a Python built without close_range, such as conda's, closes them one by one.
    last_fd = max(_OPEN_FILES, *setup["inherited"])
    runner.prepare()
    shell = preload(setup["libraries"])
    # shutil.copy also copies modes and times, which the system call filter refuses.
    shutil.copymode = shutil.copystat = lambda *paths, **options: None
    _move_home(setup["scratch"])
    _thread.stack_size(_STACK_BYTES)
    confinement = Confinement(setup)
    rehearse()
    own = runner.Runner(shell, setup["links"], setup["scratch"])
    handlers = runner.handlers_of(own) | {"limit": _limit}
    _share_pages()
    control.sendall(b"R")
    while fds := socket.recv_fds(control, 1, 2)[1]:
        if (child := os.fork()) == 0:
            _become_child(fds, last_fd, own.folder, confinement, handlers)
        for fd in fds:
            os.close(fd)
        asked = control.recv(1)  # empty if the grader died
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        if not asked:
            break
        control.sendall(status.to_bytes(4))
    os._exit(0)


def _share_pages() -> None:
    """A child copies each page on which it counts a reference or collects garbage."""
    # CPython's own function. The public one takes only objects that nothing else refers to.
    if immortalize := getattr(ctypes.pythonapi, "_Py_SetImmortal", None):
        immortalize.argtypes, immortalize.restype = [ctypes.py_object], None
        for one in gc.get_objects():
            immortalize(ctypes.py_object(one))
    gc.freeze()


def _move_home(scratch: str) -> None:
    """A child in a jail knows its folder by another path than this process does."""
    outside = os.environ["HOME"]
    os.environ.update({name: scratch for name, value in os.environ.items() if value == outside})
    if tempfile := sys.modules.get("tempfile"):
        vars(tempfile)["tempdir"] = scratch


def _become_child(
    fds: list[int], last_fd: int, scratch: str, confinement: Confinement, handlers: dict[str, Any]
) -> NoReturn:
    try:
        channel, output = fds
        confinement.restrict_files()
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(channel, CHANNEL)
        os.closerange(CHANNEL + 1, last_fd + 1)
        os.chdir(scratch)
        confinement.restrict_system_calls()
        os.write(CHANNEL, b"C")
        serve(CHANNEL, CHANNEL, handlers)
    except BaseException as error:
        os.write(2, repr(error).encode())
    finally:
        os._exit(1)


def _limit(memory: int, memory_ceiling: int, file_size: int) -> None:
    lower_limit(resource.RLIMIT_AS, memory, memory_ceiling)
    lower_limit(resource.RLIMIT_FSIZE, file_size)
