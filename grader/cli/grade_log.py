"""What `grade` prints."""

from collections.abc import Iterator
from pathlib import Path

from grader.notices import abridged, by_kind
from grader.reports.summary import grader_errors, headline, part_lines
from grader.text import counted
from grader.workflows.outputs import RunReport


def full_log(report: RunReport, out: Path) -> Iterator[str]:
    dry_run = not report.written
    yield headline(report.results)
    yield from part_lines(report.statistics)
    yield from report.remarks
    for kind, notices in by_kind(report.notices).items():
        yield f"{kind.capitalize()} ({len(notices)}):"
        yield from abridged([f"  {notice}" for notice in notices], "in attention.csv")
    if report.reused:
        yield f"{report.reused} unchanged since the last run."
    if moves := [f"  {move.student}, {move.part}: {move}" for move in report.moves]:
        yield "Grades that would move:" if dry_run else "Grades that moved:"
        yield from moves if dry_run else abridged(moves, "in each student's history")
    yield _ending(report, out)


def quiet_log(report: RunReport, out: Path) -> Iterator[str]:
    """Counts only: no name, no id and no traceback."""
    yield headline(report.results)
    yield from report.remarks
    for kind, notices in by_kind(report.notices).items():
        yield f"{kind.capitalize()}: {len(notices)}, in attention.csv"
    if errors := grader_errors(report.results):
        yield f"{counted(len(errors), 'grader error')}, in errors.txt"
    yield _ending(report, out)


def _ending(report: RunReport, out: Path) -> str:
    if not report.written:
        return "Dry run: nothing was written."
    *most, last = report.written
    return f"Wrote {', '.join(most)} and {last} to {out}"
