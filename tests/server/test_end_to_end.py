"""Staff and student each install a wheel, and share nothing but the handout and the server."""

import csv
import os
import re
import shutil
import site
import subprocess
import sys
import venv
from pathlib import Path

from benchmarks.serving import Server, wait_for
from tests.courses import ROOT, read_run, write
from tests.student.conftest import answer_in_notebook


def install(wheel, home):
    """Libraries are borrowed from this environment; the checkout is not on the new one's path."""
    venv.create(home, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", home / "bin/python", "install", "-q"]
    subprocess.run([*pip, "--no-deps", "--no-index", "--no-compile", wheel], check=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text("\n".join(site.getsitepackages()))
    where = [home / "bin/python", "-c", "import grader; print(grader.__file__)"]
    assert Path(subprocess.check_output(where, cwd=home, text=True)).is_relative_to(packages)
    return str(home / "bin/grader")


def command_in(folder, program, **variables):
    kept = {name: os.environ[name] for name in os.environ if not name.startswith("PYTHON")}

    def run(*arguments, status=0, typed=""):
        done = subprocess.run(
            [program, *map(str, arguments)],
            cwd=folder,
            env=kept | variables,
            input=typed,
            capture_output=True,
            text=True,
            errors="replace",
            start_new_session=True,  # with no terminal, the token is read from the pipe
        )
        assert done.returncode == status, done.stdout + done.stderr
        return done

    return run


def in_cp1252(text):
    """As it looks when a Windows pipe's output is read as UTF-8."""
    return text.encode("cp1252").decode(errors="replace")


def test_from_release_to_feedback(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    full = install(next(tmp_path.glob("*.whl")), tmp_path / "staff-python")
    course = write(tmp_path / "course", {"roster.csv": "id,name,language\nann,Ann Kovács,hu\n"})
    staff = command_in(course, full)
    staff("init", ".")
    (row,) = csv.DictReader(staff("tokens", "issue").stdout.splitlines())

    with Server(course, grader=(full,)) as server:
        with (course / "grader.yaml").open("a") as settings:
            settings.write(f"\nserver: {{url: '{server.url}'}}\n")
        staff("release", "--each", "--out", "handouts")
        desk = shutil.copytree(course / "handouts/ann", tmp_path / "laptop/homework")
        own = install(next(course.glob("handouts/*.whl")), tmp_path / "laptop/python")
        leaks = [p for p in (tmp_path / "laptop").rglob("*") if "reference_solutions" in p.parts]
        assert list(tmp_path.glob("staff-python/**/reference_solutions/F3.py")) and not leaks
        student = command_in(desk, own, PYTHONIOENCODING="cp1252")
        helped = student("--help").stdout
        assert "submit" in helped and "release" not in helped

        assert in_cp1252("üres: 27") in student("check", status=1).stdout
        forward = "def mlp_forward(X, W1, b1, W2, b2):\n    return %s @ W2.T + b2"
        answer_in_notebook(desk / "homework.ipynb", mlp_forward=forward % "(X @ W1.T + b1)")
        write(desk, {"answers.yaml": "g_045: 0,924\nM_min: 21\nf1_z: 8 − 4(x1 + x2)\nf2_b: ∞"})
        first = student("submit", typed=row["token"] + "\n").stdout
        assert in_cp1252("hibás      mlp_forward") in first and "0.924" in first
        assert re.search(in_cp1252(r"Beadás +1\n"), first)

        answer_in_notebook(
            desk / "homework.ipynb", mlp_forward=forward % "np.maximum(X @ W1.T + b1, 0)"
        )
        assert "sikeres    mlp_forward" in student("check", status=1).stdout
        assert re.search(in_cp1252(r"Beadás +2\n"), student("submit").stdout)
        wait_for(lambda: "queued" not in staff("attempts").stdout)
        waiting = student("results").stdout
        assert in_cp1252("2 beadás") in waiting and in_cp1252("nem tették közzé") in waiting

        staff("publish")
        graded = read_run(staff("grade", ".grader/server"), course / "out")
        right = {name for name, verdict in graded.verdicts("ann").items() if verdict == "correct"}
        assert right == {"mlp_forward", "g_045", "f1_z"}
        score = f"Pontszám: {graded.students['ann']['score']:g} / ".replace(".", ",")
        assert in_cp1252(score) in student("results").stdout
        assert (desk / "homework-feedback.html").read_text() == graded.page("ann")
        assert 'lang="hu"' in graded.page("ann")
