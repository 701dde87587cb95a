"""Finds the place in the author's tests that a request comes from."""

import os
import sys
from typing import NamedTuple

from grader.sandbox.inside import bridge

_OURS = (os.path.dirname(__file__), os.path.dirname(bridge.__file__))
_ASSERTING = ("unittest", "_pytest", "numpy.testing", "numpy._core.numeric", "pandas._testing")


class Site(NamedTuple):
    place: tuple[str, str, int, int]  # as in a Step
    is_in_assertion: bool  # a library's check asks, not the test's own expression
    is_explaining: bool  # pytest asks, to word a failure


def current_site(folder: str) -> Site:
    outermost, place, caller, is_explaining = "", None, None, False
    frame = sys._getframe(1)
    while frame := frame.f_back:  # type: ignore[assignment]
        code = frame.f_code
        if code.co_filename.startswith(_OURS):
            continue
        module = frame.f_globals.get("__name__", "")
        caller = caller or module
        if code.co_filename.startswith((folder, "<doctest")):
            outermost = code.co_qualname
            place = place or (code.co_filename.removeprefix(folder), frame.f_lineno, frame.f_lasti)
        elif place is None:
            is_explaining |= module.startswith("_pytest.assertion")
    is_in_assertion = str(caller).startswith(_ASSERTING)
    return Site((outermost, *(place or ("", 0, 0))), is_in_assertion, is_explaining)
