"""F5 passes every sound design and data set, and names the rule that another one breaks."""

import numpy as np
import pytest

from grader.text import Typed
from tests.course.shipped import items_of, judge, paper

TRAINING = {"learning_rate": 0.1, "epochs": 500, "init": "normal"}
BASELINE = {"hidden": 0, **TRAINING}
TREATMENT = {"hidden": 2, "activation": "relu", **TRAINING}
DESIGN = {
    "baseline": BASELINE,
    "treatment": TREATMENT,
    "metric": "accuracy",
    "evaluate_on": "validation",
    "seeds": [0, 1, 2, 3, 4],
}
CORNERS, LABELS = np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), np.array([0, 1, 1, 0])


@pytest.mark.parametrize(
    "change",
    [
        {},
        *({"evaluate_on": name} for name in ("val", "Test", "validation set", "held-out")),
        {"evaluate_on": "held-out test dataset", "metric": "mean validation accuracy"},
        {"baseline": BASELINE | {"hidden": None}},
        *({"metric": name} for name in ("F1", "ROC AUC", "error_rate", ["accuracy", "recall"])),
        *({"seeds": seeds} for seeds in (np.arange(9), {5, 4, 3, 2, 1}, "1, 2, 3, 4, 5")),
        {"treatment": TREATMENT | {"hidden": 64, "activation": "Leaky ReLU", "init": "Normal"}},
        {"treatment": TREATMENT | {"hidden": [4], "name": "MLP", "learning_rate": "0,1"}},
        {"baseline": BASELINE | {"hidden": "none", "activation": "sigmoid"}},
        {"baseline": {"Hidden": 0}, "treatment": {"HIDDEN": 3, "activation": "tanh"}, **TRAINING},
        {"treatment": TREATMENT | {"hidden": [4, 1], "activation": "nn.ReLU()"}},
        {"metric": "accuracy, specificity"},
        {"hypothesis": "The hidden layer helps."},
    ],
)
def test_sound_designs(change):
    assert judge("f5_design", DESIGN | change).share == 1


def test_the_form_as_typed():
    typed = """
baseline:  {hidden: 0, learning_rate: 1e-1, epochs: 500, init: normal}
treatment: {hidden: 2, activation: relu, learning_rate: 0.1, epochs: 500, init: normal}
metric: accuracy
evaluate_on: validation
seeds: [0,1,2,3,4]"""
    form = paper("homework")["f5_design"].judge
    assert form.judge(form.question.read(Typed(typed)), {}).share == 1


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"baseline": BASELINE | {"hidden": 1}}, "baseline_is_a_perceptron"),
        ({"baseline": TRAINING}, "baseline_is_a_perceptron"),
        ({"treatment": TREATMENT | {"hidden": 1}}, "treatment_can_represent_xor"),
        ({"treatment": TREATMENT | {"hidden": 2.5}}, "treatment_can_represent_xor"),
        ({"treatment": TREATMENT | {"activation": "identity"}}, "treatment_can_represent_xor"),
        ({"treatment": {"hidden": 2, **TRAINING}}, "treatment_can_represent_xor"),
        ({"treatment": TREATMENT | {"epochs": 5000}}, "nothing_else_differs"),
        ({"treatment": TREATMENT | {"optimizer": "adam"}}, "nothing_else_differs"),
        ({"metric": "mse"}, "measures_classification"),
        ({"metric": "validation mse"}, "measures_classification"),
        ({"metric": []}, "measures_classification"),
        ({"evaluate_on": "train"}, "evaluates_on_held_out_data"),
        ({"evaluate_on": None}, "evaluates_on_held_out_data"),
        ({"seeds": [0, 1, 2, 3]}, "has_five_seeds"),
        ({"seeds": [1, 1.0, "1", 2, 3, 4]}, "has_five_seeds"),
        ({"seeds": [float("nan")] * 5}, "has_five_seeds"),
        ({"seeds": 5}, "has_five_seeds"),
    ],
)
def test_a_flaw_costs_its_own_rule_only(change, rule):
    judgement = judge("f5_design", DESIGN | change)
    assert (judgement.share, judgement.mistake) == (pytest.approx(5 / 6), rule)


@pytest.mark.parametrize(
    ("change", "rule"),
    [
        ({"treatment": TREATMENT | {"activation": "snake"}}, "treatment_can_represent_xor"),
        ({"treatment": TREATMENT | {"hidden": "four"}}, "treatment_can_represent_xor"),
        ({"metric": "Youden's J"}, "measures_classification"),
        ({"evaluate_on": "points kept aside"}, "evaluates_on_held_out_data"),
        ({"seeds": "range(5)"}, "has_five_seeds"),
    ],
)
def test_what_the_rules_do_not_know_is_left_to_staff(change, rule):
    judgement = judge("f5_design", DESIGN | change)
    assert (judgement.verdict, judgement.mistake) == ("review", rule)


def make_data(seed, copies=10, noise=0.1):
    rng = np.random.default_rng(seed)
    X = np.tile(CORNERS, (copies, 1)) + rng.normal(0, noise, (4 * copies, 2))
    y, cut = np.tile(LABELS, copies), 4 * (copies * 3 // 5)
    return np.r_[CORNERS, X[:cut]], np.r_[LABELS, y[:cut]], X[cut:], y[cut:]


def changed(edit):
    return lambda seed: edit(*make_data(seed))


@pytest.mark.parametrize("copies", [2, 10, 1249])
def test_the_most_noise_allowed_passes_under_any_secret(copies):
    for number in range(3 if copies > 1000 else 25):
        item = items_of("F5", secret=b"secret %d" % number)["f5_make_data"]
        assert item.audit().try_answer(lambda seed: make_data(seed, copies, noise=0.15)).share == 1


@pytest.mark.parametrize(
    "edit",
    [
        lambda *arrays: [array.tolist() for array in arrays],
        lambda *arrays: tuple(array.astype(np.float32) for array in arrays),
        lambda X, y, V, w: (X, y[:, None] == 1, V, w[:, None] == 1),
        lambda X, y, V, w: (X[::-1].clip(0, 1), y[::-1], V + 0.001, w),
    ],
)
def test_sound_data(edit):
    assert judge("f5_make_data", changed(edit)).share == 1


@pytest.mark.parametrize(
    ("function", "rule"),
    [
        (changed(lambda X, y, V, w: (X[1:], y[1:], V, w)), "clean_points_are_in_training"),
        (changed(lambda X, y, V, w: (X[:4], y[:4], V, w)), "noisy_copies_are_in_both_sets"),
        (changed(lambda X, y, V, w: (X, y, V, 1 - w)), "copies_keep_their_label"),
        (changed(lambda X, y, V, w: (X, y, V, np.r_[1, w[1:]])), "copies_keep_their_label"),
        (changed(lambda X, y, V, w: (X, y, V * 9, w)), "copies_keep_their_label"),
        (changed(lambda X, y, V, w: (X, y, X[-8:], y[-8:])), "no_row_is_in_both_sets"),
        (changed(lambda X, y, V, w: (X, y, V[w == 1], w[w == 1])), "validation_has_both_classes"),
        (lambda seed: make_data(None), "a_seed_repeats_its_data"),
        (lambda seed: make_data(7), "another_seed_changes_it"),
    ],
)
def test_a_flaw_in_the_data_costs_its_own_rule_only(function, rule):
    judgement = judge("f5_make_data", function)
    rules = paper("homework")["f5_make_data"].judge.key.rules
    assert 0 < judgement.share < 1
    assert list(judgement.hints) == [one.message for one in rules if one.check.__name__ == rule]


@pytest.mark.parametrize(("noise", "passes"), [(0.15, True), (0.25, False)])
def test_the_stated_bound_on_the_noise_holds(noise, passes):
    judgement = judge("f5_make_data", lambda seed: make_data(seed, 40, noise))
    assert (judgement.share == 1) == passes
