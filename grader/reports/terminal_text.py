"""An author's Markdown for a terminal, which can draw neither formulas nor pictures."""

import html
import re
from dataclasses import replace

from grader.messages import Message, show
from grader.reports.maths import mathml
from grader.results import StudentResult

_PIECE = re.compile(
    r"(?s)(?P<code>(?P<ticks>`+).+?(?P=ticks)|\\\$)"
    r"|(?P<picture>!\[[^\]]*\]\([^)]*\)|<img\s[^<>]*>)"
    r"|(?P<dollars>\$\$?)(?P<latex>[^$]+)(?P=dollars)"
    r"|\\begin\{(?P<environment>[\w*]+)\}.*?\\end\{(?P=environment)\}"
)
_ON_ONE_LINE = frozenset({"math", "mrow", "mi", "mn", "mo", "mtext", "mspace"})


def for_terminal(result: StudentResult) -> StudentResult:
    language = result.language
    parts = {
        name: replace(
            part, hint=plain(part.hint, language), solution=plain(part.solution, language)
        )
        for name, part in result.parts.items()
        if part.hint or part.solution
    }
    return replace(result, parts=result.parts | parts)


def plain(markdown: str, language: str) -> str:
    is_whole = True

    def shown(found: re.Match[str]) -> str:
        nonlocal is_whole
        if found["code"]:
            return "$" if found[0] == r"\$" else found[0]
        if text := _as_text(found["latex"] or ""):
            return text
        is_whole = False
        return show(Message("[picture]") if found["picture"] else Message("[formula]"), language)

    text = _PIECE.sub(shown, markdown)
    if is_whole:
        return text
    return f"{text}\n{show(Message('The feedback page shows this in full.'), language)}"


def _as_text(latex: str) -> str:
    """Nothing, if the formula needs more than one line of signs."""
    if "\\" not in latex:
        return latex.strip()
    drawn = mathml(latex, "inline")
    if not _ON_ONE_LINE.issuperset(re.findall(r"<(\w+)", drawn)):
        return ""
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", drawn)).split())
