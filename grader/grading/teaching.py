"""Adds to a part's grade what helps the student, and the staff, to learn from it."""

from grader.course.papers import Item
from grader.course.variants import fill
from grader.messages import map_text
from grader.questions.base import Judgement
from grader.results import UNDECIDED, PartResult
from grader.spec import Text, translate
from grader.text import printable


def with_teaching(part: PartResult, item: Item, judgement: Judgement, language: str) -> PartResult:
    def worded(text: Text) -> str:
        return fill(translate(text, language), item.data).strip()

    key = item.judge.key
    if key.solutions:
        part.solution = "\n\n".join(worded(solution.text) for solution in key.solutions)
    if judgement.share < 1 and part.verdict not in UNDECIDED:
        hints = [part.hint, *(worded(hint.text) for hint in key.hints)]
        part.hint = "\n\n".join(filter(None, hints))
        part.diagnosis = map_text(judgement.diagnosis, printable)
        part.counterexample = judgement.counterexample
    elif key.hints and part.verdict in UNDECIDED:
        part.withheld_hint = "\n\n".join(worded(hint.text) for hint in key.hints)
    for rule in key.rules if judgement.mistake else ():
        if rule.check.__name__ == judgement.mistake:
            # The class's statistics count it, so it is the same in every language and variant.
            values = {} if item.exercise.variants else item.data
            part.broken_rule = " ".join(fill(translate(rule.message, "en"), values).split())
    return part
