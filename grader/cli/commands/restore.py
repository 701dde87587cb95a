from pathlib import Path

import click

from grader.cli.options import FILE_TO_READ, FOLDER
lazy from grader.workflows.backup import restore


@click.command("restore")
@click.argument("backup", type=FILE_TO_READ)
@click.argument("folder", type=FOLDER)
def command(backup: Path, folder: Path) -> None:
    """Make a new course folder from what `grader backup` wrote.

    \b
    Example:
      grader restore course-2027-03-05.zip restored
    """
    restore(backup, folder)
    click.echo(f"Restored the course into {folder}. Its tokens work as they did.")
