"""Moodle: `name_participant_assignsubmission_plugin`, and the offline grading worksheet.

A site may translate or reword every title, so a column is found by its place where its title
is not known. A participant id belongs to one assignment, and means nothing outside it.
"""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from grader.errors import GraderError
from grader.intake.sources import FileRef, clean_id
from grader.lms.dates import read_wall_time
from grader.lms.export import Clues, Delivery, Export, Person, Work, most
from grader.lms.moodle_dates import OwnDates
from grader.lms.names import letters, names_differ
from grader.lms.online_text import page_files
from grader.lms.sheet import Column, GradeSheet, Seat, join_by_key, person_in, read_decimal
from grader.lms.tree import Node
from grader.spreadsheet import Row, Spreadsheet

NAME = "Moodle"

_ENTRY = re.compile(
    r"(?P<prefix>(?P<name>.*?)(?:_(?P<id>\d+))?)"
    r"_assignsubmission_(?P<plugin>[a-z0-9]+)(?:_(?P<file>.*))?"
)
_DATE = re.compile(r"-|(?=.*\d{4}).{6,80}\d[:.]\d\d\b.{0,20}")
# Moodle escapes a group's name for HTML, and then drops every & from a file name.
_ESCAPED = re.compile(r"&?(amp|lt|gt|quot|#0?39);")
_IDENTIFIER = re.compile(r"(\D+?)\s*(\d+)")

_IDENTIFIER_TITLES = ("Identifier", "Идентификатор", "Azonosító")
_GRADE = ("Grade", "Оценка", "Pont", "Osztályzat")
_MAXIMUM = ("Maximum grade", "Максимальная оценка", "Maximális pont")
_NAME = ("Full name", "Полное имя", "Teljes név")
_GROUP = ("Group", "Группы", "Группа", "Csoport")
_OWN_IDS = ("ID number", "Индивидуальный номер", "Azonosítószám", "Username", "Логин")
_COMMENTS = ("Feedback comments", "Отзыв в виде комментария", "Visszajelző megjegyzések")
_DRAFT = ("Draft", "Черновик", "Piszkozat")
_NO = ("No", "Нет", "Nem", "Nein", "Non")

_REGRADE = (
    "Some rows were graded before. Moodle may skip them unless you tick "
    '"Allow updating records that have been modified more recently". '
    "That also overwrites grades given since the worksheet was downloaded."
)
_RESAVED = "This is not Moodle's comma-separated UTF-8. Choose its separator and encoding there."


def recognises(folder: Node) -> bool:
    return most(_ENTRY.fullmatch(node.name) for node in folder.children)


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME)
    by_prefix = defaultdict(list)
    for node in folder.children:
        if found := _ENTRY.fullmatch(node.name):
            by_prefix[found["prefix"]].append((node, found))
        else:
            export.add_stray(node.name)
    for prefix, entries in by_prefix.items():
        name, number = entries[0][1].group("name", "id")
        files: list[FileRef] = []
        pages = []
        for node, found in entries:
            if found["plugin"] != "onlinetext":
                files += node.refs(found["file"] or "")
                continue
            for inner in node.children if node.is_folder else [node]:
                if inner.name.endswith(".html"):
                    pages.append(inner)
                else:
                    files += inner.refs(inner.name if node.is_folder else found["file"] or "")
        for page in pages:
            files += page_files(page, clues.parts, alone=not files)
        # The flat form is the one that every version takes back. It allows no other underscore.
        feedback = f"{name.replace('_', ' ')}_{number}_assignsubmission_file_feedback.html"
        attempt = Delivery(tuple(files), feedback_name=feedback if number else "")
        name = _unescaped(name)
        group = "" if number else name
        export.works.append(Work(number or prefix, name, (Person(name),), [attempt], group))
    return export


def _unescaped(name: str) -> str:
    return _ESCAPED.sub(lambda found: html.unescape(f"&{found[1]};"), name)


@dataclass(frozen=True)
class _Layout:
    grade: int
    maximum: int
    name: int | None
    ids: list[int | None]
    submitted: int | None
    graded: int | None


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    identifier = table.column(*_IDENTIFIER_TITLES) or 0
    cells = [_IDENTIFIER.fullmatch(row[identifier]) for row in table.rows]
    if len(table.titles) < 6 or not most(cells) or not (layout := _layout(table, identifier)):
        return None
    seats, dates = [], OwnDates(table, layout.grade)
    for row, cell in zip(table.rows, cells, strict=True):
        if not cell:
            raise table.error(row, "Its Identifier is not a word and a number, as Moodle writes.")
        seats.append(_seat(table, row, cell[2], layout, dates))
    maxima = {read_decimal(row[layout.maximum]) for row in table.rows}
    refusal = ""
    if None in maxima and not table.rows[0][layout.maximum][:1].isdigit():
        refusal = "It is graded on a scale. Set the assignment's grade type to Point in Moodle."
    elif len(maxima) > 1:
        refusal = "Its rows have different maximum grades. Download the worksheet again."
    title, maximum = table.titles[layout.grade], table.rows[0][layout.maximum]
    comment = table.column(*_COMMENTS)
    block = () if comment is None else (comment,)
    column = Column(layout.grade, title, maximum, "", refusal, comment, comment_block=block)
    # The import takes feedback from the columns after the last date, and erases it if one is empty.
    carried = [n for n, title in enumerate(table.titles) if title and n != comment]
    if layout.submitted and layout.graded and layout.grade < layout.submitted < layout.graded:
        carried = [n for n in carried if n <= layout.graded or n == identifier]

    def join(seats: Sequence[Seat], works: Sequence[Work]) -> dict[str, list[Seat]]:
        return _join(seats, works, _group_column(table, layout, works))

    return GradeSheet(NAME, table, seats, [column], join, is_worksheet=True, carried=carried)


def _layout(table: Spreadsheet, identifier: int) -> _Layout | None:
    columns = [[row[index] for row in table.rows] for index in range(len(table.titles))]
    dated = [n for n, cells in enumerate(columns) if all(map(_DATE.fullmatch, cells))]
    grade = table.column(*_GRADE) if table.column(*_IDENTIFIER_TITLES) is not None else None
    if grade is None:
        if len(dated) < 2:
            return None
        # The maximum is the last column before the two dates that has one number in every row.
        constant = [
            index
            for index, cells in enumerate(columns[: dated[-2]])
            if len(set(cells)) == 1 and read_decimal(cells[0]) is not None
        ]
        if not constant or constant[-1] < 3:
            raise GraderError(
                f"{table.name} looks like a Moodle worksheet, but has no column with one maximum "
                "grade. If it is graded on a scale, set the grade type to Point in Moodle."
            )
        grade = constant[-1] - 1
    maximum = grade + 1 if (titled := table.column(*_MAXIMUM)) is None else titled
    before = range(identifier + 1, grade)
    emails = [
        i
        for i in before
        if any("@" in c for c in columns[i]) and not any(" " in c for c in columns[i])
    ]
    name = table.column(*_NAME)
    if name is None and emails and emails[0] > identifier + 1:
        name = identifier + 1
    submitted = table.column("Last modified (submission)", "Последнее изменение (ответ)")
    if submitted is None:
        submitted = next((index for index in dated[:-1] if index > grade), None)
    return _Layout(
        grade,
        maximum,
        name,
        [*emails, *map(table.column, _OWN_IDS)],
        submitted,
        dated[-1] if dated else None,
    )


def _seat(table: Spreadsheet, row: Row, participant: str, layout: _Layout, dates: OwnDates) -> Seat:
    time = read_wall_time(row[layout.submitted])
    doubt = "" if time else "the worksheet has no date for it that can be read"
    if dates.is_unreadable(row):
        time, doubt = None, "the student's own due date in the worksheet cannot be read"
    draft = any(row[n].startswith(_DRAFT) for n in range(layout.grade) if n != layout.name)
    advice = []
    if row[layout.graded].strip("-"):  # Moodle reads this date only if it is in English
        advice.append(_REGRADE)
    if table.separator != "," or table.encoding not in ("utf-8", "ascii"):
        advice.append(_RESAVED)
    return Seat(
        row,
        person_in(table, row, [layout.name], layout.ids),
        participant,
        time=time,
        doubt=doubt,
        remark="it is a draft that was never submitted" * draft,
        locked=any(row[layout.grade + step] in _NO for step in (2, 3)),
        advice=tuple(advice),
        due=dates.due(row),
        may_be_charged=dates.has_new_status(row),
    )


def _group_column(table: Spreadsheet, layout: _Layout, works: Sequence[Work]) -> int | None:
    if (titled := table.column(*_GROUP)) is not None:
        return titled
    names = {letters(work.name) for work in works}
    hits = Counter(
        index
        for index in range(2, layout.grade)
        for row in table.rows
        if index != layout.name and row[index] and letters(_unescaped(row[index])) in names
    )
    return hits.most_common(1)[0][0] if hits else None


def _join(
    seats: Sequence[Seat], works: Sequence[Work], column: int | None
) -> dict[str, list[Seat]]:
    """A team's files carry a group id, which may well equal somebody's participant id."""
    if column is not None:
        seats = [replace(seat, group=clean_id(_unescaped(seat.row[column]))) for seat in seats]
    teams, filed = defaultdict(list), defaultdict(list)
    for seat in seats:
        if seat.group:
            filed[_as_filed(seat.group)].append(seat)
        teams[letters(seat.group)].append(seat)
    joined = join_by_key(seats, works)
    for work in works:
        name, exact = letters(work.name), filed[_as_filed(work.name)]
        if column is None:
            found = joined[work.id]
            joined[work.id] = [s for s in found if not _is_someone_else(work, s)]
        elif len({seat.group for seat in exact}) == 1:
            joined[work.id] = exact
        elif name and name in teams:
            if len(spellings := {seat.group for seat in teams[name]}) > 1:
                raise GraderError(
                    f"The files of '{work.name}' fit several groups: "
                    f"{', '.join(sorted(spellings))}. Rename one of them in Moodle."
                )
            joined[work.id] = teams[name]
        else:  # older versions repeat the files for each member, as `group-member_participant`
            joined[work.id] = [s for s in joined[work.id] if name.startswith(letters(s.group))]
    return joined


def _as_filed(group: str) -> str:
    """What is left of a group's name in a file name. It tells C++ from C#."""
    return " ".join(re.sub(r"[\"`|':\\/]", "", group).replace("_", " ").split())


def _is_someone_else(work: Work, seat: Seat) -> bool:
    anonymous = letters(work.name + seat.key) in map(letters, seat.row.cells[:2])
    return not anonymous and names_differ(work.name, seat.person.name)
