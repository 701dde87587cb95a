"""Looks for an unanswered part's answer in the places that grading does not read."""

import ast
import posixpath
import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from grader.grading.answers import in_sheet
from grader.grading.outline import Outline
from grader.grading.starters import untouched
from grader.intake.file_names import is_named_as_answers
from grader.intake.sheets import Sheet
from grader.intake.sources import MANIFESTS
from grader.intake.submission import Program, Submission
from grader.intake.unpack import Unpacked
from grader.messages import Message, Words, sentences
from grader.questions.base import Judgement
from grader.questions.interface import Question
from grader.results import Verdict
from grader.spec import Text
from grader.text import closest, decode, shorten

_HANDOUT_FILES = (*MANIFESTS, "problems.html")
# Any other kind of file may be a document, a photo or an archive.
_DATA_OR_SETTINGS = re.compile(
    r"(?i)(\.(csv|tsv|jsonl?|xml|dat|data|np[yz]|pkl|pickle|joblib|pth?|ckpt|safetensors|h5|hdf5"
    r"|onnx|mat|parquet|feather|db|sqlite3?|bin|wav|mp3|log|toml|ini|cfg|lock|ya?ml|iml|sh|bat"
    r"|css|js|py[ci]?|whl)|(^|/)(readme|licen[cs]e|requirements|makefile|dockerfile)[^/]*)$"
)
_SEARCHED_BYTES = 200_000
_HEADING = re.compile(r"\*\*`(\w+)`\*\*")  # as a part's cell begins in the handout's notebook
_SIGNATURE_KEYS = frozenset({
    "name", "student", "student_id", "student_name", "id", "email", "author", "group", "date",
    "title", "course", "assignment", "version", "note", "notes", "comment", "comments",
    "név", "nev", "neptun", "имя", "фио", "группа",
})  # fmt: skip
_MAX_NOTES = 3  # twenty photos need no twenty sentences
_LEAST_ESSAY_WORDS = 15


class Strays:
    def __init__(self, outline: Outline, submission: Submission) -> None:
        self.outline = outline
        self.submission = submission
        self._starts: dict[str, str] = {}
        self.notes: dict[Words, None] = {}  # on files that may hold an answer: each is said once

    def judge_absence(self, name: str) -> Judgement:
        """A part is `missing` only if nothing that was handed in may be its answer."""
        if not self.submission.opened:
            unread = Message("No answer to {name} could be read.", name=name)
            return Judgement(0, unread, Verdict.INVALID)
        if near := _near_name(name, self._other_names):
            rename = Message(
                "If `{other}` is your answer, rename it to `{name}`.",
                other=shorten(near, 60),
                name=name,
            )
            return Judgement(0, sentences(_missing(name).reason, rename), Verdict.REVIEW)
        if not (where := self._inside_code(name) or self._where_else(name) or self._left_out(name)):
            return _missing(name)
        not_found = Message("No answer to {name} was found.", name=name)
        return Judgement(0, sentences(not_found, where), Verdict.REVIEW)

    def _inside_code(self, name: str) -> Words:
        """As a method, or as a variable of `main()`. The course's own code does not count."""
        for program in self.submission.programs:
            if name in program.text and _indented_definition(name).search(program.text):
                for node in (statement.node for statement in program.statements):
                    if isinstance(node, ast.FunctionDef | ast.ClassDef) and any(
                        _defines(inner, name) for inner in self._students_part_of(node)
                    ):
                        return Message(
                            "It may be inside {holder}, in {file}, but only the top level is read. "
                            "Move it out of any function or class.",
                            holder=shorten(node.name, 60),
                            file=shorten(program.name, 100),
                        )
        return ""

    def _students_part_of(self, holder: ast.FunctionDef | ast.ClassDef) -> Iterator[ast.AST]:
        """In a function that the course names, only what a stray indent may have put there."""
        is_stray = holder.name not in self.outline.course_names
        for node in holder.body:
            is_function = isinstance(node, ast.FunctionDef) and isinstance(holder, ast.FunctionDef)
            if is_stray or is_function:
                yield from ast.walk(node) if is_stray else [node]
            is_stray = is_stray or isinstance(node, ast.Return)

    def _left_out(self, name: str) -> Words:
        if file := next((file for file, names in self._hidden.items() if name in names), None):
            return Message(
                "It may be in {file}, but hidden files and checkpoints are not graded.",
                file=shorten(file, 100),
            )
        assignment = self.outline.assignment.name
        for file in self.submission.empty:
            # Beside other code, an empty script is more often a leftover than work that was lost.
            if is_named_as_answers(file, assignment) or not self.submission.programs:
                return Message(
                    "{file} is empty, so it may not have been saved.", file=shorten(file, 100)
                )
        return ""

    @cached_property
    def _hidden(self) -> dict[str, set[str]]:
        """The names that each hidden file answers, other than by a starter."""
        if not self.submission.hidden:
            return {}
        outline, found = self.outline, {}
        hidden = outline.read(Unpacked(self.submission.hidden), {})
        for program in hidden.programs:
            own = set(program.statements) - untouched(program.statements, outline.starters)
            written = (one for one in own if not isinstance(one.node, ast.Import | ast.ImportFrom))
            found[program.name] = {name for one in written for name in one.binds}
        for sheet in hidden.sheets:
            found[sheet.name] = {name for name, _ in in_sheet(sheet, outline.questions)}
        return found

    def _where_else(self, name: str) -> Words:
        if self._is_plainly_absent(name):
            return ""
        if place := next(self._markdown_cells(name), None):
            return Message(
                "It may be in {place}, but Markdown cells are not read. "
                "Put the answer in a code cell.",
                place=place,
            )
        if place := next(self._unnamed_cells(name), None):
            return Message(
                "It may be in {place}, but nothing there is called {name}. "
                "Keep the name that the handout gave.",
                place=place,
                name=name,
            )
        if files := self.files_for(name) or self._sheets_for(name):
            return Message("It may be in {files}.", files=shorten(", ".join(files), 100))
        return ""

    def _is_plainly_absent(self, name: str) -> bool:
        """A quick test that spares most submissions the search."""
        submission = self.submission
        if submission.problems or self._passed_over or self._sheets_with_more:
            return False
        return not self._markdown or (name not in self._markdown and name not in self.outline.prose)

    @cached_property
    def _markdown(self) -> str:
        return "".join(text for one in self.submission.programs for text in one.markdown.values())

    @cached_property
    def _other_names(self) -> frozenset[str]:
        """What the student named, apart from the parts and from what the course wrote."""
        names = {key for sheet in self.submission.sheets for key in sheet.other_keys}
        for program in self.submission.programs:
            for statement in program.statements:
                if not isinstance(statement.node, ast.Import | ast.ImportFrom):
                    names |= statement.binds
        names -= self.outline.course_names
        return frozenset(name for name in names if len(name) < 100)

    def files_for(self, part: str) -> list[str]:
        """Those that were not read, or not in full, and may answer the part."""
        broken = [*self.submission.unreadable, *self.submission.conflicted]
        return list(dict.fromkeys([*broken, *self._other_files_for(part)]))

    def _other_files_for(self, part: str) -> Iterator[str]:
        assignment = self.outline.assignment.name
        for name in self._passed_over:
            if (
                not _DATA_OR_SETTINGS.search(name)
                or (is_named_as_answers(name, assignment) and not name.lower().endswith(".py"))
                or _answer_line(part).search(self._start_of(name))
            ):
                if len(self.notes) < _MAX_NOTES:
                    self.notes[self.submission.passed_over[name]] = None
                yield name

    def _start_of(self, name: str) -> str:
        if name not in self._starts:
            self._starts[name] = decode(self.submission.files.get(name, b"")[:_SEARCHED_BYTES])
        return self._starts[name]

    @cached_property
    def _passed_over(self) -> list[str]:
        """Less the handout's own files, a notebook's export, and what the code reads or writes."""
        if not self.submission.passed_over:
            return []
        programs = self.submission.programs
        exports = {f"{posixpath.splitext(one.name)[0]}.html" for one in programs if one.is_notebook}
        code = "\n".join(program.text for program in programs)
        quoted = "/".join(re.findall(r"""["']([^"'\n]{1,300})["']""", re.sub("#.*", "", code)))
        used = set(re.split(r"[/\\]", quoted))
        return [
            name
            for name in self.submission.passed_over
            if posixpath.basename(name) not in _HANDOUT_FILES
            and name not in exports
            and used.isdisjoint(name.split("/"))
        ]

    def _sheets_for(self, part: str) -> list[str]:
        return self._sheets_with_more if self.outline.questions[part].LAYOUT else []

    @cached_property
    def _sheets_with_more(self) -> list[str]:
        """Those with lines that were not understood, or answers under names of no part."""
        found = []
        for sheet in self.submission.sheets:
            if keys := self._unknown_keys(sheet):
                note = Message(
                    "{file} has answers under names that no part has: {names}. "
                    "Use the names in the handout.",
                    file=shorten(sheet.name, 100),
                    names=shorten(", ".join(keys), 100),
                )
                self.notes[note] = None
            if keys or set(sheet.notes) - set(sheet.broken.values()):
                found.append(sheet.name)
        return found

    def _unknown_keys(self, sheet: Sheet) -> list[str]:
        """A key that misspells a part is that part's business alone."""
        filled = set(re.findall(r"""(?m)^[\s"'{-]{0,40}([\w.-]+)["']? *: *[^\s#]""", sheet.text))
        return [
            key
            for key in dict.fromkeys(sheet.other_keys[:100])
            if key in filled
            and key.casefold() not in _SIGNATURE_KEYS
            and not _near_name(key[:100], frozenset(self.outline.questions))
        ]

    def _markdown_cells(self, name: str) -> Iterator[Words]:
        for program in self.submission.programs:
            if name in (sections := self._sections[program]):
                cells = self._written_under_heading(name, sections[name], program)
            else:
                cells = self._written_anywhere(name, program, is_handout=bool(sections))
            yield from (program.place(position).words for position in cells)

    def _unnamed_cells(self, name: str) -> Iterator[Words]:
        """Code under the part's heading that stands in the starter's place, or shows a value."""
        for program in self.submission.programs:
            if not (section := self._sections[program].get(name)):
                continue
            end = next((at for at in program.markdown if at > section[-1]), section[-1] + 2)
            is_gone = not any(name in statement.binds for statement in program.statements)
            for statement in program.statements:
                position = program.positions[statement.label]
                if section[0] <= position < end and (is_gone or _shows_a_value(statement.node)):
                    yield program.place(position).words

    @cached_property
    def _sections(self) -> dict[Program, dict[str, list[int]]]:
        """In the handout's notebook: each part's heading cell, and the Markdown cells under it."""
        found: dict[Program, dict[str, list[int]]] = {}
        titles = tuple(f"## {exercise.id}:" for exercise in self.outline.assignment.exercises)
        for program in self.submission.programs:
            found[program], section = {}, []
            for position, text in program.markdown.items():
                if (heading := _HEADING.match(text)) and heading[1] in self.outline.questions:
                    section = found[program].setdefault(heading[1], [])
                elif text.startswith(titles) or "`grader.submit()`" in text:
                    section = []
                section.append(position)
        return found

    def _written_under_heading(
        self, name: str, cells: list[int], program: Program
    ) -> Iterator[int]:
        heading, *below = cells
        yield from (position for position in below if program.markdown[position].strip())
        is_edited = program.edited.get(heading)
        if is_edited is None and self.outline.has_prompts:  # the cell has no seal
            lines = _count_lines(program.markdown[heading]) - 1
            is_edited = lines > _lines_of_task(self.outline.questions[name])
        if is_edited:
            yield heading

    def _written_anywhere(self, name: str, program: Program, is_handout: bool) -> Iterator[int]:
        """In a notebook of the student's own making, an essay need not name its part."""
        may_be_unnamed = name in self.outline.prose and not is_handout
        for position, text in program.markdown.items():
            lines = _answer_line(name).finditer(text) if name in text else ()
            if any(line[0].strip() not in self.outline.wording for line in lines) or (
                may_be_unnamed
                and len(text.split()) >= _LEAST_ESSAY_WORDS
                and text.strip() not in self.outline.wording
            ):
                yield position


def _defines(node: ast.AST, name: str) -> bool:
    if isinstance(node, ast.Name):
        return node.id == name and isinstance(node.ctx, ast.Store)
    return isinstance(node, ast.FunctionDef) and node.name == name


@lru_cache(maxsize=256)
def _indented_definition(name: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ \t]++(?:def +{re.escape(name)}\b|{re.escape(name)} *[:=])")


def _shows_a_value(node: ast.stmt | None) -> bool:
    """A bare value or a `print`, unlike `...` or a call to try something out."""
    if not isinstance(node, ast.Expr):
        return False
    if isinstance(value := node.value, ast.Call):
        return getattr(value.func, "id", "") == "print"
    return not isinstance(value, ast.Name) and getattr(value, "value", None) is not Ellipsis


@lru_cache(maxsize=256)
def _missing(name: str) -> Judgement:
    return Judgement(0, Message("{name} is not answered.", name=name), Verdict.MISSING)


@lru_cache(maxsize=256)
def _near_name(name: str, others: frozenset[str]) -> str | None:
    return closest(name, others, cutoff=0.8)


@lru_cache(maxsize=256)
def _answer_line(part: str) -> re.Pattern[str]:
    """`area: 5`, `**area** = 5`, `def area(`, or a heading `area` with something under it."""
    name = re.escape(part)
    given = rf"(?:def +{name} *\(|{name}[*`$\"' ]{{0,5}}(?:[:=≈,]|\n)\s{{0,50}}[^\s.])"
    return re.compile(rf"(?im)^[-#*>`$\"'{{ \t]{{0,20}}{given}.*")


def _lines_of_task(question: Question) -> int:
    """Lines are counted, not compared: the prompt may have been reworded since it went out."""
    options = question.listed().values()
    lines = _longest(question.part.prompt) + sum(max(_longest(option), 1) for option in options)
    return lines or bool(question.default_prompt())


def _longest(text: Text) -> int:
    return max(map(_count_lines, [text] if isinstance(text, str) else text.values()))


def _count_lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())
