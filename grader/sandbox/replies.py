"""Turns a child's untrusted replies into typed values."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from grader.intake.places import Locate, Place
from grader.sandbox.failures import Failure as Failure
from grader.sandbox.failures import FailureKind, Lack, LackKind, Stopped
from grader.sandbox.inside import wire
from grader.spec import Limits
from grader.text import shorten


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


def read_reply(reply: Any, limits: Limits, locate: Locate = Place) -> Value | Failure:
    """Raises Stopped after a limit, since what the code used up may still be in use."""
    match reply:
        case ("value", bytes(packed)):
            return Value(packed)
        case ("value", bytes(packed), *changed) if all(type(index) is int for index in changed):
            return Value(packed, tuple(changed))
        case ("raised", str(error), str(text), str(label), int(line), str(undefined)):
            return Failure(
                _kind_of(error, text),
                error=shorten(error, 60),
                detail=shorten(text.strip(), 300),
                place=locate(label, line) if label else None,
                undefined=undefined[:100],
            )
        case ("unplain", str(what)):
            return Failure(FailureKind.NOT_PLAIN, detail=shorten(what, 80))
        case ("limit", str(resource)):
            raise Stopped.over(resource, limits)
    raise Stopped.garbled()


def _kind_of(error: str, text: str) -> FailureKind:
    if (error, text) == ("EOFError", "EOF when reading a line"):
        return FailureKind.ASKED_FOR_INPUT
    return FailureKind.EXITED if error == "SystemExit" else FailureKind.RAISED


def unwrap(reply: Any) -> tuple[Any, Lack | None]:
    """Return the reply proper, and what the code says that it lacked."""
    match reply:
        case ("lacked", str(kind), str(name), proper) if kind in list(LackKind):
            return proper, Lack(LackKind(kind), shorten(name, 200))
    return reply, None
