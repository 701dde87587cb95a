from pathlib import Path

import click

from grader.cli.options import course_options


@click.command("logout")
@course_options
def command(course: Path, assignment: str | None) -> None:
    """Forget the tokens saved on this computer, as you should on a shared one.

    \b
    Example:
      grader logout
    """
    from grader.student.tokens import forget_tokens

    forget_tokens()
    click.echo("No token is saved on this computer now.")
