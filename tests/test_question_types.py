"""A question type is one module: the docs' example works."""

import os
import re
import shutil
import zipfile

import pytest

from tests.courses import ROOT, make_course, read_run, run, write

SPEC = """
    title: Trains
    data: {hour: 17}
    parts: [{name: arrival, type: clock, within_minutes: 5, points: 2}]
"""
REFERENCE = """
    from grader import data, mistake

    arrival = f"{data().hour}:45"
    mistake("arrival", "16:45", id="time_zone", hint="Mind the time zone.")
"""
CLASS = {
    "ann.py": "arrival = '17:48'",
    "bob.yaml": "arrival: 16:45",
    "cat.py": "arrival = 5:45",
    "dan.yaml": "arrival: 5:45",
    "eve.py": "arrival = 1745",
}


def importing_from(folder):
    return os.environ | {"PYTHONPATH": str(folder)}


@pytest.fixture(scope="module")
def with_clock(tmp_path_factory):
    """The environment for a copy of the grader that has the one more module."""
    folder = tmp_path_factory.mktemp("source")
    shutil.copytree(ROOT / "grader", folder / "grader")
    page = (ROOT / "docs/question-types.md").read_text()
    ((name, module),) = re.findall(r"(?s)```python\n# (\S+)\n(.*?)```", page)
    return importing_from(write(folder, {name: module}))


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course", SPEC, REFERENCE)


def test_a_new_type_is_released_and_checked(course, with_clock, tmp_path):
    handout = tmp_path / "handout"
    done = run("release", "--out", handout, cwd=course, env=with_clock)
    assert done.returncode == 0, done.stderr
    assert 'arrival = ...  # a time such as "09:30"' in (handout / "homework.py").read_text()
    assert "a time such as 09:30" in (handout / "problems.html").read_text()
    public = (handout / "grader-handout.json").read_text()
    assert "clock" in public and "within_minutes" not in public and "17:45" not in public

    with zipfile.ZipFile(next(handout.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    for typed, status, said in [("08:15", 0, "read as 08:15"), ("noon", 1, "with a colon")]:
        write(handout, {"answers.yaml": f"arrival: {typed}"})
        done = run("check", cwd=handout, env=importing_from(tmp_path / "installed"))
        assert done.returncode == status and said in done.stdout, done.stdout + done.stderr


def test_a_new_type_is_verified(course, with_clock):
    done = run("verify", cwd=course, env=with_clock)
    assert done.returncode == 0, done.stdout + done.stderr
    for old, new, fault in [("5,", "60,", "time_zone"), ("5,", "-1,", "within_minutes")]:
        write(course, {"exercises/demo.yaml": SPEC.replace(old, new)})
        done = run("verify", cwd=course, env=with_clock)
        assert done.returncode and fault in done.stdout + done.stderr


def test_a_new_type_is_graded_and_reviewed(course, with_clock):
    write(course / "class", CLASS)
    graded = read_run(run("grade", "class", cwd=course, env=with_clock), course / "out")
    verdicts = [graded.part(student, "arrival")["verdict"] for student in sorted(graded.students)]
    assert verdicts == ["correct", "wrong", "review", "review", "invalid"]
    assert "16:45 is not the right time." in graded.page("bob")
    assert "Mind the time zone." in graded.page("bob")
    assert "with a colon" in graded.page("eve")
