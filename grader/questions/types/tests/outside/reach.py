"""What student code may do with an object that a test has passed in."""

import base64
import io
import pickle
import types
import unittest
from collections.abc import Callable, Iterator
from typing import Any
from unittest.mock import NonCallableMock

from grader.sandbox.inside.bridge import values
from grader.sandbox.inside.bridge.proxies import SPECIALS, is_class, is_proxy

_ON_ANYTHING = frozenset({"__call__", "__iter__", "__next__", "__repr__", "__str__"})
_OF_FILES = frozenset({
    "read", "readline", "readlines", "write", "writelines", "seek", "tell", "truncate", "flush",
    "close", "closed", "getvalue", "name", "encoding", "readable", "writable", "seekable", "isatty",
})  # fmt: skip
_OF_GENERATORS = frozenset({"send", "throw", "close"})
_MACHINERY = ("_pytest", "pluggy", "unittest", "grader")

IsOwn = Callable[[Any], bool]  # whether the tests define a class or a function


def may_use(verb: str, target: Any, arguments: tuple[Any, ...], is_own: IsOwn) -> bool:
    kind = target if is_class(target) else type(target)
    if issubclass(kind, unittest.TestCase) or is_proxy(target):
        return False
    is_open = is_own(kind) or isinstance(target, NonCallableMock | io.IOBase)
    if verb in SPECIALS:
        return is_open or (verb in _ON_ANYTHING and not is_class(target))
    if verb not in ("getattr", "setattr") or type(name := arguments[0]) is not str:
        return False
    if name.startswith("_"):
        return verb == "getattr" and name in ("__name__", "__qualname__")
    if isinstance(target, NonCallableMock):  # what it has recorded is the test's evidence
        is_record = hasattr(kind, name) or name == "method_calls" or name.startswith("assert")
        return not is_record
    if is_own(kind):  # `str.format`, for one, would walk through any attribute
        return name != "mro" and not hasattr(values.base_of(kind), name)
    if isinstance(target, io.IOBase):
        return verb == "getattr" and name in _OF_FILES
    return verb == "getattr" and type(target) is types.GeneratorType and name in _OF_GENERATORS


def copy_of(value: Any, is_own: IsOwn) -> str | None:
    """A library's object as a pickle, if it holds nothing of the tests' or the student's own."""

    class Strict(pickle.Pickler):
        def persistent_id(self, one: Any) -> None:
            named = one if is_class(one) or type(one) is types.FunctionType else type(one)
            if is_proxy(one) or is_own(named) or str(named.__module__).startswith(_MACHINERY):
                raise pickle.PicklingError

    is_live = isinstance(value, io.IOBase | Iterator | types.MethodType | BaseException)
    is_bound = not isinstance(getattr(value, "__self__", None), types.ModuleType | None)
    if is_live or is_bound or values.base_of(type(value)) or values.is_block(value):
        return None
    try:
        Strict(stream := io.BytesIO()).dump(value)
    except Exception:  # whatever cannot be copied stays here, behind a proxy
        return None
    return base64.b64encode(stream.getvalue()).decode()
