"""Networks that several exercises share, each as the arguments (X, W1, b1, W2, b2)."""

import numpy as np

CORNERS = [[0, 0], [1, 0], [0, 1], [1, 1]]
XOR_CLASSES = [0, 1, 1, 0]

# (N, d, m, K): all different, each equal to 1, and square, where a wrong transpose still runs.
SIZES = [
    (5, 3, 4, 2),
    (2, 4, 3, 5),
    (3, 5, 7, 4),
    (1, 3, 4, 2),
    (4, 1, 3, 2),
    (4, 3, 1, 2),
    (4, 2, 3, 1),
    (1, 1, 1, 1),
    (2, 2, 2, 2),
    (3, 3, 3, 3),
    (5, 3, 3, 2),
    (5, 2, 3, 3),
    (4, 2, 2, 1),
    (17, 2, 5, 1),
]


def arrays(*lists):
    return tuple(np.array(values, dtype=float) for values in lists)


def xor_net(b2=0):
    return arrays(CORNERS, [[1, 1], [1, 1]], [-0.5, -1.5], [[2, -6]], [b2])


def small_nets():
    """Cases that a student can redo on paper."""
    yield arrays([[0.3]], [[2]], [0.1], [[-3]], [0.4])
    yield arrays([[-0.7]], [[2]], [0.1], [[-3]], [0.4])
    yield arrays([[0.3, 1.5]], [[1, 2], [-3, 0.5]], [0.2, -0.1], [[-2, 1]], [0.7])
    yield arrays(CORNERS, [[2, -1], [0.5, 1]], [0.1, -0.7], [[1, -3]], [0.2])


def random_net(rng, sizes, pre_activations=(1, -1), logits=(-1, 1)):
    """Draw a net whose first sample has about these pre-activations and logits, in turn.

    The biases are solved for, so live units, dead units and negative logits never depend on luck.
    Entries stay near 1, which keeps rounding errors far below the tolerance.
    """
    N, d, m, K = sizes

    def weights(*shape):
        return rng.choice([-1, 1], shape) * rng.uniform(0.5, 1.5, shape)

    X, W1, W2 = weights(N, d), weights(m, d), weights(K, m)
    first = np.resize(pre_activations, m) * rng.uniform(0.8, 1.2, m)
    # A third is a repeating binary fraction, which float32 cannot hold.
    targets = np.resize(logits, K) * (rng.integers(8, 16, K) + 1 / 3) / 8
    return X, W1, first - W1 @ X[0], W2, targets - W2 @ np.maximum(first, 0)


def random_nets(rng):
    for sizes in SIZES:
        yield random_net(rng, sizes)
    yield random_net(rng, (1, 2, 3, 2), pre_activations=[-1])  # every unit is dead
    yield random_net(rng, (2, 2, 2, 1), logits=[1])
    yield random_net(rng, (2, 2, 2, 2), pre_activations=[14, -14], logits=[-12, 12])  # no cap
    yield random_net(rng, (2, 2, 2, 1), pre_activations=[1e-7, -1e-7])  # no margin around 0
