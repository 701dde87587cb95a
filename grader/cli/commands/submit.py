from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options
from grader.cli.student_command import (
    ASKS_FOR_TOKEN,
    IN_THE_HANDOUT,
    StudentCommand,
    open_notebook_option,
    work_argument,
)
from grader.messages import Message, joined
lazy from grader.sandbox.local import LocalHost
lazy from grader.student.desk import open_desk
lazy from grader.student.hand_in import despite_faults, hand_in
lazy from grader.student.terminal import say, show_report


@click.command(
    "submit",
    StudentCommand,
    about=[
        Message("Check your work, hand it in, and print a receipt."),
        Message(
            "Unfinished work is taken too. If the handout names no server, this writes one zip "
            "file for you to upload. The token is asked for once, or read from GRADER_TOKEN."
        ),
    ],
    examples={
        "grader submit": IN_THE_HANDOUT,
        "grader submit homework.ipynb": Message("just this file, and what it imports"),
    },
    options={
        "--out FILE.zip": Message("Write the zip here, and send nothing."),
        "--login": ASKS_FOR_TOKEN,
        "--no-check": Message("Skip the check, when time is short."),
    },
)
@work_argument
@click.option("--out", type=FILE_TO_WRITE)
@click.option("--login", is_flag=True)
@click.option("--no-check", is_flag=True)
@open_notebook_option
@course_options
def command(
    path: Path,
    out: Path | None,
    login: bool,
    no_check: bool,
    open_notebook: Path | None,
    course: Path,
    assignment: str | None,
) -> None:
    desk = open_desk(path, course, assignment, open_notebook)
    language = desk.public.language
    if no_check:
        say(joined("\n", [Message("The work was not checked."), *desk.gathered.notes]), language)
    else:
        with despite_faults(language), LocalHost() as host:
            show_report(desk.check(host))
    say("\n" + hand_in(desk.public, desk.gathered.files, desk.folder, out, login))
