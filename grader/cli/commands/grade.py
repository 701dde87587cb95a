import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
lazy from tqdm import tqdm

from grader.cli.options import FILE_TO_READ, FOLDER, course_options
lazy from grader.cli.grade_log import full_log, quiet_log
lazy from grader.course.load import load_course
lazy from grader.reports.summary import grader_errors
lazy from grader.workflows.grade import GradeRequest, grade
lazy from grader.workflows.scoring import Options
lazy from grader.workflows.upload import UploadRequest

_FORMATS = (
    "canvas",
    "moodle",
    "blackboard",
    "brightspace",
    "gradescope",
    "git",
    "folder",
    "single",
)


@click.command("grade")
@click.argument("source", type=click.Path(exists=True, path_type=Path), required=False)
@click.option("--out", type=FOLDER, default="out", show_default=True, metavar="DIR")
@click.option("--gradebook", type=FILE_TO_READ, help="The LMS's export, to fill in as upload.csv.")
@click.option("--column", default="", metavar="TITLE", help="The gradebook's column to fill in.")
@click.option(
    "--out-of",
    type=click.FloatRange(0.01, 1e6),
    metavar="POINTS",
    help="The column's maximum, if the gradebook has none.",
)
@click.option("--comments", is_flag=True, help="Also fill in the gradebook's comment column.")
@click.option("--replace-grades", is_flag=True, help="Also replace grades that others entered.")
@click.option("--times", type=FILE_TO_READ, help="A CSV of id,submitted_at, for the late policy.")
@click.option(
    "--format",
    type=click.Choice(_FORMATS, case_sensitive=False),
    help="What SOURCE is. [default: told from its file names]",
)
@click.option("--only", metavar="EXERCISE,...", help="Grade just these exercises.")
@click.option(
    "--jobs",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Workers. [default: one for each core]",
)
@click.option("--scheduler", metavar="ADDRESS", help="Grade on this Dask cluster.")
@click.option("--language", metavar="CODE", help="Of prompts and hints. [default: the course's]")
@click.option("--notebooks", is_flag=True, help="Also write each notebook with its feedback.")
@click.option("--dry-run", is_flag=True, help="Show whose grade would move; write nothing.")
@click.option("--force", is_flag=True, help="Grade again even what has not changed.")
@click.option("--quiet", is_flag=True, help="Print counts only, and no student's name or id.")
@course_options
def command(
    only: str | None,
    jobs: int | None,
    scheduler: str | None,
    force: bool,
    gradebook: Path | None,
    column: str,
    out_of: float | None,
    comments: bool,
    replace_grades: bool,
    quiet: bool,
    course: Path,
    **given: Any,
) -> None:
    """Grade an LMS's download, or a folder in which each subfolder or file is one student.

    With no SOURCE, it regrades and exports the whole class, as the staff pages show it.

    \b
    Examples:
      grader grade submissions
      grader grade export.zip --gradebook exported.csv
      grader grade submissions --only F3,bump --out out/draft
      grader grade submissions --dry-run    # after correcting a key
      grader grade --assignment exam        # the server's attempts, and all graded before
    """
    request = GradeRequest(
        options=Options((only or "").split(","), jobs, force, scheduler),
        upload=UploadRequest(gradebook, column, out_of, comments, replace_grades),
        source=given.pop("source"),
        **{name: value for name, value in given.items() if value is not None},
    )
    report = grade(load_course(course), request, _progress)
    click.echo("\n".join((quiet_log if quiet else full_log)(report, request.out)))
    if not quiet and (errors := grader_errors(report.results)):
        click.echo("\n".join(errors[:3]), err=True)
    if report.needs_attention:
        sys.exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], object]]:
    if not (total and sys.stderr.isatty()):
        yield lambda: None
        return
    tqdm.monitor_interval = 0  # no thread, as workers are forked
    with tqdm(total=total, unit=" submissions", leave=False) as bar:
        yield bar.update
