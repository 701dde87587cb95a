"""Carries requests into a student's process, and their replies out."""

import pickle
import struct
import sys
from collections.abc import Callable
from os import read, urandom, write  # by name, as a student's own test may patch `os`
from typing import Any

import msgpack

from .wire import Malformed

# A frame's tag and length. A reply repeats its request's tag, so stray writes are noticed.
HEADER = struct.Struct("<8sQ")
MAX_ITEMS = 10_000  # in a list of a reply: one for each case or name

_pack = msgpack.Packer(unicode_errors="backslashreplace").pack
_turn: list[Any] = []  # where requests come from, where replies go, and the tag to reply with


def frame(requests: list[tuple[Any, ...]]) -> tuple[bytes, bytes]:
    """Return a fresh tag, and the frame that has it."""
    tag, body = urandom(8), pickle.dumps(requests)
    return tag, HEADER.pack(tag, len(body)) + body


def open_reply(body: bytes) -> Any:
    """Read untrusted tuples of scalars. A student's value stays packed in its byte string."""
    try:
        return msgpack.unpackb(
            body, use_list=False, max_array_len=MAX_ITEMS, max_map_len=0, max_ext_len=0
        )
    except (ValueError, msgpack.UnpackException) as error:
        raise Malformed(str(error)) from error


def serve(requests: int, replies: int, handlers: dict[str, Callable[..., Any]]) -> None:
    """Answer frames until the grader hangs up.

    A frame lists requests. Its reply is that of the first one with something to say.
    """
    while header := _read(requests, HEADER.size):
        tag, length = HEADER.unpack(header)
        _turn[:] = requests, replies, tag
        for verb, *arguments in pickle.loads(_read(requests, length)):
            if (said := handlers[verb](*arguments)) is not None:
                break
        _reply(said)


def interject(said: Any) -> Any:
    """Reply in the middle of a request, and return the last argument of the next one."""
    _reply(said)
    _turn[2], length = HEADER.unpack(_read(_turn[0], HEADER.size))
    return pickle.loads(_read(_turn[0], length))[-1][-1]


def _reply(said: Any) -> None:
    reply = _pack(said)
    for output in (sys.stdout, sys.stderr, sys.__stdout__):
        try:  # noqa: SIM105 (`suppress` would cost every child three more pages)
            output.flush()  # type: ignore[union-attr]
        except Exception:
            pass
    unsent = memoryview(HEADER.pack(_turn[2], len(reply)) + reply)
    while unsent:
        unsent = unsent[write(_turn[1], unsent) :]


def _read(fd: int, size: int) -> bytes:
    chunks = []
    while size and (chunk := read(fd, min(size, 1 << 20))):
        chunks.append(chunk)
        size -= len(chunk)
    return b"".join(chunks)
