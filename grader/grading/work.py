"""Runs a submission and finds its answer to each part. No key is needed for that."""

import ast
from functools import cached_property
from typing import Self

from grader.grading import starters
from grader.grading.answers import in_program, in_sheet
from grader.grading.cleanup import without_cleanup
from grader.grading.misspelt_assignments import with_assignments
from grader.grading.module_files import ModuleFiles
from grader.grading.outline import Outline
from grader.grading.overwrites import with_overwrites
from grader.grading.strays import Strays
from grader.grading.used_code import CodeIndex, UsedCode
from grader.intake.file_names import Standing, natural_order, standings
from grader.intake.statements import Statement, split
from grader.intake.submission import Program, Submission
from grader.messages import Message, Words, plural
from grader.questions.answers import Answer
from grader.questions.failure_wording import of_statement
from grader.sandbox.process import Starter
from grader.sandbox.session import Session
from grader.text import shorten

_MAX_NOTES = 12


class Work:
    def __init__(self, outline: Outline, submission: Submission, start: Starter) -> None:
        self.outline = outline
        self.submission = submission
        files = [one.name for one in submission.programs] + [one.name for one in submission.sheets]
        self.standings = standings([*files, *submission.unreadable], outline.assignment.name)
        self.modules = ModuleFiles(outline, submission, self.standings) if outline.modules else None
        # The real work runs first, so that an old copy cannot use up its time.
        self.programs = sorted(self._programs_to_run(), key=lambda p: -self.standings[p.name])
        self.rivals: dict[str, list[Answer]] = {}  # by part: other files' answers that differ
        self.strays = Strays(outline, submission)
        self.untouched: set[Statement] = set()
        runs = {}
        for program in self.programs:
            self.untouched |= starters.untouched(program.statements, outline.starters)
            written = with_assignments(program.statements, outline.questions, self.untouched)
            given = [one for label, code in outline.given.items() for one in split(code, label)]
            own = starters.without_late_starters(written, self.untouched)
            runs[program.name] = with_overwrites(
                given + without_cleanup(own, outline.questions),
                outline.questions,
                self.untouched,
                submission.programs,
            )
        for module in self.modules.claimed if self.modules else ():
            runs.setdefault(module.name, [])  # it runs when it is imported
        sources = {label: code for p in submission.programs for label, code in p.sources.items()}
        limits = outline.assignment.limits
        data = outline.data if any("from grader import" in p.text for p in self.programs) else {}
        self.session = Session(
            start, runs, outline.given | sources, submission.files, limits, data, submission.locate
        )

    def _programs_to_run(self) -> list[Program]:
        """A file that names no part is a helper, which runs only if it is imported."""
        names, programs = self.outline.named_questions, self.submission.programs
        named = [p for p in programs if any(name in p.text for name in names)]
        if not (modules := self.modules):
            return named or programs
        notebooks = [p for p in map(modules.chosen, modules.wanted) if p and p.is_notebook]
        answering = (p for p in named if any(one.binds & names.keys() for one in p.statements))
        others = (p for p in named or programs if names and p not in modules.claimed)
        return list(dict.fromkeys([*answering, *others, *notebooks]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.session.close()

    @cached_property
    def answers(self) -> dict[str, Answer]:
        """The file that the handout named wins, and a spare copy loses. The key has no say.

        Among equals it is the one that answers the most parts, then answers.yaml before notebooks
        and those before scripts, then the later name.
        """
        questions = self.outline.questions
        files = [(2, one.name, dict(in_sheet(one, questions))) for one in self.submission.sheets]
        for program in self.programs:
            answers = in_program(
                program.name, self.outline.named_questions, self.session, self.untouched
            )
            files.append((int(program.is_notebook), program.name, dict(answers)))
        files.sort(
            key=lambda file: (
                self.standings[file[1]],
                sum(answer.fault is None for answer in file[2].values()),
                file[0],
                natural_order(file[1]),
            ),
            reverse=True,
        )
        return {
            name: self._choose(name, [found[name] for *_, found in files if name in found])
            for name in self.outline.questions
        }

    def _choose(self, name: str, candidates: list[Answer]) -> Answer:
        if self.modules and name in self.modules.wanted:
            return self._in_modules(self.modules, name)
        if not candidates:
            return Answer(fault=self.strays.judge_absence(name))
        if len(candidates) == 1:
            return candidates[0]
        if self.outline.questions[name].LAYOUT is None:
            # A sheet can only point to the answer, as in `largest: see my script`.
            in_code = [answer for answer in candidates if answer.file in self.session.programs]
            candidates = in_code or candidates
        # A spare copy does not stand in for an answer that fails in the real work.
        real = [answer for answer in candidates if self.standings[answer.file] > Standing.SPARE]
        eligible = real or candidates
        chosen = next((answer for answer in eligible if answer.fault is None), eligible[0])
        self.rivals[name] = [
            other
            for other in candidates
            if other is not chosen and self._rivals(name, chosen, other)
        ]
        return chosen._replace(remark=self._was_used(chosen.file, name))

    def _in_modules(self, modules: ModuleFiles, name: str) -> Answer:
        if not self.submission.opened:
            return Answer(fault=self.strays.judge_absence(name))
        if not (chosen := modules.chosen(name)):
            return Answer(fault=modules.judge_absence(name, self.strays.files_for(name)))
        self.rivals[name] = [Answer(other) for other in modules.rivals(name)]
        return Answer(chosen.name, remark=self._was_used(chosen.name, name))

    def _was_used(self, file: str, name: str) -> Words:
        if not (also := shorten(", ".join(other.file for other in self.rivals[name]))):
            return ""
        return Message(
            "The answer in {file} was used, not that in {others}.", file=file, others=also
        )

    def _rivals(self, name: str, chosen: Answer, other: Answer) -> bool:
        """Whether the other answer differs, and the student may have meant it."""
        if other.fault is not None:
            return (
                chosen.fault is None and self.standings[other.file] >= self.standings[chosen.file]
            )
        if chosen.fault is not None:
            return True
        question = self.outline.questions[name]
        if not question.read_alike(chosen, other):
            return True
        if not (names := question.code_names):
            return False
        first, second = (self.used_code(answer.file, *names) for answer in (chosen, other))
        return not _syntax(second) <= _syntax(first)

    def used_code(self, file: str, *names: str) -> UsedCode:
        return self._index.used_by(file, *names)

    def code_behind(self, part: str, file: str) -> UsedCode:
        """All the code that the part's answer in this file uses."""
        if not (self.modules and part in self.modules.wanted):
            return self.used_code(file, *(self.outline.questions[part].code_names or [part]))
        whole = UsedCode()
        for program in self.modules.files_of(part):
            names = sorted({name for one in program.statements for name in one.binds})
            used = self.used_code(program.name, *names)
            whole.statements |= used.statements
            whole.uses += used.uses
        return whole

    @cached_property
    def _index(self) -> CodeIndex:
        programs = {p.name: p.statements for p in self.submission.programs} | {
            file: [one for one in statements if one.node is not None]
            for file, statements in self.session.programs.items()
            if statements
        }
        return CodeIndex(programs)

    def notes(self) -> list[Words]:
        """What went wrong outside any one answer. Take these before a hidden case is sent."""
        notes: list[Words] = [*self.submission.problems, *self.strays.notes, *self.submission.notes]
        notes += (
            of_statement(failure)
            for failure in self.session.failures.values()
            if failure.error != "NotImplementedError"
        )
        notes = list(dict.fromkeys(notes))
        if len(notes) > _MAX_NOTES:
            more = len(notes) - _MAX_NOTES
            notes[_MAX_NOTES:] = [plural("And {n} more problem.", "And {n} more problems.", more)]
        return notes


def _syntax(used: UsedCode) -> set[str]:
    """The statements, apart from their layout and comments."""
    try:
        return {ast.dump(one.node) if one.node else one.text for one in used.statements}
    except RecursionError:
        return {one.text for one in used.statements}
