"""Shows that tolerances leave room for rounding, so that no right answer can fail on it."""

import contextlib
import pickle
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.audit.report import Report
from grader.course.papers import Item, Paper
from grader.questions.function_judge import FunctionJudge
from grader.questions.precision import ATOL, Precision
from grader.questions.value_judge import ValueJudge
from grader.sandbox.replies import Value

MARGIN = 5  # the tolerance must be this many times the largest rounding error that was seen


def check_rounding(items: Paper, report: Report, where: str) -> None:
    for item in items:
        judge = item.judge
        if judge.key.rules:
            continue
        if isinstance(judge, FunctionJudge):
            error, atol = max(_rounding_errors(judge), default=0.0), judge.question.atol
            if error * MARGIN > atol:
                report.fault(
                    f"{item.part.name}, the tolerance",
                    f"rounding alone moves results by {error:.1e}{where}, too close to "
                    f"atol={atol:g}. Use smaller or fewer numbers in the cases, or a larger atol.",
                )
        elif isinstance(precision := getattr(judge.question, "precision", None), Precision):
            _check_numbers(item, judge, precision, report, where)


def _check_numbers(
    item: Item, judge: ValueJudge, precision: Precision, report: Report, where: str
) -> None:
    subject = f"{item.part.name}, the tolerance"
    for key in np.ravel(judge.answer):
        is_simple = key.denominator < 10**6 or abs(key - key.limit_denominator(1000)) < ATOL / 10
        nudge = abs(key) / 10**14
        if not is_simple and not item.part.options.keys() & {
            *("decimals", "significant_figures", "tolerance", "relative_tolerance")
        }:
            advice = "Give `decimals`, `significant_figures` or a `tolerance`."
            report.fault(subject, f"{float(key)!r} must be typed to 12 decimals{where}. {advice}")
        elif not is_simple and not all(precision.accepts(key + d, key) for d in (nudge, -nudge)):
            report.fault(subject, f"a rounding error decides whether {float(key)!r} passes{where}.")


def _rounding_errors(judge: FunctionJudge) -> Iterator[float]:
    """Three estimates: the other right solutions, extended precision, and the floats' spacing."""
    for alternative in judge.key.alternatives:
        for case, outcome in zip(judge.cases, judge.outcomes_of(alternative.answer), strict=True):
            if isinstance(outcome, Value):
                yield _gap(outcome.data, case.expected.data)
    for case in judge.cases:
        # The reference need not accept wider floats, and at a jump it may answer otherwise.
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            precise = judge.key.answer(*_widened(pickle.loads(case.packed)))
            yield _gap(precise, case.expected.data)
        computed = np.setdiff1d(_floats(case.expected.data), _floats(case.arguments))
        inexact = computed[np.isfinite(computed) & (computed * 1024 % 1 != 0)]
        yield float(np.spacing(abs(inexact)).max(initial=0))


def _gap(one: Any, other: Any) -> float:
    first, second = _floats(one), _floats(other)
    if first.shape != second.shape:
        return 0
    with np.errstate(all="ignore"):
        gaps = abs(first - second)
        return float(gaps[gaps < 1e-6 * np.maximum(1, abs(second))].max(initial=0))


def _floats(value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        items = value.values() if isinstance(value, dict) else value
        return np.concatenate([np.empty(0), *map(_floats, items)])
    is_float = (
        isinstance(value, float | np.ndarray | np.floating) and np.result_type(value).kind == "f"
    )
    return np.ravel(value) if is_float else np.empty(0)


def _widened(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_widened, value))
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value.astype(np.longdouble)
    return np.longdouble(value) if isinstance(value, float) else value
