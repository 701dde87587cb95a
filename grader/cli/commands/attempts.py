from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.text import points_text
lazy from grader.gradebook.attempts import State, all_attempts
lazy from grader.gradebook.book import Gradebook
lazy from grader.gradebook.following import follow_course
lazy from grader.gradebook.received import file_of


@click.command("attempts")
@click.argument("student", required=False)
@course_options
def command(student: str | None, course: Path, assignment: str | None) -> None:
    """List the attempts that the server has taken, to compare with a receipt.

    Each line has the student, the attempt's number, its time, its automatic score and its file,
    which is named after the digest on the receipt.

    \b
    Examples:
      grader attempts
      grader attempts s001 --assignment exam
    """
    with Gradebook(open_assignment(course, assignment)) as book:
        follow_course(book)
        wanted = student and book.policy.key(student)
        state = course / book.assignment.state.name
        lines = [
            f"{one.id}  {one.number:>3}  {one.time:%Y-%m-%d %H:%M:%S} UTC  "
            f"{'queued' if one.score is None else points_text(one.score):>7}  "
            f"{file_of(state, one.receipt)}"
            + ("" if one.state is State.CURRENT else f"  ({one.state})")
            for owner, attempts in all_attempts(book.db, book.name).items()
            if wanted in (None, owner)
            for one in attempts
            if one.receipt
        ]
    click.echo("\n".join(lines) or "No attempts.")
