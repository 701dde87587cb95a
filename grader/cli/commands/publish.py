import getpass
from pathlib import Path

import click

from grader.cli.options import course_options
from grader.errors import GraderError
from grader.text import counted
lazy from grader.course.load import load_assignment, load_course
lazy from grader.course.papers import Papers
lazy from grader.gradebook.assignments import set_published
lazy from grader.gradebook.attempts import all_attempts, current
lazy from grader.gradebook.book import Gradebook
lazy from grader.workflows.default_assignment import to_publish
lazy from grader.workflows.publish import NotDue, publish


@click.command("publish")
@click.option("--withdraw", is_flag=True, help="Hide the results again, and take new attempts.")
@click.option("--early", is_flag=True, help="Publish although the deadline has not passed.")
@course_options
def command(withdraw: bool, early: bool, course: Path, assignment: str | None) -> None:
    """Let students see their results on the server.

    A student who can see their results cannot submit again. One whose extension is still running
    sees nothing until it ends.

    \b
    Examples:
      grader publish
      grader publish --assignment exam --withdraw
    """
    loaded, author = load_course(course), getpass.getuser()
    with Gradebook(load_assignment(loaded, assignment or to_publish(loaded, withdraw))) as book:
        if withdraw:
            set_published(book.db, book.name, False, author)
            click.echo(f"The results of {book.name} are hidden again.")
            return
        try:
            publish(book, Papers(book.assignment), loaded.assignments, author, early)
        except NotDue as error:
            raise GraderError(f"{error} To publish all the same, add --early.") from None
        everyone = all_attempts(book.db, book.name).values()
    students = counted(sum(bool(current(own)) for own in everyone), "student")
    click.echo(f"Published {book.name} to {students}. They run `grader results`.")
