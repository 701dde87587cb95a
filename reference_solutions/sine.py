"""Any small sigmoid network that stays close to the sine."""

import numpy as np
from free_form import complete, fields, numbers

from grader import alternative, data, mistake, plot, rule

given = data()
UNITS, REACH = int(given.units), float(given.reach)
GRID = np.linspace(-REACH, REACH, 6001)


def activations(xs, w, b):
    return (1 + np.tanh((np.outer(xs, w) + b) / 2)) / 2


def fit(units, steepness):
    """Even steps, with their heights by least squares."""
    w = np.full(units, float(steepness))
    b = -w * np.linspace(-REACH, REACH, units)
    xs = GRID[::10]
    columns = np.column_stack([activations(xs, w, b), np.ones_like(xs)])
    *v, c = np.linalg.lstsq(columns, np.sin(xs))[0].tolist()
    return {"w": w.tolist(), "b": b.tolist(), "v": v, "c": c}


sine_net = fit(UNITS, 10)
alternative("sine_net", fit(7, 1))


def read(answer):
    given = fields(answer)
    net = complete(*(numbers(given.get(key), -1) for key in "wbv"), numbers(given.get("c", 0)))
    return net if net and len({len(array) for array in net[:3]}) == 1 else None


def output(xs, w, b, v, c):
    return activations(xs, w, b) @ v + c


def largest_error(answer):
    w, b, v, c = read(answer)
    # A steep unit can rise and fall between two grid points, so each step is sampled too.
    steps = ((np.linspace(-20, 20, 161)[:, None] - b) / w).ravel()
    xs = np.concatenate([GRID, steps[abs(steps) <= REACH]])
    return abs(output(xs, w, b, v, c) - np.sin(xs)).max()


@rule(
    "sine_net",
    {
        "en": "Give the keys `w`, `b` and `v`, as lists of finite numbers of the same length, and "
        "the number `c`.",
        "hu": "Add meg a `w`, `b` és `v` kulcsot véges számok egyforma hosszú listáiként, "
        "valamint a `c` számot.",
        "ru": "Нужны ключи `w`, `b` и `v` со списками конечных чисел одинаковой длины, а также "
        "число `c`.",
    },
    required=True,
)
def is_a_sigmoid_network(answer):
    return read(answer) is not None


@rule(
    "sine_net",
    {
        "en": "Use at most {{ units }} units.",
        "hu": "Legfeljebb {{ units }} neuront használj.",
        "ru": "Нейронов должно быть не больше {{ units }}.",
    },
    required=True,
)
def has_few_enough_units(answer):
    return len(read(answer)[0]) <= UNITS


ROUGH = {
    "en": "The curve is more than ${{ rough }}$ from the sine somewhere. Spread the steps over "
    "the whole interval.",
    "hu": "A görbe eltérése a szinusztól valahol nagyobb, mint ${{ rough }}$. Oszd el a lépcsőket "
    "az egész intervallumon.",
    "ru": "Где-то кривая отходит от синуса больше чем на ${{ rough }}$. Распределите ступеньки по "
    "всему отрезку.",
}
CLOSE = {
    "en": "The largest error is above ${{ error }}$. Very steep steps leave corners; and once `w` "
    "and `b` are fixed, the output is linear in `v` and `c`.",
    "hu": "A legnagyobb hiba több, mint ${{ error }}$. A nagyon meredek lépcsők szögletessé "
    "teszik a görbét; rögzített `w` és `b` mellett pedig a kimenet lineáris a `v` és `c` "
    "értékekben.",
    "ru": "Наибольшая ошибка превышает ${{ error }}$. Слишком крутые ступеньки оставляют углы; а "
    "при фиксированных `w` и `b` выход линеен по `v` и `c`.",
}


@rule("sine_net", ROUGH)
def is_roughly_a_sine(answer):
    return largest_error(answer) <= float(given.rough)


@rule("sine_net", CLOSE, weight=2)
def is_close_to_the_sine(answer):
    return largest_error(answer) <= float(given.error)


mistake("sine_net", fit(1, 0.01), id="straight_line", hint=ROUGH)
mistake("sine_net", fit(UNITS, 25), id="steps_too_steep", hint=CLOSE)


@plot("sine_net")
def against_the_sine(answer):
    if (net := read(answer)) is None or len(net[0]) > 1000:
        return {}
    xs = GRID[::20]
    return {"f(x)": (xs, output(xs, *net)), "sin x": (xs, np.sin(xs))}
