"""A folder of git clones, and GitHub Classroom's grade file.

The checked-out files are graded, and git is never run: a repository's own settings can make it
run commands. A commit's date is whatever its author chose, so a clone has no reliable time.
"""

from collections import defaultdict
from collections.abc import Sequence

from grader.intake.sources import clean_id
from grader.intake.unpack import WORK_FILE
from grader.lms.export import Clues, Delivery, Export, Person, Work, most
from grader.lms.sheet import Column, GradeSheet, Seat, person_in
from grader.lms.tree import Node
from grader.spreadsheet import Spreadsheet
from grader.text import shared_start

NAME = "git"


def recognises(folder: Node) -> bool:
    # A loose script beside the clones is a student's, so that is a plain folder.
    loose = (node.name for node in folder.children if not node.is_folder)
    if any(WORK_FILE.search(name) or name.endswith(".zip") for name in loose):
        return False
    return most(node.has(".git") for node in folder.children)


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME, vouches=False)
    clones = [node for node in folder.children if node.is_folder]
    names = [clone.name for clone in clones]
    slug = folder.name.removesuffix("submissions")
    if not (slug.endswith("-") and all(name.startswith(slug) for name in names)):
        slug = ""
    # Elsewhere a shared beginning may be part of the logins, so it only helps to find students.
    shared = "-".join(shared_start([n.split("-")[:-1] for n in names])) if len(names) > 1 else ""
    for node in folder.children:
        if not node.is_folder:
            export.strays[node.name] = "it is not a clone"
            continue
        login = node.name.removeprefix(slug)
        ids = (node.name, login if slug else login.removeprefix(f"{shared}-"))
        export.works.append(Work(login, "", (Person(ids[1], ids),), [Delivery(node.refs())]))
    return export


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    repository, points = table.column("student_repository_name"), table.column("points_awarded")
    if repository is None or points is None:
        return None
    ids = [table.column("github_username"), table.column("roster_identifier")]
    group, available = table.column("group_name"), table.column("points_available")
    seats = [
        Seat(
            row,
            person_in(table, row, ids[1:], ids),
            clean_id(row[repository]),
            clean_id(row[group]),
        )
        for row in table.rows
    ]
    maximum = next((row[available] for row in table.rows if row[available].strip("0.,")), "")
    column = Column(
        points, "points_awarded", maximum, takes_own_points=not maximum, starts_at_zero=True
    )
    return GradeSheet(NAME, table, seats, [column], _join)


def _join(seats: Sequence[Seat], works: Sequence[Work]) -> dict[str, list[Seat]]:
    by_repository = defaultdict(list)
    for seat in seats:
        by_repository[seat.key.casefold()].append(seat)
    return {work.id: by_repository[work.people[0].ids[0].casefold()] for work in works}
