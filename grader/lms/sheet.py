"""An exported gradebook: who is in which row, and which columns take grades."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from grader.course.roster import id_key, refuse_rounded_id
from grader.errors import GraderError
from grader.intake.sources import clean_id
from grader.lms.export import Person, Work
from grader.lms.names import letters, words
from grader.spreadsheet import Row, Spreadsheet
from grader.text import shorten

# Words of a column's title that say nothing about which assignment it is for.
_GENERIC = frozenset(
    words(
        "grade grades score scores point points pts mark marks total result awarded "
        "оценка балл баллы итог pont pontok pontszám jegy osztályzat punkte bewertung"
    )
)


@dataclass(frozen=True)
class Seat:
    """One student's row."""

    row: Row
    person: Person
    key: str = ""  # the id in the file names of the same LMS
    group: str = ""
    time: datetime | None = None
    doubt: str = ""  # as in `Delivery`
    remark: str = ""  # for staff
    locked: bool = False
    advice: tuple[str, ...] = ()  # what the upload needs if this row is changed
    due: datetime | None = None  # the student's own deadline in the LMS; without a zone, as `time`
    may_be_charged: bool = False  # the LMS can deduct for lateness, and does not tell if it will

    @property
    def id(self) -> str:
        return next(filter(None, [self.key, *self.person.ids]), "")

    def __str__(self) -> str:
        ids = dict.fromkeys(filter(None, [self.key, *self.person.ids, f"line {self.row.line}"]))
        return f"{self.person.name} ({', '.join(ids)})".strip()


@dataclass(frozen=True)
class Column:
    index: int
    title: str
    maximum: str = ""  # as written
    id: str = ""
    refusal: str = ""  # why it cannot take points
    comment: int | None = None  # the column for a comment to the student
    with_comment: Mapping[int, str] = field(default_factory=dict)  # cells that a comment needs
    comment_block: Sequence[int] = ()  # the columns that go back only with comments
    takes_own_points: bool = False  # it has no maximum to scale to, and needs none
    late_advice: str = ""  # for an upload that holds our penalty
    starts_at_zero: bool = False  # so a zero in it is nobody's grade

    def __str__(self) -> str:
        return shorten(f"{self.title} ({self.id})" if self.id else self.title, 100)


# Finds the rows of each work, by its id, where both files come from one LMS.
Join = Callable[[Sequence[Seat], Sequence[Work]], dict[str, list[Seat]]]


@dataclass
class GradeSheet:
    format: str
    table: Spreadsheet
    seats: list[Seat]
    columns: list[Column]
    join: Join | None = None
    is_worksheet: bool = False  # the LMS made it for one assignment, which no title names
    # What the importer needs beside the grades. None where none is known: the whole file goes back.
    carried: Sequence[int] | None = None
    ignored: Collection[str] = ()  # the keys of the LMS's own test students


def join_by_key(seats: Sequence[Seat], works: Sequence[Work]) -> dict[str, list[Seat]]:
    by_key = defaultdict(list)
    for seat in seats:
        by_key[id_key(seat.key)].append(seat)
    return {work.id: by_key[id_key(work.id)] for work in works}


def person_in(
    table: Spreadsheet, row: Row, names: Iterable[int | None], ids: Iterable[int | None]
) -> Person:
    found = [clean_id(row[column].removeprefix("#")) for column in ids]
    for identifier in found:
        refuse_rounded_id(table, row, identifier)
    name = clean_id(" ".join(filter(None, (row[column] for column in names))))
    return Person(name, tuple(filter(None, found)))


def read_decimal(text: str) -> Decimal | None:
    """None unless it has one reading: 1,000 may be one or a thousand."""
    text = re.sub(r"\s", "", text)
    if not re.fullmatch(r"\d[\d.,]{0,20}", text) or re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text):
        return None
    *whole, last = re.split("[.,]", text)
    return Decimal(f"{''.join(whole)}.{last}" if whole else last)


def choose_column(sheet: GradeSheet, wanted: str, title: str, own_names: Iterable[str]) -> Column:
    """`title` is the assignment's in the LMS, if the download tells; `own_names` are ours."""
    columns = sheet.columns
    if wanted:
        whole = [c for c in columns if wanted in (c.id, str(c), sheet.table.titles[c.index])]
        found = whole or _titled(columns, wanted)
        problem = f"has {'several columns' if found else 'no column'} called '{wanted}'"
    else:
        names = [name for name in (title, *own_names) if name]
        found = next(filter(None, (_titled(columns, name) for name in names)), [])
        problem = "does not show which column is this assignment's"
        if not found and len(columns) == 1:
            found = columns if sheet.is_worksheet or _may_mean(columns[0].title, names) else []
            problem = "has one column for grades, but its title is not this assignment's"
    if len(found) != 1:
        choices = "".join(f"\n  {column}" for column in found or columns)
        raise GraderError(
            f"{sheet.table.name} {problem}. Name one with --column, or with `lms_column` in "
            f"grader.yaml:{choices}"
            if choices
            else f"{sheet.table.name} has no column that takes points."
        )
    if found[0].refusal:
        raise GraderError(f"{sheet.table.name}, column {found[0]}: {found[0].refusal}")
    return found[0]


def _titled(columns: Sequence[Column], title: str) -> list[Column]:
    return [
        c
        for c in columns
        if letters(c.title) == letters(title) != "" and _same_numbers(c.title, title)
    ]


def _same_numbers(one: str, other: str) -> bool:
    return re.findall(r"\d+", one) == re.findall(r"\d+", other)


def _may_mean(title: str, names: Sequence[str]) -> bool:
    """`Score` and `Lab 1: Sorting` may mean Lab 1. `Essay` and `Lab 2` do not."""
    numbered = [name for name in names if re.search(r"\d", name)]
    if numbered and re.search(r"\d", title) and not any(_same_numbers(title, n) for n in numbered):
        return False
    said = _telling_words(title)
    return not said or any(
        own and (own <= said or said <= own) for own in map(_telling_words, names)
    )


def _telling_words(title: str) -> set[str]:
    return set(words(re.sub(r"\d", " ", title))) - _GENERIC
