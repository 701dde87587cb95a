"""Function parts: shapes, values, mistakes, rules and forbidden names."""

import textwrap

import pytest

from tests.courses import grade, make_course, notebook

SPEC = """
    title: Functions
    forbid: {calls: [sorted, .sort, numpy.sort], imports_except: [numpy, math]}
    parts:
      - {name: scale, type: function, points: 4, shape_points: 1, inputs_unchanged: 1}
      - {name: tally, type: function, points: 1}
      - {name: order, type: function, points: 1}
      - name: repair
        type: function
        points: 1
        starter: |
          def half(x):
              return x // 2
          def repair(x):
              return half(x)
      - {name: factors, type: function, points: 3}
"""
REFERENCE = """
    import numpy as np
    from grader import cases, examples, mistake, plot, rule

    def scale(X, k): return X * k
    examples(scale)(lambda: [(np.array([[1.0, 2.0]]), 1e3)])
    cases(scale)(lambda rng: [(rng.normal(size=(2, 3)), 2.0)])

    @mistake(scale, hint="You *add* $k$.")
    def added(X, k): return X + k

    def tally(text): return {"letters": set(text), "empty": not text, "sizes": (len(text), 10**30)}
    cases(tally)(lambda rng: [("aab",), ("",)])

    order = sorted
    cases(order)(lambda rng: [([3, 1, 2],)])

    def repair(x): return x / 2
    cases(repair)(lambda rng: [(3,)])

    def factors(n): return 2, n // 2
    examples(factors)(lambda: [(6,)])
    cases(factors)(lambda rng: [(12,), (30,)])

    @rule(factors, "Return a pair.", required=True)
    def is_pair(calls): return all(np.shape(call.result) == (2,) for call in calls)

    @rule(factors, "The product is off.", weight=2)
    def multiplies(calls): return all(np.prod(call.result) == call.args[0] for call in calls)

    @rule(factors, "1 does not count.")
    def is_proper(calls): return all(1 not in call.result for call in calls)

    plot(factors)(lambda calls: {"<yours>": ([0, 1], calls[-1].result)})
"""
ORDER = "def order(xs):\n    return [xs.pop(xs.index(min(xs))) for _ in range(len(xs))]\n"
TALLY = "tally = lambda t: {{'letters': {}, 'empty': {}, 'sizes': [len(t), {}]}}"

# student: (code, part, verdict, score, text in the message)
CLASS = {
    "right": ("scale = lambda X, k: k * X", "scale", "correct", 4, ""),
    "lists": ("scale = lambda X, k: (k * X).tolist()", "scale", "correct", 4, ""),
    "within_atol": ("scale = lambda X, k: k * X + 5e-13", "scale", "correct", 4, ""),
    "relative": ("scale = lambda X, k: k * X * (1 + 1e-10)", "scale", "partial", 1, "Expected: [[1000.0, 2000.0]]"),
    "nan": ("scale = lambda X, k: X * np.nan", "scale", "partial", 1, "NaN"),
    "flat": ("scale = lambda X, k: (k * X).ravel()", "scale", "wrong", 0, "shape (2,), but an array of shape (1, 2)"),
    "in_place": ("def scale(X, k):\n    X *= k\n    return X", "scale", "partial", 3, "changes X"),
    "adds": ("scale = lambda X, k: np.add(k, X)", "scale", "partial", 1, "You *add* $k$."),
    "prints": ("def scale(X, k): print(X * k)", "scale", "wrong", 0, "It prints"),
    "raises": ("def scale(X, k):\n    return X[5]", "scale", "error", 0, "raises.py, line 3"),
    "hard_coded": ("scale = lambda X, k: np.array([[1e3, 2e3]])", "scale", "wrong", 0, "hidden case"),
    "not_callable": ("scale = 3", "scale", "invalid", 0, "must be a function"),
    "nested": (TALLY.format("frozenset(t)", "np.bool_(not t)", "10**30"), "tally", "correct", 1, ""),
    "one_for_true": (TALLY.format("set(t)", "int(not t)", "10**30"), "tally", "correct", 1, ""),
    "large_integer": (TALLY.format("set(t)", "not t", "10**30 + 1"), "tally", "wrong", 0, ""),
    "starter": ("def half(x): return x//2\ndef repair(x):\n    'Mine'\n    return half(x)", "repair", "missing", 0, ""),
    "repaired_helper": ("def half(x): return x / 2\ndef repair(x): return half(x)", "repair", "correct", 1, ""),
    "other_factors": ("factors = lambda n: [n // 3, 3]", "factors", "correct", 3, ""),
    "trivial_factors": ("factors = lambda n: (1, n)", "factors", "partial", 2, "1 does not count."),
    "no_pair": ("factors = lambda n: n", "factors", "wrong", 0, "Return a pair."),
    "sorts": ("def order(xs):\n    return sorted(xs)", "order", "wrong", 0, "sorts.py, line 3 uses `sorted`"),
    "alias": ("s = sorted\norder = lambda xs: s(xs)", "order", "wrong", 0, "line 2 uses `sorted`"),
    "default": ("def order(xs, sorted=sorted): return sorted(xs)", "order", "wrong", 0, "`sorted`"),
    "method": ("def order(xs):\n    xs.sort()\n    return xs", "order", "wrong", 0, "`.sort`"),
    "renamed_import": ("from numpy import sort as s\norder = lambda xs: s(xs)", "order", "wrong", 0, "`numpy.sort`"),
    "star_import": ("from heapq import *\norder = lambda xs: nsmallest(9, xs)", "order", "wrong", 0, "`heapq.nsmallest`"),
    "inner_import": ("def order(xs):\n    import heapq as h\n    return h.nsmallest(9, xs)", "order", "wrong", 0, "line 4 uses `heapq"),
    "through_builtins": ("import builtins\norder = builtins.sorted", "order", "wrong", 0, "`sorted`"),
    "stored": ("tools = {}\ntools['s'] = sorted\norder = lambda xs: tools['s'](xs)", "order", "wrong", 0, "line 3"),
    "dead_shadow": ("if 0: sorted = 1\norder = lambda xs: sorted(xs)", "order", "wrong", 0, "`sorted`"),
    "indirect": ("order = eval('sor' + 'ted')", "order", "review", 0, "`eval`"),
    "rebound": (f"{ORDER}globals()['order'] = sorted", "order", "wrong", 0, "`sorted`"),
    "only_in_test": (f"import heapq\n{ORDER}assert order([2, 1]) == sorted([2, 1])", "order", "correct", 1, ""),
    "old_draft": (f"def order(xs): return sorted(xs)\n{ORDER}", "order", "correct", 1, ""),
    "own_sorted": (ORDER.replace("order", "sorted") + "order = lambda xs: sorted(xs)", "order", "correct", 1, ""),
    "local_name": (f"{ORDER.replace('order', 'pick')}def order(xs):\n    sorted = pick(xs)\n    return sorted", "order", "correct", 1, ""),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {f"{name}.py": f"import numpy as np\n{row[0]}" for name, row in CLASS.items()}
    files |= {
        "helper/hw.py": "import tools\norder = lambda xs: tools.arrange(xs)",
        "helper/tools.py": "def unused(): import heapq\ndef arrange(xs):\n    return sorted(xs)",
        "magic.ipynb": notebook("%time order = sorted"),
    }
    return grade(make_course(tmp_path_factory.mktemp("functions"), SPEC, REFERENCE), files)


@pytest.mark.parametrize("student", CLASS)
def test_verdict_score_and_reason(graded, student):
    _, name, verdict, score, text = CLASS[student]
    part = graded.part(student, name)
    assert (part["verdict"], part["score"]) == (verdict, score), part
    assert text in part["message"]


def test_forbidden_names_are_followed_into_helper_modules_and_magics(graded):
    assert "tools.py, line 3 uses `sorted`" in graded.part("helper", "order")["message"]
    assert "uses `sorted`" in graded.part("magic", "order")["message"]


def test_the_page_draws_maths_and_curves_and_needs_no_network(graded):
    assert "<em>add</em>" in graded.page("adds") and "<mi>k</mi>" in graded.page("adds")
    page = graded.page("other_factors")
    assert "<polyline" in page and "&lt;yours&gt;" in page
    assert "http:" not in page and "https:" not in page and "<script" not in page


@pytest.mark.parametrize(
    ("body", "verdict"),
    [("0", "wrong"), ("0.5", "partial"), ("np.True_", "correct")]
    + [(body, "grader_error") for body in ("-1", "2", "None", "np.nan", "'yes'", "1 / 0")],
)
def test_what_a_custom_check_returns(tmp_path, body, verdict):
    spec = (
        "title: t\nparts: [{name: x, type: number, points: 2}, {name: y, type: number, points: 1}]"
    )
    reference = textwrap.dedent(f"""
        import numpy as np
        from grader import rule
        x = y = 1
        rule("x", "m")(lambda answer: {body})
    """)
    broken = verdict == "grader_error"
    run = grade(make_course(tmp_path, spec, reference), {"ann.yaml": "x: 1\ny: 1"}, status=broken)
    assert run.verdicts("ann") == {"x": verdict, "y": "correct"}
    assert run.students["ann"]["held"] == broken == ("Grader error (ann, x)" in run.process.stderr)
    assert "lambda" not in run.page("ann")
