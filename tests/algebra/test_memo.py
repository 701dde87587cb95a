"""What was checked before changes no outcome."""

import random

import pytest

from grader.algebra import AlgebraError, Derivation, Expressions, equality, memo, reader
from tests.algebra.generator import sample
from tests.algebra.tasks import MATRIX, SUM, SUM_F, F

POWERS = Derivation(["a", "T"], "a^T + a^T", "collapsed")
WRAPPED = ["relu(b2)", "tanh(b2)", "exp(b2)"]
# Each group has lines whose meaning or fault depends on the other lines of the answer.
GROUPS = [
    (MATRIX, [f"let {name} = {body}" for name in "Vθ" for body in ("W2*W1", "2", "x +")],
        [f"= {name}*x + W2*b1 + b2" for name in ["V", "v", "theta", "W2*W1", "W1*W2"]]),
    (MATRIX, ["let m = b2", "let T = 2", "# note"], [f"= {F} + 0*m", f"= {F} + 0*b2^T", f"= {F}"]),
    (MATRIX, ["W^{(l+1)} = W2*W1, W_{l} = 2"], ["= Wl+1 x + W2*b1 + b2", f"= {F} + 0*Wl*b2"]),
    (MATRIX, [""], [f"= {F} + {a} - {b}" for a in WRAPPED for b in WRAPPED]),
    (SUM, ["let v_i = sum_j(w2[j]*w1[j,i])", "let v = 2", "let c = sum_j(w2[j]*b1[j])"],
        ["= sum_i(v_i*x_i) + c", f"= {SUM_F}", "w1[j,i] = 2*w1[j,i]", "x[i]*b1[j] = b1[j]*x[i]"]),
    (SUM, [""], [f"= {SUM_F} + 0*sum_{{j={span}}}(b1[j])" for span in ["0..J-1", "1..J"]]),
    (POWERS, ["let v[i] = 2", "let v = 2"], ["= 2*a^T"]),
]  # fmt: skip
SCALARS = Expressions(["x", "y"])
FORMULAS = ["x + y", "y+x", "z = y + x", "x + (y", "z = x + (y", "(x + y)^9", "1/(x - x)", "1/2x"]


def proof(task, text):
    outcome = task.check(text)
    fault, before = (getattr(one, "meaning", one) for one in (outcome.fault, outcome.before))
    return outcome._replace(fault=fault, before=before)


def formula(key, answer):
    try:
        key, answer = SCALARS.read(key), SCALARS.read(answer)
        return SCALARS.equal(key, answer), SCALARS.shown_equal(key, answer)
    except AlgebraError as error:
        return str(error)


def answers(rng):
    tasks = {}
    for _ in range(60):
        case = sample(rng, corrupt=rng.random() < 0.5)
        symbols = {name: list(shape) for name, shape in case.shapes.items()}
        task = tasks.setdefault(repr(symbols), Derivation(symbols, case.start, "affine in x"))
        yield proof, task, case.text
    for task, definitions, steps in GROUPS * 80:
        lines = rng.choices(definitions, k=rng.randrange(3))
        lines += [task.start_text, *rng.choices(steps, k=rng.randint(1, 2))]
        yield proof, task, "\n".join(" " * rng.randrange(3) + line for line in lines)
    for _ in range(100):
        yield formula, *rng.choices(FORMULAS, k=2)


@pytest.mark.parametrize(("work", "nodes"), [(None, None), (300, None), (None, 50)])
def test_no_outcome_depends_on_earlier_answers(monkeypatch, work, nodes):
    rng = random.Random(0)
    cases = list(answers(rng))
    monkeypatch.setattr(equality, "WORK", work or equality.WORK)
    monkeypatch.setattr(reader, "MAX_NODES", nodes or reader.MAX_NODES)
    try:
        memo.forget()
        with monkeypatch.context() as patch:
            patch.setattr(memo.Memo, "keep", lambda *_: None)
            expected = [(judge, args, judge(*args)) for judge, *args in cases]
        for _ in range(2):
            rng.shuffle(expected)
            for judge, args, outcome in expected:
                assert judge(*args) == outcome, args
                if rng.random() < 0.005:
                    memo.forget()
    finally:
        memo.forget()
    statuses = {outcome.status for judge, _, outcome in expected if judge is proof}
    assert statuses >= {"proved", "wrong", "invalid", "review"}


def test_a_memo_holds_no_more_than_its_capacity():
    squares = memo.Memo(100)
    for n in range(200):
        assert squares.recall(n, 200 - n, lambda n=n: n * n) == n * n
        assert sum(200 - k for k in range(200) if squares.get(k) is not None) <= 100
    assert squares.get(199) == 199 * 199
