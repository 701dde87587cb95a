"""Turns what a student typed into the LMS's text box into files that can be graded."""

import re
from collections.abc import Collection

from grader.intake.sources import FileRef
from grader.lms.tree import Node

MAX_BYTES = 5 << 20

_BLOCKS = ["p", "div", "pre", "li", "tr", "h1", "h2", "h3", "h4", "h5", "h6", "blockquote"]
_CODE = re.compile(r"(?m)^\s*(def \w+\s*\(|class \w+.*:|import \w|from [\w.]+ import )")
_ANSWER = re.compile(r"\s*(\w+)\s*:")


def html_text(html: str, within: str = "") -> str:
    """The text as it was shown, line by line. `within` selects the element that holds it."""
    from bs4 import BeautifulSoup

    page = BeautifulSoup(f"<body>{html}", "html.parser")
    body = (page.select_one(within) if within else None) or page
    for hidden in body.find_all(["head", "script", "style"]):
        hidden.extract()
    for text in body.find_all(string=True):
        if "\n" in text and not text.find_parent("pre"):  # how the editor laid out its HTML
            text.replace_with(re.sub(r"[ \t]*\n[ \t\n]*", "\0", text))
    marks = {"br": ("", "\n"), "sup": ("^(", ")"), "sub": ("_", ""), "td": ("", " ")}
    for tag in body.find_all([*marks, *_BLOCKS]):
        before, after = marks.get(tag.name, ("\n", "\n"))
        tag.insert(0, before)
        tag.append(after)
    lines = (line.strip("\0").replace("\0", " ") for line in body.get_text().split("\n"))
    return "".join(f"{line}\n" for line in lines if line.strip()).replace("\xa0", " ")


def typed_files(text: str, parts: Collection[str], alone: bool) -> tuple[FileRef, ...]:
    """Code becomes a script, and `name: answer` lines become answers.yaml.

    A text that names no part is a remark. If it is `alone`, it is kept as a file of no known
    kind, so that staff look at it and the student is not given a silent zero.
    """
    names = {part.casefold() for part in parts}
    if names.isdisjoint(re.findall(r"(\w+)\s*[:=(]", text.casefold())):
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
    if (html := page.text(MAX_BYTES)) is None:
        return page.refs("online text.html")
    return typed_files(html_text(html, within), parts, alone)
