"""Measures a child from outside, where it cannot lie."""

import contextlib
import os
import stat
import time
from pathlib import Path

from grader.sandbox.process import MAX_FILES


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


def is_asleep(pid: int) -> bool:
    """Whether every thread waits by choice, and not for a core or a disk."""
    with contextlib.suppress(OSError, IndexError):
        tasks = os.listdir(f"/proc/{pid}/task")
        return all(_status(f"/proc/{pid}/task/{task}/stat")[0] in b"STZ" for task in tasks)
    return False


def files_and_bytes(pid: int, scratch: Path) -> tuple[int, int]:
    """Count the scratch folder, and files that are deleted but still open."""
    files = size = 0
    folders = [str(scratch)]
    while folders and files <= MAX_FILES:
        try:
            entries = list(os.scandir(folders.pop()))
        except (FileNotFoundError, NotADirectoryError):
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
    with contextlib.suppress(OSError):
        for descriptor in os.scandir(f"/proc/{pid}/fd"):
            with contextlib.suppress(OSError):
                status = descriptor.stat()
                if stat.S_ISREG(status.st_mode) and status.st_nlink == 0:
                    size += status.st_size
    return files, size
