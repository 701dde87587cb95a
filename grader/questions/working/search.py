"""Finds the change to a calculation that gives a wrong answer, unless chance could have."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice, product
from typing import Any

import numpy as np

from grader.messages import Message, Words, sentences
from grader.questions.base import Key
from grader.questions.precision import Precision
from grader.questions.slips import Floats, as_floats
from grader.questions.working.changes import WORDING, Change, changes_of, changes_of_result
from grader.questions.working.givens import Given, givens_of
from grader.questions.working.steps import (
    FAILURES,
    MAX_ENTRIES,
    OPERATIONS,
    Step,
    is_same,
    read_steps,
)
from grader.spec import Part

_MAX_STEPS = 80
_MAX_CHANGES = 1500
_MAX_CHANCE = 0.1  # that an unrelated answer would match this change or a likelier one
_MAX_CHANCE_OF_ROUNDING = 0.5  # a near miss is often due to it, but has few values to fall on
_MAX_QUOTED = 3
_RANKS = {kind: rank for rank, kind in enumerate(WORDING)}


class Working:
    """Of one key. The changed results are worked out once, for the first answer that needs them."""

    def __init__(self, part: Part, key: Key, right: Any, precision: Precision) -> None:
        self.part, self.key, self.precision = part, key, precision
        self.right: Any = as_floats(right)  # None beyond the range of a float

    def explain(self, answer: Any) -> Words:
        # It is not worth a grade.
        with suppress(Exception), np.errstate(all="ignore"):
            if change := self._behind(answer):
                return self._words(change)
        return ""

    def _behind(self, answer: Any) -> Change | None:
        got, right = as_floats(answer), self.right
        if got is None or right is None or got.shape != right.shape or got.size > MAX_ENTRIES:
            return None
        changes, results = self._changed
        got, right = got.ravel(), right.ravel()
        units = np.array(list(map(self.precision.last_unit, np.ravel(answer))))
        # Rounding on the way moves a result a little further than rounding at the end.
        slack = np.maximum(0.52 * units, np.minimum(2e-4 * abs(got), abs(got - right) / 100))
        slack = np.minimum(slack, 0.03 * abs(got) + 1e-12)  # 2 does not stand for 2.4
        if self.precision.is_default or self.precision.whole:
            slack = np.where(got % 1 == 0, 1e-9 * abs(got) + 1e-12, slack)
        if not len(matches := np.flatnonzero((abs(results - got) <= slack).all(axis=1))):
            return None
        change = changes[matches[0]]
        rivals = results[[_RANKS[one.kind] <= _RANKS[change.kind] for one in changes]]
        limit = _MAX_CHANCE_OF_ROUNDING if change.kind == "rounding" else _MAX_CHANCE
        return (
            change if _chance(got, right, np.maximum(units, 2 * slack), rivals) <= limit else None
        )

    @cached_property
    def _givens(self) -> list[Given]:
        origin = self.key.origin
        return givens_of(origin.exercise, self.part, origin.data) if origin else []

    @cached_property
    def _changed(self) -> tuple[list[Change], Floats]:
        """The likeliest first, each with the entries of its result."""
        right = self.right
        found = [
            (change, np.ravel(result))
            for change, result in islice(self._results(), _MAX_CHANGES)
            if np.size(result) == right.size and not is_same(np.ravel(result), right.ravel())
        ]
        found.sort(key=lambda one: _RANKS[one[0].kind])
        results = np.reshape([result for _, result in found], (len(found), right.size))
        return [change for change, _ in found], results

    def _results(self) -> Iterator[tuple[Change, Any]]:
        origin = self.key.origin
        last = origin and read_steps(origin.source, self.key.names, self.part.name)
        if (
            not last
            or len(last.in_order()) > _MAX_STEPS
            or not is_same(np.ravel(last.value), np.ravel(self.right))
        ):
            last = Step(self.right)
        if not _is_worked_out(last):
            last = next(
                (s for s in _of_matrices(self._givens) if is_same(s.value, self.right)), last
            )
        yield from ((one, one.value) for one in changes_of_result(last, self._givens))
        steps = list(last.in_order()) if _is_worked_out(last) else []
        on_the_way = [step for step in steps if step.inputs]
        for places in range(1, 5) if len(on_the_way) > 1 else ():
            with suppress(*FAILURES):
                yield Change("rounding", None), _redone(on_the_way, {}, places)
        for step in steps:
            # 0.98 or 1.02 may have been worked out from 0.02, and then changes with it.
            twins = {s: sign for sign in (1, -1) for s in steps if _is_twin(s, sign, step)}
            later = _resting_on([step, *twins], steps)
            with suppress(*FAILURES):
                for change in changes_of(step, self._givens):
                    alone = {step: change.value}
                    together = {twin: 1 + sign * change.value for twin, sign in twins.items()}
                    for values in [alone, together | alone] if twins else [alone]:
                        with suppress(*FAILURES):
                            if later or change.kind != "rounding":
                                yield change, _redone(later, values)

    def _words(self, change: Change) -> Words:
        quoted = list(change.names) or self._quotable(change.about)
        look = Message("Look at how you use {names}.", names=quoted) if quoted else ""
        return sentences(WORDING[change.kind], look)

    def _quotable(self, about: Step | Given | None) -> list[str]:
        """Only what the task gives, and not even that if the key happens to equal it."""
        if isinstance(about, Step):
            known = [step.value for step in about.in_order() if not step.inputs]
            givens = [one for one in self._givens if any(is_same(one.value, v) for v in known)]
        else:
            givens = [about] if about else []
        is_key = any(np.isin(self.right, one.value).all() for one in givens)
        return (
            [] if is_key or len(givens) > _MAX_QUOTED else [one.text for one in givens if one.text]
        )


def _is_worked_out(last: Step) -> bool:
    return any(step.operation not in ("", "list") for step in last.in_order())


def _of_matrices(givens: list[Given]) -> Iterator[Step]:
    """How a key that is just written down may have come from the task's matrices."""
    matrices = [Step(one.value) for one in givens if np.ndim(one.value)]
    for operation, count in ("MatMult", 2), ("inv", 1), ("solve", 2):
        for inputs in product(matrices, repeat=count):
            with suppress(*FAILURES):
                yield Step(OPERATIONS[operation](*(one.value for one in inputs)), operation, inputs)


def _is_twin(other: Step, sign: int, share: Step) -> bool:
    is_plain = not (other.inputs or share.inputs or other.value.ndim or share.value.ndim)
    return (
        is_plain
        and other is not share
        and 0 < share.value < 1
        and is_same(other.value, 1 + sign * share.value)
    )


def _resting_on(changed: list[Step], steps: list[Step]) -> list[Step]:
    later = dict.fromkeys(changed)
    for one in steps:
        if any(source in later for source in one.inputs):
            later[one] = None
    return list(later)[len(changed) :]


def _redone(steps: list[Step], values: dict[Step, Any], places: int | None = None) -> Any:
    for step in steps:
        value = OPERATIONS[step.operation](*(values.get(one, one.value) for one in step.inputs))
        values[step] = value if places is None or step is steps[-1] else np.round(value, places)
    return values.popitem()[1]


def _chance(got: Floats, right: Floats, width: Floats, results: Floats) -> float:
    """That an unrelated answer hits a result: the share of its surroundings that they cover."""
    wrong = abs(got - right) > width / 2
    # Results crowd around the key, so the surroundings of a near miss are small.
    reach = np.minimum(abs(got - right), np.maximum(abs(got), width))[wrong]
    near = results[:, wrong][(abs(results - got)[:, wrong] <= reach).all(axis=1)]
    cells = len(np.unique(np.round(near / width[wrong]), axis=0))
    return float(cells * np.prod(np.minimum(1, width[wrong] / (2 * reach))))
