"""Runs every check on one exercise."""

from dataclasses import replace

from grader.audit import trials
from grader.audit.mutants import check_file_mutants, check_mutants
from grader.audit.report import Report
from grader.audit.wording import check_wording
from grader.course.papers import Paper, Papers
from grader.course.reference import Reference
from grader.course.secret import load_secret
from grader.grading.forbidden import enforce
from grader.grading.libraries import require_libraries
from grader.grading.trial import prepare, trial_sandbox
from grader.grading.used_code import CodeIndex
from grader.intake.statements import split
from grader.questions.base import RIGHT
from grader.questions.plain_data import show_data
from grader.spec import Assignment, Exercise

_VARIANTS_FOR_MUTANTS = 12


def papers_to_audit(assignment: Assignment) -> Papers:
    require_libraries(assignment)
    return Papers(assignment, load_secret(assignment.root))


def audit(papers: Papers, exercise: Exercise, variants: int = 200) -> Report:
    report = Report(exercise.id)
    reference = papers.references[exercise.id]
    drawn: dict[str, Paper] = {}
    for number in range(variants if exercise.variants else 1):
        items = papers.items_for(exercise, f"audit {number}")
        drawn.setdefault(", ".join(f"{n}={_plain(items, n)}" for n in exercise.variants), items)
    report.tried["variants"] = len(drawn) * bool(exercise.variants)
    index = CodeIndex({reference.name: split(reference.source, reference.name)})
    first = next(iter(drawn.values()))
    with reference.blamed(), trial_sandbox(papers.assignment, first) as start:
        prepare(first, start)
        check_wording(first, report)
        trials.check_rules(first, report)
        if report.faults:  # the checks below would trip over the same rules
            return report
        trials.check_starters(first, report)
        _check_forbidden(reference, index, first, report)
        for values, items in drawn.items():
            where = f" when {values}" if values else ""
            prepare(items, start)
            trials.check_right_answers(items, report, where)
            trials.check_own(items, report, where)
            trials.check_mistakes(items, report, where)
            trials.check_rounding(items, report, where)
        check_mutants(reference, index, list(drawn.values())[:_VARIANTS_FOR_MUTANTS], report)
        for item in first:
            for subject, remark in item.audit().remarks():
                report.note(f"{item.part.name}, {subject}", remark)
        check_file_mutants(first, report)
    return report


def _plain(items: Paper, name: str) -> str:
    value = items[0].data[name]
    if hasattr(value, "astype"):
        return show_data(value.astype(float)).replace(".0,", ",").replace(".0]", "]")
    return str(value)


def _check_forbidden(reference: Reference, index: CodeIndex, items: Paper, report: Report) -> None:
    if (forbid := reference.exercise.forbid) is None:
        return
    if forbid.imports_except is not None:  # a reference may use the course's own modules
        own = ("grader", *(path.stem for path in reference.path.parent.glob("*.py")))
        forbid = replace(forbid, imports_except=(*forbid.imports_except, *own))
    for item in items:
        if item.question.modules:
            sources = item.audit().mutable_sources()
            files = {name: split(source, name) for name, source in sources.items()}
            for file, statements in files.items():
                bound = sorted({name for one in statements for name in one.binds})
                judgement = enforce(forbid, CodeIndex(files).used_by(file, *bound), RIGHT)
                if judgement.share < 1:
                    report.fault(f"{file}, a right answer", str(judgement.reason))
        elif names := item.question.code_names:
            others = (getattr(one.answer, "__name__", "") for one in item.judge.key.alternatives)
            for name in (*names, *others):
                judgement = enforce(forbid, index.used_by(reference.name, name), RIGHT)
                if judgement.share < 1:
                    report.fault(f"{name}, a right answer", str(judgement.reason))
