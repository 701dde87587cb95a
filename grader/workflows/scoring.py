"""Grades attempts into the gradebook, redoing only what changed. `grade` and the server call it."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import AbstractContextManager, closing, nullcontext
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from grader.course.papers import Papers
from grader.gradebook.assignments import former_names
from grader.gradebook.attempts import Attempt, AttemptKey, Entry, Stored, stored_result
from grader.gradebook.book import Gradebook
from grader.gradebook.history import Move
from grader.gradebook.received import file_of
from grader.gradebook.recording import Fresh, record
from grader.grading.basis import course_basis, digest
from grader.grading.engine import Engine, Graded, Job
from grader.grading.workers import grade_in_parallel
from grader.intake.sources import FileRef, Source
from grader.sandbox.host import Sandbox
from grader.spec import Assignment
from grader.workflows.handout_doubt import with_handout_doubt
lazy from grader.cluster.client import grade_on_cluster

_SAVE_EVERY_SECONDS = 0.5
_PARTIAL = "partial"  # the version of a result in which only some exercises were redone

# Given the number of submissions, it yields the function to call after each.
type Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


def no_progress(total: int) -> AbstractContextManager[Callable[[], object]]:
    return nullcontext(lambda: None)


@dataclass(frozen=True)
class Options:
    only: Collection[str] = ()  # exercise ids
    workers: int | None = None
    force: bool = False  # grade again what has not changed
    scheduler: str | None = None  # the address of a Dask cluster to grade on
    private: Sequence[Path] = ()  # besides the course: folders that student code must not read


@lru_cache(maxsize=32)
def version_of(papers: Papers) -> str:
    """Of all in the course that decides a grade. Results of one version can be compared."""
    return digest([own | {"engine": ""} for own in course_basis(papers).values()])


class Scoring:
    """What one run has graded. It reports from `entries`, whatever others record meanwhile."""

    def __init__(
        self, book: Gradebook, papers: Papers, options: Options, progress: Progress = no_progress
    ) -> None:
        self.book, self.papers, self.options, self.progress = book, papers, options, progress
        self.version = version_of(papers)
        self.entries: dict[AttemptKey, Entry] = {}
        self.reused: set[AttemptKey] = set()
        self.lost: set[AttemptKey] = set()  # their files are no longer where they were graded
        self.moves: list[Move] = []
        self._names = [book.name, *former_names(book.db, book.name)]

    def grade(self, attempts: Sequence[Attempt]) -> None:
        """Results are saved as they come, so a run that is cut short is not repeated."""
        stored = {one.key: stored_result(self.book.db, self.book.name, one) for one in attempts}
        self.lost |= {one.key for one in attempts if not (one.files or one.receipt)}
        by_id = {f"{one.origin}#{one.number}": one for one in attempts if one.key not in self.lost}
        jobs = [self._job(id, attempt, stored[attempt.key]) for id, attempt in by_id.items()]
        # A student's attempts are recorded together, since the one that counts depends on all.
        left = Counter(attempt.student for attempt in by_id.values())
        fresh: dict[str, list[Fresh]] = defaultdict(list)
        complete: list[list[Fresh]] = []
        saved_at = time.monotonic()
        with self.progress(len(jobs)) as advance, closing(self._run(jobs, by_id)) as results:
            try:
                for graded in results:
                    attempt = by_id[graded.result.id]
                    if one := self._fresh(attempt, stored.pop(attempt.key), graded):
                        fresh[attempt.student].append(one)
                    left[attempt.student] -= 1
                    if not left[attempt.student] and attempt.student in fresh:
                        complete.append(fresh.pop(attempt.student))
                    if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                        self._save(complete)
                        saved_at = time.monotonic()
                    advance()
            finally:
                self._save(complete)

    def _job(self, id: str, attempt: Attempt, stored: Stored | None) -> Job:
        source = replace(source_for(self.book, attempt), id=id)
        known = stored.basis if stored and not self.options.force else {}
        # Work that the server took cannot be turned away, so it is held with the cause.
        return Job(source, known, obstacle=self.papers.why_unreleased(source.variant_id))

    def _run(self, jobs: Sequence[Job], by_id: dict[str, Attempt]) -> Generator[Graded]:
        papers, options = self.papers, self.options
        if not jobs:
            return
        earlier = {ref.path for one in by_id.values() if one.began_at for ref in one.files}
        private = [papers.assignment.root, *options.private, *filter(None, earlier)]
        private = [path.resolve() for path in private]
        if options.scheduler:
            yield from grade_on_cluster(options.scheduler, papers, jobs, options.only, private)
            return
        with Sandbox(private, papers.assignment.data_files) as sandbox:
            engine = Engine(papers, sandbox.start, options.only)
            engine.check_course(jobs)
            yield from grade_in_parallel(engine, jobs, options.workers)

    def _fresh(self, attempt: Attempt, stored: Stored | None, graded: Graded) -> Fresh | None:
        old = stored.entry(attempt) if stored else None
        if attempt.began_at and old:
            graded.digest = graded.digest or old.digest  # a failed job has none
            if not attempt.receipt and old.digest != graded.digest:
                self.lost.add(attempt.key)
                return None
        graded.result.id = attempt.label
        entry = _merged(self.book.assignment, attempt, old, graded)
        entry.result = with_handout_doubt(entry.result, self.book, self._names)
        version = _PARTIAL if self.options.only else self.version
        entry.attempt = replace(attempt, score=entry.result.score, version=version)
        self.entries[attempt.key] = entry
        if not graded.result.parts:
            self.reused.add(attempt.key)
        is_same = old is not None and (old.result, old.basis) == (entry.result, entry.basis)
        return Fresh(entry, graded.work if graded.result.parts else None, is_same)

    def _save(self, students: list[list[Fresh]]) -> None:
        ready, students[:] = list(students), []
        if ready:
            self.moves += record(self.book, ready, "" if self.options.only else self.version)


def source_for(book: Gradebook, attempt: Attempt) -> Source:
    files, name, language = attempt.files, attempt.name, attempt.language
    if attempt.receipt:
        files = (FileRef("submission.zip", file_of(book.assignment.state, attempt.receipt)),)
        if listed := book.roster.find(attempt.student):
            name, language = listed.name, listed.language
    variant_id = attempt.variant_id or attempt.label
    return Source(attempt.label, files, name, variant_id, language)


def _merged(assignment: Assignment, attempt: Attempt, old: Entry | None, graded: Graded) -> Entry:
    """Keep the recorded parts that were not redone, but never those of another submission."""
    new = graded.result
    if old is None or old.digest != graded.digest:
        return Entry(attempt, new, graded.digest, graded.basis)
    redone = {part.exercise for part in new.parts.values()}
    current = {exercise.id for exercise in assignment.exercises}
    basis = {name: old.basis[name] for name in old.basis.keys() & current - redone} | graded.basis
    parts = old.result.parts | new.parts
    ordered = {name: parts[name] for name in assignment.parts if name in parts}
    if not redone:
        new = replace(new, notes=old.result.notes, opened=old.result.opened)
    return Entry(attempt, replace(new, parts=ordered), graded.digest, basis)
