"""The self-check: the grader's own judging, on a paper that has no key."""

import posixpath
import sys
from pathlib import Path

from grader.authoring import Rule
from grader.course.papers import Item
from grader.grading.judging import judge_work
from grader.grading.libraries import library_problems
from grader.grading.outline import Outline
from grader.grading.preloading import starter_for
from grader.grading.work import Work
from grader.handout.public import PublicCourse, PublicPart
from grader.intake.fingerprints import file_fingerprint
from grader.intake.sources import FileRef
from grader.intake.submission import Submission
from grader.intake.unpack import unpack
from grader.questions.base import Key, Question, ValueQuestion
from grader.questions.cases import Case, pack_arguments
from grader.questions.function import FunctionQuestion
from grader.questions.function_judge import FunctionJudge
from grader.questions.value_judge import ValueJudge
from grader.results import PartResult, Verdict
from grader.sandbox.inside import wire
from grader.sandbox.process import Starter
from grader.sandbox.replies import Value
from grader.student.gather import Gathered
from grader.student.hand_in import pack
from grader.student.report import Line, Report, Status
from grader.text import counted, shorten

_RETURNS = Rule(
    lambda calls: all(call.result is not None for call in calls),
    "It returns None. It must `return` its result.",
    weight=1,
    required=True,
)


def check_work(public: PublicCourse, data: Path, gathered: Gathered, start: Starter) -> Report:
    """`data` is the folder of the course's data files."""
    outline = Outline(public.spec())
    paper = [
        Item(exercise, part, _judge_for(outline.questions[part.name], public.parts[part.name]), {})
        for exercise in outline.assignment.exercises
        for part in exercise.parts
    ]
    submission = Submission()
    if gathered.files:  # from the very archive that `submit` would hand in
        archive = FileRef("submission.zip", content=pack(public, gathered.files))
        submission = outline.read(unpack([archive]), public.provided)
    notes = library_problems(public.libraries, sys.path)
    notes += gathered.notes + _provide(submission, public, data)
    if not gathered.files:
        notes.append("There is no .py file, notebook or answers.yaml here.")
    with Work(outline, submission, starter_for(paper, start)) as work:
        results, run_notes = judge_work(paper, work, public.language)
    lines = [
        _line(shorten(f"{exercise.id}: {exercise.title}"), part, results[part.name])
        for exercise in public.exercises
        for part in exercise.parts
    ]
    files = [shorten(name, 100) for name in gathered.files]
    return Report(shorten(public.title), files, lines, notes + run_notes, _unchecked(public, lines))


def _judge_for(question: Question, part: PublicPart) -> FunctionJudge | ValueJudge:
    if isinstance(question, ValueQuestion):
        return ValueJudge(question, key=None)
    assert isinstance(question, FunctionQuestion)
    cases = [
        Case(pack_arguments(wire.decode(arguments)), Value(expected), "public")
        for arguments, expected in (example.packed() for example in part.examples)
    ]
    return FunctionJudge(question, Key(rules=[_RETURNS] * part.by_rules), cases, part.parameters)


def _provide(submission: Submission, public: PublicCourse, folder: Path) -> list[str]:
    """Put a copy of each data file beside each program, as Windows cannot make links."""
    homes = {posixpath.dirname(program.name) for program in submission.programs}
    notes = []
    for name in public.data_files:
        if not (folder / name).is_file():
            notes.append(f"{name} is missing. Copy it from the handout.")
            continue
        content = (folder / name).read_bytes()
        lacking = {posixpath.join(home, name) for home in homes} - submission.files.keys()
        submission.files |= dict.fromkeys(lacking, content)
        if lacking and public.provided.get(name) not in (None, file_fingerprint(content)):
            notes.append(
                f"You changed {name}, but it is not among the files that are handed in. "
                "Grading will use the course's version."
            )
    return notes


def _line(exercise: str, part: PublicPart, result: PartResult) -> Line:
    reason = " ".join(filter(None, [str(result.reason), result.hint]))
    reason = reason.removeprefix(f"{part.name} ")
    if result.verdict in (Verdict.MISSING, Verdict.REVIEW) and not result.file:
        message = reason.removeprefix("is ").removesuffix(".")
        return Line(exercise, part.name, Status.BLANK, message)
    if result.verdict is Verdict.GRADER_ERROR:
        reason = f"the self-check itself failed; tell the staff.\n{result.staff_note}"
    if result.verdict is not Verdict.CORRECT:
        return Line(exercise, part.name, Status.FAILED, reason, result.case or {})
    status, message = _success(part, result.answer)
    return Line(exercise, part.name, status, f"{message}\n{reason}".strip())


def _success(part: PublicPart, answer: str) -> tuple[Status, str]:
    examples = counted(len(part.examples), "public example")
    match part.type:
        case "function" if not part.examples:
            return Status.READ, "defined; it has no public example, so it was not called"
        case "function" if part.by_rules:
            return Status.READ, f"runs on {examples}"
        case "function":
            return Status.PASSED, f"right on {examples}"
        case "derivation":
            return Status.PASSED, "every step holds, from the given start to the form asked for"
        case "written":
            return Status.READ, f"{counted(len(answer.split()), 'word')}, for staff to mark"
    return Status.READ, f"read as {shorten(answer, 400)}"


def _unchecked(public: PublicCourse, lines: list[Line]) -> list[str]:
    parts = public.parts.values()
    unchecked = []
    if any(line.status is Status.READ for line in lines):
        unchecked.append('whether an answer marked "read" is right')
    if any(part.type == "function" for part in parts):
        unchecked.append("the hidden cases that functions are also graded on")
    if by_rules := [part.name for part in parts if part.by_rules]:
        unchecked.append(f"the rules that judge {', '.join(by_rules)}")
    return unchecked
