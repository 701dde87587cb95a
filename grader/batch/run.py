"""The whole job, in order: read, match, grade, report."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from grader.batch.attempts import choose_attempts
from grader.batch.outputs import Outcome, write_outputs
from grader.batch.plan import Plan, lms_zone, make_plan
from grader.course.papers import Papers
from grader.course.roster import Roster, load_roster
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.late import LatePolicy
from grader.gradebook.marks import with_marks_on_same_answers
from grader.gradebook.update import Options, update_gradebook
from grader.intake.sources import Source
from grader.lms import plain
from grader.lms.export import Clues, Export
from grader.lms.recognise import read_download, read_gradebook
from grader.lms.sheet import GradeSheet, choose_column
from grader.lms.upload import Upload, start_upload
from grader.notices import Kind, Notice, abridged
from grader.reports.notices import result_notices
from grader.results import StudentResult, Verdict
from grader.spec import Assignment, Course
from grader.text import counted, points_text

# Given the number of submissions, it yields the function to call after each.
Progress = Callable[[int], AbstractContextManager[Callable[[], object]]]


@dataclass(frozen=True)
class Request:
    source: Path
    out: Path
    options: Options
    format: str = ""
    gradebook: Path | None = None
    column: str = ""
    out_of: float | None = None
    comments: bool = False
    times: Path | None = None
    notebooks: bool = False
    received: Sequence[Source] | None = None  # by the server, if `source` is its folder


def run_batch(
    course: Course,
    assignment: Assignment,
    request: Request,
    progress: Progress = lambda total: nullcontext(lambda: None),
) -> Outcome:
    _check(assignment, request)
    roster = load_roster(assignment.root)
    sheet = read_gradebook(request.gradebook) if request.gradebook else None
    export = _read_source(assignment, roster, sheet, request)
    if not export.works:
        which = "" if request.received is None else f" to {assignment.name}; see --assignment"
        raise GraderError(f"{request.source} holds no submissions{which}.")
    upload = _upload_to(sheet, export, assignment, request) if sheet else None
    papers = Papers(assignment)
    with Gradebook(assignment) as book:
        policy = LatePolicy(book)
        plan = make_plan(assignment, roster, policy, export, sheet, lms_zone(course), request.times)
        if not (candidates := list(plan.candidates.values())):
            causes = [f"  {notice}" for notice in plan.notices if notice.kind is Kind.NOT_GRADED]
            raise GraderError("\n".join(["Nothing can be graded:", *abridged(causes, "likewise")]))
        choose_attempts(candidates, partial(_trial, book, papers, request.options, progress))
        sources = [candidate.source() for candidate in candidates]
        with progress(len(sources)) as advance:
            update = update_gradebook(book, papers, sources, request.options, advance, plan.holds)
    results = update.results = [plan.with_penalty(result) for result in update.results]
    notices = [*plan.notices, *result_notices(results), *_attempt_notices(plan)]
    if upload:
        _check_that_someone_answered(assignment, results)
        for result in results:
            upload.enter(result, plan.candidates[result.id].match.seats)
        notices += upload.notices
    outcome = Outcome(
        update, list(_remarks(request.source, export, plan, results, upload)), notices
    )
    if not request.options.dry_run:
        # A page from part of the assignment shows a partial total, so it is not sent back.
        returned = {} if request.options.only else plan.candidates
        names = {id: candidate.counting.feedback_name for id, candidate in returned.items()}
        notebooks, jobs = sources * request.notebooks, request.options.workers
        write_outputs(request.out, papers, outcome, upload, names, notebooks, jobs)
    return outcome


def _check(assignment: Assignment, request: Request) -> None:
    if assignment.root.is_relative_to(request.source.resolve()):
        raise GraderError(
            f"{request.source} holds the course itself. Name the folder of submissions."
        )
    if request.gradebook is None:
        if request.column or request.out_of or request.comments:
            raise GraderError("--column, --out-of and --comments need --gradebook.")
    elif set(request.options.only) not in (set(), {e.id for e in assignment.exercises}):
        raise GraderError(
            "--only gives a partial total, which is never uploaded. "
            "Leave out --only or --gradebook."
        )
    elif request.gradebook.resolve().parent == request.out.resolve():
        raise GraderError(
            f"{request.gradebook} could be overwritten there. Move it out of {request.out}."
        )


def _check_that_someone_answered(assignment: Assignment, results: Sequence[StudentResult]) -> None:
    """A whole class of blanks is another assignment's work, whose zeros must not be uploaded."""
    verdicts = {part.verdict for one in results if not one.held for part in one.parts.values()}
    if verdicts == {Verdict.MISSING} and sum(not one.held for one in results) > 1:
        raise GraderError(
            f"Nobody answered any part of {assignment.name}, so nothing is uploaded. "
            "Check --assignment and the download."
        )


def _read_source(
    assignment: Assignment, roster: Roster, sheet: GradeSheet | None, request: Request
) -> Export:
    if request.received is not None:
        return plain.from_sources(plain.SERVER, request.received)
    clues = Clues(assignment.parts, {seat.key for seat in sheet.seats} if sheet else ())
    skip = [path for path in (request.out, request.gradebook, request.times) if path]
    return read_download(request.source, assignment, roster, clues, skip, request.format)


def _upload_to(
    sheet: GradeSheet, export: Export, assignment: Assignment, request: Request
) -> Upload:
    wanted = request.column or str(assignment.settings.get("lms_column", ""))
    title = assignment.title
    own_names = [*([title] if isinstance(title, str) else title.values()), assignment.name]
    column = choose_column(sheet, wanted, export.title, own_names)
    points = sum(part.points for part in assignment.parts.values())
    return start_upload(sheet, column, points, request.out_of, request.comments)


def _trial(
    book: Gradebook,
    papers: Papers,
    options: Options,
    progress: Progress,
    sources: Sequence[Source],
    owners: dict[str, str],
) -> dict[str, StudentResult]:
    """What each attempt is worth, with any mark that staff gave to the same answer."""
    with progress(len(sources)) as advance:
        options = replace(options, only=(), dry_run=True, trial=True)
        results = update_gradebook(book, papers, sources, options, advance).results
    return {r.id: with_marks_on_same_answers(book, owners[r.id], r) for r in results}


def _attempt_notices(plan: Plan) -> Iterator[Notice]:
    for student, candidate in plan.candidates.items():
        if candidate.leaves_work_out:
            detail = "the attempt that counts has fewer files than another; they are never mixed"
            yield Notice(Kind.CHECK, student, candidate.match.name, detail)


def _remarks(
    source: Path,
    export: Export,
    plan: Plan,
    results: Sequence[StudentResult],
    upload: Upload | None,
) -> Iterator[str]:
    if export.format not in plain.FORMATS:
        yield f"Read as a {export.format} download."
    elif export.format == plain.SINGLE and source.suffix.lower() == ".zip":
        yield "Read as one student's work. For a zip of several, add --format folder."
    if several := [c for c in plan.candidates.values() if len(c.attempts) > 1]:
        rule = several[0].terms.attempt.replace("_", " ")
        yield f"{len(several)} with several attempts; the one that counts is the {rule}."
    if late := [result for result in results if result.late and result.late.seconds]:
        yield f"{len(late)} late, {sum(result.penalty > 0 for result in late)} with a penalty."
    if untimed := sum(bool(result.late and result.late.seconds is None) for result in results):
        yield f"No reliable time for {counted(untimed, 'submission')}, so no late penalty there."
    if upload:
        yield (
            f"Filled in {len(upload.changes)} of {counted(len(upload.sheet.seats), 'row')} in the "
            f"column {upload.column}, out of {points_text(float(upload.maximum))}."
        )
        yield from sorted(upload.advice)
