"""What `grade` prints."""

from collections.abc import Iterator
from pathlib import Path

from grader.batch.outputs import Outcome
from grader.notices import abridged, by_kind
from grader.reports.summary import class_summary, grader_errors, headline
from grader.text import counted


def full_log(outcome: Outcome, out: Path) -> Iterator[str]:
    update, dry_run = outcome.update, not outcome.written
    yield from class_summary(update.results)
    yield from outcome.remarks
    for kind, notices in by_kind(outcome.notices).items():
        yield f"{kind.capitalize()} ({len(notices)}):"
        yield from abridged([f"  {notice}" for notice in notices], "in attention.csv")
    if update.reused:
        yield f"{update.reused} unchanged since the last run."
    if moves := [f"  {move.student}, {move.part}: {move}" for move in update.moves]:
        yield "Grades that would move:" if dry_run else "Grades that moved:"
        yield from moves if dry_run else abridged(moves, "in each student's history")
    yield _ending(outcome, out)


def quiet_log(outcome: Outcome, out: Path) -> Iterator[str]:
    """Counts only: no name, no id and no traceback."""
    yield headline(outcome.update.results)
    yield from outcome.remarks
    for kind, notices in by_kind(outcome.notices).items():
        yield f"{kind.capitalize()}: {len(notices)}, in attention.csv"
    if errors := grader_errors(outcome.update.results):
        yield f"{counted(len(errors), 'grader error')}, in errors.txt"
    yield _ending(outcome, out)


def _ending(outcome: Outcome, out: Path) -> str:
    if not outcome.written:
        return "Dry run: nothing was written."
    *most, last = outcome.written
    return f"Wrote {', '.join(most)} and {last} to {out}"
