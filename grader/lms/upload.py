"""Fills in the LMS's gradebook with final totals. A grade that someone else gave stays."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal

from grader.errors import GraderError
from grader.lms.sheet import Column, GradeSheet, Seat, read_decimal
from grader.messages import show
from grader.notices import Kind, Notice
from grader.results import StudentResult
from grader.spreadsheet import Row
from grader.text import points_text, shorten

_EXCUSED = re.compile(r"(?i)(EX|N/A|Exempt\w*|Excused)\b.*")
_UNGRADED = re.compile(r"(?i)[-–—]?|Needs (Grading|Marking)|In Progress")
# Blackboard shows the grade of an earlier attempt in brackets while a newer one waits.
_NUMBER = re.compile(r"(?i)(?:(?:Needs \w+|In Progress) ?\()?(\d[\d.,\s]*)\)?")
_COMMENT_START = "Autograder: "


@dataclass
class Upload:
    sheet: GradeSheet
    column: Column
    maximum: Decimal
    comments: bool = False
    replace: bool = False  # also the grades that we did not put there
    charged_by: str = ""  # the assignment's `late.charged_by`
    entered: list[tuple[Seat, Decimal]] = field(default_factory=list)  # new, or there already
    changes: dict[Row, dict[int, str]] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    advice: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._mark = _decimal_mark(self.sheet, self.column)

    def enter(
        self,
        result: StudentResult,
        seats: Iterable[Seat],
        ours: Callable[[Seat], Collection[Decimal]] = lambda seat: (),
    ) -> None:
        """`ours` gives the grades that earlier runs wrote for a row, which we may update."""
        for seat in () if result.held else seats:
            grade, name = self.scaled(result), seat.person.name or result.name
            if why := self._why_it_stays(seat, grade, ours(seat)) or self._twice(seat, result):
                self.notices.append(Notice(Kind.NOT_FILLED, result.id, name, why))
                continue
            self.entered.append((seat, grade))
            old = seat.row[self.column.index]
            cells = self.changes[seat.row] = self._comment(result, seat.row)
            # The export may be older than another grade that we uploaded.
            if read_decimal(old) != grade or set(ours(seat)) - {grade}:
                cells[self.column.index] = self._written(grade)
                self.advice.update(seat.advice)
                if result.penalty and self.column.late_advice and not self.charged_by:
                    self.advice.add(self.column.late_advice)
                if not self._is_blank(old) and grade_in(old) != grade:
                    detail = f"{shorten(old, 30)} became {self._written(grade)}"
                    self.notices.append(Notice(Kind.REPLACED, result.id, name, detail))

    def _why_it_stays(self, seat: Seat, grade: Decimal, ours: Collection[Decimal]) -> str:
        old = seat.row[self.column.index]
        if seat.locked:
            return "the grade is locked"
        if _EXCUSED.fullmatch(old):
            return f"the cell says {shorten(old, 20)}"
        if self.replace or self._is_blank(old) or grade_in(old) in {grade, *ours}:
            return ""
        return (
            f"the cell has {shorten(old, 30)}, which the grader did not put there for this work; "
            f"--replace-grades makes it {self._written(grade)}"
        )

    def _twice(self, seat: Seat, result: StudentResult) -> str:
        """Why a total with our penalty must wait. Nothing can be deducted from a zero."""
        if self.charged_by or not (seat.may_be_charged and result.penalty and result.total):
            return ""
        return (
            f"it is late, and {self.sheet.format} may deduct a penalty of its own; "
            "set `charged_by` under `late` to grader or lms"
        )

    def _is_blank(self, cell: str) -> bool:
        return bool(_UNGRADED.fullmatch(cell)) or (self.column.starts_at_zero and cell == "0")

    def _written(self, grade: Decimal) -> str:
        return f"{grade:f}".replace(".", self._mark)

    def scaled(self, result: StudentResult) -> Decimal:
        points = Decimal(str(result.total)) * self.maximum / Decimal(str(result.max_score))
        # Moodle silently skips a grade that rounding took above the maximum.
        return min(points.quantize(Decimal("0.01"), ROUND_HALF_UP), self.maximum)

    def _comment(self, result: StudentResult, row: Row) -> dict[int, str]:
        """It names parts and points only. What a person wrote in the cell stays."""
        column = self.column.comment
        if not self.comments or column is None:
            return {}
        if row[column] and not re.sub("<[^<>]*>", "", row[column]).startswith(_COMMENT_START):
            return {}
        parts = ", ".join(
            f"{name} {points_text(part.score)}/{points_text(part.max_score)}"
            + ("" if part.score == part.max_score else f" ({part.verdict})")
            for name, part in result.parts.items()
        )
        late = show(result.late.note, result.language) if result.late and result.penalty else ""
        needed = {index: text for index, text in self.column.with_comment.items() if not row[index]}
        text = f"{_COMMENT_START}{parts}. {late}".strip()
        return {} if text == row[column] else {column: text, **needed}

    def content(self) -> bytes:
        """An importer takes every cell as news, so an old export's other cells stay behind."""
        if self.sheet.carried is None:
            return self.sheet.table.edited(self.changes)
        block = self.column.comment_block if self.comments else ()
        columns = sorted({*self.sheet.carried, self.column.index, *block})
        changed = {row: cells for row, cells in self.changes.items() if cells}
        return self.sheet.table.excerpt(changed, columns)


def start_upload(
    sheet: GradeSheet,
    column: Column,
    points: float,
    out_of: float | None,
    comments: bool,
    replace: bool = False,
    charged_by: str = "",
) -> Upload:
    """Refuse now, before any grading, whatever would stop the file from being written."""
    name = sheet.table.name
    maximum = read_decimal(column.maximum)
    if out_of is not None:
        maximum = Decimal(points_text(out_of))
    elif column.takes_own_points:
        maximum = Decimal(points_text(points))
    if not maximum:
        said = (
            f"has the maximum '{shorten(column.maximum, 20)}'"
            if column.maximum
            else "has no maximum"
        )
        raise GraderError(f"{name}, column {column} {said}. Give it with --out-of.")
    if not points:
        raise GraderError("The assignment is worth no points, so there is no grade to upload.")
    if comments and column.comment is None:
        raise GraderError(
            f"{name} has no column for comments on {column}. Export it with feedback comments, "
            "or leave out --comments."
        )
    sheet.table.edited({})
    return Upload(sheet, column, maximum, comments, replace, charged_by)


def grade_in(cell: str) -> Decimal | None:
    """We write two decimals at most, so 8.500 can only be ours as eight and a half."""
    if not (number := _NUMBER.fullmatch(cell)):
        return None
    return read_decimal(re.sub(r"^(\d+[.,]\d\d)0$", r"\1", number[1]))


def _decimal_mark(sheet: GradeSheet, column: Column) -> str:
    """The file's own, nearest evidence first. Where it shows none, a point is always read."""
    table = sheet.table
    cells = [
        *(row[column.index] for row in table.rows),
        *(row[other.index] for other in sheet.columns for row in table.rows),
        column.maximum,
        *(cell for row in table.rows for cell in row.cells),
    ]
    marks = (re.fullmatch(r"\d+([.,])(?:\d\d?|\d{4,})", cell) for cell in cells)
    return next((found[1] for found in marks if found), ".")
