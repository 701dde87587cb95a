"""The cells of a notebook. Saved outputs are never looked at."""

import json
import re
import zlib
from contextlib import suppress
from typing import Any, NamedTuple

from grader.messages import Message

_SEALED_ID = re.compile(r"given-\d+-([0-9a-f]{8})")


class UnreadableFile(Exception):
    """The message completes "hw.ipynb could not be read: ..."."""


class Cells(NamedTuple):
    """Each cell's source, by its position among all the cells, from 1."""

    code: dict[int, str]
    markdown: dict[int, str]  # and raw cells
    edited: dict[int, bool]  # of the cells with a `sealed_id`
    counts: dict[int, int]  # the 7 of `In [7]`, for the cells that were run


def sealed_id(index: int, text: str) -> str:
    """A cell's id that shows later whether its text was edited, however the course has changed."""
    return f"given-{index}-{_seal(text)}"


def _seal(text: str) -> str:
    return f"{zlib.crc32(''.join(text.split()).encode(errors='replace')):08x}"


def code_cells(text: str) -> dict[int, str]:
    return read_cells(text).code


def read_cells(text: str) -> Cells:
    try:
        notebook = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        raise UnreadableFile(_why_not_json(text, error)) from None
    except RecursionError, ValueError:
        raise UnreadableFile(Message("its data is nested too deeply or is too long")) from None
    if isinstance(notebook, dict) and "cells" not in notebook and "worksheets" in notebook:
        notebook = _upgrade(notebook)
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise UnreadableFile(
            Message("it is JSON, but has no list of cells, so it is not a notebook")
        )
    # No validation: Jupyter runs notebooks whose ids or metadata break the format's schema.
    found = Cells({}, {}, {}, {})
    for position, cell in enumerate(cells, 1):
        if isinstance(cell, dict) and cell.get("cell_type", "code") == "code":
            found.code[position] = _source_of(cell, position)
            if type(count := cell.get("execution_count")) is int and 0 < count < 1_000_000:
                found.counts[position] = count
        elif isinstance(cell, dict):
            with suppress(UnreadableFile):
                source = found.markdown[position] = _source_of(cell, position)
                if sealed := _SEALED_ID.fullmatch(str(cell.get("id"))):
                    found.edited[position] = sealed[1] != _seal(source)
    return found


def _source_of(cell: dict[str, Any], position: int) -> str:
    source = cell.get("source") or ""
    pieces = source if isinstance(source, list) else [source]
    if not all(isinstance(piece, str) for piece in pieces):
        raise UnreadableFile(Message("the source of cell {number} is not text", number=position))
    return "".join(pieces).replace("\r\n", "\n").replace("\r", "\n")


def _upgrade(notebook: dict[str, Any]) -> Any:
    import nbformat

    try:
        reader = nbformat.versions[notebook.get("nbformat", 3)]
        return nbformat.convert(reader.to_notebook_json(notebook), 4)
    except Exception:  # nbformat raises whatever a damaged field leads to
        raise UnreadableFile(Message("it is a damaged notebook in an old format")) from None


def _why_not_json(text: str, error: json.JSONDecodeError) -> Message:
    if not text.lstrip().startswith("{"):
        return Message("it is not a notebook, although its name says so")
    if (start := text.find("\n<<<<<<< ")) >= 0:
        return Message(
            "it has merge conflicts, the first at line {line}; keep one side of each, "
            "and delete the marker lines",
            line=text.count("\n", 0, start) + 2,
        )
    if error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated"):
        return Message("it is cut off before its end")
    return Message(
        "its JSON is damaged at line {line}, character {column}",
        line=error.lineno,
        column=error.colno,
    )
