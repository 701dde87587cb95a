"""Tries each mutant of a reference as a student's answer."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from grader.audit.mutations import OPT_OUT, Mutant, mutants
from grader.audit.report import Report
from grader.audit.trials import is_automatic
from grader.course.papers import Item, Paper
from grader.course.reference import Reference
from grader.grading.used_code import CodeIndex
from grader.intake.statements import Statement, split
from grader.questions.data_forms import as_sent
from grader.questions.interface import Bound
from grader.questions.line_limit import line_limit

_MAX_MUTANTS = 300
_MAX_LINES_RUN = 500_000


class _Endless(Exception):
    pass


def check_mutants(
    reference: Reference, index: CodeIndex, variants: Sequence[Paper], report: Report
) -> None:
    # Where rules judge, a changed answer may well be another right one.
    names = [i.part.name for i in variants[0] if is_automatic(i) and not i.judge.key.rules]
    used = (one for name in names for one in index.used_by(reference.name, name).statements)
    ends = {one.node.end_lineno or 0 for one in used if one.node and one.label == reference.name}
    bound = partial(line_limit, _MAX_LINES_RUN, _Endless)
    survivors: dict[int, list[str]] = {}
    for count, mutant in enumerate(mutants(reference.source, ends)):
        if count == _MAX_MUTANTS:
            report.note("mutants", f"only the first {_MAX_MUTANTS} were tried.")
            break
        survivor = _survivor(reference, mutant, variants, names, bound)
        report.tried["mutants killed" if survivor is None else "survived"] += 1
        if survivor is None:
            continue
        subject = f"line {mutant.line}, mutant {mutant.change}"
        if shown_wrong := [
            item.part.name
            for item, one in survivor
            if item.audit().is_shown_wrong(one, mutant.drops_term, bound)
        ]:
            advice = f"Add a case or a part that exposes it, or end the line with `{OPT_OUT}`."
            report.fault(subject, f"changes {shown_wrong[0]}, yet gets full marks. {advice}")
        else:
            survivors.setdefault(mutant.line, []).append(mutant.change)
    for line, changes in survivors.items():
        report.note(f"line {line}", f"survived, with the same results: {'; '.join(changes)}")


def check_file_mutants(items: Paper, report: Report) -> None:
    """Where the judge runs whole files. Nothing but its tests says that a survivor is wrong."""
    audits: dict[tuple[str, str], list[Item]] = {}
    for item in items:
        for named_source in item.audit().mutable_sources().items():
            audits.setdefault(named_source, []).append(item)
    for (file, source), users in audits.items():
        statements: Iterable[Statement] = split(source, file)
        if not any(item.question.modules for item in users):
            names = (name for item in users for name in item.question.code_names)
            statements = CodeIndex({file: split(source, file)}).used_by(file, *names).statements
        ends = {one.node.end_lineno or 0 for one in statements if one.node and one.binds}
        survivors: dict[int, list[str]] = {}
        for count, mutant in enumerate(mutants(source, ends)):
            if count == _MAX_MUTANTS:
                report.note(f"mutants of {file}", f"only the first {_MAX_MUTANTS} were tried.")
                break
            survives = all(item.audit().passes_with(file, mutant.source) for item in users)
            report.tried["survived" if survives else "mutants killed"] += 1
            if survives:
                survivors.setdefault(mutant.line, []).append(mutant.change)
        for line, changes in survivors.items():
            report.note(f"{file}, line {line}", f"passes every test: {'; '.join(changes)}")


def _survivor(
    reference: Reference, mutant: Mutant, variants: Sequence[Paper], names: list[str], bound: Bound
) -> list[tuple[Item, Any]] | None:
    """Return the mutant's answers, if all of them get full marks."""
    answers = []
    try:
        changed = Reference(reference.path.parents[1], reference.exercise, mutant.source)
        for items in variants:
            with bound():
                keys = changed.keys(items[0].data)
            for item in items:
                if item.part.name in names:
                    answer = keys[item.part.name].answer
                    if isinstance(answer, Iterator):
                        with bound():
                            answer = as_sent(answer)
                    answers.append((item, answer))
                    if not item.audit().passes(answer, bound):
                        return None
    except Exception:  # a mutant that cannot even run is caught
        return None
    return answers
