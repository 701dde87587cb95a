"""Tries the author's other code against the tests, and names the tests that prove little."""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from grader.authoring import Mistake
from grader.errors import CourseError
from grader.questions.base import Judgement
from grader.questions.interface import Audit, Bound, Remark
from grader.questions.types.tests.judge import TestsJudge
from grader.questions.types.tests.plan import explained
from grader.questions.types.tests.solutions import Solution
from grader.text import decode, shorten

_MUTANT_SECONDS = 1
_ON_TRUST = re.compile(r"(comparison|arithmetic|in$|swallow)")  # the steps that decide a check


class TestsAudit(Audit):
    __test__ = False

    def __init__(self, judge: TestsJudge) -> None:
        assert judge.plan is not None
        self.judge, self.plan = judge, judge.plan
        self.solution = judge.sources.solution

    def try_answer(self, answer: Solution, earlier: Mapping[str, Any] | None = None) -> Judgement:
        return self.judge.finding_for(self.judge.losses_of(answer)).judgement

    def try_mistakes(self) -> Iterator[tuple[Mistake, Judgement]]:
        for mistake, losses in self.judge.mistakes:
            yield mistake, self.judge.finding_for(losses).judgement

    def try_starter(self, given: str) -> Judgement | None:
        judge, solution = self.judge, self.solution
        if judge.sources.starters:
            return self.try_answer(replace(solution, files=judge.starter_files()))
        if starter := judge.question.starter:
            return self.try_answer(solution.changed({solution.program: starter.encode()}))
        return None

    def faults(self) -> Iterator[Remark]:
        for number, right in enumerate(self.judge.right, 1):
            for test, loss in self.judge.losses_of(right)[:1]:
                yield f"alternative {number}", f"fails {test.found.name}: {explained(loss)}"
        try:
            self.judge.check_public(self.judge.start)
        except CourseError as error:
            yield "the public tests", f"need more than the files under `public`. {error}"

    def on_trust(self) -> Iterator[Remark]:
        steps = sorted(self.plan.permits.steps)
        trusting = {step[0]: None for step in steps if _ON_TRUST.match(step[-1])}
        if trusting:
            yield (
                "on the student's word",
                f"{_listed(trusting)} let the student's own `==`, `in` or arithmetic decide. "
                "Check plain data there too, or in a test that they come `after`.",
            )

    def remarks(self) -> Iterator[Remark]:
        judge = self.judge
        yield from self.on_trust()
        hollow = {name: _hollowed(source) for name, source in self.mutable_sources().items()}
        lost = {test.found.key for test, _ in judge.losses_of(self.solution.changed(hollow))}
        if passed := [test.found.function for test in judge.tests if test.found.key not in lost]:
            yield "code that does nothing", f"passes {_listed(dict.fromkeys(passed))}."

    def mutable_sources(self) -> dict[str, str]:
        solution = self.solution
        names = solution.files if solution.modules else [solution.program]
        return {name: decode(solution.files[name]) for name in names if name.endswith(".py")}

    def passes_with(self, file: str, source: str) -> bool:
        limits = self.solution.exercise.limits
        seconds = min(limits.call_seconds, max(_MUTANT_SECONDS, 3 * self.plan.slowest_seconds))
        mutant = self.solution.changed({file: source.encode()})
        return not self.judge.losses_of(mutant, replace(limits, call_seconds=seconds), True)

    def is_shown_wrong(self, mutant: Any, drops_term: bool, bound: Bound) -> bool:
        return False  # only the tests say what is right


def _listed(names: Mapping[str, None]) -> str:
    return shorten(", ".join(names), 300)


def _hollowed(source: str) -> bytes:
    """The same code, with every function's body left out."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef):
            node.body = [ast.Pass()]
    return ast.unparse(tree).encode()
