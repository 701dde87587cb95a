"""The warm parent: it imports libraries once, and forks one child for each submission.

A fork inherits memory, so this process never receives a course's or a student's data.
"""

import gc
import os
import pickle
import resource
import shutil
import signal
import socket
from typing import Any, NoReturn

import numpy as np

from . import runner, wire
from .confine import Confinement, lower_limit
from .libraries import preload, seed

CHANNEL = 3


def main(control_fd: int) -> None:
    control = socket.socket(fileno=control_fd)
    with control.makefile("rb", buffering=0) as stream:
        setup = pickle.load(stream)
    runner.prepare()
    shell = preload(setup["libraries"])
    # shutil.copy also copies modes and times, which the system call filter refuses.
    shutil.copymode = shutil.copystat = lambda *paths, **options: None
    confinement = Confinement(setup)
    _rehearse()
    gc.freeze()  # a collection in a child would copy every page
    control.sendall(b"R")
    while fds := socket.recv_fds(control, 1, 2)[1]:
        if (child := os.fork()) == 0:
            _become_child(fds, setup, confinement, shell)
        for fd in fds:
            os.close(fd)
        asked = control.recv(1)  # empty if the grader died
        os.kill(child, signal.SIGKILL)
        status = os.waitpid(child, 0)[1]
        if not asked:
            break
        control.sendall(status.to_bytes(4))
    os._exit(0)


def _rehearse() -> None:
    """Pay for lazy set-up here, and not in every child."""
    square = np.ones((2, 2))
    case = pickle.dumps((square, [1.0, "text"]))
    rehearsal = runner.Runner()
    for _ in range(20):
        wire.encode(rehearsal.attempt(lambda a, b: np.maximum(a @ a.T + 1, 0), case, True, 1000))


def _become_child(
    fds: list[int], setup: dict[str, Any], confinement: Confinement, shell: Any
) -> NoReturn:
    try:
        channel, output = fds
        confinement.restrict_files()
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(channel, CHANNEL)
        os.closerange(CHANNEL + 1, 1 << 20)
        os.chdir(setup["scratch"])
        confinement.restrict_system_calls()
        seed()
        os.write(CHANNEL, b"C")
        with open(CHANNEL, "rb") as requests, open(CHANNEL, "wb", closefd=False) as replies:
            handlers = runner.handlers_of(runner.Runner(shell, setup["links"]))
            runner.serve(requests, replies, handlers | {"limit": _limit})
    except BaseException as error:
        os.write(2, repr(error).encode())
    finally:
        os._exit(1)


def _limit(memory: int, memory_ceiling: int, file_size: int) -> None:
    lower_limit(resource.RLIMIT_AS, memory, memory_ceiling)
    lower_limit(resource.RLIMIT_FSIZE, file_size)
