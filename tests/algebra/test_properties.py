"""No text breaks the reader, and no verdict contradicts plain floating-point arithmetic."""

import contextlib
import math
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.algebra import AlgebraError, Expressions, constant_value
from grader.algebra.errors import Budget
from grader.algebra.tensors import TensorForms
from tests.algebra.tasks import MATRIX, SUM, SUM_S, F, S

SIGNS = r"""
    x y a W1 W2 b1 b2 w1[j,i] w2_j x_i V f(x) 0 1 2 0,5 1e3 e pi + - * / ^ ^T ' ! | = :=
    ( ) [ ] { } _ , . # sum_j Σ_i \sum_{j=1}^{J} \frac \left \\ ² ₁ √ sin ln max( relu
"""
FRAGMENTS = [*SIGNS.split(), " ", "\n", " let ", " where ", " because ", S, F, SUM_S]
SCALARS = Expressions({"x": "real", "y": "real", "a": "positive"}, "expanded", ["sin"])
STRICT = Expressions({"x": "real", "y": "real", "a": "positive"}, check_domain=True)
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
    ("A**B*A**x", "A**(B + x)"), ("(A*B)**x", "A**x*B**x"), ("A**x*abs(A)", "A**x*A"),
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
    except ValueError, ZeroDivisionError, TypeError:
        return None
    return None if isinstance(result, complex) else result


def verdict_on_a_law(expressions, seed):
    rng = random.Random(seed)
    a, b = formula(rng, 2), formula(rng, 2)
    key, answer = (filled(side, a, b) for side in rng.sample(rng.choice(LAWS), 2))
    try:
        verdict = expressions.equal(expressions.read(key), expressions.read(answer))
    except AlgebraError:
        return None
    for _ in range(20 if verdict else 0):
        point = {"x": rng.uniform(-2, 2), "y": rng.uniform(-2, 2), "a": rng.uniform(0.1, 2)}
        with contextlib.suppress(OverflowError):
            expected = value(key, point)
            counts = expressions is STRICT or value(answer, point) is not None
            if counts and expected is not None and abs(expected) < 1e6:
                close = pytest.approx(expected, rel=1e-4, abs=1e-4)
                assert value(answer, point) == close, (key, answer, point)
    return verdict


@pytest.mark.parametrize("expressions", [SCALARS, STRICT])
def test_equal_expressions_agree_in_floating_point(expressions):
    verdicts = Counter(verdict_on_a_law(expressions, seed) for seed in range(1000))
    assert min(verdicts[True], verdicts[False]) > 100


ARRAYS = Expressions({"A": ["n", "n"], "B": ["n", "n"], "x": ["n"], "y": ["n"]})
# For each kind (matrix, vector, scalar): how to type it, and its value, from smaller ones.
BUILDERS = {
    "M": [
        ("{} {}", "MM", np.matmul),
        ("{} + {}", "MM", np.add),
        ("{}^T", "M", np.transpose),
        ("{} {}^T", "VV", np.outer),
        ("I + {}", "M", lambda m: np.eye(3, dtype=int) + m),
        ("{} {}", "SM", np.multiply),
        ("relu{}", "M", lambda m: np.maximum(m, 0)),
    ],
    "V": [
        ("{} {}", "MV", np.matmul),
        ("{} - {}", "VV", np.subtract),
        ("{}^T {} {}", "VVV", lambda a, b, c: (a @ b) * c),
        ("{} {}^T {}", "VVV", lambda a, b, c: a * (b @ c)),
        ("relu{}", "V", lambda v: np.maximum(v, 0)),
    ],
    "S": [
        ("{}^T {}", "VV", np.matmul),
        ("{}^T {} {}", "VMV", lambda a, m, b: a @ m @ b),
        ("Σ_i x_i y_i {}", "S", lambda s: POINT["x"] @ POINT["y"] * s),
        ("Σ_i Σ_j A_ji x_i y_j {}", "S", lambda s: POINT["y"] @ POINT["A"] @ POINT["x"] * s),
    ],
}
POINT = {
    name: np.random.default_rng(seed).integers(-50, 50, shape).astype(object)
    for seed, (name, shape) in enumerate({"A": (3, 3), "B": (3, 3), "x": 3, "y": 3}.items())
}


def array_formula(rng, kind, depth):
    if not depth or rng.random() < 0.3:
        name = rng.choice({"M": "AB", "V": "xy", "S": "1"}[kind])
        return name, POINT.get(name, 1)
    pattern, kinds, compute = rng.choice(BUILDERS[kind])
    texts, values = zip(*(array_formula(rng, k, depth - 1) for k in kinds), strict=True)
    return pattern.format(*(f"({text})" for text in texts)), compute(*values)


def test_array_normal_forms_agree_with_numpy():
    rng = random.Random(0)
    forms = TensorForms(ARRAYS.symbols, Budget(10**9))
    by_form, by_value = {}, {}
    for _ in range(3000):
        text, result = array_formula(rng, rng.choice("MVS"), 2)
        reading = ARRAYS.read(text)
        form = reading.node.shape, frozenset(forms.form(reading)[0].items())
        result = str(np.array(result).tolist())
        assert by_form.setdefault(form, result) == result, text
        short = all(len(factors) <= 8 for (factors, _), _ in form[1])
        if "relu" not in text and form[1] and short:  # these identities are all found
            assert by_value.setdefault(result, form) == form, text
    assert 500 < len(by_form) < 2000
