"""`grader.check()` and `grader.submit()` in Colab, whose Python is older than the grader needs.

This module and `grader/__init__.py` alone run on that Python. uv runs the real command on its own.
"""

import json
import os
import shlex
import sys
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

Location = str | os.PathLike[str]


@dataclass
class Checked:
    ok: bool

    def _ipython_display_(self) -> None:
        """The command has printed its report."""


def check(path: Location = ".", *, course: Location = ".") -> Checked:
    """Check the open notebook, or the file or folder that is named. `.ok` tells how it went."""
    return Checked(_run(["check"], Path(path), Path(course)) == 0)


def submit(path: Location = ".", *, course: Location = ".", login: bool = False) -> None:
    """Check the work and hand it in, as `grader submit` does. `login` asks for a new token."""
    _run(["submit", *["--login"] * login], Path(path), Path(course))


def _run(arguments: list[str], path: Path, course: Path) -> int:
    shell = sys.modules["IPython"].get_ipython()
    command = [*_launcher(path, course), *arguments, str(path), "--course", str(course)]
    with tempfile.TemporaryDirectory() as folder:
        if path.resolve() == Path.cwd().resolve():
            notebook = Path(folder, "open.ipynb")
            notebook.write_text(_open_notebook(), "utf-8")
            command += ["--open-notebook", str(notebook)]
        shell.system(shlex.join(command))  # as `!` does, which lets the student type a token
    return int(shell.user_ns["_exit_code"])


def _launcher(path: Path, course: Path) -> list[str]:
    installed = metadata.distribution("exercise-grader")
    wheel = json.loads(installed.read_text("direct_url.json") or "")["url"]
    python = installed.metadata["Requires-Python"].removeprefix(">=")
    libraries = (f"--with={library}" for library in _libraries(path, course))
    uv = [sys.executable, "-m", "uv", "tool", "run", "--quiet"]
    return [*uv, "--python", python, "--from", wheel, *libraries, "grader"]


def _libraries(path: Path, course: Path) -> list[str]:
    for folder in (course, path, *path.resolve().parents):
        with suppress(
            OSError, ValueError, TypeError, LookupError
        ):  # the command says what is wrong
            return list(json.loads((folder / "grader-handout.json").read_bytes())["libraries"])
    return []


def _open_notebook() -> str:
    """Colab keeps it in the browser, not on the machine that runs it. Empty if none came."""
    reply = sys.modules["google.colab"]._message.blocking_request(
        "get_ipynb", request="", timeout_sec=60
    )
    return json.dumps(reply["ipynb"]) if isinstance(reply, dict) and "ipynb" in reply else ""
