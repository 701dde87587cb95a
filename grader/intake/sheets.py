"""Reads answers.yaml key by key and as typed, so that one broken line costs one answer."""

import re
import textwrap
import unicodedata
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

import yaml

from grader.intake.notebooks import UnreadableFile
from grader.intake.places import Place
from grader.intake.quotes import unquote
from grader.messages import Message, Words
from grader.text import PLAIN_PUNCTUATION, Typed, closest, shorten

MAX_LENGTH = 200_000

_KEY = re.compile(r"""(\s*+)(?:- |\d\d?[.)] )?["']?([^\W\d][\w.-]*+)["']?\s*+([:=])(.*)""")
_BLOCK = re.compile(r"[|>][-+\d]{0,2}\s*(#.*)?")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*$")
_COMMENT_LINE = re.compile(r"(?m)^ *+#.*$")
_HEADING = re.compile(r"\s*+[\w.-]++:\s*+")
_NOT_CONTENT = re.compile(r"\s*(#.*)?|[-=*_~]{3,}+\s*|\.\.\.\s*|%YAML.*|```\w*\s*")


@dataclass
class Sheet:
    name: str
    text: str
    answers: dict[str, Typed] = field(default_factory=dict)
    broken: dict[str, Words] = field(default_factory=dict)  # part -> the line that is at fault
    repeated: dict[str, tuple[int, int]] = field(default_factory=dict)  # the lines that disagree
    other_keys: list[str] = field(default_factory=list)
    notes: list[Words] = field(default_factory=list)


@dataclass
class _Entry:
    key: str
    line: int
    indent: int
    lines: list[str]  # the rest of the key's line, and the lines that continue it

    is_prose: bool = False
    is_nested: bool = False
    last: str = ""  # the latest line under the key that is not blank
    body_indent: int | None = None  # of the first line under the key

    @cached_property
    def head(self) -> str:
        return self.lines[0].strip()

    @cached_property
    def begins_below(self) -> bool:
        return self.head[:1] in ("", "#") or bool(_BLOCK.fullmatch(self.head))

    @cached_property
    def is_open(self) -> bool:
        head = self.head
        closed = head[-1:] in "]}\"'" and head.lstrip("r") not in ('"', "'", '"""', "'''")
        return head[:1] in "[{\"'" and not closed and "#" not in head

    @property
    def is_flush(self) -> bool:
        """Whether the answer's lines, so far, are not indented under its key."""
        if self.body_indent is None:
            return self.begins_below or self.is_open
        return self.body_indent <= self.indent

    def add(self, line: str, indent: int) -> None:
        self.lines.append(line)
        self.last = line
        self.body_indent = indent if self.body_indent is None else self.body_indent

    def holds(self, key: re.Match[str], indent: int) -> bool:
        """Whether a line that begins with a part's name is still part of this answer."""
        if self.is_prose and key[3] == "=" and (self.is_flush or indent > self.indent):
            return self.body_indent is not None
        if indent <= self.indent:
            return False
        if self.body_indent is not None and not self.indent < self.body_indent <= indent:
            return False
        under_its_key = self.is_prose and self.begins_below and self.body_indent is not None
        return self.is_nested or under_its_key or self.head[:1] in ("|", ">", '"', "'")

    def takes(self, line: str, indent: int, names: _PartNames) -> bool:
        """Whether a line that is not a part's key continues this answer."""
        if indent > self.indent or line.lstrip().startswith(("=", "- ", "]", "}", ")")):
            return True
        if not (key := _KEY.match(line)):
            return self.is_prose or self.begins_below or self.is_open
        if names.is_misspelt(key[2]):
            return False
        if self.is_prose and key[3] == "=":
            return True
        if self.is_open and self.last.rstrip().endswith(("}", "]", '"', "'")):
            return False
        return (self.is_prose or self.is_nested) and self.is_flush

    def drop_heading(self) -> None:
        """An unindented `section:` just before the next part heads that part."""
        while len(self.lines) > 1 and not self.lines[-1]:
            self.lines.pop()
        last = self.lines[-1]
        if len(self.lines) > 1 and _HEADING.fullmatch(last) and _indent(last) <= self.indent:
            self.lines.pop()


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def read_sheet(
    name: str,
    text: str,
    parts: Collection[str],
    nested: Collection[str],
    prose: Collection[str] = (),
) -> Sheet:
    """Answers to `nested` parts may have keys of their own, and to `prose` parts any lines."""
    if len(text) > MAX_LENGTH:
        raise UnreadableFile(Message("it is longer than {most} characters", most=f"{MAX_LENGTH:,}"))
    sheet = Sheet(name, text)
    text = unicodedata.normalize("NFC", text).translate(PLAIN_PUNCTUATION)
    # A tab stands for one level of whatever indentation the other lines have.
    text = text.expandtabs(min(map(len, re.findall(r"(?m)^ +(?=\S)", text)), default=4))
    names = _PartNames(parts)
    text = _without_open_end(text, sheet)
    entries, is_whole = _flow_entries(text) if text.lstrip().startswith("{") else ([], False)
    if not (entries and is_whole):
        by_line = _block_entries(text, names, nested, prose, sheet)
        known = {entry.key for entry in entries}
        entries += (entry for entry in by_line if entry.key not in known)
    first_lines: dict[str, int] = {}
    for entry in entries:
        if (part := names.get(entry.key)) is None:
            sheet.other_keys.append(entry.key)
            continue
        answer = _answer_of(entry.lines, part in prose)
        earlier = sheet.answers.get(part, "").strip()
        if not earlier:
            sheet.answers[part], first_lines[part] = answer, entry.line
        elif answer.strip() not in ("", earlier):
            sheet.repeated[part] = first_lines[part], entry.line
    return sheet


def _without_open_end(text: str, sheet: Sheet) -> str:
    """Last lines that only open brackets belong to no answer."""
    end = text.find("\n", len(text.rstrip("([{ \n")))
    if end < 0 or not text[end:].strip():
        return text
    line = text.count("\n", 0, len(text) - len(text[end:].lstrip())) + 1
    sheet.notes.append(
        Message(
            "{place} opens brackets that are never closed.", place=Place(sheet.name, line).words
        )
    )
    return text[:end]


class _PartNames(dict[str, str]):
    """Finds a part by its name in any letter case, unless two parts differ only in case."""

    def __init__(self, parts: Collection[str]) -> None:
        self.folded = [part.casefold() for part in parts]
        super().__init__({part: part for part in parts})

    def get(self, key: str) -> str | None:  # type: ignore[override]
        if key in self:
            return key
        if self.folded.count(key.casefold()) != 1:
            return None
        return list(self)[self.folded.index(key.casefold())]

    def is_misspelt(self, key: str) -> bool:
        return len(key) < 100 and closest(key, self, cutoff=0.8) is not None


def _block_entries(
    text: str, names: _PartNames, nested: Collection[str], prose: Collection[str], sheet: Sheet
) -> list[_Entry]:
    entries: list[_Entry] = []
    current: _Entry | None = None
    for number, line in enumerate(text.split("\n"), 1):
        indent = _indent(line)
        key = _KEY.match(line)
        part = names.get(key[2]) if key else None
        inside = current is not None and indent > current.indent
        if key and part and current and current.holds(key, indent):
            current.add(line, indent)
        elif key and part:
            if current:
                current.drop_heading()
            current = _Entry(key[2], number, indent, [key[4]], part in prose, part in nested)
            entries.append(current)
        elif not line.strip() or (not inside and _NOT_CONTENT.fullmatch(line)):
            if current and not line.strip():
                current.lines.append("")
        elif (
            current and (inside or not _leader(line, names)) and current.takes(line, indent, names)
        ):
            current.add(line, indent)
        elif key and key[3] != "=":
            entries.append(current := _Entry(key[2], number, indent, [key[4]]))
        else:
            current = None
            fault = Message(
                "{place} is not `name: answer`: {text}",
                place=Place(sheet.name, number).words,
                text=shorten(line, 60),
            )
            sheet.notes.append(fault)
            if leader := _leader(line, names):
                sheet.broken[leader] = fault
    return entries


def _leader(line: str, names: _PartNames) -> str | None:
    """The part whose name begins the line."""
    word = re.match(r"\s*(\w+)", line)
    return names.get(word[1]) if word else None


def _flow_entries(text: str) -> tuple[list[_Entry], bool]:
    """Split a file that is one JSON-like mapping, as far as it is well formed; say if all is."""
    items: list[tuple[yaml.Mark, int]] = []
    depth, is_whole = 0, False
    with suppress(yaml.YAMLError):
        for event in yaml.parse(text, yaml.BaseLoader):
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                start = event.start_mark
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > 50:
                break
            if depth == 1 and not isinstance(event, yaml.CollectionStartEvent):
                items.append((start, event.end_mark.index))  # type: ignore[arg-type, union-attr]
        else:
            is_whole = True
    if not is_whole and items and not re.match(r"\s*[,}]", text[items[-1][1] :]):
        items.pop()  # it may have been cut short
    entries = [
        _Entry(text[key.index : key_end].strip("\"'"), key.line + 1, 0, [text[value.index : end]])
        for (key, key_end), (value, end) in zip(items[::2], items[1::2], strict=False)
    ]
    return entries, is_whole


def _answer_of(lines: list[str], is_prose: bool) -> Typed:
    """An answer that begins under its key keeps the line break, which marks a YAML block."""
    head, rest = lines[0].strip(), textwrap.dedent("\n".join(lines[1:]))
    if _BLOCK.fullmatch(head):
        return Typed(rest.strip())
    text = f"{head}\n{rest}".rstrip()
    if (quoted := unquote(text.lstrip(), keep_lines=is_prose)) is not None:
        return Typed(quoted)
    bare = _COMMENT.sub("", text).rstrip()
    if is_prose and len(bare.split()) > 1:  # `the # of units` is not a comment
        return Typed(_COMMENT_LINE.sub("", text).rstrip())
    return Typed(bare)
