"""An automated exercise grader.

A course's references import the authoring names; a student's notebook calls `check` and `submit`.
"""

import importlib
import sys
from typing import TYPE_CHECKING, Any

if sys.version_info >= (3, 15):  # noqa: UP036 - Colab's older Python imports this file too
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
    front = "colab" if "google.colab" in sys.modules else "notebook"
    return getattr(importlib.import_module(f"grader.student.{front}"), name)
