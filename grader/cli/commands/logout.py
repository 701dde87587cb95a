from pathlib import Path

import click

from grader.cli.options import course_options
from grader.cli.student_command import StudentCommand
from grader.messages import Message
lazy from grader.student.locate import find_language
lazy from grader.student.terminal import say
lazy from grader.student.tokens import forget_tokens


@click.command(
    "logout",
    StudentCommand,
    about=[Message("Forget the tokens saved on this computer, as you should on a shared one.")],
    examples={"grader logout": ""},
    options={},
)
@course_options
def command(course: Path, assignment: str | None) -> None:
    forget_tokens()
    say(Message("No token is saved on this computer now."), find_language(Path(), course))
