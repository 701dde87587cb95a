import getpass
from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.errors import GraderError
from grader.text import points_text


@click.command("mark")
@click.argument("student")
@click.argument("part")
@click.argument("points", required=False)
@click.option("--comment", default="", help="Shown to the student.")
@click.option("--clear", is_flag=True, help="Go back to the automatic result.")
@click.option("--by", metavar="NAME", help="Who marks. [default: your login name]")
@course_options
def command(
    student: str,
    part: str,
    points: str | None,
    comment: str,
    clear: bool,
    by: str | None,
    course: Path,
    assignment: str | None,
) -> None:
    """Set or clear a manual mark. It survives every regrade.

    \b
    Examples:
      grader mark s001 g_045 0.5 --comment "Right method."
      grader mark s001 g_045 --clear
    """
    from grader.gradebook.book import Gradebook
    from grader.gradebook.marks import clear_mark, set_mark
    from grader.intake.sources import clean_id
    from grader.questions.base import Unreadable
    from grader.questions.reading.numbers import read_number

    if clear == (points is not None):
        raise GraderError("Give either POINTS or --clear.")
    student, author = clean_id(student), by or getpass.getuser()
    with Gradebook(open_assignment(course, assignment)) as book:
        if points is None:
            clear_mark(book, student, part, author)
            click.echo(f"Cleared the mark of {student} on {part}.")
        else:
            try:
                number = float(read_number(points))
            except Unreadable as error:
                raise GraderError(str(error)) from None
            set_mark(book, student, part, number, author, comment)
            click.echo(f"Gave {student} {points_text(number)} on {part}.")
    click.echo("Run `grader grade` again to bring the reports up to date.")
