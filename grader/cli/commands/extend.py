import getpass
from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.errors import GraderError


@click.command("extend")
@click.argument("student", required=False)
@click.argument("until", nargs=-1)
@click.option("--clear", is_flag=True, help="Go back to the assignment's deadline.")
@click.option("--by", metavar="NAME", help="Who grants it. [default: your login name]")
@course_options
def command(
    student: str | None,
    until: tuple[str, ...],
    clear: bool,
    by: str | None,
    course: Path,
    assignment: str | None,
) -> None:
    """Give one student a later deadline, before or after grading.

    \b
    Examples:
      grader extend s001 2027-03-06 23:59 Europe/Budapest
      grader extend s001 --clear
      grader extend    # lists the extensions
    """
    from grader.course.roster import load_roster
    from grader.course.times import read_time, time_text
    from grader.gradebook.book import Gradebook
    from grader.gradebook.identities import id_to_extend
    from grader.gradebook.late import LatePolicy, clear_extension, extensions, set_extension
    from grader.intake.sources import clean_id

    with Gradebook(open_assignment(course, assignment)) as book:
        if student is None:
            granted = sorted(LatePolicy(book).extensions.items())
            click.echo(
                "\n".join(f"{id}  {time_text(at)}" for id, at in granted) or "No extensions."
            )
            return
        if clear == bool(until):
            raise GraderError("Give either a time or --clear.")
        author = by or getpass.getuser()
        if not (clear and student in extensions(book)):
            student = id_to_extend(book, load_roster(book.assignment.root), clean_id(student))
        if clear:
            clear_extension(book, student, author)
            click.echo(f"Cleared the extension of {student}.")
        else:
            try:
                time = read_time(" ".join(until))
            except ValueError as error:
                raise GraderError(str(error)) from None
            set_extension(book, student, time, author)
            click.echo(f"{student} has until {time_text(time)}.")
    click.echo("Run `grader grade` again to bring the reports up to date.")
