"""One end of the bridge: it turns requests and their results into messages, and back.

A message is JSON. It introduces new objects by number, and gives the content of each twin that
has changed. The ends take turns, so they never disagree about what has been introduced.
"""

import json
import sys
import threading
import types
from abc import ABC, abstractmethod
from collections import defaultdict, deque
from collections.abc import Iterable
from itertools import count
from typing import Any

import numpy as np

from .. import wire
from . import proxies, values
from .proxies import ProxyClass, is_class, is_proxy, local_base

_SCALARS = frozenset({type(None), bool, float, str})
_SMALL = 1 << 63
_MAX_PIECES = 2_000_000  # of one message
_COMMON: tuple[type, ...] = (object, bool, type(None), np.ndarray, *values.DATA, *values.COMPOUND)
_KNOWN = {(kind.__module__, kind.__name__): kind for kind in _COMMON}
_NEVER_SENT = (types.TracebackType, types.FrameType, types.CodeType)
_dump = json.JSONEncoder(check_circular=False, separators=(",", ":")).encode


class End(ABC):
    def __init__(self, first_number: int) -> None:
        """One end counts up from 1, and the other down from -1."""
        self.lock = threading.RLock()
        self.is_busy = False  # with a message, so that a request would come out of turn
        self._fresh = count(first_number, first_number)
        self._objects: dict[int, Any] = {}
        self._numbers: dict[int, int] = {}  # by `id`
        self._contents: dict[int, str] = {}  # of the twins, as the other end knows them
        self._hashes: dict[int, int] = {}
        self._news: list[Any] = []
        self._unsent: list[int] = []  # twins whose content is yet to be written
        self._room = _MAX_PIECES
        self._sweep_at = 100

    @abstractmethod
    def exchange(self, message: bytes) -> bytes:
        """Send a message, and return the next one."""

    @abstractmethod
    def use(self, proxy: Any, verb: str, /, *arguments: Any, **options: Any) -> Any: ...

    @abstractmethod
    def is_own(self, kind: type) -> bool: ...

    def request(self, verb: str, target: Any, /, *arguments: Any, **options: Any) -> Any:
        with self.lock:
            said = self.write("use", verb, target, arguments, tuple(options.items()), self.aside())
            while (heard := self.read(self.exchange(said)))[0] == "use":
                said = self.answer(*heard[1:])
        return self.outcome(*heard)

    def aside(self) -> Any:
        """What goes along with each request."""
        return None

    def outcome(self, kind: str, value: Any, *details: Any) -> Any:
        if kind == "raised":
            raise value
        return value

    @abstractmethod
    def answer(self, verb: str, target: Any, arguments: Any, options: Any, aside: Any) -> bytes: ...

    def perform(self, verb: str, target: Any, arguments: Any, options: Any) -> Any:
        plain: Any = {"getattr": getattr, "setattr": setattr, "delattr": delattr, "dir": dir}
        if verb in plain:
            return plain[verb](target, *arguments)
        if verb == "__call__":
            return target(*arguments, **dict(options))
        method = next(vars(kind)[verb] for kind in type(target).__mro__ if verb in vars(kind))
        if hasattr(method, "__get__"):
            method = method.__get__(target, type(target))
        return method(*arguments, **dict(options))

    def shipped_hash(self, proxy: Any) -> int:
        return self._hashes.get(self._numbers[id(proxy)], 0)

    def twins(self) -> list[Any]:
        return [self._objects[number] for number in self._contents]

    # Writing

    def write(self, *pieces: Any) -> bytes:
        self.is_busy, self._room = True, _MAX_PIECES
        try:
            return self._write(pieces)
        finally:
            self.is_busy = False

    def _write(self, pieces: tuple[Any, ...]) -> bytes:
        changed = []
        self._unsent = list(self._contents)
        said = self._encode_all(pieces)
        for number in self._unsent:  # which grows meanwhile
            content = self._content(number)
            if content != self._contents[number]:
                self._contents[number] = content
                changed.append(f"[{number},{content}]")
        news, self._news = _dump(self._news), []
        message = f"[{news},[{','.join(changed)}],{_dump(said)},{self._drop_unused()}]"
        if len(message) > values.MAX_BYTES:
            raise wire.TooLarge
        return message.encode()

    def _content(self, number: int) -> str:
        return _dump(self._encode_all(values.content_of(self._objects[number])))

    def _encode_all(self, items: Iterable[Any]) -> list[Any]:
        items = list(items)
        self._room -= len(items)
        if self._room < 0:
            raise wire.TooLarge
        return [
            one
            if (kind := type(one)) in _SCALARS or (kind is int and -_SMALL < one < _SMALL)
            else self._encode(one)
            for one in items
        ]

    def _encode(self, value: Any) -> Any:
        kind = type(value)
        if (number := self._numbers.get(id(value))) is not None:
            return ["#", number]
        if kind in values.COMPOUND:
            return [kind.__name__, *self._encode_all(values.COMPOUND[kind][0](value))]
        if kind in _NEVER_SENT:
            return None
        if issubclass(kind, np.generic) and kind is not np.void:
            return ["NumPy scalar", *self._encode_all(values.block_parts(value))]
        if values.is_copied(value):
            return ["copy", values.packed(value)]
        return self.encode_object(value)

    def encode_object(self, value: Any) -> Any:
        if is_class(value):
            return self._encode_class(value)
        if values.is_block(value):
            encoded = self.introduce(value, "block", *values.block_parts(value))
            self._contents[encoded[1]] = _dump(self._news[-1][2:])
            return encoded
        kind, base = type(value), values.base_of(type(value))
        if base in values.IMMUTABLE:
            details: tuple[Any, ...] = (values.IMMUTABLE[base](value),)
        elif base is defaultdict or base is deque:
            details = (value.maxlen if base is deque else value.default_factory,)
        else:
            details = self.error_details(value) if issubclass(kind, BaseException) else ()
        self._encode_class(kind)
        encoded = self.introduce(value, "object", kind, _own_hash(value), *details)
        if base in values.MUTABLE:
            self._contents[encoded[1]] = "[]"
            self._unsent.append(encoded[1])
        return encoded

    def error_details(self, error: BaseException) -> tuple[Any, ...]:
        fields = tuple(one for one in vars(error).items() if type(one[1]) in (int, str))
        is_file_error = isinstance(error, OSError) and error.filename is not None
        arguments = (*error.args, error.filename) if is_file_error else error.args  # type: ignore[attr-defined]
        return arguments, fields

    def _encode_class(self, kind: type) -> Any:
        if (number := self._numbers.get(id(kind))) is not None:
            return ["#", number]
        names = kind.__name__, str(kind.__module__), self.is_own(kind)
        if _KNOWN.get((names[1], names[0])) is kind:
            return self.introduce(kind, "class", *names)
        for base in kind.__bases__:
            self._encode_class(base)
        return self.introduce(kind, "class", *names, *proxies.describe_class(kind))

    def introduce(self, value: Any, form: str, *details: Any) -> Any:
        described = self._encode_all(details)
        self._keep(number := next(self._fresh), value)
        self._news.append([number, form, *described])
        return ["#", number]

    def _keep(self, number: int, value: Any) -> None:
        self._objects[number] = value
        self._numbers[id(value)] = number

    def _drop_unused(self) -> list[int]:
        """Forget the twins and proxies that nothing here can reach, or each message would grow."""
        objects, candidates = self._objects, list(self._contents)
        if is_sweep := len(objects) > self._sweep_at:
            candidates = [n for n in objects if n in self._contents or is_proxy(objects[n])]
        unused = [
            number
            for number in candidates
            if sys.getrefcount(objects[number]) == 2 and not _is_view(objects[number])
        ]
        self._forget(unused)
        if is_sweep:
            self._sweep_at = 2 * len(objects) + 100
        return unused

    def _forget(self, numbers: Iterable[int]) -> None:
        for number in numbers:
            self._numbers.pop(id(self._objects.pop(number)), None)
            self._contents.pop(number, None)
            self._hashes.pop(number, None)

    # Reading

    def read(self, message: bytes) -> list[Any]:
        self.is_busy, self._room = True, _MAX_PIECES
        try:
            news, changed, said, dropped = json.loads(message)
            for number, form, *details in news:
                if number in self._objects:
                    raise ValueError("a number that is taken")
                self._keep(number, self.make(number, form, self._decode_all(details)))
                if form == "block":
                    self._contents[number] = self._content(number)
            for number, content in changed:
                if number not in self._contents:
                    raise ValueError("a change to what is no twin")
                values.fill(self._objects[number], self._decode_all(content))
            for number, _ in changed:
                self._contents[number] = self._content(number)
            heard = self._decode_all(said)
            self._forget(dropped)
            return heard
        finally:
            self.is_busy = False

    def _decode_all(self, items: list[Any]) -> list[Any]:
        return [self._decode(*one) if type(one) is list else one for one in items]

    def _decode(self, tag: str, *pieces: Any) -> Any:
        if tag == "#":
            return self._objects[pieces[0]]
        if tag == "copy":
            return values.unpacked(*pieces)
        parts = self._decode_all(list(pieces))
        return (
            values.new_block(*parts)[()] if tag == "NumPy scalar" else values.BUILDERS[tag](parts)
        )

    def make(self, number: int, form: str, details: list[Any]) -> Any:
        if form == "block":
            return values.new_block(*details)
        if form == "class":
            if known := self.known_class(details[1], details[0]):
                return known
            if not all(isinstance(base, ProxyClass) or self._is_known(base) for base in details[3]):
                raise ValueError("a subclass of a class that is not its sender's")
            return proxies.new_class(self, *details)
        kind, self._hashes[number], *rest = details
        is_stand_in = isinstance(kind, ProxyClass)
        base = (local_base(kind) or object) if is_stand_in else kind
        if issubclass(base, BaseException) and (is_stand_in or self._is_known(kind)):
            return _new_error(kind, base, *rest)
        if not is_stand_in and kind not in (object, *values.MUTABLE):
            raise ValueError("an object of a class that is not its sender's")
        made = base.__new__(kind, *rest if base in values.IMMUTABLE else ())
        if base is deque or base is defaultdict:
            base.__init__(made, *((), *rest) if base is deque else rest)
        if base in values.MUTABLE:
            self._contents[number] = "[]"
        return made

    def _is_known(self, kind: type) -> bool:
        return self.known_class(kind.__module__, kind.__name__) is kind

    def known_class(self, module: str, name: str) -> type | None:
        """A class that both ends have: one of data, or a library's exception."""
        if (module, name) in _KNOWN:
            return _KNOWN[module, name]
        library = sys.modules.get(module)
        kind: Any = vars(library).get(name) if type(library) is types.ModuleType else None
        is_error = is_class(kind) and issubclass(kind, BaseException)
        return kind if is_error and not self.is_own(kind) else None


def _own_hash(value: Any) -> int:
    """A set of proxies is built while no request can be made."""
    kind: Any = type(value)
    if kind.__hash__ in (None, object.__hash__):
        return 0
    try:
        return hash(value)
    except Exception:
        return 0


def _is_view(twin: Any) -> bool:
    """A change to its twin must still reach what it is a view of."""
    kind = type(twin)
    return kind.__name__ == "Tensor" or (kind is np.ndarray and twin.base is not None)


def _new_error(kind: Any, base: Any, arguments: Any, fields: Any) -> BaseException:
    error: BaseException = base.__new__(kind, *arguments)
    if base.__module__ == "builtins":
        try:
            base.__init__(error, *arguments)
        except TypeError:  # a subclass takes other arguments
            BaseException.__init__(error, *arguments)
    if kind is base:
        vars(error).update(one for one in fields if not one[0].startswith("_"))
    return error
