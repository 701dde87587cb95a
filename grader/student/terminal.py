"""Prints for a student."""

import io
import sys

import click

from grader.messages import Message, Words, show, words_of
from grader.student.report import COLOURS, Report


def say(words: Words, language: str = "en") -> None:
    # On Windows, redirected output is in a code page that lacks most mathematical signs.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    click.echo(show(words, language))


def show_report(report: Report) -> None:
    say(report.text(lambda text, status: click.style(text, COLOURS.get(status, "yellow"))))


def what_failed(error: BaseException) -> Words:
    if isinstance(error, KeyboardInterrupt):
        return Message("Interrupted. Run the same command again to go on.")
    if isinstance(error, OSError):
        return Message("A file could not be read or written: `{cause}`", cause=str(error))
    return words_of(error)
