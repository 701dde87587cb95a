import numpy as np


def mlp_forward(X, W1, b1, W2, b2):
    # rejtett réteg
    H = (np.einsum("nd,md->nm", X, W1) + b1).clip(min=0)
    return np.einsum("nm,km->nk", H, W2) + b2


def f4_forward(X, W1, b1, W2, b2):
    H = np.maximum(0, X @ W1.T + b1)
    return H @ W2.T + b2


def f5_make_data(seed):
    np.random.seed(seed)
    corners = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
    xor = corners[:, 0] ^ corners[:, 1]
    index = np.random.permutation(200) % 4
    X = corners[index] + 0.05 * np.random.randn(200, 2)
    y = xor[index]
    return np.r_[X[:120], corners], np.r_[y[:120], xor], X[120:], y[120:]
