"""A CSV file as an LMS or a spreadsheet saved it, in which single cells can be replaced."""

import csv
import io
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from grader.errors import GraderError

MAX_BYTES = 50 << 20
MAX_ROWS = 100_000

_SEPARATORS = ",;\t"
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


@dataclass(frozen=True, eq=False)
class Row:
    line: int
    start: int  # its offset in the file's text
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """The cell without padding. A spreadsheet may drop a row's empty last cells."""
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()


class Spreadsheet:
    def __init__(self, path: Path) -> None:
        from bs4.dammit import UnicodeDammit

        self.name = path.name
        if path.stat().st_size > MAX_BYTES:
            raise GraderError(f"{self.name} is larger than {MAX_BYTES >> 20} MB.")
        self._content = path.read_bytes()
        if self._content.startswith(_WORKBOOKS):
            raise GraderError(f"{self.name} is a workbook or a zip file. Save it as CSV UTF-8.")
        decoded = UnicodeDammit(self._content, user_encodings=["utf-8"])
        self._text, self.encoding = decoded.unicode_markup or "", decoded.original_encoding or ""
        self.separator = max(_SEPARATORS, key=self._header_width)
        rows = list(self._read(self.separator))
        if not rows:
            raise GraderError(f"{self.name} is empty.")
        self.header, *self.rows = rows
        self.titles = [" ".join(cell.split()) for cell in self.header.cells]
        for row in self.rows:
            if any(cell.strip() for cell in row.cells[len(self.titles) :]):
                raise self.error(
                    row,
                    "It has more cells than the header, which must be the first line. "
                    f"Put quotes around a cell that has a '{self.separator}' in it.",
                )

    def _header_width(self, separator: str) -> int:
        try:
            return len(next(self._read(separator)).cells)
        except (GraderError, StopIteration):
            return 0

    def _read(self, separator: str) -> Iterator[Row]:
        stream = io.StringIO(self._text, newline="")
        csv.field_size_limit(MAX_BYTES)  # Moodle puts whole online answers in a cell
        reader = csv.reader(stream, delimiter=separator, strict=True)
        line, start = 1, 0
        try:
            for count, cells in enumerate(reader):
                if count > MAX_ROWS:
                    raise GraderError(f"{self.name} has more than {MAX_ROWS:,} rows.")
                excel_hint = line == 1 and self._text.startswith("sep=")
                if any(cell.strip() for cell in cells) and not excel_hint:
                    yield Row(line, start, tuple(cells))
                line, start = reader.line_num + 1, stream.tell()
        except csv.Error as error:
            raise GraderError(
                f"{self.name}, line {line}: a quotation mark is out of place ({error})."
            ) from None

    @property
    def encoding_is_guessed(self) -> bool:
        """A Windows code page is not marked in the file, so its accents may be misread."""
        return not self.encoding.startswith(("utf", "ascii"))

    def error(self, row: Row, message: str) -> GraderError:
        return GraderError(f"{self.name}, line {row.line}: {message}")

    def column(self, *titles: str) -> int | None:
        """The column with the first of these titles that is there, in any letter case."""
        folded = [title.casefold() for title in self.titles]
        return next((folded.index(t.casefold()) for t in titles if t.casefold() in folded), None)

    def edited(self, changes: Mapping[Row, Mapping[int, str]]) -> bytes:
        """Return the file with these cells replaced, and every other byte as it was."""
        try:
            body = self._text.encode(self.encoding)
        except UnicodeError:
            body = None
        if body is None or not self._content.endswith(body):
            raise GraderError(f"{self.name} has damaged characters. Export it again.")
        pieces, done = [], 0
        for row in sorted(changes, key=lambda row: row.start):
            cells = list(self._raw_cells(row))
            end = row.start + len(self.separator.join(cells))
            cells += [""] * (max(changes[row], default=0) + 1 - len(cells))
            for column, value in changes[row].items():
                cells[column] = self._quoted(value, always=cells[column].startswith('"'))
            pieces += [self._text[done : row.start], self.separator.join(cells)]
            done = end
        text = "".join([*pieces, self._text[done:]])
        byte_order_mark = self._content[: len(self._content) - len(body)]
        return byte_order_mark + text.encode(self.encoding, errors="replace")

    def _raw_cells(self, row: Row) -> Iterator[str]:
        position = row.start
        for cell in row.cells:
            raw = self._quoted(cell, always=True) if self._text.startswith('"', position) else cell
            yield raw
            position += len(raw) + 1

    def _quoted(self, value: str, always: bool) -> str:
        if always or any(special in value for special in f'{self.separator}"\r\n'):
            return '"' + value.replace('"', '""') + '"'
        return value
