from dataclasses import replace
from pathlib import Path

import click

from grader.cli.options import FOLDER, course_options
from grader.errors import GraderError
from grader.text import counted


@click.command("release")
@click.option("--out", type=FOLDER, required=True, metavar="DIR", help="Where to write.")
@click.option("--student", metavar="ID", help="Write this student's handout alone, into DIR.")
@click.option("--each", is_flag=True, help="A folder for each student, even without variants.")
@click.option("--language", metavar="CODE", help="[default: the student's, else the course's]")
@course_options
def command(
    out: Path,
    student: str | None,
    each: bool,
    language: str | None,
    course: Path,
    assignment: str | None,
) -> None:
    """Write the handout: starters, a problem sheet and the self-check.

    Where an assignment has variants, each student of roster.csv gets a folder of their own.

    \b
    Examples:
      grader release --out handout
      grader release --out handout-hu --language hu
      grader release --assignment exam --out exam
      grader release --assignment exam --student s001 --out for-s001
    """
    from grader.course.load import load_assignment, load_course
    from grader.course.papers import Papers
    from grader.course.roster import ROSTER, Student, load_roster
    from grader.handout.release import EVERYONE, release
    from grader.intake.sources import clean_id
    from grader.reports.feedback import file_stem

    loaded = load_course(course)
    papers = Papers(load_assignment(loaded, assignment))
    roster = load_roster(loaded.root)
    if student:
        found = roster.find(student) if roster else Student(clean_id(student))
        if found is None:
            raise GraderError(f"{ROSTER} has no student '{student}'.")
        folders = {"": found}
    elif each or papers.varies:
        if not roster:
            raise GraderError(
                f"Each student gets their own handout of {papers.assignment.name}. List them in "
                f"{ROSTER}, under a first line that says id, or name one with --student."
            )
        folders = {file_stem(one.id): one for one in roster}
    else:
        folders = {"": EVERYONE}
    if language:
        folders = {name: replace(one, language=language) for name, one in folders.items()}
    wheel = release(loaded, papers, out, folders)
    if "" in folders:
        click.echo(f"Wrote the handout to {out}.")
    else:
        click.echo(f"Wrote {counted(len(folders), 'handout')} to {out}, a folder for each student.")
    click.echo(f"Students install {out / wheel}, which holds no key. Give them no other copy.")
