"""The self-check, which runs the public tests."""

import base64
from dataclasses import replace
from typing import Any

from grader.questions import failure_wording
from grader.questions.answers import Answer
from grader.questions.base import RIGHT, Judgement, Key
from grader.questions.interface import Finding, Judge, Public, Question
from grader.questions.types.tests.plan import Test
from grader.questions.types.tests.records import Collected
from grader.questions.types.tests.runs import Runs, load
from grader.questions.types.tests.scoring import losses_among, name_of, score
from grader.questions.types.tests.solutions import BRIDGE, subject_in
from grader.questions.types.tests.suite import Suite
from grader.sandbox.inside import wire
from grader.sandbox.session import Session
from grader.spec import Limits


class PublicTestsJudge(Judge):
    """It has no reference, so the tests are collected against the student's own code."""

    def __init__(self, question: Question, public: Public) -> None:
        self.question, self.key, self.alias = question, Key(), public["module"]
        files = {name: base64.b64decode(text) for name, text in public["files"].items()}
        data = wire.decode(base64.b64decode(public["data"]))
        self.suite = Suite(files, tuple(public["paths"]), frozenset(files), data)

    def libraries(self) -> frozenset[str]:
        return BRIDGE | self.suite.libraries

    def run_shown(self, answer: Answer, session: Session, limits: Limits) -> Finding:
        subject = subject_in(session, answer.file, self.question.modules, self.alias)
        if (unloaded := (loading := load(subject, limits)).unloaded) and unloaded.failure:
            return Finding(
                Judgement(0, failure_wording.of_call(name_of(self.question), unloaded.failure))
            )
        if not self.suite.paths:
            return Finding(RIGHT)
        beside = {name: one for name, one in session.files.items() if not name.endswith(".py")}
        runs = Runs(
            replace(self.suite, files=beside | dict(self.suite.files)), subject, limits, None
        )
        runs.collect()
        outcomes = runs.outcomes
        runs.run(outcomes.collected)
        found = [*outcomes.collected, *(Collected(p, p, p, p, 0, {}) for p in outcomes.broken)]
        results = outcomes.results | outcomes.broken
        found = [one for one in found if not ((loss := results[one.key]) and loss.fault.is_skip)]
        tests = [
            Test(one, 1 / len(found), False, (), *one.marks.get("hint", [""])) for one in found
        ]
        return score(name_of(self.question), tests, losses_among(tests, results), loading)

    def find(self, answer: Answer, ran: Finding, earlier: dict[str, Any]) -> Finding:
        return ran
