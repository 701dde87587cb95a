"""Gives each student their own notebook back, as a page with the feedback beside the answers."""

from collections import defaultdict
from collections.abc import Sequence

from grader.course.papers import Papers
from grader.intake.sources import Source
from grader.intake.submission import read_submission
from grader.intake.unpack import unpack
from grader.reports.cores import map_on_cores
from grader.reports.curves import curves_svg
from grader.reports.feedback import VERDICT_LABELS, file_stem
from grader.reports.listing import answer_places
from grader.reports.markup import templates
from grader.reports.notebook_cells import shown_cells
from grader.reports.notebook_html import CellDrawer
from grader.reports.output import Output
from grader.results import StudentResult
from grader.spec import Assignment, translate


def write_annotated_notebooks(
    output: Output,
    papers: Papers,
    sources: Sequence[Source],
    results: Sequence[StudentResult],
    jobs: int | None = None,
) -> None:
    """Write notebooks/<student>.html for each student who handed in a notebook."""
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
    programs = [program for program in programs if program.name in used] or programs
    work = {label: code for program in programs for label, code in program.sources.items()}
    beside = defaultdict(list)
    for name, (label, _) in answer_places(work, result).items():
        beside[label].append(name)
    notebooks = {}
    for program in programs:
        drawn = enumerate(drawer.draw(list(shown_cells(unpacked.files[program.name]))), 1)
        notebooks[program.name] = [(html, beside[f"{program.name}, cell {n}"]) for n, html in drawn]
    placed = {name for cells in notebooks.values() for _, names in cells for name in names}
    template = templates().get_template("notebook.html")
    page = template.render(
        title=translate(assignment.title, result.language),
        result=result,
        notebooks=notebooks,
        elsewhere=[name for name in result.parts if name not in placed],
        labels=VERDICT_LABELS,
        draw=curves_svg,
    )
    return page.encode(errors="replace")
