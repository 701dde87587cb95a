"""Gives each student their own notebook back, as a page with the feedback beside the answers."""

import posixpath
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from urllib.parse import unquote

from grader.course.papers import Papers
from grader.intake.places import cell_label
from grader.intake.sources import Source
from grader.intake.submission import Program, read_submission
from grader.intake.unpack import unpack
from grader.messages import Words
from grader.reports.cores import map_on_cores
from grader.reports.curves import curves_svg
from grader.reports.feedback import file_stem
from grader.reports.listing import answer_places
from grader.reports.markup import markdown, templates
from grader.reports.maths import font_for
from grader.reports.notebook_cells import MAX_TEXT, Cell, shown_cells
from grader.reports.notebook_html import CellDrawer
from grader.reports.output import Output
from grader.reports.pictures import addresses, data_url, is_picture, with_pictures
from grader.results import VERDICT_LABELS, StudentResult
from grader.spec import Assignment, translate

MAX_PICTURE_BYTES = 20 << 20  # of the picture files on one page


def write_annotated_notebooks(
    output: Output,
    papers: Papers,
    sources: Sequence[Source],
    results: Sequence[StudentResult],
    jobs: int | None = None,
) -> None:
    """Write notebooks/<student>.html for each student who worked in a notebook."""
    drawer, source_of = CellDrawer(), {source.id: source for source in sources}
    present = [result for result in results if result.id in source_of]
    pages = map_on_cores(
        lambda result: _page(papers.assignment, source_of[result.id], result, drawer), present, jobs
    )
    for result, page in zip(present, pages, strict=True):
        if page:
            output.write(f"notebooks/{file_stem(result.id)}.html", page)


def _page(
    assignment: Assignment, source: Source, result: StudentResult, drawer: CellDrawer
) -> bytes | None:
    unpacked = unpack(source.files)
    programs = read_submission(unpacked, assignment.parts).programs
    if not (programs := [program for program in programs if program.is_notebook]):
        return None
    used = {part.file for part in result.parts.values()}
    answering = [program for program in programs if program.name in used]
    if any(used) and not answering:  # the work is elsewhere, and the feedback page has it all
        return None
    programs = answering or programs
    beside = defaultdict(list)
    # A part without a cell of its own, as an unanswered one, goes where its name is written.
    written = answer_places({at: code for p in programs for at, code in p.sources.items()}, result)
    for name, part in result.parts.items():
        if part.cell or name in written:
            beside[part.cell or written[name][0]].append(name)
    pictures = _HandedIn(unpacked.files)
    notebooks = {}
    for program in programs:
        cells = shown_cells(unpacked.files[program.name], result.language)
        drawn = enumerate(drawer.draw([pictures.attach(cell, program.name) for cell in cells]), 1)
        notebooks[program.name] = [
            (_title(program, n), html, beside[cell_label(program.name, n)]) for n, html in drawn
        ]
    placed = {name for cells in notebooks.values() for *_, names in cells for name in names}
    template = templates(language=result.language).get_template("notebook.html")
    page = template.render(
        title=translate(assignment.title, result.language),
        result=result,
        notebooks=notebooks,
        pictures=pictures.others(assignment.data_files),
        elsewhere=[name for name in result.parts if name not in placed],
        labels=VERDICT_LABELS,
        draw=curves_svg,
        feedback=lambda html: with_pictures(html, assignment.root),
    )
    return f"{page}{font_for(page)}</html>\n".encode(errors="replace")


def _title(program: Program, position: int) -> Words:
    """What feedback calls a code cell."""
    if cell_label(program.name, position) not in program.sources:
        return ""
    return program.place(position)._replace(file="", quote="").words


class _HandedIn:
    """The picture files of a submission."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files = {name: content for name, content in files.items() if is_picture(name)}
        self.shown: set[str] = set()
        self.room = MAX_PICTURE_BYTES

    def attach(self, cell: Cell, notebook: str) -> Cell:
        """Give a Markdown cell the files that it shows."""
        if not self.files or cell.kind != "markdown" or len(cell.source) > MAX_TEXT:
            return cell
        attached = list(cell.pictures)
        for address in map(unquote, addresses(markdown(cell.source))):
            name = posixpath.normpath(posixpath.join(posixpath.dirname(notebook), address))
            if name in self.files and (url := self._take(name)):
                attached.append((address, url))
        return cell._replace(pictures=tuple(attached))

    def others(self, given: Collection[str]) -> dict[str, str]:
        """Those that no cell shows, and that did not come with the handout."""
        names = [name for name in self.files if name not in self.shown and name not in given]
        return {name: url for name in names if (url := self._take(name))}

    def _take(self, name: str) -> str:
        if len(content := self.files[name]) > self.room:
            return ""
        self.room -= len(content)
        self.shown.add(name)
        return data_url(name, content)
