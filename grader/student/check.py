"""The self-check: the grader's own judging, on a paper that has no key."""

import posixpath
import sys
from pathlib import Path

from grader.course.papers import Item
from grader.grading.judging import judge_work
from grader.grading.libraries import library_problems
from grader.grading.outline import Outline
from grader.grading.preloading import starter_for
from grader.grading.work import Work
from grader.handout.public import PUBLIC_FILE, PublicCourse, PublicPart, damaged
from grader.intake.fingerprints import file_fingerprint
from grader.intake.sources import FileRef
from grader.intake.submission import Submission
from grader.intake.unpack import unpack
from grader.messages import Message, Words, joined, sentences
from grader.questions.interface import Judge, Question
from grader.results import PartResult, Verdict
from grader.sandbox.process import Starter
from grader.student.gather import Gathered
from grader.student.hand_in import pack
from grader.student.report import Line, Report, Status
from grader.text import shorten


def check_work(public: PublicCourse, data: Path, gathered: Gathered, start: Starter) -> Report:
    """`data` is the folder of the course's data files."""
    outline = Outline(public.spec(), has_prompts=False)
    paper = [
        Item(exercise, part, _judge_for(outline.questions[part.name], public.parts[part.name]), {})
        for exercise in outline.assignment.exercises
        for part in exercise.parts
    ]
    submission = Submission()
    if gathered.files:  # from the very archive that `submit` would hand in
        archive = FileRef("submission.zip", content=pack(public, gathered.files))
        submission = outline.read(unpack([archive]), public.provided, public.language)
    notes = library_problems(public.libraries, sys.path)
    notes += gathered.notes + _provide(submission, public, data)
    files = [shorten(name, 100) for name in gathered.files]
    if not submission.opened:  # no part is at fault
        nothing = Message("There is no .py file, notebook or answers.yaml here.")
        causes = submission.problems or ([] if gathered.unread else [nothing])
        return Report(shorten(public.title), files, [], [*notes, *causes], [])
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
    return Report(
        shorten(public.title),
        files,
        lines,
        [*notes, *run_notes],
        _unchecked(public, outline, lines),
    )


def _judge_for(question: Question, part: PublicPart) -> Judge:
    try:
        return question.self_check(part.details)
    except ValueError, TypeError, LookupError:
        raise damaged(PUBLIC_FILE) from None


def _provide(submission: Submission, public: PublicCourse, folder: Path) -> list[Words]:
    """Put a copy of each data file beside each program, as Windows cannot make links."""
    homes = {posixpath.dirname(program.name) for program in submission.programs}
    notes: list[Words] = []
    for name in public.data_files:
        if not (folder / name).is_file():
            notes.append(Message("{file} is missing. Copy it from the handout.", file=name))
            continue
        content = (folder / name).read_bytes()
        lacking = {posixpath.join(home, name) for home in homes} - submission.files.keys()
        submission.files |= dict.fromkeys(lacking, content)
        if lacking and public.provided.get(name) not in (None, file_fingerprint(content)):
            notes.append(
                Message(
                    "You changed {file}, but it is not among the files that are handed in. "
                    "Grading will use the course's version.",
                    file=name,
                )
            )
    return notes


def _line(exercise: str, question: Question, part: PublicPart, result: PartResult) -> Line:
    reason = sentences(result.reason, result.hint)
    if result.verdict is Verdict.MISSING and not result.file:
        return Line(exercise, part.name, Status.BLANK, Message("not answered"))
    if result.verdict is Verdict.REVIEW and not result.file:
        return Line(exercise, part.name, Status.BLANK, reason)
    if result.verdict is Verdict.GRADER_ERROR:
        fault = Message("the self-check itself failed; tell the staff.")
        reason = joined("\n", [fault, result.staff_note])
    if result.verdict is not Verdict.CORRECT:
        return Line(exercise, part.name, Status.FAILED, reason, result.case or {})
    message, is_proved = question.success(part.details, result)
    status = Status.PASSED if is_proved else Status.READ
    return Line(exercise, part.name, status, joined("\n", [message, reason]))


def _unchecked(public: PublicCourse, outline: Outline, lines: list[Line]) -> list[Words]:
    unchecked: list[Words] = []
    if any(line.status is Status.READ for line in lines):
        unchecked.append(Message('whether an answer marked "read" is right'))
    unchecked += dict.fromkeys(one for q in outline.questions.values() if (one := q.unchecked()))
    if by_rules := [name for name, part in public.parts.items() if part.details.get("by_rules")]:
        unchecked.append(Message("the rules that judge {parts}", parts=", ".join(by_rules)))
    return unchecked
