import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pytest

from grader.results import PartResult, StudentResult, Verdict
from grader.workflows.autograder import results_for
from tests.courses import run, write
from tests.lms import test_canvas
from tests.lms.exports import (
    ALL,
    CODE,
    VARIED,
    course_with,
    filled,
    grade_export,
    lines_in,
    plan_of,
    uploaded,
)

METADATA = """---
submission_210000001:
  :submitters:
  - :name: Tilda Marsh
    :sid: '0042'
    :email: tmarsh@example.edu
  - :name: Вера Орлова
    :sid: 0044
    :email: vorlova@example.edu
  :created_at: &1 2027-03-04 21:02:38.000000000 Z
  :results: {score: 8.5, tests: [{name: a}]}
  :history:
  - :id: 209999999
    :submitters: []
    :created_at: 2027-03-09 10:00:00.000000000 Z
submission_210000002:
  :submitters:
  - {':name': Bence Kővári, ':sid': , ':email': BKovari@example.edu}
  :created_at: *1
"""
FILES = {
    "assignment_5_export/submission_metadata.yml": METADATA,
    "assignment_5_export/submission_210000001/lab1.py": ALL,
    "assignment_5_export/submission_210000002/lab1.py": CODE,
}
GRADES = (
    "First Name,Last Name,SID,Email,Homework,Homework - Max Points,Lab,Lab - Max Points\n"
    "Tilda,Marsh,0042,tmarsh@example.edu,§,30.0,1.0,5.0\n"
    "Bence,Kővári,,bkovari@example.edu,§,30.0,,5.0\n"
    "Вера,Орлова,0044,vorlova@example.edu,§,30.0,,5.0\n"
)

# Gradescope's "Autograder Specifications", as a schema.
VISIBILITY = {"enum": ["hidden", "after_due_date", "after_published", "visible"]}
FORMAT = {"enum": ["text", "html", "simple_format", "md", "ansi"]}
NUMBER, TEXT = {"type": "number"}, {"type": "string"}
TEST = {
    "score": NUMBER,
    "max_score": NUMBER,
    "status": {"enum": ["passed", "failed"]},
    "name": TEXT,
    "number": TEXT,
    "output": TEXT,
    "visibility": VISIBILITY,
}
RESULTS = {
    "required": ["score", "tests"],
    "additionalProperties": False,
    "properties": {
        "score": NUMBER,
        "visibility": VISIBILITY,
        "stdout_visibility": VISIBILITY,
        "test_output_format": FORMAT,
        "test_name_format": FORMAT,
        "extra_data": {"type": "object"},
        "tests": {"type": "array", "items": {"properties": TEST, "additionalProperties": False}},
    },
}


def test_export_to_gradebook(course):
    done = grade_export(course, FILES, filled(GRADES))
    assert uploaded(done) == filled(GRADES, "30.00", "20.00", "30.00").encode()
    assert done.students["210000002"]["submitted_at"] == "2027-03-04T21:02:38+00:00"


def test_export_to_another_systems_gradebook(course):
    plan = plan_of(course, FILES, filled(test_canvas.GRADES))
    assert lines_in(plan) == {"210000001": [4, 6], "210000002": [5]}


def autograde(course, root, files, email="ann@example.edu", time="2027-03-04T10:00:00.5-07:00"):
    """Lay out /autograder as Gradescope does, and run the bundle's own script in it."""
    if not root.exists():
        with zipfile.ZipFile(course / "autograder.zip") as bundle:
            bundle.extractall(root / "source")
            write(root, {"run_autograder": bundle.read("run_autograder")})
            (root / "run_autograder").chmod(bundle.getinfo("run_autograder").external_attr >> 16)
        (root / "results").mkdir()
    metadata = {"id": 7, "created_at": time, "users": [{"email": email, "id": 1, "name": "A"}]}
    write(root, {"submission_metadata.json": json.dumps(metadata)})
    write(root / "submission", files)
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    subprocess.run(["./run_autograder"], cwd=root, env=os.environ | {"PATH": path}, check=True)
    results = json.loads((root / "results/results.json").read_text())
    jsonschema.validate(results, RESULTS)
    return results


def test_the_bundle_grades_and_keeps_the_key(tmp_path):
    late = "deadline: 2027-03-04 12:00 UTC, late: {penalty_percent: 25}"
    course, root = course_with(tmp_path / "course", late), tmp_path / "autograder"
    assert "autograder points to 3" in run("gradescope", cwd=course).stdout
    key = root / "source/course/reference_solutions/demo.py"
    results = autograde(course, root, {"a.py": f"{CODE}exec(open('{key}').read()[-20:])\n"})
    assert results["score"] == 1.5 == sum(test.get("score", 0) for test in results["tests"])
    assert [(test["name"], test.get("score"), test["visibility"]) for test in results["tests"]] == [
        ("Your files were read", None, "visible"),
        ("demo: largest", 2, "after_published"),
        ("demo: third", 0, "after_published"),
        ("Late", -0.5, "after_published"),
        ("Waiting for staff", None, "visible"),
    ]
    assert "PermissionError" in results["tests"][0]["output"]


def test_the_bundle_never_guesses_whose_numbers(tmp_path):
    roster = "id,email\ns1,ann@example.edu\n"
    course = course_with(tmp_path / "course", "practice: true", roster=roster, **VARIED)
    assert run("gradescope", cwd=course).returncode == 0
    results = autograde(course, tmp_path / "root", {"a.py": "twice = 1"}, email="bob@example.edu")
    assert [test["name"] for test in results["tests"]] == ["Waiting for staff", "Not graded"]
    assert results["visibility"] == "after_published"


@pytest.mark.parametrize(
    ("verdict", "visibility"), [(Verdict.WRONG, "visible"), (Verdict.REVIEW, "after_published")]
)
def test_a_held_total_is_not_shown(verdict, visibility):
    result = StudentResult("7", {"a": PartResult("demo", verdict, 0, 1)})
    assert results_for(result, "visible")["tests"][1]["visibility"] == visibility
