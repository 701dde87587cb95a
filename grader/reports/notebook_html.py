"""Draws a student's cells with nbconvert, as HTML that can do no harm."""

import secrets
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import nbformat
import nh3
from markupsafe import Markup, escape
from nbconvert.exporters.templateexporter import TemplateExporter
from pygments.token import STANDARD_TYPES

from grader.reports.listing import coloured
from grader.reports.markup import markdown
from grader.reports.notebook_cells import MAX_TEXT, SHOWN, Cell
from grader.text import printable

_MAX_KEPT = 10_000_000  # characters of cells that were drawn before
MAX_REPEATS = 10  # of one attached picture, as each is a whole copy

_TAGS = nh3.ALLOWED_TAGS | {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
    *("menclose", "mpadded", "mphantom"),
}
_ATTRIBUTES = {
    "a": {"href"},
    "img": {"src", "alt"},
    "td": {"colspan", "rowspan"},
    "th": {"colspan", "rowspan"},
    "math": {"display", "data-em"},
    "mi": {"mathvariant"},
    "mo": {"stretchy", "fence", "form", "minsize", "maxsize", "movablelimits", "lspace", "rspace"},
    "mfrac": {"linethickness"},
    "mover": {"accent"},
    "mspace": {"width"},
    "mstyle": {"displaystyle", "scriptlevel"},
    "mtable": {"displaystyle"},
    "mtd": {"columnalign"},
}
_CLASSES = {
    "pre": {"code"},
    "div": {"output", "math"},
    "span": {*STANDARD_TYPES.values()},
    "math": {"tall"},
    "mrow": {"boxed"},
    "mtd": {"below", "beside"},
}


class CellDrawer:
    """A class shares the handout's cells and many answers, so each is drawn once."""

    def __init__(self) -> None:
        self._exporter = TemplateExporter(
            template_name="base",
            raw_template=(Path(__file__).parent / "templates/cells.j2").read_text(),
            filters={"colour": coloured, "prose": _prose, "harmless": _harmless},
            default_preprocessors=[],
            config={"NbConvertBase": {"display_data_priority": list(SHOWN)}},
        )
        self._drawn: dict[Cell, Markup] = {}
        self._kept = 0

    def draw(self, cells: Sequence[Cell]) -> list[Markup]:
        if self._kept > _MAX_KEPT:
            self._drawn, self._kept = {}, 0
        if new := [cell for cell in dict.fromkeys(cells) if cell not in self._drawn]:
            separator = secrets.token_hex()
            html, _ = self._exporter.from_notebook_node(_notebook(new), {"separator": separator})
            for cell, piece in zip(new, html.split(separator)[:-1], strict=True):
                self._drawn[cell] = _harmless(piece, cell.pictures)
                self._kept += len(piece) + sum(len(url) for _, url in cell.pictures)
        return [self._drawn[cell] for cell in cells]


def _notebook(cells: Iterable[Cell]) -> Any:
    """nbformat's own constructors validate each cell, which takes longer than drawing it."""
    records = [
        {
            "cell_type": cell.kind,
            "metadata": {},
            "source": cell.source,
            "outputs": [
                {"output_type": "display_data", "metadata": {}, "data": {mimetype: content}}
                for mimetype, content in cell.outputs
            ],
        }
        for cell in cells
    ]
    return nbformat.from_dict(
        {"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": records}
    )


def _prose(text: str) -> Markup:
    return markdown(text) if len(text) <= MAX_TEXT else Markup(f"<pre>{escape(text)}</pre>")


def _harmless(html: str, pictures: Iterable[tuple[str, str]] = ()) -> Markup:
    """Balanced tags with no script, style, form or id, and no picture from outside the page."""
    attached, uses = dict(pictures), Counter[str]()

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        if attribute != "src":
            return value
        if (address := unquote(value)) in attached:
            uses[address] += 1
            return attached[address] if uses[address] <= MAX_REPEATS else None
        return value if value.startswith("data:image/") else None

    clean = nh3.clean(
        printable(html),
        tags=_TAGS,
        attributes=_ATTRIBUTES,
        attribute_filter=keep,
        url_schemes={"https", "http", "data", "attachment"},
        allowed_classes=_CLASSES,
    )
    return Markup(clean)
