"""What the universal approximation theorem does and does not say."""

from grader import mistake

uat_claims = ["A", "C"]

mistake(
    "uat_claims",
    "B",
    id="training_finds_weights",
    hint={
        "en": "Does the theorem mention a training algorithm anywhere?",
        "hu": "Szó esik a tételben bárhol tanítóalgoritmusról?",
        "ru": "Упоминается ли в теореме хоть какой-нибудь алгоритм обучения?",
    },
)
mistake(
    "uat_claims",
    "D",
    id="few_units_suffice",
    hint={
        "en": "Think of how the number of bumps grows with the accuracy and with the number of "
        "inputs.",
        "hu": "Gondold végig, hogyan nő a púpok száma a pontossággal és a bemenetek számával.",
        "ru": "Вспомните, как растёт число столбиков с ростом точности и числа входов.",
    },
)
mistake(
    "uat_claims",
    "E",
    id="generalises",
    hint={
        "en": "The theorem starts from a function that is known everywhere, not from a finite "
        "sample.",
        "hu": "A tétel egy mindenütt ismert függvényből indul ki, nem véges mintából.",
        "ru": "Теорема исходит из функции, известной во всех точках, а не из конечной выборки.",
    },
)
mistake(
    "uat_claims",
    "F",
    id="linear_units_suffice",
    hint={
        "en": "What kind of function is a weighted sum of linear units, however many there are?",
        "hu": "Milyen függvény lineáris neuronok súlyozott összege, akárhányan vannak is?",
        "ru": "Какой функцией будет взвешенная сумма линейных нейронов, сколько бы их ни было?",
    },
)
