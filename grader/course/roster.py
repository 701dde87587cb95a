"""The course's optional roster. A student's `id` in it decides which variant they get."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from grader.errors import CourseError
from grader.spreadsheet import Row, Spreadsheet
from grader.text import printable

ROSTER = "roster.csv"
ROSTER_NAMES = (ROSTER, "roster.xlsx", "roster.ods", "roster.xls")

_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_WHOLE_NUMBER = re.compile(r"0*([0-9]+)(?:[.,]0+)?")
_LANGUAGE = re.compile(r"[a-z]{2,3}([-_]\w+)?")


@dataclass(frozen=True)
class Student:
    id: str
    name: str = ""
    email: str = ""
    language: str = ""  # empty for the assignment's own
    aliases: tuple[str, ...] = ()  # the cells of all further columns
    group: str = ""  # for work that is handed in together


def id_key(identifier: str) -> str:
    """What is left of an id whoever types it, and after a spreadsheet took it for a number."""
    text = unicodedata.normalize("NFKC", identifier).strip().casefold()
    return number[1] if (number := _WHOLE_NUMBER.fullmatch(text)) else text


def refuse_rounded_id(sheet: Spreadsheet, row: Row, identifier: str) -> None:
    if _ROUNDED.fullmatch(identifier):
        raise sheet.error(
            row,
            f"A spreadsheet rounded the id to {identifier}. "
            "Go back to the original file, or import that column as text.",
        )


class Roster:
    """False when the course has no roster."""

    def __init__(self, students: Iterable[Student] = ()) -> None:
        self._by_id = {id_key(student.id): student for student in students}
        self._by_alias: dict[str, list[Student]] = defaultdict(list)
        for student in self:
            for alias in {id_key(alias) for alias in (student.email, *student.aliases) if alias}:
                self._by_alias[alias].append(student)

    def __iter__(self) -> Iterator[Student]:
        return iter(self._by_id.values())

    def __len__(self) -> int:
        return len(self._by_id)

    def find(self, identifier: str) -> Student | None:
        """The student with this id, else the only one with this email or alias. Never by name."""
        if not self._by_id:
            return None
        if student := self._by_id.get(key := id_key(identifier)):
            return student
        sharing = self._by_alias.get(key, [])
        return sharing[0] if len(sharing) == 1 else None


def roster_file(root: Path) -> Path:
    """The course's roster, or where roster.csv would be."""
    return next(iter(_roster_files(root)), root / ROSTER)


def _roster_files(root: Path) -> list[Path]:
    return [root / name for name in ROSTER_NAMES if (root / name).is_file()]


def load_roster(root: Path) -> Roster:
    if not (files := _roster_files(root)):
        return Roster()
    if len(files) > 1 and files[0].name != ROSTER:  # a CSV file is the export of a workbook
        raise CourseError(f"The course has {files[0].name} and {files[1].name}. Keep one roster.")
    sheet = Spreadsheet(files[0])
    own = [sheet.column("id"), sheet.column("name"), sheet.column("email", "e-mail")]
    own += [sheet.column("language"), sheet.column("group")]
    if own[0] is None:
        found = printable(", ".join(sheet.titles))
        raise CourseError(f"{sheet.name} needs a column called id. Its header has: {found}.")
    lines: dict[str, int] = {}
    students = []
    for row in sheet.rows:
        cells = [
            printable(unicodedata.normalize("NFC", " ".join(row[column].split())))
            for column in [*own, *(n for n in range(len(sheet.titles)) if n not in own)]
        ]
        identifier, name, email, language, group, *others = cells
        if not identifier:
            raise sheet.error(row, "The id is empty.")
        if sheet.encoding_is_guessed and not identifier.isascii():
            raise sheet.error(row, "The letters of this id are not certain. Save it as CSV UTF-8.")
        refuse_rounded_id(sheet, row, identifier)
        if (first := lines.setdefault(id_key(identifier), row.line)) != row.line:
            raise sheet.error(row, f"The id {identifier} is already on line {first}.")
        if language and not _LANGUAGE.fullmatch(language := language.lower()):
            raise sheet.error(row, f"'{language}' is not a language code such as en, hu or ru.")
        aliases = tuple(filter(None, others))
        students.append(Student(identifier, name, email, language, aliases, group))
    return Roster(students)
