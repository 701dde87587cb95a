"""How many bumps an accuracy needs. In floats, L = 9 and 0.009 would give 501 instead of 500."""

import math

from grader import data, follows, mistake

given = data()
strict = given.relation == "<"
width = given.B - given.A
bound = given.L * width / (2 * given.tolerance)
INPUTS = 3


def least_above(limit, strictly=strict):
    return math.floor(limit) + 1 if strictly else math.ceil(limit)


M_min = least_above(bound)
M_units = 2 * M_min
M_cells = M_min**INPUTS


# Nothing follows from a 0 or a 1 that is written everywhere.
@follows("M_units")
def units_from_own_M(M_min):
    return 2 * M_min if M_min > 1 else None


@follows("M_cells")
def cells_from_own_M(M_min):
    return M_min**INPUTS if M_min > 1 else None


mistake(
    "M_min",
    least_above(bound, not strict),
    id="other_inequality",
    hint={
        "en": "Look at the sign again. May the bound be exactly equal to the tolerance?",
        "hu": "Nézd meg újra a relációjelet. Lehet a korlát pontosan egyenlő a megengedett "
        "hibával?",
        "ru": "Посмотрите ещё раз на знак. Может ли оценка в точности равняться допустимой ошибке?",
    },
)
mistake(
    "M_min",
    least_above(2 * bound),
    id="half_width_forgotten",
    hint={
        "en": "You used a bump's whole width. How far from the centre can a point of the bump be?",
        "hu": "A púp teljes szélességével számoltál. Milyen messze lehet a púp egy pontja a "
        "közepétől?",
        "ru": "Вы взяли всю ширину столбика. Как далеко от его центра может оказаться точка?",
    },
)
if width != 1:
    mistake(
        "M_min",
        least_above(bound / width),
        id="interval_forgotten",
        hint={
            "en": "That would do for an interval of length 1. How long is this one?",
            "hu": "Ennyi egy 1 hosszúságú intervallumra lenne elég. Milyen hosszú ez az "
            "intervallum?",
            "ru": "Столько хватило бы для отрезка длины 1. А какова длина этого отрезка?",
        },
    )
mistake(
    "M_units",
    M_min,
    id="one_unit_per_bump",
    hint={
        "en": "That is the number of bumps. One sigmoid unit makes only a step.",
        "hu": "Ez a púpok száma. Egy szigmoid neuron csak egy lépcsőt ad.",
        "ru": "Это число столбиков. Один сигмоидный нейрон даёт лишь ступеньку.",
    },
)
mistake(
    "M_units",
    M_min + 1,
    id="shared_walls",
    hint={
        "en": "That would do if neighbouring bumps shared a wall, but here they share no unit.",
        "hu": "Ennyi akkor lenne elég, ha a szomszédos púpoknak közös faluk lenne, de itt nincs "
        "közös neuronjuk.",
        "ru": "Столько хватило бы, будь у соседних столбиков общая стенка, но здесь общих "
        "нейронов нет.",
    },
)
mistake(
    "M_cells",
    INPUTS * M_min,
    id="axes_added",
    hint={
        "en": "You added up the axes. Draw a small grid with two axes, and count its cells.",
        "hu": "Összeadtad a tengelyek beosztásait. Rajzolj egy kis kéttengelyes rácsot, és "
        "számold meg a celláit.",
        "ru": "Вы сложили разбиения осей. Нарисуйте маленькую сетку с двумя осями и сосчитайте "
        "ячейки.",
    },
)
mistake(
    "M_cells",
    M_min**2,
    id="two_inputs",
    hint={
        "en": "That grid covers a square. How many inputs does this function have?",
        "hu": "Ez a rács egy négyzetet fed le. Hány bemenete van ennek a függvénynek?",
        "ru": "Такая сетка покрывает квадрат. Сколько входов у этой функции?",
    },
)
mistake(
    "M_cells",
    M_units**INPUTS,
    id="units_for_bumps",
    hint={
        "en": "You started from the number of hidden units. Each axis is cut into bumps, not "
        "units.",
        "hu": "A rejtett neuronok számából indultál ki. A tengelyeket púpokra osztjuk, nem "
        "neuronokra.",
        "ru": "Вы исходили из числа скрытых нейронов. Оси делятся на столбики, а не на нейроны.",
    },
)
