"""Judges by the author's named rules, where many answers are right."""

import numbers
from collections.abc import Sequence
from typing import Any

import numpy as np

from grader.authoring import Rule
from grader.messages import Message, plural
from grader.questions.base import Judgement
from grader.results import Verdict


class _Undecided(Exception):
    """The rule of this name left the answer to a person."""


class BrokenRule(Exception):
    """A rule gave no usable result, which says nothing about the student's answer."""


def judge_by_rules(rules: Sequence[Rule], subject: Any) -> Judgement:
    try:
        return _judge(rules, subject)
    except _Undecided as undecided:
        name = str(undecided)
        reason = Message(
            "A member of staff must decide one requirement: {name}.", name=name.replace("_", " ")
        )
        return Judgement(0, reason, Verdict.REVIEW, mistake=name)


def _judge(rules: Sequence[Rule], subject: Any) -> Judgement:
    for rule in rules:
        if rule.required and _share(rule, subject) < 1:
            reason = Message("The answer does not meet a basic requirement.")
            return Judgement(0, reason, hints=(rule.message,), mistake=rule.check.__name__)
    scored = [(rule, _share(rule, subject)) for rule in rules if not rule.required]
    failed = [rule for rule, share in scored if share < 1]
    if not failed:
        return Judgement(1)
    total = sum(rule.weight for rule, _ in scored)
    return Judgement(
        sum(rule.weight * share for rule, share in scored) / total,
        plural(
            "The answer meets {met} of {n} requirement.",
            "The answer meets {met} of {n} requirements.",
            len(scored),
            met=len(scored) - len(failed),
        )
        if len(scored) > 1
        else Message("The answer does not meet the requirement."),
        hints=tuple(rule.message for rule in failed),
        mistake=failed[0].check.__name__,
    )


def _share(rule: Rule, subject: Any) -> float:
    with np.errstate(all="ignore"):
        result = rule.check(subject)
    if isinstance(result, str) and result == "review":
        raise _Undecided(rule.check.__name__)
    if isinstance(result, np.bool_ | numbers.Real) and 0 <= float(result) <= 1:
        return float(result)
    raise BrokenRule(
        f"The rule {rule.check.__name__} returned {result!r:.100}, "
        'not a truth value, a share or "review".'
    )
