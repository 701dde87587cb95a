"""Why student code gave no value, as data, and the words for it."""

import builtins
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import NamedTuple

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


class _Wording(NamedTuple):
    verdict: Verdict
    bare: str
    detailed: str = ""  # for a failure that has its `detail`


_GRADABLE = "only numbers, text, arrays, lists, tuples, sets and dicts can be graded"
_WORDINGS = {
    FailureKind.SYNTAX: _Wording(
        Verdict.ERROR, "has a syntax error", "has {article} {error}: {detail}"
    ),
    FailureKind.RAISED: _Wording(Verdict.ERROR, "raised {error}", "raised {error}: {detail}"),
    FailureKind.EXITED: _Wording(Verdict.ERROR, "called exit() (SystemExit)"),
    FailureKind.ASKED_FOR_INPUT: _Wording(
        Verdict.ERROR, "called input(), but nobody types during grading (EOFError)"
    ),
    FailureKind.ENDED: _Wording(
        Verdict.ERROR, "ended the Python process", "ended the Python process (exit status {detail})"
    ),
    FailureKind.CRASHED: _Wording(Verdict.ERROR, "crashed Python", "crashed Python ({detail})"),
    FailureKind.GARBLED: _Wording(
        Verdict.ERROR, "wrote to or closed a file that belongs to the grader"
    ),
    FailureKind.NOT_PLAIN: _Wording(
        Verdict.INVALID,
        f"gave a value of the wrong type; {_GRADABLE}",
        f"gave {{detail}}; {_GRADABLE}",
    ),
    FailureKind.TIME: _Wording(
        Verdict.TIMEOUT,
        "ran out of time (the limit is {limit:g} s)",
        "ran out of time (the limit is {limit:g} s) at {detail}",
    ),
    FailureKind.TOTAL_TIME: _Wording(
        Verdict.TIMEOUT, "ran out of time (all the code together may take {limit:g} s)"
    ),
    FailureKind.NO_TIME_LEFT: _Wording(
        Verdict.TIMEOUT, "could not run, as the submission had used up its time ({limit:g} s)"
    ),
    FailureKind.MEMORY: _Wording(Verdict.LIMIT, "used more than {limit:g} MB of memory"),
    FailureKind.OUTPUT: _Wording(Verdict.LIMIT, "printed more than {limit:g} MB"),
    FailureKind.DISK: _Wording(Verdict.LIMIT, "wrote more than {limit:g} MB to files"),
    FailureKind.FILES: _Wording(Verdict.LIMIT, "made or opened too many files"),
    FailureKind.THREADS: _Wording(Verdict.LIMIT, "started more than {limit:g} threads"),
    FailureKind.PROCESSES: _Wording(
        Verdict.LIMIT, "tried to start another process, which is not allowed"
    ),
    FailureKind.RESULT: _Wording(
        Verdict.LIMIT, "produced a far larger value than the question asks for"
    ),
}


@dataclass(frozen=True)
class Failure:
    kind: FailureKind
    limit: float = 0  # the one that was passed, in its own unit
    # Student code can choose all that follows.
    error: str = ""  # the exception's class
    detail: str = ""  # its message; or an exit status, a type, or where time ran out
    place: str = ""
    undefined: str = ""  # the name behind a NameError

    @property
    def verdict(self) -> Verdict:
        return _WORDINGS[self.kind].verdict

    @property
    def discreet(self) -> Failure:
        """What may be told after a hidden input. Even a line number could spell out part of one."""
        known = getattr(builtins, self.error, None)
        is_built_in = isinstance(known, type) and issubclass(known, BaseException)
        return Failure(self.kind, self.limit, self.error if is_built_in else "")

    @property
    def cause(self) -> str:
        """Completes "The statement ...", and may quote the student."""
        wording = _WORDINGS[self.kind]
        return ((self.detail and wording.detailed) or wording.bare).format(
            limit=self.limit,
            error=self.error or "an error",
            article="an" if self.error == "IndentationError" else "a",
            detail=self.detail,
        )

    @property
    def discreet_cause(self) -> str:
        return self.discreet.cause

    @staticmethod
    def of(stopped: Stopped) -> Failure:
        return stopped.failure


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
