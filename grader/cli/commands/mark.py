import getpass
from pathlib import Path

import click

from grader.cli.options import course_options, open_assignment
from grader.errors import GraderError
from grader.text import points_text


@click.command("mark")
@click.argument("student")
@click.argument("part")
@click.argument("points", required=False)
@click.option("--comment", default="", help="Shown to the student.")
@click.option("--clear", is_flag=True, help="Go back to the automatic result.")
@click.option("--by", metavar="NAME", help="Who marks. [default: your login name]")
@click.option("--replace", is_flag=True, help="Even if someone else gave the present mark.")
@course_options
def command(
    student: str,
    part: str,
    points: str | None,
    comment: str,
    clear: bool,
    by: str | None,
    replace: bool,
    course: Path,
    assignment: str | None,
) -> None:
    """Set or clear a manual mark. It survives every regrade.

    \b
    Examples:
      grader mark s001 g_045 0.5 --comment "Right method."
      grader mark s001 g_045 --clear
    """
    from grader.course.roster import load_roster
    from grader.gradebook.book import Gradebook
    from grader.gradebook.database import transaction
    from grader.gradebook.identities import id_to_mark
    from grader.gradebook.marks import clear_mark, marks_of, read_points, set_mark
    from grader.gradebook.rubric import rubric_of
    from grader.intake.sources import clean_id

    if clear == (points is not None):
        raise GraderError("Give either POINTS or --clear.")
    author = by or getpass.getuser()
    with Gradebook(open_assignment(course, assignment)) as book, transaction(book.db):
        student = id_to_mark(book, load_roster(book.assignment.root), clean_id(student))
        if (old := marks_of(book, student).get(part)) and old.author != author and not replace:
            score = old.score(rubric_of(book.db, book.assignment, part), old.max_score)
            raise GraderError(
                f"{old.author} gave {student} {points_text(score)} on {part} at {old.marked_at}. "
                "Add --replace to overrule that."
            )
        if points is None:
            clear_mark(book, student, part, author)
            done = f"Cleared the mark of {student} on {part}."
        else:
            set_mark(book, student, part, number := read_points(points), author, comment)
            done = f"Gave {student} {points_text(number)} on {part}."
    click.echo(f"{done}\nRun `grader grade` again to bring the reports up to date.")
