"""The declarations that a reference makes while it is loaded."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from inspect import cleandoc
from types import SimpleNamespace
from typing import Any, Protocol

from grader.spec import Text

# A part: its name, or the reference function of that name.
Target = str | Callable[..., Any]


class Decorator(Protocol):
    def __call__[Function: Callable[..., Any]](self, function: Function, /) -> Function: ...


_NO_VALUE: Any = object()


@dataclass(frozen=True)
class Cases:
    draw: Callable[..., Iterable[tuple[Any, ...]]]
    visibility: str  # "public", "shown" or "hidden"


@dataclass(frozen=True)
class Mistake:
    id: str
    answer: Any  # a wrong value, or a wrong function
    hint: Text
    recognise: Callable[[Any], bool] | None = None


@dataclass(frozen=True)
class Rule:
    check: Callable[[Any], Any]
    message: Text
    weight: float
    required: bool


@dataclass(frozen=True)
class Follows:
    compute: Callable[..., Any]
    credit: float


@dataclass(frozen=True)
class Alternative:
    answer: Any


@dataclass(frozen=True)
class Plot:
    draw: Callable[[Any], Mapping[str, tuple[Any, Any]]]
    labels: Mapping[str, Text]


@dataclass(frozen=True)
class Hint:
    text: Text


@dataclass(frozen=True)
class Solution:
    text: Text


Declaration = Cases | Mistake | Rule | Follows | Alternative | Plot | Hint | Solution


@dataclass
class Collector:
    data: Mapping[str, Any] = field(default_factory=dict)
    declared: list[tuple[Target, Declaration]] = field(default_factory=list)


_collector: ContextVar[Collector] = ContextVar("collector")


@contextmanager
def collecting(values: Mapping[str, Any]) -> Iterator[Collector]:
    collector = Collector(values)
    token = _collector.set(collector)
    try:
        yield collector
    finally:
        _collector.reset(token)


def _declare(target: Target, declaration: Declaration) -> None:
    _collector.get(Collector()).declared.append((target, declaration))


def _declaring(target: Target, make: Callable[[Any], Declaration]) -> Decorator:
    def decorate[Function: Callable[..., Any]](function: Function) -> Function:
        _declare(target, make(function))
        return function

    return decorate


def data() -> SimpleNamespace:
    """Return the spec's `data`, or this student's variant of it, as exact numbers."""
    return SimpleNamespace(**_collector.get(Collector()).data)


def cases(part: Target, *, shown: bool = False) -> Decorator:
    """Declare a generator of argument tuples. It takes a NumPy random Generator.

    The cases are hidden, unless `shown` lets feedback quote them.
    """
    return _declaring(part, lambda draw: Cases(draw, "shown" if shown else "hidden"))


def examples(part: Target) -> Decorator:
    """Declare a generator of public argument tuples. It takes no argument."""
    return _declaring(part, lambda draw: Cases(lambda rng: draw(), "public"))


def mistake(
    part: Target,
    value: Any = _NO_VALUE,
    *,
    hint: Text,
    id: str | None = None,
    recognise: Callable[[Any], bool] | None = None,
) -> Decorator:
    """Name a wrong value, or decorate a wrong function, with the hint that it earns.

    `recognise` takes what a rule takes, and widens the match to answers of the same kind.
    """
    if value is not _NO_VALUE:
        _declare(part, Mistake(id or "", value, hint, recognise))
    return _declaring(part, lambda wrong: Mistake(id or wrong.__name__, wrong, hint, recognise))


def hint(part: Target, text: Text) -> None:
    """Give a hint to every student who loses points on the part, whatever the mistake."""
    _declare(part, Hint(_markdown(text)))


def solution(part: Target, text: Text) -> None:
    """Give a worked solution, which students see only after publication."""
    _declare(part, Solution(_markdown(text)))


def _markdown(text: Text) -> Text:
    """Without the indentation of the code around it, which Markdown would take for a listing."""
    if isinstance(text, str):
        return cleandoc(text)
    if not (isinstance(text, Mapping) and text and all(isinstance(t, str) for t in text.values())):
        raise TypeError("Give Markdown text, or a dict from language code to Markdown text.")
    return {language: cleandoc(version) for language, version in text.items()}


def alternative(part: Target, value: Any = _NO_VALUE) -> Decorator:
    """Give another right value, or decorate another right function, for the audit to try."""
    if value is not _NO_VALUE:
        _declare(part, Alternative(value))
    return _declaring(part, Alternative)


def rule(part: Target, message: Text, *, weight: float = 1, required: bool = False) -> Decorator:
    """Declare a property that replaces comparison with the reference.

    The check takes the answer (for a function, its list of calls) and returns a truth value or
    a share from 0 to 1, or "review" to leave it to a person. A `required` rule earns nothing,
    but if it fails the part is over.
    """
    return _declaring(part, lambda check: Rule(check, message, weight, required))


def follows(part: str, *, credit: float = 1) -> Decorator:
    """Declare how a value follows from earlier parts, which the parameters name.

    The function takes the student's own answers, and returns None to refuse credit.
    """
    return _declaring(part, lambda compute: Follows(compute, credit))


def plot(part: Target, *, labels: Mapping[str, Text] | None = None) -> Decorator:
    """Declare curves for the feedback page: a function from the answer to {label: (xs, ys)}.

    `labels` gives what the legend says in place of a label, in each language.
    """
    legend = {label: _markdown(text) for label, text in (labels or {}).items()}
    return _declaring(part, lambda draw: Plot(draw, legend))
