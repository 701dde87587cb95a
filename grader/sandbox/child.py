"""The grader's end of one confined child: it sends requests and enforces the limits."""

import contextlib
import os
import select
import signal
import socket
import struct
import time

from grader.errors import SandboxError
from grader.sandbox import stacks, usage
from grader.sandbox.failures import MAX_THREADS, Failure, FailureKind, Stopped
from grader.sandbox.inside import wire
from grader.sandbox.inside.frames import HEADER, frame, open_reply
from grader.sandbox.process import (
    MAX_FILES,
    MEGABYTE,
    Allowance,
    Disturbed,
    Reply,
    Request,
)
from grader.sandbox.warm import WarmParent
from grader.spec import Limits

_TICK = 0.02
_QUICK = 0.002  # a request that took this little CPU cannot have used much of anything
_STACK_SECONDS = 0.5
_WALL_FACTOR = 50  # a backstop only: time is charged as CPU plus sleep, so load costs nothing
_FROM_OUTSIDE = (signal.SIGKILL, signal.SIGTERM, signal.SIGHUP)  # a child can send no signal
_CREDENTIALS = struct.Struct("iII")


class Child:
    def __init__(self, parent: WarmParent, limits: Limits) -> None:
        self.parent = parent
        self.limits = limits
        self.seconds_used = 0.0
        self.status: int | None = None
        self.channel, self.output_pipe = parent.take_child()
        self.output = self.output_pipe.fileno()
        self.pid = self._await_confinement()
        self.channel.setblocking(False)
        os.set_blocking(self.output, False)
        self.poller = select.poll()
        self.poller.register(self.channel, select.POLLIN)
        self.poller.register(self.output, select.POLLIN)
        self.memory_mb = self.memory_limit = self.memory_ceiling = 0
        self.disk_used = 0
        self.is_short_of_disk = usage.free_bytes(parent.scratch) < limits.disk_mb * MEGABYTE
        self.inspected = time.monotonic()

    def _await_confinement(self) -> int:
        """Return the child's pid, which the kernel translates out of any namespace."""
        greeting, extras, *_ = self.channel.recvmsg(1, socket.CMSG_SPACE(_CREDENTIALS.size))
        if not greeting:
            cause = os.read(self.output, 2000).decode(errors="replace")
            self.close()
            if not cause:
                raise Disturbed("A new process was ended from outside.")
            raise SandboxError(f"Student code cannot be confined on this host: {cause}")
        return int(_CREDENTIALS.unpack(extras[0][2])[0])

    def ask(self, requests: list[Request], allowance: Allowance) -> Reply:
        # Laying out the files runs none of their code, and is not charged to it.
        if requests[-1][0] != "start" and allowance.limits.memory_mb != self.memory_mb:
            self.memory_mb = allowance.limits.memory_mb
            used = usage.threads_and_memory(self.pid)[1]
            self.memory_limit = used + self.memory_mb * MEGABYTE
            self.memory_ceiling = self.memory_ceiling or used + self.limits.memory_mb * MEGABYTE
            file_size = int(self.limits.disk_mb * MEGABYTE)
            requests = [("limit", self.memory_limit, self.memory_ceiling, file_size), *requests]
        return self._exchange(requests, allowance)

    def _exchange(self, requests: list[Request], allowance: Allowance) -> Reply:
        tag, sent = frame(requests)
        unsent = memoryview(sent)
        received = bytearray()
        printed, asleep, waited = 0, 0.0, 0.0
        ticked = time.monotonic()
        cpu_before, disk_before = usage.cpu_seconds(self.pid), self.disk_used
        used_before = self.seconds_used
        while True:
            if unsent:
                unsent = self._send(unsent)
            for fd, events in self.poller.poll(_TICK * 1000):
                if fd == self.output:
                    printed += self._drain_output()
                elif events != select.POLLOUT:
                    received += self._receive()
            done = _is_whole(received, tag, allowance)
            now = time.monotonic()
            if not done and now - ticked < _TICK:
                continue
            if not done and usage.is_asleep(self.pid):
                asleep += min(now - ticked, 2 * _TICK)
            waited += min(now - ticked, 1)  # a longer gap is the grader's, as after Ctrl-Z
            ticked = now
            spent = usage.cpu_seconds(self.pid) - cpu_before + asleep
            self.seconds_used = used_before + spent
            if printed > allowance.limits.output_mb * MEGABYTE:
                raise Stopped.over("output", allowance.limits)
            if spent > _QUICK or now - self.inspected > 10 * _TICK:
                self._inspect(allowance.limits, disk_before, done)
            if spent > allowance.seconds:
                raise Stopped(Failure(FailureKind.TIME, allowance.seconds), self._stack(done))
            if done:
                try:
                    said = open_reply(bytes(received[HEADER.size :]))
                except wire.Malformed:
                    raise Stopped.garbled() from None
                return Reply(said, printed > 0, self.is_short_of_disk)
            if waited > _WALL_FACTOR * (allowance.seconds + 1):
                raise Disturbed(f"The code got only {spent:.1f} s of CPU in {waited:.0f} s.")

    def _stack(self, done: bool) -> bytes:
        """Have the child print where it is. It may be deaf, so the wait is short."""
        stack, deadline = b"", time.monotonic() + _STACK_SECONDS
        with contextlib.suppress(OSError):
            os.kill(self.pid, signal.SIGURG)
            while not done and not stacks.is_whole(stack) and time.monotonic() < deadline:
                if select.POLLIN & dict(self.poller.poll(_TICK * 1000)).get(self.output, 0):
                    stack = stack[-MEGABYTE:] + os.read(self.output, 1 << 16)
        return stack

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            rest = unsent[self.channel.send(unsent) :]
        except BlockingIOError:
            rest = unsent
        except ConnectionError:
            raise self._death() from None
        self.poller.modify(self.channel, select.POLLIN | (select.POLLOUT if rest else 0))
        return rest

    def _receive(self) -> bytes:
        try:
            chunk = self.channel.recv(1 << 16)
        except ConnectionError:
            chunk = b""
        if not chunk:
            raise self._death()
        return chunk

    def _drain_output(self) -> int:
        """Count and discard what was printed. One read empties a pipe."""
        if not (size := len(os.read(self.output, 1 << 16))):
            self.poller.unregister(self.output)
        return size

    def _inspect(self, limits: Limits, disk_before: int, done: bool) -> None:
        self.inspected = time.monotonic()
        threads, memory = usage.threads_and_memory(self.pid)
        if threads > MAX_THREADS:
            raise Stopped.over("threads", limits)
        if 0 < self.memory_limit < memory:  # it may raise its limit as far as the ceiling
            raise Stopped.over("memory", limits)
        # Code that swallows its MemoryError would otherwise starve the answers after it.
        if done and 0 < self.memory_ceiling < memory + 4 * MEGABYTE:
            raise Stopped.over("memory", self.limits)
        files, self.disk_used = usage.files_and_bytes(self.pid, self.parent.scratch)
        if self.disk_used and usage.free_bytes(self.parent.scratch) < MEGABYTE:
            self.is_short_of_disk = True
        if files > MAX_FILES:
            raise Stopped.over("files", limits)
        if self.disk_used >= self.limits.disk_mb * MEGABYTE:
            raise Stopped.over("disk", self.limits)
        if self.disk_used - disk_before >= limits.disk_mb * MEGABYTE:
            raise Stopped.over("disk", limits)

    def _death(self) -> Stopped | Disturbed:
        was_ending = usage.is_ending(self.pid)  # or else it only closed its channel
        self.close()
        code = os.waitstatus_to_exitcode(self.status or 0)
        if was_ending and -code in _FROM_OUTSIDE:
            return Disturbed(
                f"The code's process was ended from outside ({signal.Signals(-code).name}). "
                "If the host ran out of memory, lower --jobs."
            )
        if code >= 0:
            return Stopped(Failure(FailureKind.ENDED, detail=str(code)))
        if code == -signal.SIGKILL:
            return Stopped.garbled()
        names = {one.value: one.name for one in signal.Signals}
        return Stopped(Failure(FailureKind.CRASHED, detail=names.get(-code, str(-code))))

    def close(self) -> None:
        if self.status is None:
            try:
                self.status = self.parent.end_child()
            finally:
                self.status = self.status or 0
                self.channel.close()
                self.output_pipe.close()


def _is_whole(received: bytearray, tag: bytes, allowance: Allowance) -> bool:
    if not tag.startswith(received[: len(tag)]):
        raise Stopped.garbled()
    if len(received) < HEADER.size:
        return False
    length: int = HEADER.unpack_from(received)[1]
    if length > allowance.reply_bytes:
        raise Stopped.over("result", allowance.limits)
    return len(received) >= HEADER.size + length
