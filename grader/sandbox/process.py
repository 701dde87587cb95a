"""What the grader needs of a student's process, confined or not."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from grader.errors import GraderError
from grader.results import Verdict
from grader.spec import Limits

MEGABYTE = 1 << 20
MAX_THREADS = 500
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


class Disturbed(GraderError):
    """Something on the host ended or hindered a process. No student is at fault."""


class Stopped(Exception):
    """The process is of no further use. `cause` completes "The statement ..."."""

    def __init__(self, verdict: Verdict, cause: str) -> None:
        super().__init__(cause)
        self.verdict = verdict
        self.cause = cause

    @classmethod
    def timeout(cls) -> "Stopped":
        return cls(Verdict.TIMEOUT, "ran out of time")

    @classmethod
    def garbled(cls) -> "Stopped":
        return cls(Verdict.ERROR, "wrote to or closed a file that belongs to the grader")

    @classmethod
    def over(cls, resource: str, limits: Limits) -> "Stopped":
        causes = {
            "memory": f"used more than {limits.memory_mb} MB of memory",
            "output": f"printed more than {limits.output_mb:g} MB",
            "disk": f"wrote more than {limits.disk_mb:g} MB to files",
            "files": "made or opened too many files",
            "threads": f"started more than {MAX_THREADS} threads",
            "processes": "tried to start another process, which is not allowed",
            "result": "produced a far larger value than the question asks for",
        }
        return cls(Verdict.LIMIT, causes[resource]) if resource in causes else cls.garbled()


class Process(Protocol):
    seconds_used: float

    def ask(self, requests: list[Request], allowance: Allowance) -> Reply:
        """Send requests of `inside.runner` and wait for their one reply, or raise Stopped."""

    def close(self) -> None: ...


# Starts a fresh process, with the named libraries of `inside.libraries` imported.
Starter = Callable[[frozenset[str], Limits], Process]
