import numpy as np

from grader import cases, examples

hidden_layer = [0, 4, 7.5]
overfitting = {"a", "c", "e"}


def softmax(Z):
    exps = np.exp(Z - Z.max(axis=1, keepdims=True))
    return exps / exps.sum(axis=1, keepdims=True)


@examples(softmax)
def softmax_examples():
    yield (np.array([[1.0, 2.0, 3.0]]),)
    yield (np.array([[0.0, 0.0], [1.0, 3.0]]),)


@cases(softmax)
def softmax_cases(rng):
    yield (np.array([[1000.0, 1001.0, 999.0], [-5.0, 0.0, 2.0]]),)
    for shape in [(3, 4), (3, 3), (5, 2), (2, 1)]:
        yield (rng.normal(0, 2, shape),)


def gradient_step(w, X, y, lr):
    return w - lr * 2 * X.T @ (X @ w - y) / len(y)


@examples(gradient_step)
def step_examples():
    yield (np.zeros(2), np.array([[1.0, 2.0], [3.0, 4.0]]), np.array([1.0, 2.0]), 0.1)
    yield (np.array([1.0]), np.array([[1.0], [2.0], [3.0]]), np.array([2.0, 4.0, 6.0]), 0.05)


@cases(gradient_step)
def step_cases(rng):
    for n, d, lr in [(5, 3, 0.1), (4, 4, 0.01), (1, 2, 0.5), (8, 2, 0.2), (3, 2, 0.0)]:
        yield (rng.normal(size=d), rng.normal(size=(n, d)), rng.normal(size=n), lr)
