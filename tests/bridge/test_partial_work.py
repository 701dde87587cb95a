"""A stray statement or a missing name costs only the tests that need it."""

import pytest

from tests.courses import grade, make_course, run, write

SPEC = """
    title: Geometry
    limits: {statement_seconds: 1}
    parts: [{name: geo, type: tests, points: 11, modules: [geo.py], public: [test_public.py, conftest.py]}]
"""
MEAN = "def mean(items): return sum(items) / len(items)\n"
DEPTH = "def depth(n): return 1 // n\n"
BOX = "class Box:\n    def __init__(self, size): self.size = size\n"
GEO = MEAN + DEPTH + BOX
SUITE = {
    "geo.py": GEO,
    "conftest.py": "import pytest\n@pytest.fixture\ndef items(): return [1, 3]",
    "test_public.py": """
        from geo import mean, depth
        def test_mean(items): assert mean(items) == 2
        def test_depth(): assert depth(1) == 1
    """,
    "test_named.py": """
        import pytest
        from geo import Box, mean, depth as deep
        BOX = Box(2)
        @pytest.mark.slow
        def test_box(): assert BOX.size == 2
        def test_exists(): assert callable(deep)
        def test_raises():
            with pytest.raises(BaseException): deep(0)
        @pytest.mark.parametrize("function", [mean, deep])
        def test_each(function): assert function is not None
    """,
    "test_star.py": """
        import pytest, geo
        from geo import *
        def test_mean(): assert mean([2]) == 2
        def test_star():
            with pytest.raises(Exception): depth(0)
        def test_attribute():
            with pytest.raises(Exception): geo.depth(0)
        def test_inner_import():
            with pytest.raises(Exception):
                from geo import depth
                depth(0)
    """,
}
CLASS = {
    "asks": ("name = input()\n" + GEO, "correct", 11, ""),
    "menu": (GEO + "while input() != 'q': pass", "correct", 11, ""),
    "exits": (MEAN + "import sys; sys.exit(0)\n" + DEPTH + BOX, "correct", 11, ""),
    "demo": (GEO + "print(mean([]))", "correct", 11, ""),
    "helped": ("from mine import mean\n" + DEPTH + BOX, "correct", 11, ""),
    "hangs": (GEO + "while True: pass", "review", 0, "ran out of time"),
    "lacks": ("from no_such_library import depth\n" + MEAN + BOX, "review", 4, "no_such_library"),
    "needs_it": (MEAN + DEPTH + "Box = 1 / 0", "partial", 10, "ZeroDivisionError"),
    "no_depth": (MEAN + BOX, "partial", 4, "The tests need depth"),
    "no_box": (MEAN + DEPTH, "partial", 10, "The tests need Box"),
    "nothing": ("x = 1", "error", 0, "The tests need mean"),
}


def geo_course(folder, spec=SPEC):
    course = make_course(folder, spec, "")
    write(course / "reference_solutions/demo", SUITE)
    return course


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"{name}/geo.py": code for name, (code, *_) in CLASS.items()}
    files["helped/mine.py"] = MEAN + "input()"
    return grade(geo_course(tmp_path_factory.mktemp("course")), files)


@pytest.mark.parametrize("student", CLASS)
def test_only_what_needs_it_is_lost(graded, student):
    part, (_, verdict, score, said) = graded.part(student, "geo"), CLASS[student]
    assert (part["verdict"], part["score"]) == (verdict, score) and said in part["message"], part


def test_a_stray_statement_of_the_reference_is_an_error(tmp_path):
    course = write(geo_course(tmp_path), {"reference_solutions/demo/geo.py": GEO + "mean([])"})
    done = run("grade", write(course / "class", {"ann/geo.py": GEO}), cwd=course)
    assert done.returncode == 2 and "ZeroDivisionError" in done.stderr, done.stderr


def test_the_self_check_of_unfinished_work(tmp_path):
    handout = tmp_path / "handout"
    assert run("release", "--out", handout, cwd=geo_course(tmp_path / "course")).returncode == 0
    said = run("check", cwd=handout).stdout
    assert "The tests need mean" in said and "could not be read" not in said
    said = run("check", cwd=write(handout, {"geo.py": MEAN + "input()"})).stdout
    assert "1 test of 2 passed" in said and "input()" in said


def test_a_broken_self_check_is_not_released(tmp_path):
    course = geo_course(tmp_path / "course", SPEC.replace(", conftest.py", ""))
    done = run("release", "--out", tmp_path / "handout", cwd=course)
    assert done.returncode == 2 and "under `public`" in done.stderr, done.stderr
    assert not (tmp_path / "handout").exists() and not (course / "releases").exists()
