from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.text import points_text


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
    from grader.course.roster import id_key, load_roster
    from grader.server.attempts import all_attempts, file_of
    from grader.server.store import Store

    loaded = open_assignment(course, assignment)
    listed = load_roster(loaded.root).find(student or "")
    wanted = student and id_key(listed.id if listed else student)
    with Store(loaded.state) as store:
        lines = [
            f"{owner}  {one.number:>3}  {one.time:%Y-%m-%d %H:%M:%S} UTC  "
            f"{'queued' if one.score is None else points_text(one.score):>7}  "
            f"{course / file_of(store, one.digest).relative_to(loaded.root)}"
            for owner, attempts in all_attempts(store, loaded.name).items()
            if wanted in (None, id_key(owner))
            for one in attempts
        ]
    click.echo("\n".join(lines) or "No attempts.")
