import numpy as np

from grader import cases, examples


def moving_average(x, k):
    return np.convolve(x, np.ones(k), mode="valid") / k


@examples(moving_average)
def moving_examples():
    yield (np.array([1.0, 2.0, 3.0, 4.0]), 2)
    yield (np.array([2.0, 4.0, 9.0, 5.0, 1.0]), 3)


@cases(moving_average)
def moving_hidden(rng):
    yield (np.array([3.0, 1.0, 8.0]), 1)
    yield (np.array([3.0, 1.0, 8.0]), 3)
    yield (np.array([1, 2, 4, 7, 12]), 2)
    for size, k in ((8, 3), (12, 4), (20, 5)):
        yield (rng.normal(10, 4, size), k)


def standardize(data):
    spread = data.std(axis=0)
    return (data - data.mean(axis=0)) / np.where(spread == 0, 1, spread)


@examples(standardize)
def standardize_examples():
    yield (np.array([[1.0, 10.0], [3.0, 30.0]]),)
    yield (np.array([[1.0, 4.0], [2.0, 0.0], [6.0, 5.0]]),)


@cases(standardize)
def standardize_hidden(rng):
    yield (np.array([[5.0, 1.0], [5.0, 2.0], [5.0, 9.0]]),)
    yield (np.array([[2.0, 7.0, 1.0]]),)
    yield (np.array([[1, 8], [4, 2], [9, 3], [2, 2]]),)
    for shape in ((4, 4), (7, 3), (5, 1)):
        yield (rng.normal(3, 5, shape),)


def trapezoid(x, y):
    return float(np.sum(np.diff(x) * (y[1:] + y[:-1]) / 2))


@examples(trapezoid)
def trapezoid_examples():
    yield (np.array([0.0, 1.0, 2.0]), np.array([0.0, 1.0, 4.0]))
    yield (np.array([0.0, 0.5, 1.0, 1.5]), np.array([2.0, 3.0, 1.0, 5.0]))


@cases(trapezoid)
def trapezoid_hidden(rng):
    yield (np.array([1.0]), np.array([6.0]))
    yield (np.array([1.0, 4.0]), np.array([-2.0, -5.0]))
    for size in (4, 7, 15):
        yield (np.sort(rng.uniform(-3, 6, size)), rng.normal(2, 3, size))
