"""A saw from a few narrow layers: each layer folds the interval, which doubles the teeth."""

import numpy as np
from free_form import complete, numbers

from grader import alternative, data, mistake, plot, rule

given = data()
DEPTH, TEETH = int(given.depth), int(given.teeth)
WIDTHS = [1, *[2] * DEPTH, 1]
KNOTS = np.linspace(0, 1, 2 * TEETH + 1)
HEIGHTS = np.arange(len(KNOTS)) % 2

# One tooth is 2 relu(x) - 4 relu(x - 1/2).
first, fold, last = [[[1], [1]], [0, -0.5]], [[[2, -4], [2, -4]], [0, -0.5]], [[[2, -4]], [0]]
saw_layers = [first, *[fold] * (DEPTH - 1), last]

# It is also 1 - |2x - 1|.
mirror = {"W": [[-2, -2], [2, 2]], "b": [1, -1]}
alternative(
    "saw_layers",
    [{"W": [2, -2], "b": [-1, 1]}, *[mirror] * (DEPTH - 1), {"W": [-1, -1], "b": 1}],
)


def read_layer(layer, inputs, outputs):
    if isinstance(layer, dict):
        layer = [layer.get("W", layer.get("w")), layer.get("b")]
    if not isinstance(layer, list | tuple) or len(layer) != 2:
        return None
    return complete(numbers(layer[0], outputs, inputs), numbers(layer[1], outputs))


def read(answer):
    if not isinstance(answer, list | tuple) or len(answer) != DEPTH + 1:
        return None
    return complete(*map(read_layer, answer, WIDTHS, WIDTHS[1:], strict=False))


def outputs(layers, xs):
    """The last of these layers' values, before any activation."""
    H = xs[:, None]
    for W, b in layers:
        Z = H @ W.T + b
        H = np.maximum(Z, 0)
    return Z


def curve(layers):
    """The network at all of its own corners and the saw's. Between them both are straight."""
    xs = KNOTS
    for depth in range(1, len(layers)):
        Z = outputs(layers[:depth], xs)
        piece, unit = np.nonzero(np.sign(Z[:-1]) * np.sign(Z[1:]) < 0)
        share = Z[piece, unit] / (Z[piece, unit] - Z[piece + 1, unit])
        xs = np.union1d(xs, xs[piece] + share * np.diff(xs)[piece])
    return xs, outputs(layers, xs).ravel()


@rule(
    "saw_layers",
    {
        "en": "Give a pair `[W, b]` for each of the {{ depth }} hidden layers, and one more for "
        "the output. The first `W` is 2 by 1, the last is 1 by 2, and the others are 2 by 2.",
        "hu": "Adj meg egy-egy `[W, b]` párt mind a {{ depth }} rejtett réteghez, és még egyet a "
        "kimenethez. Az első `W` mérete 2-szer 1, az utolsóé 1-szer 2, a többié 2-szer 2.",
        "ru": "Нужно по паре `[W, b]` для каждого из {{ depth }} скрытых слоёв и ещё одна для "
        "выхода. Первая `W` имеет размер 2 на 1, последняя — 1 на 2, остальные — 2 на 2.",
    },
    required=True,
)
def has_the_right_layers(answer):
    return read(answer) is not None


NOT_THE_SAW = {
    "en": "The curve is not the saw. Make one tooth that maps $[0, 1]$ onto $[0, 1]$, and see "
    "what happens when its output is fed into another.",
    "hu": "A görbe nem a kért fűrész. Készíts egy fogat, amely a $[0, 1]$ intervallumot önmagára "
    "képezi, és nézd meg, mi történik, ha a kimenetét egy másik fogba vezeted.",
    "ru": "Эта кривая — не нужная пила. Постройте один зубец, отображающий $[0, 1]$ на $[0, 1]$, "
    "и посмотрите, что будет, если подать его выход в такой же зубец.",
}


@rule("saw_layers", NOT_THE_SAW)
def draws_the_saw(answer):
    xs, ys = curve(read(answer))
    return abs(ys - np.interp(xs, KNOTS, HEIGHTS)).max() <= float(given.error)


idle = [[[1, 0], [0, 1]], [0, 0]]
mistake("saw_layers", [first, idle, *saw_layers[2:]], id="one_fold_short", hint=NOT_THE_SAW)


@plot("saw_layers")
def against_the_saw(answer):
    if (layers := read(answer)) is None:
        return {}
    return {"saw_layers": curve(layers), "s(x)": (KNOTS, HEIGHTS)}
