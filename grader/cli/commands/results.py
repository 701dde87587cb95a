from pathlib import Path

import click

from grader.cli.options import FILE_TO_WRITE, course_options
from grader.cli.student_command import ASKS_FOR_TOKEN, IN_THE_HANDOUT, StudentCommand
from grader.errors import GraderError
from grader.messages import Message
lazy from grader.student.account import open_account
lazy from grader.student.locate import find_course
lazy from grader.student.standing import standing_text
lazy from grader.student.terminal import say


@click.command(
    "results",
    StudentCommand,
    about=[Message("List your attempts and, once they are published, your score and feedback.")],
    examples={"grader results": IN_THE_HANDOUT, "grader results --out feedback.html": ""},
    options={
        "--out FILE.html": Message("Where the feedback page goes."),
        "--login": ASKS_FOR_TOKEN,
    },
)
@click.option("--out", type=FILE_TO_WRITE)
@click.option("--login", is_flag=True)
@course_options
def command(out: Path | None, login: bool, course: Path, assignment: str | None) -> None:
    public, folder = find_course(Path(), course, assignment)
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
            say(Message("Wrote the feedback page to {file}", file=str(out)), public.language)


def _write_page(path: Path, page: bytes) -> None:
    if path.exists() and not _is_feedback_page(path.read_bytes()):
        raise GraderError(
            Message("{file} exists, and is not a feedback page. Move it away.", file=str(path))
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(page)


def _is_feedback_page(page: bytes) -> bool:
    return b"default-src 'none'" in page and b".total{" in page
