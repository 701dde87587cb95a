"""Reads F5's design and data, in the many forms that students give them."""

import re
from numbers import Real

import numpy as np
from free_form import complete, fields, numbers, word
from networks import CORNERS

REVIEW = "review"

NON_LINEAR = {
    *("relu", "leakyrelu", "lrelu", "prelu", "relu6", "elu", "selu", "celu", "gelu", "silu"),
    *("swish", "mish", "softplus", "softsign", "sigmoid", "logistic", "szigmoid", "сигмоида"),
    *("tanh", "hardtanh", "hardsigmoid", "hardswish", "arctan", "sin", "abs", "step"),
    *("gaussian", "rbf", "heaviside", "sign", "square", "hyperbolictangent"),
}
LINEAR = {
    "linear",
    "identity",
    "id",
    "none",
    "no",
    "affine",
    "lineáris",
    "nincs",
    "линейная",
    "нет",
}
CLASSIFICATION_METRICS = {
    *("accuracy", "acc", "balancedaccuracy", "errorrate", "classificationerror", "pontosság"),
    *("misclassificationrate", "f1", "macrof1", "f1macro", "precision", "recall", "точность"),
    *("auc", "rocauc", "aucroc", "auroc", "prauc", "averageprecision", "mcc", "confusionmatrix"),
    *("logloss", "crossentropy", "binarycrossentropy", "bce", "brier"),
    *("specificity", "sensitivity", "kappa", "cohenskappa", "jaccard"),
}
OTHER_METRICS = {"mse", "rmse", "mae", "r2", "meansquarederror", "time", "trainingtime", "speed"}
TRAINED_ON = {"train", "training", "xtrain", "all", "tanító", "обучающая"}
HELD_OUT = {
    *("validation", "valid", "val", "dev", "test", "testing", "heldout", "holdout", "xval"),
    "unseen",
    *("crossvalidation", "validáció", "validációs", "teszt", "валидация", "тест"),
    *("валидационная", "тестовая"),
}
_SYNONYMS = {"lr": "learningrate", "hiddenunits": "hidden", "hiddensize": "hidden"}
_DESCRIBE_THE_MODEL = {"hidden", "activation", "name", "label", "model", "note", "description"}
_BEFORE = "nn|mean|average|classification|heldout|validation|val|test"
_AFTER = "set|data|split|score|halmaz|выборка"
_BLANK = (None, "", "...")


def _plain(value):
    """Equal for settings that mean the same, such as `Normal` and `normal`, or 0.1 and `0.1`."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in fields(value).items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, str):
        try:
            return float(value.replace(",", "."))
        except ValueError:
            return value.strip().casefold()
    return value


def model(design, role):
    settings = _plain(fields(fields(design).get(role)))
    return {_SYNONYMS.get(key, key): value for key, value in settings.items()}


def _is_whole(value):
    return isinstance(value, Real) and not isinstance(value, bool) and value % 1 == 0


def hidden_widths(design, role):
    """The widths of the hidden layers; None if they are not stated, and REVIEW if in words."""
    hidden = model(design, role).get("hidden", "")
    widths = hidden if isinstance(hidden, list) else [0 if hidden in (None, "none") else hidden]
    if all(_is_whole(width) and width >= 0 for width in widths):
        return [width for width in widths if width]
    return REVIEW if isinstance(hidden, str) and word(hidden) else None


def training_settings(design, role):
    """A model's own settings, over those that the design gives once for both."""
    named = {_SYNONYMS.get(key, key): value for key, value in fields(design).items()}
    shared = {key: _plain(named.get(key)) for key in ("learningrate", "epochs", "init")}
    settings = shared | model(design, role)
    return {k: v for k, v in settings.items() if k not in _DESCRIBE_THE_MODEL and v not in _BLANK}


def is_named(value, right, wrong):
    """Whether a name, or each of several, is a right one. Any other name is left to staff.

    A name may be dressed up, as in `mean F1 score`.
    """
    if isinstance(value, str):
        value = re.split(r"[,;]| and ", value)
    names = [word(item) for item in value] if isinstance(value, list | tuple) else []
    if not any(names):
        return False
    for known, result in [(right, True), (wrong, False)]:
        pattern = f"(?:{_BEFORE}){{0,2}}(?:{'|'.join(known)})(?:{_AFTER}){{0,2}}"
        if all(re.fullmatch(pattern, name) for name in names):
            return result
    return REVIEW


def has_seeds(design, count):
    seeds = fields(design).get("seeds")
    if isinstance(seeds, str):
        seeds = re.split(r"[,;\s]+", seeds.strip())
    seeds = _plain(list(seeds) if isinstance(seeds, set | frozenset) else seeds)
    if not isinstance(seeds, list):
        return False
    if len(set(filter(_is_whole, seeds))) >= count:
        return True
    # `range(5)`, `1-10` and `[0, 1, ..., 9]` may well stand for enough of them.
    in_words = any(isinstance(seed, str) for seed in seeds)
    return REVIEW if in_words and re.search(r"\d", str(seeds)) else False


def _labels(value):
    try:
        return numbers(np.asarray(value) + 0, -1)  # truth values will do as labels
    except TypeError, ValueError, OverflowError:
        return None


def read_data(result):
    """X_train, y_train, X_val, y_val as floats, or None."""
    if not isinstance(result, list | tuple) or len(result) != 4:
        return None
    arrays = []
    for X, y in (result[:2], result[2:]):
        if not (pair := complete(numbers(X, -1, 2), _labels(y))):
            return None
        if len(pair[0]) != len(pair[1]) or not np.isin(pair[1], (0, 1)).all():
            return None
        arrays += pair
    return arrays


def nearest_corner(X):
    """For each row: its corner's index, and how far the worse coordinate lies from it."""
    gaps = abs(X[:, None] - np.array(CORNERS)).max(axis=2)
    return gaps.argmin(axis=1), gaps.min(axis=1)
