"""Takes from a typed answer what only dresses it: LaTeX layout, emphasis and quotes."""

import re

from grader.text import PLAIN_PUNCTUATION

_EMPHASIS = re.compile(r"""(?s)(\*\*|["'`*_])(.+)\1""")
_FONT = re.compile(
    r"\\(?:text(?:bf|rm|it|sf|tt|up|normal)?|math(?:bf|rm|it|sf|tt|normal)|mbox|num|boxed|fbox)"
    r" ?\{((?:[^{}]|\{[^{}]*+\})*+)\}"
)
_LATEX = [
    (re.compile(pattern), plain)
    for pattern, plain in {
        r"(?<!\\)\\[()\[\]]|\\(?:left|right|[bB]igg?[lr]?|displaystyle)(?![A-Za-z])": "",
        r"(?<!\\)\\[,;: ]|\\(?:q?quad|thinspace)(?![A-Za-z])": " ",
        r"(?<!\\)\\(?=[$%{}])": "",
        r"\\(?:approx|simeq|sim|doteq)(?![A-Za-z])": "≈",
        r"\\pm(?![A-Za-z])": "±",
        r"\\[lc]?dots(?![A-Za-z])": "…",
        r"\\euro(?![A-Za-z])": "€",
        r"\\pounds(?![A-Za-z])": "£",
        r"\\(?:emptyset|varnothing)(?![A-Za-z])": "∅",
    }.items()
]
_DEGREE_SIGN = re.compile(r"(?:\{\})?\^ ?(?:\\circ|\{ ?\\circ ?\})|\\(?:text)?degree|[º˚]")


def without_markup(text: str) -> str:
    text = text.translate(PLAIN_PUNCTUATION).replace("{,}", ",").strip()
    if text.startswith("«") and text.endswith("»"):
        text = text[1:-1].strip()
    if text.startswith("$") and text.endswith("$") and not text.endswith("\\$"):
        text = text.strip("$").strip()
    if emphasised := _EMPHASIS.fullmatch(text):
        text = text if emphasised[1] in emphasised[2] else emphasised[2]
    if "\\" in text:
        for _ in range(2):  # \boxed{\text{even}}
            text = _FONT.sub(r"\1", text)
        for pattern, plain in _LATEX:
            text = pattern.sub(plain, text)
    return _DEGREE_SIGN.sub("°", text).strip()


def outline(text: str) -> str:
    """The text with all that is inside brackets blanked out."""
    depth, characters = 0, []
    for character in text:
        depth -= character in ")]}"
        characters.append("_" if depth > 0 else character)
        depth += character in "([{"
    return "".join(characters)


def split_outside_brackets(text: str, separator: re.Pattern[str], outlined: str) -> list[str]:
    """`outlined` is the text's `outline`."""
    cuts = [0, *(i for found in separator.finditer(outlined) for i in found.span()), len(text)]
    return [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
