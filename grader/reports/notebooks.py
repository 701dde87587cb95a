"""Gives each student their own notebook back, as a page with the feedback beside the answers."""

import json
import secrets
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import nbformat
import nh3
from markupsafe import Markup, escape
from nbconvert.exporters.templateexporter import TemplateExporter
from nbformat import v4
from pygments.token import STANDARD_TYPES

from grader.course.papers import Papers
from grader.intake.sources import Source
from grader.intake.submission import read_submission
from grader.intake.unpack import unpack
from grader.reports.curves import curves_svg
from grader.reports.feedback import VERDICT_LABELS, file_stem
from grader.reports.listing import answer_places, coloured
from grader.reports.markup import markdown, templates
from grader.reports.output import Output
from grader.results import StudentResult
from grader.spec import translate
from grader.text import decode, printable

MAX_CELLS = 5000  # of one notebook that are shown
MAX_LENGTH = 5_000_000  # characters of its prose and saved outputs
_MAX_TAGS = 5000  # of one HTML output; parsing takes the square of their depth
_LEFT_OUT = "(Left out: the notebook is too long to show in full.)"
_MAX_TEXT = 20_000  # characters of one printed output, or of prose that is typeset

# The first that an output has is shown. Scripts and widgets never are.
_SHOWN = (
    *("image/png", "image/jpeg", "image/svg+xml"),
    *("text/html", "text/markdown", "text/latex", "text/plain"),
)
_MATHML = {
    *("math", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "mfrac", "msqrt", "mroot"),
    *("msub", "msup", "msubsup", "mover", "munder", "munderover", "mtable", "mtr", "mtd"),
}


def write_annotated_notebooks(
    output: Output, papers: Papers, sources: Sequence[Source], results: Sequence[StudentResult]
) -> None:
    """Write notebooks/<student>.html for each student who handed in a notebook."""
    assignment, exporter = papers.assignment, _exporter()
    template = templates().get_template("notebook.html")
    source_of = {source.id: source for source in sources}
    for result in results:
        if result.id not in source_of:
            continue
        unpacked = unpack(source_of[result.id].files)
        programs = read_submission(unpacked, assignment.parts).programs
        if not (programs := [program for program in programs if program.is_notebook]):
            continue
        used = {part.file for part in result.parts.values()}
        programs = [program for program in programs if program.name in used] or programs
        work = {label: code for program in programs for label, code in program.sources.items()}
        places = answer_places(work, result)
        notebooks = {
            program.name: [
                (html, [n for n, at in places.items() if at[0] == f"{program.name}, cell {number}"])
                for number, html in enumerate(_cells(exporter, unpacked.files[program.name]), 1)
            ]
            for program in programs
        }
        placed = {name for cells in notebooks.values() for _, names in cells for name in names}
        page = template.render(
            title=translate(assignment.title, result.language),
            result=result,
            notebooks=notebooks,
            elsewhere=[name for name in result.parts if name not in placed],
            labels=VERDICT_LABELS,
            draw=curves_svg,
        )
        output.write(f"notebooks/{file_stem(result.id)}.html", page.encode(errors="replace"))


def _exporter() -> TemplateExporter:
    return TemplateExporter(
        template_name="base",
        raw_template=(Path(__file__).parent / "templates/cells.j2").read_text(),
        filters={"colour": coloured, "prose": _prose, "harmless": _harmless},
        default_preprocessors=[],
        config={"NbConvertBase": {"display_data_priority": list(_SHOWN)}},
    )


def _prose(text: str) -> Markup:
    return markdown(text) if len(text) <= _MAX_TEXT else Markup(f"<pre>{escape(text)}</pre>")


def _cells(exporter: TemplateExporter, content: bytes) -> list[Markup]:
    """Harmless HTML for each cell. The file is known to have a list of cells."""
    saved = json.loads(decode(content), strict=False)
    if "cells" not in saved:
        saved = nbformat.convert(
            nbformat.versions[saved.get("nbformat", 3)].to_notebook_json(saved), 4
        )
    cells = [cell if isinstance(cell, dict) else {} for cell in saved["cells"][:MAX_CELLS]]
    notebook = v4.new_notebook(cells=list(_rebuilt(cells)))
    separator = secrets.token_hex()
    html, _ = exporter.from_notebook_node(notebook, {"separator": separator})
    pieces = zip(html.split(separator), cells, strict=False)
    return [_harmless(piece, cell.get("attachments")) for piece, cell in pieces]


def _rebuilt(cells: Iterable[dict[str, Any]]) -> Iterator[Any]:
    """Valid cells with only what is shown: no metadata of the student's reaches nbconvert."""
    room = MAX_LENGTH
    for cell in cells:
        source, kind = _text(cell.get("source")), cell.get("cell_type", "code")
        if kind != "code":
            source = source if (room := room - len(source)) >= 0 else _LEFT_OUT
            yield v4.new_markdown_cell(source) if kind == "markdown" else v4.new_raw_cell(source)
            continue
        outputs = []
        for saved in cell["outputs"] if isinstance(cell.get("outputs"), list) else ():
            if isinstance(saved, dict) and (shown := _shown(saved)):
                mimetype, content = shown
                tags = content.count("<") if mimetype == "text/html" else 0
                if (room := room - len(content) - 1000 - tags**2 // 100) < 0:
                    outputs.append(v4.new_output("stream", text=_LEFT_OUT))
                    break
                outputs.append(v4.new_output("display_data", {mimetype: content}))
        yield v4.new_code_cell(source, outputs=outputs)


def _shown(output: dict[str, Any]) -> tuple[str, str] | None:
    data = output["data"] if isinstance(output.get("data"), dict) else {}
    if "ename" in output:
        data = {"text/plain": f"{_text(output['ename'])}: {_text(output.get('evalue'))}"}
    elif "text" in output:
        data = {"text/plain": output["text"]}
    for mimetype in _SHOWN:
        content = _text(data.get(mimetype))
        if content and not (mimetype == "text/html" and content.count("<") > _MAX_TAGS):
            if mimetype == "text/plain" and len(content) > _MAX_TEXT:
                content = f"{content[: _MAX_TEXT // 2]}\n…\n{content[-_MAX_TEXT // 2 :]}"
            return mimetype, content
    return None


def _text(value: Any) -> str:
    pieces = value if isinstance(value, list) else [value]
    return "".join(p for p in pieces if isinstance(p, str)).encode(errors="replace").decode()


def _harmless(html: str, attachments: Any = None) -> Markup:
    """Balanced tags with no script, style, form or id, and no picture from outside the page."""

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute == "href":
            return value if value.startswith(("https://", "http://")) else None
        if attribute != "src":
            return value
        if value.startswith("attachment:") and isinstance(attachments, dict):
            bundle = attachments.get(value.removeprefix("attachment:"))
            for mimetype in _SHOWN[:2]:
                if isinstance(bundle, dict) and mimetype in bundle:
                    return f"data:{mimetype};base64,{_text(bundle[mimetype])}"
        return value if value.startswith("data:image/") else None

    clean = nh3.clean(
        printable(html),
        tags=nh3.ALLOWED_TAGS | _MATHML,
        attributes={"a": {"href"}, "img": {"src", "alt"}, "math": {"display"}}
        | {cell: {"colspan", "rowspan"} for cell in ("td", "th")},
        attribute_filter=keep,
        url_schemes={"https", "http", "data", "attachment"},
        allowed_classes={"pre": {"code"}, "div": {"output"}, "span": {*STANDARD_TYPES.values()}},
    )
    return Markup(clean)
