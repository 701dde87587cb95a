"""The cells of an .xlsx, .ods or .xls file, as the text that a CSV file would hold."""

import io
import zipfile
from datetime import date

from grader.errors import GraderError

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_UNPACKED_BYTES = 200 << 20
MAX_CELLS = 10_000_000


def read_sheets(name: str, content: bytes) -> dict[str, list[list[str]]]:
    """The rows of each sheet that is not hidden, by its name. A formula gives its saved value."""
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetVisibleEnum

    sheets = {}
    try:
        if _unpacked_size(content) > MAX_UNPACKED_BYTES:
            raise GraderError(f"{name} unpacks to more than {MAX_UNPACKED_BYTES >> 20} MB.")
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for about in book.sheets_metadata:
            if about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            last_row, last_column = sheet.end or (0, 0)
            if (last_row + 1) * (last_column + 1) > MAX_CELLS:
                raise GraderError(f"{name}, sheet {about.name}, spans over {MAX_CELLS:,} cells.")
            rows = sheet.to_python(skip_empty_area=False)
            sheets[about.name] = [[_text(cell) for cell in row] for row in rows]
    except PasswordError:
        raise GraderError(f"{name} has a password. Save it without one.") from None
    except (CalamineError, zipfile.BadZipFile) as error:
        raise GraderError(
            f"{name} is not a whole workbook ({error}). Save it as CSV, .xlsx or .ods."
        ) from None
    return sheets


def _unpacked_size(content: bytes) -> int:
    if not content.startswith(b"PK"):
        return len(content)
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return sum(entry.file_size for entry in archive.infolist())


def _text(cell: object) -> str:
    if isinstance(cell, date):  # a time at midnight arrives as a bare date
        return f"{cell:%Y-%m-%d %H:%M:%S}"
    # A spreadsheet keeps 15 digits. A longer id comes out as 1.2E+17, which is refused.
    return f"{cell:.15G}" if isinstance(cell, float | int) else str(cell)
