"""Grades a class into the gradebook, redoing only what changed."""

import time
from collections.abc import Callable, Collection, Generator, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path

from grader.course.papers import Papers
from grader.course.roster import id_key, load_roster
from grader.gradebook.book import Entry, Gradebook
from grader.gradebook.database import transaction
from grader.gradebook.handouts import with_handout_doubt
from grader.gradebook.identities import MarkedElsewhere
from grader.gradebook.marks import marks_of, save_mark, with_marks
from grader.gradebook.overlay import overlay
from grader.gradebook.rubric_edits import sync_rubrics
from grader.grading.engine import Engine, Graded, Job
from grader.grading.workers import grade_in_parallel
from grader.intake.sources import Source
from grader.results import StudentResult
from grader.sandbox.host import Sandbox
from grader.text import points_text

_SAVE_EVERY_SECONDS = 0.5


@dataclass(frozen=True)
class Options:
    only: Collection[str] = ()  # exercise ids
    workers: int | None = None
    force: bool = False  # grade again what has not changed
    dry_run: bool = False  # record nothing
    scheduler: str | None = None  # the address of a Dask cluster to grade on
    private: Sequence[Path] = ()  # besides the course: folders that student code must not read
    trial: bool = False  # with `dry_run`: the sources are attempts, to which no mark applies


@dataclass(frozen=True)
class Move:
    """A part whose score or verdict a regrade changed."""

    student: str
    part: str
    before: str
    after: str
    causes: tuple[str, ...]

    def __str__(self) -> str:
        why = f"changed: {', '.join(self.causes)}" if self.causes else "graded again"
        return f"{self.before} -> {self.after} ({why})"


@dataclass
class Update:
    results: list[StudentResult] = field(default_factory=list)  # with manual marks, by id
    moves: list[Move] = field(default_factory=list)
    reused: int = 0


def update_gradebook(
    book: Gradebook,
    papers: Papers,
    sources: Sequence[Source],
    options: Options = Options(),
    progress: Callable[[], object] = lambda: None,
    holds: Mapping[str, tuple[str, ...]] = {},
) -> Update:
    """Results are saved as they come, so a run that is cut short is not repeated.

    `holds` has, by id, any reasons to keep a total back that grading cannot see.
    """
    assignment, elsewhere = book.assignment, MarkedElsewhere(book)
    roster = cache(lambda: load_roster(assignment.root))
    owners = {source.id: id_key(source.variant_id) for source in sources}
    known = {} if options.force else book.bases()
    jobs = [Job(source, known.get(source.id, {})) for source in sources]
    # These have been logged already.
    update = Update(
        moves=[
            Move(
                one.student, one.part, points_text(one.before), points_text(one.after), ("rubric",)
            )
            for one in sync_rubrics(book, options.dry_run)
        ]
    )
    unsaved: list[tuple[Entry, dict[str, str]]] = []
    saved_at, logged = time.monotonic(), len(update.moves)

    def save() -> None:
        nonlocal saved_at, logged
        if not options.dry_run:
            with transaction(book.db):
                for entry, _ in unsaved:
                    for part, mark in elsewhere.marks_for(entry).items():
                        save_mark(book, entry.result.id, part, mark)
                book.record(unsaved)
                for move in update.moves[logged:]:
                    book.log(move.student, move.part, str(move), "regrade")
        unsaved.clear()
        saved_at, logged = time.monotonic(), len(update.moves)

    with closing(_grade(papers, jobs, options)) as results:
        try:
            for graded in results:
                old = book.entry(student := graded.result.id)
                entry = _merge(old, graded, book)
                entry.owner, entry.result.holds = owners[student], holds.get(student, ())
                entry.result = with_handout_doubt(entry.result, assignment, roster)
                taken_over = {} if options.trial else elsewhere.marks_for(entry)
                if graded.result.parts or taken_over or entry != old:
                    unsaved.append((entry, graded.work or book.work(student)))
                marks = marks_of(book, student) | taken_over
                result = overlay(book.db, assignment, entry.result, entry.digest, marks)
                if old and graded.result.parts:
                    update.moves += _moves(
                        with_marks(book, old.result, old.digest), result, old, entry
                    )
                update.reused += not graded.result.parts
                update.results.append(_limited_to(result, options.only))
                if time.monotonic() - saved_at > _SAVE_EVERY_SECONDS:
                    save()
                progress()
        finally:
            save()
    update.results.sort(key=lambda result: result.id)
    update.moves.sort(key=lambda move: move.student)
    return update


def _grade(papers: Papers, jobs: Sequence[Job], options: Options) -> Generator[Graded]:
    private = [path.resolve() for path in (papers.assignment.root, *options.private)]
    if options.scheduler:
        from grader.cluster.client import grade_on_cluster

        yield from grade_on_cluster(options.scheduler, papers, jobs, options.only, private)
        return
    with Sandbox(private, papers.assignment.data_files) as sandbox:
        engine = Engine(papers, sandbox.start, options.only)
        engine.check_course(jobs)
        yield from grade_in_parallel(engine, jobs, options.workers)


def _merge(old: Entry | None, graded: Graded, book: Gradebook) -> Entry:
    """Keep the recorded parts that were not redone, but never those of another submission."""
    new = graded.result
    if old is None or old.digest != graded.digest:
        return Entry(new, graded.digest, graded.basis)
    redone = {part.exercise for part in new.parts.values()}
    current = {exercise.id for exercise in book.assignment.exercises}
    basis = {name: old.basis[name] for name in old.basis.keys() & current - redone} | graded.basis
    parts = old.result.parts | new.parts
    ordered = {name: parts[name] for name in book.assignment.parts if name in parts}
    if not redone:
        new = replace(new, notes=old.result.notes, opened=old.result.opened)
    return Entry(replace(new, parts=ordered), graded.digest, basis)


def _limited_to(result: StudentResult, only: Collection[str]) -> StudentResult:
    if not only:
        return result
    return replace(result, parts={n: p for n, p in result.parts.items() if p.exercise in only})


def _moves(before: StudentResult, after: StudentResult, old: Entry, new: Entry) -> Iterator[Move]:
    for name, part in after.parts.items():
        was = before.parts.get(name)
        if was is None or (was.score, was.verdict) != (part.score, part.verdict):
            earlier, later = (entry.basis.get(part.exercise, {}) for entry in (old, new))
            yield Move(
                after.id,
                name,
                f"{points_text(was.score)} {was.verdict}" if was else "not graded",
                f"{points_text(part.score)} {part.verdict}",
                tuple(cause for cause in later if earlier and earlier.get(cause) != later[cause]),
            )
