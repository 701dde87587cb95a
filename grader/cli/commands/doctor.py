import platform
import sys
from pathlib import Path

import click

from grader.cli.options import course_options


@click.command("doctor")
@course_options
def command(course: Path, assignment: str | None) -> None:
    """Try each of the sandbox's guarantees on this host.

    It aims only at files, a process and loopback listeners that it makes itself.
    """
    from grader.sandbox.backends import choose_backend

    click.echo(f"{platform.platform()}, Python {platform.python_version()}")
    backend = choose_backend()
    from grader.sandbox.probes import try_guarantees

    click.echo(f"Sandbox: {backend.name} + seccomp. Student code:")
    broken = 0
    for guarantee, held in try_guarantees(backend):
        broken += not held
        mark = click.style("ok    ", fg="green") if held else click.style("FAILED", fg="red")
        click.echo(f"  {mark}  {guarantee}")
    click.echo(f"{broken} failed: do not grade on this host." if broken else "All guarantees hold.")
    sys.exit(1 if broken else 0)
