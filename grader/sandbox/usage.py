"""Measures a child from outside, where it cannot lie."""

import contextlib
import ctypes
import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from grader.sandbox.process import MAX_FILES

_DELETED_MAPPING = re.compile(rb"(?m)^\S+ \S+ \S+ \S+ (\d+) +(/.*) \(deleted\)$")
_PF_EXITING = 0x4


def cpu_seconds(pid: int) -> float:
    # The clock id that clock_getcpuclockid(3) would return.
    return time.clock_gettime((~pid << 3) | 2)


def _status(path: str) -> list[bytes]:
    """The fields of a /proc stat file, from the third (the state) on."""
    with open(path, "rb", buffering=0) as file:
        return file.read(2048).rpartition(b")")[2].split()


def threads_and_memory(pid: int) -> tuple[int, int]:
    fields = _status(f"/proc/{pid}/stat")
    return int(fields[17]), int(fields[20])


def is_ending(pid: int) -> bool:
    with contextlib.suppress(OSError, IndexError):
        return bool(int(_status(f"/proc/{pid}/stat")[6]) & _PF_EXITING)
    return True


def is_asleep(pid: int) -> bool:
    """Whether every thread waits by choice, and not for a core or a disk."""
    with contextlib.suppress(OSError, IndexError):
        tasks = os.listdir(f"/proc/{pid}/task")
        return all(_status(f"/proc/{pid}/task/{task}/stat")[0] in b"STZ" for task in tasks)
    return False


def free_bytes(folder: Path) -> int:
    disk = os.statvfs(folder)
    # A file system that reports no size, as some virtual ones do, is not full.
    return disk.f_bavail * disk.f_frsize if disk.f_blocks else sys.maxsize


def files_and_bytes(pid: int, scratch: Path) -> tuple[int, int]:
    """Count the scratch folder, and files that are deleted but still in use."""
    files = size = 0
    folders = [str(scratch)]
    while folders and files <= MAX_FILES:
        try:
            entries = list(os.scandir(folders.pop()))
        except FileNotFoundError, NotADirectoryError:
            continue
        except OSError:  # nested too deep to be counted
            return MAX_FILES + 1, size
        for entry in entries:
            files += 1
            with contextlib.suppress(FileNotFoundError):
                if entry.is_dir(follow_symlinks=False):
                    folders.append(entry.path)
                else:
                    size += entry.stat(follow_symlinks=False).st_size
    with _as_owner_of(scratch), contextlib.suppress(OSError):
        held = _deleted_but_open(pid)
        with open(f"/proc/{pid}/maps", "rb") as maps:
            mappings = _DELETED_MAPPING.findall(maps.read())
        inside = os.fsencode(f"/{scratch.name}/")
        mapped = {int(inode) for inode, path in mappings if inside in path}
        size += sum(held.values())
        # Their sizes cannot be seen. Python keeps a mapped file open, except while closing it.
        if len(mapped - held.keys()) > 2 and len(mapped - _deleted_but_open(pid).keys()) > 2:
            files += MAX_FILES + 1
    return files, size


def _deleted_but_open(pid: int) -> dict[int, int]:
    """The size of each, by inode."""
    sizes = {}
    for descriptor in os.scandir(f"/proc/{pid}/fd"):
        with contextlib.suppress(OSError):
            status = descriptor.stat()
            if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                sizes[status.st_ino] = status.st_size
    return sizes


@contextlib.contextmanager
def _as_owner_of(scratch: Path) -> Iterator[None]:
    """Root in a container may look into a jailed child only under that child's own id."""
    if (owner := os.stat(scratch).st_uid) == (own := os.geteuid()):
        yield
        return
    libc = ctypes.CDLL(None)
    group = libc.setfsgid(owner)  # these act on the calling thread alone
    libc.setfsuid(owner)
    try:
        yield
    finally:
        libc.setfsuid(own)
        libc.setfsgid(group)
