"""`grader.check()` and `grader.submit()`, for a notebook cell."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

lazy from IPython.display import display

from grader.errors import GraderError
from grader.messages import Message, Words, sentences, show
from grader.student.colab import Location
lazy from grader.intake.notebooks import UnreadableFile, code_cells
lazy from grader.sandbox.local import LocalHost
lazy from grader.student.desk import Desk, open_desk
lazy from grader.student.hand_in import despite_faults, hand_in
lazy from grader.student.locate import find_language
lazy from grader.student.report import Report
lazy from grader.student.terminal import what_failed
lazy from grader.text import decode


class CannotRun(GraderError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the grader."""
        return [str(self)]


def check(path: Location = ".", *, course: Location = ".") -> Report:
    """Check the work in a file or folder, as `grader check` does. `.ok` tells how it went."""
    with _briefly(Path(path), Path(course)), LocalHost() as host:
        desk, unsaved = _open(Path(path), Path(course))
        report = replace(desk.check(host), unsaved=unsaved)
    if _shell() is None:
        print(report)
    return report


def submit(path: Location = ".", *, course: Location = ".", login: bool = False) -> None:
    """Check the work and hand it in, as `grader submit` does. `login` asks for a new token."""
    with _briefly(Path(path), Path(course)):
        desk, unsaved = _open(Path(path), Path(course))
        if unsaved:
            raise GraderError(sentences(Message("Nothing was handed in."), unsaved))
        with despite_faults(desk.public.language), LocalHost() as host:
            (display if _shell() else print)(desk.check(host))
        print(hand_in(desk.public, desk.gathered.files, desk.folder, login=login))


@contextmanager
def _briefly(path: Path, course: Path) -> Iterator[None]:
    try:
        yield
    except (GraderError, OSError) as error:
        raise CannotRun(show(what_failed(error), find_language(path, course))) from None


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _open(path: Path, course: Path) -> tuple[Desk, Words]:
    """Return the work, and a warning if the notebook on screen has answers that it lacks."""
    desk = open_desk(path, course, None)
    is_here = path.resolve() == Path.cwd().resolve()
    if hasattr(_shell(), "kernel") and (is_here or path.suffix == ".ipynb"):
        return desk, _unsaved(desk, _shell().history_manager.input_hist_raw)
    return desk, ""


def _unsaved(desk: Desk, cells_run: list[str]) -> Words:
    """Only the saved file can be handed in, so say when the kernel has seen a newer answer."""
    saved: set[str] = set()
    for content in desk.gathered.files.values():
        with suppress(UnreadableFile):
            saved.update(source.strip() for source in code_cells(decode(content)).values())
    names = []
    for name in desk.public.parts:
        answers = re.compile(rf"(?m)^(def\s+{name}\b|{name}\s*=(?!=|\s*\.\.\.))")
        last = next((cell for cell in reversed(cells_run) if answers.search(cell)), None)
        if last is not None and last.strip() not in saved:
            names.append(name)
    if not names:
        return ""
    return Message(
        "The cell that you last ran for {parts} is not in the saved notebook. "
        "Save it (Ctrl+S) and try again. If you have since changed or deleted that cell, "
        "restart the kernel first.",
        parts=", ".join(names),
    )
