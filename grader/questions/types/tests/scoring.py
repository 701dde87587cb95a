"""Turns the tests' outcomes into a judgement. Nothing of a hidden test is quoted."""

import hashlib
import math
from collections.abc import Mapping, Sequence

from grader.messages import Message, Words, joined, plural, sentences
from grader.questions import failure_wording
from grader.questions.base import RIGHT, Judgement
from grader.questions.interface import Finding, Question
from grader.questions.types.tests.plan import Test, explained
from grader.questions.types.tests.runs import Loading, Loss
from grader.results import Verdict
from grader.sandbox.session import Calls
from grader.text import printable, shorten

_MAX_TOLD = 5
_MAX_NOTED = 50

Losses = Sequence[tuple[Test, Loss]]


def losses_among(tests: Sequence[Test], results: Mapping[str, Loss | None]) -> Losses:
    """A test that has not been seen to pass is lost."""
    return [(test, loss) for test in tests if (loss := results.get(test.found.key, Loss()))]


def behaviour_of(losses: Losses) -> str:
    keys = [test.found.key for test, _ in losses]
    return hashlib.sha256(ascii(keys).encode()).hexdigest()[:16]


def name_of(question: Question) -> str:
    """What feedback calls the student's code."""
    return ", ".join(question.modules) or question.part.name


def score(code: str, tests: Sequence[Test], losses: Losses, loading: Loading) -> Finding:
    if not losses:
        return Finding(RIGHT, behaviour="right")
    unloaded, skipped = loading
    failed = {test.found.key for test, _ in losses}
    lost, waiting = set(failed), []
    for test in tests:
        if not lost.isdisjoint(test.after):
            lost.add(test.found.key)
            waiting.append(test)
    share = min(math.fsum(test.share for test in tests if test.found.key not in lost), 1)
    share = 1 if math.isclose(share, 1) else share
    causes = [(test, loss) for test, loss in losses if test not in waiting]
    shown = [(test, loss) for test, loss in causes if not test.is_hidden]
    hidden = [(test, loss) for test, loss in causes if test.is_hidden]
    passed = plural(
        "{n} test of {total} passed.", "{n} tests of {total} passed.",
        len(tests) - len(lost), total=len(tests),
    )  # fmt: skip
    if common := _common_cause(code, unloaded, causes):
        lines = [common]
    else:
        lines = [*map(_of_shown, shown[:_MAX_TOLD]), _of_hidden(code, hidden), _of_waiting(waiting)]
        lines.append(_of_absent(causes))
    if skipped and not unloaded:
        lines.append(failure_wording.before_that(skipped))
    # A top-level statement that hangs or crashes cannot be skipped, yet the rest may be right.
    verdict = Verdict.REVIEW if skipped and unloaded else _verdict(share, causes)
    if verdict is Verdict.REVIEW:
        lines.append(
            Message("The tests could not judge all of this code, so staff will look at it.")
        )
    judgement = Judgement(
        share,
        joined("\n", [passed, *lines]),
        verdict,
        hints=tuple({repr(test.hint): test.hint for test, _ in causes if test.hint}.values()),
        case=None if common else _quoted(shown),
        diagnosis="" if common else _hidden_names(hidden),
    )
    notes = (f"{test.found.name}: {shorten(explained(loss), 300)}" for test, loss in losses)
    lacks = (unloaded or next((loss for _, loss in shown if loss.lack), Loss())).lack
    hidden_lack = next((loss.lack for _, loss in hidden if loss.lack), None)
    return Finding(
        judgement,
        behaviour=behaviour_of(losses),
        calls=(Calls([], lack=lacks), Calls([], lack=hidden_lack)),
        staff_note=printable("\n".join(list(notes)[:_MAX_NOTED])),
    )


def _verdict(share: float, causes: Losses) -> Verdict | None:
    if share < 1 and any(loss.fault.uncarried for _, loss in causes):
        return Verdict.REVIEW
    if share or not all(loss.failure or loss.fault.absent for _, loss in causes):
        return None
    failure = causes[0][1].failure
    return failure.verdict if failure else Verdict.ERROR


def _common_cause(code: str, unloaded: Loss | None, causes: Losses) -> Words:
    if unloaded and unloaded.failure:
        return failure_wording.of_call(code, unloaded.failure)
    return _of_absent(causes) if all(loss.fault.absent for _, loss in causes) else ""


def _of_absent(causes: Losses) -> Words:
    names = list(dict.fromkeys(loss.fault.absent for _, loss in causes if loss.fault.absent))
    lines = [
        Message("The tests need {name}, which your code does not define.", name=name)
        for name in names[:_MAX_TOLD]
    ]
    return joined("\n", lines)


def _of_shown(lost: tuple[Test, Loss]) -> Words:
    name, loss = shorten(lost[0].found.name, 100), lost[1]
    if loss.failure:
        return failure_wording.of_call(name, loss.failure)
    return Message("{test} failed.", test=name)


def _of_hidden(code: str, hidden: Losses) -> Words:
    if not hidden:
        return ""
    count = plural("{n} hidden test failed.", "{n} hidden tests failed.", len(hidden))
    failure = next((loss.failure for _, loss in hidden if loss.failure), None)
    return sentences(count, failure_wording.of_hidden_call(code, failure) if failure else "")


def _of_waiting(waiting: Sequence[Test]) -> Words:
    if not waiting:
        return ""
    return plural(
        "{n} test counts only once an earlier one passes.",
        "{n} tests count only once an earlier one passes.",
        len(waiting),
    )


def _hidden_names(hidden: Losses) -> Words:
    """Without their parameters."""
    names = list(dict.fromkeys(test.found.function.split("::")[-1] for test, _ in hidden))
    listed = ", ".join(names[:_MAX_TOLD] + ["…"] * (len(names) > _MAX_TOLD))
    return Message("Hidden tests that failed: {tests}.", tests=listed) if names else ""


def _quoted(shown: Losses) -> dict[str, str] | None:
    if not (fault := next((loss.fault for _, loss in shown if loss.fault.source), None)):
        return None
    case = {"test": shorten(fault.source, 300), "failure": fault.text[:1000].strip()}
    return {key: printable(text) for key, text in case.items() if text}
