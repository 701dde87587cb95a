"""`grader import` of a folder of solutions and tests, and the tutorial that begins with it."""

import json
import re
import shlex

import pytest

from tests.courses import ROOT, grade, make_course, read_run, run, write

SOURCE = {
    "scores.py": """
        from utils import rows
        def best(path): return max(map(int, rows(path)))
    """,
    "utils.py": "def rows(path): return open(path).read().split()",
    "checks.py": "import pytest\ndef close(a, b): assert a == pytest.approx(b)",
    "data/scores.txt": "3 9 4",
    "data/expected.txt": "9",
    "tests/test_scores.py": """
        import pytest
        from checks import close
        from scores import best

        @pytest.mark.points(3)
        def test_best(): close(best("data/scores.txt"), int(open("data/expected.txt").read()))

        def test_missing():
            with pytest.raises(FileNotFoundError): best("nothing.txt")
    """,
    "greet.py": "def greet(): return 'hi'",
    "greet_test.py": "import greet\ndef test_greet(): assert greet.greet() == 'hi'",
}


def test_a_folder_is_graded_with_no_edit(tmp_path):
    source, course = write(tmp_path / "week 1", SOURCE), tmp_path / "course"
    done = run("import", source, "--course", course, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    assert "Students get data/scores.txt, utils.py." in done.stdout
    files = {f"ann/{name}": SOURCE[name] for name in ("scores.py", "greet.py")}
    graded = grade(course, files | {"bob/scores.py": SOURCE["scores.py"].replace("max", "min")})
    scores = {
        one: [graded.part(one, p)["score"] for p in ("greet", "scores")] for one in graded.students
    }
    assert scores == {"ann": [1, 4], "bob": [0, 1]}
    assert graded.verdicts("bob") == {"greet": "missing", "scores": "partial"}


def test_a_class_is_recognised_by_its_modules(tmp_path):
    course = make_course(tmp_path / "course")
    source = {"hello.py": SOURCE["greet.py"]}
    source["test_all.py"] = SOURCE["greet_test.py"].replace("import greet", "import hello as greet")
    assert run("import", write(tmp_path / "week", source), cwd=course).returncode == 0
    graded = grade(course, {"ann/hello.py": SOURCE["greet.py"]})
    assert graded.verdicts("ann") == {"all": "correct"}


@pytest.mark.parametrize(
    "config",
    [
        "# Mine.\nassignments:\n    homework:\n        exercises: [demo]\n# Still mine.\nlanguage: hu",
        "# Mine.\nassignments: {homework: {exercises: [demo]}}",
    ],
)
def test_a_course_keeps_what_it_has(tmp_path, config):
    course = write(make_course(tmp_path / "course"), {"grader.yaml": config})
    source = write(
        tmp_path / "2027", {name: SOURCE[name] for name in ("greet.py", "greet_test.py")}
    )
    assert run("import", source, cwd=course).returncode == 0
    done = run("verify", "--all", cwd=course)
    assert done.returncode == 0 and "homework" in done.stdout and "2027: ok" in done.stdout
    after = (course / "grader.yaml").read_text()
    assert after.count("ine.") == config.count("ine.")
    done = run("import", source, cwd=course)
    assert done.returncode == 2 and "already has" in done.stderr
    assert (course / "grader.yaml").read_text() == after


def test_exercisms_layout_gives_the_starter_and_the_solution(tmp_path):
    named = {"files": {"solution": ["greet.py"], "example": [".meta/example.py"]}}
    files = {".meta/config.json": json.dumps(named), ".meta/example.py": SOURCE["greet.py"]}
    files |= {"greet.py": "def greet(): pass", "greet_test.py": SOURCE["greet_test.py"]}
    assert (
        run("import", write(tmp_path / "hi", files), "--course", "c", cwd=tmp_path).returncode == 0
    )
    assert (tmp_path / "c/exercises/hi/greet.py").read_text() == "def greet(): pass"


@pytest.mark.parametrize(
    ("files", "status", "said"),
    [
        ({"greet.py": ""}, 2, "has no test_*.py"),
        ({"greet_test.py": SOURCE["greet_test.py"]}, 2, "imports no solution module"),
        ({"greet.py": "\ndef greet(", "greet_test.py": ""}, 2, "greet.py, line 1"),
        (
            {"greet.py": "greet = str", "greet_test.py": SOURCE["greet_test.py"]},
            2,
            "source/greet_test.py, line 2",
        ),
    ],
)
def test_what_is_wrong_is_named(tmp_path, files, status, said):
    done = run("import", write(tmp_path / "source", files), "--course", "course", cwd=tmp_path)
    assert done.returncode == status and said in done.stderr, done.stderr
    assert not (tmp_path / "course").exists()


def test_a_refused_folder_imports_once_it_is_mended(tmp_path):
    course = make_course(tmp_path / "course")
    tests = """
        import pytest
        from shop import Item
        PEN = Item("pen")
        @pytest.mark.shown
        def test_name(): assert Item("a").name == "a"
        def test_same(): assert Item("pen") == PEN
    """
    shop = "import dataclasses\n@dataclasses.dataclass\nclass Item: name: str"
    source = write(tmp_path / "shop", {"shop.py": shop, "test_shop.py": tests})
    before = {path: path.is_file() and path.read_bytes() for path in course.rglob("*")}
    done = run("import", source, cwd=course)
    assert done.returncode == 2 and f"{source}/test_shop.py, line 3 passes data" in done.stderr
    assert {path: path.is_file() and path.read_bytes() for path in course.rglob("*")} == before
    write(source, {"test_shop.py": tests.replace("@pytest.mark.shown", "")})
    done = run("import", source, cwd=course)
    assert done.returncode == 0 and "2 points" in done.stdout, done.stderr
    assert "on the student's word: test_same let" in done.stdout


def test_the_tutorial_works_as_written(tmp_path):
    page = (ROOT / "docs/tutorial.md").read_text()
    for kind, body in re.findall(r"(?s)```(\w+)\n(.*?)```", page):
        if kind != "console":
            name, _, content = body.partition("\n")
            write(tmp_path, {name.removeprefix("# "): content})
            continue
        for command, expected in re.findall(r"\$ grader (.*)\n((?:[^$].*\n)*)", body):
            done = run(*shlex.split(command), cwd=tmp_path)
            assert done.returncode == 0, done.stdout + done.stderr
            assert expected in done.stdout
    graded = read_run(done, tmp_path / "out")
    assert [graded.part(one, "bank")["score"] for one in ("ann", "bob")] == [5, 2]
    assert "Check the amount before" in graded.page("bob")
