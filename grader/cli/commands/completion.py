from pathlib import Path

import click
from click.shell_completion import get_completion_class

from grader.cli.options import course_options


@click.command("completion")
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@course_options
def command(shell: str, course: Path, assignment: str | None) -> None:
    """Print the script that makes Tab complete commands and options.

    \b
    Examples:
      grader completion bash >> ~/.bashrc
      grader completion zsh >> ~/.zshrc
      grader completion fish > ~/.config/fish/completions/grader.fish
    """
    kind = get_completion_class(shell)
    assert kind is not None
    root = click.get_current_context().find_root().command
    click.echo(kind(root, {}, "grader", "_GRADER_COMPLETE").source())
