"""Grades one student's files."""

import traceback
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from grader.course.papers import Paper, Papers
from grader.errors import SandboxError
from grader.grading.basis import Basis, course_basis, digest
from grader.grading.doubts import hold_doubtful
from grader.grading.judging import GRADER_FAULT, judge_work
from grader.grading.libraries import require_libraries
from grader.grading.outline import Outline
from grader.grading.preloading import starter_for
from grader.grading.trial import prepare, trial_sandbox
from grader.grading.work import Work
from grader.intake.course_copies import fingerprints
from grader.intake.sources import Source, read_manifest
from grader.intake.submission import Submission, digest_of
from grader.intake.unpack import Unpacked, unpack
from grader.results import PartResult, StudentResult, Verdict
from grader.sandbox.process import Disturbed, Starter


@dataclass(frozen=True)
class Job:
    source: Source
    known: Basis = field(default_factory=dict)  # of the results that are already recorded
    unpacked: Unpacked | None = None  # the files, for a worker that cannot reach them
    obstacle: str = ""  # why it cannot be graded, such as that its numbers are not known


@dataclass
class Graded:
    result: StudentResult  # with only the exercises that were graded now
    basis: Basis = field(default_factory=dict)  # of those, less any that met a grader error
    digest: str = ""  # of the submission
    work: dict[str, str] = field(default_factory=dict)  # label -> script, cell or answers.yaml


class Engine:
    def __init__(self, papers: Papers, start: Starter, only: Collection[str] = ()) -> None:
        self.papers = papers
        self.start = start
        self.exercises = [e for e in papers.assignment.exercises if not only or e.id in only]
        self.outline = Outline(papers.assignment)
        # These call into one process, so what one leaves behind may change another's result.
        questions = self.outline.questions
        self.with_code = {
            e.id for e in self.exercises for p in e.parts if questions[p.name].code_names
        }
        self.provided = fingerprints(papers.assignment.data_files)
        self.basis = course_basis(papers)

    def check_course(self, jobs: Sequence[Job] = ()) -> None:
        """Build one paper, so that an author's error stops the run before anyone is graded.

        An exercise that has graded all these jobs before, just as it stands, has passed already.
        """
        require_libraries(self.papers.assignment)
        paper: Paper = []
        for exercise in self.exercises:
            basis = self.basis[exercise.id].items()
            if not jobs or not all(basis <= job.known.get(exercise.id, {}).items() for job in jobs):
                paper += self.papers.items_for(exercise, "")
        with trial_sandbox(self.papers.assignment, paper) as start:
            prepare(paper, start)

    def grade(self, job: Job) -> Graded:
        if job.obstacle:
            return self.failed(job, job.obstacle)
        try:
            try:
                return self._grade(job)
            except Disturbed:
                return self._grade(job)
        except SandboxError:
            raise
        except Exception:
            return self.failed(job, traceback.format_exc(-4))

    def failed(self, job: Job, cause: str) -> Graded:
        """The row of a submission that the grader itself could not get through."""
        result = self._blank_result(job.source)
        result.parts = {
            part.name: PartResult(
                exercise.id, Verdict.GRADER_ERROR, 0, part.points, GRADER_FAULT, staff_note=cause
            )
            for exercise in self.exercises
            for part in exercise.parts
        }
        return Graded(result)

    def _blank_result(self, source: Source) -> StudentResult:
        language = source.language or self.papers.assignment.language
        variant_id = source.variant_id or source.id
        return StudentResult(source.id, {}, source.name, variant_id, language, source.submitted_at)

    def _grade(self, job: Job) -> Graded:
        result = self._blank_result(job.source)
        unpacked = job.unpacked or unpack(job.source.files)
        result.manifest = read_manifest(unpacked.files)
        graded = Graded(result, digest=digest_of(unpacked)[:32])
        own = {"submission": graded.digest, "student": digest(result.variant_id, result.language)}
        graded.basis = {
            exercise.id: basis
            for exercise in self.exercises
            if (basis := self.basis[exercise.id] | own) != job.known.get(exercise.id)
        }
        if not graded.basis:
            return graded
        needed = {
            *graded.basis,
            *(self.with_code if self.with_code & graded.basis.keys() else ()),
        }
        exercises = (exercise for exercise in self.exercises if exercise.id in needed)
        paper = [item for e in exercises for item in self.papers.items_for(e, result.variant_id)]
        prepare(paper, self.start)
        submission = self.outline.read(unpacked, self.provided, result.language)
        with Work(self.outline, submission, starter_for(paper, self.start)) as work:
            result.parts, result.notes = judge_work(
                paper, work, result.language, needed - graded.basis.keys()
            )
            result.parts = hold_doubtful(result.parts, work, graded.digest)
            result.notes += [note for note in work.strays.notes if note not in result.notes]
        result.opened = submission.opened
        graded.work = _texts(submission)
        for part in result.parts.values():
            if part.verdict is Verdict.GRADER_ERROR:
                graded.basis.pop(part.exercise, None)
        return graded


def _texts(submission: Submission) -> dict[str, str]:
    code = {label: text for p in submission.programs for label, text in p.sources.items()}
    return {sheet.name: sheet.text for sheet in submission.sheets} | code
