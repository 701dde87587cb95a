import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from grader.cli.options import FILE_TO_READ, FOLDER, chosen_exercises, course_options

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
@click.argument("source", type=click.Path(exists=True, path_type=Path))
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
    language: str | None,
    dry_run: bool,
    force: bool,
    quiet: bool,
    course: Path,
    assignment: str | None,
    **request: Any,
) -> None:
    """Grade an LMS's download, or a folder in which each subfolder or file is one student.

    \b
    Examples:
      grader grade submissions
      grader grade export.zip --gradebook exported.csv
      grader grade submissions --only F3,bump --out out/draft
      grader grade submissions --dry-run    # after correcting a key
      grader grade .grader/server           # what was sent to `grader serve`
    """
    from grader.batch.log import full_log, quiet_log
    from grader.batch.run import Request, run_batch
    from grader.course.load import load_assignment, load_course
    from grader.gradebook.update import Options
    from grader.reports.summary import grader_errors

    loaded = load_assignment(whole := load_course(course), assignment)
    loaded = replace(loaded, language=language) if language else loaded
    private = [request[key] for key in ("source", "out", "gradebook", "times") if request[key]]
    options = Options(chosen_exercises(loaded, only), jobs, force, dry_run, scheduler, private)
    request["format"] = request["format"] or ""
    if request["source"].resolve() == (loaded.state / "server").resolve():
        from grader.server.attempts import server_sources

        request["received"] = server_sources(loaded, dry_run)
    outcome = run_batch(whole, loaded, Request(options=options, **request), _progress)
    click.echo("\n".join((quiet_log if quiet else full_log)(outcome, request["out"])))
    if not quiet and (errors := grader_errors(outcome.update.results)):
        click.echo("\n".join(errors[:3]), err=True)
    if outcome.needs_attention:
        sys.exit(1)


@contextmanager
def _progress(total: int) -> Iterator[Callable[[], object]]:
    if not sys.stderr.isatty():
        yield lambda: None
        return
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # no thread, as workers are forked
    with tqdm(total=total, unit=" submissions", leave=False) as bar:
        yield bar.update
