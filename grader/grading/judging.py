"""Judges one student's work against their paper."""

import hashlib
import traceback
from collections.abc import Collection
from typing import Any

import numpy as np

from grader.course.papers import Item, Paper
from grader.course.variants import fill
from grader.grading.forbidden import enforce
from grader.grading.losses import Losses, ShortOfDisk, with_later_change
from grader.grading.search import with_counterexample
from grader.grading.teaching import with_teaching
from grader.grading.work import Work
from grader.messages import Message, Words, map_text, sentences
from grader.questions.answers import Answer
from grader.questions.base import Judgement
from grader.questions.interface import Finding
from grader.results import SCORE_DECIMALS, UNDECIDED, PartResult, Verdict
from grader.spec import translate
from grader.text import printable, shorten

GRADER_FAULT = Message(
    "The grader could not judge this answer. That is not your fault; staff will see to it."
)
_SHORT_OF_DISK = (
    "No space: the code writes files, and the scratch disk has less room than `disk_mb` allows. "
    "Free some or set TMPDIR, and grade again."
)
_MAX_CURVE_POINTS = 400


def judge_work(
    paper: Paper, work: Work, language: str, settled: Collection[str] = ()
) -> tuple[dict[str, PartResult], list[Words]]:
    """Return each part's result, and the notes on the submission as a whole.

    `settled` exercises are not judged. Their code still runs, as others may share its state.
    """
    answers, session = work.answers, work.session
    given = [(i, answers[i.part.name]) for i in paper if answers[i.part.name].fault is None]
    # Once the process has seen one hidden case, nothing that it says may be quoted.
    shown = [item.judge.run_shown(answer, session, item.exercise.limits) for item, answer in given]
    notes = work.notes()
    ran = {
        item.part.name: item.judge.run_hidden(answer, session, item.exercise.limits, first)
        for (item, answer), first in zip(given, shown, strict=True)
    }
    session.close()
    earlier: dict[str, Any] = {}
    results = {}
    losses = Losses(session)
    for item in (item for item in paper if item.exercise.id not in settled):
        answer = answers[item.part.name]
        try:
            if answer.fault is None:
                finding = item.judge.find(answer, ran[item.part.name], earlier)
            else:
                finding = Finding(answer.fault, answer.as_typed)
            if (lost := finding.judgement).share < 1 and lost.verdict not in UNDECIDED:
                finding.judgement = losses.explain(item.part.name, answer, lost, finding.calls)
                if finding.search:
                    finding.judgement = with_counterexample(item, finding, work, answer.file)
        except ShortOfDisk:
            judgement = Judgement(0, GRADER_FAULT, Verdict.GRADER_ERROR)
            finding = Finding(judgement, answer.as_typed, staff_note=_SHORT_OF_DISK)
        except Exception:  # an author's rule, or the grader itself: never the student's loss
            judgement = Judgement(0, GRADER_FAULT, Verdict.GRADER_ERROR)
            finding = Finding(judgement, answer.as_typed, staff_note=traceback.format_exc(-3))
        results[item.part.name] = _result(item, answer, finding, work, language)
    return results, notes


def _result(item: Item, answer: Answer, finding: Finding, work: Work, language: str) -> PartResult:
    judgement, points, code = finding.judgement, item.part.points, ""
    names = item.question.code_names
    if answer.file in work.session.programs and (names or item.exercise.forbid):
        used = work.code_behind(item.part.name, answer.file)
        code = shorten(used.text, 50_000) if names else ""
        if item.exercise.forbid and judgement.verdict is None:
            judgement = enforce(item.exercise.forbid, used, judgement, work.session.locate)
        if names and judgement.share < 1:
            judgement = with_later_change(
                judgement, item.part.name, used, work.session, answer.file
            )
    by_share = {0.0: Verdict.WRONG, 1.0: Verdict.CORRECT}.get(judgement.share, Verdict.PARTIAL)
    verdict = judgement.verdict or by_share
    alike = finding.behaviour or " ".join(finding.answer.split()) or code or str(judgement.reason)
    if item.exercise.variants and judgement.share < 1 and verdict is not Verdict.REVIEW:
        alike += repr(item.data)  # the same wrong answer to other numbers is another mistake
    hints = (fill(translate(hint, language), item.data).strip() for hint in judgement.hints)
    result = PartResult(
        item.exercise.id,
        verdict,
        round(judgement.share * points, SCORE_DECIMALS),
        points,
        map_text(sentences(judgement.reason, answer.remark), printable),
        "\n\n".join(hints),
        judgement.mistake,
        shorten(finding.answer, 50_000),
        answer.file,
        judgement.case,
        _curves(item, finding, language),
        cell=answer.cell,
        tables=judgement.tables,
        code=code,
        group=hashlib.sha256(ascii((verdict, judgement.share, alike)).encode()).hexdigest()[:16],
        staff_note=finding.staff_note,
    )
    return with_teaching(result, item, judgement, language)


def _curves(item: Item, finding: Finding, language: str) -> dict[str, list[list[float]]] | None:
    curves = {}
    for subject in finding.plotted:
        for plot in item.judge.key.plots:
            try:
                with np.errstate(all="ignore"):
                    for label, (xs, ys) in plot.draw(subject).items():
                        points = np.array([np.ravel(xs), np.ravel(ys)], dtype=float)
                        points = points[:, (abs(points) < 1e100).all(axis=0)]
                        step = points.shape[1] // _MAX_CURVE_POINTS + 1
                        legend = translate(plot.labels.get(label, str(label)), language)
                        curves[legend] = points[:, ::step].tolist()
            except Exception:  # an answer too malformed to draw still has its grade
                finding.staff_note = traceback.format_exc(-2)
    return curves or None
