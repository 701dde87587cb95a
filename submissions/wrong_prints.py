import numpy as np


def mlp_forward(X, W1, b1, W2, b2):
    hidden = np.maximum(0, X @ W1.T + b1)
    print("Z =", hidden @ W2.T + b2)


def f4_forward(X, W1, b1, W2, b2):
    H = np.maximum(0, X @ W1.T + b1)
    return H @ W2.T + b2


def f5_make_data(seed):
    rng = np.random.default_rng(seed)
    clean = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
    labels = np.array([0, 1, 1, 0])
    X = np.tile(clean, (10, 1)) + rng.normal(0, 0.1, (40, 2))
    y = np.tile(labels, 10)
    return np.vstack([clean, X[:24]]), X[24:], np.concatenate([labels, y[:24]]), y[24:]


# F1
f1_z = "-4*x1 - 4*x2 + 8"
f1_logits = [8, 4, 4, 0]
f1_witness = [[0, 0], [1, 0]]
f1_why = "B"

# F2
f2_W = [2, 3, -1]
f2_b = 2.5
f2_hidden = [-0.5, 0]
f2_direct = -0.5
f2_collapsed = -0.5

# F4
f4_effects = ["A", "D", "E"]
f4_loss_floor = 0.347

# F5
f5_design = {
    "baseline": {"hidden": 0, "learning_rate": 0.1, "epochs": 500, "init": "normal"},
    "treatment": {"hidden": 2, "activation": "relu", "learning_rate": 0.1, "epochs": 500, "init": "normal"},
    "metric": "accuracy",
    "evaluate_on": "validation",
    "seeds": [0, 1, 2, 3, 4],
}
f5_limit = "D"

# min_M
M_min = 20
M_units = 40
M_cells = 8000

# collapse
collapse_matrix = "W2*(W1*x + b1) + b2 = W2*W1*x + W2*b1 + b2 = (W2*W1)*x + (W2*b1 + b2)"
collapse_sum = """
sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))
= sum_j(sum_i(w2[j]*w1[j,i]*x[i])) + sum_j(w2[j]*b1[j])
"""
collapse_induction = "W*(A*x + c) + b = (W*A)*x + (W*c + b)"
collapse_implies = "C"

# mc
uat_claims = ["A", "C"]
