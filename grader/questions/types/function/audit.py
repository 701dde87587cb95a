"""Tries the author's functions, and shows that tolerances leave room for rounding."""

import contextlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from grader.authoring import Mistake
from grader.questions.base import Judgement, Unreadable
from grader.questions.data_forms import as_sent
from grader.questions.interface import Audit, Bound
from grader.questions.tolerance import Tolerance
from grader.questions.types.function.judge import FunctionJudge
from grader.sandbox.inside import wire
from grader.sandbox.inside.standins import Foreign, Table
from grader.sandbox.replies import Value

MARGIN = 5  # the tolerance must be this many times the largest rounding error that was seen
_OTHER_DRAWS = 10


class FunctionAudit(Audit):
    def __init__(self, judge: FunctionJudge) -> None:
        self.judge = judge

    def try_answer(self, answer: Any, earlier: Mapping[str, Any] | None = None) -> Judgement:
        return self.judge.judge(self.judge.outcomes_of(answer))

    def try_mistakes(self) -> Iterator[tuple[Mistake, Judgement]]:
        return ((mistake, self.judge.judge(wrong)) for mistake, wrong in self.judge.mistakes)

    def try_value(self, value: Any) -> Judgement:
        return self.try_answer(lambda *arguments: value)

    def try_starter(self, given: str) -> Judgement:
        question = self.judge.question
        names: dict[str, Any] = {"np": np, question.part.name: lambda *arguments: None}
        exec(f"{given}\n{question.starter}", names)
        return self.try_answer(names[question.part.name])

    def rounding_faults(self, where: str) -> Iterator[str]:
        too_close = [pair for pair in _rounding_errors(self.judge) if pair[0] * MARGIN > pair[1]]
        if too_close:
            error, allowed = max(too_close)
            stated = self.judge.scoring.comparison.tolerance
            is_absolute = stated.absolute is not None and stated.relative is None
            yield (
                f"rounding alone moves results by {error:.1e}{where}, too close to "
                f"{'atol=' if is_absolute else 'the allowed '}{allowed:.3g}. "
                "Use smaller or fewer numbers in the cases, or a larger atol or rtol."
            )

    def passes(self, mutant: Any, bound: Bound) -> bool:
        has_failed = False

        def bounded(*arguments: Any) -> Any:
            nonlocal has_failed
            if has_failed:  # one endless case is enough
                raise TimeoutError
            has_failed = True
            with bound():
                result = mutant(*arguments)
                if isinstance(result, Iterator):  # its code runs only now
                    result = as_sent(result)
            has_failed = False
            return result

        return self.try_answer(bounded).share == 1

    def is_shown_wrong(self, mutant: Any, drops_term: bool, bound: Bound) -> bool:
        question = self.judge.question
        for seed in range(_OTHER_DRAWS):
            try:
                other = question.judge(replace(self.judge.key, seed=seed, mistakes=[]))
            except Unreadable:  # this draw would need a stated tolerance
                continue
            if not question.audit(other).passes(mutant, bound):
                return True
        return False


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
