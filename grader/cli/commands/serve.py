import getpass
import logging
import socket
from pathlib import Path

import click
lazy import uvicorn

from grader.cli.options import FILE_TO_READ, course_options
from grader.errors import GraderError
lazy from grader.course.live import LiveCourse
lazy from grader.course.load import load_assignment
lazy from grader.gradebook.database import open_database
lazy from grader.gradebook.tokens import Role, issue_token
lazy from grader.grading.libraries import require_libraries
lazy from grader.handout.address import is_loopback
lazy from grader.server.app import course_app


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    help="0: any free one.",
)
@click.option("--cert", type=FILE_TO_READ, help="A TLS certificate chain, if no proxy does TLS.")
@click.option("--key", type=FILE_TO_READ, help="Its private key.")
@course_options
def command(
    host: str, port: int, cert: Path | None, key: Path | None, course: Path, assignment: str | None
) -> None:
    """Run the course server: submissions, their grading, and the staff pages.

    It takes every assignment, unless --assignment names one. The link that it prints logs you in
    to the staff pages, until the next start.

    \b
    Examples:
      grader serve
      grader serve --port 8100      # behind a proxy that does TLS
      grader serve --host 0.0.0.0 --port 8443 --cert chain.pem --key key.pem
    """
    if key and not cert:
        raise GraderError("--key needs --cert.")
    logging.basicConfig(format="%(message)s")
    now = (live := LiveCourse(course.resolve())).now()
    served = [one.assignment for one in now.assignments.values()]
    if not (served := [load_assignment(now.course, assignment)] if assignment else served):
        raise GraderError("No assignment could be loaded.")
    for one in served:
        require_libraries(one)
    config = uvicorn.Config(
        course_app(live, assignment),
        access_log=False,  # the staff's link has a token in it
        log_level="warning",
        server_header=False,
        timeout_graceful_shutdown=5,
        ssl_certfile=cert,
        ssl_keyfile=key,
    )
    try:
        config.load()
    except OSError as error:
        raise GraderError(f"The certificate and its key cannot be loaded: {error}") from None
    listener = _listen(host, port)
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    address = f"{'https' if cert else 'http'}://{shown}:{listener.getsockname()[1]}"
    with open_database(now.course.state) as db:
        token = issue_token(db, Role.STAFF, getpass.getuser(), at_start=True)
    click.echo(f"Staff pages: {address}/staff/login?token={token}")
    if now.roster:
        click.echo(f"Taking submissions to {', '.join(one.name for one in served)} at {address}")
    else:
        click.echo("There is no roster.csv, so no student can submit.")
    if not cert and not is_loopback(host):
        click.echo("This is plain HTTP: let only a proxy that does TLS reach it.", err=True)
    try:
        uvicorn.Server(config).run([listener])
    except KeyboardInterrupt:
        click.echo("Stopped.")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = str(error.strerror).partition(" (")[0]
        raise GraderError(f"Cannot listen on {host}:{port}: {cause}. Try --port.") from None
    # Else a reply's second segment waits 40 ms for the acknowledgement of its first.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
