"""The self-check: the grader's own judging, on a paper that has no key."""

import posixpath
import sys
from pathlib import Path

from grader.course.papers import Item
from grader.errors import GraderError
from grader.grading.judging import judge_work
from grader.grading.libraries import library_problems
from grader.grading.outline import Outline
from grader.grading.preloading import starter_for
from grader.grading.work import Work
from grader.handout.public import PUBLIC_FILE, PublicCourse, PublicPart
from grader.intake.fingerprints import file_fingerprint
from grader.intake.sources import FileRef
from grader.intake.submission import Submission
from grader.intake.unpack import unpack
from grader.questions.interface import Judge, Question
from grader.results import PartResult, Verdict
from grader.sandbox.process import Starter
from grader.student.gather import Gathered
from grader.student.hand_in import pack
from grader.student.report import Line, Report, Status
from grader.text import shorten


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
        _line(
            shorten(f"{exercise.id}: {exercise.title}"),
            outline.questions[part.name],
            part,
            results[part.name],
        )
        for exercise in public.exercises
        for part in exercise.parts
    ]
    files = [shorten(name, 100) for name in gathered.files]
    return Report(
        shorten(public.title), files, lines, notes + run_notes, _unchecked(public, outline, lines)
    )


def _judge_for(question: Question, part: PublicPart) -> Judge:
    try:
        return question.self_check(part.details)
    except ValueError, TypeError, LookupError:
        raise GraderError(f"{PUBLIC_FILE} is damaged. Copy it from the handout again.") from None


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


def _line(exercise: str, question: Question, part: PublicPart, result: PartResult) -> Line:
    reason = " ".join(filter(None, [str(result.reason), result.hint]))
    reason = reason.removeprefix(f"{part.name} ")
    if result.verdict in (Verdict.MISSING, Verdict.REVIEW) and not result.file:
        message = reason.removeprefix("is ").removesuffix(".")
        return Line(exercise, part.name, Status.BLANK, message)
    if result.verdict is Verdict.GRADER_ERROR:
        reason = f"the self-check itself failed; tell the staff.\n{result.staff_note}"
    if result.verdict is not Verdict.CORRECT:
        return Line(exercise, part.name, Status.FAILED, reason, result.case or {})
    words, is_proved = question.success(part.details, result)
    status = Status.PASSED if is_proved else Status.READ
    return Line(exercise, part.name, status, f"{words}\n{reason}".strip())


def _unchecked(public: PublicCourse, outline: Outline, lines: list[Line]) -> list[str]:
    parts = public.parts.values()
    unchecked = []
    if any(line.status is Status.READ for line in lines):
        unchecked.append('whether an answer marked "read" is right')
    unchecked += dict.fromkeys(
        str(one) for q in outline.questions.values() if (one := q.unchecked())
    )
    if by_rules := [part.name for part in parts if part.details.get("by_rules")]:
        unchecked.append(f"the rules that judge {', '.join(by_rules)}")
    return unchecked
