"""Tells which LMS a download or a gradebook came from. The two need not be the same."""

import re
import zipfile
from collections.abc import Collection
from pathlib import Path
from typing import Protocol

from grader.course.roster import Roster
from grader.errors import GraderError
from grader.intake.sources import MANIFESTS, source_of, student_id
from grader.lms import plain
from grader.lms.export import Clues, Export, most
from grader.lms.sheet import GradeSheet
from grader.lms.tree import DiskNode, Node, zip_tree
from grader.spec import Assignment
from grader.spreadsheet import Spreadsheet
from grader.text import shorten

_JOINED = re.compile("_.*_| - |_metadata")


class System(Protocol):
    NAME: str

    def recognises(self, folder: Node) -> bool: ...
    def read_export(self, folder: Node, clues: Clues) -> Export: ...
    def read_gradebook(self, table: Spreadsheet) -> GradeSheet | None: ...


def systems() -> tuple[System, ...]:
    """Those with the most telling file names come first."""
    from grader.lms import blackboard, brightspace, canvas, git_clones, gradescope, moodle

    return gradescope, moodle, blackboard, brightspace, canvas, git_clones


def _may_be_a_download(folder: Node) -> bool:
    """A quick test, so that a plain folder does not wait for the LMS modules to load."""
    return any(_JOINED.search(node.name) or node.has(".git") for node in folder.children)


def _is_plain(folder: Node, roster: Roster) -> bool:
    """Named after the roster's students, or packed by `grader submit`."""
    listed = (roster.find(student_id(node.name)) for node in folder.children)
    return (bool(roster) and most(listed)) or any(map(folder.has, MANIFESTS))


def read_gradebook(path: Path) -> GradeSheet:
    table = Spreadsheet(
        path, (*plain.ID_TITLES, "Identifier", "OrgDefinedId", "SID", "github_username")
    )
    if not table.rows:
        raise GraderError(f"{table.name} has no students.")
    # A worksheet in an unknown language is told by its shape alone, so titles are tried first.
    readers = [
        system.read_gradebook for system in sorted(systems(), key=lambda s: s.NAME == "Moodle")
    ]
    for read in (*readers, plain.read_gradebook):
        if sheet := read(table):
            return sheet
    raise GraderError(
        f"{table.name} is not a gradebook that an LMS exported, and has no column called id or "
        f"email. Its header has: {shorten(', '.join(table.titles))}."
    )


def read_download(
    source: Path,
    assignment: Assignment,
    roster: Roster,
    clues: Clues,
    skip: Collection[Path] = (),
    format: str = "",
) -> Export:
    source = source.resolve()
    single = plain.from_sources(plain.SINGLE, [source_of(source)])
    if format == plain.SINGLE:
        return single
    if source.is_dir():
        folder = DiskNode(source, True, {str(path.resolve()) for path in skip})
        return _read_lms(folder, roster, clues, format) or plain.read_export(folder)
    if source.suffix.lower() != ".zip" and not zipfile.is_zipfile(source):
        if format:
            raise GraderError(f"{source.name} is neither a folder nor a zip file.")
        return single
    try:
        with zip_tree(source) as (root, refused):
            export = _read_lms(root, roster, clues, format)
            if export is None:
                *_, inner = root.levels()
                own = [assignment.name, *assignment.parts, *(e.id for e in assignment.exercises)]
                if not format and (roster.find(root.name) or plain.is_one_students(inner, own)):
                    return single
                export = plain.read_export(inner)
    except (zipfile.BadZipFile, NotImplementedError, UnicodeError) as error:
        raise GraderError(
            f"{source.name} is not a whole zip file ({error}). Download it again."
        ) from None
    export.strays |= refused
    return export


def _read_lms(root: Node, roster: Roster, clues: Clues, format: str) -> Export | None:
    if format == plain.FOLDER:
        return None
    for folder in root.levels():
        if not format and _is_plain(folder, roster):
            return None
        for system in systems() if _may_be_a_download(folder) else ():
            if format in ("", system.NAME.lower()) and system.recognises(folder):
                return system.read_export(folder, clues)
    if not format:
        return None
    return next(s for s in systems() if s.NAME.lower() == format).read_export(root, clues)
