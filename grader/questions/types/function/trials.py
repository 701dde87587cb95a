"""Calls the author's code on inputs that the author never chose, so that it may never end."""

import contextlib
import io
import warnings
from collections.abc import Callable
from typing import Any

from grader.questions.line_limit import line_limit
from grader.questions.types.function.cases import run_trusted
from grader.sandbox.replies import Failure, Value

_MAX_LINES = 20_000


class Endless(BaseException):
    """Not an Exception, so that the author's code does not catch it."""


def try_trusted(function: Callable[..., Any], packed: bytes) -> Value | Failure:
    """Raises Endless."""
    quiet = contextlib.redirect_stdout(io.StringIO())
    with quiet, warnings.catch_warnings(action="ignore"), line_limit(_MAX_LINES, Endless):
        (outcome,) = run_trusted(function, [packed], watch=False)
    if isinstance(outcome, Failure) and outcome.error == Endless.__name__:
        raise Endless
    return outcome
