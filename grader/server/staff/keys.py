"""The right answers that the marking pages show."""

import threading

from grader.course.papers import Papers
from grader.spec import Exercise

# A running reference has the process's import path and standard output to itself.
RUNNING_REFERENCES = threading.Lock()


def key_of(papers: Papers, exercise: Exercise, part: str, variant_id: str) -> str:
    """The right value as text, if there is just one."""
    with RUNNING_REFERENCES:
        items = papers.items_for(exercise, variant_id)
    return next(item.judge for item in items if item.part.name == part).shown_key()
