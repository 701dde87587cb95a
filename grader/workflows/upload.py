"""Fills in an LMS's gradebook, and records which of its grades are ours."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from pathlib import Path

from grader.course.roster import id_key
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.uploads import Uploaded, record_upload, uploaded_grades
from grader.lms.export import Export
from grader.lms.sheet import GradeSheet, Seat, choose_column
from grader.lms.upload import Upload, grade_in, start_upload
from grader.notices import Notice
from grader.results import Verdict
from grader.spreadsheet import Row
from grader.workflows.rows import ReportRow


@dataclass(frozen=True)
class UploadRequest:
    gradebook: Path | None = None  # the LMS's export
    column: str = ""
    out_of: float | None = None
    comments: bool = False
    replace: bool = False  # also the grades that we did not put there


def prepare_upload(
    book: Gradebook, sheet: GradeSheet, export: Export, request: UploadRequest
) -> Upload:
    assignment, title = book.assignment, book.assignment.title
    wanted = request.column or str(assignment.settings.get("lms_column", ""))
    own_names = [*([title] if isinstance(title, str) else title.values()), assignment.name]
    column = choose_column(sheet, wanted, export.title, own_names)
    points = sum(part.points for part in assignment.parts.values())
    choices = (request.out_of, request.comments, request.replace)
    return start_upload(sheet, column, points, *choices, book.policy.common.charged_by)


def fill_in(book: Gradebook, upload: Upload, rows: Sequence[ReportRow]) -> list[Notice]:
    """The grades are recorded before the file exists, so none of ours can pass for a person's."""
    _check_that_someone_answered(book.name, rows)
    column, known = upload.column, uploaded_grades(book)

    def cell(seat: Seat) -> str:
        return f"{column.id or column.title}/{id_key(seat.id) or seat.person.name}"

    def ours(row: ReportRow, seat: Seat) -> list[Decimal]:
        """A clone that lacks an emailed correction must not take its points away again."""
        source, new = row.attempt.source, upload.scaled(row.result)
        earlier = known.get(cell(seat), ())
        return [one.grade for one in earlier if one.source == source or one.grade <= new]

    sources: dict[Row, str] = {}
    for row in rows:
        upload.enter(row.result, row.candidate.match.seats, partial(ours, row))
        sources |= {seat.row: row.attempt.source for seat in row.candidate.match.seats}
    written = {
        cell(seat): (grade_in(seat.row[column.index]), Uploaded(grade, sources[seat.row]))
        for seat, grade in upload.entered
    }
    record_upload(book, written)
    return upload.notices


def _check_that_someone_answered(assignment: str, rows: Sequence[ReportRow]) -> None:
    """A whole class of blanks is another assignment's work, whose zeros must not be uploaded."""
    final = [row.result for row in rows if not row.result.held]
    verdicts = {part.verdict for result in final for part in result.parts.values()}
    if verdicts == {Verdict.MISSING} and len(final) > 1:
        raise GraderError(
            f"Nobody answered any part of {assignment}, so nothing is uploaded. "
            "Check --assignment and the download."
        )
