"""Shows that tolerances leave room for rounding, so that no right answer can fail on it."""

import contextlib
from collections.abc import Iterator
from typing import Any

import numpy as np

from grader.audit.report import Report
from grader.course.papers import Item, Paper
from grader.questions.function_judge import FunctionJudge
from grader.questions.precision import Precision
from grader.questions.tolerance import ATOL, Tolerance
from grader.questions.value_judge import ValueJudge
from grader.sandbox.inside import wire
from grader.sandbox.inside.standins import Foreign, Table
from grader.sandbox.replies import Value

MARGIN = 5  # the tolerance must be this many times the largest rounding error that was seen


def check_rounding(items: Paper, report: Report, where: str) -> None:
    for item in items:
        judge = item.judge
        if judge.key.rules:
            continue
        if isinstance(judge, FunctionJudge):
            _check_function(item, judge, report, where)
        elif isinstance(precision := getattr(judge.question, "precision", None), Precision):
            _check_numbers(item, judge, precision, report, where)


def _check_function(item: Item, judge: FunctionJudge, report: Report, where: str) -> None:
    too_close = [pair for pair in _rounding_errors(judge) if pair[0] * MARGIN > pair[1]]
    if too_close:
        error, allowed = max(too_close)
        stated = judge.question.comparison.tolerance
        is_absolute = stated.absolute is not None and stated.relative is None
        report.fault(
            f"{item.part.name}, the tolerance",
            f"rounding alone moves results by {error:.1e}{where}, too close to "
            f"{'atol=' if is_absolute else 'the allowed '}{allowed:.3g}. "
            "Use smaller or fewer numbers in the cases, or a larger atol or rtol.",
        )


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


def _rounding_errors(judge: FunctionJudge) -> Iterator[tuple[float, float]]:
    """Pairs of an error and the tolerance there.

    Three estimates: the other right solutions, extended precision, and the floats' spacing.
    """
    others = [judge.outcomes_of(alternative.answer) for alternative in judge.key.alternatives]
    for number, case in enumerate(judge.cases):
        tolerance, expected = judge.comparisons[number].tolerance, _floats(case.expected.data)
        results = [found.data for other in others if isinstance(found := other[number], Value)]
        # The reference need not accept wider floats, and at a jump it may answer otherwise.
        with contextlib.suppress(Exception), np.errstate(all="ignore"):
            results.append(judge.key.answer(*_widened(wire.open_arguments(case.packed))))
        for result in results:
            if (floats := _floats(result)).shape == expected.shape:
                with np.errstate(all="ignore"):
                    gaps = abs(floats - expected)
                    is_rounding = gaps < 1e-6 * np.maximum(1, abs(expected))
                yield _tightest(gaps[is_rounding], expected[is_rounding], tolerance)
        computed = np.setdiff1d(expected, _floats(case.arguments))
        computed = computed[np.isfinite(computed)]
        inexact = computed[computed * 1024 % 1 != 0]
        spacing = np.spacing(abs(inexact).astype(np.float32 if tolerance.coarse else float))
        yield _tightest(spacing, inexact, tolerance)


def _tightest(errors: Any, values: Any, tolerance: Tolerance) -> tuple[float, float]:
    if not len(errors):
        return 0, 0
    allowed = np.broadcast_to(tolerance.allowed(abs(values)), errors.shape)
    worst = np.argmax(errors * MARGIN - allowed)
    return float(errors[worst]), float(allowed[worst])


def _floats(value: Any) -> Any:
    if isinstance(value, Foreign):
        return _floats(value.value)
    if isinstance(value, Table):
        return _floats([column.values for column in value.columns])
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
