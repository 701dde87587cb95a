"""Finds whether the order of a reference's dict is part of what it computes."""

from collections.abc import Callable, Mapping, Sequence
from types import FunctionType
from typing import Any

from grader.questions.comparison import as_mapping, sorted_ways
from grader.questions.types.function.cases import Case
from grader.sandbox.inside import wire

_SORTS = {"sorted", "sort", "argsort", "sort_values", "most_common", "nlargest", "nsmallest"}


def order_made_by(reference: Callable[..., Any], cases: Sequence[Case]) -> bool | None:
    """True if it does nothing but reorder its argument, None if it also sorts, and else False."""
    results = [(case, r) for case in cases if (r := as_mapping(case.expected.data)) is not None]
    if not any(len(result) > 1 for _, result in results):
        return False
    sources = [(_source_of(result, case), result) for case, result in results]
    if all(source is not None for source, _ in sources):
        return any(list(source or ()) != list(result) for source, result in sources)
    names = _names_used_by(reference)
    by_key, by_value = (
        set.intersection(*(sorted_ways(side(result)) for _, result in results))
        for side in (list, lambda result: result.values())
    )
    # `sorted(set(words))` only makes a reference repeatable.
    sorts_keys = "sort_index" in names or ({"sorted", "items"} <= names and "set" not in names)
    if by_key:
        return None if sorts_keys else False
    return None if len(by_value) == 1 and names & _SORTS else False


def _source_of(result: Mapping[Any, Any], case: Case) -> Mapping[Any, Any] | None:
    """The argument that has just these items."""
    for given in map(as_mapping, case.arguments):
        if (
            given is not None
            and given.keys() == result.keys()
            and all(wire.encode(given[key]) == wire.encode(result[key]) for key in result)
        ):
            return given
    return None


def _names_used_by(function: Callable[..., Any]) -> set[str]:
    """Also by the helpers that it calls."""
    names: set[str] = set()
    scope: dict[str, Any] = getattr(function, "__globals__", {})
    pending = [function]
    for one in pending:
        if isinstance(one, FunctionType) and one.__globals__ is scope:
            fresh = set(one.__code__.co_names) - names
            names |= fresh
            pending += (scope[name] for name in fresh & scope.keys())
    return names
