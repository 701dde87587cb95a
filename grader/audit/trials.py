"""Judges the author's own answers: right ones, starters, named mistakes and nonsense."""

import math
from typing import Any

import numpy as np

from grader.audit.report import Report
from grader.course.papers import Item, Paper

_NONSENSE: tuple[Any, ...] = (
    *(None, 0, "text", math.nan, [], [[1, 2], [3]], [[0, 0], [0, 0]], (None, None)),
    *({"key": None}, np.zeros((3, 5))),
)


def is_automatic(item: Item) -> bool:
    return item.question.NEEDS_REFERENCE


def check_right_answers(items: Paper, report: Report, where: str) -> None:
    for item in filter(is_automatic, items):
        key = item.judge.key
        answers = {"the reference": key.answer}
        for number, other in enumerate(key.alternatives, 1):
            answers[f"alternative {getattr(other.answer, '__name__', number)}"] = other.answer
        for label, answer in answers.items():
            if (judgement := item.audit().try_answer(answer)).share < 1:
                why = " ".join(
                    [str(judgement.reason), judgement.mistake and f"({judgement.mistake})"]
                )
                report.fault(f"{item.part.name}, {label}", f"loses points{where}. {why.strip()}")
            report.tried["right answers"] += 1


def check_own(items: Paper, report: Report, where: str) -> None:
    """A judge that runs the reference itself has seen it pass."""
    for item in items:
        if item.judge.runs_reference:
            report.tried["right answers"] += 1 + len(item.judge.key.alternatives)
        for subject, fault in item.audit().faults():
            report.fault(f"{item.part.name}, {subject}", f"{fault}{where}")


def check_starters(items: Paper, report: Report) -> None:
    for item in items:
        if judgement := item.audit().try_starter(item.exercise.given):
            if share := judgement.share:
                report.fault(f"{item.part.name}, the starter", f"earns {share:.0%} of the points.")
            report.tried["starters"] += 1


def check_rules(items: Paper, report: Report) -> None:
    """A rule that raises on a malformed answer would hold that student's total back."""
    for item in items:
        for nonsense in _NONSENSE if item.judge.key.rules else ():
            try:
                item.audit().try_value(nonsense)
            except Exception as error:
                report.fault(
                    f"{item.part.name}, the rules",
                    f"break on {nonsense!r:.40} ({type(error).__name__}: {error}). "
                    "Check the answer's form first, in a rule with required=True.",
                )


def check_mistakes(items: Paper, report: Report, where: str) -> None:
    """A mistake that shows in several parts is caught if any one of them tells it from the key."""
    trials: dict[str, list[tuple[str, bool]]] = {}
    for item in items:
        for mistake, judgement in item.audit().try_mistakes():
            name = item.part.name
            trials.setdefault(mistake.id, []).append((name, judgement.share < 1))
            if judgement.share < 1 and mistake.hint not in judgement.hints:
                instead = f"that of {judgement.mistake}" if judgement.mistake else "none"
                report.fault(
                    f"{name}, mistake {mistake.id}",
                    f"does not get its own hint{where}, but {instead}. "
                    "Add a case that sets it apart.",
                )
    for mistake_id, parts in trials.items():
        passes = ", ".join(dict.fromkeys(name for name, caught in parts if not caught))
        catchers = ", ".join(dict.fromkeys(name for name, caught in parts if caught))
        by_part = [[caught for name, caught in parts if name == one] for one, _ in parts]
        if not any(map(all, by_part)):
            report.fault(f"mistake {mistake_id}", f"slips through: it passes {passes}{where}.")
        elif passes:
            report.note(f"mistake {mistake_id}", f"passes {passes}{where}; {catchers} catches it.")
    report.tried["mistakes"] = len(trials)


def check_rounding(items: Paper, report: Report, where: str) -> None:
    for item in items:
        for fault in () if item.judge.key.rules else item.audit().rounding_faults(where):
            report.fault(f"{item.part.name}, the tolerance", fault)
