import numpy as np

from grader import cases, examples

f1 = 2 * 42 / (2 * 42 + 8 + 18)
new_weights = [1.6, 0.74]


def log_loss(y, p):
    p = np.clip(p, 1e-7, 1 - 1e-7)
    return float(-np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)))


@examples(log_loss)
def loss_examples():
    yield (np.array([1, 0]), np.array([0.5, 0.5]))
    yield (np.array([1, 0, 1]), np.array([0.9, 0.2, 0.6]))


@cases(log_loss)
def loss_hidden(rng):
    yield (np.array([1]), np.array([0.3]))
    yield (np.array([1, 0]), np.array([1.0, 0.0]))
    yield (np.array([1, 0, 0]), np.array([0.0, 1.0, 0.4]))
    for size in (5, 10, 25):
        yield (rng.integers(0, 2, size), rng.uniform(0.02, 0.98, size))
