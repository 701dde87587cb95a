"""Reads from a student's notebook what a page shows of it, and nothing of its metadata."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import nbformat

from grader.messages import Message, show
from grader.text import decode

MAX_CELLS = 5000  # of one notebook that are shown
MAX_LENGTH = 5_000_000  # characters of its prose and saved outputs
MAX_TEXT = 20_000  # characters of one printed output, or of prose that is typeset
_MAX_TAGS = 5000  # of one HTML output; parsing takes the square of their depth
LEFT_OUT = Message("(Left out: the notebook is too long to show in full.)")

_PASTED = re.compile(r"data:image/[\w+]+;base64,[\w+/=]+")  # as Colab puts a picture in prose
_PHOTOS = ("image/png", "image/jpeg")
# The first that an output has is shown. Scripts and widgets never are.
SHOWN = (*_PHOTOS, "image/svg+xml", "text/html", "text/markdown", "text/latex", "text/plain")


class Cell(NamedTuple):
    kind: str  # code, markdown or raw
    source: str
    outputs: tuple[tuple[str, str], ...] = ()  # MIME type and content
    pictures: tuple[tuple[str, str], ...] = ()  # an attachment's address, and its data URL


def shown_cells(content: bytes, language: str) -> Iterator[Cell]:
    """The file is known to have a list of cells."""
    saved = json.loads(decode(content), strict=False)
    if "cells" not in saved:
        reader = nbformat.versions[saved.get("nbformat", 3)]
        saved = nbformat.convert(reader.to_notebook_json(saved), 4)
    room, left_out = MAX_LENGTH, show(LEFT_OUT, language)
    for cell in map(_mapping, saved["cells"][:MAX_CELLS]):
        source, kind = _text(cell.get("source")), cell.get("cell_type", "code")
        if kind != "code":
            source = source if (room := room - len(source)) >= 0 else left_out
            yield _prose(source, cell) if kind == "markdown" else Cell("raw", source)
            continue
        outputs = []
        for output in cell["outputs"] if isinstance(cell.get("outputs"), list) else ():
            if shown := _shown(_mapping(output)):
                mimetype, text = shown
                tags = text.count("<") if mimetype == "text/html" else 0
                if (room := room - len(text) - 1000 - tags**2 // 100) < 0:
                    outputs.append(("text/plain", left_out))
                    break
                outputs.append(shown)
        yield Cell("code", source, tuple(outputs))


def _prose(source: str, cell: dict[str, Any]) -> Cell:
    """A pasted picture becomes an attachment, or its length would keep the text from being set."""
    pictures = list(_pictures(cell))

    def attach(found: re.Match[str]) -> str:
        pictures.append((f"attachment:pasted-{len(pictures)}", found[0]))
        return pictures[-1][0]

    return Cell("markdown", _PASTED.sub(attach, source), (), tuple(pictures))


def _shown(output: dict[str, Any]) -> tuple[str, str] | None:
    data = _mapping(output.get("data"))
    if "ename" in output:
        data = {"text/plain": f"{_text(output['ename'])}: {_text(output.get('evalue'))}"}
    elif "text" in output:
        data = {"text/plain": output["text"]}
    for mimetype in SHOWN:
        content = _text(data.get(mimetype))
        if content and not (mimetype == "text/html" and content.count("<") > _MAX_TAGS):
            if mimetype == "text/plain" and len(content) > MAX_TEXT:
                content = f"{content[: MAX_TEXT // 2]}\n…\n{content[-MAX_TEXT // 2 :]}"
            return mimetype, content
    return None


def _pictures(cell: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (f"attachment:{name}", f"data:{mimetype};base64,{_text(bundle[mimetype])}")
        for name, bundle in _mapping(cell.get("attachments")).items()
        if (mimetype := next((one for one in _PHOTOS if one in _mapping(bundle)), None))
    )


def _mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _text(value: Any) -> str:
    pieces = value if isinstance(value, list) else [value]
    return "".join(p for p in pieces if isinstance(p, str)).encode(errors="replace").decode()
