"""Students who answer all of `homework`, each with proofs of their own."""

import random

from benchmarks.workloads import SOLUTIONS, Student, student

_FIXED = {
    "F2": "f2_W = np.array([[2, 3, -1]])\nf2_b = 2.5\nf2_hidden = [-0.5, 0]\n"
    "f2_direct = -0.5\nf2_collapsed = -0.5",
    "F4": SOLUTIONS["F3"].replace("mlp_forward", "f4_forward")
    + "\nf4_effects = 'ADE'\nf4_loss_floor = 0.347",
    "F5": """\
def f5_make_data(seed):
    rng = np.random.default_rng(seed)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    xor, index = corners[:, 0] ^ corners[:, 1], rng.permutation(100) % 4
    X, y = corners[index] + rng.normal(0, 0.05, (100, 2)), xor[index]
    return np.r_[X[:60], corners], np.r_[y[:60], xor], X[60:], y[60:]

shared = {"learning_rate": 0.1, "epochs": 500, "init": "normal"}
f5_design = {
    "baseline": {"hidden": 0, **shared},
    "treatment": {"hidden": 2, "activation": "relu", **shared},
    "metric": "accuracy", "evaluate_on": "validation", "seeds": [0, 1, 2, 3, 4],
}
f5_limit = 'D'""",
}
_COLLAPSED = ["-4*x1 - 4*x2 + 8", "8 - 4(x1 + x2)", "-4x_1 - 4x_2 + 8", "8 - 4 x2 - 4 x1"]


def _affine_proof(draw: random.Random, outer: str, inner: str, first: str, second: str) -> str:
    times = draw.choice(["*", " @ ", " ", r" \cdot "])
    terms = [f"{outer}{times}{inner}{times}x", f"{outer}{times}{first}", second]
    draw.shuffle(terms)
    steps = [
        f"{outer}{times}({inner}{times}x + {first}) + {second}",
        f"{outer}{times}({inner}{times}x) + {outer}{times}{first} + {second}",
        " + ".join(terms),
        f"({outer}{times}{inner}){times}x + ({outer}{times}{first} + {second})",
    ]
    del steps[1 : draw.choice([1, 2])]
    name = f"{draw.choice('PQUV')}{draw.randrange(1000)}"
    steps += [f"{name}{times}x + ({outer}{times}{first} + {second})"]
    return f"let {name} = {outer}{times}{inner}\n" + draw.choice([" = ", "\n= "]).join(steps)


def _sum_proof(draw: random.Random) -> str:
    i, j = draw.sample("ijklmnpqrs", 2)
    factors = [f"w2[{j}]", f"w1[{j},{i}]", f"x[{i}]"]
    draw.shuffle(factors)
    bias = f"sum_{j}(w2[{j}]*b1[{j}])"
    steps = [
        "sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))",
        f"sum_{j}(sum_{i}({'*'.join(factors)})) + {bias}",
        f"sum_{i}(sum_{j}(w2[{j}]*w1[{j},{i}])*x[{i}]) + {bias}",
    ]
    return "\n= ".join(steps) + f"  # proof {draw.random()}"


def homework_student(index: int) -> Student:
    one, draw = student(index), random.Random(f"homework {index}")
    proofs = {
        "collapse_matrix": _affine_proof(draw, "W2", "W1", "b1", "b2"),
        "collapse_sum": _sum_proof(draw),
        "collapse_induction": _affine_proof(draw, "W", "A", "c", "b"),
    }
    if draw.random() < 0.25:
        proofs["collapse_matrix"] = "W2*(W1*x + b1) + b2 = W2*W1*x + b1 + b2 = (W2*W1)*x + b2"
        one.wrong_parts.add("collapse_matrix")
    answers = _FIXED | {
        "F1": f"f1_z = {draw.choice(_COLLAPSED)!r}\nf1_logits = [8, 4, 4, 0]\n"
        f"f1_witness = [[0, 0], {draw.choice([[0, 1], [1, 0]])}]\nf1_why = 'B'",
        "collapse": "".join(f'{name} = r"""{text}\n"""\n' for name, text in proofs.items())
        + "collapse_implies = 'C'",
    }
    one.answers |= {exercise: f"{code}  # by student {index}" for exercise, code in answers.items()}
    return one
