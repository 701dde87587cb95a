"""Two affine layers, collapsed by hand. All arithmetic is exact."""

import numpy as np

from grader import alternative, data, follows, mistake

given = data()
W1, b1, W2, b2, x = given.W1, given.b1, given.W2[0], given.b2, given.x

f2_W = [W2 @ W1]
f2_b = W2 @ b1 + b2
f2_hidden = W1 @ x + b1
f2_direct = W2 @ f2_hidden + b2
f2_collapsed = f2_W[0] @ x + f2_b

alternative("f2_W", W2 @ W1)

clipped = np.maximum(f2_hidden, 0)


def is_filler(values):
    """One number written everywhere is no calculation, so nothing follows from it."""
    return len(set(np.ravel(values))) == 1


@follows("f2_direct")
def from_own_hidden_vector(f2_hidden):
    # A stray ReLU can honestly give all zeros.
    if is_filler(f2_hidden) and any(f2_hidden != clipped):
        return None
    return W2 @ f2_hidden + b2


@follows("f2_collapsed")
def from_own_layer(f2_W, f2_b):
    return None if is_filler(f2_W) else f2_W[0] @ x + f2_b


NO_B1 = {
    "en": "The first layer's bias $b_1$ has gone missing. Follow it through both layers.",
    "hu": "Az első réteg $b_1$ eltolása kimaradt. Kövesd végig mindkét rétegen.",
    "ru": "Потерялось смещение первого слоя $b_1$. Проследите его путь через оба слоя.",
}
mistake("f2_b", b2, id="b1_dropped", hint=NO_B1)
mistake("f2_hidden", W1 @ x, id="b1_dropped", hint=NO_B1)

NO_B2 = {
    "en": "The second layer's bias $b_2$ has gone missing.",
    "hu": "A második réteg $b_2$ eltolása kimaradt.",
    "ru": "Потерялось смещение второго слоя $b_2$.",
}
mistake("f2_b", W2 @ b1, id="b2_dropped", hint=NO_B2)

RELU = {
    "en": "You applied a ReLU, but this network has no activation: negative values stay negative.",
    "hu": "ReLU-t alkalmaztál, pedig ebben a hálóban nincs aktiváció: a negatív értékek negatívak "
    "maradnak.",
    "ru": "Вы применили ReLU, но в этой сети нет активации: отрицательные значения остаются "
    "отрицательными.",
}
mistake("f2_hidden", clipped, id="relu_applied", hint=RELU)

NO_BIASES = {
    "en": "You used the weights alone. Each layer also adds its bias.",
    "hu": "Csak a súlyokkal számoltál. Minden réteg hozzáadja a saját eltolását is.",
    "ru": "Вы учли только веса. Каждый слой ещё прибавляет своё смещение.",
}
for output in ("f2_direct", "f2_collapsed"):
    mistake(output, W2 @ W1 @ x + b2, id="b1_dropped", hint=NO_B1)
    mistake(output, W2 @ f2_hidden, id="b2_dropped", hint=NO_B2)
    mistake(output, W2 @ W1 @ x, id="biases_dropped", hint=NO_BIASES)
    mistake(output, W2 @ clipped + b2, id="relu_applied", hint=RELU)
    mistake(output, max(f2_direct, 0), id="relu_on_output", hint=RELU)

mistake(
    "f2_b",
    sum(b1) + b2,
    id="biases_added",
    hint={
        "en": "The biases cannot just be added up: $b_1$ still has to pass through the second "
        "layer.",
        "hu": "Az eltolásokat nem lehet egyszerűen összeadni: $b_1$ még átmegy a második rétegen.",
        "ru": "Смещения нельзя просто сложить: $b_1$ ещё проходит через второй слой.",
    },
)
mistake(
    "f2_W",
    W1.sum(axis=0),
    id="rows_added",
    hint={
        "en": "You added up the rows of $W_1$ as they are. What does the second layer do to each?",
        "hu": "Változtatás nélkül adtad össze $W_1$ sorait. Mit tesz velük a második réteg?",
        "ru": "Вы сложили строки $W_1$ как есть. Что делает с каждой из них второй слой?",
    },
)
