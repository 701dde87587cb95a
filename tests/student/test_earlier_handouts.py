"""A handout that students already have keeps working with a later grader."""

import zipfile
from pathlib import Path

import pytest

from grader.handout.public import PUBLIC_FILE
from tests.courses import write
from tests.student.conftest import grader

ANSWERS = """
    def largest(items): return max(items)
    def anything(n): return [n]
    third, pair, pick, form, twice = 0.333, [1, 2], "b", {"a": 1}, "x + x"
    proof = "2*(x + 1) = 2*x + 2"
    why = "It just is."
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    public = Path(__file__).with_name("handout_format_1.json").read_bytes()
    return write(tmp_path, {PUBLIC_FILE: public, "homework.py": ANSWERS})


def test_every_type_is_checked_and_submitted(folder):
    done = grader("check")
    assert done.exit_code == 0, done.output
    for line in [
        "largest: right on 2 public examples",
        "anything: runs on 1 public example",
        "pair: read as [1, 2]",
        "pick: read as B",
        "proof: every step holds",
        "why: 3 words",
        "the rules that judge anything",
    ]:
        assert line in done.output
    assert grader("submit", "--out", "work.zip").exit_code == 0
    with zipfile.ZipFile(folder / "work.zip") as archive:
        assert archive.read("homework.py") == (folder / "homework.py").read_bytes()


def test_its_examples_still_fail_a_wrong_function(folder):
    write(folder, {"homework.py": ANSWERS.replace("max(", "min(")})
    done = grader("check")
    assert done.exit_code == 1 and "It gives 4 where 9 is needed" in done.output
