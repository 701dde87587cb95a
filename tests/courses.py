"""Builds small courses and classes, and grades them through the real command."""

import json
import subprocess
import sys
import textwrap
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]

DEMO_SPEC = """
    title: Demo
    prompt: Markdown with $\\LaTeX$.
    parts:
      - {name: largest, type: function, points: 2}
      - {name: third, type: number, decimals: 3, points: 1}
"""
DEMO_REFERENCE = """
    from grader import cases

    def largest(items): return max(items)

    @cases(largest)
    def largest_cases(rng):
        yield ([3, 1, 2],)
        yield (rng.integers(0, 1000, 9).tolist(),)

    third = 1 / 3
"""
DEMO_ANSWERS = "def largest(items):\n    return max(items)\n\nthird = 0.333\n"


def write(folder, files):
    """Write {relative name: text or bytes}. Indented text is dedented."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, str):
            content = textwrap.dedent(content).removeprefix("\n").encode()
        path.write_bytes(content)
    return folder


def notebook(*cells):
    """A notebook's text, with these code cells."""
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    body = [code | {"source": textwrap.dedent(cell).removeprefix("\n")} for cell in cells]
    return json.dumps({"cells": body, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def make_course(folder, spec=DEMO_SPEC, reference=DEMO_REFERENCE, settings=""):
    """A course whose one assignment, `homework`, has the one exercise `demo`."""
    config = textwrap.dedent(settings) + "\nassignments:\n  homework:\n    exercises: [demo]\n"
    files = {
        "grader.yaml": config,
        "exercises/demo.yaml": spec,
        "reference_solutions/demo.py": reference,
        "reference_solutions/secret.txt": "a secret for tests",
    }
    return write(folder, files)


def run(*arguments, cwd, **options):
    command = [sys.executable, "-m", "grader", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=900, **options)


@dataclass
class Run:
    process: subprocess.CompletedProcess
    out: Path
    students: dict

    def verdicts(self, student):
        return {name: part["verdict"] for name, part in self.students[student]["parts"].items()}

    def part(self, student, name):
        return self.students[student]["parts"][name]

    def page(self, student):
        return (self.out / "feedback" / f"{student}.html").read_text()


def read_run(process, out, status=0):
    assert process.returncode == status, process.stdout + process.stderr
    students = json.loads((out / "results.json").read_text())["students"]
    return Run(process, out, {student["id"]: student for student in students})


def grade(course, submissions=None, *options, status=0):
    """Write {"ann.py": text, "bob/answers.yaml": text} to class/, and grade that folder."""
    write(course / "class", submissions or {})
    return read_run(run("grade", "class", *options, cwd=course), course / "out", status)
