"""The times that staff supply, for a download that has none."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from grader.course.roster import Roster, id_key
from grader.course.times import read_time
from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.lms.matching import Match
from grader.spreadsheet import Spreadsheet
from grader.workflows.identity import all_ids


def set_times(book: Gradebook, matches: Sequence[Match], path: Path) -> None:
    """A given time belongs to the last attempt."""
    times = _read_times(path, book.roster)
    unused = set(times).difference(id_key(student.id) for student in book.roster)
    for match in matches:
        keys = times.keys() & set(map(id_key, all_ids(match, book)))
        unused -= keys
        if keys:
            attempts = match.work.attempts
            attempts[-1] = replace(attempts[-1], time=max(times[key] for key in keys), doubt="")
    if unused:
        raise GraderError(f"{path.name} has a time for {min(unused)}, who is not in this class.")


def _read_times(path: Path, roster: Roster) -> dict[str, datetime]:
    """By the `id_key` of the roster's id, or else of the id as it is written."""
    table = Spreadsheet(path)
    student, time = table.column("id"), table.column("submitted_at")
    if student is None or time is None:
        raise GraderError(f"{table.name} needs the columns id and submitted_at.")
    times = {}
    for row in table.rows:
        key = id_key(found.id if (found := roster.find(row[student])) else row[student])
        if key in times:
            raise table.error(row, "This student already has a time.")
        try:
            times[key] = read_time(row[time], second=0)
        except ValueError as error:
            raise table.error(row, str(error)) from None
    return times
