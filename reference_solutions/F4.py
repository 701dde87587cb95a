"""A ReLU on the logits, and what it does to training."""

import math

import numpy as np
from networks import random_nets, small_nets, xor_net
from resemblance import has_other_activation, like, net_with, sigmoid

from grader import alternative, cases, data, examples, mistake


def f4_forward(X, W1, b1, W2, b2):
    return np.maximum(0, X @ W1.T + b1) @ W2.T + b2


@examples(f4_forward)
def public_examples():
    yield xor_net(b2=-0.25)


@cases(f4_forward, shown=True)
def shown_cases(rng):
    yield from small_nets()


@cases(f4_forward)
def hidden_cases(rng):
    yield from random_nets(rng)


@alternative(f4_forward)
def column_major(X, W1, b1, W2, b2):
    return (W2 @ (W1 @ X.T + b1[:, None]).clip(min=0)).T + b2


@mistake(
    f4_forward,
    hint={
        "en": "The fault is still there. Can your function return a logit that means 'surely "
        "class 0'?",
        "hu": "A hiba még megvan. Tud a függvényed olyan logitot adni, amely azt jelenti: "
        "„biztosan a 0-s osztály”?",
        "ru": "Ошибка осталась. Может ли ваша функция вернуть логит, означающий «наверняка класс "
        "0»?",
    },
)
def not_repaired(X, W1, b1, W2, b2):
    return np.maximum(0, f4_forward(X, W1, b1, W2, b2))


@mistake(
    f4_forward,
    hint={
        "en": "You removed the hidden layer's ReLU. Without it, the network cannot represent XOR.",
        "hu": "A rejtett réteg ReLU-ját vetted ki. Enélkül a háló nem tudja előállítani a XOR-t.",
        "ru": "Вы убрали ReLU скрытого слоя. Без неё сеть не может представить XOR.",
    },
    recognise=like(net_with(lambda u: u, lambda Z: np.maximum(0, Z))),
)
def hidden_relu_removed(X, W1, b1, W2, b2):
    return (X @ W1.T + b1) @ W2.T + b2


@mistake(
    f4_forward,
    hint={
        "en": "You return probabilities, but this loss takes logits and applies the sigmoid "
        "itself.",
        "hu": "Valószínűségeket adsz vissza, pedig ez a veszteség logitokat vár, és maga "
        "alkalmazza a szigmoidot.",
        "ru": "Вы возвращаете вероятности, но эта функция потерь принимает логиты и сама "
        "применяет сигмоиду.",
    },
)
def probabilities(X, W1, b1, W2, b2):
    return sigmoid(f4_forward(X, W1, b1, W2, b2))


@mistake(
    f4_forward,
    hint={
        "en": "You changed the hidden layer's activation, which was not at fault.",
        "hu": "A rejtett réteg aktivációját cserélted le, pedig nem az volt a hibás.",
        "ru": "Вы заменили активацию скрытого слоя, но ошибка была не в ней.",
    },
    recognise=has_other_activation,
)
def other_activation(X, W1, b1, W2, b2):
    return np.tanh(X @ W1.T + b1) @ W2.T + b2


f4_effects = ["A", "D", "E"]

mistake(
    "f4_effects",
    "B",
    id="relu_has_a_ceiling",
    hint={
        "en": "Sketch the ReLU. On which side does it cut values off?",
        "hu": "Rajzold fel a ReLU-t. Melyik oldalon vágja le az értékeket?",
        "ru": "Нарисуйте график ReLU. С какой стороны она обрезает значения?",
    },
)
mistake(
    "f4_effects",
    "C",
    id="collapses",
    hint={
        "en": "Layers collapse only when nothing non-linear stands between them.",
        "hu": "A rétegek csak akkor vonhatók össze, ha nincs köztük semmi nemlineáris.",
        "ru": "Слои сворачиваются, только если между ними нет ничего нелинейного.",
    },
)
mistake(
    "f4_effects",
    "F",
    id="blames_learning_rate",
    hint={
        "en": "A learning rate changes how weights are searched for, not what the network can "
        "output.",
        "hu": "A tanulási ráta a súlyok keresését befolyásolja, nem azt, hogy milyen kimenetekre "
        "képes a háló.",
        "ru": "Скорость обучения влияет на поиск весов, а не на то, какие выходы вообще возможны "
        "у сети.",
    },
)

# Class 1 can be fitted as well as we like. Class 0 is stuck at a logit of 0, which costs ln 2.
classes = list(data().classes)
stuck = classes.count(0)
f4_loss_floor = stuck * math.log(2) / len(classes)

mistake(
    "f4_loss_floor",
    math.log(2),
    id="all_points_stuck",
    hint={
        "en": "That is the loss if every point gets $p = 0.5$. Does the fault hold back both "
        "classes?",
        "hu": "Ennyi a veszteség, ha minden pontra $p = 0.5$. Mindkét osztályt akadályozza a hiba?",
        "ru": "Таковы потери, если во всех точках $p = 0.5$. Разве ошибка мешает обоим классам?",
    },
)
mistake(
    "f4_loss_floor",
    stuck * math.log(2),
    id="sum_for_mean",
    hint={
        "en": "That is the total loss. The question asks for the mean.",
        "hu": "Ez a veszteségek összege. A kérdés az átlagra vonatkozik.",
        "ru": "Это сумма потерь, а спрашивается среднее.",
    },
)
OTHER_BASE = {
    "en": "Check the base of your logarithm: the loss uses the natural one.",
    "hu": "Ellenőrizd a logaritmus alapját: a veszteségben természetes logaritmus szerepel.",
    "ru": "Проверьте основание логарифма: в функции потерь он натуральный.",
}
for base in (2, 10):
    mistake("f4_loss_floor", f4_loss_floor / math.log(base), id=f"log_base_{base}", hint=OTHER_BASE)
mistake(
    "f4_loss_floor",
    math.floor(f4_loss_floor * 1000) / 1000,
    id="cut_off",
    hint={
        "en": "Very close. Round the last decimal; do not cut the number off.",
        "hu": "Nagyon közel jársz. Az utolsó tizedesjegyet kerekítsd, ne vágd le a szám végét.",
        "ru": "Очень близко. Последний знак нужно округлить, а не отбрасывать остаток.",
    },
)
