import os
from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options
from grader.errors import GraderError
from grader.text import counted
lazy from grader.course.load import load_course
lazy from grader.course.roster import load_roster
lazy from grader.gradebook.database import open_database
lazy from grader.gradebook.tokens import Role, holders
lazy from grader.server.enrol import issue_to_staff, issue_to_students, revoke_all


@click.group("tokens")
def command() -> None:
    """Issue, list and revoke the server's tokens. Only their hashes are kept.

    \b
    Examples:
      grader tokens issue --out tokens.csv   # for everyone on the roster who never had one
      grader tokens issue s001               # a new one; the old one stops working
      grader tokens issue --staff "Ada Nagy"
      grader tokens revoke s001
    """


@command.command("issue")
@click.argument("names", nargs=-1, metavar="[STUDENT]...")
@click.option("--staff", is_flag=True, help="The names are those of members of staff.")
@click.option(
    "--out",
    type=FILE_TO_WRITE,
    metavar="FILE",
    help="A new CSV file, for a mail merge. [default: print it]",
)
@course_options
def issue(
    names: tuple[str, ...], staff: bool, out: Path | None, course: Path, assignment: str | None
) -> None:
    """Make tokens, which are shown this once.

    \b
    Example:
      grader tokens issue --out tokens.csv
    """
    loaded = load_course(course)
    if out and out.exists():
        raise GraderError(f"{out} exists, and may hold tokens not yet sent. Choose a new name.")
    # A token that could not be written out is never issued.
    with open_database(loaded.state) as db, db.transaction():
        if staff:
            count, text = issue_to_staff(db, names, loaded.settings.get("server", {}).get("url"))
        else:
            count, text = issue_to_students(db, load_roster(loaded.root), names)
        if count and out:
            with open(os.open(out, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
                file.write(text.encode("utf-8" if text.isascii() else "utf-8-sig"))
        elif count:
            click.echo(text, nl=False)
    where = f" Send each its owner, then delete {out}." if out else ""
    done = f"Issued {counted(count, 'token')}.{where}"
    click.echo(done if count else "Everyone on the roster has been given a token.", err=True)


@command.command("revoke")
@click.argument("names", nargs=-1, required=True, metavar="STUDENT...")
@click.option("--staff", is_flag=True, help="The names are those of members of staff.")
@course_options
def revoke(names: tuple[str, ...], staff: bool, course: Path, assignment: str | None) -> None:
    """End tokens at once. The attempts made with them are kept.

    \b
    Example:
      grader tokens revoke s001 s002
    """
    loaded = load_course(course)
    with open_database(loaded.state) as db:
        role = Role.STAFF if staff else Role.STUDENT
        count = revoke_all(db, load_roster(loaded.root), role, names)
    click.echo(f"Revoked {counted(count, 'token')}.")


@command.command("list")
@course_options
def list_(course: Path, assignment: str | None) -> None:
    """Show who was given a token, and whether it still works.

    \b
    Example:
      grader tokens list
    """
    with open_database(load_course(course).state) as db:
        for holder, works in holders(db).items():
            click.echo(f"{holder.role:<8} {'active' if works else 'revoked':<8} {holder.owner}")
