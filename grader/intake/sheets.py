"""Reads answers.yaml key by key and as typed, so that one broken line costs one answer."""

import re
import textwrap
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field

import yaml

from grader.intake.notebooks import UnreadableFile
from grader.text import PLAIN_PUNCTUATION, Typed, shorten

MAX_LENGTH = 200_000

_KEY = re.compile(r"""(\s*)(?:- )?["']?([^\W\d][\w.-]*)["']?\s*([:=])(.*)""")
_BLOCK = re.compile(r"[|>][-+\d]{0,2}\s*(#.*)?")
_COMMENT = re.compile(r"(?m)(?:^|[ \t])#.*$")
_QUOTED = re.compile(r"""(?s)(["'])(.*)\1\s*(?:#[^\n]*\s*)*""")
_NOT_CONTENT = re.compile(r"\s*(#.*)?|---\s*|\.\.\.\s*|%YAML.*|```\w*\s*")


@dataclass
class Sheet:
    name: str
    text: str
    answers: dict[str, Typed] = field(default_factory=dict)
    broken: dict[str, str] = field(default_factory=dict)  # part -> the line that is at fault
    repeated: dict[str, str] = field(default_factory=dict)  # part -> the lines that disagree
    other_keys: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class _Entry:
    key: str
    line: int
    indent: int
    lines: list[str]  # the rest of the key's line, and the lines that continue it

    def takes(self, line: str, indent: int) -> bool:
        """Whether a line that is not a part's key continues this answer."""
        if indent > self.indent or line.lstrip().startswith(("=", "- ", "]", "}", ")")):
            return True
        head = self.lines[0].strip()
        still_open = head[:1] in "[{\"'" and head[-1:] not in "]}\"'" and "#" not in head
        return not _KEY.match(line) and (not head or still_open or bool(_BLOCK.fullmatch(head)))


def read_sheet(name: str, text: str, parts: Collection[str], nested: Collection[str]) -> Sheet:
    """`nested` names the parts whose answers may have keys of their own."""
    if len(text) > MAX_LENGTH:
        raise UnreadableFile(f"it is longer than {MAX_LENGTH:,} characters")
    sheet = Sheet(name, text)
    text = unicodedata.normalize("NFC", text).translate(PLAIN_PUNCTUATION)
    # A tab stands for one level of whatever indentation the other lines have.
    text = text.expandtabs(min(map(len, re.findall(r"(?m)^ +(?=\S)", text)), default=4))
    names = _PartNames(parts)
    whole = _flow_entries(text) if text.lstrip().startswith("{") else None
    first_lines: dict[str, int] = {}
    for entry in whole or _block_entries(text, names, nested, sheet):
        if (part := names.get(entry.key)) is None:
            sheet.other_keys.append(entry.key)
            continue
        answer, earlier = _answer_of(entry.lines), sheet.answers.get(part, "").strip()
        if not earlier:
            sheet.answers[part], first_lines[part] = answer, entry.line
        elif answer.strip() not in ("", earlier):
            sheet.repeated[part] = f"{name}, lines {first_lines[part]} and {entry.line}"
    return sheet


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


def _block_entries(
    text: str, names: _PartNames, nested: Collection[str], sheet: Sheet
) -> list[_Entry]:
    entries: list[_Entry] = []
    current: _Entry | None = None
    for number, line in enumerate(text.split("\n"), 1):
        indent = len(line) - len(line.lstrip())
        key = _KEY.match(line)
        part = names.get(key[2]) if key else None
        inside = current is not None and indent > current.indent
        if current and inside and part:
            head = current.lines[0].strip()
            holds_keys = names.get(current.key) in nested or head[:1] in ("|", ">", '"', "'")
            part = None if holds_keys else part
        if key and part:
            entries.append(current := _Entry(key[2], number, indent, [key[4]]))
        elif not inside and _NOT_CONTENT.fullmatch(line):
            if current and not line.strip():
                current.lines.append("")
        elif current and current.takes(line, indent) and (inside or not _leader(line, names)):
            current.lines.append(line)
        elif key and key[3] != "=":
            entries.append(current := _Entry(key[2], number, indent, [key[4]]))
        else:
            current = None
            fault = f"{sheet.name}, line {number} is not `name: answer`: {shorten(line, 60)}"
            sheet.notes.append(fault)
            if leader := _leader(line, names):
                sheet.broken[leader] = fault
    return entries


def _leader(line: str, names: _PartNames) -> str | None:
    """The part whose name begins the line."""
    word = re.match(r"\s*(\w+)", line)
    return names.get(word[1]) if word else None


def _flow_entries(text: str) -> list[_Entry] | None:
    """Split a file that is one JSON-like mapping, if it is well formed."""
    items: list[tuple[yaml.Mark, int]] = []
    depth = 0
    try:
        for event in yaml.parse(text, yaml.BaseLoader):
            if depth == 1 and isinstance(event, yaml.NodeEvent):
                start = event.start_mark
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > 50:
                return None
            if depth == 1 and not isinstance(event, yaml.CollectionStartEvent):
                items.append((start, event.end_mark.index))  # type: ignore[arg-type, union-attr]
    except yaml.YAMLError:
        return None
    return [
        _Entry(text[key.index : key_end].strip("\"'"), key.line + 1, 0, [text[value.index : end]])
        for (key, key_end), (value, end) in zip(items[::2], items[1::2], strict=False)
    ]


def _answer_of(lines: list[str]) -> Typed:
    """An answer that begins under its key keeps the line break, which marks a YAML block."""
    head, rest = lines[0].strip(), textwrap.dedent("\n".join(lines[1:]))
    if _BLOCK.fullmatch(head):
        return Typed(rest.strip())
    text = f"{head}\n{rest}".rstrip()
    if quoted := _QUOTED.fullmatch(text.lstrip()):
        try:
            return Typed(yaml.load(text, yaml.BaseLoader))
        except (yaml.YAMLError, ValueError):  # a LaTeX command, or a list of quoted items
            if quoted[1] not in quoted[2]:
                return Typed(quoted[2])
    return Typed(_COMMENT.sub("", text).rstrip())
