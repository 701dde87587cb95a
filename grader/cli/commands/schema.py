import json

import click


@click.command("schema")
@click.argument("kind", type=click.Choice(["course", "exercise"]))
def command(kind: str) -> None:
    """Print the JSON Schema of grader.yaml or of a spec, for an editor.

    \b
    Example:
      grader schema exercise > exercise.schema.json
    """
    from grader.course import schema

    click.echo(json.dumps(schema.COURSE if kind == "course" else schema.EXERCISE, indent=1))
