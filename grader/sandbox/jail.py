"""A root folder that holds the readable files and nothing else, made without mounting."""

import contextlib
import os
import shutil
import stat
from pathlib import Path

from grader.sandbox.policy import DEVICES, TIME_ZONES, Policy

# No import reads these, and they are a large share of an installation's files.
_UNUSED_SUFFIXES = (".a", ".h", ".hpp", ".opt-1.pyc", ".opt-2.pyc")


def build_jail(jail: Path, policy: Policy) -> None:
    # Of a system folder only the shared libraries are needed, not every program's plug-ins.
    whole = tuple(os.path.realpath(path) for path in (*policy.import_path, *TIME_ZONES))
    stdlib_sites = {os.path.join(path, "site-packages") for path in whole}.difference(whole)
    mask = os.umask(0o022)
    try:
        (jail / "dev").mkdir(parents=True)
        (jail / "scratch").mkdir(mode=0o711)
        pending = list(policy.readable)
        for path in pending:
            os.makedirs(f"{jail}{os.path.dirname(path)}", exist_ok=True)
        while pending:
            path = pending.pop()
            status = os.lstat(path)
            if not stat.S_ISDIR(status.st_mode):
                _mirror(path, f"{jail}{path}", status)
            elif path not in stdlib_sites and _is_needed(path, whole, policy):
                os.mkdir(f"{jail}{path}")
                names = (name for name in os.listdir(path) if not name.endswith(_UNUSED_SUFFIXES))
                pending += (os.path.join(path, name) for name in names)
        for link, target in policy.aliases.items():
            os.makedirs(f"{jail}{os.path.dirname(link)}", exist_ok=True)
            os.symlink(target, f"{jail}{link}")
        for device in DEVICES:
            # Some containers forbid device files; Python itself needs none of them.
            with contextlib.suppress(PermissionError):
                os.mknod(f"{jail}{device}", stat.S_IFCHR, os.stat(device).st_rdev)
                os.chmod(f"{jail}{device}", 0o666)
    finally:
        os.umask(mask)


def _is_needed(folder: str, whole: tuple[str, ...], policy: Policy) -> bool:
    return (
        folder.startswith(whole)
        or any(path.startswith(folder + "/") for path in whole)
        or folder in policy.readable
        or "blas" in folder
        or "lapack" in folder
    )


def _mirror(source: str, copy: str, status: os.stat_result) -> None:
    if stat.S_ISLNK(status.st_mode):
        os.symlink(os.readlink(source), copy)
    elif stat.S_ISREG(status.st_mode):
        # A hard link shares its mode and owner, so it serves only where those are safe.
        if status.st_mode & 0o006 == 0o004 and status.st_uid < 50_000:
            with contextlib.suppress(OSError):
                os.link(source, copy)
                return
        shutil.copyfile(source, copy)
        os.utime(copy, ns=(status.st_atime_ns, status.st_mtime_ns))  # keeps .pyc files valid
