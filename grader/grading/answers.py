"""The answers that one file gives: an answers.yaml, or a program that has run."""

import re
from collections.abc import Iterator, Mapping

from grader.intake.places import GIVEN
from grader.intake.sheets import Sheet
from grader.intake.statements import Statement
from grader.messages import Message
from grader.questions.answers import Answer, Binding
from grader.questions.base import Judgement
from grader.questions.interface import Question
from grader.results import Verdict
from grader.sandbox.session import Session
from grader.text import Typed

Questions = Mapping[str, Question]

_NUMBER_WITH_WORDS = re.compile(
    r"""\w+ *= *([-−≈~$€£]? ?\d[^][(){}=*+"'#\n]*[^\W\d][^][(){}=*+"'#\n]*)(#.*)?"""
)


def in_sheet(sheet: Sheet, questions: Questions) -> Iterator[tuple[str, Answer]]:
    for name, line in sheet.broken.items():
        yield name, Answer(sheet.name, fault=Judgement(0, line, Verdict.INVALID))
    for name, typed in sheet.answers.items():
        if answer := questions[name].in_sheet(typed):
            if answer.fault is None and name in sheet.repeated:
                reason = Message(
                    "{name} has two different answers ({file}, lines {lines}).",
                    name=name,
                    file=sheet.name,
                    lines=sheet.repeated[name],
                )
                answer = answer._replace(fault=Judgement(0, reason, Verdict.REVIEW))
            yield name, answer._replace(file=sheet.name)


def in_program(
    file: str, questions: Questions, session: Session, untouched: set[Statement]
) -> Iterator[tuple[str, Answer]]:
    functions = tuple(name for name, question in questions.items() if question.code_names)
    held = session.look_up(file, list(questions), functions)
    binders: dict[str, list[Statement]] = {}
    for statement in session.programs[file]:
        for name in statement.binds & held.keys():
            taken = statement.overwrites
            if not taken or not (
                name in taken.imported
                or (name in taken.shadowed and session.was_stopped(statement))
            ):
                binders.setdefault(name, []).append(statement)
    for name, content in held.items():
        every = binders.get(name, [])
        own = [statement for statement in every if statement not in untouched]
        binding = Binding(name, file, content, every, own, session)
        question, typed = questions[name], _number_with_words(binding, questions[name])
        if answer := question.in_sheet(typed) if typed else question.in_program(binding):
            origin = binding.origin(answer)
            cell = origin.label if origin and origin.label not in (file, GIVEN) else ""
            yield name, answer._replace(file=file, cell=cell)


def _number_with_words(binding: Binding, question: Question) -> Typed | None:
    """`total = 36.75 Ft` is no code that failed, so it is read as answers.yaml would be."""
    if not binding.own or not binding.own[-1].problem or question.code_names:
        return None
    text = binding.own[-1].text.strip()
    found = _NUMBER_WITH_WORDS.fullmatch(text) if len(text) < 200 else None
    return Typed(found[1].strip()) if found else None
