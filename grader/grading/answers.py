"""The answers that one file gives: an answers.yaml, or a program that has run."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from grader.grading import as_typed
from grader.intake.quotes import restore_latex
from grader.intake.sheets import Sheet
from grader.intake.statements import Statement
from grader.questions.base import Ambiguous, Judgement, Question, ValueQuestion
from grader.questions.value import DataQuestion
from grader.results import Verdict
from grader.sandbox.replies import Failure, Value
from grader.sandbox.session import Held, Session

Questions = Mapping[str, Question]


class Answer(NamedTuple):
    """A function, a raw value, or a `fault` that already settles the part."""

    file: str = ""
    raw: Any = None
    fault: Judgement | None = None
    packed: bytes = b""  # a variable's value, as it came
    remark: str = ""  # says which file was used, if several answer the part


def in_sheet(sheet: Sheet, questions: Questions) -> Iterator[tuple[str, Answer]]:
    for name, line in sheet.broken.items():
        yield name, Answer(sheet.name, fault=Judgement(0, line, Verdict.INVALID))
    for name, typed in sheet.answers.items():
        question = questions[name]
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


def in_program(
    file: str, questions: Questions, session: Session, untouched: set[Statement]
) -> Iterator[tuple[str, Answer]]:
    held = session.look_up(file, list(questions))
    binders: dict[str, list[Statement]] = {}
    for statement in session.programs[file]:
        for name in statement.binds & held.keys():
            binders.setdefault(name, []).append(statement)
    for name, content in held.items():
        if not (every := binders.get(name, [])) and content == "blank":
            continue
        own = [statement for statement in every if statement not in untouched]
        answer = _retyped(questions[name], content, own[-1], session, file) if own else None
        if answer := answer or _interpret(questions[name], content, every, own, session):
            yield name, answer._replace(file=file)


def _retyped(
    question: Question, held: Held, last: Statement, session: Session, file: str
) -> Answer | None:
    """An answer that is clear as text, though not as Python."""
    if (failure := session.failures.get(last)) is None:
        try:
            typed = as_typed.misread(question, last, held.data if isinstance(held, Value) else None)
        except Ambiguous as error:
            return Answer(raw=last.text, fault=Judgement(0, str(error), Verdict.REVIEW))
    elif session.was_stopped(last) or (
        # The name is the student's own variable, and so not an option or a symbol.
        failure.undefined and any(failure.undefined in one.binds for one in session.programs[file])
    ):
        return None
    else:
        typed = as_typed.rescued(question, last)
    return None if typed is None else Answer(raw=typed)


def _interpret(
    question: Question, held: Held, binders: list[Statement], own: list[Statement], session: Session
) -> Answer | None:
    name, failures = question.part.name, session.failures
    wants_value = isinstance(question, ValueQuestion)
    is_blank = held == "blank" or (
        isinstance(question, ValueQuestion)
        and isinstance(held, Value)
        and question.is_blank(held.data)
    )
    # An older value must not stand in for one whose computation was cut short.
    if own and own[-1] in failures:
        only_starter_ran = len(own) < len(binders) and all(one in failures for one in own)
        if is_blank or session.was_stopped(own[-1]) or (only_starter_ran and not wants_value):
            return Answer(fault=_blame(name, own[-1], failures))
    if is_blank or (held == "function" and binders and not own):
        return None
    if isinstance(held, Failure):
        return Answer(fault=Judgement(0, f"Reading {name} {held.cause}.", held.verdict))
    if isinstance(held, Value) != wants_value:
        wanted = "a value, not a function" if wants_value else "a function"
        return Answer(
            fault=Judgement(0, f"{name} must be {wanted}.{_replaced(name, own)}", Verdict.INVALID)
        )
    if not isinstance(held, Value):
        return Answer()
    is_maths = isinstance(held.data, str) and not isinstance(question, DataQuestion)
    return Answer(raw=restore_latex(held.data) if is_maths else held.data, packed=held.packed)


def _replaced(name: str, own: list[Statement]) -> str:
    return f" {own[-1].place} gives {name} a new value." if len(own) > 1 else ""


def _blame(name: str, statement: Statement, failures: Mapping[Statement, Failure]) -> Judgement:
    """Name the failure, and the first one that led to it."""
    root = failure = failures[statement]
    reason = f"{name} was not defined: {failure.place} {failure.cause}."
    last_to_bind = {bound: one for one in failures if one is not statement for bound in one.binds}
    while root.undefined and (cause := last_to_bind.pop(root.undefined, None)):
        root = failures[cause]
    if root is not failure:
        reason += f" Before that, {root.place} {root.cause}."
    return Judgement(0, reason, root.verdict)
