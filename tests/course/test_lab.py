"""The lab passes any answer with the property, and draws each student's curve."""

import numpy as np
import pytest

from tests.course.shipped import copy_course, judge
from tests.courses import grade

RIGHT = """
    import numpy as np

    xor_weights = dict(W1=np.array([[1, -1], [-1, 1]]), b1=np.zeros(2), W2=np.ones((1, 2)), b2=0)

    def collapse_layers(layers):
        W, b = np.eye(layers[0][0].shape[1]), np.zeros(layers[0][0].shape[1])
        for V, c in layers:
            W, b = V @ W, V @ b + c
        return W, b

    def stable_sigmoid(u):
        return np.where(u >= 0, 1 / (1 + np.exp(-abs(u))), 1 - 1 / (1 + np.exp(-abs(u))))

    xs, centres = np.linspace(-3, 3, 500), np.linspace(-3, 3, 12)
    units = 1 / (1 + np.exp(-3 * (xs[:, None] - centres)))
    v = np.linalg.lstsq(np.c_[units, xs * 0 + 1], np.sin(xs))[0]
    sine_net = {"w": [3] * 12, "b": -3 * centres, "v": v[:-1], "c": v[-1]}

    b = np.array([0, -1])
    saw_layers = [(np.array([[2], [2]]), b), *[(np.array([[2, -4], [2, -4]]), b)] * 3]
    saw_layers.append((np.array([[1, -2]]), np.zeros(1)))
"""
WRONG_CODE = """
    import numpy as np

    def collapse_layers(layers):
        W = layers[0][0]
        for V, _ in layers[1:]:
            W = V @ W
        return W, layers[-1][1]

    def stable_sigmoid(u):
        return np.exp(u) / (np.exp(u) + 1)
"""
WRONG_SHEET = """
    xor_weights: {W1: [[1, 1], [1, 1]], b1: [0, 0], W2: [[1, 1]], b2: [0]}
    sine_net: {w: [0.01], b: [0], v: [138], c: -69}
    saw_layers:
      - [[[1], [1]], [0, -0.5]]
      - [[[2, -4], [2, -4]], [0, -0.5]]
      - [[[2, -4], [2, -4]], [0, -0.5]]
      - [[[2, -4], [2, -4]], [0, -0.6]]
      - [[[2, -4]], [0]]
"""


def test_right_and_wrong_answers_are_graded_and_drawn(tmp_path):
    files = {"ann.py": RIGHT, "bob/lab.py": WRONG_CODE, "bob/answers.yaml": WRONG_SHEET}
    files["cy.py"] = "from scipy.special import expit\ndef stable_sigmoid(u): return expit(u)\n"
    graded = grade(copy_course(tmp_path), files, "--assignment", "lab")
    assert list(graded.verdicts("ann").values()) == ["correct"] * 5
    assert list(graded.verdicts("bob").values()) == ["wrong"] * 5
    assert graded.part("bob", "collapse_layers")["mistake"] == "last_bias_only"
    assert graded.part("bob", "stable_sigmoid")["mistake"] == "overflow_gives_nan"
    assert "scipy" in graded.part("cy", "stable_sigmoid")["message"]
    assert [graded.page(student).count("<polyline") for student in ("ann", "bob")] == [10, 10]


def even_steps(units, weight):
    xs, centres = np.linspace(-3, 3, 601), np.linspace(-3, 3, units)
    columns = np.c_[1 / (1 + np.exp(-weight * (xs[:, None] - centres))), np.ones(601)]
    fitted = np.linalg.lstsq(columns, np.sin(xs))[0]
    return {"w": [weight] * units, "b": -weight * centres, "v": fitted[:-1], "c": fitted[-1]}


@pytest.mark.parametrize(("units", "weight", "share"), [(20, 10, 1), (20, 20, 1 / 3), (21, 10, 0)])
def test_the_sine_needs_accuracy_within_the_budget(units, weight, share):
    assert judge("sine_net", even_steps(units, weight), "lab").share == pytest.approx(share)


def test_a_spike_between_grid_points_is_seen():
    net = even_steps(10, 2)
    assert judge("sine_net", net, "lab").share == 1
    spike = {"w": [1e7, 1e7], "b": [-1234, -1334], "v": [1, -1]}
    net |= {key: [*net[key], *extra] for key, extra in spike.items()}
    assert judge("sine_net", net, "lab").share == 0


def test_a_saw_must_be_right_between_its_corners_too():
    # This tooth reaches 1 at one half, but sets off late.
    first, fold = [[[1], [1]], [0, -0.5]], [[[2, -4], [2, -4]], [0, -0.5]]
    late = [[[2, -4], [2, -4]], [-0.25, -0.5]], [[[4, -8]], [0]]
    assert judge("saw_layers", [first, fold, fold, fold, [[[2, -4]], [0]]], "lab").share == 1
    assert judge("saw_layers", [first, fold, fold, *late], "lab").share == 0


@pytest.mark.parametrize(
    ("W1", "b1", "W2", "share"),
    [
        ([[1, 1], [1, 1]], [0, -1], [1e-6, -2e-6], 1),
        ([[1, 1], [1, 1]], [0, -1], [-1, 2], 0),
        ([[1, 1], [1, 1]], [0, -1], [1, -1], 0),
        ([[0.1, 0.2], [0.3, 0.6]], [0.1, 0.3], [3, -1], 0),  # constant, but for rounding
    ],
)
def test_xor_needs_a_real_gap(W1, b1, W2, share):
    assert judge("xor_weights", {"W1": W1, "b1": b1, "W2": W2, "b2": 0}, "lab").share == share
