"""Recognises a wrong forward pass by its results, however it was written."""

from itertools import combinations

import numpy as np
from networks import CORNERS, XOR_CLASSES, xor_net


def close(got, wanted, atol=1e-9):
    got, wanted = np.asarray(got), np.asarray(wanted)
    return got.shape == wanted.shape and bool((abs(got - wanted) <= atol).all())


def like(*functions, atol=1e-9):
    """The results are those of one of these wrong functions, wherever both return."""

    def explains(function, calls):
        shows = False
        for call in calls:
            try:
                wrong = function(*call.args)
            except ValueError:
                continue
            if np.size(call.result) != wrong.size:
                return False
            if not close(np.ravel(call.result), wrong.ravel(), atol):
                return False
            shows = shows or not close(wrong, call.expected)
        return shows

    return lambda calls: any(explains(function, calls) for function in functions)


def sigmoid(u):
    return (1 + np.tanh(u / 2)) / 2


def softmax(Z):
    return np.exp(Z) / np.exp(Z).sum(axis=1, keepdims=True)


def net_with(hidden=lambda u: np.maximum(u, 0), output=lambda Z: Z):
    return lambda X, W1, b1, W2, b2: output(hidden(X @ W1.T + b1) @ W2.T + b2)


def leaky_relu(slope):
    return lambda u: np.where(u > 0, u, slope * u)


def has_other_activation(calls):
    exact = [sigmoid, np.tanh, np.abs, np.square, np.sign, lambda u: np.minimum(u, 0)]
    exact += [lambda u: 1.0 * (u > 0), lambda u: np.clip(u, 0, 1), lambda u: np.clip(u, 0, 6)]
    exact += [lambda u: np.logaddexp(0, u), lambda u: np.where(u > 0, u, np.expm1(u))]
    exact += [lambda u: u * sigmoid(u), *map(leaky_relu, [0.001, 0.01, 0.02, 0.05, 0.1, 0.2, 0.3])]
    gelu = net_with(lambda u: u * sigmoid(1.5958 * (u + 0.044715 * u**3)))  # has several formulas
    return like(*map(net_with, exact))(calls) or like(gelu, atol=0.01)(calls)


def uses_xor_weights(calls):
    """Some weights are the XOR net's, whatever was passed in."""
    xor, right = xor_net(), net_with()

    def with_fixed(places):
        return lambda *args: right(*(xor[i] if i in places else args[i] for i in range(5)))

    # On the corners alone, this cannot be told from a table.
    elsewhere = [call for call in calls if not close(call.args[0], CORNERS)]
    subsets = [places for size in (4, 3, 2, 1) for places in combinations((1, 2, 3, 4), size)]
    return like(*(with_fixed(places) for places in subsets if {1, 3} & set(places)))(elsewhere)


def is_xor_table(calls):
    """The corners give 0, 1, 1, 0 under every set of weights."""
    results = [call.result for call in calls if close(call.args[0], CORNERS)]
    return len(results) > 1 and all(close(np.ravel(result), XOR_CLASSES) for result in results)


def is_squeezed(calls):
    flat = [call for call in calls if np.ndim(call.result) < 2]
    return bool(flat) and all(
        any(close(np.ravel(call.result), wanted.ravel()) for wanted in (Z, Z[:, 0]))
        for call in flat
        for Z in [call.expected]
    )


def is_transposed(calls):
    return all(close(call.result, call.expected.T) for call in calls) and not is_right(calls)


def is_right(calls):
    return all(close(call.result, call.expected, atol=1e-12) for call in calls)


def is_scaled(calls):
    got = np.concatenate([np.ravel(call.result) for call in calls])
    wanted = np.concatenate([call.expected.ravel() for call in calls])
    factor = got @ wanted / (wanted @ wanted)
    return factor != 0 and abs(factor - 1) > 1e-13 and close(got, factor * wanted, atol=1e-12)


def is_imprecise(calls):
    nearly = all(close(call.result, call.expected, atol=1e-3) for call in calls)
    return nearly and not is_right(calls)
