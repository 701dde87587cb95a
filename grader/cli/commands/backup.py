from datetime import datetime
from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options
from grader.text import counted
lazy from grader.course.load import load_course
lazy from grader.workflows.backup import back_up


@click.command("backup")
@click.option(
    "--out", type=FILE_TO_WRITE, metavar="FILE", help="A new file. [default: in .grader/backups]"
)
@course_options
def command(out: Path | None, course: Path, assignment: str | None) -> None:
    """Save the course, its gradebook and the server's submissions, even while the server runs.

    \b
    Example:
      grader backup --out /mnt/safe/course-2027-03-05.zip
    """
    loaded = load_course(course)
    out = out or loaded.state / "backups" / f"{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    files = counted(back_up(loaded, out), "file")
    click.echo(f"Wrote {files} to {out}. It holds the answers. Keep a copy on another disk.")
