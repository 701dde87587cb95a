"""Takes a student's name and id out of their work, for marking without names."""

import re
from collections.abc import Callable
from dataclasses import replace

from grader.messages import Words, map_text
from grader.reports.listing import PYTHON
from grader.results import Grid, PartResult, StudentResult

_MASK = "▒▒▒"
_FILE_NAME = re.compile(r"[^\s(]+\.(?i:py|ipynb|ya?ml)\b")
_PROSE = ("Token.Comment", "Token.Literal.String")


def masked(part: PartResult, result: StudentResult) -> PartResult:
    """Code is changed only in comments and strings: a student may well be called Max."""
    names = [word for word in re.findall(r"\w+", result.name) if len(word) > 2]
    # A short id, such as 20 or C, is more likely to be part of the answer.
    ids = [one for one in (result.id, result.variant_id) if len(one) > (4 if one.isdigit() else 2)]
    words = {*names, *map(str.upper, names), *ids, *map(str.title, ids), part.file} - {""}
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or "(?!)"
    pattern = re.compile(rf"(?<!\w)(?:{choices})(?!\w)")

    def mask(text: str) -> str:
        return pattern.sub(_MASK, text)

    def mask_words(words: Words) -> Words:
        return map_text(words, lambda text: _FILE_NAME.sub(_MASK, mask(text)))

    def mask_case(case: dict[str, str] | None) -> dict[str, str] | None:
        return case and {label: mask(text) for label, text in case.items()}

    code = part.code
    if pattern.search(code):
        tokens = PYTHON.get_tokens(code)
        code = "".join(mask(t) if str(kind).startswith(_PROSE) else t for kind, t in tokens)
    return replace(
        part,
        answer=mask(part.answer),
        reason=mask_words(part.reason),
        diagnosis=mask_words(part.diagnosis),
        hint=mask(part.hint),
        staff_note=str(mask_words(part.staff_note)),
        case=mask_case(part.case),
        counterexample=mask_case(part.counterexample),
        tables={
            label: [_masked_grid(grid, mask) for grid in grids]
            for label, grids in (part.tables or {}).items()
        },
        code=code,
        file="",
    )


def _masked_grid(grid: Grid, mask: Callable[[str], str]) -> Grid:
    caption, marked = grid["caption"], grid["marked"]
    if not grid["rows"]:  # what is marked is then a stretch of the caption, which may shift
        marked = [len(mask(caption[:offset])) for offset in marked]
    rows = [list(map(mask, row)) for row in grid["rows"]]
    return Grid(caption=mask(caption), rows=rows, labels=grid["labels"], marked=marked)
