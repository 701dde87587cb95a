from pathlib import Path

import click

from grader.cli.options import course_options
lazy from grader.course.load import load_assignment, load_course
lazy from grader.gradebook.book import Gradebook
lazy from grader.gradebook.following import follow_course
lazy from grader.gradebook.moving import invalidate


@click.command("rebuild")
@course_options
def command(course: Path, assignment: str | None) -> None:
    """Work out the statistics and the groups again from the results and the marks.

    \b
    Example:
      grader rebuild
    """
    loaded = load_course(course)
    for name in [assignment] if assignment else loaded.assignments:
        with Gradebook(load_assignment(loaded, name)) as book:
            invalidate(book.db, [name])
            follow_course(book)
        click.echo(f"Rebuilt {name}.")
