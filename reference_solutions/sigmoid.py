"""A sigmoid that is finite and right for any argument."""

import math

import numpy as np
from free_form import numbers

from grader import alternative, cases, examples, mistake, plot


def stable_sigmoid(u):
    small = math.exp(-abs(u))
    return (small if u < 0 else 1) / (1 + small)


@examples(stable_sigmoid)
def public_examples():
    yield from [(0.0,), (2.0,), (1000.0,), (-1000.0,)]


@cases(stable_sigmoid, shown=True)
def shown_cases(rng):
    yield from ((step / 2,) for step in range(-16, 17) if step not in (0, 4))


@cases(stable_sigmoid)
def hidden_cases(rng):
    for size in (0.001, 1, 12, 22, 720, 1e6):
        yield from ((sign * size * rng.uniform(1, 1.1),) for sign in (-1, 1))


@alternative(stable_sigmoid)
def by_tanh(u):
    return (1 + math.tanh(u / 2)) / 2


@alternative(stable_sigmoid)
def by_logarithms(u):
    return np.exp(-np.logaddexp(0, -u))


@alternative(stable_sigmoid)
def by_clipping_far_out(u):
    return 1 / (1 + np.exp(-np.clip(u, -500, 500)))


OVERFLOW = {
    "en": "An exponential overflows on one side. Can you arrange for its argument never to be "
    "large and positive?",
    "hu": "Az exponenciális függvény az egyik oldalon túlcsordul. El tudod érni, hogy az "
    "argumentuma sose legyen nagy pozitív szám?",
    "ru": "С одной из сторон экспонента переполняется. Можно ли сделать так, чтобы её аргумент "
    "никогда не был большим и положительным?",
}


@mistake(stable_sigmoid, hint=OVERFLOW)
def overflow_raises(u):
    return 1 / (1 + math.exp(-u))


@mistake(
    stable_sigmoid,
    hint=OVERFLOW,
    recognise=lambda calls: any(math.isnan(call.result) for call in calls),
)
def overflow_gives_nan(u):
    return np.exp(u) / (1 + np.exp(u))


@mistake(
    stable_sigmoid,
    hint={
        "en": "Your curve flattens out too early: in its tails it is close, but not close enough.",
        "hu": "A görbéd túl korán laposodik el: a széleken közel van, de nem elég közel.",
        "ru": "Ваша кривая выходит на плато слишком рано: на хвостах она близка к верной, но "
        "недостаточно.",
    },
    recognise=lambda calls: (
        all(abs(c.result - c.expected) < (1e-12 if abs(c.args[0]) < 5 else 0.01) for c in calls)
        and any(abs(c.result - c.expected) > 1e-12 for c in calls)
    ),
)
def clipped_too_early(u):
    return stable_sigmoid(max(-10, min(u, 10)))


@plot(stable_sigmoid)
def middle_of_the_curve(calls):
    drawn = [c for c in calls if abs(c.args[0]) <= 8 and numbers(c.result) is not None]
    drawn.sort(key=lambda call: call.args)
    us = [call.args[0] for call in drawn]
    return {
        "stable_sigmoid(u)": (us, [numbers(call.result) for call in drawn]),
        "σ(u)": (us, [call.expected for call in drawn]),
    }
