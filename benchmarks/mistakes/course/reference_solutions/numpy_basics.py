import numpy as np

from grader import cases, examples


def standardize(X):
    std = X.std(axis=0)
    return (X - X.mean(axis=0)) / np.where(std == 0, 1, std)


@examples(standardize)
def standardize_examples():
    yield (np.array([[1.0, 10.0], [3.0, 30.0]]),)
    yield (np.array([[1.0, 2.0], [2.0, 4.0], [6.0, 9.0]]),)


@cases(standardize)
def standardize_cases(rng):
    yield (np.array([[5.0, 1.0], [5.0, 2.0], [5.0, 6.0]]),)
    yield (rng.integers(0, 20, (5, 3)),)
    for shape in [(4, 4), (6, 2), (3, 5)]:
        yield (rng.normal(3, 2, shape),)


def moving_average(x, k):
    return np.convolve(x, np.ones(k) / k, mode="valid")


@examples(moving_average)
def average_examples():
    yield (np.array([1.0, 2.0, 3.0, 4.0]), 2)
    yield (np.array([3.0, 6.0, 0.0, 9.0, 3.0]), 3)


@cases(moving_average)
def average_cases(rng):
    yield (np.array([1, 2, 4, 7]), 2)
    for k in [1, 3, 4, 8]:
        yield (rng.normal(0, 5, 8), k)


def distances(A, B):
    return np.linalg.norm(A[:, None] - B[None], axis=2)


@examples(distances)
def distance_examples():
    yield (np.array([[0.0, 0.0]]), np.array([[3.0, 4.0], [6.0, 8.0]]))
    yield (np.array([[1.0, 0.0], [0.0, 2.0]]), np.array([[1.0, 1.0], [4.0, 4.0]]))


@cases(distances)
def distance_cases(rng):
    for n, m, d in [(3, 4, 2), (4, 2, 3), (3, 3, 3), (1, 1, 5), (2, 3, 1)]:
        yield (rng.normal(size=(n, d)), rng.normal(size=(m, d)))
