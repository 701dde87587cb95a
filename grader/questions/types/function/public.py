"""What a handout has of a function's key: its signature and its public examples."""

import ast
import base64
import contextlib
import inspect
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.messages import Message, Words
from grader.questions.interface import Example, Public
from grader.questions.plain_data import show_data
from grader.questions.types.function.cases import Case, pack_arguments, parameter_names
from grader.sandbox.inside import wire
from grader.sandbox.replies import Value


def publish(function: Callable[..., Any], cases: Sequence[Case], by_rules: bool) -> Public:
    """Where rules judge, examples have no result: the reference's may be the key."""
    counts = [len(case.arguments) for case in cases]
    examples = [
        {
            "arguments": _as_text(wire.encode(case.arguments)),
            "expected": None if by_rules else _as_text(case.expected.packed),
        }
        for case in cases
        if case.visibility == "public"
    ]
    return {
        "by_rules": by_rules,
        # Parameters that no case fills are the reference's own business.
        "parameters": parameter_names(function)[: max(counts)],
        "signature": _signature(function, min(counts), max(counts)),
        "examples": examples,
    }


def _as_text(packed: bytes) -> str:
    return base64.b64encode(packed).decode()


def public_cases(public: Public) -> list[Case]:
    return [
        Case(
            pack_arguments(wire.decode(base64.b64decode(example["arguments"]))),
            Value(base64.b64decode(example["expected"] or "")),
            "public",
        )
        for example in public["examples"]
    ]


def worded_examples(public: Public) -> Iterator[Example]:
    for case in public_cases(public):
        labels = [*public["parameters"], *[""] * len(case.arguments)]
        rows: list[tuple[Words, object]] = list(zip(labels, case.arguments, strict=False))
        rows += [(Message("returns"), case.expected.data)] if case.expected.packed else []
        if rows:
            yield [(label, show_data(value, 1000, 15)) for label, value in rows]


def _signature(function: Callable[..., Any], fewest: int, most: int) -> str:
    """The parameters that cases fill, with a default only where a case relies on it."""
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except TypeError, ValueError:
        return "(*arguments)"
    shown = []
    for index, parameter in enumerate(parameters[:most]):
        if parameter.kind is parameter.VAR_POSITIONAL:
            shown.append(f"*{parameter.name}")
            break
        default = "" if index < fewest else f"={_literal(parameter.default)}"
        shown.append(parameter.name + default)
    return f"({', '.join(shown)})"


def _literal(value: object) -> str:
    with contextlib.suppress(ValueError, SyntaxError):
        ast.literal_eval(repr(value))
        return repr(value)
    return "None"
