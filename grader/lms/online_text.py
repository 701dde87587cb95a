"""Turns what a student typed into the LMS's text box into files that can be graded."""

import re
from collections.abc import Collection

from grader.intake.sources import FileRef
from grader.lms.tree import Node

MAX_BYTES = 10 << 20  # with pasted pictures
MAX_LENGTH = 500_000  # without them

_BLOCKS = ["p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"]
_AROUND = dict.fromkeys(_BLOCKS, ("\n", "\n")) | {
    "br": ("", "\n"),
    "td": ("", " "),
    "sup": ("^(", ")"),  # or 20 cubed would read as 203
    "sub": ("_", ""),
}
_PICTURE = re.compile(r"data:image/[\w+.-]+;base64,[\w+/=]*")
_CODE = re.compile(r"(?m)^[ \t]*(def \w+\s*\(|class \w+.*:|import \w|from [\w.]+ import )")
_ANSWER = re.compile(r"\s*(\w+)\s*:")


def html_text(html: str, within: str = "") -> str:
    """The text as it was shown, line by line. `within` names the element that holds it."""
    from bs4 import BeautifulSoup
    from bs4.element import NavigableString, Tag

    page = BeautifulSoup(f"<body>{html}", "html.parser")
    pending: list[tuple[object, bool]] = [((within and page.find(within)) or page, False)]
    pieces = []
    while pending:
        node, verbatim = pending.pop()
        if isinstance(node, Tag) and node.name not in ("head", "script", "style"):
            before, after = _AROUND.get(node.name, ("", ""))
            pieces.append(before)
            pending.append((after, True))
            pending += ((inner, verbatim or node.name == "pre") for inner in node.contents[::-1])
        elif type(node) in (str, NavigableString):  # not a comment or a doctype
            # Outside <pre>, a line break is only how the editor laid out its HTML.
            pieces.append(str(node) if verbatim else re.sub(r"\n[ \t\n]*", "\0", str(node)))
    lines = (line.strip("\0").replace("\0", " ") for line in "".join(pieces).split("\n"))
    return "".join(f"{line}\n" for line in lines if line.strip()).replace("\xa0", " ")


def typed_files(text: str, parts: Collection[str], alone: bool) -> tuple[FileRef, ...]:
    """Code becomes a script, and `name: answer` lines become answers.yaml.

    A text that names no part is a remark. If it is `alone`, it is kept as a file of no known
    kind, so that staff look at it and the student is not given a silent zero.
    """
    names = {part.casefold() for part in parts}
    if names.isdisjoint(re.findall(r"\b(\w+) *[:=(]", text.casefold())):
        return (FileRef("online text", content=text.encode()),) if alone else ()
    code, answers = "", text
    if _CODE.search(text):
        answers, in_answer = "", False
        for line in text.splitlines(keepends=True):
            if not line.startswith((" ", "\t", "- ")):
                in_answer = bool((key := _ANSWER.match(line)) and key[1].casefold() in names)
            answers += line * in_answer
            code += "\n" if in_answer else line
    files = {"online_text.py": code, "online_answers.yaml": answers}
    return tuple(FileRef(name, content=body.encode()) for name, body in files.items() if body)


def page_files(
    page: Node, parts: Collection[str], alone: bool, within: str = ""
) -> tuple[FileRef, ...]:
    html = page.text(MAX_BYTES)
    if html is None or len(html := _PICTURE.sub("", html)) > MAX_LENGTH:
        return page.refs("online_text.py")  # named as work, it is listed for staff as unreadable
    return typed_files(html_text(html, within), parts, alone)
