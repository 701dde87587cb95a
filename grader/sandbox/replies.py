"""Turns a child's untrusted replies into typed values."""

import builtins
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.results import Verdict
from grader.sandbox.inside import wire
from grader.sandbox.process import Stopped
from grader.spec import Limits
from grader.text import shorten


@dataclass(frozen=True)
class Failure:
    """Why code gave no value. `cause` completes "The statement ..." and may quote the student."""

    verdict: Verdict
    cause: str
    discreet_cause: str  # the same in the grader's own words, safe after a hidden input
    place: str = ""
    undefined: str = ""  # the name behind a NameError

    @classmethod
    def of(cls, stopped: Stopped) -> "Failure":
        # Even an exit status could spell out part of a hidden input.
        return cls(stopped.verdict, stopped.cause, stopped.cause.partition(" (")[0])


@dataclass(frozen=True)
class Value:
    packed: bytes
    changed: tuple[int, ...] = ()  # the positions of the arguments that a call changed

    @cached_property
    def data(self) -> Any:
        """Decoded on demand: bytes equal to the reference's need no decoding."""
        try:
            return wire.decode(self.packed)
        except wire.Malformed:
            return None


def read_reply(reply: Any, limits: Limits) -> Value | Failure:
    """Raises Stopped after a limit, since what the code used up may still be in use."""
    match reply:
        case ("value", bytes(packed)):
            return Value(packed)
        case ("value", bytes(packed), *changed) if all(type(index) is int for index in changed):
            return Value(packed, tuple(changed))
        case ("raised", str(kind), str(message), str(place), str(undefined)):
            cause, discreet = _raised(kind, message)
            return Failure(Verdict.ERROR, cause, discreet, shorten(place), undefined[:100])
        case ("unplain", str(what)):
            wanted = "only numbers, text, arrays, lists, tuples, sets and dicts can be graded"
            cause = f"gave {shorten(what, 80)}; {wanted}"
            return Failure(Verdict.INVALID, cause, f"gave a value of the wrong type; {wanted}")
        case ("limit", str(resource)):
            raise Stopped.over(resource, limits)
    raise Stopped.garbled()


def _raised(kind: str, message: str) -> tuple[str, str]:
    if kind == "SystemExit":
        return ("called exit() (SystemExit)",) * 2
    if kind == "EOFError" and "reading a line" in message:
        return ("called input(), but nobody types during grading (EOFError)",) * 2
    known = getattr(builtins, kind, None)
    is_built_in = isinstance(known, type) and issubclass(known, BaseException)
    cause = f"raised {shorten(kind, 60)}" + (
        f": {shorten(message.strip(), 300)}" if message else ""
    )
    return cause, f"raised {kind if is_built_in else 'an error'}"
