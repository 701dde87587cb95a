"""`grader.check()` and `grader.submit()` in a cell."""

import json
import sys
import types
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient
from traitlets.config import Config

import grader
from tests.courses import DEMO_ANSWERS, make_course, notebook
from tests.student.conftest import answer_in_notebook, released


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(released(make_course(tmp_path / "course"), tmp_path / "work"))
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


def test_in_colab_the_open_notebook_is_used(work, monkeypatch):
    """A stand-in for Colab's own module, with the reply that its users' code reads."""
    replies = [None, {"ipynb": json.loads(notebook(DEMO_ANSWERS))}]
    colab = types.ModuleType("google.colab")
    colab._message = types.SimpleNamespace(blocking_request=lambda *a, **k: replies.pop())
    monkeypatch.setitem(sys.modules, "google", types.ModuleType("google"))
    monkeypatch.setitem(sys.modules, "google.colab", colab)
    (work / "uploaded earlier.ipynb").write_text(notebook("third = 7"))
    grader.submit()
    with zipfile.ZipFile("homework-submission.zip") as packed:
        assert packed.namelist() == ["homework.ipynb", "grader-submission.json"]
        assert b"third = 0.333" in packed.read("homework.ipynb")
    with pytest.raises(Exception, match="Colab did not hand over"):
        grader.check()
