"""What comes from no LMS: a folder of students, one student's work, and any table of grades."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from grader.intake.hidden import kept_in_icloud
from grader.intake.sources import MANIFESTS, FileRef, Source, student_id
from grader.intake.unpack import WORK_FILE
from grader.lms.export import Delivery, Export, Person, Work
from grader.lms.names import letters
from grader.lms.sheet import Column, GradeSheet, Seat, person_in
from grader.lms.tree import Node
from grader.spreadsheet import Spreadsheet

FOLDER, SINGLE, CLASS = "folder", "single", "class"  # the last is all that the gradebook has
FORMATS = (FOLDER, SINGLE, CLASS)

_OWN_FILE = re.compile(r"(?i)(answers|solutions?|main|helpers?|utils?)\b")
ID_TITLES = (
    *("id", "student id", "id number", "username", "login", "email", "e-mail", "email address"),
    *("Индивидуальный номер", "Адрес электронной почты", "Azonosítószám", "E-mail cím"),
)
_NAMES = ("name", "full name", "first name", "last name", "surname", "Имя", "Фамилия")


def from_sources(format: str, sources: Iterable[Source]) -> Export:
    works = [
        Work(one.id, one.name, (Person(one.id, (one.id,)),), [Delivery(one.files)])
        for one in sources
    ]
    return Export(format, works, vouches=False)


def read_export(folder: Node) -> Export:
    """Each subfolder or file is a student. `ann.py` and `ann.yaml` are one."""
    files: dict[str, tuple[FileRef, ...]] = defaultdict(tuple)
    for node in folder.children:
        if node.is_folder:
            files[node.name] += node.refs()
        else:
            files[student_id(node.name)] += node.refs(node.name)
    for name, node in folder.entries.items():
        if (absent := kept_in_icloud(name)) and not folder.has(absent):
            files[student_id(absent)] += node.refs(name)
    return from_sources(FOLDER, (Source(student, refs) for student, refs in files.items()))


def is_one_students(folder: Node, own_names: Collection[str]) -> bool:
    """Whether a zip holds one submission. `own_names` name the assignment and its pieces."""
    own = set(map(letters, own_names))
    for node in folder.children:
        if node.name in MANIFESTS or _OWN_FILE.match(node.name):
            return True
        if letters(student_id(node.name)) in own:
            return True
    with_work = [
        node
        for node in folder.children
        if any(
            WORK_FILE.search(ref.name) or ref.name.endswith(".zip") for ref in node.refs(node.name)
        )
    ]
    return len(with_work) < 2


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    ids = [column for title in ID_TITLES if (column := table.column(title)) is not None]
    if not ids:
        return None
    names = [table.column(title) for title in _NAMES]
    seats = [Seat(row, person_in(table, row, names, ids)) for row in table.rows]
    columns = [
        Column(index, title)
        for index, title in enumerate(table.titles)
        if title and index not in (*ids, *names)
    ]
    sheet = GradeSheet("table", table, seats, columns)
    if table.column("Last downloaded from this course") is not None:  # Moodle's course gradebook
        sheet.carried = sorted(column for column in (*names, *ids) if column is not None)
    return sheet
