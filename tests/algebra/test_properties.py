"""No text breaks the reader, and no verdict contradicts plain floating-point arithmetic."""

import contextlib
import math
import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.algebra import AlgebraError, Expressions, constant_value
from tests.algebra.tasks import MATRIX, SUM, SUM_S, F, S

SIGNS = r"""
    x y a W1 W2 b1 b2 w1[j,i] w2_j x_i V f(x) 0 1 2 0,5 1e3 e pi + - * / ^ ^T ' ! | = :=
    ( ) [ ] { } _ , . # sum_j Σ_i \sum_{j=1}^{J} \frac \left \\ ² ₁ √ sin ln max( relu
"""
FRAGMENTS = [*SIGNS.split(), " ", "\n", " let ", " where ", " because ", S, F, SUM_S]
SCALARS = Expressions({"x": "real", "y": "real", "a": "positive"}, "expanded", ["sin"])
KEY = SCALARS.read("x + 1")


def exercise(text):
    """Every way in. Only `AlgebraError` may come out."""
    with contextlib.suppress(AlgebraError):
        constant_value(text)
    with contextlib.suppress(AlgebraError):
        answer = SCALARS.read(text)
        SCALARS.form_fault(answer)
        SCALARS.equal(KEY, answer)
        assert SCALARS.equal(answer, answer) is not False
    for task in MATRIX, SUM:
        for proof in text, f"{task.start_text} = {text}":
            outcome = task.check(proof)
            assert 0 <= outcome.progress <= 1
            assert bool(outcome.message) == (outcome.status != "proved")


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.characters(), max_size=14).map("".join))
def test_any_text_gets_an_outcome(text):
    exercise(text)


# Laws that hold always, and laws that hold only for some signs.
LAWS = [
    ("sqrt(A*B)", "sqrt(A)*sqrt(B)"), ("sqrt(A**2)", "A"), ("sqrt(A**2)", "abs(A)"),
    ("sqrt(A)**2", "A"), ("log(A*B)", "log(A) + log(B)"), ("log(A**2)", "2*log(A)"),
    ("log(A**2)", "2*log(abs(A))"), ("exp(log(A))", "A"), ("log(exp(A))", "A"),
    ("exp(A + B)", "exp(A)*exp(B)"), ("abs(A*B)", "abs(A)*abs(B)"), ("abs(A)*B", "abs(A*B)"),
    ("A/A", "1"), ("A*B/B", "A"), ("(A + B)**2", "A**2 + 2*A*B + B**2"), ("A - A", "0"),
    ("relu(A) - relu(-A)", "A"), ("relu(A)*relu(-A)", "0"), ("relu(A*B)", "relu(A)*B"),
    ("sin(A + B)", "sin(A)*cos(B) + cos(A)*sin(B)"), ("sqrt(1 - cos(A)**2)", "sin(A)"),
    ("sqrt(A/B)", "sqrt(A)/sqrt(B)"), ("sqrt(A)*abs(A)", "sqrt(A)*A"), ("A**1.5", "A*sqrt(A)"),
    ("sqrt(A*B)*abs(A)", "sqrt(A*B)*A"), ("2**(A + B)", "2**A*2**B"), ("max(A, B)", "A"),
    ("sqrt(A*B) + abs(A)", "sqrt(A*B) + A"), ("abs(A)**B", "exp(B*log(abs(A)))"),
]  # fmt: skip
SHAPES = "(-A) (A+B) (A-B) (A*B) (A/B) (A**2) abs(A) sqrt(A) exp(A) log(A) relu(A) sin(A)"
FLOATS = vars(math) | {"relu": lambda x: max(x, 0)}


def formula(rng, depth):
    if not depth or rng.random() < 0.25:
        return rng.choice(["x", "x", "y", "a", "2", "1"])
    return filled(rng.choice(SHAPES.split()), formula(rng, depth - 1), formula(rng, depth - 1))


def filled(pattern, a, b):
    return pattern.replace("A", f"({a})").replace("B", f"({b})")


def value(text, point):
    try:
        result = eval(text, FLOATS, point)
    except (ValueError, ZeroDivisionError, TypeError):
        return None
    return None if isinstance(result, complex) else result


def verdict_on_a_law(seed):
    rng = random.Random(seed)
    a, b = formula(rng, 2), formula(rng, 2)
    key, answer = (filled(side, a, b) for side in rng.sample(rng.choice(LAWS), 2))
    try:
        verdict = SCALARS.equal(SCALARS.read(key), SCALARS.read(answer))
    except AlgebraError:
        return None
    for _ in range(20 if verdict else 0):
        point = {"x": rng.uniform(-2, 2), "y": rng.uniform(-2, 2), "a": rng.uniform(0.1, 2)}
        with contextlib.suppress(OverflowError):
            expected = value(key, point)
            if expected is not None and abs(expected) < 1e6:
                close = pytest.approx(expected, rel=1e-4, abs=1e-4)
                assert value(answer, point) == close, (key, answer, point)
    return verdict


def test_equal_expressions_agree_in_floating_point():
    verdicts = Counter(map(verdict_on_a_law, range(1000)))
    assert min(verdicts[True], verdicts[False]) > 100
