"""Runs a student's own code on their own computer: with time limits, but unconfined."""

import contextlib
import os
import queue
import signal
import subprocess
import sys
import tempfile
import threading
import time
from typing import IO, Self

from grader.sandbox import launch, stacks
from grader.sandbox.failures import Failure, FailureKind, Stopped
from grader.sandbox.process import MEGABYTE, Allowance, Process, Reply, Request
from grader.spec import Limits

_TICK = 0.05
# Only the clock is portable, and it also counts the time that other programs take.
_SLACK_SECONDS = 1
_LOAD_SECONDS = 300


class LocalProcess:
    def __init__(self) -> None:
        self.seconds_used = 0.0
        self.scratch = tempfile.TemporaryDirectory(prefix="grader-", ignore_cleanup_errors=True)
        self.output = tempfile.TemporaryFile()  # noqa: SIM115 (it lasts until `close`)
        here = os.getcwd()
        libraries = [entry for entry in sys.path if os.path.abspath(entry) != here]
        # Conda's libraries find their DLLs through PATH.
        environment = launch.environment(self.scratch.name) | {"PATH": os.environ.get("PATH", "")}
        self.child = subprocess.Popen(
            launch.command("local", 0, libraries),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.output,
            cwd=self.scratch.name,
            env=environment,
        )
        self.requests: queue.SimpleQueue[tuple[list[Request], Allowance] | None] = (
            queue.SimpleQueue()
        )
        self.replies: queue.SimpleQueue[bytes | Stopped | None] = queue.SimpleQueue()
        # Windows cannot wait on a pipe with a timeout, so a thread does the waiting.
        pipes = (self.child.stdin, self.child.stdout)
        threading.Thread(target=self._relay, args=pipes, daemon=True).start()

    def _relay(self, into: IO[bytes], out_of: IO[bytes]) -> None:
        with contextlib.suppress(OSError, EOFError), into, out_of:
            while request := self.requests.get():
                self.replies.put(_exchange(into, out_of, *request))
        self.replies.put(None)

    def ask(self, requests: list[Request], allowance: Allowance) -> Reply:
        from grader.sandbox.inside import frames, wire

        began, printed_before = time.monotonic(), self._printed()
        self.requests.put((requests, allowance))
        try:
            reply = self._await(allowance, began, printed_before)
        finally:
            self.seconds_used += time.monotonic() - began
        try:
            return Reply(frames.open_reply(reply), self._printed() > printed_before)
        except wire.Malformed:
            raise Stopped.garbled() from None

    def _await(self, allowance: Allowance, began: float, printed_before: int) -> bytes:
        reply: bytes | Stopped | None = b""
        while reply == b"":
            if time.monotonic() - began > allowance.seconds + _SLACK_SECONDS:
                raise Stopped(Failure(FailureKind.TIME, allowance.seconds), self._stack())
            with contextlib.suppress(queue.Empty):
                reply = self.replies.get(timeout=_TICK)
            if self._printed() - printed_before > allowance.limits.output_mb * MEGABYTE:
                raise Stopped.over("output", allowance.limits)
        if not isinstance(reply, bytes):
            raise reply or self._death()
        return reply

    def _stack(self) -> bytes:
        stack = b""
        if sys.platform != "win32":
            before = self._printed()
            self.child.send_signal(signal.SIGURG)
            for _ in range(10):
                time.sleep(_TICK)
                if stacks.is_whole(stack := os.pread(self.output.fileno(), MEGABYTE, before)):
                    break
        return stack

    def _printed(self) -> int:
        return os.fstat(self.output.fileno()).st_size

    def _death(self) -> Stopped:
        try:
            status = self.child.wait(_SLACK_SECONDS)
        except subprocess.TimeoutExpired:
            return Stopped.garbled()
        if 0 <= status < 256:
            return Stopped(Failure(FailureKind.ENDED, detail=str(status)))
        return Stopped(Failure(FailureKind.CRASHED, detail=str(status)))

    def close(self) -> None:
        self.child.kill()
        self.child.wait()
        self.requests.put(None)
        self.output.close()
        self.scratch.cleanup()


def _exchange(
    into: IO[bytes], out_of: IO[bytes], requests: list[Request], allowance: Allowance
) -> bytes | Stopped:
    from grader.sandbox.inside.frames import HEADER, frame

    tag, sent = frame(requests)
    into.write(sent)
    into.flush()
    if len(header := out_of.read(HEADER.size)) < HEADER.size:
        raise EOFError
    echoed, length = HEADER.unpack(header)
    if length > allowance.reply_bytes and echoed == tag:
        return Stopped.over("result", allowance.limits)
    return (echoed == tag and out_of.read(length)) or Stopped.garbled()


class LocalHost:
    """The first process starts at once, and imports NumPy while the caller does."""

    def __init__(self) -> None:
        self.spare = [LocalProcess()]

    def start(self, libraries: frozenset[str], limits: Limits) -> Process:
        process = self.spare.pop() if self.spare else LocalProcess()
        try:
            process.ask([("load", libraries)], Allowance(_LOAD_SECONDS, Limits()))
        except BaseException:
            process.close()
            raise
        return process

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        while self.spare:
            self.spare.pop().close()
