"""Turns a child's untrusted replies into typed values."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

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


def read_reply(reply: Any, limits: Limits) -> Value | Failure:
    """Raises Stopped after a limit, since what the code used up may still be in use."""
    match reply:
        case ("value", bytes(packed)):
            return Value(packed)
        case ("value", bytes(packed), *changed) if all(type(index) is int for index in changed):
            return Value(packed, tuple(changed))
        case ("raised", "SystemExit", _, str(place), _):
            return Failure(FailureKind.EXITED, place=shorten(place))
        case ("raised", "EOFError", "EOF when reading a line", str(place), _):
            return Failure(FailureKind.ASKED_FOR_INPUT, place=shorten(place))
        case ("raised", str(error), str(message), str(place), str(undefined)):
            return Failure(
                FailureKind.RAISED,
                error=shorten(error, 60),
                detail=shorten(message.strip(), 300),
                place=shorten(place),
                undefined=undefined[:100],
            )
        case ("unplain", str(what)):
            return Failure(FailureKind.NOT_PLAIN, detail=shorten(what, 80))
        case ("limit", str(resource)):
            raise Stopped.over(resource, limits)
    raise Stopped.garbled()


def unwrap(reply: Any) -> tuple[Any, Lack | None]:
    """Return the reply proper, and what the code says that it lacked."""
    match reply:
        case ("lacked", str(kind), str(name), proper) if kind in list(LackKind):
            return proper, Lack(LackKind(kind), shorten(name, 200))
    return reply, None
