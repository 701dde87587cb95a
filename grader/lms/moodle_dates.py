"""A student's own deadline in Moodle's worksheet: an override, or an extension."""

import re
from collections import Counter
from datetime import datetime

from grader.lms.dates import read_wall_time
from grader.spreadsheet import Row, Spreadsheet

_STATUS = ("Status", "Статус", "Állapot")
_DUE = ("Due date", "Последний срок сдачи")
_DATED = re.compile(r"(?=.*\d{4}).*\d[:.]\d\d")


class OwnDates:
    def __init__(self, table: Spreadsheet, grade: int) -> None:
        """Moodle puts the status and the dates before the column `grade`."""
        status, due = table.column(*_STATUS), table.column(*_DUE)
        self._statuses = range(grade) if status is None else [status]
        self._due = _due_column(table, grade) if due is None else due
        # Once anyone has an override, every other row shows the assignment's date. The larger part
        # of a class may have a later one, and a worksheet may list only one group.
        dates = Counter(filter(None, (read_wall_time(row[self._due]) for row in table.rows)))
        first = min(dates, default=None)
        is_general = first and len(dates) > 1 and dates[first] == max(dates.values())
        self._general = first if is_general else None

    def due(self, row: Row) -> datetime | None:
        """It includes its whole minute. An extension comes before an override, as in Moodle."""
        extension = self._extension(row)
        time = read_wall_time(extension or row[self._due])
        if time is None or (time == self._general and not extension):
            return None
        return time.replace(second=59)

    def is_unreadable(self, row: Row) -> bool:
        written = self._extension(row) or row[self._due].strip("-")
        return bool(written) and read_wall_time(written) is None

    def has_new_status(self, row: Row) -> bool:
        """Whether it ends in a dash, as in every version of Moodle that has late penalties."""
        return any(row[column].endswith(" -") for column in self._statuses)

    def _extension(self, row: Row) -> str:
        """The date in `Submitted for grading - Extension granted until: ...`."""
        for column in self._statuses:
            for remark in row[column].rstrip(" -").split(" - ")[1:]:
                if _DATED.match(remark):
                    return re.sub(r"^\D*[:：]", "", remark)
        return ""


def _due_column(table: Spreadsheet, grade: int) -> int | None:
    """The middle one of three columns that hold only dates. The outer two may be empty."""

    def only_dates(column: int) -> bool:
        cells = filter(None, (row[column] for row in table.rows))
        return all(_DATED.match(cell) and " - " not in cell for cell in cells)

    candidates = []
    for middle in range(3, grade - 1):
        if not only_dates(middle - 2) and all(map(only_dates, range(middle - 1, middle + 2))):
            candidates.append(middle)
    return next((n for n in candidates if any(row[n] for row in table.rows)), None)
