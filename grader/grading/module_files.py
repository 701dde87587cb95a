"""Finds the files of the parts that students hand in as modules or packages."""

import posixpath
import re
from collections.abc import Mapping

from grader.grading.outline import Outline
from grader.intake.file_names import Standing, natural_order
from grader.intake.submission import Program, Submission
from grader.messages import Message, sentences
from grader.questions.base import Judgement
from grader.results import Verdict
from grader.text import shorten

_TEST = re.compile(r"(?:.*/)?(?:test_[^/]*|[^/]*_test|conftest)\.py")
# What a browser, an LMS or an editor adds to a name: bank (2).py, bank-1.py, bank.py.txt
_ADDED = re.compile(r"( ?\(\d+\)|-\d+)?\.(py|ipynb)(\.txt)?$")


class ModuleFiles:
    def __init__(
        self, outline: Outline, submission: Submission, standings: Mapping[str, Standing]
    ) -> None:
        self.standings = standings
        self.wanted = {name: q.modules for name, q in outline.questions.items() if q.modules}
        self.programs = [one for one in submission.programs if not _TEST.fullmatch(one.name)]
        modules = {module for each in self.wanted.values() for module in each}
        self.found = {module: self._candidates(module, modules) for module in modules}
        is_all = len(modules) == 1 and len(self.wanted) == len(outline.questions)
        if is_all and len(self.programs) == 1 and (only := min(modules)).endswith(".py"):
            self.found[only] = self.programs  # as ann.py is, in a folder of one file each
        self.claimed = {one for each in self.found.values() for one in each}

    def _candidates(self, module: str, modules: set[str]) -> list[Program]:
        """The likeliest first."""

        def is_meant(name: str) -> bool:
            *folders, base = name.split("/")
            if not module.endswith(".py"):
                return module in folders and base.endswith(".py")
            is_named = _ADDED.sub(".py", base.casefold()) == module.casefold()
            return is_named and modules.isdisjoint(folders)

        def rank(program: Program) -> tuple[object, ...]:
            name = program.name
            is_real = self.standings[name] > Standing.SPARE
            return is_real, -name.count("/"), not program.is_notebook, natural_order(name)

        return sorted((one for one in self.programs if is_meant(one.name)), key=rank, reverse=True)

    def chosen(self, part: str) -> Program | None:
        """The file of the part's first module."""
        return next(iter(self.found[self.wanted[part][0]]), None)

    def files_of(self, part: str) -> list[Program]:
        chosen = self.chosen(part)
        assert chosen is not None
        first, *others = self.wanted[part]
        is_file = first.endswith(".py")
        home = posixpath.dirname(chosen.name) if is_file else _above(chosen.name, first)
        paths = [posixpath.join(home, one) for one in (others if is_file else self.wanted[part])]
        beside = (p for p in self.programs for at in paths if f"{p.name}/".startswith(f"{at}/"))
        return list(dict.fromkeys([chosen, *beside]))

    def rivals(self, part: str) -> list[str]:
        """Other copies that differ, and that the student may have meant."""
        used = self.files_of(part)
        texts = {one.text for one in used}
        return [
            other.name
            for module in self.wanted[part]
            for other in self.found[module]
            if other.text not in texts
            and self.standings[other.name] >= min(self.standings[used[0].name], Standing.ORDINARY)
        ]

    def judge_absence(self, part: str, unread: list[str]) -> Judgement:
        """`unread` are the other files that may hold the answer."""
        reason = Message("No code was found in {file}.", file=self.wanted[part][0])
        imported = set(re.findall(r"\w+", "\n".join(one.text for one in self.claimed)))
        others = [
            one.name
            for one in self.programs
            if one not in self.claimed and posixpath.basename(one.name)[:-3] not in imported
        ]
        if not (files := others + unread):
            return Judgement(0, reason, Verdict.MISSING)
        where = Message("It may be in {files}.", files=shorten(", ".join(files), 100))
        return Judgement(0, sentences(reason, where), Verdict.REVIEW)


def _above(file: str, package: str) -> str:
    return f"/{file}".partition(f"/{package}/")[0][1:]
