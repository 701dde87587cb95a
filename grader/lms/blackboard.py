"""Blackboard: `title_username_attempt_time` with a receipt each, and the Grade Center's file."""

import os
import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from grader.errors import GraderError
from grader.intake.sources import FileRef, clean_id
from grader.lms.export import Clues, Delivery, Export, Person, Work, most
from grader.lms.online_text import MAX_BYTES, MAX_LENGTH, html_text, typed_files
from grader.lms.sheet import Column, GradeSheet, Seat, join_by_key, person_in
from grader.lms.tree import Node
from grader.spreadsheet import Spreadsheet

NAME = "Blackboard"

# The word `attempt` may be translated.
_ENTRY = re.compile(
    r"(?P<owner>.+?_.+?)_[^\W\d_]+_(?P<time>\d{4}(?:-\d\d){5})(?:\.txt|_(?P<file>.+))"
)
_NAME_LINE = re.compile(r"[^:\n]*: *(.*?)(?: \(([^()\n]+)\))? *\n")
_FILE_PAIR = re.compile(r"(?m)^[ \t]+[^:\n]+: *(.+)\n[ \t]+[^:\n]+: *(.+)$")
_HEADING = re.compile(r"\n\n[^\W\d_][^:\n(]{0,40}: *(?=\n)")
_HTML = re.compile(r"</(p|div|pre|a)>|<br\b")
_COLUMN = re.compile(r"(.*?) *\[[^\[\]:]*: *([\d.,\s]*\d) *([^\[\]]*)\] *\|(\d+)")
_PREVIEW = "_previewuser"  # ends the username of a teacher's Student Preview
_COMMENT_BLOCK = ("Grading Notes", "Notes Format", "Feedback to Learner", "Feedback Format")
_NOT_POINTS = ("Letter", "Percentage", "Text", "Complete")


@dataclass
class _Receipt:
    name: str = ""
    username: str = ""
    originals: dict[str, str] = field(default_factory=dict)  # name in the zip -> the student's
    typed: str = ""


def recognises(folder: Node) -> bool:
    return most(_ENTRY.fullmatch(node.name) for node in folder.children)


def read_export(folder: Node, clues: Clues) -> Export:
    export = Export(NAME)
    owners: dict[str, dict[str, dict[str, Node]]] = defaultdict(lambda: defaultdict(dict))
    for node in folder.children:
        if found := _ENTRY.fullmatch(node.name):
            owners[found["owner"]][found["time"]][found["file"] or ""] = node
        else:
            export.add_stray(node.name)
    signed, attempts = {}, defaultdict(list)
    for owner, times in owners.items():
        for time, nodes in sorted(times.items()):
            receipt = _read_receipt(nodes.pop("", None))
            if owner not in signed or receipt.name:
                signed[owner] = (receipt.name, receipt.username)
            attempts[owner].append(_attempt(time, nodes, receipt, clues))
    export.title = _title(signed)
    for owner, (name, username) in signed.items():
        login = owner.removeprefix(f"{export.title}_")
        person = Person(name, (username or login,))
        if not login.endswith(_PREVIEW):
            export.works.append(Work(login, name, (person,), attempts[owner]))
    return export


def _title(signed: dict[str, tuple[str, str]]) -> str:
    """Both a title and a username may have underscores; the receipts tell them apart."""
    titles = {
        owner.removesuffix(f"_{username}")
        for owner, (_, username) in signed.items()
        if username and owner.endswith(f"_{username}")
    }
    if len(titles) > 1:
        raise GraderError(
            f"The download mixes assignments: {', '.join(sorted(titles))}. Grade one at a time."
        )
    return titles.pop() if titles else os.path.commonprefix(list(signed)).rpartition("_")[0]  # noqa: RUF071


def _read_receipt(node: Node | None) -> _Receipt:
    """Its labels are translated, so it is read by its shape."""
    text = (node.text(MAX_BYTES) if node else None) or ""
    if not (first := _NAME_LINE.match(text)):
        return _Receipt()
    receipt = _Receipt(clean_id(first[1]), clean_id(first[2] or ""))
    headings = list(_HEADING.finditer(text))
    if len(headings) >= 3:  # the typed answer, the comments and the files
        comments = [heading for heading in headings if heading[0].strip() == "Comments:"]
        typed = text[headings[0].end() + 1 : (comments or [headings[-2]])[-1].start()]
        receipt.typed = (
            html_text(typed) if len(typed) <= MAX_LENGTH and _HTML.search(typed) else typed
        )
    listed = text[headings[-1].end() :] if headings else ""
    receipt.originals = {clean_id(stored): own for own, stored in _FILE_PAIR.findall(listed)}
    return receipt


def _attempt(time: str, nodes: dict[str, Node], receipt: _Receipt, clues: Clues) -> Delivery:
    files: list[FileRef] = []
    for name, node in nodes.items():
        original = re.split(r"[/\\]", receipt.originals.get(node.name, name))[-1]
        files += node.refs(original or name)
    files += typed_files(receipt.typed, clues.parts, alone=not files)
    try:
        return Delivery(tuple(files), datetime.strptime(time, "%Y-%m-%d-%H-%M-%S"))
    except ValueError:
        return Delivery(tuple(files), doubt=f"{time} is not a time")


def read_gradebook(table: Spreadsheet) -> GradeSheet | None:
    numbered = [i for i, title in enumerate(table.titles) if re.search(r"\|\d+$", title)]
    username = table.column("Username")
    if username is None and numbered and numbered[0] > 2:
        username = 2  # translated titles keep their order
    if not numbered or username is None:
        return None
    names = [table.column("First Name"), table.column("Last Name")]
    seats = []
    for row in table.rows:
        ids = [username, table.column("Student ID")]
        person = person_in(
            table, row, [1, 0] if names == [None] * 2 and username == 2 else names, ids
        )
        if not row[username].endswith(_PREVIEW):
            seats.append(Seat(row, person, clean_id(row[username])))
    columns = []
    for index, end in zip(numbered, [*numbered[1:], len(table.titles)], strict=True):
        if found := _COLUMN.fullmatch(table.titles[index]):  # a computed total says "up to"
            title, maximum, display, number = found.groups()
            refusal = ""
            if display.startswith(_NOT_POINTS):
                refusal = f"Its primary display is {display}. Set it to Score in Blackboard."
            own = {table.titles[n]: n for n in range(index + 1, end)}
            style = {own["Feedback Format"]: "SMART_TEXT"} if "Feedback Format" in own else {}
            comment = own.get("Feedback to Learner")
            block = [own[name] for name in _COMMENT_BLOCK if name in own]
            columns.append(Column(index, title, maximum, number, refusal, comment, style, block))
    identity = map(table.column, ("Last Name", "First Name", "Student ID"))
    carried = {username, *(range(2) if names == [None] * 2 and username == 2 else identity)}
    return GradeSheet(
        NAME,
        table,
        seats,
        columns,
        join_by_key,
        carried=sorted(n for n in carried if n is not None),
    )
