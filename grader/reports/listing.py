"""Shows a student's files: coloured, and cut so that each verdict stands beside its answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.results import StudentResult

_MAX_COLOURED = 20_000  # characters
_JOINS_LINES = ('"""', "'''", "\\\n")

PYTHON = PythonLexer(stripnl=False, ensurenl=False)
_FORMATTER: HtmlFormatter[str] = HtmlFormatter(nowrap=True)


@dataclass
class Block:
    label: str  # of the file or cell; empty where it continues the block before
    text: str
    parts: list[str]
    is_sheet: bool


def coloured(code: str) -> Markup:
    """HTML for a <pre class="code">. No tag spans a line break."""
    if len(code) > _MAX_COLOURED:
        return escape(code)
    # A class shares far more lines than whole cells, so lines that stand alone are kept apart.
    is_whole = any(sign in code for sign in _JOINS_LINES)
    pieces = [code] if is_whole else code.removesuffix("\n").split("\n")
    return Markup("\n".join(map(_coloured, pieces)))


@lru_cache(maxsize=2048)
def _coloured(code: str) -> str:
    return highlight(code, PYTHON, _FORMATTER).removesuffix("\n")


def answer_places(work: Mapping[str, str], result: StudentResult) -> dict[str, tuple[str, int]]:
    """For each part that can be found in `work`, the label and offset of its last definition."""
    places = {}
    lowered = {label: text.lower() for label, text in work.items()}
    for name, part in result.parts.items():
        word, cell = name.lower(), f"{part.file}, cell "
        labels = [
            label
            for label, text in lowered.items()
            if word in text and (part.file in ("", label) or label.startswith(cell))
        ]
        labels = [part.cell] if part.cell in labels else labels
        definition, mention = _patterns(name)
        # An unanswered part has no file, but its placeholder may still be there.
        for pattern in (definition, mention) if part.file else (definition,):
            if found := [(at, one.start()) for at in labels for one in pattern.finditer(work[at])]:
                places[name] = found[-1]
                break
    return places


@cache
def _patterns(name: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    definition = (
        rf"(?m)^(?:(?:async )?def {name}\b|(?:\w+, ?)*{name}(?:, ?\w+)*[ \t]*=(?!=)"
        rf"""|[ "']*(?i:{name})["']?[ \t]*:)"""
    )
    return re.compile(definition), re.compile(rf"\b{name}\b")


def blocks_of(work: Mapping[str, str], result: StudentResult) -> tuple[list[Block], list[str]]:
    """Return the work cut before each answer, and the parts that are nowhere in it."""
    places = answer_places(work, result)
    blocks = []
    for label, text in work.items():
        starts: dict[int, list[str]] = {0: []}
        for name, (found_in, offset) in places.items():
            if found_in == label:
                starts.setdefault(_start_of_block(text, offset), []).append(name)
        cuts, is_sheet = sorted(starts), label.lower().endswith((".yaml", ".yml", ".txt"))
        blocks += [
            Block("" if start else label, text[start:end].strip("\n"), starts[start], is_sheet)
            for start, end in zip(cuts, [*cuts[1:], len(text)], strict=True)
            if text.strip()
        ]
    return blocks, [name for name in result.parts if name not in places]


def _start_of_block(text: str, offset: int) -> int:
    """The comments and decorators just above a line belong to it."""
    start = text.rfind("\n", 0, offset) + 1
    while start and text.startswith(("#", "@"), above := text.rfind("\n", 0, start - 1) + 1):
        start = above
    return start if text[:start].strip() else 0
