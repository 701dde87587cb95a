"""A whole `grade` run, in order: read, match, grade, report."""

from collections.abc import Sequence, Sized
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader.course.live import LoadedCourse
from grader.course.load import chosen_exercises, load_assignment
from grader.course.papers import Papers
from grader.course.roster import Roster, load_roster
from grader.errors import GraderError
from grader.gradebook.assignments import is_published
from grader.gradebook.attempts import Attempt
from grader.gradebook.book import Gradebook
from grader.gradebook.connection import Database
from grader.gradebook.database import open_database, open_draft
from grader.gradebook.following import follow_course
from grader.gradebook.history import Move
from grader.gradebook.received import SERVER
from grader.gradebook.renaming import refuse_stranded
from grader.lms.export import Clues, Export
from grader.lms.recognise import read_download, read_gradebook
from grader.lms.sheet import GradeSheet
from grader.notices import Kind, abridged
from grader.reports.notices import result_notices
from grader.reports.output import check_output
from grader.spec import Assignment, Course
from grader.workflows.default_assignment import to_export
from grader.workflows.outputs import RunReport, write_outputs
from grader.workflows.plan import Plan, lms_zone, plan_class, plan_source
from grader.workflows.remarks import attempt_notices, remarks_on, source_notices
from grader.workflows.rows import grade_plan
from grader.workflows.scoring import Options, Progress, Scoring, no_progress
from grader.workflows.upload import UploadRequest, fill_in, prepare_upload
from grader.workflows.which_assignment import recognise_assignment


@dataclass(frozen=True)
class GradeRequest:
    source: Path | None  # None: everyone in the gradebook
    out: Path
    assignment: str = ""
    options: Options = field(default_factory=Options)
    upload: UploadRequest = field(default_factory=UploadRequest)
    format: str = ""
    times: Path | None = None
    language: str = ""
    notebooks: bool = False
    dry_run: bool = False


def grade(course: Course, request: GradeRequest, progress: Progress = no_progress) -> RunReport:
    if request.source and request.source.resolve() == (course.state / SERVER).resolve():
        request = replace(request, source=None)
    _check(course, request)
    roster = load_roster(course.root)
    sheet = read_gradebook(request.upload.gradebook) if request.upload.gradebook else None
    with (open_draft if request.dry_run else open_database)(course.state) as db:
        assignment, export = _read_source(course, db, roster, sheet, request)
        options = _options(assignment, request)
        book, papers = Gradebook(assignment, roster, db), Papers(assignment)
        moves = _catch_up(course, book, papers)

        if export:
            plan = plan_source(book, papers, export, sheet, lms_zone(course), request.times)
        else:
            plan = plan_class(book, sheet)
        _refuse_if_empty(plan.candidates, plan, assignment)
        upload = prepare_upload(book, sheet, plan.export, request.upload) if sheet else None
        plan.notices += source_notices(book, plan)

        scoring = Scoring(book, papers, options, progress)
        rows = grade_plan(plan, scoring)
        _refuse_if_empty(rows, plan, assignment)
        results = [row.result for row in rows]
        notices = [*plan.notices, *result_notices(results), *attempt_notices(rows)]
        if upload:
            notices += fill_in(book, upload, rows)

        remarks = list(remarks_on(request.source, plan, rows, upload))
        if not request.assignment and len(course.assignments) > 1:
            remarks.insert(0, f"Graded as {assignment.name}.")
        report = RunReport.of(
            book, rows, [*moves, *scoring.moves], scoring.reused, remarks, notices
        )
        published = is_published(db, assignment.name)
    if not request.dry_run:
        write_outputs(
            request.out, papers, report, rows, upload, options, request.notebooks, published
        )
    return report


def grade_received(
    loaded: LoadedCourse, name: str, attempts: Sequence[Attempt], workers: int | None
) -> None:
    """The server's part of a run. It may be cut short at any point: the rest then still waits."""
    with Gradebook(loaded.assignments[name].assignment, loaded.roster) as book:
        _catch_up(loaded.course, book, papers := Papers(book.assignment))
        Scoring(book, papers, Options(workers=workers)).grade(attempts)


def _catch_up(course: Course, book: Gradebook, papers: Papers) -> list[Move]:
    """Take in what changed outside the gradebook, and stop at an edit that would spoil grades."""
    moves = follow_course(book)
    papers.refuse_edited_release()
    refuse_stranded(book, course.assignments)
    return moves


def _check(course: Course, request: GradeRequest) -> None:
    source, gradebook = request.source, request.upload.gradebook
    if source and course.root.is_relative_to(source.resolve()):
        raise GraderError(f"{source} holds the course itself. Name the folder of submissions.")
    if source is None and (request.times or request.format):
        raise GraderError("--times and --format need a folder or a download to grade.")
    if gradebook is None and request.upload != UploadRequest():
        raise GraderError("--column, --out-of, --comments and --replace-grades need --gradebook.")
    if gradebook and gradebook.resolve().parent == request.out.resolve():
        raise GraderError(f"{gradebook} could be overwritten there. Move it out of {request.out}.")
    if not request.dry_run:
        check_output(request.out, names=["upload.csv"] if gradebook else [])


def _read_source(
    course: Course, db: Database, roster: Roster, sheet: GradeSheet | None, request: GradeRequest
) -> tuple[Assignment, Export | None]:
    def load(name: str) -> Assignment:
        assignment = load_assignment(course, name)
        return replace(assignment, language=request.language or assignment.language)

    def read(source: Path, assignment: Assignment) -> Export:
        clues = Clues(assignment.parts, {seat.key for seat in sheet.seats} if sheet else ())
        skip = list(filter(None, [request.out, request.upload.gradebook, request.times]))
        export = read_download(source, assignment, roster, clues, skip, request.format)
        if not export.works:
            raise GraderError(f"{source} holds no submissions.")
        return export

    if request.source is None:
        return load(request.assignment or to_export(course, db, is_upload=bool(sheet))), None
    export = read(request.source, assignment := load(request.assignment))
    name = request.assignment or recognise_assignment(course, db, export, is_upload=bool(sheet))
    if name != assignment.name:
        export = read(request.source, assignment := load(name))
    return assignment, export


def _options(assignment: Assignment, request: GradeRequest) -> Options:
    only = chosen_exercises(assignment, request.options.only)
    if set(only) == {exercise.id for exercise in assignment.exercises}:
        only = []
    if only and request.upload.gradebook:
        raise GraderError(
            "--only gives a partial total, which is never uploaded. "
            "Leave out --only or --gradebook."
        )
    private = [request.source, request.out, request.upload.gradebook, request.times]
    return replace(request.options, only=only, private=list(filter(None, private)))


def _refuse_if_empty(left: Sized, plan: Plan, assignment: Assignment) -> None:
    if left:
        return
    if causes := [f"  {notice}" for notice in plan.notices if notice.kind is Kind.NOT_GRADED]:
        raise GraderError("\n".join(["Nothing can be graded:", *abridged(causes, "likewise")]))
    raise GraderError(
        f"The gradebook holds no submissions to {assignment.name}. "
        "Name a folder or a download to grade, or see --assignment."
    )
