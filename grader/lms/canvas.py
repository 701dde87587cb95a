"""Canvas: a flat zip of `name_[LATE_]user_attachment_file`, and the gradebook's CSV."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from grader.errors import GraderError
from grader.intake.sources import FileRef
from grader.intake.unpack import WORK_FILE
from grader.lms.export import Clues, Delivery, Export, Person, Work, most
from grader.lms.names import is_name_of, letters, share_a_word
from grader.lms.online_text import page_files
from grader.lms.sheet import Column, GradeSheet, Seat, join_by_key, person_in
from grader.lms.tree import Node
from grader.spreadsheet import Spreadsheet

NAME = "Canvas"

_REST = r"_(?:(?P<attachment>[1-9]\d*)_(?P<file>.+)|(?P<page>text|link)\.html)"
_ANONYMOUS = re.compile(rf"(?P<name>)(?P<late>LATE_|late_)?anon_(?P<id>[A-Za-z0-9]{{5}}){_REST}")
_AFTER_NAME = rf"_(?P<late>LATE_|late_)?(?P<id>[1-9]\d*){_REST}"
_NAMED = re.compile(rf"(?P<name>[^A-Z .]*?){_AFTER_NAME}")
_NUMBERED = re.compile(rf"(?P<name>[^A-Z .]*?_\d+){_AFTER_NAME}")  # a group called team_3
_QUIZ = re.compile(r"(?P<name>[a-z_-]*)(?P<late>)(?P<id>\d+)_question_\d+" + _REST)
_RENAMED = re.compile(r"(.+)-(?:\d{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})(\.\w+)")
_ASSIGNMENT = re.compile(r"(.*) \((\d+)\)")
_IDENTITY = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_TEST_STUDENT = ("studenttest", "teststudent")
_TEST_LOGIN = re.compile(r"[0-9a-f]{40}")  # whatever the language calls the test student
_LATE = "Canvas marks it late (if Canvas deducts for that, set `charged_by: lms` under `late`)"
_POLICY = (
    "The upload includes late penalties. If Canvas deducts its own, "
    "set `charged_by: lms` under `late` and grade again first."
)
_NEVER_IMPORTED = re.compile(r"(Current|Final) (Score|Points|Grade)")


@dataclass(frozen=True)
class _Entry:
    node: Node
    fields: re.Match[str]


def _parse(node: Node, known: Collection[str] = ()) -> re.Match[str] | None:
    """The first reading is right unless the name ends in a number: the rest is the student's."""
    name = node.name
    if found := _ANONYMOUS.fullmatch(name) or _QUIZ.fullmatch(name):
        return found
    first, second = _NAMED.fullmatch(name), _NUMBERED.fullmatch(name)
    if first and second and second["name"] == f"{first['name']}_{first['id']}":
        if second["id"] in known and first["id"] not in known:
            return second
        if len(first["id"]) <= 2 < len(second["id"]) - 1 and first["id"] not in known:
            return second
    return first


def recognises(folder: Node) -> bool:
    return most(map(_parse, folder.children))


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME, names_one_member=True)
    by_user = defaultdict(list)
    for node in folder.children:
        if fields := _parse(node, clues.known_ids):
            by_user[fields["id"]].append(_Entry(node, fields))
        else:
            export.add_stray(node.name)
    for user, entries in by_user.items():
        first = entries[0].fields
        if len({entry.fields["name"] for entry in entries}) > 1:
            raise GraderError(
                f"{folder.name} looks like a Canvas download, but has two names for user {user}. "
                "If it is a plain folder, add --format folder."
            )
        if first["name"] in _TEST_STUDENT and user not in clues.known_ids:
            continue
        person = Person(first["name"], (), "" if first.re is _ANONYMOUS else user)
        export.works.append(Work(user, first["name"], (person,), [_attempt(entries, clues)]))
    return export


def _attempt(entries: Sequence[_Entry], clues: Clues) -> Delivery:
    uploads = [entry for entry in entries if entry.fields["attachment"]]
    files = list(_uploaded_files(uploads))
    for entry in entries:
        if entry.fields["page"] == "text":
            files += page_files(entry.node, clues.parts, alone=not uploads, within="div")
        elif entry.fields["page"]:
            files += entry.node.refs("link.html")
    late = any(entry.fields["late"] for entry in entries)
    feedback = ""
    if uploads and (fields := uploads[0].fields).re is not _QUIZ:
        feedback = fields.string[: fields.start("file")] + "feedback.html"
    return Delivery(tuple(files), None, _LATE if late else "", feedback)


def _uploaded_files(uploads: Sequence[_Entry]) -> Iterator[FileRef]:
    """Canvas calls a second helper.py helper-1.py, which `import helper` would not find."""
    names = [entry.fields["file"] for entry in uploads]
    originals = [_RENAMED.sub(r"\1\2", name) for name in names]
    shared = Counter(originals)
    for entry, name, original in zip(uploads, names, originals, strict=True):
        restorable = original != name and shared[original] == 1
        is_module = restorable and original.removesuffix(".py").isidentifier()
        yield from entry.node.refs(original if is_module else name)
        if restorable and not WORK_FILE.search(name) and not name.endswith((".zip", ".tgz")):
            yield from entry.node.refs(original)  # code may open a data file by either name


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    names = [table.column("Student"), table.column("FirstName"), table.column("LastName")]
    user = table.column("ID")
    if user is None or names == [None] * 3 or table.column("Section") is None:
        return None
    ids = [table.column(title) for title in ("SIS User ID", "SIS Login ID", "Integration ID")]
    seats, ignored = [], []
    for row in table.rows:
        if key := "".join(person_in(table, row, (), [user]).ids):
            person = replace(person_in(table, row, names, ids), internal_id=key)
            by_name = letters(person.name) in _TEST_STUDENT
            by_login = row is table.rows[-1] and _TEST_LOGIN.fullmatch(row[ids[1]])
            if (by_name or by_login) and not row[ids[0]]:
                ignored.append(key)
            else:
                seats.append(Seat(row, person, key))
    points = next((r for r in table.rows if "pointspossible" in map(letters, r.cells)), None)
    columns = []
    for index, title in enumerate(table.titles):
        if found := _ASSIGNMENT.fullmatch(title):
            refusal = ""
            if _NEVER_IMPORTED.search(title):
                refusal = "Canvas ignores a column with this title. Rename the assignment there."
            maximum = points[index] if points else ""
            columns.append(Column(index, found[1], maximum, found[2], refusal, late_advice=_POLICY))
    carried = [n for n in map(table.column, _IDENTITY) if n is not None]
    return GradeSheet(NAME, table, seats, columns, _join, carried=carried, ignored=ignored)


def _join(seats: Sequence[Seat], works: Sequence[Work]) -> dict[str, list[Seat]]:
    """A group's files carry the group's name and one member's id."""
    joined = join_by_key(seats, works)
    pairs = [(work, seat) for work in works for seat in joined[work.id]]
    # Where most files carry a student's own name, a near miss is a student who was renamed.
    individual = most(is_name_of(work.name, seat.person.name) for work, seat in pairs)
    is_own = share_a_word if individual else is_name_of
    for work in works:
        joined[work.id] = [
            seat if is_own(work.name, seat.person.name) else replace(seat, group=work.name)
            for seat in joined[work.id]
        ]
    return joined
