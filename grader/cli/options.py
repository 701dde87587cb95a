"""The options that every command takes."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from grader.spec import Assignment

FOLDER = click.Path(file_okay=False, path_type=Path)
FILE_TO_READ = click.Path(exists=True, dir_okay=False, path_type=Path)
FILE_TO_WRITE = click.Path(dir_okay=False, path_type=Path)


def course_options[Command: Callable[..., Any]](command: Command) -> Command:
    course = click.option(
        "--course", type=FOLDER, default=".", metavar="DIR", help="The course. [default: .]"
    )
    assignment = click.option(
        "--assignment",
        metavar="NAME",
        help="[default: the one that fits, or the first]",
    )
    return course(assignment(command))


def open_assignment(course: Path, name: str | None) -> Assignment:
    from grader.course.load import load_assignment, load_course

    return load_assignment(load_course(course), name)
