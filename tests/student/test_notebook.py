"""`grader.check()` and `grader.submit()` in a cell."""

import ast
import json
import subprocess
import sys
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

from tests.courses import DEMO_ANSWERS, ROOT, make_course, notebook, write
from tests.student.conftest import answer_in_notebook, released


@pytest.fixture
def work(tmp_path, monkeypatch):
    course = make_course(tmp_path / "course", settings="libraries: [numpy]")
    monkeypatch.chdir(released(course, tmp_path / "work"))
    return tmp_path / "work"


def test_in_a_real_kernel_it_draws_a_table_and_notices_unsaved_answers(work, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(work.parent / "ipython"))
    largest = "def largest(items):\n    return max(items)"
    answer_in_notebook(work / "homework.ipynb", largest=largest, third="third = 0.333")
    open_notebook = nbformat.read(work / "homework.ipynb", 4)
    later = ["grader.submit()", "third = 0.5", "grader.check()", "grader.submit()"]
    open_notebook.cells += map(nbformat.v4.new_code_cell, later)
    ipc = {"KernelManager": {"transport": "ipc"}}
    client = NotebookClient(open_notebook, allow_errors=True, config=Config(ipc))
    saved, submitted, _, unsaved, refused = (cell.outputs for cell in client.execute().cells[-5:])
    (table,) = saved
    assert "<table" in table.data["text/html"] and "read as 0.333" in table.data["text/html"]
    assert "Nothing is blank or failing" in table.data["text/plain"]
    assert "Packed" in submitted[-1].text
    assert "last ran for third is not in the saved notebook" in unsaved[0].data["text/html"]
    assert "Not finished" in unsaved[0].data["text/plain"]
    (message,) = refused[0].traceback
    assert message.startswith("Nothing was handed in.")


@pytest.fixture
def colab(work, monkeypatch):
    """Stand-ins for Colab's module and for uv, around the students' wheel in a real IPython."""
    stand_ins = {
        "google/colab.py": """
            import json, pathlib, types
            reply = lambda *a, **k: json.loads(pathlib.Path("../reply.json").read_text())
            _message = types.SimpleNamespace(blocking_request=reply)
        """,
        "uv.py": """
            import sys
            from grader.cli import cli
            at = sys.argv.index("grader")
            print("uv", *sys.argv[1:at])
            cli(sys.argv[at + 1 :])
        """,
    }
    packages = write(work.parent / "packages", stand_ins)
    pip = "-m pip install --no-deps --ignore-requires-python --no-index --no-compile --target"
    subprocess.run([sys.executable, *pip.split(), packages, *work.glob("*.whl")], check=True)
    monkeypatch.setenv("PYTHONPATH", str(packages))
    monkeypatch.setenv("IPYTHONDIR", str(work.parent / "ipython"))

    def run_cell(code, reply):
        (work.parent / "reply.json").write_text(json.dumps(reply))
        cell = f"import google.colab, grader\n{code}"
        command = [sys.executable, "-m", "IPython", "-c", cell]
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout

    return run_cell


def test_in_colab_uv_runs_the_wheel_on_the_open_notebook(work, colab):
    (work / "uploaded earlier.ipynb").write_text(notebook("third = 7"))
    (wheel,) = work.glob("*.whl")
    reply = {"ipynb": json.loads(notebook(DEMO_ANSWERS))}
    said = colab("print('ok:', grader.check().ok)\ngrader.submit()", reply)
    assert f"--python 3.15 --from {wheel.as_uri()} --with=numpy" in said and "ok: True" in said
    with zipfile.ZipFile("homework-submission.zip") as packed:
        assert packed.namelist() == ["homework.ipynb", "grader-submission.json"]
        assert b"third = 0.333" in packed.read("homework.ipynb")
    assert "ok: False" in colab("print('ok:', grader.check().ok)", None)


def test_what_colab_runs_itself_suits_its_python():
    for name in ("__init__.py", "student/__init__.py", "student/colab.py"):
        tree = ast.parse((ROOT / "grader" / name).read_text(), feature_version=(3, 12))
        imported = {node.module for node in tree.body if isinstance(node, ast.ImportFrom)}
        assert {module.partition(".")[0] for module in imported} <= sys.stdlib_module_names
