"""An automated exercise grader.

A course's references import the authoring names; a student's notebook calls `check` and `submit`.
"""

from typing import TYPE_CHECKING, Any

from grader.authoring import (
    alternative,
    cases,
    data,
    examples,
    follows,
    hint,
    mistake,
    plot,
    rule,
    solution,
)

if TYPE_CHECKING:
    from grader.student.notebook import check, submit

__all__ = [
    "alternative",
    "cases",
    "check",
    "data",
    "examples",
    "follows",
    "hint",
    "mistake",
    "plot",
    "rule",
    "solution",
    "submit",
]


def __getattr__(name: str) -> Any:
    if name not in ("check", "submit"):
        raise AttributeError(f"module 'grader' has no attribute '{name}'")
    from grader.student import notebook

    return getattr(notebook, name)
