"""The XOR network without its activation."""

import numpy as np
from networks import CORNERS, XOR_CLASSES

from grader import alternative, data, mistake, rule

given = data()
W1, b1, W2, b2 = given.W1, given.b1, given.W2[0], given.b2
points = np.array(CORNERS)

weights = W2 @ W1
bias = W2 @ b1 + b2


def affine(coefficients, constant):
    return "({})*x1 + ({})*x2 + ({})".format(*coefficients, constant)


f1_z = affine(weights, bias)
f1_logits = points @ weights + bias

alternative("f1_z", f"{bias} + ({weights[0]})(x_1 + ({weights[1] / weights[0]}) x_2)")

NO_B1 = {
    "en": "The hidden layer's biases have gone missing. They pass through $W_2$ too.",
    "hu": "A rejtett réteg eltolásai kimaradtak. Ezek is átmennek a $W_2$ mátrixon.",
    "ru": "Потерялись смещения скрытого слоя. Они тоже проходят через $W_2$.",
}
BIASES_ADDED = {
    "en": "The biases cannot just be added up: each hidden unit's bias is multiplied by that "
    "unit's output weight.",
    "hu": "Az eltolásokat nem lehet egyszerűen összeadni: mindegyik megszorzódik a saját neuronja "
    "kimeneti súlyával.",
    "ru": "Смещения нельзя просто сложить: каждое умножается на выходной вес своего нейрона.",
}
SIGN = {
    "en": "Check the signs in the constant: a negative weight meets a negative bias.",
    "hu": "Ellenőrizd az előjeleket a konstans tagban: negatív súly szoroz negatív eltolást.",
    "ru": "Проверьте знаки в свободном члене: отрицательный вес умножается на отрицательное "
    "смещение.",
}
for slip, constant, hint in [
    ("b1_dropped", b2, NO_B1),
    ("biases_added", sum(b1) + b2, BIASES_ADDED),
    ("sign_slip", abs(W2) @ b1 + b2, SIGN),
]:
    mistake("f1_z", affine(weights, constant), id=slip, hint=hint)
    mistake("f1_logits", points @ weights + constant, id=slip, hint=hint)

mistake(
    "f1_z",
    " + ".join(f"({v})*({affine(row, b)})" for v, row, b in zip(W2, W1, b1, strict=True))
    + f" + ({b2})",
    id="not_collapsed",
    hint={
        "en": "Multiply out the brackets, and collect like terms.",
        "hu": "Bontsd fel a zárójeleket, és vond össze az egynemű tagokat.",
        "ru": "Раскройте скобки и приведите подобные слагаемые.",
    },
)
mistake(
    "f1_logits",
    np.maximum(points @ W1.T + b1, 0) @ W2 + b2,
    id="relu_kept",
    hint={
        "en": "Those are the outputs with the ReLU. Without it, negative hidden values count too.",
        "hu": "Ezek a ReLU-s háló kimenetei. ReLU nélkül a negatív rejtett értékek is számítanak.",
        "ru": "Это выходы сети с ReLU. Без неё учитываются и отрицательные скрытые значения.",
    },
)
LARGEST = {
    "en": "You treat $(1, 1)$ as the point with the largest logit. Put the point into "
    "$z$ to check that.",
    "hu": "Úgy veszed, mintha az $(1, 1)$ pont logitja lenne a legnagyobb. Ellenőrzésként "
    "helyettesítsd be a pontot $z$ képletébe.",
    "ru": "У вас наибольший логит получается в точке $(1, 1)$. Для проверки "
    "подставьте эту точку в $z$.",
}
mistake("f1_logits", f1_logits[::-1], id="largest_logit_at_1_1", hint=LARGEST)

zeros, ones = ([p for p, c in zip(CORNERS, XOR_CLASSES, strict=True) if c == k] for k in (0, 1))


@rule(
    "f1_witness",
    {
        "en": "Give two of the four XOR points: first one of class 0, then one of class 1.",
        "hu": "A négy XOR-pont közül adj meg kettőt: előbb egyet a 0-s, aztán egyet az 1-es "
        "osztályból.",
        "ru": "Укажите две из четырёх точек XOR: сначала точку класса 0, затем точку класса 1.",
    },
    required=True,
)
def one_point_of_each_class(pair):
    return list(pair[0]) in zeros and list(pair[1]) in ones


@rule(
    "f1_witness",
    {
        "en": "Some threshold classifies both of these points correctly. Compare their logits.",
        "hu": "Van olyan küszöb, amely mindkét pontot helyesen osztályozza. Hasonlítsd össze a "
        "logitjaikat.",
        "ru": "Есть порог, при котором обе эти точки классифицируются верно. Сравните их логиты.",
    },
)
def no_threshold_orders_them(pair):
    return weights @ pair[0] >= weights @ pair[1]


f1_witness, *others = [[p, q] for p in zeros for q in ones if no_threshold_orders_them([p, q])]
for other in others:
    alternative("f1_witness", other)
for point in ones:
    mistake("f1_witness", [[1, 1], point], id="largest_logit_at_1_1", hint=LARGEST)

f1_why = "B"

mistake(
    "f1_why",
    "A",
    id="more_parameters_more_power",
    hint={
        "en": "More parameters need not give more functions. How many numbers are left in your "
        "collapsed $z$?",
        "hu": "A több paraméter nem feltétlenül jelent több függvényt. Hány szám maradt az "
        "összevont $z$ képletében?",
        "ru": "Больше параметров — не обязательно больше функций. Сколько чисел осталось в "
        "свёрнутом выражении для $z$?",
    },
)
mistake(
    "f1_why",
    "C",
    id="width_helps",
    hint={
        "en": "Imagine collapsing a layer of 100 such units. What form would $z$ have?",
        "hu": "Képzeld el, hogy 100 ilyen neuronból álló réteget vonsz össze. Milyen alakú lenne "
        "$z$?",
        "ru": "Представьте, что сворачиваете слой из 100 таких нейронов. Какой вид имело бы $z$?",
    },
)
mistake(
    "f1_why",
    "D",
    id="training_helps",
    hint={
        "en": "Training only chooses among the functions that the network can represent.",
        "hu": "A tanítás csak azok közül a függvények közül választ, amelyeket a háló elő tud "
        "állítani.",
        "ru": "Обучение лишь выбирает среди функций, которые сеть способна представить.",
    },
)
