"""A table as an LMS or a spreadsheet saved it, in which single cells can be replaced."""

import csv
import io
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from grader import workbook
from grader.errors import GraderError

MAX_BYTES = 50 << 20
MAX_ROWS = 100_000
MAX_TITLE_ROWS = 20

_SEPARATORS = ",;\t"


@dataclass(frozen=True, eq=False)
class Row:
    line: int
    start: int  # its offset in the file's text
    cells: tuple[str, ...]

    def __getitem__(self, column: int | None) -> str:
        """The cell without padding. A spreadsheet may drop a row's empty last cells."""
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()


class Spreadsheet:
    def __init__(self, path: Path, id_titles: Collection[str] = ("id",)) -> None:
        """One of `id_titles` tells the header from a title above it, and from other sheets."""
        self.name = path.name
        if path.stat().st_size > MAX_BYTES:
            raise GraderError(f"{self.name} is larger than {MAX_BYTES >> 20} MB.")
        self._id_titles = set(map(_folded, id_titles))
        self._content = path.read_bytes()
        if self._content.startswith(workbook.SIGNATURES):
            self._text, self.encoding = self._sheet_as_csv(), "utf-8"
            self._content, separators = self._text.encode(), ","
        else:
            self._text, self.encoding = _decoded(self._content)
            separators = _SEPARATORS
        csv.field_size_limit(MAX_BYTES)  # Moodle puts whole online answers in a cell
        top = [
            (separator, row)
            for separator in separators
            for row in islice(self._read(separator, strict=False), MAX_TITLE_ROWS + 1)
        ]
        if not top:
            raise GraderError(f"{self.name} is empty.")
        top.sort(key=lambda found: found[1].line)
        self.separator, header = max(top, key=lambda found: self._likeness(found[1].cells))
        self.header, *self.rows = self._read(self.separator, header.line, header.start)
        self.titles = [" ".join(cell.split()) for cell in self.header.cells]
        for row in self.rows:
            if any(cell.strip() for cell in row.cells[len(self.titles) :]):
                raise self.error(
                    row,
                    f"It has more cells than the header on line {header.line}. "
                    f"Put quotes around a cell that has a '{self.separator}' in it.",
                )

    def _likeness(self, cells: Iterable[str]) -> tuple[bool, int]:
        """How much a row looks like the header: it names an id, and has the most titles."""
        titles = [_folded(cell) for cell in cells if cell.strip()]
        return not self._id_titles.isdisjoint(titles), len(titles)

    def _sheet_as_csv(self) -> str:
        sheets = workbook.read_sheets(self.name, self._content)
        fitting = [
            name
            for name, rows in sheets.items()
            if any(self._likeness(row)[0] for row in rows[: MAX_TITLE_ROWS + 1])
        ]
        if len(fitting) > 1:
            raise GraderError(
                f"{self.name} has students on several sheets: {', '.join(fitting)}. "
                "Put them on one, or hide the others."
            )
        stream = io.StringIO()
        rows = sheets[fitting[0]] if fitting else max(sheets.values(), key=len, default=[])
        csv.writer(stream).writerows(rows)
        return stream.getvalue()

    def _read(
        self, separator: str, first_line: int = 1, start: int = 0, strict: bool = True
    ) -> Iterator[Row]:
        stream = io.StringIO(self._text, newline="")
        stream.seek(start)
        reader = csv.reader(stream, delimiter=separator, strict=strict)
        line = first_line
        try:
            for count, cells in enumerate(reader):
                if count > MAX_ROWS:
                    raise GraderError(f"{self.name} has more than {MAX_ROWS:,} rows.")
                if any(cell.strip() for cell in cells):
                    yield Row(line, start, tuple(cells))
                line, start = first_line + reader.line_num, stream.tell()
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
        folded = list(map(_folded, self.titles))
        return next((folded.index(t) for t in map(_folded, titles) if t in folded), None)

    def edited(self, changes: Mapping[Row, Mapping[int, str]]) -> bytes:
        """Return the file with these cells replaced, and every other byte as it was."""
        pieces, done = [], 0
        for row in sorted(changes, key=lambda row: row.start):
            cells = self._edited_cells(row, changes[row])
            pieces += [self._text[done : row.start], self.separator.join(cells)]
            done = self._end(row)
        return self._encoded("".join([*pieces, self._text[done:]]))

    def excerpt(self, changes: Mapping[Row, Mapping[int, str]], columns: Sequence[int]) -> bytes:
        """Return the header and the changed rows in these columns only, in the file's own form."""
        line_end = "\r\n" if self._text.startswith("\r", self._end(self.header)) else "\n"
        lines = []
        for row in [self.header, *sorted(changes, key=lambda row: row.start)]:
            cells = dict(enumerate(self._edited_cells(row, changes.get(row, {}))))
            lines.append(self.separator.join(cells.get(n, "") for n in columns) + line_end)
        return self._encoded("".join(lines))

    def _encoded(self, text: str) -> bytes:
        try:
            body = self._text.encode(self.encoding)
        except UnicodeError:
            body = None
        if body is None or not self._content.endswith(body):
            raise GraderError(f"{self.name} has damaged characters. Export it again.")
        byte_order_mark = self._content[: len(self._content) - len(body)]
        return byte_order_mark + text.encode(self.encoding, errors="replace")

    def _end(self, row: Row) -> int:
        return row.start + len(self.separator.join(self._raw_cells(row)))

    def _edited_cells(self, row: Row, changes: Mapping[int, str]) -> list[str]:
        cells = list(self._raw_cells(row))
        cells += [""] * (max(changes, default=0) + 1 - len(cells))
        for column, value in changes.items():
            cells[column] = self._quoted(value, always=cells[column].startswith('"'))
        return cells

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


def _folded(title: str) -> str:
    return " ".join(title.replace("_", " ").split()).casefold()


def _decoded(content: bytes) -> tuple[str, str]:
    from bs4.dammit import UnicodeDammit

    decoded = UnicodeDammit(content, user_encodings=["utf-8"])
    return decoded.unicode_markup or "", decoded.original_encoding or ""
