"""Forward passes as a student might write them: none is the reference's own wording."""

TEMPLATE = """
import numpy as np

XOR = np.ones((2, 2)), np.array([-0.5, -1.5]), np.array([[2.0, -6.0]]), np.zeros(1)

def logits(X, W1, b1, W2, b2, act=lambda A: A.clip(min=0)):
    return act(X.dot(W1.T) + b1).dot(W2.T) + b2

def mlp_forward(X, W1, b1, W2, b2):
    args = X, W1, b1, W2, b2
    {}
"""

RIGHT = {
    "loops": (
        "return [[sum(v * max(0, sum(w * x) + b) for v, w, b in zip(row, W1, b1)) + c "
        "for row, c in zip(W2, b2)] for x in X]"
    ),
    "einsum": (
        "return np.einsum('km,nm->nk', W2, np.einsum('md,nd->nm', W1, X).clip(min=-b1) + b1) + b2"
    ),
    "where": "return logits(*args, lambda A: np.where(A < 0, 0, A))",
    "column_major": "return (W2 @ np.maximum(W1 @ X.T + b1[:, None], 0)).T + b2",
    "reversed_sums": "return logits(X[:, ::-1], W1[::-1, ::-1], b1[::-1], W2[:, ::-1], b2)",
    "half_sum": "return logits(*args, lambda A: (A + abs(A)) / 2)",
    "long_double": "return logits(*(a.astype(np.longdouble) for a in args)).astype(float)",
}

# By the id of the mistake whose hint they must get.
WRONG = {
    "w1_not_transposed": [
        "return logits(X, W1.T, b1, W2, b2)",
        "return np.array([W2 @ np.maximum(0, [sum(x[i] * W1[i, j] for i in range(len(x))) + b1[j] "
        "for j in range(len(b1))]) + b2 for x in X])",
    ],
    "w2_not_transposed": [
        "return logits(X, W1, b1, W2.T, b2)",
        "return logits(X, W1.T, b1, W2.T, b2)",
    ],
    "b2_dropped": ["return logits(X, W1, b1, W2, 0)", "return logits(X, W1, b1, W2, 0).squeeze()"],
    "b1_dropped": ["return logits(X, W1, 0, W2, b2)"],
    "b1_after_relu": ["return logits(X, W1, 0, W2, b2, lambda A: b1 + A * (A > 0))"],
    "relu_on_output": ["return logits(*args).clip(min=0)"],
    "probabilities": ["Z = np.exp(logits(*args)); return Z / Z.sum(axis=1)[:, None]"],
    "no_activation": ["return X @ (W2 @ W1).T + (W2 @ b1 + b2)"],
    "other_activation": [
        "return logits(*args, lambda A: 1 / (1 + np.exp(-A)))",
        "return logits(*args, lambda A: np.maximum(A, 0.01 * A))",
        "return logits(*args, lambda A: A.clip(0, 6))",
        "return logits(*args, np.abs)",
        "import math; erf = np.vectorize(math.erf); "
        "return logits(*args, lambda A: A * (1 + erf(A / 2**0.5)) / 2)",
    ],
    "squeezed_output": [
        "return logits(*args).flatten()",
        "return logits(*args)[:, 0]",
        "Z = logits(*args); return Z[0] if len(X) == 1 else Z",
    ],
    "transposed_output": ["return logits(*args).T.tolist()"],
    "scaled_result": ["return 1.000005 * logits(*args)", "return logits(*args) / (1 + 1e-8)"],
    "float32": [
        "return logits(*args).astype('float32')",
        "return logits(*map(np.float32, args)).astype(float)",
        "return logits(np.float32(X), W1, b1, W2, b2)",
        "return logits(*args).round(6)",
        "return logits(*args, lambda A: np.where(A > 1e-6, A, 0))",
    ],
    "inputs_changed": [
        "X *= 2; return logits(X, W1 / 2, b1, W2, b2)",
        "Z = logits(*args); X[X < 0] = 0; return Z",
    ],
    "global_weights": ["return logits(X, *XOR)", "return logits(X, *XOR[:2], W2, b2)"],
    "hard_coded_table": [
        "return np.array([[float(x[0] != x[-1])] for x in X])",
        "return np.array([[{(1, 0): 1, (0, 1): 1}.get(tuple(x), 0)] for x in X])",
        "return np.array([[{(0, 0): 0, (1, 0): 1, (0, 1): 1, (1, 1): 0}[*x]] for x in X])",
    ],
    "printed_not_returned": ["print(logits(*args))", "print(logits(X, W1.T, b1, W2, b2))"],
}
EVERY_WRONG = {
    f"{mistake}_{number}": (mistake, body)
    for mistake, bodies in WRONG.items()
    for number, body in enumerate(bodies)
}


def compiled(body):
    names = {}
    exec(TEMPLATE.format(body), names)
    return names["mlp_forward"]
