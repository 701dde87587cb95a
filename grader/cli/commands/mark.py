import getpass
from pathlib import Path

import click

from grader.cli.options import course_options
from grader.errors import GraderError
from grader.text import points_text
lazy from grader.course.load import load_assignment, load_course
lazy from grader.gradebook.book import Gradebook
lazy from grader.gradebook.following import changing
lazy from grader.gradebook.marks import Marking, clear_marks, read_points, set_marks
lazy from grader.gradebook.standing import standing_of
lazy from grader.gradebook.students import id_of, student_to_mark
lazy from grader.intake.sources import clean_id
lazy from grader.workflows.default_assignment import to_mark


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
    if clear == (points is not None):
        raise GraderError("Give either POINTS or --clear.")
    author = by or getpass.getuser()
    loaded = load_course(course)
    with (
        Gradebook(load_assignment(loaded, assignment or to_mark(loaded, part))) as book,
        changing(book),
    ):
        key = student_to_mark(book, clean_id(student))
        student, counted = id_of(book, key), standing_of(book, key).counted
        old = counted.marks.get(part) if counted else None
        score = old and points_text(old.score(book.rubric(part), old.max_score))
        if old and old.author != author and not replace:
            raise GraderError(
                f"{old.author} gave {student} {score} on {part} at {old.marked_at[:19]} UTC. "
                "Add --replace to overrule that."
            )
        if points is None:
            clear_marks(book, [key], part, author)
            done = f"Cleared the mark of {student} on {part} in {book.name}."
        else:
            set_marks(book, [key], part, Marking(number := read_points(points), comment), author)
            done = f"Gave {student} {points_text(number)} on {part} in {book.name}"
            done += f", in place of {score}." if old else "."
    click.echo(f"{done}\nRun `grader grade` again to bring the reports up to date.")
