from pathlib import Path

import click

from grader.cli.options import FOLDER, course_options
from grader.text import counted


@click.command("release")
@click.option("--out", type=FOLDER, required=True, metavar="DIR", help="Where to write.")
@click.option("--student", metavar="ID", help="Write this student's handout alone, into DIR.")
@click.option("--each", is_flag=True, help="A folder for each student, even without variants.")
@click.option("--language", metavar="CODE", help="[default: the student's, else the course's]")
@click.option("--redraw", is_flag=True, help="Replace the numbers of an earlier release.")
@course_options
def command(
    out: Path,
    student: str | None,
    each: bool,
    language: str | None,
    redraw: bool,
    course: Path,
    assignment: str | None,
) -> None:
    """Write the handout: starters, a problem sheet and the self-check.

    Where an assignment has variants, each student of roster.csv gets a folder of their own.
    Their numbers are recorded in releases/, and a second release gives them the same ones.

    \b
    Examples:
      grader release --out handout
      grader release --out handout-hu --language hu
      grader release --assignment exam --out exam
      grader release --assignment exam --student s001 --out for-s001
    """
    from grader.course.load import load_assignment, load_course
    from grader.course.releases import RELEASES
    from grader.workflows.release import ReleaseRequest, release

    loaded = load_course(course)
    chosen = load_assignment(loaded, assignment)
    done = release(loaded, chosen, ReleaseRequest(out, student or "", each, language or "", redraw))
    if "" in done.folders:
        click.echo(f"Wrote the handout to {out}.")
    else:
        handouts = counted(len(done.folders), "handout")
        click.echo(f"Wrote {handouts} to {out}, a folder for each student.")
    click.echo(f"Students install {out / done.wheel}, which holds no key. Give them no other copy.")
    click.echo(f"Commit {course / RELEASES / chosen.name}: it records what was handed out.")
    for note in done.notes:
        click.echo(note)
