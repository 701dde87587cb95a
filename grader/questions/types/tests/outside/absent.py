"""Stands in for names that the student's code lacks, so that only the tests that use them fail."""

import dis
import sys
from functools import cache
from types import CodeType
from typing import Any, NoReturn

from grader.questions.types.tests.outside.guard import GuardedEnd
from grader.sandbox.inside.bridge.proxies import COMPARISONS, OPERATORS

_TOOL = 4  # one of the ids that `sys.monitoring` leaves free
_USES = (
    *("__bool__", "__len__", "__iter__", "__next__", "__contains__", "__getitem__", "__setitem__"),
    *("__int__", "__float__", "__index__", "__str__", "__enter__", "__exit__"),
    *("__instancecheck__", "__subclasscheck__", "__mro_entries__", *COMPARISONS, *OPERATORS),
)


def fail_for(end: GuardedEnd, name: str) -> NoReturn:
    """The test fails even if it catches this."""
    error = ImportError(f"The code does not define {name}.", name_from=name)  # type: ignore[call-arg]
    end.spoiled = end.spoiled or error
    raise error


class Absent:
    """What a file makes of it outside any test, as in `PEN = Item("pen")`, is absent too."""

    def __init__(self, end: GuardedEnd, name: str) -> None:
        self._end, self._name = end, name
        if not sys.monitoring.get_tool(_TOOL):
            _watch_names(end)

    def _fail(self, *arguments: Any) -> NoReturn:
        fail_for(self._end, self._name)

    def __call__(self, *arguments: Any, **options: Any) -> Absent:
        return self if self._end.is_collecting else self._fail()

    def __getattr__(self, name: str) -> Absent:
        if name.startswith("_"):  # pytest looks for these on all that a file holds
            raise AttributeError(name)
        return self()


for _verb in _USES:
    setattr(Absent, _verb, Absent._fail)


def fail_if_absent(value: object) -> None:
    if type(value) is Absent:
        value._fail()


def _watch_names(end: GuardedEnd) -> None:
    """To name it is to use it: `callable(depth)` and `LIMIT is not None` ask the object nothing."""
    monitoring, events = sys.monitoring, sys.monitoring.events

    def started(code: CodeType, offset: int) -> object:
        if code.co_filename.startswith((end.folder, "<doctest")):
            monitoring.set_local_events(_TOOL, code, events.INSTRUCTION)
        return monitoring.DISABLE

    def reached(code: CodeType, offset: int) -> object:
        if (name := _globals_read(code).get(offset)) is None:
            return monitoring.DISABLE
        if end.is_collecting:
            return None
        fail_if_absent(sys._getframe(1).f_globals.get(name))
        return monitoring.DISABLE

    monitoring.use_tool_id(_TOOL, "grader")
    monitoring.register_callback(_TOOL, events.PY_START, started)
    monitoring.register_callback(_TOOL, events.INSTRUCTION, reached)
    monitoring.set_events(_TOOL, events.PY_START)


@cache
def _globals_read(code: CodeType) -> dict[int, str]:
    reads = (
        one for one in dis.get_instructions(code) if one.opname in ("LOAD_GLOBAL", "LOAD_NAME")
    )
    return {one.offset: one.argval for one in reads}
