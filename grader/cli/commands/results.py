from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options
from grader.errors import GraderError, errors_in
from grader.messages import Message, show


@click.command("results")
@click.option(
    "--out",
    type=FILE_TO_WRITE,
    metavar="FILE.html",
    help="Where the feedback page goes. [default: ASSIGNMENT-feedback.html]",
)
@click.option("--login", is_flag=True, help="Ask for a token, even if one is saved.")
@course_options
def command(out: Path | None, login: bool, course: Path, assignment: str | None) -> None:
    """List your attempts and, once they are published, your score and feedback.

    \b
    Examples:
      grader results                # in the handout's folder
      grader results --out feedback.html
    """
    from grader.student.account import open_account
    from grader.student.locate import find_course
    from grader.student.standing import standing_text
    from grader.student.terminal import say

    public, folder = find_course(Path(), course, assignment)
    with errors_in(public.language):
        if not public.server:
            raise GraderError(
                Message("This handout names no server. Results come where you uploaded the work.")
            )
        if out and out.suffix.lower() not in (".html", ".htm"):
            raise GraderError(Message("{file} must be a name that ends in .html.", file=str(out)))
        with open_account(public, folder, login) as account:
            standing = account.request(account.client.standing)
            say(standing_text(standing, public.language))
            if standing["result"]:
                out = out or Path(f"{public.assignment}-feedback.html")
                _write_page(out, account.request(account.client.feedback))
                wrote = Message("Wrote the feedback page to {file}", file=str(out))
                say(show(wrote, public.language))


def _write_page(path: Path, page: bytes) -> None:
    if path.exists() and not _is_feedback_page(path.read_bytes()):
        raise GraderError(
            Message("{file} exists, and is not a feedback page. Move it away.", file=str(path))
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page)


def _is_feedback_page(page: bytes) -> bool:
    return b"default-src 'none'" in page and b".total{" in page
