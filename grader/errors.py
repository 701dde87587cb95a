"""Failures that stop a command. A student's failure is a verdict, never one of these."""

from collections.abc import Iterator
from contextlib import contextmanager

from grader.messages import show, words_of


class GraderError(Exception):
    """The command cannot run. The message names the cause; the exit status is 2."""


class CourseError(GraderError):
    """A fault in grader.yaml, a spec or a reference."""


class SandboxError(GraderError):
    """Student code cannot be confined on this host."""


@contextmanager
def errors_in(language: str) -> Iterator[None]:
    """A GraderError that leaves this block says its message in the student's language."""
    try:
        yield
    except GraderError as error:
        error.args = (show(words_of(error), language),)
        raise
