"""Judges an answer by the author's tests."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from grader.authoring import Mistake
from grader.questions.answers import Answer
from grader.questions.base import Key
from grader.questions.interface import Finding, Judge, Public, Question
from grader.questions.types.tests.plan import Plan, Test, make_plan, stated_points
from grader.questions.types.tests.runs import Loading, Runs, load
from grader.questions.types.tests.scoring import Losses, behaviour_of, losses_among, name_of, score
from grader.questions.types.tests.solutions import BRIDGE, Solution, subject_in
from grader.questions.types.tests.sources import Sources, public_data
from grader.questions.types.tests.suite import Suite
from grader.results import SCORE_DECIMALS
from grader.sandbox.inside import wire
from grader.sandbox.process import Starter
from grader.sandbox.session import Session
from grader.spec import Limits


@dataclass
class _Progress:
    runs: Runs
    loading: Loading


class TestsJudge(Judge):
    __test__ = False
    runs_reference = True

    def __init__(self, question: Question, key: Key, sources: Sources) -> None:
        self.question, self.key, self.sources = question, key, sources
        self.suite = sources.suite
        self.wrong = [(mistake, sources.variant_of(mistake)) for mistake in key.mistakes]
        self.right = [sources.variant_of(other) for other in key.alternatives]
        self.plan: Plan | None = None
        self.mistakes: list[tuple[Mistake, Losses]] = []

    def prepare(self, start: Starter) -> None:
        self.start = start
        if self.plan is None:
            self.plan = self.plan_for(self.suite, self.question.part.points)
            self.mistakes = [(mistake, self.losses_of(code)) for mistake, code in self.wrong]

    def plan_for(self, suite: Suite, points: float) -> Plan:
        solution = self.sources.solution
        with solution.started(self.start, suite.libraries) as subject:
            runs = Runs(suite, subject, solution.exercise.limits, None)
            return make_plan(runs, points, self.question.options.get("visibility", "hidden"))

    @property
    def tests(self) -> list[Test]:
        assert self.plan is not None
        return self.plan.tests

    def losses_of(
        self, solution: Solution, limits: Limits | None = None, until_a_loss: bool = False
    ) -> Losses:
        """Run other code of the author's as if it were a student's."""
        assert self.plan is not None
        with solution.started(self.start, self.suite.libraries) as subject:
            runs = Runs(self.suite, subject, limits or solution.exercise.limits, self.plan.permits)
            for is_hidden in (False, True):
                runs.run(self.plan.phase(is_hidden), until_a_loss)
        return losses_among(self.tests, runs.outcomes.results)

    def libraries(self) -> frozenset[str]:
        return BRIDGE | self.suite.libraries

    def run_shown(self, answer: Answer, session: Session, limits: Limits) -> _Progress:
        assert self.plan is not None
        solution = self.sources.solution
        subject = subject_in(session, answer.file, solution.modules, solution.alias)
        runs = Runs(self.suite, subject, limits, self.plan.permits)
        if not (loading := load(subject, limits)).unloaded:
            runs.run(self.plan.phase(is_hidden=False))
        return _Progress(runs, loading)

    def run_hidden(
        self, answer: Answer, session: Session, limits: Limits, shown: _Progress
    ) -> _Progress:
        assert self.plan is not None
        if not shown.loading.unloaded:
            shown.runs.run(self.plan.phase(is_hidden=True))
        return shown

    def find(self, answer: Answer, ran: _Progress, earlier: dict[str, Any]) -> Finding:
        if unloaded := ran.loading.unloaded:
            losses = [(test, unloaded) for test in self.tests]
            return score(name_of(self.question), self.tests, losses, ran.loading)
        return self.finding_for(losses_among(self.tests, ran.runs.outcomes.results), ran.loading)

    def finding_for(self, losses: Losses, loading: Loading | None = None) -> Finding:
        finding = score(name_of(self.question), self.tests, losses, loading or Loading())
        for mistake, wrong in self.mistakes if losses else ():
            if _signature(wrong) == _signature(losses):
                hints = (mistake.hint, *finding.judgement.hints)
                finding.judgement = replace(finding.judgement, hints=hints, mistake=mistake.id)
                break
        return finding

    @cached_property
    def public_suite(self) -> Suite:
        suite, provided = self.suite, self.sources.solution.exercise.files
        files = {name: suite.files[name] for name in (*sorted(suite.public), *provided)}
        paths = tuple(path for path in suite.paths if path in suite.public)
        return Suite(files, paths, suite.public, public_data(suite), 0, suite.folder)

    def public(self) -> Public:
        suite = self.public_suite
        return {
            "module": self.sources.solution.alias,
            "is_class": isinstance(self.key.answer, type),
            "paths": list(suite.paths),
            "files": {name: _as_text(suite.files[name]) for name in sorted(suite.public)},
            "data": _as_text(wire.encode(dict(suite.data))),
        }

    def check_public(self, start: Starter) -> None:
        self.start = start
        if self.public_suite.paths:
            self.plan_for(self.public_suite, 0)

    def natural_points(self) -> float:
        """What the marks say, and a point for each other test."""
        stated, others = stated_points(self.suite, [test.found for test in self.tests])
        total = round(sum(stated.values()) + others, SCORE_DECIMALS)
        return int(total) if total.is_integer() else total

    def starter_files(self) -> Mapping[str, bytes]:
        modules = self.question.modules
        names = (one if one.endswith(".py") else f"{one}/__init__.py" for one in modules)
        # An empty file would be taken for one that was not saved.
        return {name: f"# {name}\n".encode() for name in names} | dict(self.sources.starters)


def _as_text(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _signature(losses: Losses) -> object:
    """A mistake is known by the tests that it fails, and by how."""
    failures = [loss.failure and loss.failure.discreet for _, loss in losses]
    return behaviour_of(losses), failures, any(loss.fault.absent for _, loss in losses)
