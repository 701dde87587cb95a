import json
import shutil

import pytest
from click.testing import CliRunner

from grader.cli import cli


@pytest.fixture(autouse=True)
def own_settings(tmp_path_factory, monkeypatch):
    """No test reads or writes the tokens of whoever runs it."""
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("settings")))
    monkeypatch.delenv("GRADER_TOKEN", raising=False)


def grader(*arguments, **options):
    return CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False, **options)


def released(course, out, *options):
    done = grader("release", "--course", course, "--out", out, *options)
    assert done.exit_code == 0, done.output
    return out


def answer_in_notebook(path, **cells):
    """Replace the starter cell of each named part, as a student would."""
    notebook = json.loads(path.read_bytes())
    for name, code in cells.items():
        (cell,) = (
            cell
            for cell in notebook["cells"]
            if any(line.startswith((f"{name} =", f"def {name}(")) for line in cell["source"])
            and cell["cell_type"] == "code"
        )
        cell["source"] = code.splitlines(keepends=True)
    path.write_text(json.dumps(notebook))


@pytest.fixture(scope="session")
def shipped(tmp_path_factory):
    course = tmp_path_factory.mktemp("shipped")
    assert grader("init", course).exit_code == 0
    return course


@pytest.fixture(scope="session")
def homework_handout(shipped, tmp_path_factory):
    return released(shipped, tmp_path_factory.mktemp("handout"))


@pytest.fixture
def homework(homework_handout, tmp_path, monkeypatch):
    """A student's own copy of the shipped homework, as the current folder."""
    monkeypatch.chdir(shutil.copytree(homework_handout, tmp_path / "homework"))
    return tmp_path / "homework"
