import sys
from pathlib import Path

import click

from grader.cli.options import course_options
from grader.cli.student_command import (
    IN_THE_HANDOUT,
    StudentCommand,
    open_notebook_option,
    work_argument,
)
from grader.messages import Message
lazy from grader.sandbox.local import LocalHost
lazy from grader.student.desk import open_desk
lazy from grader.student.terminal import show_report


@click.command(
    "check",
    StudentCommand,
    about=[
        Message("Try your work on the public examples, and see how each answer is read."),
        Message(
            "It has no key, so it cannot say whether a number or a choice is right. It runs your "
            "code on this computer, unconfined. The exit status is 1 if anything fails or is "
            "still blank."
        ),
    ],
    examples={
        "grader check": IN_THE_HANDOUT,
        "grader check homework.ipynb": Message("just this file, and what it imports"),
    },
    options={},
)
@work_argument
@open_notebook_option
@course_options
def command(path: Path, open_notebook: Path | None, course: Path, assignment: str | None) -> None:
    with LocalHost() as host:
        report = open_desk(path, course, assignment, open_notebook).check(host)
    show_report(report)
    sys.exit(0 if report.ok else 1)
