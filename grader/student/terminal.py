"""Prints for a student."""

import io
import sys

import click

from grader.student.report import COLOURS, Report


def say(text: str) -> None:
    # On Windows, redirected output is in a code page that lacks most mathematical signs.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    click.echo(text)


def show_report(report: Report) -> None:
    say(report.text(lambda text, status: click.style(text, COLOURS.get(status, "yellow"))))
