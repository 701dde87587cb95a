"""Judges one student's work against their paper."""

import hashlib
import traceback
from collections.abc import Collection, Mapping
from copy import deepcopy
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from grader.course.papers import Item, Paper
from grader.course.variants import fill
from grader.grading.answers import Answer
from grader.grading.forbidden import enforce
from grader.grading.losses import Losses, ShortOfDisk, later_change
from grader.grading.work import Work
from grader.questions.base import Ambiguous, Judgement, Unreadable
from grader.questions.function_judge import FunctionJudge
from grader.questions.plain_data import show_data
from grader.questions.value_judge import ValueJudge
from grader.results import SCORE_DECIMALS, UNDECIDED, PartResult, Verdict
from grader.sandbox.session import REPLY_BYTES, Calls
from grader.spec import translate
from grader.text import printable, shorten

GRADER_FAULT = (
    "The grader could not judge this answer. That is not your fault; staff will see to it."
)
_SHORT_OF_DISK = (
    "No space: the code writes files, and the scratch disk has less room than `disk_mb` allows. "
    "Free some or set TMPDIR, and grade again."
)
_MAX_CURVE_POINTS = 400


@dataclass
class _Finding:
    judgement: Judgement
    answer: str = ""
    behaviour: str = ""
    plotted: list[Any] = field(default_factory=list)  # what a plot may see, if anything
    staff_note: str = ""


def judge_work(
    paper: Paper, work: Work, language: str, settled: Collection[str] = ()
) -> tuple[dict[str, PartResult], list[str]]:
    """Return each part's result, and the notes on the submission as a whole.

    `settled` exercises are not judged. Their functions still run, as others may share their state.
    """
    answers = work.answers
    functions = [
        item
        for item in paper
        if isinstance(item.judge, FunctionJudge) and answers[item.part.name].fault is None
    ]
    # Once the process has seen one hidden case, nothing that it says may be quoted.
    shown = {item.part.name: _call(work, item, hidden=False) for item in functions}
    notes = work.notes()
    calls = {
        name: (first, first if first.stopped else _call(work, item, hidden=True))
        for item, (name, first) in zip(functions, shown.items(), strict=True)
    }
    work.session.close()
    earlier: dict[str, Any] = {}
    results = {}
    losses = Losses(work.session)
    for item in (item for item in paper if item.exercise.id not in settled):
        answer = answers[item.part.name]
        try:
            finding = _find(item, answer, calls, earlier)
            if (lost := finding.judgement).share < 1 and lost.verdict not in UNDECIDED:
                name = item.part.name
                finding.judgement = losses.explain(name, answer, lost, calls.get(name, ()))
        except ShortOfDisk:
            judgement = Judgement(0, GRADER_FAULT, Verdict.GRADER_ERROR)
            finding = _Finding(judgement, _as_typed(answer.raw), staff_note=_SHORT_OF_DISK)
        except Exception:  # an author's rule, or the grader itself: never the student's loss
            judgement = Judgement(0, GRADER_FAULT, Verdict.GRADER_ERROR)
            finding = _Finding(
                judgement, _as_typed(answer.raw), staff_note=traceback.format_exc(-3)
            )
        results[item.part.name] = _result(item, answer, finding, work, language)
    return results, notes


def _call(work: Work, item: Item, hidden: bool) -> Calls:
    judge, name = item.judge, item.part.name
    assert isinstance(judge, FunctionJudge)
    return work.session.call(
        work.answers[name].file,
        name,
        judge.hidden if hidden else judge.shown,
        judge.question.watches_inputs,
        item.exercise.limits,
        REPLY_BYTES + 4 * judge.expected_bytes,
    )


def _find(
    item: Item, answer: Answer, calls: Mapping[str, tuple[Calls, Calls]], earlier: dict[str, Any]
) -> _Finding:
    if answer.fault is not None:
        return _Finding(answer.fault, _as_typed(answer.raw))
    if isinstance(item.judge, ValueJudge):
        return _judge_value(item.judge, answer, earlier)
    name, (shown, hidden) = item.part.name, calls[item.part.name]
    if stopped := shown.stopped:
        return _Finding(Judgement(0, f"{name} {stopped.cause}.", stopped.verdict))
    if stopped := hidden.stopped:
        reason = f"On a hidden case, {name} {stopped.discreet_cause}."
        return _Finding(Judgement(0, reason, stopped.verdict))
    judgement, behaviour = item.judge.assess(shown.outcomes + hidden.outcomes, shown.printed)
    finding = _Finding(judgement, behaviour=behaviour)
    if item.judge.key.plots:
        finding.plotted.append(item.judge.calls(shown.outcomes))
    return finding


def _judge_value(judge: ValueJudge, answer: Answer, earlier: dict[str, Any]) -> _Finding:
    question, raw = judge.question, answer.raw
    try:
        read, shown, judgement = judge.assess(raw, answer.packed or raw, earlier)
    except Unreadable as error:
        verdict = Verdict.REVIEW if isinstance(error, Ambiguous) else Verdict.INVALID
        return _Finding(Judgement(0, str(error), verdict), _as_typed(raw))
    finding = _Finding(judgement, shown)
    if judge.key.plots:
        finding.plotted.append(deepcopy(question.for_author(read)))
    if judgement.share == 1 or question.check(read) is None:
        earlier[question.part.name] = question.for_author(read)
    return finding


def _as_typed(raw: Any) -> str:
    if raw is None:
        return ""
    return shorten(raw.strip(), 5000) if isinstance(raw, str) else show_data(raw)


def _result(item: Item, answer: Answer, finding: _Finding, work: Work, language: str) -> PartResult:
    judgement, points, code = finding.judgement, item.part.points, ""
    is_function = isinstance(item.judge, FunctionJudge)
    if answer.file in work.session.programs and (is_function or item.exercise.forbid):
        used = work.used_code(answer.file, item.part.name)
        code = shorten(used.text, 50_000) if is_function else ""
        if item.exercise.forbid and judgement.verdict is None:
            judgement = enforce(item.exercise.forbid, used, judgement)
        if is_function and judgement.share < 1:
            change = later_change(item.part.name, used, work.session, answer.file)
            judgement = replace(judgement, reason=f"{judgement.reason} {change}".strip())
    by_share = {0.0: Verdict.WRONG, 1.0: Verdict.CORRECT}.get(judgement.share, Verdict.PARTIAL)
    verdict = judgement.verdict or by_share
    alike = finding.behaviour or " ".join(finding.answer.split()) or code or judgement.reason
    if item.exercise.variants and judgement.share < 1 and verdict is not Verdict.REVIEW:
        alike += repr(item.data)  # the same wrong answer to other numbers is another mistake
    hints = (fill(translate(hint, language), item.data).strip() for hint in judgement.hints)
    return PartResult(
        item.exercise.id,
        verdict,
        round(judgement.share * points, SCORE_DECIMALS),
        points,
        printable(f"{judgement.reason} {answer.remark}".strip()),
        "\n\n".join(hints),
        judgement.mistake,
        shorten(finding.answer, 50_000),
        answer.file,
        judgement.case,
        _curves(item, finding),
        code=code,
        group=hashlib.sha256(ascii((verdict, judgement.share, alike)).encode()).hexdigest()[:16],
        staff_note=finding.staff_note,
    )


def _curves(item: Item, finding: _Finding) -> dict[str, list[list[float]]] | None:
    curves = {}
    for subject in finding.plotted:
        for plot in item.judge.key.plots:
            try:
                with np.errstate(all="ignore"):
                    for label, (xs, ys) in plot.draw(subject).items():
                        points = np.array([np.ravel(xs), np.ravel(ys)], dtype=float)
                        points = points[:, (abs(points) < 1e100).all(axis=0)]
                        step = points.shape[1] // _MAX_CURVE_POINTS + 1
                        curves[str(label)] = points[:, ::step].tolist()
            except Exception:  # an answer too malformed to draw still has its grade
                finding.staff_note = traceback.format_exc(-2)
    return curves or None
