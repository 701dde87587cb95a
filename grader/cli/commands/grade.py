import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import click

from grader.cli.options import FOLDER, chosen_exercises, course_options, open_assignment
from grader.errors import GraderError


@click.command("grade")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--out", type=FOLDER, default="out", show_default=True, metavar="DIR")
@click.option("--only", metavar="EXERCISE,...", help="Grade just these exercises.")
@click.option("--jobs", type=click.IntRange(1, 1024), metavar="N", help="[default: all cores]")
@click.option("--language", metavar="CODE", help="Of prompts and hints. [default: the course's]")
@click.option("--dry-run", is_flag=True, help="Show whose grade would move; write nothing.")
@click.option("--force", is_flag=True, help="Grade again even what has not changed.")
@course_options
def command(
    source: Path,
    out: Path,
    only: str | None,
    jobs: int | None,
    language: str | None,
    dry_run: bool,
    force: bool,
    course: Path,
    assignment: str | None,
) -> None:
    """Grade a folder in which each subfolder or file is one student.

    \b
    Examples:
      grader grade submissions
      grader grade submissions --only F3,bump --out out/draft
      grader grade submissions --dry-run    # after correcting a key
    """
    from grader.course.papers import Papers
    from grader.gradebook.book import Gradebook
    from grader.gradebook.update import Options, update_gradebook
    from grader.intake.sources import folder_sources
    from grader.reports.bundle import write_class_reports
    from grader.reports.output import output_folder
    from grader.reports.summary import abridged, class_summary, grader_errors

    loaded = open_assignment(course, assignment)
    loaded = replace(loaded, language=language) if language else loaded
    options = Options(chosen_exercises(loaded, only), jobs, force, dry_run, private=(source, out))
    if loaded.root.is_relative_to(source.resolve()):
        raise GraderError(f"{source} holds the course itself. Name the folder of submissions.")
    if not (sources := folder_sources(source, skip=(out,))):
        raise GraderError(f"{source} holds no submissions.")
    papers = Papers(loaded)
    with Gradebook(loaded) as book, _progress(len(sources)) as advance:
        update = update_gradebook(book, papers, sources, options, advance)
    if not dry_run:
        with output_folder(out) as output:
            write_class_reports(output, papers, update.results)

    lines = list(class_summary(update.results))
    if update.reused:
        lines.append(f"{update.reused} unchanged since the last run.")
    if moves := [f"  {move.student}, {move.part}: {move}" for move in update.moves]:
        lines.append("Grades that would move:" if dry_run else "Grades that moved:")
        lines += moves if dry_run else abridged(moves, "in each student's history")
    done = f"Wrote grades.csv, results.json and feedback/ to {out}"
    click.echo("\n".join([*lines, "Dry run: nothing was written." if dry_run else done]))
    if errors := grader_errors(update.results):
        click.echo("\n".join(errors[:3]), err=True)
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
