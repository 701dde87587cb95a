from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options, open_assignment
from grader.text import points_text


@click.command("gradescope")
@click.option(
    "--out",
    type=FILE_TO_WRITE,
    default="autograder.zip",
    show_default=True,
)
@click.option(
    "--visibility",
    type=click.Choice(["visible", "after_due_date", "after_published"]),
    help="When students see their results. [default: after_published; for practice, visible]",
)
@click.option(
    "--with", "packages", multiple=True, metavar="PACKAGE", help="A further package to install."
)
@course_options
def command(
    out: Path,
    visibility: str | None,
    packages: tuple[str, ...],
    course: Path,
    assignment: str | None,
) -> None:
    """Write an autograder to upload to Gradescope.

    \b
    Examples:
      grader gradescope
      grader gradescope --assignment exam --visibility after_due_date --out exam.zip
    """
    from grader.workflows.autograder_bundle import write_bundle

    loaded = open_assignment(course, assignment)
    visibility = visibility or ("visible" if loaded.settings.get("practice") else "after_published")
    write_bundle(loaded, out, visibility, packages)
    points = points_text(sum(part.points for part in loaded.parts.values()))
    click.echo(f"Wrote {out}. It holds the answers, so give it to Gradescope only.")
    click.echo(f"Set the assignment's autograder points to {points}. Visibility: {visibility}.")
