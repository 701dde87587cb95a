"""A bump as the difference of two sigmoids."""

import math

from grader import alternative, data, mistake

given = data()
weight, first, second = given.weight, given.first, given.second


def sigmoid(u):
    return 1 / (1 + math.exp(-u))


def steps(x):
    return sigmoid(weight * x - first), sigmoid(weight * x - second)


def g(x):
    up, down = steps(x)
    return up - down


g_045 = g(0.45)
bump_edges = [first / weight, second / weight]
g_062 = g(0.62)

alternative("g_045", round(g_045, 3))
alternative("bump_edges", bump_edges[::-1])
alternative("g_062", round(g_062, 3))

ONE_SIGMOID = {
    "en": "That is the first sigmoid alone. The second one is what brings the bump back down.",
    "hu": "Ez csak az első szigmoid értéke. A púpot a második hozza vissza nullára.",
    "ru": "Это значение только первой сигмоиды. Обратно вниз столбик опускает вторая.",
}
ADDED = {
    "en": "You added the two sigmoids. That makes a staircase, not a bump.",
    "hu": "Összeadtad a két szigmoidot. Így lépcsősor lesz belőlük, nem púp.",
    "ru": "Вы сложили две сигмоиды. Так получается лестница, а не столбик.",
}
SIGN = {
    "en": "A bump is positive. Check the sign in the exponent, and the order of the two terms.",
    "hu": "A púp értéke pozitív. Ellenőrizd a kitevő előjelét és a két tag sorrendjét.",
    "ru": "Столбик положителен. Проверьте знак в показателе степени и порядок двух слагаемых.",
}
CUT_OFF = {
    "en": "Very close. Keep more digits while you work, and at the end round rather than cut off.",
    "hu": "Nagyon közel jársz. Számolj több tizedesjeggyel, és a végén kerekíts, ne csak vágd le "
    "a szám végét.",
    "ru": "Очень близко. Сохраняйте больше знаков в вычислениях, а в конце округляйте, а не "
    "отбрасывайте цифры.",
}
TWO_DECIMALS = {
    "en": "That is right to 2 decimals, but the question asks for 3.",
    "hu": "Ez 2 tizedesjegyre helyes, de a feladat 3-at kér.",
    "ru": "Это верно до 2 знаков после запятой, но нужно 3.",
}

for part, x in [("g_045", 0.45), ("g_062", 0.62)]:
    up, down = steps(x)
    # With the homework's numbers this rounds to the right g_045. Only g_062 exposes it.
    mistake(part, up, id="second_sigmoid_left_out", hint=ONE_SIGMOID)
    mistake(part, up + down, id="sigmoids_added", hint=ADDED)
    mistake(part, down - up, id="sign_flipped", hint=SIGN)
    # The constraints make both of these show at 0.45. At 0.62 they may change no digit.
    if (cut := math.floor(g(x) * 1000) / 1000) != round(g(x), 3):
        mistake(part, cut, id="cut_off", hint=CUT_OFF)
    if round(g(x), 2) not in (cut, round(g(x), 3)):
        mistake(part, round(g(x), 2), id="two_decimals", hint=TWO_DECIMALS)

mistake(
    "bump_edges",
    [-edge for edge in bump_edges],
    id="edges_negated",
    hint={
        "en": "Check the signs: put one of your values into its sigmoid. Is the argument 0?",
        "hu": "Ellenőrizd az előjeleket: helyettesítsd be az egyik értéket a szigmoidjába. Nulla "
        "lesz az argumentum?",
        "ru": "Проверьте знаки: подставьте одно из значений в его сигмоиду. Равен ли аргумент "
        "нулю?",
    },
)
mistake(
    "bump_edges",
    [first, second],
    id="biases_for_edges",
    hint={
        "en": "Those numbers come from the biases alone. Where a step stands depends on the "
        "weight too.",
        "hu": "Ezek a számok csak az eltolásokból jönnek. A lépcső helye a súlytól is függ.",
        "ru": "Эти числа получены из одних смещений. Положение ступеньки зависит и от веса.",
    },
)
mistake(
    "bump_edges",
    [1 / edge for edge in bump_edges],
    id="ratio_inverted",
    hint={
        "en": "You divided the wrong way round. Solve for the $x$ that makes the argument 0.",
        "hu": "Fordítva osztottál. Keresd azt az $x$ értéket, amelynél az argumentum nulla.",
        "ru": "Вы разделили наоборот. Найдите $x$, при котором аргумент обращается в нуль.",
    },
)
