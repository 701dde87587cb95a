"""Notices what code asked for and did not get here, even if it caught the error."""

import errno
import os
import re
from collections.abc import Iterable
from typing import Any

from .removed import removed_interface

Lack = tuple[str, str]  # a kind and a name

_FILE_ERRORS = (errno.EACCES, errno.EROFS)

certain: dict[Lack, None] = {}  # an ordered set, as is the next
probed: dict[Lack, None] = {}  # libraries look for many things that they can do without


class MissingModules:
    """Last among the finders, so it is asked only for what does not exist."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> None:
        probed["import", name] = None


def note_error(error: BaseException) -> None:
    """Look at an error that ended a statement or a call, and at the few that led to it."""
    for _ in range(10):
        if lack := _lack_behind(error):
            certain[lack] = None
        if (earlier := error.__cause__ or error.__context__) is None:
            return
        error = earlier


def _lack_behind(error: BaseException) -> Lack | None:
    frame, trace = None, error.__traceback__
    while trace is not None:
        frame, trace = trace.tb_frame, trace.tb_next
    module = str(frame and frame.f_globals.get("__name__"))
    if isinstance(error, ImportError):
        # A name that the student's own module lacks is their own slip.
        is_own = str(error.path).startswith(os.environ.get("HOME", "\0"))
        if is_own or str(error).startswith("lazy import of "):  # which only says where that stood
            return None
        return "import", ".".join(filter(None, [error.name, getattr(error, "name_from", "")]))
    if frame and module == "numpy" and isinstance(error, AttributeError):
        lists, name = frame.f_globals, frame.f_locals.get("attr")  # in its `__getattr__`
        dropped = [*lists.get("__expired_attributes__", ()), *lists.get("__former_attrs__", ())]
        if name in dropped:
            return "removed", f"numpy.{name}"
    if frame and (interface := removed_interface(error, frame)) is not None:
        return "removed", interface
    is_unlinked = type(error) is RuntimeError and "is not linked with support" in str(error)
    if module.startswith("torch.cuda") or is_unlinked:
        return "gpu", ""
    if isinstance(error, KeyError) and module == "os":
        return "variable", str(error.args[0])
    if not isinstance(error, OSError):
        return None
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return "disk", ""
    if module == "socket":
        return "network", ""
    if module.startswith("multiprocessing"):
        return "process", ""
    if isinstance(error, FileNotFoundError) or error.errno in _FILE_ERRORS:
        missed = (name for kind, name in probed if kind == "file" and name in str(error))
        return "file", str(error.filename or next(missed, ""))
    return None


def first(sources: Iterable[str], cases: Iterable[bytes]) -> Lack | None:
    """The lack to report. A file that a case names may be missing on purpose."""
    meant = [lack for lack in list(probed)[:1000] if _is_spelled_out(*lack, sources)]
    for kind, name in sorted([*certain, *meant], key=lambda lack: not lack[1]):  # named ones first
        spelling = name.encode(errors="replace")
        if kind != "file" or not name or not any(spelling in case for case in cases):
            return kind, name[:1000]
    return None


def _is_spelled_out(kind: str, name: str, sources: Iterable[str]) -> bool:
    if kind == "import":
        pattern = rf"(?:import|from|,)\s+{re.escape(name)}\b"
    elif os.access(name, os.F_OK):  # the code has made it since
        return False
    else:
        name = re.split(r"[/\\]", name.rstrip("/\\"))[-1]
        pattern = rf"""(?:['"/\\]|%run ){re.escape(name)}(?:['"/\\]|$)"""
    return any(name in source and re.search(pattern, source, re.M) for source in sources)
