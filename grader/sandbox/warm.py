"""The grader's end of a warm parent."""

import io
import os
import pickle
import shutil
import socket
import subprocess
from typing import Any

from grader.errors import SandboxError
from grader.sandbox import launch
from grader.sandbox.backends import Backend
from grader.sandbox.process import Disturbed

_LOST = "The sandbox's own process was ended from outside."


class WarmParent:
    """Has at most one live child, so its children can take turns in one scratch folder."""

    def __init__(self, backend: Backend, setup: dict[str, Any], keep_open: int) -> None:
        site = backend.new_site()
        if site.setup.get("files_confined_by") == "wrapper" and not site.wrapper:
            raise SandboxError(f"The sandbox could not start: {backend.name} gave no command.")
        self.scratch = site.scratch
        self.libraries: frozenset[str] = setup["libraries"]
        self.ready = False
        self.spare: tuple[socket.socket, io.FileIO] | None = None
        self.control, far_control = socket.socketpair()
        # A pipe, as a child's output is: Python learns only once whether a stream can seek.
        self.log, far_log = map(
            io.FileIO, os.pipe2(os.O_NONBLOCK | os.O_CLOEXEC), "rw", strict=False
        )
        with far_control, far_log:
            fd = far_control.fileno()
            inherited = (fd, keep_open)
            self.process = subprocess.Popen(
                site.wrapper + launch.command("parent", fd, backend.policy.import_path),
                env=launch.environment(str(site.scratch)),
                cwd=site.scratch,
                stdin=subprocess.DEVNULL,
                stdout=far_log,
                stderr=far_log,
                pass_fds=inherited,
                start_new_session=True,  # it outlives Ctrl-C just long enough to end its child
            )
        self.control.sendall(pickle.dumps(setup | site.setup | {"inherited": inherited}))

    def take_child(self) -> tuple[socket.socket, io.FileIO]:
        """Return the channel and the output of a child that has run nothing yet."""
        if not self.ready:
            self._await_imports()
        child, self.spare = self.spare or self._fork(), None
        return child

    def _fork(self) -> tuple[socket.socket, io.FileIO]:
        channel, far_channel = socket.socketpair()
        output, far_output = map(io.FileIO, os.pipe(), "rw", strict=False)
        channel.setsockopt(socket.SOL_SOCKET, socket.SO_PASSCRED, 1)
        with far_channel, far_output:
            try:
                socket.send_fds(self.control, [b"F"], [far_channel.fileno(), far_output.fileno()])
            except OSError as error:
                raise Disturbed(_LOST) from error
        return channel, output

    def _await_imports(self) -> None:
        try:
            self.ready = bool(self.control.recv(1))
        except ConnectionError:
            self.ready = False
        if not self.ready:
            if self.process.wait() < 0:
                raise Disturbed(_LOST)
            cause = (self.log.read() or b"").decode(errors="replace").strip()
            # A broken library holds back only the submissions that import it.
            kind = Disturbed if self.libraries - {"random"} else SandboxError
            raise kind(f"The sandbox could not start:\n{cause}")
        self._empty_scratch()

    def end_child(self) -> int:
        """Kill the child, remove what it wrote, and return its wait status."""
        try:
            self.control.sendall(b"E")
            status = self.control.recv(4, socket.MSG_WAITALL)
        except OSError as error:
            raise Disturbed(_LOST) from error
        if not status:
            raise Disturbed(_LOST)
        self._empty_scratch()
        self.spare = self._fork()  # it gets ready while the grader judges
        return int.from_bytes(status)

    def _empty_scratch(self) -> None:
        try:
            for entry in os.scandir(self.scratch):
                if not entry.is_dir(follow_symlinks=False):
                    os.unlink(entry)
                else:  # rm, unlike shutil.rmtree, takes any depth
                    subprocess.run([shutil.which("rm") or "/bin/rm", "-rf", entry.path], check=True)
        except (OSError, subprocess.CalledProcessError) as error:
            self.control.close()  # no other child may start among these files
            raise Disturbed(f"The scratch folder could not be emptied: {error}") from error

    def close(self) -> None:
        self.control.close()
        for end in self.spare or ():
            end.close()
        self.log.close()
        if not self.ready:
            self.process.kill()
        self.process.wait()
