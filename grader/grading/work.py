"""Runs a submission and finds its answer to each part. No key is needed for that."""

import re
from functools import cached_property, lru_cache
from typing import Self

from grader.grading import starters
from grader.grading.answers import Answer, in_program, in_sheet
from grader.grading.outline import Outline
from grader.grading.used_code import CodeIndex, UsedCode
from grader.intake.statements import Statement, split
from grader.intake.submission import Submission
from grader.questions.base import Judgement, ValueQuestion
from grader.questions.plain_data import show_data
from grader.results import Verdict
from grader.sandbox.process import Starter
from grader.sandbox.replies import Failure
from grader.sandbox.session import Session
from grader.text import closest, counted, shorten

_MAX_NOTES = 12


class Work:
    def __init__(self, outline: Outline, submission: Submission, start: Starter) -> None:
        self.outline = outline
        self.submission = submission
        # A file that names no part is a helper, which runs only if it is imported.
        named = [p for p in submission.programs if any(n in p.text for n in outline.questions)]
        self.programs = named or submission.programs
        self.untouched: set[Statement] = set()
        self._answers: dict[str, Answer] = {}
        runs = {}
        for program in self.programs:
            self.untouched |= starters.untouched(program.statements, outline.starters)
            given = [one for label, code in outline.given.items() for one in split(code, label)]
            own = starters.without_late_starters(program.statements, self.untouched)
            runs[program.name] = given + own
        sources = {label: code for p in submission.programs for label, code in p.sources.items()}
        limits = outline.assignment.limits
        data = outline.data if any("from grader import" in p.text for p in self.programs) else {}
        self.session = Session(start, runs, outline.given | sources, submission.files, limits, data)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.session.close()

    @property
    def answers(self) -> dict[str, Answer]:
        # Not a cached_property, whose lock in Python 3.11 would let one thread run at a time.
        self._answers = self._answers or self._find_answers()
        return self._answers

    def _find_answers(self) -> dict[str, Answer]:
        """Of several files, the one that answers the most parts wins. The key has no say.

        Among equals answers.yaml comes first, then notebooks, then scripts, then the later name.
        """
        questions = self.outline.questions
        files = [(2, one.name, dict(in_sheet(one, questions))) for one in self.submission.sheets]
        for program in self.programs:
            answers = in_program(program.name, questions, self.session, self.untouched)
            files.append((int(program.is_notebook), program.name, dict(answers)))
        files.sort(
            key=lambda file: (
                sum(answer.fault is None for answer in file[2].values()),
                file[0],
                _natural(file[1]),
            ),
            reverse=True,
        )
        return {
            name: self._choose(name, [found[name] for *_, found in files if name in found])
            for name in self.outline.questions
        }

    def _choose(self, name: str, candidates: list[Answer]) -> Answer:
        usable = [answer for answer in candidates if answer.fault is None]
        if not usable:
            return candidates[0] if candidates else Answer(fault=self._absence(name))
        chosen, *others = usable
        rivals = [other.file for other in others if self._differ(name, chosen, other)]
        if not rivals:
            return chosen
        also = shorten(", ".join(rivals))
        return chosen._replace(remark=f"The answer in {chosen.file} was used, not that in {also}.")

    def _differ(self, name: str, one: Answer, other: Answer) -> bool:
        if isinstance(self.outline.questions[name], ValueQuestion):
            return show_data(one.raw).strip("'") != show_data(other.raw).strip("'")
        first, second = (self.used_code(answer.file, name) for answer in (one, other))
        return not second.statements.keys() <= first.statements.keys() and first.text != second.text

    def _absence(self, name: str) -> Judgement:
        if problems := self.submission.problems:
            return Judgement(0, " ".join(problems[:3]), Verdict.INVALID)
        return _missing(name, self._other_names)

    @cached_property
    def _other_names(self) -> frozenset[str]:
        names = {key for sheet in self.submission.sheets for key in sheet.other_keys}
        for program in self.submission.programs:
            names.update(*(statement.binds for statement in program.statements))
        return frozenset(name for name in names - self.outline.questions.keys() if len(name) < 100)

    def cut_short(self, name: str) -> Failure | None:
        """The limit or crash, if any, that undid a statement which the answer rests on."""
        if (
            self.session.lost_statements
            and (file := self.answers[name].file) in self.session.programs
        ):
            for statement in self.used_code(file, name).statements:
                if self.session.was_stopped(statement):
                    return self.session.failures[statement]
        return None

    def used_code(self, file: str, name: str) -> UsedCode:
        return self._index.used_by(file, name)

    @cached_property
    def _index(self) -> CodeIndex:
        programs = {p.name: p.statements for p in self.submission.programs} | {
            file: [one for one in statements if one.node is not None]
            for file, statements in self.session.programs.items()
        }
        return CodeIndex(programs)

    def notes(self) -> list[str]:
        """What went wrong outside any one answer. Take these before a hidden case is sent."""
        notes = self.submission.problems + self.submission.notes
        notes += (
            f"{failure.place} {failure.cause}."
            for failure in self.session.failures.values()
            if not failure.cause.startswith("raised NotImplementedError")
        )
        notes = list(dict.fromkeys(notes))
        if len(notes) > _MAX_NOTES:
            notes[_MAX_NOTES:] = [f"And {counted(len(notes) - _MAX_NOTES, 'more problem')}."]
        return notes


@lru_cache(maxsize=256)
def _missing(name: str, others: frozenset[str]) -> Judgement:
    near = closest(name, others, cutoff=0.8)
    advice = f" If {shorten(near, 60)} is meant, rename it." if near else ""
    return Judgement(0, f"{name} is not answered.{advice}", Verdict.MISSING)


def _natural(name: str) -> list[str]:
    """Order `hw.py` before `hw (2).py`, and that before `hw (10).py`."""
    stem = name.rpartition(".")[0].casefold()
    return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", stem)]
