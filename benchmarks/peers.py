"""Sets F3, bump, min_M and mc in otter-grader's and nbgrader's own formats, and grades with them.

Each takes its fastest route that needs no Docker, and awards one point for each exercise.
"""

import copy
import csv
import json
import os
import subprocess
import textwrap
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.workloads import SETUP, SOLUTIONS, Student, as_script, cell, notebook, write

_XOR_TEST = """\
X = np.array([[0., 0.], [0., 1.], [1., 0.], [1., 1.]])
out = mlp_forward(X, np.ones((2, 2)), np.array([-.5, -1.5]), np.array([[2., -6.]]), np.zeros(1))
assert out.shape == (4, 1)
assert np.allclose(out, [[0], [1], [1], [0]], rtol=0, atol=1e-12)"""
_RANDOM_TEST = """\
rng = np.random.default_rng(4242)
for _ in range(20):
    n, d, h, k = rng.integers(1, 9, 4)
    X, W1, b1, W2, b2 = (rng.normal(size=s) for s in [(n, d), (h, d), h, (k, h), k])
    want = np.maximum(X @ W1.T + b1, 0) @ W2.T + b2
    out = mlp_forward(X, W1, b1, W2, b2)
    assert out.shape == (n, k)
    np.testing.assert_allclose(out, want, rtol=0, atol=1e-12)"""
# exercise: (the names that its tests read, visible test, hidden test)
TESTS = {
    "F3": ("mlp_forward", _XOR_TEST, _RANDOM_TEST),
    "bump": (
        "g_045, bump_edges, g_062",
        "",
        "assert np.allclose([g_045, *bump_edges, g_062], [.924, .4, .6, .269], rtol=0, atol=5e-4)",
    ),
    "min_M": ("M_min, M_units, M_cells", "", "assert (M_min, M_units, M_cells) == (20, 40, 8000)"),
    "mc": ("uat_claims", "", "assert set(uat_claims) == {'A', 'C'}"),
}

_OTTER_POOL = """\
import glob, json, os, sys
from concurrent.futures import ProcessPoolExecutor
from otter.execute import grade_notebook

def grade(path):
    tests = os.path.abspath("tests")
    return grade_notebook(path, tests_glob=sorted(glob.glob(tests + "/*.py")), test_dir=tests).total

if __name__ == "__main__":
    with ProcessPoolExecutor(int(sys.argv[1])) as pool:
        print(json.dumps(list(pool.map(grade, sys.argv[2:]))))
"""


def _indent(source: str) -> str:
    return textwrap.indent(source, "    ")


def _solution_cell(exercise: str, prefix: str) -> str:
    body = f"{prefix} BEGIN SOLUTION\n{SOLUTIONS[exercise]}\n{prefix} END SOLUTION"
    return f"# Answer: {exercise}\n{body}"


class Peer(ABC):
    package: str
    handout: dict[str, Any]

    def __init__(self, venv: Path, root: Path) -> None:
        self.root = root
        self.totals: list[float] = []
        self.env = os.environ | {
            "PATH": f"{venv / 'bin'}{os.pathsep}{os.environ['PATH']}",
            "OPENBLAS_NUM_THREADS": "1",
        }
        for name in ("HOME", "TMPDIR"):  # keep Jupyter's files in the scratch folder
            self.env[name] = str(root / name.lower())
            os.makedirs(self.env[name], exist_ok=True)

    def run(self, *command: object, cwd: Path | None = None) -> str:
        done = subprocess.run(
            [str(part) for part in command],
            cwd=cwd or self.root,
            env=self.env,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
        )
        if done.returncode:
            raise RuntimeError(f"{command[:2]} exited {done.returncode}:\n{done.stderr[-3000:]}")
        return done.stdout

    def version(self) -> str:
        code = f"from importlib.metadata import version; print(version({self.package!r}))"
        return f"{self.package} {self.run('python', '-c', code).strip()}"

    def filled_in(self, student: Student) -> dict[str, Any]:
        """The peer's handout, with the student's answers in its cells."""
        cells = copy.deepcopy(self.handout["cells"])
        for exercise, source in student.answers.items():
            marker = f"# Answer: {exercise}\n"
            (target,) = (one for one in cells if "".join(one["source"]).startswith(marker))
            target["source"] = marker + source
        extra = [one | {"id": f"own{index}"} for index, one in enumerate(student.extra_cells)]
        return self.handout | {"cells": cells + extra}

    @abstractmethod
    def author(self) -> None: ...

    @abstractmethod
    def submit(self, student: Student) -> Path: ...

    @abstractmethod
    def grade(self, paths: Sequence[Path], workers: int) -> None: ...

    def scores(self, students: Sequence[Student]) -> list[float]:
        return self.totals


class Otter(Peer):
    package = "otter-grader"

    def author(self) -> None:
        config = "generate: true\nexport_cell: false\ntests:\n  ok_format: false\n  files: true"
        cells = [cell(f"# ASSIGNMENT CONFIG\n{config}", "raw"), cell(SETUP)]
        for exercise, (names, visible, hidden) in TESTS.items():
            cells += [
                cell(f"# BEGIN QUESTION\nname: {exercise}\npoints: 1", "raw"),
                cell(f"Answer {exercise}.", "markdown"),
                cell("# BEGIN SOLUTION", "raw"),
                cell(_solution_cell(exercise, "#")),
                cell("# END SOLUTION", "raw"),
                cell("# BEGIN TESTS", "raw"),
            ]
            no_points = '""" # BEGIN TEST CONFIG\npoints: 0\n""" # END TEST CONFIG\n'
            for kind, header, test in (
                ("visible", no_points, visible),
                ("hidden", "# HIDDEN\n", hidden),
            ):
                if test:
                    call = f"test_{kind}(np, {names})"
                    cells.append(cell(f"{header}def {call}:\n{_indent(test)}\n\n{call}  # IGNORE"))
            cells += [cell("# END TESTS", "raw"), cell("# END QUESTION", "raw")]
        write(self.root / "hw.ipynb", notebook(cells))
        self.run("otter", "assign", "hw.ipynb", "dist")
        self.handout = json.loads((self.root / "dist/student/hw.ipynb").read_text())
        (self.root / "tests").symlink_to("dist/autograder/tests")
        write(self.root / "otter_pool.py", _OTTER_POOL)

    def submit(self, student: Student) -> Path:
        return write(self.root / "submitted" / student.id / "hw.ipynb", self.filled_in(student))

    def grade(self, paths: Sequence[Path], workers: int) -> None:
        output = self.run("python", "otter_pool.py", workers, *paths)
        self.totals = json.loads(output.splitlines()[-1])


class Nbgrader(Peer):
    package = "nbgrader"

    def author(self) -> None:
        def role(grade_id: str, **flags: object) -> dict[str, object]:
            unset = dict.fromkeys(["grade", "solution", "locked", "task"], False)
            return {"grade_id": grade_id, "schema_version": 3, **unset, **flags}

        cells = [cell(SETUP, nbgrader=role("setup", locked=True))]
        for exercise, (_, visible, hidden) in TESTS.items():
            test = f"{visible}\n### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS".lstrip()
            cells += [
                cell(f"Answer {exercise}.", "markdown"),
                cell(_solution_cell(exercise, "###"), nbgrader=role(exercise, solution=True)),
                cell(test, nbgrader=role(f"test_{exercise}", grade=True, locked=True, points=1)),
            ]
        write(self.root / "source/hw/hw.ipynb", notebook(cells))
        config = "c = get_config()\nc.CourseDirectory.course_id = 'ml'\n"
        write(self.root / "nbgrader_config.py", config)
        self.run("nbgrader", "generate_assignment", "hw")
        self.handout = json.loads((self.root / "release/hw/hw.ipynb").read_text())

    def submit(self, student: Student) -> Path:
        return write(self.root / "submitted" / student.id / "hw/hw.ipynb", self.filled_in(student))

    def grade(self, paths: Sequence[Path], workers: int) -> None:
        # It has no parallel option: each process takes the ids with certain last digits.
        globs = [f"*[{'0123456789'[i::workers]}]" for i in range(min(workers, len(paths), 10))]
        with ThreadPoolExecutor(workers) as pool:
            list(
                pool.map(
                    lambda ids: self.run("nbgrader", "autograde", "hw", "--student", ids), globs
                )
            )

    def scores(self, students: Sequence[Student]) -> list[float]:
        self.run("nbgrader", "export")
        with open(self.root / "grades.csv", newline="") as file:
            totals = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
        return [totals[student.id] for student in students]


class FreshPython(Peer):
    """The do-it-yourself baseline: one unconfined `python` for each script."""

    package = "numpy"

    def author(self) -> None:
        self.program = f"{SETUP}\nfrom submission import *\npassed = 0\n"
        for _, visible, hidden in TESTS.values():
            test = _indent(f"{visible}\n{hidden}\npassed += 1")
            self.program += f"try:\n{test}\nexcept Exception:\n    pass\n"
        self.program += "print(passed)"

    def submit(self, student: Student) -> Path:
        return write(self.root / "submitted" / student.id / "submission.py", as_script(student))

    def grade(self, paths: Sequence[Path], workers: int) -> None:
        with ThreadPoolExecutor(workers) as pool:
            outputs = pool.map(
                lambda path: self.run("python", "-c", self.program, cwd=path.parent), paths
            )
            self.totals = [float(output) for output in outputs]
