import getpass
from pathlib import Path
from typing import TYPE_CHECKING

import click

from grader.cli.options import course_options, open_assignment
from grader.errors import GraderError

if TYPE_CHECKING:
    from grader.gradebook.book import Gradebook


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
    from grader.course.times import read_time, time_text
    from grader.gradebook.book import Gradebook
    from grader.gradebook.late import LatePolicy, clear_extension, extensions, set_extension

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
        if clear:
            student = student if student in extensions(book) else _identify(book, student)
            clear_extension(book, student, author)
            click.echo(f"Cleared the extension of {student}.")
        else:
            try:
                time = read_time(" ".join(until))
            except ValueError as error:
                raise GraderError(str(error)) from None
            set_extension(book, student := _identify(book, student), time, author)
            click.echo(f"{student} has until {time_text(time)}.")
    click.echo("Run `grader grade` again to bring the reports up to date.")


def _identify(book: "Gradebook", typed: str) -> str:
    """The roster's id where there is one, as that holds in every download and on the server."""
    from grader.course.roster import ROSTER, load_roster
    from grader.intake.sources import clean_id
    from grader.text import closest

    roster, typed = load_roster(book.assignment.root), clean_id(typed)
    listed, entry = roster.find(typed), book.entry(typed)
    graded = entry and (
        roster.find(entry.result.variant_id) if entry.result.variant_id != typed else None
    )
    if listed and graded and listed != graded:
        raise GraderError(
            f"{typed} is {listed.name or listed.id} in {ROSTER}, but {graded.name or graded.id} "
            "in the download. Give the student's email address."
        )
    if known := listed or graded:
        return known.id
    if roster and not entry:
        near = closest(typed, [student.id for student in roster])
        raise GraderError(
            f"'{typed}' is not in {ROSTER}." + f" Did you mean '{near}'?" * bool(near)
        )
    return typed
