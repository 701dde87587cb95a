"""Results that equal the key only if its order, or its last digits, are overlooked."""

import math

import numpy as np
import pytest

from grader.questions.tolerance import Tolerance
from tests.courses import grade, make_course, run

COUNTS = "{w: x.count(w) for w in x}"
BY_VALUE = "dict(sorted(x.items(), key=lambda item: -item[1]))"
DICTS = '[({"a": 1, "b": 3, "c": 2},), ({"x": 1, "y": 9, "z": 1},)]'
SERIES = f"[(pd.Series(*case),) for case in {DICTS}]"
WORDS = '[("cbbbaa",), ("yzzx",)]'
# part: (options, the reference's result, its cases, {an answer: its verdict})
PARTS = {
    "ranking": ("", BY_VALUE, DICTS, {
        "x": "wrong",
        BY_VALUE: "correct",
        "dict(sorted(x.items(), key=lambda item: item[1])[::-1])": "review",
    }),
    "free": (", row_order: false", BY_VALUE, DICTS, {"x": "correct"}),
    "ranked": ("", "x.sort_values(ascending=False)", SERIES, {
        "x.sort_values().to_dict()": "wrong",
        "x.sort_values(ascending=False).to_dict()": "correct",
    }),
    "commonest": ("", "dict(Counter(x).most_common())", WORDS, {COUNTS: "review"}),
    "alphabetical": ("", "dict(sorted(Counter(x).items()))", WORDS, {COUNTS: "review"}),
    "repeatable": ("", "{w: x.count(w) for w in sorted(set(x))}", WORDS, {COUNTS: "correct"}),
    "counted": ("", "pd.Series(list(x)).value_counts()", WORDS, {COUNTS: "correct"}),
    "stated": (", row_order: true", "{w: x.count(w) for w in sorted(x)}", WORDS, {COUNTS: "wrong"}),
    "doubled": ("", "{k: 2 * x[k] for k in x}", DICTS, {"{k: 2 * x[k] for k in reversed(x)}": "correct"}),
    "power": ("", "3**x", "[(2,), (50,)]", {
        "3.0**x": "wrong",
        "__import__('decimal').Decimal(3)**x": "correct",
        "__import__('sympy').Integer(3)**x": "correct",
    }),
    "exact_float": ("", "2**x", "[(2,), (70,)]", {"2.0**x": "correct"}),
}  # fmt: skip


def test_order_counts_where_the_reference_makes_it(tmp_path):
    spec = "title: Order\nparts:\n  - {name: top, type: value, points: 1}\n"
    reference = "import pandas as pd\nfrom collections import Counter\nfrom grader import cases\n"
    reference += "top = pd.Series({'b': 3, 'c': 2, 'a': 1})\n"
    files = {
        "0.py": "top = {'a': 1, 'b': 3, 'c': 2}\n",
        "1.py": "top = {'b': 3, 'c': 2, 'a': 1}\n",
        "2.py": "",
    }
    expected = {("0", "top"): "review", ("1", "top"): "correct"}
    for name, (options, result, cases, answers) in PARTS.items():
        spec += f"  - {{name: {name}, type: function, points: 1{options}}}\n"
        reference += f"def {name}(x): return {result}\ncases({name})(lambda rng: {cases})\n"
        for student, (answer, verdict) in enumerate(answers.items()):
            files[f"{student}.py"] += f"def {name}(x): return {answer}\n"
            expected[str(student), name] = verdict
    graded = grade(make_course(tmp_path, spec, reference), files)
    assert {at: graded.part(*at)["verdict"] for at in expected} == expected


@pytest.mark.parametrize("body", ["print(items)", "items.sort()"])
def test_a_reference_that_returns_nothing_is_refused(tmp_path, body):
    spec = "title: T\nparts:\n  - {name: f, type: function, points: 1}\n"
    reference = f"from grader import cases\ndef f(items): {body}\ncases(f)(lambda rng: [([2, 1],)])"
    course = make_course(tmp_path, spec, reference)
    (course / "class").mkdir()
    (course / "class/ann.py").write_text("def f(items): print('hello')")
    process = run("grade", "class", cwd=course)
    assert process.returncode == 2
    assert "returns None for every case" in process.stderr


@pytest.mark.parametrize("tolerance", [Tolerance(), Tolerance(absolute=1e-9)])
def test_a_float_must_be_exactly_a_long_integer(tolerance):
    for key in np.random.default_rng(0).integers(2**53, 2**62, 200).tolist():
        is_exact = int(float(key)) == key
        assert tolerance.accepts(float(key), key) == is_exact
        assert tolerance.accepts_each(np.array([float(key)]), np.array([key]))[0] == is_exact
    assert not tolerance.accepts(math.inf, 3**50)
    assert Tolerance(relative=1e-9).accepts(math.pow(3, 50), 3**50)
