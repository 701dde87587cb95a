import numpy as np


def mlp_forward(X, W1, b1, W2, b2):
    hidden = np.maximum(0, X @ W1.T + b1)
    return hidden @ W2.T + b2


def f4_forward(X, W1, b1, W2, b2):
    H = np.maximum(0, X @ W1.T + b1)
    return H @ W2.T + b2


def f5_make_data(seed):
    rng = np.random.default_rng(seed)
    clean = np.array([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]])
    labels = np.array([0, 1, 1, 0])
    X = np.tile(clean, (10, 1)) + rng.normal(0, 0.1, (40, 2))
    y = np.tile(labels, 10)
    return np.vstack([clean, X[:24]]), np.concatenate([labels, y[:24]]), X[24:], y[24:]
