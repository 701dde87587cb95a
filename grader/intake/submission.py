"""One student's work, read and ready to be run and judged."""

import hashlib
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from grader.intake.notebooks import UnreadableFile, code_cells
from grader.intake.sheets import Sheet, read_sheet
from grader.intake.statements import Statement, split
from grader.intake.unpack import WORK_FILE, Unpacked
from grader.text import decode, shorten

MAX_CODE_LENGTH = 1_000_000  # characters, in all the files of one submission

_SIGNATURES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip or Office document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"{\\rtf": "a rich-text document",
    b"Rar!": "a RAR archive",
    b"7z\xbc\xaf": "a 7-Zip archive",
    b"\x89PNG": "an image",
    b"\xff\xd8\xff": "an image",
    b"<!doctype html": "a saved web page",
    b"<html": "a saved web page",
}
_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"\s*:')
_WANTED = "hand in a .py file, a notebook or answers.yaml"


@dataclass(eq=False)
class Program:
    name: str
    is_notebook: bool
    sources: dict[str, str]  # by label: the whole script, or each code cell

    @cached_property
    def text(self) -> str:
        return "\n".join(self.sources.values())

    @cached_property
    def statements(self) -> tuple[Statement, ...]:
        lazy = "from __future__ import annotations" in self.text
        return tuple(
            statement
            for label, source in self.sources.items()
            for statement in split(source, label, lazy)
        )


@dataclass
class Submission:
    programs: list[Program] = field(default_factory=list)
    sheets: list[Sheet] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)  # what the code finds beside it
    problems: list[str] = field(default_factory=list)  # unread files that may have held answers
    notes: list[str] = field(default_factory=list)

    @property
    def opened(self) -> bool:
        return bool(self.programs or self.sheets)


def digest_of(unpacked: Unpacked) -> str:
    digest = hashlib.sha256(repr(unpacked.refused).encode())
    for name, content in unpacked.files.items():
        digest.update(f"{name!r} {len(content)}".encode())
        digest.update(content)
    return digest.hexdigest()


def read_submission(
    unpacked: Unpacked,
    parts: Collection[str],
    nested: Collection[str] = (),
    prose: Collection[str] = (),
) -> Submission:
    submission = Submission(files=dict(unpacked.files))
    for name, cause in unpacked.refused.items():
        into = submission.problems if unpacked.may_have_lost_work(name) else submission.notes
        into.append(f"{name} was not read: {cause}.")
    passed_over: list[str] = []
    for name, content in unpacked.files.items():
        try:
            _add(submission, name, content, parts, nested, prose)
        except UnreadableFile as error:
            named_as_work = WORK_FILE.search(name) and (content.strip() or ".ipynb" in name.lower())
            sentence = f"{shorten(name, 100)} could not be read: {error}."
            (submission.problems if named_as_work else passed_over).append(sentence)
    if not submission.opened and not submission.problems:
        submission.problems = passed_over or submission.notes or [f"It has no files; {_WANTED}."]
    # Only `%run` and its like need a notebook as a file, and saved outputs can be large.
    if not any("ipynb" in program.text for program in submission.programs):
        for program in submission.programs:
            if program.is_notebook:
                del submission.files[program.name]
    return submission


def _add(
    submission: Submission,
    name: str,
    content: bytes,
    parts: Collection[str],
    nested: Collection[str],
    prose: Collection[str],
) -> None:
    head = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    for signature, kind in _SIGNATURES.items():
        if head.startswith(signature) or head.lower().startswith(signature):
            raise UnreadableFile(f"it is {kind}; {_WANTED}")
    suffix = WORK_FILE.search(name)
    if not suffix and not _NOTEBOOK_START.match(head.decode("latin-1")):
        raise UnreadableFile(f"its kind is not known; {_WANTED}" if content else "it is empty")
    kind = (suffix[2] or "yaml").lower() if suffix else "ipynb"
    if not (text := decode(content)).strip():
        raise UnreadableFile("it is empty")
    if "\0" in text:
        raise UnreadableFile("it is not a text file")
    if kind == "ipynb" or _NOTEBOOK_START.match(text):
        cells = {f"{name}, cell {n}": source for n, source in code_cells(text).items()}
        _add_program(submission, Program(name, True, cells))
    elif kind == "py":
        _add_program(submission, Program(name, False, {name: text}))
        if "coding" not in text[:200]:  # so that another file can import it
            submission.files[name] = text.encode(errors="replace")
    else:
        sheet = read_sheet(name, text, parts, nested, prose)
        if sheet.answers or sheet.broken or ("answer" in name.lower() and sheet.other_keys):
            submission.sheets.append(sheet)
            submission.notes += sheet.notes
        elif "answer" in name.lower() and sheet.notes:
            raise UnreadableFile("it has no line of the form `name: answer`")
        elif "answer" in name.lower() or len(submission.files) == 1:
            submission.sheets.append(sheet)


def _add_program(submission: Submission, program: Program) -> None:
    if sum(len(one.text) for one in (*submission.programs, program)) > MAX_CODE_LENGTH:
        raise UnreadableFile(f"the submission has more than {MAX_CODE_LENGTH:,} characters of code")
    submission.programs.append(program)
