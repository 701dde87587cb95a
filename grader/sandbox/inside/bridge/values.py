"""The data that crosses the bridge as a copy, and the containers that have a twin."""

import base64
import datetime as dt
import sys
from collections import Counter, OrderedDict, defaultdict, deque
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from functools import cache
from typing import Any

import numpy as np

from .. import wire
from ..foreign import rebuilt

MAX_BYTES = 1 << 25  # of one message

# Subclasses come before their bases.
MUTABLE: tuple[type, ...] = (OrderedDict, Counter, defaultdict, dict, list, set, deque, bytearray)
IMMUTABLE: dict[type, Callable[[Any], Any]] = {  # each gives the plain value behind a subclass
    int: int.__int__,
    float: float.__float__,
    complex: complex.__complex__,
    str: str.__str__,
    bytes: bytes.__bytes__,
    tuple: lambda value: tuple(tuple.__iter__(value)),
    frozenset: lambda value: frozenset(frozenset.__iter__(value)),
}
DATA = (*MUTABLE, *IMMUTABLE)

_VIEWS: dict[type, Callable[[list[Any]], Any]] = {
    type({}.keys()): lambda items: dict.fromkeys(items).keys(),
    type({}.values()): lambda items: dict(enumerate(items)).values(),
    type({}.items()): lambda items: dict(items).items(),
}
# Made of other values: how each is taken apart, and put together.
COMPOUND: dict[type, tuple[Callable[[Any], Any], Callable[[list[Any]], Any]]] = {
    tuple: (iter, tuple),
    frozenset: (iter, frozenset),
    frozendict: (frozendict.items, frozendict),
    range: (lambda one: (one.start, one.stop, one.step), lambda ends: range(*ends)),
    slice: (lambda one: (one.start, one.stop, one.step), lambda ends: slice(*ends)),
    complex: (lambda one: (one.real, one.imag), lambda parts: complex(*parts)),
    int: (lambda one: [hex(one)], lambda text: int(text[0], 16)),  # a large one
    bytes: (lambda one: [one.decode("latin-1")], lambda text: text[0].encode("latin-1")),
    Decimal: (lambda one: [str(one)], lambda text: Decimal(text[0])),
    Fraction: (lambda one: one.as_integer_ratio(), lambda terms: Fraction(*terms)),
    type(...): (lambda one: (), lambda nothing: ...),
    type(NotImplemented): (lambda one: (), lambda nothing: NotImplemented),
    **{kind: (iter, make) for kind, make in _VIEWS.items()},
}
BUILDERS = {kind.__name__: make for kind, (_, make) in COMPOUND.items()}
_MOMENTS = (dt.date, dt.time, dt.timedelta, dt.timezone)
_PANDAS_VALUES = ("Index", "Timestamp", "Timedelta", "Period", "Interval", "Categorical")


def _base_of(kind: type) -> type | None:
    return next((base for base in DATA if type.__subclasscheck__(base, kind)), None)


base_of: Callable[[Any], Any] = cache(_base_of)


def is_copied(value: Any) -> bool:
    """Whether it is a library's value that `wire` carries."""
    if issubclass(kind := type(value), _MOMENTS):
        return True
    library = kind.__module__.partition(".")[0]
    if library == "pandas":
        pd = sys.modules["pandas"]
        kinds = (*(getattr(pd, name) for name in _PANDAS_VALUES), pd.api.extensions.ExtensionArray)
        return value is pd.NA or isinstance(value, kinds)
    return kind.__module__.startswith("scipy.sparse") and hasattr(value, "tocoo")


def is_block(value: Any) -> bool:
    """Whether it is an array, a table or a tensor without a graph. Each has a twin."""
    if issubclass(kind := type(value), np.ndarray):
        return bool(value.dtype.kind != "V")
    if (pd := sys.modules.get("pandas")) and issubclass(kind, pd.DataFrame | pd.Series):
        return True
    return bool(
        (torch := sys.modules.get("torch")) and kind is torch.Tensor and not value.requires_grad
    )


def packed(value: Any) -> str:
    return base64.b64encode(wire.encode(value, MAX_BYTES)).decode()


def unpacked(text: str) -> Any:
    return rebuilt(wire.decode(base64.b64decode(text)))


def block_parts(block: Any) -> tuple[Any, ...]:
    if not isinstance(block, np.ndarray | np.generic):
        return (packed(block),)
    array = np.asarray(block)
    if array.nbytes > MAX_BYTES:
        raise wire.TooLarge
    if array.dtype.kind in "OT":
        return array.dtype.kind, array.shape, tuple(array.flat)
    return array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()


def new_block(*parts: Any) -> Any:
    if len(parts) == 1:
        return unpacked(parts[0])
    dtype, shape, content = parts
    if dtype in ("O", "T"):
        return np.fromiter(content, object).astype(dtype).reshape(shape).copy()
    if np.dtype(str(dtype)).kind not in "biufcmMSU":  # the others may hold pointers
        raise ValueError("an array that is not of plain data")
    return np.frombuffer(base64.b64decode(content), str(dtype)).reshape(shape).copy()


def content_of(twin: Any) -> Any:
    """What it holds, whatever methods a subclass has replaced."""
    if (base := base_of(type(twin))) is None:
        return block_parts(twin)
    if issubclass(base, dict):
        pairs = (OrderedDict if base is OrderedDict else dict).items(twin)
        return [piece for pair in pairs for piece in pair]
    return list(base.__iter__(twin))


def fill(twin: Any, content: list[Any]) -> None:
    base: Any = base_of(type(twin))
    if base is None:
        _overwrite(twin, new_block(*content))
        return
    base.clear(twin)
    if issubclass(base, dict):
        for key, item in zip(content[::2], content[1::2], strict=True):
            base.__setitem__(twin, key, item)
    else:
        (base.update if base is set else base.extend)(twin, content)


def _overwrite(block: Any, new: Any) -> None:
    if isinstance(block, np.ndarray):
        if block.shape != new.shape:
            block.resize(new.shape, refcheck=block.size != new.size)
        if block.flags.writeable:  # or else it is a view, which changes with its base
            block[...] = new
    elif type(block).__name__ == "Tensor":
        block.resize_(new.shape).copy_(new)
    else:
        block.__init__(new)
