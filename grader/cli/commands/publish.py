import getpass
from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.errors import GraderError
from grader.text import counted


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
    from grader.course.late import not_due_yet
    from grader.gradebook.book import Gradebook
    from grader.server.attempts import all_attempts
    from grader.server.store import Store

    loaded = open_assignment(course, assignment)
    if loaded.settings.get("practice"):
        raise GraderError(f"{loaded.name} has `practice: true`, so its results are always shown.")
    if (warning := not_due_yet(loaded)) and not (withdraw or early):
        raise GraderError(f"{warning} To publish all the same, add --early.")
    with Store(loaded.state) as store, Gradebook(loaded) as book:
        store.set_published(book, not withdraw, getpass.getuser())
        students = counted(len(all_attempts(store, loaded.name)), "student")
    if withdraw:
        click.echo(f"The results of {loaded.name} are hidden again.")
    else:
        click.echo(f"Published {loaded.name} to {students}. They run `grader results`.")
