"""The ways to hold student code to the file policy, and the choice among them."""

import ctypes
import os
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from grader.errors import SandboxError
from grader.sandbox.launch import INSIDE, PYTHON
from grader.sandbox.policy import DEVICES, Policy

ELSEWHERE = """\
Grade in a Linux container instead. In a clone of grader, and then in the course:
    docker build -t grader .
    docker run --rm -v "${PWD}:/course" grader grade submissions
On Windows, WSL 2 also serves: run `wsl --install`, and install grader there."""


@dataclass
class Site:
    """Where one warm parent's children live."""

    scratch: Path  # as the grader sees it
    setup: dict[str, Any]  # for the parent; its "scratch" is as the children see it
    wrapper: list[str] = field(default_factory=list)


class Backend:
    """Confines nothing. The containment tests use it to show that each of them can fail."""

    name = "unconfined"

    def __init__(self, policy: Policy, root: Path) -> None:
        self.policy = policy
        self.root = root
        self.data = root / "data"  # the course's data files, as the grader sees them
        self.data_inside = self.data

    @staticmethod
    def obstacle() -> str | None:
        """Return why this host cannot use the backend."""
        return None

    def new_site(self) -> Site:
        scratch = tempfile.mkdtemp(dir=self.root)
        # Only this class itself confines nothing. Any other must say how it does.
        way = {"files_confined_by": "nothing"} if type(self) is Backend else {}
        return Site(Path(scratch), {"scratch": scratch} | way)


class Landlock(Backend):
    name = "landlock"

    @staticmethod
    def obstacle() -> str | None:
        import landlock

        ctypes.set_errno(0)  # the binding takes any errno, however old, for a failure
        try:
            landlock.landlock_abi_version()
        except OSError, ValueError:
            return "the kernel does not offer it (Linux 5.13 or later, with Landlock enabled)"
        return None

    def new_site(self) -> Site:
        site = super().new_site()
        readable = [*self.policy.readable, str(self.data)]
        site.setup["files_confined_by"] = "landlock"
        site.setup |= {"readable": readable, "listable": self.policy.listable, "devices": DEVICES}
        return site


class Bubblewrap(Backend):
    name = "bubblewrap"

    @staticmethod
    def _command() -> list[str]:
        isolation = ["--unshare-user", "--unshare-all", "--cap-drop", "ALL", "--new-session"]
        return [shutil.which("bwrap") or "bwrap", *isolation]

    @staticmethod
    def obstacle() -> str | None:
        if not shutil.which("bwrap"):
            return "bwrap is not installed"
        trial = [*Bubblewrap._command(), "--ro-bind", "/", "/", PYTHON, "-V"]
        done = subprocess.run(trial, capture_output=True, text=True)
        return (done.stderr.strip() or "bwrap failed") if done.returncode else None

    def new_site(self) -> Site:
        site = super().new_site()
        site.setup["files_confined_by"] = "wrapper"
        site.wrapper = self._command()
        for path in (*self.policy.readable, PYTHON, INSIDE, str(self.data)):
            site.wrapper += ["--ro-bind", path, path]
        for link, target in self.policy.aliases.items():
            site.wrapper += ["--symlink", target, link]
        for device in DEVICES:
            site.wrapper += ["--dev-bind", device, device]
        scratch = str(site.scratch)
        site.wrapper += ["--bind", scratch, scratch, "--remount-ro", "/", "--chdir", scratch]
        return site


class UnprivilegedUser(Backend):
    """For root in a plain container: a user of its own, in a root folder of libraries alone.

    A change of user by itself would leave every world-readable reference open.
    """

    name = "unprivileged user"
    _FIRST_UID = 50_000  # within the 65,536 ids that a rootless container maps

    def __init__(self, policy: Policy, root: Path) -> None:
        from grader.sandbox.jail import build_jail

        super().__init__(policy, root)
        self.jail = root / "jail"
        self.data, self.data_inside = self.jail / "data", Path("/data")
        build_jail(self.jail, policy)

    @staticmethod
    def obstacle() -> str | None:
        if os.geteuid() != 0:
            return "the grader is not running as root"
        uid = UnprivilegedUser._FIRST_UID
        trial = f"import os; os.chroot('/'); os.setgroups([]); os.setgid({uid}); os.setuid({uid})"
        if subprocess.run([PYTHON, "-S", "-c", trial], capture_output=True).returncode:
            return "root may not call chroot or change user here"
        return None

    def new_site(self) -> Site:
        # Making the folder claims the id, so no two live children share a user.
        for uid in range(self._FIRST_UID, 65_000):
            scratch = self.jail / "scratch" / str(uid)
            try:
                scratch.mkdir(mode=0o700)
            except FileExistsError:
                continue
            os.chown(scratch, uid, uid)
            jail = {"files_confined_by": "jail", "jail": str(self.jail), "uid": uid}
            return Site(scratch, {"scratch": f"/scratch/{uid}"} | jail)
        raise SandboxError("No user id is free for the sandbox.")


BACKENDS = (Landlock, Bubblewrap, UnprivilegedUser)


def choose_backend() -> type[Backend]:
    if sys.platform != "linux":
        raise SandboxError(f"Student code can be confined only on Linux.\n{ELSEWHERE}")
    obstacles = []
    for backend in BACKENDS:
        if not (obstacle := backend.obstacle()):
            return backend
        obstacles.append(f"  {backend.name}: {obstacle}")
    reasons = "\n".join(obstacles)
    raise SandboxError(f"Student code cannot be confined on this host.\n{reasons}\n{ELSEWHERE}")
