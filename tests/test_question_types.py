"""A question type is one module: the docs' example works, and no other code names a type."""

import ast
import os
import re
import shutil
import zipfile

import httpx
import pytest

from benchmarks.serving import Server
from grader.questions import TYPES
from tests.courses import ROOT, make_course, read_run, run, write
from tests.staff.classroom import BASE, Page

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


def test_a_new_type_is_graded_and_reviewed(course, with_clock, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", with_clock["PYTHONPATH"])
    write(course / "class", CLASS)
    graded = read_run(run("grade", "class", cwd=course), course / "out")
    verdicts = [graded.part(student, "arrival")["verdict"] for student in sorted(graded.students)]
    assert verdicts == ["correct", "wrong", "review", "review", "invalid"]
    assert "16:45 is not the right time." in graded.page("bob")
    assert "Mind the time zone." in graded.page("bob")
    assert "with a colon" in graded.page("eve")

    with Server(course) as server, httpx.Client(base_url=server.url, follow_redirects=True) as ta:
        ta.get("/staff/login", params={"token": server.staff_token})
        page = Page(ta, ta.get(f"{BASE}/review/arrival"))
        assert [one.text.strip() for one in page.soup.select(".member")] == ["cat", "dan"]
        assert "Answer 5:45 Key 17:45" in page.text and "in the evening" in page.text
        page.press("mark", points="1.5")
    marked = read_run(run("grade", "class", cwd=course), course / "out")
    assert [marked.part(one, "arrival")["score"] for one in ("bob", "cat", "dan")] == [0, 1.5, 1.5]


def asks_for_a_type(node):
    """Whether it compares a part's type, or reaches into the keys that are the type's own."""
    match node:
        case ast.Compare(left=left, comparators=others):
            sides = [left, *others]
            return any(map(is_type, sides)) and any(map(names_a_type, sides))
        case ast.Match(subject=subject, cases=cases):
            return is_type(subject) and any(names_a_type(case.pattern) for case in cases)
        case ast.Subscript(value=ast.Attribute(attr="options"), slice=key):
            return is_own_key(key)
        case ast.Call(func=ast.Attribute(value=ast.Attribute(attr="options")), args=[key, *_]):
            return is_own_key(key)
    return False


def is_type(node):
    return isinstance(node, ast.Attribute) and node.attr == "type"


def names_a_type(node):
    return any(isinstance(one, ast.Constant) and one.value in TYPES for one in ast.walk(node))


def is_own_key(node):
    return isinstance(node, ast.Constant) and any(node.value in k.OPTIONS for k in TYPES.values())


@pytest.mark.parametrize(
    "code",
    [
        "part.type == 'written'",
        "item.part.type not in ('number', 'array')",
        "match part.type:\n case 'function': pass",
        "part.options.get('starter', '')",
        "part.options['rubric']",
    ],
)
def test_the_search_finds_a_type_check(code):
    assert any(map(asks_for_a_type, ast.walk(ast.parse(code))))


def test_no_code_outside_questions_asks_for_a_type():
    package = ROOT / "grader"
    found = [
        f"{path.relative_to(ROOT)}:{node.lineno}"
        for path in package.rglob("*.py")
        if not path.is_relative_to(package / "questions")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if asks_for_a_type(node)
    ]
    found += (
        f"{path.relative_to(ROOT)}: {check}"
        for path in package.rglob("*.html")
        for check in re.findall(r"\.type\s*(?:[=!]=|(?:not )?in\b)", path.read_text())
    )
    assert found == []
