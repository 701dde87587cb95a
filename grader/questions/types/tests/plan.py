"""Which tests there are and what each is worth, found by running the reference against them."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import CourseError
from grader.questions.failure_wording import clause
from grader.questions.types.tests.records import MARKS, SHARED, Collected, Permits
from grader.questions.types.tests.runs import Loss, Outcomes, Runs, load
from grader.questions.types.tests.suite import Suite
from grader.spec import Text
from grader.text import closest, decode, did_you_mean, points_text

_ADVICE = "If it passes under plain pytest, see docs/tests.md for what cannot cross the bridge."


class Test(NamedTuple):
    found: Collected
    share: float  # of the part's points
    is_hidden: bool
    after: tuple[str, ...]  # the keys of the tests that must pass too
    hint: Text


@dataclass(frozen=True)
class Plan:
    tests: list[Test]
    permits: Permits
    slowest_seconds: float  # that the reference took on one test

    def phase(self, is_hidden: bool) -> list[Collected]:
        return [test.found for test in self.tests if test.is_hidden == is_hidden]


def make_plan(runs: Runs, points: float, visibility: str) -> Plan:
    """`runs` are the reference's. Whatever it does not pass is an error of the author's."""
    suite, outcomes = runs.suite, runs.outcomes
    if skipped := load(runs.subject, runs.limits).skipped:
        raise CourseError(f"{suite.folder}: {explained(Loss(failure=skipped))}")
    runs.collect()
    _refuse_losses(suite, outcomes, [])
    every = outcomes.collected
    _refuse_misspelt_marks(suite, every)
    hidden = {one.key for one in every if _is_hidden(suite, one, visibility)}
    _refuse_leaks(suite, outcomes, hidden)
    runs.run([one for one in every if one.key not in hidden])
    runs.run([one for one in every if one.key in hidden])
    _refuse_losses(suite, outcomes, every)
    if not (found := [one for one in every if outcomes.results[one.key] is None]):
        raise CourseError(f"{suite.where(suite.paths[0])} has no test that is not skipped.")
    shares = _shares(suite, found, points)
    tests = [
        Test(one, shares[one.key], one.key in hidden, _after(suite, found, at), _hint(suite, one))
        for at, one in enumerate(found)
    ]
    return Plan(tests, outcomes.permits, outcomes.slowest_seconds)


def explained(loss: Loss) -> str:
    """For staff."""
    failure = str(clause(loss.failure, "The code")) if loss.failure else ""
    if loss.failure and loss.failure.place:
        failure += f" ({loss.failure.place.words})"
    return loss.fault.uncarried or failure or loss.fault.text or "It did not run."


def _error(suite: Suite, test: Collected, text: str) -> CourseError:
    return CourseError(f"{suite.where(test.path, test.line)}, {test.function}: {text}")


def _refuse_losses(suite: Suite, outcomes: Outcomes, tests: Iterable[Collected]) -> None:
    for path, loss in outcomes.broken.items():
        if not loss.fault.is_skip:
            where = suite.where(loss.fault.path or path, loss.fault.line)
            raise CourseError(f"{where}: {explained(loss)}")
    for test in tests:
        if (lost := outcomes.results[test.key]) and not lost.fault.is_skip:
            where = suite.where(lost.fault.path or test.path, lost.fault.line or test.line)
            raise CourseError(
                f"{where}: the reference fails {test.name}: {explained(lost)}\n{_ADVICE}"
            )


def _refuse_misspelt_marks(suite: Suite, tests: Iterable[Collected]) -> None:
    for test, mark in ((one, name) for one in tests for name in one.unknown_marks):
        if meant := closest(mark, MARKS, 0.75):
            lines = enumerate(decode(suite.files[test.path]).split("\n"), 1)
            found = (at for at, line in lines if re.search(rf"mark\.{re.escape(mark)}\b", line))
            raise CourseError(
                f"{suite.where(test.path, next(found, test.line))}: there is no mark '{mark}'. "
                f"Did you mean '{meant}'? If it is your own, register it in conftest.py."
            )


def _is_hidden(suite: Suite, test: Collected, default: str) -> bool:
    (stated,) = test.marks.get("visibility", ("",))
    if test.path in suite.public and stated in ("shown", "hidden"):
        raise _error(suite, test, f"it is marked {stated}, but students get this file.")
    if test.path not in suite.public and stated == "public":
        raise _error(suite, test, "move it to a file that the spec lists under `public`.")
    return test.path not in suite.public and (stated or default) == "hidden"


def _refuse_leaks(suite: Suite, outcomes: Outcomes, hidden: set[str]) -> None:
    for path, (file, line) in sorted(outcomes.eager.items()):
        tests = (one for one in outcomes.collected if path in (one.path, SHARED))
        if len({one.key in hidden for one in tests}) > 1:
            raise CourseError(
                f"{suite.where(file or path, line)} passes data to the student's code outside any "
                "test, so a shown test could reveal it. Move that line into the tests that need it "
                "or into a @pytest.fixture, or keep shown and hidden tests in separate files."
            )


def stated_points(suite: Suite, tests: list[Collected]) -> tuple[dict[str, float], int]:
    """What the marks give, which a function's cases share; and how many tests have no mark."""
    marked = [test for test in tests if "points" in test.marks]
    cases = Counter((test.path, test.function, test.marks["points"]) for test in marked)
    worth = {}
    for test in marked:
        match test.marks["points"]:
            case (int(stated) | float(stated),) if 0 <= stated < math.inf:
                worth[test.key] = stated / cases[test.path, test.function, (stated,)]
            case _:
                raise _error(suite, test, "give its points as in @pytest.mark.points(2).")
    return worth, len(tests) - len(marked)


def _shares(suite: Suite, tests: list[Collected], points: float) -> Mapping[str, float]:
    """The tests without a mark share what is left."""
    worth, others = stated_points(suite, tests)
    if not points:
        return {test.key: 1 / len(tests) for test in tests}
    given = math.fsum(worth.values())
    is_all = math.isclose(given, points)
    if (is_all or given > points) if others else not is_all:
        rest = ", which leaves nothing for the other tests" if others else ""
        raise CourseError(
            f"{suite.where(tests[0].path)}: the marks give {points_text(given)} points, "
            f"and the part has {points_text(points)}{rest}."
        )
    return {
        test.key: worth.get(test.key, (points - given) / (others or 1)) / points for test in tests
    }


def _after(suite: Suite, tests: list[Collected], position: int) -> tuple[str, ...]:
    test, keys = tests[position], list[str]()
    for name in test.marks.get("after", ()):
        earlier = tests[:position]
        named = [one.key for one in earlier if name in (one.function, one.function.split("::")[-1])]
        if not named:
            fix = did_you_mean(str(name), (one.function for one in earlier))
            raise _error(suite, test, f"no earlier test is called {name!r}.{fix}")
        keys += named
    return tuple(keys)


def _hint(suite: Suite, test: Collected) -> Text:
    match test.marks.get("hint", ("",)):
        case (str(text),):
            return text
        case (dict(texts),) if texts and all(isinstance(one, str) for one in texts.values()):
            return texts
    raise _error(suite, test, "a hint is Markdown, or a dict from language code to Markdown.")
