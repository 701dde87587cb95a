"""The default tolerance, for keys far from 1."""

import pytest

from tests.courses import grade, make_course, run

TINY_FUNCTION = """
from grader import cases
def q(n): return n * 1.6e-19
@cases(q)
def some(rng): yield (3,)
"""
DECAY = """
import numpy as np
from grader import cases
def q(t): return np.exp(-t)
cases(q)(lambda rng: {})
"""


def course(folder, options, reference):
    return make_course(folder, f"title: T\nparts: [{{name: q, points: 1, {options}}}]", reference)


@pytest.mark.parametrize(
    ("kind", "reference"),
    [
        ("number", "q = 1.6e-19"),
        ("array", "q = [0, 2e-20]"),
        ("value", "q = {'charge': 1.6e-19, 'count': 2}"),
        ("function", TINY_FUNCTION),
        ("function", DECAY.format("[(1,), (30,)]")),
        ("function", DECAY.format("[(np.array([-5, 0, 30]),)]")),
        ("array", "q = [1, 9.4e-14]"),
        ("value", "q = {'mass': 2.5, 'charge': 1.6e-21}"),
    ],
)
def test_a_key_that_zero_would_match_is_refused(tmp_path, kind, reference):
    course(tmp_path, f"type: {kind}", reference)
    (tmp_path / "class").mkdir()
    (tmp_path / "class" / "ann.py").write_text("q = 0")
    process = run("grade", "class", cwd=tmp_path)
    assert process.returncode == 2
    assert "default tolerance" in process.stderr and "Traceback" not in process.stderr


@pytest.mark.parametrize(
    ("options", "key", "right", "wrong"),
    [
        ("type: number, significant_figures: 2", "1.6e-19", "16e-20", "0"),
        ("type: number", "6.022e23", "6.022 * 10**23", "6.0220001e23"),
        ("type: number", "1e9 + 0.25", "(1e9 + 0.25) * (1 + 1e-14)", "1e9 + 0.26"),
        ("type: value, relative_tolerance: 1e-6", "[1e-20, 5.0]", "[1.0000001e-20, 5]", "[0, 5]"),
        ("type: number", "2**70", "4**35", "2**70 + 1"),
    ],
)
def test_only_rounding_is_forgiven(tmp_path, options, key, right, wrong):
    files = {"right.py": f"q = {right}", "wrong.py": f"q = {wrong}"}
    graded = grade(course(tmp_path, options, f"q = {key}"), files)
    assert [graded.verdicts(who)["q"] for who in ("right", "wrong")] == ["correct", "wrong"]
