"""Follows the authoring tutorial as written, and holds the course's page to the specs."""

import re
import shlex
from doctest import ELLIPSIS, OutputChecker

import pytest

from tests.course.shipped import assignment
from tests.courses import ROOT, read_run, run

BLOCK = re.compile(r"(?ms)^```(\w+)\n(.*?)^```$")


def edit(folder, listing):
    heading, text = listing.split("\n", 1)
    action, name = re.fullmatch(r"# (Add to |Change in )?(\S+)", heading).groups()
    path = folder / name
    if action == "Add to ":
        text = path.read_text() + text
    elif action:
        text, changes = re.subn(rf"(?m)^{text.split(':')[0]}:.*\n", text, path.read_text())
        assert changes == 1
    path.write_text(text)


def test_the_tutorial(tmp_path):
    folder, graded = tmp_path, None
    for kind, listing in BLOCK.findall((ROOT / "docs/authoring.md").read_text()):
        if kind != "console":
            edit(folder, listing)
            continue
        for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:(?!\$ ).*\n)*)", listing):
            match shlex.split(command):
                case ["mkdir", "-p", *names]:
                    for name in names:
                        (folder / name).mkdir(parents=True)
                case ["cd", name]:
                    folder /= name
                case ["grader", *arguments]:
                    process = run(*arguments, cwd=folder)
                    output = process.stdout + process.stderr
                    assert process.returncode == ("FAILED" in shown), output
                    wanted = shown.rstrip() + "..."
                    assert OutputChecker().check_output(wanted, process.stdout, ELLIPSIS), output
                    if arguments[0] == "grade":
                        graded = read_run(process, folder / "out")
                case _:
                    pytest.fail(f"The test cannot run {command}")
    parts = graded.students["ada"]["parts"]
    assert {name: (part["score"], part.get("mistake")) for name, part in parts.items()} == {
        "left": (0, "constant_rate"),
        "topped_up": (1, "follow-through"),
        "remaining": (0, "whole_half_lives"),
        "rate": (1, None),
        "plan": (2, None),
    }
    assert any((folder / "handouts").iterdir())


@pytest.mark.parametrize("name", ["homework", "exam", "lab"])
def test_the_course_page_lists_each_exercise_and_its_points(name):
    section = (ROOT / "docs/course.md").read_text().split(f"## `{name}`")[1].split("\n## ")[0]
    points = {e.id: sum(part.points for part in e.parts) for e in assignment(name).exercises}
    assert f"{sum(points.values()):g} points" in section
    for first, last in re.findall(r"(?m)^\| (`.*?) \|.*\| (\d+) \|$", section):
        assert sum(map(points.pop, re.findall(r"\w+", first))) == int(last)
    assert not points
