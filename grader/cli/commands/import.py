import sys
from pathlib import Path

import click

from grader.cli.options import FOLDER
from grader.text import counted
lazy from grader.workflows.import_assignment import import_assignment


@click.command("import")
@click.argument("source", type=click.Path(exists=True, path_type=Path))
@click.option("--course", type=FOLDER, default=".", metavar="DIR", help="The course. [default: .]")
def command(source: Path, course: Path) -> None:
    """Add a folder of solution modules and their pytest files as an assignment.

    \b
    Example:
      grader import bank --course my-course && grader grade class --course my-course
    """
    draft = import_assignment(source, course)
    click.echo(f"Added the assignment {draft.name}: {course / draft.spec_file}")
    for part in draft.spec["parts"]:
        modules = ", ".join(part["modules"])
        click.echo(f"  {part['name']}: {counted(part['points'], 'point')}, for {modules}")
    if given := draft.spec.get("files"):
        click.echo(f"Students get {', '.join(given)}.")
    for remark in draft.remarks:
        click.echo(remark)
    for note in draft.notes:
        click.echo(note, err=True)
    sys.exit(bool(draft.notes))
