"""What the grader needs of a student's process, confined or not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from grader.errors import GraderError
from grader.sandbox.failures import Stopped as Stopped
from grader.spec import Limits

MEGABYTE = 1 << 20
MAX_FILES = 5000

Request = tuple[Any, ...]  # a verb and its arguments


@dataclass(frozen=True)
class Allowance:
    """What one request may use."""

    seconds: float
    limits: Limits
    reply_bytes: int = MEGABYTE


@dataclass(frozen=True)
class Reply:
    value: Any  # plain data, but otherwise untrusted
    printed: bool
    is_short_of_disk: bool = False  # the host has less room than the code is allowed to use


class Disturbed(GraderError):
    """Something on the host ended or hindered a process. No student is at fault."""


class Process(Protocol):
    seconds_used: float

    def ask(self, requests: list[Request], allowance: Allowance) -> Reply:
        """Send requests of `inside.runner` and wait for their one reply, or raise Stopped."""

    def close(self) -> None: ...


# Starts a fresh process, with the named libraries of `inside.libraries` imported.
Starter = Callable[[frozenset[str], Limits], Process]
