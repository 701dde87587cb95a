"""`grader.check()` and `grader.submit()`, for a notebook cell."""

import importlib
import json
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.errors import GraderError, errors_in
from grader.messages import Message, Words, sentences

if TYPE_CHECKING:
    from grader.student.desk import Desk
    from grader.student.report import Report

Location = str | os.PathLike[str]


class CannotRun(GraderError):
    def _render_traceback_(self) -> list[str]:
        """IPython shows this in place of a traceback through the grader."""
        return [str(self)]


def check(path: Location = ".", *, course: Location = ".") -> Report:
    """Check the work in a file or folder, as `grader check` does. `.ok` tells how it went."""
    from grader.sandbox.local import LocalHost

    with _briefly(), LocalHost() as host:
        desk, unsaved = _open(Path(path), Path(course))
        report = replace(desk.check(host), unsaved=unsaved)
    if _shell() is None:
        print(report)
    return report


def submit(path: Location = ".", *, course: Location = ".", login: bool = False) -> None:
    """Check the work and hand it in, as `grader submit` does. `login` asks for a new token."""
    from grader.sandbox.local import LocalHost
    from grader.student.hand_in import despite_faults, hand_in

    show = importlib.import_module("IPython.display").display if _shell() else print
    with _briefly():
        desk, unsaved = _open(Path(path), Path(course))
        with errors_in(desk.public.language):
            if unsaved:
                raise GraderError(sentences(Message("Nothing was handed in."), unsaved))
            with despite_faults(), LocalHost() as host:
                show(desk.check(host))
            print(hand_in(desk.public, desk.gathered.files, desk.folder, login=login))


@contextmanager
def _briefly() -> Iterator[None]:
    try:
        yield
    except (GraderError, OSError) as error:
        raise CannotRun(str(error)) from None


def _shell() -> Any:
    return sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None


def _open(path: Path, course: Path) -> tuple[Desk, Words]:
    """Return the work, and a warning if the notebook on screen has answers that it lacks."""
    from grader.student.desk import open_desk
    from grader.student.locate import find_course

    is_here = path.resolve() == Path.cwd().resolve()
    if is_here and "google.colab" in sys.modules:
        with errors_in(find_course(path, course, None)[0].language):
            return open_desk(path, course, None, _colab_notebook()), ""
    desk = open_desk(path, course, None)
    if hasattr(_shell(), "kernel") and (is_here or path.suffix == ".ipynb"):
        return desk, _unsaved(desk, _shell().history_manager.input_hist_raw)
    return desk, ""


def _colab_notebook() -> bytes:
    """Colab keeps the notebook in the browser, not on the machine that runs it."""
    from google.colab import _message  # type: ignore[import-not-found]

    reply = _message.blocking_request("get_ipynb", request="", timeout_sec=60)
    if not isinstance(reply, dict) or "ipynb" not in reply:
        raise GraderError(
            Message(
                "Colab did not hand over the notebook. Try again; or download it, upload it as a "
                'file, and give its name: grader.check("my.ipynb").'
            )
        )
    return json.dumps(reply["ipynb"]).encode()


def _unsaved(desk: Desk, cells_run: list[str]) -> Words:
    """Only the saved file can be handed in, so say when the kernel has seen a newer answer."""
    from grader.intake.notebooks import UnreadableFile, code_cells
    from grader.text import decode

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
