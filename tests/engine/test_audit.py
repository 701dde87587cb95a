"""`grader verify` finds each kind of weak exercise."""

import subprocess
import sys

import pytest

from tests.courses import make_course, run

SPEC = """title: Mean
parts:
  - {name: mean, type: function, points: 1, atol: 1e-12}
  - {name: total, type: number, decimals: 2, points: 1}
"""
REFERENCE = """import numpy as np
from grader import alternative, cases, mistake, rule

def mean(xs):
    return xs.sum() / max(len(xs), 1)

@cases(mean)
def drawn(rng):
    yield (rng.normal(size=5),)
    yield (rng.normal(size=1),)

alternative(mean)(lambda xs: np.mean(xs))
mistake(mean, hint="That is the median.", id="median")(lambda xs: np.median(xs))

total = 2.5 + 0.25
mistake("total", 2.5, hint="Add both.", id="half")
"""
FIRST_CASE = "    yield (rng.normal(size=5),)\n"


def test_a_sound_exercise_passes(tmp_path):
    done = run("verify", cwd=make_course(tmp_path, SPEC, REFERENCE))
    assert done.returncode == 0, done.stdout
    assert (
        "demo: ok" in done.stdout and "mistakes: 2" in done.stdout and "survive" not in done.stdout
    )


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (FIRST_CASE, "", "mistake median: slips through"),
        ("np.mean(xs))", "np.mean(xs[1:]))", "alternative <lambda>: loses points"),
        ("size=5)", "size=500, scale=1e6)", "rounding alone moves results"),
        ("+ 0.25", "+ 0.001", "-> `2.5`: changes total, yet gets full marks"),
        ("decimals: 2, points: 1}", "points: 1}\n  - {name: pi, type: number, points: 1}", "must be typed to 12 decimals"),
        ("function,", "function, starter: 'def mean(xs): return sum(xs) / len(xs)',", "the starter: earns 100%"),
        ("total = ", "mistake(mean, hint='Other.', id='twin')(lambda xs: np.percentile(xs, 50))\ntotal = ", "mistake twin: does not get its own hint"),
        ("total = ", "rule(mean, 'm')(lambda calls: calls[0].result < 99)\ntotal = ", "the rules: break on None"),
        ("title: Mean", "title: Mean {{ n }}", "{{ n }} is not in the spec's data"),
        ("title: Mean", "title: Mean\nforbid: {calls: [max]}", "line 5 uses `max`"),
    ],
    ids=lambda text: text[:25],
)  # fmt: skip
def test_a_weak_exercise_fails_with_the_reason(tmp_path, old, new, fault):
    assert old in SPEC + REFERENCE
    reference = REFERENCE.replace(old, new) + "pi = np.pi\n"
    done = run("verify", cwd=make_course(tmp_path, SPEC.replace(old, new), reference))
    assert done.returncode == 1 and fault in done.stdout, done.stdout + done.stderr


def test_survivors_are_listed_and_endless_mutants_end(tmp_path):
    spec = "title: t\nparts: [{name: digits, type: function, points: 1}]"
    reference = """
        from grader import cases
        def digits(n):
            count = 1
            while n >= 10:
                n, count = n // 10 + 0, count + 1
            return count
        cases(digits)(lambda rng: [(5,), (555,)])
    """
    done = run("verify", cwd=make_course(tmp_path, spec, reference))
    assert done.returncode == 0 and "line 4: survived" in done.stdout
    assert "`n >= 10` -> `n > 10`" in done.stdout


def test_a_variant_in_which_a_mistake_is_right_is_named(tmp_path):
    spec = "title: t\nvariants: {n: [2, 3, 4]}\nparts: [{name: square, type: number, points: 1}]"
    reference = """
        from grader import data, mistake
        square = data().n ** 2
        mistake("square", 2 * data().n, hint="Not twice.", id="doubled")
    """
    done = run("verify", cwd=make_course(tmp_path, spec, reference))
    assert (
        done.returncode == 1 and "doubled: slips through: it passes square when n=2" in done.stdout
    )
    assert (
        run(
            "verify", cwd=make_course(tmp_path, spec + "\nconstraints: [n != 2]", reference)
        ).returncode
        == 0
    )


@pytest.mark.parametrize(("removed", "summary"), [("", "1 passed"), (FIRST_CASE, "slips through")])
def test_the_pytest_plugin(tmp_path, removed, summary):
    course = make_course(tmp_path, SPEC, REFERENCE.replace(removed, ""))
    command = [sys.executable, "-m", "pytest", "-q", "grader.yaml"]
    done = subprocess.run(command, cwd=course, capture_output=True, text=True)
    assert summary in done.stdout and done.returncode == bool(removed)
