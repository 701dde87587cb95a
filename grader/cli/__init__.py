"""The `grader` command. Each module of `commands` is one subcommand, imported when it is used."""

import gc
import importlib
import os
import pkgutil
import sqlite3
import sys
from typing import Any

import click

from grader.cli import commands
from grader.errors import GraderError


class _CannotRun(click.ClickException):
    exit_code = 2


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [module.name for module in pkgutil.iter_modules(commands.__path__)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (GraderError, OSError) as error:
            raise _CannotRun(str(error)) from error
        except sqlite3.Error as error:
            raise _CannotRun(f"The database in .grader failed: {error}.") from error
        except KeyboardInterrupt:
            raise _CannotRun("Interrupted. Run the same command again to go on.") from None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="exercise-grader")
def cli() -> None:
    """Grade functions, notebooks, numbers, proofs and choices.

    Exit status: 0 done; 1 done, but something needs attention; 2 could not run.
    """


def main() -> None:
    # Before NumPy loads: the cores are shared out by process, and fork dislikes threads.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Jupyter installs this; jsonschema would spend seconds importing it for checks we never use.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    gc.set_threshold(50_000)  # imports make many objects and next to no garbage
    try:
        cli(prog_name="grader")
    finally:
        gc.freeze()  # the exit need not search the heap
