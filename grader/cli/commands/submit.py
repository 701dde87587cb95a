from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options


@click.command("submit")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@click.option(
    "--out",
    type=FILE_TO_WRITE,
    metavar="FILE.zip",
    help="Write the zip here, and send nothing.",
)
@click.option("--login", is_flag=True, help="Ask for a token, even if one is saved.")
@click.option("--no-check", is_flag=True, help="Skip the check, when time is short.")
@course_options
def command(
    path: Path, out: Path | None, login: bool, no_check: bool, course: Path, assignment: str | None
) -> None:
    """Check your work, hand it in, and print a receipt.

    Unfinished work is taken too. If the handout names no server, this writes one zip file for
    you to upload. The token is asked for once, or read from GRADER_TOKEN.

    \b
    Examples:
      grader submit                 # in the handout's folder
      grader submit homework.ipynb  # just this file, and what it imports
      grader submit --out mine.zip
    """
    from grader.sandbox.local import LocalHost
    from grader.student.desk import open_desk
    from grader.student.hand_in import despite_faults, hand_in
    from grader.student.terminal import say, show_report

    desk = open_desk(path, course, assignment)
    if no_check:
        say("\n".join(["The work was not checked.", *desk.gathered.notes]))
    else:
        with despite_faults(), LocalHost() as host:
            show_report(desk.check(host))
    say("\n" + hand_in(desk.public, desk.gathered.files, desk.folder, out, login))
