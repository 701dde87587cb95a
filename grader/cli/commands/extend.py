import getpass
from pathlib import Path

import click

from grader.cli.options import course_options
from grader.errors import GraderError
lazy from grader.course.load import load_assignment, load_course
lazy from grader.course.times import read_time, time_text
lazy from grader.gradebook.book import Gradebook
lazy from grader.gradebook.extensions import clear_extension, set_extension
lazy from grader.gradebook.following import follow_course
lazy from grader.gradebook.students import id_of, student_to_extend
lazy from grader.intake.sources import clean_id
lazy from grader.workflows.default_assignment import to_extend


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
    if student and clear == bool(until):
        raise GraderError("Give either a time or --clear.")
    try:
        time = read_time(" ".join(until)) if until else None
    except ValueError as error:
        raise GraderError(str(error)) from None
    loaded = load_course(course)
    name = assignment or (to_extend(loaded, time) if time else None)
    with Gradebook(load_assignment(loaded, name)) as book:
        follow_course(book)
        if student is None:
            granted = sorted((id_of(book, one), at) for one, at in book.policy.extensions.items())
            click.echo(
                "\n".join(f"{id}  {time_text(at)}" for id, at in granted) or "No extensions."
            )
            return
        author = by or getpass.getuser()
        if not (clear and student in book.policy.granted):
            student = student_to_extend(book, clean_id(student))
        if time is None:
            clear_extension(book, student, author)
            click.echo(f"Cleared the extension of {id_of(book, student)} in {book.name}.")
        else:
            set_extension(book, student, time, author)
            click.echo(f"{id_of(book, student)} has until {time_text(time)} for {book.name}.")
    click.echo("Run `grader grade` again to bring the reports up to date.")
