"""An assignment with its keys, as one student sits it."""

import inspect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from grader.course.numbers import Numbers
from grader.course.reference import Reference
from grader.course.secret import derive
from grader.errors import CourseError
from grader.questions import question_for
from grader.questions.base import Key
from grader.questions.interface import Audit, Judge, Question
from grader.spec import Assignment, Exercise, Part
from grader.text import did_you_mean


@dataclass(frozen=True)
class Item:
    exercise: Exercise
    part: Part
    judge: Judge
    data: Mapping[str, Any]  # this student's values of the exercise's data

    @property
    def question(self) -> Question:
        return self.judge.question

    def audit(self) -> Audit:
        return self.question.audit(self.judge)


Paper = list[Item]


@dataclass(frozen=True)
class _Variant:
    """Hashable data, so that students who drew the same numbers share their keys."""

    exercise: str
    values: Mapping[str, Any]

    def __hash__(self) -> int:
        return hash(self._identity())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Variant) and self._identity() == other._identity()

    def _identity(self) -> str:
        plain = [v.tolist() if hasattr(v, "tolist") else v for v in self.values.values()]
        return f"{self.exercise}{list(self.values)}{plain}"


class Papers:
    """Holds the references and the secret, so it lives only in the grader's own processes."""

    def __init__(
        self, assignment: Assignment, secret: bytes | None = None, *, numbers: Numbers | None = None
    ) -> None:
        """With `secret`, all is drawn afresh from the specs, whatever was released."""
        self.numbers = numbers or Numbers(assignment, secret)
        self.assignment = replace(self.numbers.assignment, root=assignment.root)
        self.references = {e.id: Reference(assignment.root, e) for e in self.assignment.exercises}
        self.varies, self.secret = self.numbers.varies, self.numbers.secret
        self._items = lru_cache(maxsize=64)(self._build)
        self._fixed: dict[str, Paper] = {}

    def why_unreleased(self, student: str) -> str:
        """Empty if the student's numbers are known; else why they must be left ungraded."""
        return self.numbers.why_unreleased(student)

    def refuse_edited_release(self) -> None:
        """Stop if an edit since the release leaves nobody's numbers known."""
        if self.numbers.edit:
            raise CourseError(self.numbers.edit)

    def data_for(self, exercise: Exercise, student: str) -> dict[str, Any]:
        return self.numbers.data_for(exercise, student)

    def items_for(self, exercise: Exercise, student: str) -> Paper:
        if exercise.id in self._fixed:
            return self._fixed[exercise.id]
        items = self._items(_Variant(exercise.id, self.data_for(exercise, student)))
        if not exercise.variants:
            self._fixed[exercise.id] = items
        return items

    def paper_for(self, student: str) -> Paper:
        return [item for e in self.assignment.exercises for item in self.items_for(e, student)]

    def _build(self, variant: _Variant) -> Paper:
        reference = self.references[variant.exercise]
        exercise = reference.exercise
        keys = reference.keys(variant.values)
        items: Paper = []
        for part in exercise.parts:
            key = keys[part.name]
            key.seed = derive(self.secret, "cases", exercise.id, part.name)
            with reference.blamed(part.name):
                _check_declarations(key, items)
                items.append(Item(exercise, part, question_for(part).judge(key), variant.values))
        return items


def _check_declarations(key: Key, earlier: Paper) -> None:
    values = [item.part.name for item in earlier if not item.question.code_names]
    for follows in key.follows:
        if not 0 < follows.credit <= 1:
            raise ValueError("The credit of @follows is a share of the points, from 0 to 1.")
        for name in inspect.signature(follows.compute).parameters:
            if name not in values:
                fix = did_you_mean(name, values)
                raise ValueError(f"@follows needs '{name}', which is not an earlier value.{fix}")
    if any(rule.weight <= 0 for rule in key.rules):
        raise ValueError("A rule's weight must be positive.")
