import os
import shutil
from pathlib import Path

import click

from grader.cli.options import FOLDER, course_options
from grader.errors import GraderError

_FOLDERS = ("exercises", "reference_solutions", "submissions")


@click.command("init")
@click.argument("folder", metavar="DIR", type=FOLDER)
@course_options
def command(folder: Path, course: Path, assignment: str | None) -> None:
    """Start a course from the shipped one, with a fresh secret.

    \b
    Example:
      grader init my-course && cd my-course && grader grade submissions
    """
    from grader.course.releases import RELEASES
    from grader.course.secret import SECRET, write_secret
    from grader.importing.draft import IGNORED
    from grader.reports.written import refuse_handout_folder

    package = Path(__file__).parents[2]
    # A wheel carries the course; a checkout has it beside the package.
    shipped = (
        package / "shipped_course" if (package / "shipped_course").is_dir() else package.parent
    )
    refuse_handout_folder(folder)
    for name in ("grader.yaml", RELEASES, *_FOLDERS):
        if os.path.lexists(folder / name):
            raise GraderError(f"{folder / name} already exists. Choose a new folder.")
    for name in _FOLDERS:
        unwanted = shutil.ignore_patterns("__pycache__", Path(SECRET).name)
        shutil.copytree(shipped / name, folder / name, ignore=unwanted)
    shutil.copyfile(shipped / "grader.yaml", folder / "grader.yaml")
    with (folder / ".gitignore").open("a") as ignored:
        ignored.write("\n".join(["", *IGNORED, ""]))
    write_secret(folder)
    click.echo(f"Started a course in {folder}. Keep reference_solutions/ from students.")
    click.echo("In that folder, try: grader grade submissions")
