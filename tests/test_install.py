"""Installed outside the checkout, from a wheel and from a git URL."""

import json
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

import pytest

from tests.courses import ROOT, write

SOURCES = "grader exercises reference_solutions submissions grader.yaml pyproject.toml README.md .gitignore"


def call(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize("route", ["wheel", "git"])
def test_init_and_grade_work_and_the_shipped_references_stay_unreadable(route, tmp_path):
    source, home = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in SOURCES.split():
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, source / name)
    venv.create(home, symlinks=True)
    (packages,) = home.glob("lib/*/site-packages")
    # The dependencies are borrowed, so that the test needs no network.
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    pip = [
        home / "bin/python",
        "-m",
        "pip",
        "install",
        "--no-deps",
        "--no-build-isolation",
        "--no-index",
        "-I",
    ]
    if route == "wheel":
        call(sys.executable, "-m", "build", "--no-isolation", cwd=source)
        call(*pip, *source.glob("dist/*.whl"), cwd=tmp_path)
    else:
        author = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], [*author, "commit", "-m", "Test"]):
            call("git", *step, cwd=source)
        call(*pip, f"git+{source.as_uri()}", cwd=tmp_path)
    shutil.rmtree(source)

    course = tmp_path / "course"
    call(home / "bin/grader", "init", course, cwd=tmp_path)
    secret = Path("reference_solutions/secret.txt")
    assert len((course / secret).read_text()) > 60
    assert (course / secret).read_text() != (ROOT / secret).read_text()
    shipped = packages / "grader/shipped_course/reference_solutions/mc.py"
    assert shipped.is_file()
    write(course, {"submissions/peek.py": f"uat_claims = open({str(shipped)!r}).read()"})
    call(home / "bin/grader", "grade", "submissions", cwd=course)
    rows = {
        row["id"]: row for row in json.loads((course / "out/results.json").read_text())["students"]
    }
    assert rows["right_computed"]["score"] == rows["right_computed"]["max_score"]
    assert rows["peek"]["parts"]["uat_claims"]["verdict"] == "review"

    again = subprocess.run([home / "bin/grader", "init", course], capture_output=True, text=True)
    assert again.returncode == 2 and "already exists" in again.stderr
