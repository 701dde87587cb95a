"""CPU time of the algebra checks: `python benchmarks/algebra.py`."""

import itertools
import random
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial

from grader.algebra import Derivation, Expressions
from grader.algebra.memo import forget

COLD = """
import time
import grader
start = time.process_time()
from grader.algebra import Expressions
Expressions(["x"]).read("(x + 1)^2")
print(time.process_time() - start)
"""
MATRIX = {"W1": ["m", "d"], "b1": ["m"], "W2": ["K", "m"], "b2": ["K"], "x": ["d"]}
PROOFS = [
    (MATRIX, "W2*(W1*x + b1) + b2 = W2*W1*x + W2*b1 + b2 = (W2*W1)*x + (W2*b1 + b2)"),
    (
        {"w1": ["J", "I"], "b1": ["J"], "w2": ["J"], "x": ["I"]},
        "sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))"
        " = sum_j(sum_i(w2[j]*w1[j,i]*x[i])) + sum_j(w2[j]*b1[j])"
        " = sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])",
    ),
    (
        {"A": ["m", "d"], "c": ["m"], "W": ["n", "m"], "b": ["n"], "x": ["d"]},
        "W*(A*x + c) + b = (W*A)*x + (W*c + b)",
    ),
]
TASKS = [Derivation(symbols, text.split(" = ")[0], "affine in x") for symbols, text in PROOFS]
FORMULA = Expressions(["x1", "x2"], "collapsed")
KEY = FORMULA.read("-4*x1 - 4*x2 + 8")


def retyped(text: str, rng: random.Random) -> str:
    """The same proof in a notation and spacing of its own."""
    text = "".join(rng.choice(["*", " * ", "·", r" \cdot "]) if c == "*" else c for c in text)
    for name in ("W1", "W2") if rng.random() < 0.5 else ():
        text = text.replace(name, f"W^{{({name[1]})}}")
    return rng.choice(["", "z = ", "f(x) = "]) + text.replace(" = ", rng.choice([" = ", "\n= "]))


def homework(formula: str, proofs: list[str], status: str) -> None:
    answer = FORMULA.read(formula)
    right = FORMULA.equal(KEY, answer) and not FORMULA.form_fault(answer)
    assert right == (status == "proved")
    for task, proof in zip(TASKS, proofs, strict=True):
        assert task.check(proof).status == status


def milliseconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return 1000 * (time.process_time() - start)


def main() -> None:
    cold = [float(subprocess.check_output([sys.executable, "-c", COLD])) for _ in range(7)]
    print(f"{'import, grammar and first parse':52}{1000 * statistics.median(cold):8.1f} ms")
    rng = random.Random(0)
    for (status, slip), remembers in itertools.product([("proved", ""), ("wrong", "*2")], [0, 1]):
        times = []
        for _ in range(300):
            if not remembers:
                forget()
            proofs = [retyped(text + slip, rng) for _, text in PROOFS]
            formula = retyped("8 - 4*(x1 + x2)" + slip, rng)
            times.append(milliseconds(partial(homework, formula, proofs, status)))
        label = (
            f"an expression and three proofs, {status}, {'in a class' if remembers else 'alone'}"
        )
        print(f"{label:52}{statistics.median(times):8.1f} ms")
    start = TASKS[0].start_text
    names = [f"V{n}" for n in range(30)]
    doubling = "".join(f"let {b} = {a} + {a}\n" for a, b in itertools.pairwise(["b2", *names]))
    for label, text in {
        "199 steps": " = ".join([start, *(f"{start} + 0*{n}*b2" for n in range(199))]),
        "definitions that double 30 times": f"{doubling}{start} = V29",
        "a power too large to multiply out": f"{start} = {start} + 0*(x^T x + b1^T b1 + 1)^12*b2",
        "20,000 characters of prose": "so it is " * 2222,
    }.items():
        forget()
        print(f"{label:52}{milliseconds(partial(TASKS[0].check, text)):8.1f} ms")


if __name__ == "__main__":
    main()
