"""The student's own definition is graded, whatever later code does to its name."""

import pytest

from tests.courses import grade, make_course, notebook

SPEC = """
    title: Own work
    parts:
      - {name: median, type: function, points: 1}
      - {name: factorial, type: function, points: 1}
      - {name: average, type: function, points: 1}
      - {name: gamma, type: number, points: 1}
"""
REFERENCE = """
    import math, statistics
    from grader import cases

    def median(xs): return statistics.median(xs)
    def factorial(n): return math.factorial(n)
    def average(xs): return sum(xs) / len(xs)
    for function in (median, average):
        cases(function)(lambda rng: [([3, 1, 2],), ([4, 1, 3, 9],)])
    cases(factorial)(lambda rng: [(1,), (5,)])
    gamma = 1.25
"""
BAD = "def median(xs): return xs[0]\n"
MEDIAN = (
    "def median(xs):\n    s = sorted(xs)\n    return (s[len(s) // 2] + s[~(len(s) // 2)]) / 2\n"
)
AVERAGE = "def average(xs): return sum(xs) / len(xs)\n"
FACTORIAL = "def factorial(n): return n * factorial(n - 1) if n else 1\n"
SCALED = "k = 1\ndef average(xs): return k * sum(xs) / len(xs)\n"
# name: (the part, its verdict, the notebook's cells)
CASES = {
    "star": ("median", "missing", ["from numpy import *"]),
    "star_value": ("gamma", "missing", ["from math import *"]),
    "pylab": ("median", "missing", ["%pylab inline"]),
    "star_tried": ("median", "missing", ["try:\n    from numpy import *\nexcept: pass"]),
    "starter_star": ("median", "missing", ["def median(xs): ...", "from numpy import *"]),
    "compared": ("median", "wrong", [BAD, "from statistics import median\nmedian([1])"]),
    "compared_lazily": ("median", "wrong", [BAD, "lazy from statistics import median\nmedian([1])"]),
    "two_stars": ("median", "wrong", [BAD, "from numpy import *", "from statistics import *"]),
    "star_broken": ("median", "error", ["from numpy import *", "def median(xs:\n    1"]),
    "named_broken": ("median", "error", ["from numpy import median", "def median(xs:\n    1"]),
    "no_base_case": ("factorial", "error", ["def factorial(n): return n * factorial(n - 1)", "from math import *"]),
    "value_star": ("gamma", "correct", ["gamma = 1.25", "from math import *"]),
    "value_named": ("gamma", "correct", ["gamma = 1.25", "from math import gamma"]),
    "value_global": ("gamma", "correct", ["from math import *", "def f():\n    global gamma\n    gamma = 1.25\nf()"]),
    "library_below": ("gamma", "correct", [BAD, "from statistics import median", "gamma = median([9, 1.25, 0])"]),
    "library_inside": ("average", "correct", ["from numpy import *", "def average(xs): return median([mean(xs)])"]),
    "deliberate": ("median", "correct", ["from statistics import median"]),
    "assigned": ("median", "correct", ["from numpy import *\nimport numpy\nmedian = numpy.median"]),
    "called_over": ("average", "correct", [AVERAGE, "average = average([1, 2])\nprint(average)"]),
    "wrong_called_over": ("median", "wrong", [BAD, "median = median([1, 2])"]),
    "recursive": ("factorial", "correct", [FACTORIAL, "factorial = factorial(3)"]),
    "wrapped": ("average", "wrong", [AVERAGE, "old = average\naverage = (lambda f: lambda xs: -f(xs))(old)"]),
    "sum": ("average", "correct", [AVERAGE, "sum = 0\nfor i in range(5): sum += i"]),
    "helper": ("average", "correct", ["def add(xs): return sum(xs)\ndef average(xs): return add(xs) / len(xs)", "add = add([1])"]),
    "value_of_function": ("gamma", "correct", ["def gamma(): return 1.25", "gamma = gamma()"]),
    "module": ("average", "review", ["import numpy as np\ndef average(xs): return np.mean(xs)", "np = 3"]),
    "global": ("average", "review", [SCALED, "average([1])", "k = 2"]),
    "global_seen": ("average", "wrong", [SCALED, "k = 2", "average([1])"]),
}  # fmt: skip
FILES = {
    "own_star/homework.py": BAD + "from mine import *",
    "own_star/mine.py": MEDIAN,
    "through_helper/homework.py": "from mine import *\n# median",
    "through_helper/mine.py": "from numpy import *",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"{name}.ipynb": notebook(*cells) for name, (*_, cells) in CASES.items()}
    return grade(make_course(tmp_path_factory.mktemp("c"), SPEC, REFERENCE), files | FILES)


@pytest.mark.parametrize("name", CASES)
def test_the_students_own_definition_is_graded(graded, name):
    part, verdict, _ = CASES[name]
    assert graded.verdicts(name)[part] == verdict, graded.part(name, part)["message"]


def test_a_module_of_their_own_answers_with_what_it_defines(graded):
    assert graded.verdicts("own_star")["median"] == "correct"
    assert graded.verdicts("through_helper")["median"] == "missing"


def test_forbid_follows_the_definition_that_is_graded(tmp_path):
    spec = SPEC + "    forbid: {calls: [sum], imports: [statistics]}\n"
    files = {"a.py": f"{MEDIAN}{AVERAGE}from statistics import median\nsum = 0"}
    verdicts = grade(make_course(tmp_path, spec, REFERENCE), files).verdicts("a")
    assert (verdicts["median"], verdicts["average"]) == ("correct", "wrong")
