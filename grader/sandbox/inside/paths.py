"""Leads a path from the student's own computer to the file that was declared or handed in."""

import builtins
import contextlib
import io
import os
import re
import sys
from collections.abc import Callable, Iterable
from itertools import takewhile
from operator import eq
from typing import Any

from . import lacks

_COLAB = "/content"  # its working folder
_LIBRARIES = tuple(sys.path)


class Layout:
    """Where the running file's data lies. Paths are looked up only once they have failed."""

    def __init__(self) -> None:
        self.folder = self.home = ""
        self.declared: Iterable[str] = ()  # relative to `home`
        self.handed_in: Iterable[str] = ()  # relative to `folder`

    def for_writing(self, path: str) -> str | None:
        is_colab = f"{path}/".startswith(f"{_COLAB}/")
        return self.home + path.removeprefix(_COLAB) if is_colab else None

    def for_reading(self, path: str) -> str | None:
        if (own := self.for_writing(path)) and os.access(own, os.F_OK):
            return own
        files = [os.path.join(self.home, name) for name in self.declared]
        files += [os.path.join(self.folder, name) for name in self.handed_in]
        if self.is_foreign(path):
            folders = {os.path.dirname(file) for file in files} - {self.folder}
            return _best_match(path, files) or _best_match(path, sorted(folders))
        if found := _best_match(path, files):
            # The code may have meant a file that is not there yet, so this is only a guess.
            lacks.certain["file", path] = None
        return found

    def for_status(self, path: str) -> str | None:
        """In a folder that exists, code may be asking whether it has to make the file."""
        is_here = not self.is_foreign(path) and os.access(os.path.dirname(path) or ".", os.F_OK)
        return None if is_here else self.for_reading(path)

    def for_entering(self, path: str) -> str | None:
        """An unknown folder on another computer is taken for the one that holds the work."""
        is_elsewhere = self.is_foreign(path) or path.startswith(("drive/", "gdrive/"))
        return (self.for_reading(path) or self.home) if is_elsewhere else None

    def is_foreign(self, path: str) -> bool:
        is_outside = not f"{os.path.abspath(path)}{os.sep}".startswith(self.folder + os.sep)
        return is_outside or bool(re.search(r"\\|^[A-Za-z]:", path))


layout = Layout()


def _steps(path: str) -> list[str]:
    return re.split(r"[/\\]+", path.casefold().rstrip("/\\"))[::-1]


def _best_match(path: str, known: list[str]) -> str | None:
    """The one that ends most like `path`. Among equals, the nearest to the running file."""
    wanted = _steps(path)
    ranked = {
        (
            len(list(takewhile(bool, map(eq, wanted, _steps(one), strict=False)))),
            one.startswith(layout.home),
            one,
        )
        for one in known
        if one.casefold().endswith(wanted[0])
    }
    best = max(ranked, default=None)
    if best is None or not best[0] or sum(rank[:2] == best[:2] for rank in ranked) > 1:
        return None
    return best[2]


class _Redirected:
    """An object, since a function would become a method of any class that stored it."""

    def __init__(self, real: Callable[..., Any], locate: Callable[[str], str | None]) -> None:
        self.__wrapped__, self.locate, self.__name__ = real, locate, real.__name__

    def __call__(self, /, *arguments: Any, **options: Any) -> Any:
        try:
            return self.__wrapped__(*arguments, **options)
        except OSError as error:
            if not (found := self._find(error, arguments, options)):
                raise
        return self.__wrapped__(found, *arguments[1:], **options)

    def _find(self, error: OSError, arguments: Any, options: dict[str, Any]) -> str | None:
        path = error.filename if arguments and layout.folder else None
        path = os.fspath(path) if isinstance(path, os.PathLike) else path
        if not isinstance(path, str) or not path or path.startswith(_LIBRARIES):
            return None
        if isinstance(error, FileExistsError | IsADirectoryError) or options.get("dir_fd"):
            return None
        mode = arguments[1] if len(arguments) > 1 else options.get("mode")
        is_writing = isinstance(mode, str) and "r" not in mode
        if not (found := (layout.for_writing if is_writing else self.locate)(path)):
            lacks.probed["file", path] = None
        return found


def redirect() -> None:
    vars(builtins)["open"] = vars(io)["open"] = _Redirected(open, layout.for_reading)
    with contextlib.suppress(KeyError, AttributeError):  # `loadtxt` has kept the real one
        sys.modules["numpy.lib._datasource"]._file_openers._file_openers[None] = open
    for name, locate in {
        "stat": layout.for_status,
        "lstat": layout.for_status,
        "listdir": layout.for_status,
        "scandir": layout.for_status,
        "chdir": layout.for_entering,
        "mkdir": layout.for_writing,
    }.items():
        setattr(os, name, _Redirected(getattr(os, name), locate))
