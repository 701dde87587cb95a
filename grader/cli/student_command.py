"""A command for students, which gives its help and its errors in the handout's language."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Any

import click

from grader.cli.options import FILE_TO_READ
from grader.errors import GraderError
from grader.messages import Message, Words, show
lazy from grader.student.locate import find_language
lazy from grader.student.terminal import what_failed

IN_THE_HANDOUT = Message("in the handout's folder")
ASKS_FOR_TOKEN = Message("Ask for a token, even if one is saved.")
_COMMON_OPTIONS = {
    "--course DIR": Message("The handout's folder, if you are not in it."),
    "--assignment NAME": Message("In a whole course, the assignment to use."),
    "-h, --help": Message("Show this help."),
}

work_argument = click.argument("path", type=click.Path(path_type=Path), default=".")
# How `grader.student.colab` passes on the notebook that is open in the browser.
open_notebook_option = click.option("--open-notebook", type=FILE_TO_READ, hidden=True)


class StudentCommand(click.Command):
    """`about` has the help's paragraphs, and `examples` a remark on each command line."""

    def __init__(
        self,
        *,
        about: list[Words],
        examples: Mapping[str, Words],
        options: Mapping[str, Words],
        **settings: Any,
    ) -> None:
        super().__init__(**settings)
        self.help = str(about[0])  # for the list of commands
        self.about, self.examples, self.options = about, examples, {**options, **_COMMON_OPTIONS}

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        say = partial(show, language=find_language(Path(), Path()))
        arguments = " ".join(self.collect_usage_pieces(ctx))
        formatter.write_usage(ctx.command_path, arguments, prefix=say(Message("Usage")) + ": ")
        with formatter.indentation():
            for paragraph in self.about:
                formatter.write_paragraph()
                formatter.write_text(say(paragraph))
        sections = {Message("Examples"): self.examples, Message("Options"): self.options}
        for heading, rows in sections.items():
            with formatter.section(say(heading)):
                formatter.write_dl([(typed, say(remark)) for typed, remark in rows.items()])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise
        except (GraderError, OSError, KeyboardInterrupt) as error:
            language = find_language(ctx.params.get("path", Path()), ctx.params["course"])
            click.echo(
                show(Message("Error: {cause}", cause=what_failed(error)), language), err=True
            )
            ctx.exit(2)
