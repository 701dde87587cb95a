"""Serves a made-up submission in the warm parent, so that no child is the first to do so.

Python specialises code that has run a few times, and NumPy finds each loop at its first use.
A child would pay for that work, and for a copy of every page that it changed.
"""

import marshal
import pickle
import socket
import sys
from typing import Any

import numpy as np

from . import paths, runner
from .frames import frame, serve

_ROUNDS = 20
_PROGRAM = """\
import numpy as np
values = [1.5, -2, "text", None, {"key": (True,)}]

def function(a, b):
    c = np.where(a > 0, a, 0.0) @ a.T + b
    d = np.maximum(c - b[:, None], 0) * 2 / np.exp(-np.abs(a)).sum(axis=0) ** 2
    return np.dot(d.clip(min=0), np.array([[1, 2], [3, 4]])).reshape(-1) + np.zeros(4).mean()
"""


def rehearse() -> None:
    file = "rehearsal.py"
    case = pickle.dumps((np.ones((2, 2)), np.ones(2)))
    code = marshal.dumps(compile(_PROGRAM, file, "exec"))
    frames: list[list[tuple[Any, ...]]] = [
        [("start", {}, {}, {}), ("run", file, code), ("get", file, ["values", "function"], 999)],
        [("call", file, "function", [case], True, 999)],
    ]
    before = sys.modules["__main__"], sys.argv, sys.path
    for _ in range(_ROUNDS):
        grader, child = socket.socketpair()
        with grader, child:
            for requests in frames:
                grader.sendall(frame(requests)[1])
            grader.shutdown(socket.SHUT_WR)
            serve(child.fileno(), child.fileno(), runner.handlers_of(runner.Runner()))
    sys.modules["__main__"], sys.argv, sys.path = before
    paths.layout.folder = ""
