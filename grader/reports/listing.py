"""Shows a student's files: coloured, and cut so that each verdict stands beside its answer."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from markupsafe import Markup, escape
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from grader.results import StudentResult

_MAX_COLOURED = 20_000  # characters

PYTHON = PythonLexer(stripnl=False, ensurenl=False)
_FORMATTER: "HtmlFormatter[str]" = HtmlFormatter(nowrap=True)


@dataclass
class Block:
    label: str  # of the file or cell; empty where it continues the block before
    text: str
    parts: list[str]
    is_sheet: bool


def coloured(code: str) -> Markup:
    """HTML for a <pre class="code">. No tag spans a line break."""
    return _coloured(code) if len(code) <= _MAX_COLOURED else escape(code)


@lru_cache(maxsize=512)
def _coloured(code: str) -> Markup:
    return Markup(highlight(code, PYTHON, _FORMATTER).removesuffix("\n"))


def answer_places(work: Mapping[str, str], result: StudentResult) -> dict[str, tuple[str, int]]:
    """For each part that can be found in `work`, the label and offset of its last definition."""
    places = {}
    for name, part in result.parts.items():
        definition = re.compile(
            rf"(?m)^(?:(?:async )?def {name}\b|(?:\w+, ?)*{name}(?:, ?\w+)*[ \t]*=(?!=)"
            rf"""|[ "']*(?i:{name})["']?[ \t]*:)"""
        )
        for pattern in (re.compile(rf"\b{name}\b"), definition):
            for label, text in work.items():
                in_file = part.file in ("", label) or label.startswith(f"{part.file}, cell ")
                # An unanswered part has no file, but its placeholder may still be there.
                if in_file and (part.file or pattern is definition):
                    for found in pattern.finditer(text):
                        places[name] = (label, found.start())
    return places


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
