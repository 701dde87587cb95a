"""Any 2-2-1 ReLU network that solves XOR."""

from fractions import Fraction

import numpy as np
from free_form import complete, fields, numbers
from networks import CORNERS

from grader import alternative, mistake, plot, rule

SHAPES = {"w1": (2, 2), "b1": (2,), "w2": (2,), "b2": ()}

xor_weights = {"W1": [[1, 1], [1, 1]], "b1": [-0.5, -1.5], "W2": [[2, -6]], "b2": [0]}
alternative("xor_weights", {"W1": [[1, -1], [-1, 1]], "b1": [0, 0], "W2": [3, 3], "b2": -7})


def read(answer):
    return complete(*(numbers(fields(answer).get(key), *shape) for key, shape in SHAPES.items()))


def logits(X, W1, b1, W2, b2):
    return np.maximum(X @ W1.T + b1, 0) @ W2 + b2


def corner_logits(answer):
    """In exact arithmetic, so that no rounding error breaks a tie."""
    exact = np.frompyfunc(lambda number: Fraction(str(number)), 1, 1)
    return logits(np.array(CORNERS), *map(exact, read(answer)))


@rule(
    "xor_weights",
    {
        "en": "Give the keys `W1` (2 by 2 numbers), `b1` (2 numbers), `W2` (2 numbers) and `b2` "
        "(1 number).",
        "hu": "Ezeket a kulcsokat add meg: `W1` (2-szer 2 szám), `b1` (2 szám), `W2` (2 szám) és "
        "`b2` (1 szám).",
        "ru": "Нужны ключи `W1` (2 на 2 числа), `b1` (2 числа), `W2` (2 числа) и `b2` (1 число).",
    },
    required=True,
)
def is_a_2_2_1_network(answer):
    return read(answer) is not None


@rule(
    "xor_weights",
    {
        "en": "No threshold works: both points of class 1 must lie higher than both points of "
        "class 0. In the plot, compare 1 and 3 with 0 and 2.",
        "hu": "Egyik küszöb sem jó: az 1-es osztály mindkét pontjának magasabban kell lennie a "
        "0-s osztály mindkét pontjánál. Az ábrán az 1 és 3 helyet vesd össze a 0 és 2 hellyel.",
        "ru": "Ни один порог не подходит: обе точки класса 1 должны лежать выше обеих точек "
        "класса 0. Сравните на графике точки 1 и 3 с точками 0 и 2.",
    },
)
def a_threshold_separates_the_classes(answer):
    z00, z10, z01, z11 = corner_logits(answer)
    return min(z10, z01) > max(z00, z11)


def is_upside_down(answer):
    if read(answer) is None:
        return False
    z00, z10, z01, z11 = corner_logits(answer)
    return max(z10, z01) < min(z00, z11)


mistake(
    "xor_weights",
    xor_weights | {"W2": [[-2, 6]]},
    id="classes_swapped",
    recognise=is_upside_down,
    hint={
        "en": "Your network does separate the classes, but upside down.",
        "hu": "A hálód elválasztja az osztályokat, csak éppen fordítva.",
        "ru": "Ваша сеть разделяет классы, но они перепутаны местами.",
    },
)


@plot("xor_weights")
def round_the_square(answer):
    if (weights := read(answer)) is None:
        return {}
    steps, knots = np.linspace(0, 4, 161), range(5)
    X = np.column_stack([np.interp(steps, knots, x) for x in ([0, 1, 1, 0, 0], [0, 0, 1, 1, 0])])
    return {"z": (steps, logits(X, *weights)), "XOR": (knots, [0, 1, 0, 1, 0])}
