"""The author's own code, run in the sandbox just as a student's is."""

import contextlib
import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from grader.intake.places import GIVEN
from grader.intake.statements import split
from grader.questions.types.tests.runs import Subject
from grader.sandbox.process import Starter
from grader.sandbox.session import Session
from grader.spec import Exercise
from grader.text import decode

BRIDGE = frozenset({"_bridge", "random"})


def subject_in(session: Session, file: str, modules: tuple[str, ...], alias: str) -> Subject:
    """`file` is the program that answers the part, or else a file of its first module."""
    if not modules:
        return Subject(session, file, {alias: ""})
    first = modules[0]
    if first.endswith(".py"):
        home, paths = posixpath.dirname(file), {first: file}
    else:
        home, paths = f"/{file}".partition(f"/{first}/")[0][1:], {}
    found = {
        module.removesuffix(".py"): paths.get(module) or posixpath.join(home, module)
        for module in modules
    }
    if first.endswith(".py") and file not in session.sources:  # a notebook is run, not imported
        return Subject(session, file, found | {first.removesuffix(".py"): ""})
    return Subject(session, posixpath.join(home, "__main__.py"), found)


@dataclass(frozen=True)
class Solution:
    exercise: Exercise
    data: Mapping[str, Any]
    files: Mapping[str, bytes]
    modules: tuple[str, ...]  # without any, the reference is the program
    alias: str

    @property
    def program(self) -> str:
        return f"{self.exercise.id}.py"

    def changed(self, files: Mapping[str, bytes]) -> Solution:
        return replace(self, files={**self.files, **files})

    @contextlib.contextmanager
    def started(self, start: Starter, libraries: frozenset[str]) -> Iterator[Subject]:
        exercise = self.exercise
        sources = {name: decode(one) for name, one in self.files.items() if name.endswith(".py")}
        programs = {}
        if not self.modules:
            sources = {GIVEN: exercise.given, self.program: sources[self.program]}
            programs[self.program] = [one for item in sources.items() for one in split(*item[::-1])]
        session = Session(
            lambda own, limits: start(own | libraries | BRIDGE, limits),
            programs,
            sources,
            self.files,
            exercise.limits,
            {exercise.id: self.data},
        )
        first = self.modules[0] if self.modules else self.program
        file = first if first.endswith(".py") else f"{first}/__init__.py"
        sources.setdefault(file, "")
        with contextlib.closing(session):
            yield subject_in(session, file, self.modules, self.alias)
