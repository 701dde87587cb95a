"""D2L Brightspace: `user-assignment - who - date`, and the grade export.

The user id in the download is in no grade export, so students are found by `who` or the roster.
"""

import re
from collections import defaultdict
from datetime import datetime

from grader.errors import GraderError
from grader.intake.sources import FileRef
from grader.lms.dates import read_wall_time
from grader.lms.export import Clues, Delivery, Export, Person, Work, most
from grader.lms.online_text import page_files
from grader.lms.sheet import Column, GradeSheet, Seat, person_in
from grader.lms.tree import Node
from grader.spreadsheet import Spreadsheet

NAME = "Brightspace"

_DATE = r"(?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*"
_ENTRY = re.compile(
    r"(?P<stem>(?P<user>\d+)-(?P<assignment>\d+) - (?P<who>.+?) ?- "
    rf"(?P<date>(?=(?:(?! - ).)*\d[:_.]?\d\d\s*(?:[^\W\d][\w. ]{{1,4}})?(?: - |$)){_DATE}))"
    r"(?: - (?P<file>.+))?"
)
_TITLE = re.compile(r"(.+) Download .*\d{4}.*")
_COLUMN = re.compile(r"(.*) Points Grade(?: *<(.*)>)?")
_MAXIMUM = re.compile(r"MaxPoints: *([\d.,]*\d)")


def _entries(folder: Node) -> list[Node]:
    return [node for node in folder.children if node.name != "index.html"]


def recognises(folder: Node) -> bool:
    return most(_ENTRY.fullmatch(node.name) for node in _entries(folder))


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME, title=named[1] if (named := _TITLE.fullmatch(folder.name)) else "")
    users: dict[str, dict[str, list[tuple[Node, re.Match[str]]]]] = {}
    assignments = set()
    for node in _entries(folder):
        if found := _ENTRY.fullmatch(node.name):
            stems = users.setdefault(found["user"], defaultdict(list))
            stems[found["stem"]].append((node, found))
            assignments.add(found["assignment"])
        else:
            export.add_stray(node.name)
    if len(assignments) > 1:
        numbers = ", ".join(sorted(assignments))
        raise GraderError(f"The download mixes assignments: {numbers}. Grade one at a time.")
    for user, stems in users.items():
        attempts = [_attempt(entries, clues) for entries in stems.values()]
        attempts.sort(key=lambda attempt: attempt.time or datetime.min)
        unordered = len(attempts) > 1 and attempts[0].time is None
        holds = ("the dates of its attempts cannot be read; keep only the one that counts",)
        person = _person(next(iter(stems.values()))[0][1]["who"], user)
        export.works.append(Work(user, person.name, (person,), attempts, "", holds * unordered))
    return export


def _attempt(entries: list[tuple[Node, re.Match[str]]], clues: Clues) -> Delivery:
    node, first = entries[0]
    files: list[FileRef] = []
    named = [(inner, found["file"] or "") for inner, found in entries]
    if len(named) == 1 and node.is_folder and len(node.children) == 1:
        named = [(node.children[0], node.children[0].name)]
    for inner, name in named:
        if len(named) == 1 and name.endswith(".html"):  # a text submission
            files += page_files(inner, clues.parts, alone=True)
        else:
            files += inner.refs(name)
    time = read_wall_time(first["date"])
    doubt = "" if time else f"the date '{first['date']}' cannot be read"
    feedback = first["stem"] + (" - " if first["file"] else "/") + "feedback.html"
    return Delivery(tuple(files), time, doubt, feedback)


def _person(who: str, user: str) -> Person:
    """Sites put a student number or a login before or after the name."""
    pieces = [piece.strip("(),") for piece in who.split() if piece != "-"]
    ends = {pieces[0], pieces[-1]} if len(pieces) > 1 else set()
    ids = [
        piece
        for piece in pieces
        if (len(piece) > 3 and re.search(r"[\d@]", piece))
        or (piece in ends and piece.islower() and not who.islower())
    ]
    name = " ".join(piece for piece in pieces if piece not in ids)
    return Person(name or who, tuple(ids) or (who,), user)


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    if table.column("End-of-Line Indicator") is None and table.column("OrgDefinedId") is None:
        return None
    ids = [table.column(title) for title in ("OrgDefinedId", "Username", "Email")]
    names = [table.column("First Name"), table.column("Last Name")]
    seats = [Seat(row, person_in(table, row, names, ids)) for row in table.rows]
    columns = []
    for index, title in enumerate(table.titles):
        if found := _COLUMN.fullmatch(title):
            maximum = _MAXIMUM.search(found[2] or "")
            columns.append(Column(index, found[1], maximum[1] if maximum else ""))
    # Its import takes no names or emails.
    needed = (*ids[:2], table.column("End-of-Line Indicator"))
    carried = None if ids[:2] == [None, None] else [n for n in needed if n is not None]
    return GradeSheet(NAME, table, seats, columns, carried=carried)
