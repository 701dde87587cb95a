import getpass
import socket
from pathlib import Path

import click

from grader.cli.options import course_options


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8000, show_default=True)
@course_options
def command(host: str, port: int, course: Path, assignment: str | None) -> None:
    """Run the course server."""
    import uvicorn

    from grader.course.load import load_course
    from grader.server.app import course_app
    from grader.server.store import Store
    from grader.server.tokens import Role, issue_token

    loaded = load_course(course)
    listener = socket.create_server((host, port))
    address = f"http://{host}:{listener.getsockname()[1]}"
    with Store(loaded.state) as store:
        token = issue_token(store, Role.STAFF, getpass.getuser(), at_start=True)
        click.echo(f"Staff pages: {address}/staff/login?token={token}")
        config = uvicorn.Config(course_app(loaded), access_log=False, log_level="warning")
        uvicorn.Server(config).run([listener])
