import sys
from pathlib import Path

import click

from grader.cli.options import course_options


@click.command("check")
@click.argument("path", type=click.Path(exists=True, path_type=Path), default=".")
@course_options
def command(path: Path, course: Path, assignment: str | None) -> None:
    """Try your work on the public examples, and see how each answer is read.

    It has no key, so it cannot say whether a number or a choice is right. It runs your code on
    this computer, unconfined. The exit status is 1 if anything fails or is still blank.

    \b
    Examples:
      grader check                  # in the handout's folder
      grader check homework.ipynb   # just this file
      grader check ~/my-work --course ~/handout
    """
    from grader.sandbox.local import LocalHost
    from grader.student.desk import open_desk
    from grader.student.terminal import show_report

    with LocalHost() as host:
        report = open_desk(path, course, assignment).check(host)
    show_report(report)
    sys.exit(0 if report.ok else 1)
