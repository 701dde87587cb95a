"""Runs a submission and finds its answer to each part. No key is needed for that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, Self

from grader.course.variants import exact
from grader.grading import starters
from grader.grading.used_code import CodeIndex, UsedCode
from grader.intake.sheets import Sheet
from grader.intake.statements import Statement, split
from grader.intake.submission import Program, Submission, read_submission
from grader.intake.unpack import Unpacked
from grader.questions import TYPES
from grader.questions.base import Judgement, ValueQuestion
from grader.questions.number import NumberQuestion
from grader.questions.plain_data import show_data
from grader.questions.value import DataQuestion
from grader.results import Verdict
from grader.sandbox.process import Starter
from grader.sandbox.replies import Failure, Value
from grader.sandbox.session import Held, Session
from grader.spec import Assignment
from grader.text import Typed, closest, counted, shorten

_MAX_NOTES = 12
_GIVEN = "the course's own code"
_COMMA_NUMBER = re.compile(r"\w+\s*=\s*(-?\d+,\d+)\s*(#.*)?")


@dataclass(frozen=True)
class Answer:
    """A function, a raw value, or a `fault` that already settles the part."""

    file: str = ""
    raw: Any = None
    fault: Judgement | None = None
    packed: bytes = b""  # a variable's value, as it came
    remark: str = ""  # says which file was used, if several answer the part


class Outline:
    """What finding answers needs to know of an assignment. Build it once for a class."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.questions = {name: TYPES[part.type](part) for name, part in assignment.parts.items()}
        self.starters = {name: getattr(q, "starter", ()) for name, q in self.questions.items()}
        self.nested = {name for name, q in self.questions.items() if isinstance(q, DataQuestion)}
        given = "\n".join(dict.fromkeys(e.given for e in assignment.exercises if e.given))
        self.given = {_GIVEN: given} if given else {}
        # Fixed data is public. With it, a reference runs as a submission just as it stands.
        self.data = {
            exercise.id: {name: exact(value) for name, value in exercise.data.items()}
            for exercise in assignment.exercises
            if not exercise.variants
        }

    def read(self, unpacked: Unpacked) -> Submission:
        return read_submission(unpacked, self.questions, self.nested)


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
        files = [(2, sheet.name, dict(self._in_sheet(sheet))) for sheet in self.submission.sheets]
        files += [(int(p.is_notebook), p.name, dict(self._in_program(p))) for p in self.programs]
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
        return replace(chosen, remark=f"The answer in {chosen.file} was used, not that in {also}.")

    def _differ(self, name: str, one: Answer, other: Answer) -> bool:
        if isinstance(self.outline.questions[name], ValueQuestion):
            return show_data(one.raw).strip("'") != show_data(other.raw).strip("'")
        first, second = (self.used_code(answer.file, name) for answer in (one, other))
        return not second.statements.keys() <= first.statements.keys() and first.text != second.text

    def _in_sheet(self, sheet: Sheet) -> Iterator[tuple[str, Answer]]:
        for name, line in sheet.broken.items():
            yield name, Answer(sheet.name, fault=Judgement(0, line, Verdict.INVALID))
        for name, typed in sheet.answers.items():
            question = self.outline.questions[name]
            fault = None
            if not isinstance(question, ValueQuestion):
                if typed.strip():
                    reason = f"{name} must be a function, defined in a .py file or a notebook."
                    yield name, Answer(sheet.name, fault=Judgement(0, reason, Verdict.INVALID))
            elif not question.is_blank(typed):
                if name in sheet.repeated:
                    reason = f"{name} has two different answers ({sheet.repeated[name]})."
                    fault = Judgement(0, reason, Verdict.REVIEW)
                yield name, Answer(sheet.name, typed, fault)

    def _in_program(self, program: Program) -> Iterator[tuple[str, Answer]]:
        held = self.session.look_up(program.name, list(self.outline.questions))
        binders: dict[str, list[Statement]] = {}
        for statement in self.session.programs[program.name]:
            for name in statement.binds & held.keys():
                binders.setdefault(name, []).append(statement)
        for name, content in held.items():
            if answer := self._interpret(name, content, binders.get(name, [])):
                yield name, replace(answer, file=program.name)

    def _interpret(self, name: str, held: Held, binders: list[Statement]) -> Answer | None:
        question, failures = self.outline.questions[name], self.session.failures
        own = [statement for statement in binders if statement not in self.untouched]
        wants_value = isinstance(question, ValueQuestion)
        wants_number = isinstance(question, NumberQuestion)
        if own and wants_number and (typed := _COMMA_NUMBER.fullmatch(own[-1].text.strip())):
            return Answer(raw=Typed(typed[1]))  # Python reads 0,125 as a pair
        is_blank = held == "blank" or (
            isinstance(question, ValueQuestion)
            and isinstance(held, Value)
            and question.is_blank(held.data)
        )
        # An older value must not stand in for one whose computation was cut short.
        if own and (failure := failures.get(own[-1])):
            only_starter_ran = len(own) < len(binders) and all(one in failures for one in own)
            if (
                is_blank
                or self.session.was_stopped(own[-1])
                or (only_starter_ran and not wants_value)
            ):
                return Answer(fault=self._blame(name, own[-1], failure))
        if is_blank or (held == "function" and binders and not own):
            return None
        if isinstance(held, Failure):
            return Answer(fault=Judgement(0, f"Reading {name} {held.cause}.", held.verdict))
        if isinstance(held, Value) != wants_value:
            wanted = "a value, not a function" if wants_value else "a function"
            return Answer(fault=Judgement(0, f"{name} must be {wanted}.", Verdict.INVALID))
        return Answer(raw=held.data, packed=held.packed) if isinstance(held, Value) else Answer()

    def _blame(self, name: str, statement: Statement, failure: Failure) -> Judgement:
        """Name the failure, and the first one that led to it."""
        reason = f"{name} was not defined: {failure.place} {failure.cause}."
        root, seen = failure, {statement}
        while root.undefined:
            failed = self.session.failures.items()
            causes = [(s, f) for s, f in failed if root.undefined in s.binds and s not in seen]
            if not causes:
                break
            seen.add(causes[-1][0])
            root = causes[-1][1]
        if root is not failure:
            reason += f" Before that, {root.place} {root.cause}."
        return Judgement(0, reason, root.verdict)

    def _absence(self, name: str) -> Judgement:
        if problems := self.submission.problems:
            return Judgement(0, " ".join(problems[:3]), Verdict.INVALID)
        if near := _misspelling(name, self._other_names):
            reason = f"{name} is not answered. If {shorten(near, 60)} is meant, rename it."
            return Judgement(0, reason, Verdict.MISSING)
        return Judgement(0, f"{name} is not answered.", Verdict.MISSING)

    @cached_property
    def _other_names(self) -> frozenset[str]:
        names = {key for sheet in self.submission.sheets for key in sheet.other_keys}
        for program in self.submission.programs:
            names.update(*(statement.binds for statement in program.statements))
        return frozenset(name for name in names - self.outline.questions.keys() if len(name) < 100)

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
def _misspelling(name: str, others: frozenset[str]) -> str | None:
    return closest(name, others, cutoff=0.8)


def _natural(name: str) -> list[str]:
    """Order `hw.py` before `hw (2).py`, and that before `hw (10).py`."""
    stem = name.rpartition(".")[0].casefold()
    return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", stem)]
