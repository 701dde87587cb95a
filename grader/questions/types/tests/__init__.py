"""`type: tests`: the author's pytest tests run outside the sandbox, the student's code in it."""

import ast
import base64
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar

from grader.messages import Message, Words, show
from grader.questions.answers import Answer, Binding
from grader.questions.base import Judgement, Key
from grader.questions.interface import Audit, Example, Judge, Public, Question, Success
from grader.results import PartResult, Verdict
from grader.spec import Part
from grader.text import Typed, decode
lazy from grader.questions.types.tests.audit import TestsAudit
lazy from grader.questions.types.tests.judge import TestsJudge
lazy from grader.questions.types.tests.public import PublicTestsJudge
lazy from grader.questions.types.tests.sources import gather


def _list_of(description: str, pattern: str) -> dict[str, object]:
    item = {"type": "string", "pattern": pattern}
    return {"description": description, "type": "array", "items": item, "uniqueItems": True}


class TestsQuestion(Question):
    __test__ = False
    OPTIONS: ClassVar[Mapping[str, Any]] = {
        "tests": _list_of("The files of tests. By default, all in the exercise's folder.", "."),
        "public": _list_of("The files that students get, and that `grader check` runs.", "."),
        "visibility": {"description": "Of tests without a mark.", "enum": ["shown", "hidden"]},
        "modules": _list_of(
            "The files and packages that students hand in.", r"^[^\W\d]\w*(\.py)?$"
        ),
        "names": _list_of("What else the tests take from a script or a notebook.", r"^[^\W\d]\w*$"),
        "starter": {"description": "The code that the handout gives.", "type": "string"},
    }
    PUBLIC = ("modules", "names", "starter")
    NEEDS_REFERENCE = False

    def __init__(self, part: Part) -> None:
        super().__init__(part)
        self.modules = tuple(self.options.get("modules", ()))
        self.code_names = (part.name, *self.options.get("names", ()))
        self.starter = self.options.get("starter", "")
        if self.modules and (self.starter or len(self.code_names) > 1):
            raise ValueError("`starter` and `names` are for a part without `modules`.")
        try:
            ast.parse(self.starter)
        except SyntaxError as error:
            raise ValueError(f"Line {error.lineno} of the starter: {error.msg}.") from None

    def judge(self, key: Key) -> Judge:
        if key.cases or key.rules or key.follows or key.plots:
            raise ValueError("Its tests judge it, so it takes no cases, rules, follows or plots.")
        if not self.modules and key.answer is None:
            raise ValueError("Define it here, or list the files that students write in `modules`.")
        return TestsJudge(self, key, gather(self.part, self.modules, key))

    def audit(self, judge: TestsJudge) -> Audit:
        return TestsAudit(judge)

    def form(self, quote: str = "") -> Words:
        if self.modules:
            return Message("code in {files}", files=", ".join(self.modules))
        return Message("code")

    def examples(self, public: Public) -> Iterator[Example]:
        for path in public["paths"]:
            yield [(path, decode(base64.b64decode(public["files"][path])))]

    def stub(self, public: Public, language: str) -> str:
        if self.modules:
            return self.sheet_stub("", language)
        return self.starter.strip("\n") or "\n".join(f"{name} = ..." for name in self.code_names)

    def sheet_stub(self, remark: str, language: str) -> str:
        return f"# {show(self._where(), language)}"

    def _where(self) -> Words:
        name = self.part.name
        if self.modules:
            return Message("Write {name} in {files}.", name=name, files=", ".join(self.modules))
        return Message("{name} is code: write it in the notebook or the script.", name=name)

    def self_check(self, public: Public) -> Judge:
        return PublicTestsJudge(self, public)

    def success(self, public: Public, result: PartResult) -> Success:
        if public["paths"]:
            return Success(Message("passes the public tests"), is_proved=True)
        return Success(Message("found; it has no public test"))

    def unchecked(self) -> Words:
        return Message("the tests that are not public")

    def in_sheet(self, typed: Typed) -> Answer | None:
        return Answer(fault=Judgement(0, self._where(), Verdict.INVALID)) if typed.strip() else None

    def in_program(self, binding: Binding) -> Answer | None:
        is_blank = binding.held == "blank"
        if binding.failure and (is_blank or binding.was_stopped or binding.only_starter_ran):
            return binding.blame()
        return None if is_blank or (binding.binders and not binding.own) else Answer()


QUESTION = TestsQuestion
