"""Why student code gave no value, and what it lacked."""

import builtins
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

from grader.intake.places import Place
from grader.messages import Words
from grader.results import Verdict
from grader.spec import Limits

MAX_THREADS = 500


class FailureKind(StrEnum):
    SYNTAX = auto()
    RAISED = auto()
    EXITED = auto()
    ASKED_FOR_INPUT = auto()
    ENDED = auto()
    CRASHED = auto()
    GARBLED = auto()
    NOT_PLAIN = auto()
    TIME = auto()
    TOTAL_TIME = auto()
    NO_TIME_LEFT = auto()
    MEMORY = auto()
    OUTPUT = auto()
    DISK = auto()
    FILES = auto()
    THREADS = auto()
    PROCESSES = auto()
    RESULT = auto()


_VERDICTS = {
    FailureKind.NOT_PLAIN: Verdict.INVALID,
    **dict.fromkeys(
        (FailureKind.TIME, FailureKind.TOTAL_TIME, FailureKind.NO_TIME_LEFT), Verdict.TIMEOUT
    ),
    **dict.fromkeys((FailureKind.MEMORY, FailureKind.OUTPUT, FailureKind.DISK), Verdict.LIMIT),
    **dict.fromkeys((FailureKind.FILES, FailureKind.THREADS), Verdict.LIMIT),
    **dict.fromkeys((FailureKind.PROCESSES, FailureKind.RESULT), Verdict.LIMIT),
}


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    limit: float = 0  # the one that was passed, in its own unit
    # Student code can choose all that follows.
    error: str = ""  # the exception's class
    detail: Words = ""  # its text; or an exit status, a signal or the name of a type
    place: Place | None = None
    stuck_at: Place | None = None  # where time ran out, unless that is `place`
    undefined: str = ""  # the name behind a NameError

    @property
    def verdict(self) -> Verdict:
        return _VERDICTS.get(self.kind, Verdict.ERROR)

    @property
    def discreet(self) -> Failure:
        """What may be told after a hidden input. Even a line number could spell out part of one."""
        known = getattr(builtins, self.error, None)
        is_built_in = isinstance(known, type) and issubclass(known, BaseException)
        return Failure(self.kind, self.limit, self.error if is_built_in else "")


class Stopped(Exception):
    """The process is of no further use."""

    def __init__(self, failure: Failure, stack: bytes = b"") -> None:
        super().__init__(failure)
        self.failure = failure
        self.stack = stack  # after a timeout, what `faulthandler` printed

    @classmethod
    def garbled(cls) -> Stopped:
        return cls(Failure(FailureKind.GARBLED))

    @classmethod
    def over(cls, resource: str, limits: Limits) -> Stopped:
        amounts = {
            "memory": limits.memory_mb,
            "output": limits.output_mb,
            "disk": limits.disk_mb,
            "threads": MAX_THREADS,
            **dict.fromkeys(("files", "processes", "result"), 0),
        }
        if resource not in amounts:
            return cls.garbled()
        return cls(Failure(FailureKind(resource), amounts[resource]))


class LackKind(StrEnum):
    IMPORT = auto()
    REMOVED = auto()  # from a library, since an older version
    FILE = auto()
    NETWORK = auto()
    GPU = auto()
    VARIABLE = auto()
    PROCESS = auto()
    SHELL = auto()
    DISK = auto()


class Lack(NamedTuple):
    """Something that code asked for, which its author may have had and the grader has not."""

    kind: LackKind
    name: str = ""  # student code can choose it
