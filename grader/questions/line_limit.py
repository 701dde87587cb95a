"""Stops an endless loop in the author's code by counting lines, as is the same on every machine."""

import os
import sys
import sysconfig
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

# How many of their lines run depends on what they have loaded or cached before.
_LIBRARIES = (
    "<frozen",
    f"{Path(__file__).parents[1]}{os.sep}",
    *(f"{sysconfig.get_path(name)}{os.sep}" for name in ("stdlib", "purelib", "platlib")),
)


@contextmanager
def line_limit(lines: int, stop: type[BaseException]) -> Iterator[None]:
    def count(frame: Any, event: str, argument: Any) -> Callable[..., Any]:
        nonlocal lines
        if (lines := lines - 1) < 0:
            raise stop
        return count

    def on_call(frame: Any, event: str, argument: Any) -> Callable[..., Any] | None:
        return None if frame.f_code.co_filename.startswith(_LIBRARIES) else count

    previous = sys.gettrace()
    sys.settrace(on_call)
    try:
        yield
    finally:
        sys.settrace(previous)
