"""Takes a student's name and id out of their work, for marking without names."""

import re
from dataclasses import replace

from grader.messages import map_text
from grader.reports.listing import PYTHON
from grader.results import PartResult, StudentResult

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

    code = part.code
    if pattern.search(code):
        tokens = PYTHON.get_tokens(code)
        code = "".join(mask(t) if str(kind).startswith(_PROSE) else t for kind, t in tokens)
    return replace(
        part,
        answer=mask(part.answer),
        reason=map_text(part.reason, lambda text: _FILE_NAME.sub(_MASK, mask(text))),
        case=part.case and {label: mask(text) for label, text in part.case.items()},
        code=code,
        file="",
    )
