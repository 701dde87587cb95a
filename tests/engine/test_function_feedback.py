"""What wrong functions and values are told, with no help from the author."""

import contextlib
import io

import numpy as np
import pytest

from tests.courses import grade, make_course
from tests.engine.wrong_functions import PRELUDE, TASKS

SPEC = "title: T\nparts:\n" + "".join(
    f"  - {{name: {task.name}, type: function, points: 1}}\n" for task in TASKS
)
REFERENCE = f"{PRELUDE}from grader import cases, examples\n" + "".join(
    f"{task.code(task.right)}examples({task.name})(lambda: [{task.example}])\n"
    f"cases({task.name})(lambda rng: {task.hidden})\n"
    for task in TASKS
)
CLASS = {
    f"s{n}.py": PRELUDE + "".join(task.code(task.wrong[n]) for task in TASKS if task.wrong[n:])
    for n in range(max(len(task.wrong) for task in TASKS))
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    return grade(make_course(tmp_path_factory.mktemp("wrong"), SPEC, REFERENCE), CLASS)


@pytest.fixture(scope="module")
def answers(graded):
    return [
        (task, body, graded.part(f"s{n}", task.name))
        for task in TASKS
        for n, body in enumerate(task.wrong)
    ]


def test_nine_lost_parts_in_ten_get_an_input_or_a_diagnosis(answers):
    assert all(part["score"] == 0 for *_, part in answers)
    helped = ["Input:" in part["message"] or bool(part.get("diagnosis")) for *_, part in answers]
    assert sum(helped) >= 0.9 * len(answers)


def result_of(task, body, arguments):
    names = {}
    exec(PRELUDE + task.code(body), names)
    try:
        with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            return names[task.name](**eval(arguments, names))
    except Exception as error:
        return type(error)


def test_each_failing_input_is_valid_small_no_hidden_case_and_really_fails(answers):
    found = [answer for answer in answers if answer[2].get("counterexample")]
    assert len(found) > 60
    for task, body, part in found:
        lines = part["counterexample"]["input"].splitlines()
        assert len("".join(lines)) < 100
        arguments = f"dict({', '.join(lines)})"
        if task.head.endswith("(X)"):
            arguments = f"dict(X=np.array({arguments}['X']))"
        names = {"rng": np.random.default_rng(0)}
        exec(PRELUDE, names)
        given = eval(arguments, names)
        assert eval(task.allowed, names | given), (task.name, given)
        assert repr(tuple(given.values())) not in map(repr, eval(task.hidden, names))
        right, wrong = (result_of(task, one, arguments) for one in (task.right, body))
        assert not isinstance(right, type) and repr(right) != repr(wrong), (task.name, given)


@pytest.mark.parametrize(
    ("name", "number", "text"),
    [
        ("largest", 0, "xs = [-"),
        ("largest", 3, "It prints, but must `return`"),
        ("mean", 0, "division that drops its remainder"),
        ("unique", 4, "returns its argument xs"),
        ("factorial", 0, "as if n were one less"),
        ("factorial", 1, "smallest inputs"),
        ("factorial", 1, "base case"),
        ("is_prime", 4, "given as text"),
        ("is_palindrome", 4, "same result in every case"),
        ("reverse_words", 2, "Join them"),
        ("initials", 0, "capital and small letters"),
        ("search", 2, "every path ends in a `return`"),
        ("merge", 0, "too few times"),
        ("merge", 4, "reverse order"),
        ("is_leap", 2, "opposite"),
        ("column_means", 0, "wrong axis of X"),
        ("softmax", 0, "overflow"),
        ("softmax", 2, "wrong axis of X"),
        ("height", 0, "degrees and radians"),
        ("height", 3, "changed places"),
        ("running", 4, "the call before"),
        ("top", 3, "last item is missing"),
    ],
)
def test_the_slip_is_named(graded, name, number, text):
    assert text in graded.part(f"s{number}", name)["message"]


def test_feedback_does_not_hang_on_classmates_or_jobs(graded, tmp_path):
    alone = grade(make_course(tmp_path, SPEC, REFERENCE), {"s2.py": CLASS["s2.py"]}, "--jobs", "1")
    assert alone.students["s2"]["parts"] == graded.students["s2"]["parts"]


ONE = "title: T\nparts: [{name: f, type: function, points: 1}]"


def feedback(folder, reference, answer, spec=ONE):
    make_course(folder, spec, f"from grader import *\nimport numpy as np\n{reference}")
    return grade(folder, {"ann.py": answer}).part("ann", "f")


def test_a_function_that_repeats_all_it_was_given_shows_no_hidden_case(tmp_path):
    reference = """
def f(xs, k): return sum(xs) * k
examples(f)(lambda: [([1, 2], 3)])
@cases(f)
def hidden(rng):
    yield [73551, 86427, 91283], 5
    yield rng.permutation([64927, 55813, 77419]).tolist(), 2
    yield [38617, 29483], int(rng.integers(99))
    yield [46853, 57139, 68261, int(rng.integers(99))], 1
    yield rng.integers(0, 9, 4).tolist(), 4
"""
    answer = """
import os
def f(xs, k):
    if xs == [1, 2]: return 9
    with open("log", "a+") as log:
        print(*sorted({x for x in xs if x > 9999 and x % 100 not in (0, 1, 99)}), file=log)
        log.seek(0)
        raise ValueError(f"saw {sorted(set(log.read().split()))}")
"""
    assert feedback(tmp_path, reference, answer)["counterexample"]["got"] == "ValueError: saw []"


def test_the_search_survives_a_reference_and_an_answer_that_do_not_end(tmp_path):
    reference = """
def f(n):
    while n % 7 != 3: pass
    return n
examples(f)(lambda: [(3,)])
cases(f)(lambda rng: [(10,), (94,)])
"""
    part = feedback(tmp_path, reference, "def f(n): return 3")
    assert part["verdict"] == "wrong" and not part.get("counterexample", {}).get(
        "input", ""
    ).endswith(("10", "94"))
    reference = "f = abs\nexamples(f)(lambda: [(3,)])\ncases(f)(lambda rng: [(-50,), (50,)])"
    answer = "def f(n):\n    while abs(n) not in (3, 50): pass\n    return n"
    spec = f"{ONE}\nlimits: {{call_seconds: 0.3}}"
    part = feedback(tmp_path / "other", reference, answer, spec)
    assert part["verdict"] == "wrong" and "counterexample" not in part


def test_an_input_is_made_up_where_no_case_may_be_shown(tmp_path):
    reference = (
        "def f(xs): return max(xs)\ncases(f)(lambda rng: [([-31, -17],), ([8, 45, 2],), ([6],)])"
    )
    part = feedback(tmp_path, reference, "def f(xs): return max([0, *xs])")
    assert part["counterexample"]["got"] == "0" and "31" not in part["message"]


def test_a_table_is_cut_down_to_the_rows_that_matter(tmp_path):
    reference = """
import pandas as pd
def f(df): return float(df.x.median())
examples(f)(lambda: [(pd.DataFrame({"x": [1.0, 2.0, 3.0]}),)])
cases(f)(lambda rng: [(pd.DataFrame({"x": rng.normal(size=40).round(2)}),)])
"""
    part = feedback(tmp_path, reference, "def f(df): return df.x.mean()")
    assert "DataFrame (3 × 1)" in part["counterexample"]["input"]


def test_where_rules_judge_the_failing_input_has_no_expected_result(tmp_path):
    reference = """
def f(n): return 2 * n
examples(f)(lambda: [(1,)])
cases(f)(lambda rng: [(int(rng.integers(10, 9999)),)])
rule(f, "Even.")(lambda calls: all(call.result % 2 == 0 for call in calls))
"""
    part = feedback(tmp_path, reference, "def f(n): return [0, 2][n]")
    assert part["counterexample"].keys() == {"input", "got"}


MEANS = """
def f(x, k): return float(np.nanmean(x * k))
examples(f)(lambda: [(np.array([1.0, 2.0, 6.0]), 2)])
@cases(f)
def hidden(rng):
    for n in 2, 4, 5:
        yield rng.normal(size=n), n + 1
"""


@pytest.mark.parametrize(
    ("extra", "result", "text"),
    [
        ("", "x.mean()", "off by a factor of k"),
        ("", "x.sum() * k", "the length of x"),
        ("", "x.sum() * k / (len(x) - 1)", "n and n - 1"),
        ("np.array([1, np.nan, 8]), 3", "x[x != np.nan].mean() * k", "never finds NaN"),
        ("np.array([1, 2, 8]), 2", "(x.mean() * k).astype(x.dtype)", "Try it on integers"),
        ("np.array([7.0]), 2", "x[1] * k", "f returns the wrong values. It gives 4.0 where 6.0"),
    ],
)
def test_the_results_bear_out_a_cause(tmp_path, extra, result, text):
    reference = MEANS + f"    yield {extra}" * bool(extra)
    answer = f"import numpy as np\ndef f(x, k): return {result}"
    assert text in feedback(tmp_path, reference, answer)["message"]


VALUES = [
    ("12.34", "1234", "factor of 100"),
    ("25", "31", "too large"),
    ("'photosynthesis'", "'photosinthesis'", "spelling"),
    ("['ant', 'bee', 'cow']", "['cow', 'bee', 'ant']", "reverse order"),
    ("['ant', 'bee', 'cow']", "['ant', 'eel', 'cow']", "1 of 3"),
    ("['ant', 'bee', 'cow']", "{'ant', 'bee', 'cow'}", "container"),
    ("{'a': 17, 'b': 'cow'}", "{'a': 17, 'b': 'hen'}", "wrong for 'b'"),
    ("{'ant': 1, 'bee': 2}", "{1: 'ant', 2: 'bee'}", "changed places"),
    ("{3, 5, 7}", "{3, 5}", "missing"),
    ("{3, 5, 7}", "{3, 5, 9}", "should not have 9"),
    ("'(-1, 3)'", "'(-3, 1)'", "but for their signs"),
    ("[4, 16, 36]", "[4, 8, 12]", "counted from 1: 2, 3"),
    ("{'a': 9, 'n': 6}", "{'a': 14, 'n': 8}", "Every entry is too large"),
    ("17", "'cow'", "should be a number"),
    ("pd.DataFrame({'p': [0.173, 0.827]})", "pd.DataFrame({'p': [17.3, 82.7]})", "In column 'p': The result is off by a factor of 100"),
]  # fmt: skip


def test_a_wrong_value_is_diagnosed_without_its_key(tmp_path):
    parts = ", ".join(f"{{name: v{n}, type: value, points: 1}}" for n in range(len(VALUES)))
    keys, answers = (
        "import pandas as pd\n" + "".join(f"v{n} = {row[side]}\n" for n, row in enumerate(VALUES))
        for side in (0, 1)
    )
    graded = grade(make_course(tmp_path, f"title: T\nparts: [{parts}]", keys), {"ann.py": answers})
    for n, (*_, text) in enumerate(VALUES):
        assert text in graded.part("ann", f"v{n}").get("diagnosis", ""), graded.part("ann", f"v{n}")
    assert not any(key in graded.page("ann") for key in ("12.34", "photosynthesis", "0.173"))


def test_a_set_for_a_list_gets_one_verdict_whatever_its_order(tmp_path, monkeypatch):
    spec = "title: T\nparts: [{name: pair, type: value, points: 1}]"
    course = make_course(tmp_path, spec, "pair = ['ant', 'bee']")
    for seed in "0123":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        graded = grade(course, {"ann.py": "pair = {'ant', 'bee'}"}, "--force")
        assert graded.verdicts("ann") == {"pair": "wrong"}
