"""The grader's end of a warm parent."""

import io
import os
import pickle
import shutil
import socket
import subprocess
import tempfile
from typing import Any

from grader.errors import SandboxError
from grader.sandbox import launch
from grader.sandbox.backends import Backend


class ParentLost(Exception):
    """Something outside the grader ended the warm parent. No student is at fault."""


class WarmParent:
    """Has at most one live child, so its children can take turns in one scratch folder."""

    def __init__(self, backend: Backend, setup: dict[str, Any], keep_open: int) -> None:
        site = backend.new_site()
        self.scratch = site.scratch
        self.ready = False
        self.spare: tuple[socket.socket, io.FileIO] | None = None
        self.control, far_control = socket.socketpair()
        self.log = tempfile.TemporaryFile()  # noqa: SIM115
        with far_control:
            fd = far_control.fileno()
            self.process = subprocess.Popen(
                site.wrapper + launch.command("parent", fd, backend.policy.import_path),
                env=launch.environment(str(site.scratch)),
                cwd=site.scratch,
                stdin=subprocess.DEVNULL,
                stdout=self.log,
                stderr=self.log,
                pass_fds=(fd, keep_open),
                start_new_session=True,  # it outlives Ctrl-C just long enough to end its child
            )
        self.control.sendall(pickle.dumps(setup | site.setup))

    def take_child(self) -> tuple[socket.socket, io.FileIO]:
        """Return the channel and the output of a child that has run nothing yet."""
        if not self.ready:
            self._await_imports()
        child, self.spare = self.spare or self._fork(), None
        return child

    def _fork(self) -> tuple[socket.socket, io.FileIO]:
        channel, far_channel = socket.socketpair()
        output, far_output = map(io.FileIO, os.pipe(), "rw")
        channel.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        with far_channel, far_output:
            try:
                socket.send_fds(self.control, [b"F"], [far_channel.fileno(), far_output.fileno()])
            except OSError as error:
                raise ParentLost from error
        return channel, output

    def _await_imports(self) -> None:
        try:
            self.ready = bool(self.control.recv(1))
        except ConnectionError:
            self.ready = False
        if not self.ready:
            if self.process.wait() < 0:
                raise ParentLost
            self.log.seek(0)
            cause = self.log.read().decode(errors="replace").strip()
            raise SandboxError(f"The sandbox could not start:\n{cause}")
        self._empty_scratch()

    def end_child(self) -> int:
        """Kill the child, remove what it wrote, and return its wait status."""
        try:
            self.control.sendall(b"E")
            status = self.control.recv(4, socket.MSG_WAITALL)
        except OSError as error:
            raise ParentLost from error
        if not status:
            raise ParentLost
        self._empty_scratch()
        self.spare = self._fork()  # it gets ready while the grader judges
        return int.from_bytes(status)

    def _empty_scratch(self) -> None:
        for entry in os.scandir(self.scratch):
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
            else:  # rm, unlike shutil.rmtree, takes any depth
                subprocess.run([shutil.which("rm") or "/bin/rm", "-rf", entry.path], check=True)

    def close(self) -> None:
        self.control.close()
        for end in self.spare or ():
            end.close()
        self.log.close()
        if not self.ready:
            self.process.kill()
        self.process.wait()
