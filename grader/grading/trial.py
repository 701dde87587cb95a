"""A sandbox for the author's own code, where a type has to run that as it would a student's."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from grader.course.papers import Paper
from grader.sandbox.process import Starter
from grader.spec import Assignment
lazy from grader.sandbox.host import Sandbox
lazy from grader.sandbox.local import LocalHost


@contextmanager
def trial_sandbox(assignment: Assignment, paper: Paper) -> Iterator[Starter | None]:
    """None if no part needs one. The run's own sandbox must stay unused until workers fork."""
    if not any(item.judge.runs_reference for item in paper):
        yield None
    elif sys.platform == "linux":
        with Sandbox([assignment.root.resolve()], assignment.data_files) as sandbox:
            yield sandbox.start
    else:
        with LocalHost() as host:
            yield host.start


def prepare(paper: Paper, start: Starter | None) -> None:
    for item in paper:
        if start and item.judge.runs_reference:
            item.judge.prepare(start)
