"""Gives a judge a new process, in which to look for a failing input that may be shown."""

import ast
import contextlib

from grader.course.papers import Item
from grader.grading.work import Work
from grader.questions.base import Judgement
from grader.questions.interface import Finding
from grader.results import UNDECIDED


def with_counterexample(item: Item, finding: Finding, work: Work, file: str) -> Judgement:
    """Only what the answer uses is run again, in a session that no grade rests on."""
    lost = finding.judgement
    if finding.search is None or lost.verdict in UNDECIDED:
        return lost
    graded, used = work.session, work.used_code(file, *item.question.code_names).statements
    statements = [
        one
        for one in graded.programs[file]
        if (one in used or isinstance(one.node, ast.Import | ast.ImportFrom))
        and one not in graded.failures
    ]
    try:
        with contextlib.closing(graded.afresh({file: statements})) as session:
            return finding.search(lost, session, item.exercise.limits)
    except Exception:  # an example is not worth a grade
        return lost
