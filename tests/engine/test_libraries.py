"""A course's declared libraries, from grader.yaml to each place where student code runs."""

import json
import zipfile
from importlib import metadata

import pytest

from grader.cluster import worker
from tests.courses import DEMO_ANSWERS, grade, make_course, write
from tests.student.conftest import grader, released


@pytest.mark.parametrize("command", ["grade", "verify", "gradescope"])
def test_a_missing_library_stops_the_command(tmp_path, monkeypatch, command):
    monkeypatch.chdir(make_course(tmp_path, settings="libraries: [numpy, no-such-library]"))
    write(tmp_path, {"class/ann.py": DEMO_ANSWERS})
    done = grader(command, *(["class"] if command == "grade" else []))
    assert done.exit_code == 2 and "no-such-library is not installed" in done.output
    assert "numpy" not in done.output and not (tmp_path / "out/results.json").exists()


@pytest.mark.parametrize(
    ("library", "said"),
    [
        ("numpy<1", "The course needs numpy<1"),
        ("yaml", "write PyYAML"),
        ("math", "part of Python"),
        ("numpy pandas", "one package as pip names it"),
        ("--pre", "one package as pip names it"),
        ("x @ https://a.invalid/x.whl", "one package as pip names it"),
    ],
)
def test_a_slip_in_the_list_is_named(tmp_path, library, said):
    done = grader("verify", "--course", make_course(tmp_path, settings=f"libraries: ['{library}']"))
    assert done.exit_code == 2 and said in done.output


def test_an_assignment_adds_to_the_courses_libraries_and_the_bundle_pins_them(tmp_path):
    course = make_course(tmp_path, settings="libraries: [Hypothesis>=1]")
    with (course / "grader.yaml").open("a") as config:
        config.write("    libraries: [psutil]\n")
    assert grade(course, {"ann.py": DEMO_ANSWERS}).students["ann"]["score"] == 3
    assert grader("gradescope", "--course", course, "--out", course / "a.zip").exit_code == 0
    pins = zipfile.ZipFile(course / "a.zip").read("requirements.txt").decode().split()
    assert {f"{name}=={metadata.version(name)}" for name in ("hypothesis", "psutil")} <= set(pins)


def test_the_handout_lists_them_and_check_names_one_that_the_student_lacks(tmp_path):
    course = make_course(tmp_path / "course", settings="libraries: [numpy>=2]")
    work = write(released(course, tmp_path / "work"), {"homework.py": DEMO_ANSWERS})
    assert 'pip install "numpy&gt;=2"' in (work / "problems.html").read_text()
    assert "pip install" not in grader("check", work).output
    handout = json.loads((work / "grader-handout.json").read_text())
    handout["libraries"].append("no-such-library")
    (work / "grader-handout.json").write_text(json.dumps(handout))
    assert 'python -m pip install "no-such-library"' in grader("check", work).output


def test_a_dask_worker_that_lacks_one_is_refused():
    expected = worker.versions() | {"no-such-library": "1.0"}
    assert worker.objection(expected) == "its no-such-library is missing, not 1.0"
