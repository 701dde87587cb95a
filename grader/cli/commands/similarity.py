from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options, open_assignment
from grader.errors import GraderError
from grader.text import counted

_MAX_PAIRS = 500  # in the file; the staff pages have them all


@click.command("similarity")
@click.option(
    "--out",
    type=FILE_TO_WRITE,
    metavar="FILE",
    help="The page to write. [default: .grader/similarity-ASSIGNMENT.html]",
)
@course_options
def command(out: Path | None, course: Path, assignment: str | None) -> None:
    """Look for copied work among the graded submissions. No grade changes.

    \b
    Example:
      grader grade submissions && grader similarity
    """
    from grader.course.papers import Papers
    from grader.gradebook.book import Gradebook
    from grader.gradebook.findings import findings
    from grader.gradebook.following import follow_course
    from grader.gradebook.summaries import students_of
    from grader.reports.overview import staff_report
    from grader.reports.similarity import similarity_body
    from grader.reports.written import check_staff_file
    from grader.review.similarity import BORROWED, PAIRS, compare_class

    loaded = open_assignment(course, assignment)
    # Not beside the feedback, which is handed to students.
    out = out or loaded.state / f"similarity-{loaded.name}.html"
    check_staff_file(out, "a similarity report", _is_report)
    with Gradebook(loaded) as book:
        follow_course(book)
        if not students_of(book):
            raise GraderError(f"{loaded.name} has no results. Run `grader grade` first.")
        run = compare_class(book, Papers(loaded))
        body = similarity_body(run, findings(book, PAIRS, 0, _MAX_PAIRS), findings(book, BORROWED))
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(staff_report(loaded, "Similarity", body).encode(errors="replace"))
    click.echo(
        f"{counted(run.students, 'submission')}: {counted(run.pairs, 'similar pair')}, "
        f"{run.unlikely} with answers to another student's numbers.\nWrote {out}, for staff only."
    )
    if run.pairs > _MAX_PAIRS:
        click.echo(f"It has the first {_MAX_PAIRS} pairs; `grader serve` shows the rest.")


def _is_report(path: Path) -> bool:
    page = path.read_bytes()
    return b": Similarity</title>" in page and b"default-src 'none'" in page
