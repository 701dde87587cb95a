"""Any list of affine layers as one layer."""

from functools import reduce
from itertools import pairwise

import numpy as np
from free_form import complete, numbers
from networks import arrays

from grader import alternative, cases, examples, mistake, plot


def collapse_layers(layers):
    W, b = layers[0]
    for next_W, next_b in layers[1:]:
        W, b = next_W @ W, next_W @ b + next_b
    return W, b


@examples(collapse_layers)
def public_examples():
    yield ([arrays([[2], [-1]], [1, 0.5]), arrays([[1, 3]], [-2])],)
    yield ([arrays([[1, 2]], [3])],)


@cases(collapse_layers, shown=True)
def shown_cases(rng):
    yield ([arrays([[1, 2], [0, 1]], [1, -1]), arrays([[0, 1], [3, 1]], [2, 0])],)
    yield ([arrays([[2]], [1]), arrays([[3]], [-1]), arrays([[-2]], [4])],)


@cases(collapse_layers)
def hidden_cases(rng):
    for widths in [(3, 2), (3, 4, 2), (3, 3, 3), (2, 5, 1, 4), (4, 3, 5, 2, 3), (2,) * 9]:
        yield ([(rng.normal(size=(m, d)), rng.normal(size=m)) for d, m in pairwise(widths)],)


def apply(layers, X):
    return reduce(lambda H, layer: H @ layer[0].T + layer[1], layers, X)


@alternative(collapse_layers)
def by_probing(layers):
    inputs = layers[0][0].shape[1]
    b = apply(layers, np.zeros(inputs))
    return [(apply(layers, np.eye(inputs)) - b).T, b]


@mistake(
    collapse_layers,
    hint={
        "en": "The bias gathered so far must pass through each later layer's weights.",
        "hu": "Az addig összegyűlt eltolásnak minden későbbi réteg súlyain át kell mennie.",
        "ru": "Накопленное смещение должно пройти через веса каждого следующего слоя.",
    },
)
def biases_added(layers):
    return collapse_layers(layers)[0], sum(b for _, b in layers)


@mistake(
    collapse_layers,
    hint={
        "en": "Only the last layer's bias reaches your result. The earlier ones count too.",
        "hu": "Csak az utolsó réteg eltolása kerül az eredménybe. A korábbiak is számítanak.",
        "ru": "В результат попадает только смещение последнего слоя. Предыдущие тоже важны.",
    },
)
def last_bias_only(layers):
    return collapse_layers(layers)[0], layers[-1][1]


@mistake(
    collapse_layers,
    hint={
        "en": "Check the order of the matrix product. Which layer's matrix stands next to `x`?",
        "hu": "Ellenőrizd a mátrixszorzás sorrendjét. Melyik réteg mátrixa áll közvetlenül az `x` "
        "mellett?",
        "ru": "Проверьте порядок умножения матриц. Матрица какого слоя стоит рядом с `x`?",
    },
)
def factors_swapped(layers):
    return reduce(np.matmul, (W for W, _ in layers)), collapse_layers(layers)[1]


@plot(collapse_layers, labels={"layers": {"en": "layers", "hu": "rétegek", "ru": "слои"}})
def line_of_the_first_example(calls):
    xs = np.linspace(-3, 3, 2)
    for call in calls[:1]:
        is_pair = isinstance(call.result, list | tuple) and len(call.result) == 2
        if (
            is_pair
            and call.expected[0].size == 1
            and (line := complete(*map(numbers, call.result)))
        ):
            stacked = apply(call.args[0], xs[:, None])
            return {"W x + b": (xs, line[0] * xs + line[1]), "layers": (xs, stacked)}
    return {}
