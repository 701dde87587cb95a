"""Plain data as bytes: the only thing that student code can send to the grader.

A value is a flat MessagePack array of scalars. A byte string in it is a tagged token, such as
an array or the head of a container, so the decoder sees every allocation before it makes it.
"""

import datetime as dt
import io
import pickle
import struct
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any
from zoneinfo import ZoneInfo

import msgpack
import numpy as np

from .foreign import known_zone, moments, rebuilt, stand_in
from .standins import DICTS, Column, Foreign, Sparse, Table

MAX_DEPTH = 100
MAX_INTEGER_BYTES = 1 << 16
MAX_SIZE = 1 << 27  # of one value, counting a byte for each token

_COUNT = struct.Struct("<Q")
_COMPLEX = struct.Struct("<dd")
_CONTAINERS: dict[type, bytes] = {list: b"L", tuple: b"T", set: b"S", frozenset: b"Z"}
_CONTAINERS |= {dict: b"D", frozendict: b"H"}
_BUILDERS = {tag: kind for kind, tag in _CONTAINERS.items()}
_TIME_UNITS = ("Y", "M", "W", "D", "h", "m", "s", "ms", "us", "ns")
_DTYPES = [np.dtype(code) for code in "? i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8 c8 c16".split()]  # noqa: SIM905
_DTYPES += [np.dtype(f"{kind}8[{unit}]") for kind in "Mm" for unit in _TIME_UNITS]
_DTYPE_INDEX = {dtype: index for index, dtype in enumerate(_DTYPES)}
_pack = msgpack.Packer(unicode_errors="backslashreplace").pack
_SCALARS = frozenset({type(None), bool, int, float, str})
_YIELD_COST = 3  # more room for each item of an iterator, so that an endless one is soon stopped


def _clock(value: Any) -> tuple[Any, ...]:
    zone = known_zone(value.tzinfo, value.utcoffset())
    return value.hour, value.minute, value.second, value.microsecond, zone, value.fold


def _fields(value: Any) -> tuple[Any, ...]:
    return tuple(vars(value).values())


# Types that travel as a tuple of fields: how each is taken apart, and put together.
# Handouts hold these positions, so a new type goes last.
_RECORDS: dict[type, tuple[Callable[[Any], tuple[Any, ...]], Callable[..., Any]]] = {
    dt.datetime: (lambda at: (at.date(), at.time(), _clock(at)[4]), dt.datetime.combine),
    dt.date: (lambda value: (value.year, value.month, value.day), dt.date),
    dt.time: (_clock, lambda *fields: dt.time(*fields[:-1], fold=fields[-1])),
    dt.timedelta: (lambda value: (value.days, value.seconds, value.microseconds), dt.timedelta),
    dt.timezone: (lambda value: (value.utcoffset(None),), dt.timezone),
    ZoneInfo: (lambda value: (value.key,), ZoneInfo),
    **{kind: (_fields, kind) for kind in (Foreign, Column, Table, Sparse)},
}
_RECORD_TAGS = {kind: b"R" + bytes([index]) for index, kind in enumerate(_RECORDS)}
_RECORD_BUILDERS = {tag: _RECORDS[kind][1] for kind, tag in _RECORD_TAGS.items()}


class NotPlain(Exception):
    """The value holds something that is not plain data. The message says what."""

    def __init__(self, for_the_author: str, type_name: str = "") -> None:
        super().__init__(for_the_author)
        self.type_name = type_name


class TooLarge(Exception):
    """The value is larger than its limit."""


class Malformed(Exception):
    """The bytes are not an encoded value."""


def encode(value: Any, max_size: int = MAX_SIZE) -> bytes:
    tokens: list[Any] = []
    _flatten(value, tokens, 0, max_size)
    packed: bytes = _pack(tokens)
    if len(packed) > max_size:
        raise TooLarge
    return packed


def _flatten(value: Any, tokens: list[Any], depth: int, room: int) -> int:
    """Append the value's tokens, and return the room that is left."""
    if depth > MAX_DEPTH:
        raise NotPlain(f"data nested more than {MAX_DEPTH} levels deep")
    kind = type(value)
    if kind is int and not -(2**63) <= value < 2**63:
        if value.bit_length() >= 8 * MAX_INTEGER_BYTES:
            raise TooLarge
        tokens.append(b"I" + value.to_bytes(value.bit_length() // 8 + 1, "little", signed=True))
        room -= len(tokens[-1])
    elif kind in _SCALARS:
        tokens.append(value)
        room -= len(value) + 1 if kind is str else 1
    elif kind is np.ndarray and value.ndim and value.dtype in _DTYPE_INDEX:
        if (room := room - value.nbytes) >= 0:
            head = struct.pack(
                f"<cBB{value.ndim}Q", b"A", _DTYPE_INDEX[value.dtype], value.ndim, *value.shape
            )
            tokens.append(head + value.tobytes())
    elif kind in _CONTAINERS:
        tokens.append(_CONTAINERS[kind] + _COUNT.pack(len(value)))
        room -= 1 + _COUNT.size
        if kind in DICTS:
            value = (x for pair in value.items() for x in pair)
        elif len(value) > 8 and _are_machine_numbers(value):
            tokens += value
            room, value = room - len(value), ()
        for item in value:
            room = _flatten(item, tokens, depth + 1, room)
    elif kind is bytes:
        tokens.append(b"B" + value)
        room -= len(value) + 1
    elif kind is complex:
        tokens.append(b"C" + _COMPLEX.pack(value.real, value.imag))
        room -= _COMPLEX.size
    elif kind is Fraction:
        tokens.append(b"F")
        room = _flatten(value.numerator, tokens, depth + 1, room)
        room = _flatten(value.denominator, tokens, depth + 1, room)
    elif kind in _RECORDS:
        tokens.append(_RECORD_TAGS[kind])
        room = _flatten(_RECORDS[kind][0](value), tokens, depth + 1, room)
    elif isinstance(value, Iterator) and not isinstance(value, io.IOBase):
        room = _drain(value, tokens, depth + 1, room)
    else:
        room = _flatten(_simplify(value, room), tokens, depth + 1, room)
    if room < 0:
        raise TooLarge
    return room


def _drain(items: Iterator[Any], tokens: list[Any], depth: int, room: int) -> int:
    """Write `Foreign("iterator", list(items))`, each item as it is when it is yielded."""
    tokens += (_RECORD_TAGS[Foreign], b"T" + _COUNT.pack(2), "iterator", b"")
    head, count = len(tokens) - 1, 0
    for item in items:
        room = _flatten(item, tokens, depth + 2, room - _YIELD_COST)
        count += 1
    tokens[head] = b"L" + _COUNT.pack(count)
    return room


def _are_machine_numbers(items: Any) -> bool:
    kinds = set(map(type, items))
    return kinds == {float} or (kinds == {int} and -(2**63) <= min(items) <= max(items) < 2**63)


def _simplify(value: Any, room: int) -> Any:
    """Return the built-in value behind a subclass, or the stand-in for a library's object."""
    if isinstance(value, np.ndarray | np.generic):
        return _from_numpy(np.asarray(value), room)
    if isinstance(value, str):
        return "".join(str.__iter__(value))
    if isinstance(value, bytearray):
        return bytes(value)
    base: Any
    for base in (int, float, complex, bytes, *_CONTAINERS):
        if isinstance(value, base):
            return base(value)
    if isinstance(value, range):
        return list(value[: room + 1])
    if (converted := stand_in(value)) is not NotImplemented:
        return converted
    for base in (dt.datetime, dt.date, dt.time, dt.timedelta):
        if isinstance(value, base):
            take_apart, put_together = _RECORDS[base]
            return put_together(*take_apart(value))
    raise NotPlain(f"an object of type {type(value).__name__}", type(value).__name__)


def _from_numpy(array: Any, room: int) -> Any:
    if array.size > room:
        raise TooLarge
    kind = array.dtype.kind
    if kind in "fcmM" and array.dtype not in _DTYPE_INDEX:
        array = array.astype({"f": "f8", "c": "c16", "m": "m8[ns]", "M": "M8[ns]"}[kind])
    if array.ndim and kind in "UT":
        return Foreign("text array", array.tolist(), (kind == "T",))
    if array.ndim:
        return array if array.dtype in _DTYPE_INDEX else array.tolist()
    if kind in "mM":
        return Foreign("NumPy time", moments(array.reshape(1))[0], (array.reshape(1),))
    if kind == "f" and array.itemsize < 8:
        return Foreign(array.dtype.name, array.item())
    return array.item()


def open_arguments(case: bytes) -> tuple[Any, ...]:
    """Make a case's arguments. These bytes are the grader's own, never a student's."""
    return tuple(pickle.loads(case) if case.startswith(pickle.PROTO) else rebuilt(decode(case)))


def decode(packed: bytes) -> Any:
    """Rebuild a value from untrusted bytes, in time and memory linear in their length."""
    unpacker = msgpack.Unpacker(
        max_buffer_size=len(packed) + 1, read_size=1, max_array_len=0, max_map_len=0
    )
    try:
        unpacker.feed(packed)
        unpacker.read_array_header()
        value = _rebuild(unpacker, 0)
    except (ValueError, TypeError, LookupError, ArithmeticError, StopIteration) as error:
        raise Malformed(str(error)) from error
    except (struct.error, msgpack.UnpackException, OSError, ImportError) as error:
        raise Malformed(str(error)) from error
    if unpacker.tell() != len(packed):
        raise Malformed("bytes after the value")
    return value


def _rebuild(tokens: Iterator[Any], depth: int) -> Any:
    token = next(tokens)
    if type(token) in _SCALARS:
        return token
    if type(token) is not bytes or depth > MAX_DEPTH:
        raise ValueError("an unexpected token")
    tag = token[:1]
    if tag == b"A":
        shape = struct.unpack_from(f"<{token[2]}Q", token, 3)
        if not shape or max(shape) > MAX_SIZE or (0 in shape and _rows(shape) > 10_000):
            raise ValueError("an impossible shape")
        flat = np.frombuffer(token, _DTYPES[token[1]], offset=3 + 8 * len(shape))
        return flat.reshape(shape).copy()
    if tag in _BUILDERS:
        (count,) = _COUNT.unpack(token[1:])
        items = [_rebuild(tokens, depth + 1) for _ in range(count * (2 if tag in b"DH" else 1))]
        if tag in b"DH":
            return _BUILDERS[tag](zip(_spread(items[::2]), items[1::2], strict=True))
        return _BUILDERS[tag](_spread(items) if tag in b"SZ" else items)
    if tag == b"R" and type(fields := _rebuild(tokens, depth + 1)) is tuple:
        return _RECORD_BUILDERS[token](*fields)
    if tag == b"B":
        return token[1:]
    if tag == b"I" and len(token) <= MAX_INTEGER_BYTES + 1:
        return int.from_bytes(token[1:], "little", signed=True)
    if tag == b"C":
        return complex(*_COMPLEX.unpack(token[1:]))
    if tag == b"F":
        terms = _rebuild(tokens, depth + 1), _rebuild(tokens, depth + 1)
        if all(type(term) is int and term.bit_length() < 1 << 14 for term in terms):
            return Fraction(*terms)
    raise ValueError("an unknown tag")


def _rows(shape: tuple[int, ...]) -> int:
    """How many lists an empty array of this shape could unfold into."""
    rows = 1
    for size in shape:
        rows *= size or 1
    return rows


def _spread(keys: list[Any]) -> list[Any]:
    """Refuse keys chosen to collide, which would make building their table quadratic."""
    if len(keys) > 1000 and len({hash(key) for key in keys}) < len(keys) // 4:
        raise ValueError("colliding keys")
    return keys
