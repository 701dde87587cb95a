"""One student's work, read and ready to be run and judged."""

import hashlib
import posixpath
import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import countOf

from grader.intake.conflicts import first_conflict, without_conflicts
from grader.intake.file_names import is_spare
from grader.intake.hidden import kept_in_icloud
from grader.intake.notebooks import UnreadableFile, read_cells
from grader.intake.places import Place, cell_label
from grader.intake.sheets import Sheet, read_sheet
from grader.intake.sources import MANIFESTS
from grader.intake.statements import Statement, split
from grader.intake.unpack import ARCHIVE, WORK_FILE, Unpacked
from grader.messages import Message, Words, sentences, words_of
from grader.text import decode_as, shorten

MAX_CODE_LENGTH = 1_000_000  # characters, in all the files of one submission

_SIGNATURES = {
    b"%PDF": Message("it is a PDF"),
    b"PK\x03\x04": Message("it is a zip or Office document"),
    b"\xd0\xcf\x11\xe0": Message("it is an Office document"),
    b"{\\rtf": Message("it is a rich-text document"),
    b"Rar!": Message("it is a RAR archive"),
    b"7z\xbc\xaf": Message("it is a 7-Zip archive"),
    b"\x89PNG": Message("it is an image"),
    b"\xff\xd8\xff": Message("it is an image"),
    b"<!doctype html": Message("it is a saved web page"),
    b"<html": Message("it is a saved web page"),
}
_EMPTY = Message("it is empty")
_WRITEFILE = re.compile(
    r"""\s*%%(?:write)?file +(?P<append>(?:-a|--append) +)?["']?"""
    r"""(?:\S*/)?(?P<name>[\w.-]+\.py)["']? *\n(?P<code>(?s:.*))"""
)
_NOTEBOOK_START = re.compile(r'\s*\{\s*"(cells|metadata|nbformat\w*|worksheets)"\s*:')


@dataclass(eq=False)
class Program:
    name: str
    is_notebook: bool
    sources: dict[str, str]  # by label: the whole script, or each code cell
    markdown: dict[int, str] = field(default_factory=dict)  # by the cell's position
    edited: dict[int, bool] = field(default_factory=dict)  # of the handout's own Markdown cells
    counts: dict[int, int] = field(default_factory=dict)  # execution counts, by position
    positions: dict[str, int] = field(default_factory=dict)  # of the code cells, by label

    def place(self, position: int, line: int = 0) -> Place:
        """Name a cell as Jupyter does. After a restart, two cells may have one count."""
        file, count = shorten(self.name, 100), self.counts.get(position, 0)
        if countOf(self.counts.values(), count) == 1:
            return Place(file, line, position, count)
        text = self.sources.get(cell_label(self.name, position)) or self.markdown.get(position, "")
        lines = text.split("\n")[line - 1 : line] if line else text.strip().split("\n")[:1]
        quote = shorten(" ".join("".join(lines).replace("`", "").split()), 40)
        return Place(file, line, position, quote=quote)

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
    unreadable: list[str] = field(default_factory=list)  # scripts, notebooks, sheets and archives
    conflicted: list[str] = field(default_factory=list)  # files with a merge conflict
    guessed: set[str] = field(default_factory=set)  # files whose encoding was a guess
    differing: set[str] = field(default_factory=set)  # course data of which it has another version
    problems: list[Words] = field(default_factory=list)  # what is wrong with those, and what to do
    passed_over: dict[str, Words] = field(default_factory=dict)  # other files -> why each is unread
    hidden: dict[str, bytes] = field(default_factory=dict)  # checkpoints and other hidden work
    empty: list[str] = field(default_factory=list)  # scripts
    notes: list[Words] = field(default_factory=list)

    def locate(self, label: str, line: int) -> Place:
        for program in self.programs:
            if position := program.positions.get(label):
                return program.place(position, line)
        return Place(shorten(label), line)

    @property
    def opened(self) -> bool:
        return bool(self.programs or self.sheets)


def digest_of(unpacked: Unpacked) -> str:
    # Marks belong to a digest, so rewording one of these causes would part them from their work.
    refused = {name: str(cause) for name, cause in unpacked.refused.items()}
    digest = hashlib.sha256(repr(refused).encode())
    for name, content in unpacked.files.items():
        digest.update(f"{name!r} {len(content)}".encode())
        digest.update(content)
    return digest.hexdigest()


def read_submission(
    unpacked: Unpacked,
    parts: Collection[str],
    nested: Collection[str] = (),
    prose: Collection[str] = (),
    languages: Sequence[str] = (),
) -> Submission:
    submission = Submission(files=dict(unpacked.files))
    for name, cause in unpacked.refused.items():
        _set_aside(submission, name, cause, unpacked.may_have_lost_work(name))
        submission.notes += filter(None, [submission.passed_over.get(name)])
    for name, content in unpacked.hidden.items():
        if (absent := kept_in_icloud(name)) is None:
            submission.hidden[name] = content
        elif absent not in unpacked.files:
            cause = Message("only its iCloud placeholder was handed in")
            _set_aside(submission, absent, cause, unpacked.may_have_lost_work(absent))
    # Old copies come last, so that they cannot use up the room for code.
    for name, content in sorted(unpacked.files.items(), key=lambda file: is_spare(file[0], "")):
        try:
            _add(submission, name, content, parts, nested, prose, languages)
        except UnreadableFile as error:
            is_work = bool(WORK_FILE.search(name) or ARCHIVE.search(name))
            is_blank = not content.strip() and ".ipynb" not in name.lower()
            _set_aside(submission, name, words_of(error), is_work and not is_blank)
            if is_blank and name.endswith(".py") and not name.endswith("__init__.py"):
                submission.empty.append(name)
    if not submission.opened and not submission.problems:
        submission.problems = [
            why for name, why in submission.passed_over.items() if name not in MANIFESTS
        ] or [
            Message("The submission has no files. Hand in a .py file, a notebook or answers.yaml.")
        ]
    # Only `%run` and its like need a notebook as a file, and saved outputs can be large.
    if not any("ipynb" in program.text for program in submission.programs):
        for program in submission.programs:
            if program.is_notebook:
                del submission.files[program.name]
    return submission


def _set_aside(submission: Submission, name: str, cause: Words, is_work: bool) -> None:
    if is_work:
        submission.unreadable.append(name)
        submission.problems.append(unread(name, cause))
    else:
        submission.passed_over[name] = unread(name, cause)


def _add(
    submission: Submission,
    name: str,
    content: bytes,
    parts: Collection[str],
    nested: Collection[str],
    prose: Collection[str],
    languages: Sequence[str],
) -> None:
    head = content[:200].removeprefix(b"\xef\xbb\xbf").lstrip()
    for signature, cause in _SIGNATURES.items():
        if head.startswith(signature) or head.lower().startswith(signature):
            raise UnreadableFile(cause)
    suffix = WORK_FILE.search(name)
    if not suffix and not _NOTEBOOK_START.match(head.decode("latin-1")):
        raise UnreadableFile(
            Message("it is not a kind of file that is graded") if content else _EMPTY
        )
    kind = (suffix[2] or "yaml").lower() if suffix else "ipynb"
    text, is_guess = decode_as(content, *languages)
    if not text.strip():
        raise UnreadableFile(_EMPTY)
    if "\0" in text:
        raise UnreadableFile(Message("it is not a text file"))
    if is_guess:
        submission.guessed.add(name)
    if kind == "ipynb" or _NOTEBOOK_START.match(text):
        cells = read_cells(text)
        labels = {cell_label(name, position): position for position in cells.code}
        sources = {
            label: _merged(submission, name, cells.code[at], at) for label, at in labels.items()
        }
        program = Program(name, True, sources, cells.markdown, cells.edited, cells.counts, labels)
        _add_program(submission, program)
        for script in _written_by(program):
            # A script that was handed in is what the cell wrote, or later work.
            taken = (*submission.files, *(one.name for one in submission.programs))
            if script.name not in taken and any(part in script.text for part in parts):
                _add_program(submission, script)
    elif kind == "py":
        text = _merged(submission, name, text)
        _add_program(submission, Program(name, False, {name: text}))
        if "coding" not in text[:200]:  # so that another file can import it
            submission.files[name] = text.encode(errors="replace")
    else:
        # Where the two sides of a conflict disagree, the sheet then has two answers.
        text = _merged(submission, name, text, both_sides=True)
        sheet = read_sheet(name, text, parts, nested, prose)
        if sheet.answers or sheet.broken or ("answer" in name.lower() and sheet.other_keys):
            submission.sheets.append(sheet)
            submission.notes += sheet.notes
        elif "answer" in name.lower() and sheet.notes:
            raise UnreadableFile(Message("it has no line of the form `name: answer`"))
        elif "answer" in name.lower() or len(submission.files) == 1:
            submission.sheets.append(sheet)
        else:
            submission.passed_over[name] = unread(name, Message("it answers no part"))


def _written_by(notebook: Program) -> list[Program]:
    """The scripts that its `%%writefile` cells make."""
    if "%%" not in notebook.text:
        return []
    texts: dict[str, str] = {}
    for cell in filter(None, map(_WRITEFILE.match, notebook.sources.values())):
        name = posixpath.join(posixpath.dirname(notebook.name), cell["name"])
        texts[name] = (texts.get(name, "") if cell["append"] else "") + cell["code"] + "\n"
    return [Program(name, False, {name: text}) for name, text in texts.items()]


def _merged(
    submission: Submission, name: str, text: str, cell: int = 0, both_sides: bool = False
) -> str:
    if not (line := first_conflict(text)):
        return text
    if name not in submission.conflicted:
        submission.conflicted.append(name)
        submission.problems.append(
            Message(
                "{file} has a merge conflict ({place}). Keep one side of it, and delete the "
                "lines <<<<<<<, ======= and >>>>>>>.",
                file=shorten(name, 100),
                place=Place("", line, cell).words,
            )
        )
    return without_conflicts(text, both_sides)


def unread(name: str, cause: Words) -> Words:
    """Say what is wrong with a file, and what to do about it."""
    if ARCHIVE.search(name):
        advice = Message("Make a new zip file of your work, or hand in the files themselves.")
    elif WORK_FILE.search(name):
        advice = Message("Check that it opens, save it, and hand it in again.")
    else:
        advice = Message(
            "Hand in answers as a .py file, a notebook or answers.yaml, or a zip file of them."
        )
    fault = Message("{file} could not be read: {cause}.", file=shorten(name, 100), cause=cause)
    return sentences(fault, advice)


def _add_program(submission: Submission, program: Program) -> None:
    if sum(len(one.text) for one in (*submission.programs, program)) > MAX_CODE_LENGTH:
        raise UnreadableFile(
            Message(
                "the submission has more than {most} characters of code",
                most=f"{MAX_CODE_LENGTH:,}",
            )
        )
    submission.programs.append(program)
