import getpass
from pathlib import Path

import click

from grader.cli.options import course_options
from grader.errors import GraderError
lazy from grader.course.load import load_course
lazy from grader.workflows import rename


@click.command("rename")
@click.argument("kind", type=click.Choice(["assignment", "part", "exercise", "student"]))
@click.argument("old")
@click.argument("new", required=False)
@click.option("--gone", is_flag=True, help="The assignment or part was deleted, not renamed.")
@click.option("--by", metavar="NAME", help="For the history. [default: your login name]")
@course_options
def command(
    kind: str,
    old: str,
    new: str | None,
    gone: bool,
    by: str | None,
    course: Path,
    assignment: str | None,
) -> None:
    """After you change a name in the course's files, carry its record over.

    \b
    Examples:
      grader rename assignment hw1 week1
      grader rename part why reason --assignment week1
      grader rename part bonus --gone
      grader rename student s001 K7QX2M
    """
    if gone == bool(new):
        raise GraderError("Give either the new name or --gone.")
    loaded, author = load_course(course), by or getpass.getuser()
    if kind == "assignment":
        carried = rename.rename_assignment(loaded, old, new, author)
    elif kind == "part":
        carried = rename.rename_part(loaded, assignment, old, new, author)
    elif not new:
        raise GraderError(f"A deleted {kind} needs no command.")
    elif kind == "exercise":
        carried = rename.rename_exercise(loaded, old, new)
    else:
        carried = rename.rename_student(loaded, old, new, author)
    if new:
        click.echo(f"Carried over from {old} to {new}: {carried}.")
    else:
        click.echo(f"{old} no longer counts. The history keeps its {carried}.")
    click.echo("Run `grader grade` again to bring the reports up to date.")
