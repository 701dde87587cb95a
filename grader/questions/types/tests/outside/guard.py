"""The tests' end of the bridge, which decides what may be asked of a student's object.

An object that is asked whether it equals 42 has been told the answer, and can simply agree. So
such a step goes inside only where the reference needed it too. Elsewhere the object must turn
into data, which is compared here.
"""

import builtins
import numbers
import operator
import sys
from collections.abc import Callable
from typing import Any, NoReturn

import numpy as np
import pytest

from grader.questions.types.tests.outside import reach
from grader.questions.types.tests.outside.sites import Site, current_site
from grader.questions.types.tests.records import Permits
from grader.sandbox.inside import wire
from grader.sandbox.inside.bridge import values
from grader.sandbox.inside.bridge.end import End
from grader.sandbox.inside.bridge.proxies import (
    COMPARISONS,
    OPERATORS,
    is_class,
    is_proxy,
)

# Their exceptions end a test as skipped or passed, or end the whole run.
_RUNNERS = ("_pytest", "pytest", "pluggy", "unittest", "doctest", "bdb", "hypothesis", "grader")
_VERDICTS = (AssertionError, pytest.fail.Exception, pytest.skip.Exception)
_REPLACEABLE = {name: getattr(builtins, name) for name in ("input", "print", "open")}
_LIBRARY_DATA = {"pandas": ("DataFrame", "Series", "Index"), "torch": ("Tensor",)}


class Uncarried(BaseException):
    """No `except Exception` in a test may take this for the student's own error."""


class GuardedEnd(End):
    def __init__(
        self,
        relay: Callable[[bytes], bytes],
        give_up: Callable[[str], NoReturn],
        folder: str,
        permits: Permits | None,
    ) -> None:
        """`give_up` takes what could not be carried, or nothing for a value that is too large."""
        super().__init__(-1)
        self.relay, self.give_up, self.folder = relay, give_up, folder
        self.is_recording = permits is None
        self.permits = permits or Permits()
        self.stdin = sys.stdin
        self.copied: set[int] = set()  # by `id`: the student has a copy, and no use for ours
        self.is_collecting = True
        self.begin_test()

    def begin_test(self) -> None:
        self.sent_data_at: tuple[str, int] | None = None  # a file and a line
        self.doubt = ""  # if the test fails, that may be the bridge's doing
        self.spoiled: BaseException | None = None  # it fails, even if something swallows this
        self.raised: list[tuple[BaseException, Any]] = []  # the last few, with their descriptions

    def finish(self) -> Permits:
        kinds = [*values.DATA, np.ndarray]
        for library, names in _LIBRARY_DATA.items():
            kinds += (getattr(sys.modules[library], n) for n in names if library in sys.modules)
        self.permits.data_names = {name for kind in kinds for name in dir(kind) if name[0] != "_"}
        return self.permits

    # Messages

    def exchange(self, message: bytes) -> bytes:
        return self.relay(message)

    def write(self, *pieces: Any) -> bytes:
        try:
            return super().write(*pieces)
        except Exception as error:
            self.give_up(f"A value could not be sent ({type(error).__name__}: {error}).")

    def read(self, message: bytes) -> list[Any]:
        try:
            *heard, printed, complained = super().read(message)
            match heard:
                case ["use", str(), _, tuple(), tuple(), None] | ["value", _]:
                    pass
                case ["raised", error, _] if issubclass(type(error), BaseException):
                    pass
                case _:
                    raise ValueError("an unknown message")
            texts = str.__str__(printed), str.__str__(complained)
        except MemoryError, RecursionError, wire.TooLarge:
            self.give_up("")
        except Exception as error:
            self.give_up(f"A value could not be received ({type(error).__name__}).")
        for stream, text in zip((sys.stdout, sys.stderr), texts, strict=True):
            if text:
                stream.write(text)
        return heard

    def aside(self) -> Any:
        now = ((name, getattr(builtins, name)) for name in _REPLACEABLE)
        replaced = [(name, one) for name, one in now if one is not _REPLACEABLE[name]]
        return (*replaced, *([("stdin", sys.stdin)] if sys.stdin is not self.stdin else []))

    def outcome(self, kind: str, value: Any, *details: Any) -> Any:
        if kind == "raised":
            self.raised = [*self.raised[-3:], (value, details[0])]
            raise value
        return value

    def known_class(self, module: str, name: str) -> type | None:
        kind = super().known_class(module, name)
        if kind and (kind.__module__.startswith(_RUNNERS) or issubclass(kind, KeyboardInterrupt)):
            return None
        return kind

    # The tests' objects, in the student's hands

    def is_own(self, kind: Any) -> bool:
        module = sys.modules.get(str(kind.__module__))
        if is_proxy(kind) or is_proxy(module):
            return False
        home = getattr(module, "__file__", None)
        return str(home).startswith(self.folder) or kind.__module__ == "__main__"

    def encode_object(self, value: Any) -> Any:
        if copy := reach.copy_of(value, self.is_own):
            self.copied.add(id(value))
            return self.introduce(value, "pickle", copy)
        return super().encode_object(value)

    def error_details(self, error: BaseException) -> tuple[Any, ...]:
        """A failed assertion quotes what was expected."""
        return ((), ()) if isinstance(error, _VERDICTS) else super().error_details(error)

    def answer(self, verb: str, target: Any, arguments: Any, options: Any, aside: Any) -> bytes:
        try:
            if not self._may_use(verb, target, arguments):
                self.doubt = "The code asked for more of an object of the test's than it is given."
                raise AttributeError("The tests' object does not offer this.")
            result = self.perform(verb, target, arguments, options)
        except BaseException as error:
            if isinstance(error, _VERDICTS) and not self._allows("a failed check in a callback"):
                self.spoiled = error
            return self.write("raised", error)
        return self.write("value", result)

    def _may_use(self, verb: str, target: Any, arguments: Any) -> bool:
        if id(target) in self.copied or not reach.may_use(verb, target, arguments, self.is_own):
            return False
        return verb != "setattr" or self._allows(f"set {type(target).__name__}.{arguments[0]}")

    # The student's objects, in the tests' hands

    def _allows(self, what: str, site: Site | None = None) -> bool:
        step = (*(site or current_site(self.folder)).place, what)
        if self.is_recording:
            self.permits.steps.add(step)
        return step in self.permits.steps

    def _refuse(self, what: str) -> NoReturn:
        error = Uncarried(what)
        if not current_site(self.folder).is_explaining:
            self.doubt, self.spoiled = what, error
        raise error

    def use(self, proxy: Any, verb: str, /, *arguments: Any, **options: Any) -> Any:
        with self.lock:
            base = None if is_class(proxy) else values.base_of(type(proxy))
            if verb == "__hash__" and base in values.IMMUTABLE:
                return base.__hash__(proxy)
            if self.is_busy:
                return self._out_of_turn(proxy, base, verb, arguments)
            if verb == "subclass":
                self._refuse("A test cannot subclass a class of the student's.")
            if verb in COMPARISONS or verb in OPERATORS:
                return self._binary(proxy, base, verb, *arguments)
            if verb == "__contains__":
                return self._contains(proxy, base, *arguments)
            if verb == "getattr":
                return self._attribute(proxy, base, *arguments)
            result = self._ask(verb, proxy, *arguments, **options)
            if verb == "__exit__":  # or it could swallow the test's own failure
                return bool(arguments[0] and result) and self._allows("swallow an exception")
            return result

    def _out_of_turn(self, proxy: Any, base: Any, verb: str, arguments: tuple[Any, ...]) -> Any:
        if verb == "__hash__":
            return self.shipped_hash(proxy)
        if verb == "__eq__":
            return (base or object).__eq__(proxy, *arguments)
        raise AttributeError(verb)

    def _ask(self, verb: str, proxy: Any, /, *arguments: Any, **options: Any) -> Any:
        if self.is_collecting and (arguments or options) and verb != "getattr":
            self.sent_data_at = self.sent_data_at or current_site(self.folder).place[1:3]
        try:
            return self.request(verb, proxy, *arguments, **options)
        except StopIteration as error:
            if verb == "__next__" or self._allows("raise StopIteration"):
                raise
            # It would quietly end a loop such as `all(map(check, cases))`.
            raise RuntimeError("The code raised StopIteration.") from error

    def _attribute(self, proxy: Any, base: Any, name: str) -> Any:
        """Where the reference gave data, `result.equals(expected)` is a comparison too."""
        found = self._ask("getattr", proxy, name)
        is_guarded = self.is_recording or name in self.permits.data_names
        if not is_guarded or not is_proxy(found) or self._allows(f".{name}"):
            return found
        if not hasattr(base, name):
            self._refuse(f"The test uses .{name} of an object where the reference gives data.")
        return getattr(base, name).__get__(proxy)

    def _contains(self, proxy: Any, base: Any, item: Any) -> bool:
        kind = type(proxy)
        can_list = getattr(kind, "__iter__", None) is not None
        if (kind.__is_own__ or not can_list or not self.is_recording) and self._allows("in"):
            return bool(self._ask("__contains__", proxy, item))
        if base:
            return item in _plain(proxy, base)
        if not can_list:
            self._refuse("The test asks what is in an object that cannot be listed.")
        return item in list(proxy)

    def _binary(self, proxy: Any, base: Any, verb: str, other: Any, *more: Any) -> Any:
        site = current_site(self.folder)
        # One class has `__gt__` or `__iadd__` where another leaves it to `__lt__` or `__add__`.
        what = "comparison" if verb in COMPARISONS else f"arithmetic: {_operator(verb)}"
        if is_proxy(other) and not (base and site.is_in_assertion and verb in OPERATORS):
            if self._allows(f"{what} of two objects", site):
                return self._ask(verb, proxy, other, *more)
        elif verb in OPERATORS and not site.is_in_assertion and self._allows(what, site):
            return self._ask(verb, proxy, other, *more)
        if base:
            if method := getattr(base, verb, None):
                return method(proxy, other, *more)
            return NotImplemented
        if is_proxy(other) and values.base_of(type(other)) is None:
            self._doubt(site, "The test combines two objects where the reference gives plain data.")
            return NotImplemented
        return self._as_data(proxy, verb, other, site)

    def _as_data(self, proxy: Any, verb: str, other: Any, site: Site) -> Any:
        if (kind := _kind_of(other)) is None:  # as `approx` is, which then does the comparing
            return NotImplemented
        match self.request("as data", proxy, kind):
            case (data,) if not is_proxy(data):
                return _apply(verb, data, other)
        # An object that declines a blank of this kind, or agrees with anything, is plainly unequal.
        blank = np.zeros(0) if kind is np.ndarray else kind()
        said = self._ask(verb, proxy, blank)
        if said is not NotImplemented and not (verb == "__eq__" and said is True):
            what = "The test compares or combines its own data with an object that is no data."
            if verb not in ("__eq__", "__ne__"):
                self._refuse(what)
            self._doubt(site, what)
        return NotImplemented

    def _doubt(self, site: Site, what: str) -> None:
        if not site.is_explaining:
            self.doubt = what


def _kind_of(value: Any) -> Any:
    """The kind of plain data that a student's object must turn into, to meet this value."""
    if isinstance(value, np.ndarray):
        return np.ndarray
    if isinstance(value, numbers.Number):
        return complex if isinstance(value, complex) else float
    base = values.base_of(type(value))
    return dict if base and issubclass(base, dict) else base


def _plain(proxy: Any, base: Any) -> Any:
    if base in values.IMMUTABLE:
        return values.IMMUTABLE[base](proxy)
    return list(base.__iter__(proxy))


def _operator(verb: str) -> str:
    """`add` for `__add__`, `__radd__` and `__iadd__`."""
    name = verb.strip("_")
    return name[1:] if name[0] in "ri" and f"__{name[1:]}__" in OPERATORS else name


def _apply(verb: str, data: Any, other: Any) -> Any:
    name = _operator(verb)
    operands = (other, data) if verb == f"__r{name}__" else (data, other)
    return (divmod if name == "divmod" else getattr(operator, f"__{name}__"))(*operands)
