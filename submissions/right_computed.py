"""Every number is computed, not typed."""


import math
from fractions import Fraction

import numpy as np


def mlp_forward(X, W1, b1, W2, b2):
    hidden = np.maximum(0, X @ W1.T + b1)
    return hidden @ W2.T + b2


f4_forward = mlp_forward


def f5_make_data(seed):
    np.random.seed(seed)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    xor = corners[:, 0] ^ corners[:, 1]
    index = np.random.permutation(200) % 4
    X = corners[index] + 0.05 * np.random.randn(200, 2)
    y = xor[index]
    return np.r_[X[:120], corners], np.r_[y[:120], xor], X[120:], y[120:]


W1, b1 = np.array([[1, 2, 0], [0, 1, 1]]), np.array([0.5, -1])
W2, b2 = np.array([[2, -1]]), 0.5
x = np.array([1, -1, 2])
f2_W, f2_b = W2 @ W1, W2 @ b1 + b2
f2_hidden = W1 @ x + b1
f2_direct = W2 @ f2_hidden + b2
f2_collapsed = f2_W @ x + f2_b


def g(x):
    return 1 / (1 + np.exp(20 - 50 * x)) - 1 / (1 + np.exp(30 - 50 * x))


g_045, g_062 = g(0.45), g(0.62)
bump_edges = (20 / 50, 30 / 50)

M_min = math.ceil(Fraction(2) / (2 * Fraction("0.05")))
M_units, M_cells = 2 * M_min, M_min**3

f4_effects = {"E", "A", "D"}
f4_loss_floor = math.log(2) / 2


# F1
f1_z = "8 - 4*(x1 + x2)"
f1_logits = [8, 4, 4, 0]
f1_witness = [[0, 0], [0, 1]]
f1_why = "B"

# F5
f5_design = {
    "baseline": {"hidden": 0, "learning_rate": 0.1, "epochs": 500, "init": "normal"},
    "treatment": {"hidden": 2, "activation": "relu", "learning_rate": 0.1, "epochs": 500, "init": "normal"},
    "metric": "accuracy",
    "evaluate_on": "validation",
    "seeds": [0, 1, 2, 3, 4],
}
f5_limit = "D"

# collapse
collapse_matrix = "W2*(W1*x + b1) + b2 = W2*W1*x + W2*b1 + b2 = (W2*W1)*x + (W2*b1 + b2)"
collapse_sum = """
sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))
= sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])
"""
collapse_induction = "W*(A*x + c) + b = (W*A)*x + (W*c + b)"
collapse_implies = "C"

# mc
uat_claims = "AC"


if __name__ == "__main__":
    print(f2_direct, g_045, M_min)
