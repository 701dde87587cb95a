"""A wrong number is explained by the reference's own calculation. The answers are model-written."""

import math
import random
import re
from fractions import Fraction

import numpy as np
import pytest

from grader.questions.base import Key, Origin
from grader.questions.precision import Precision
from grader.questions.working.search import Working
from grader.questions.working.steps import read_steps
from grader.spec import Exercise, Part
from tests.courses import grade, make_course

SPEC = r"""
    title: Working
    data: {mass: 3.7, W: [[2, 7], [5, -3]], x: [11, 4]}
    parts:
      - {name: energy, type: number, decimals: 2, points: 1,
         prompt: "{{mass}} kg moves at 54 km/h, 13 m above the ground. Take g = 9.81."}
      - {name: saved, type: number, decimals: 2, points: 1, prompt: "2,500 at 3% for 9 years."}
      - {name: side, type: number, decimals: 3, points: 1, prompt: "Sides 7 and 12, angle 41°."}
      - {name: spread, type: number, decimals: 3, points: 1}
      - {name: hands, type: number, integer: true, points: 1}
      - {name: logistic, type: number, decimals: 4, points: 1}
      - {name: tail, type: number, decimals: 4, points: 1}
      - {name: image, type: array, points: 1}
      - {name: product, type: array, points: 1,
         prompt: '$\begin{pmatrix} 1 & 8 \\ 3 & 5 \end{pmatrix}$ times `[[4, 9], [7, 2]]`'}
      - {name: hinted, type: number, decimals: 2, points: 1}
"""
REFERENCE = """
    import math
    from statistics import NormalDist
    import numpy as np
    from grader import data, mistake

    given = data()
    speed = 15
    kinetic, potential = given.mass * speed**2 / 2, given.mass * 9.81 * 13
    energy = kinetic + potential
    hinted = energy
    mistake("hinted", kinetic, hint="Look up.")
    saved = 2500 * (1 + 0.03) ** 9
    side = math.sqrt(7**2 + 12**2 - 2 * 7 * 12 * math.cos(math.radians(41)))
    spread = float(np.array([3, 19, 8, 44, 27]).std(ddof=1))
    hands = sum(math.comb(13, k) * math.comb(39, 5 - k) for k in range(3, 6))

    def sigmoid(u):
        "The logistic function."
        grown = math.exp(-u)
        return 1 / (1 + grown)

    logistic = sigmoid(0.83)
    tail = 1 - NormalDist().cdf((83 - 70) / 9)
    image = given.W @ given.x
    product = [[60, 25], [47, 37]]
"""
TOLD = [
    ("energy", "416.25", "a value on the way"),
    ("energy", "5866.46", "put in as it stands, .* use 54"),
    ("energy", "1304.36", "a division is left out"),
    ("energy", "499.61", "a power is left out"),
    ("energy", "897.25", "is rounded"),
    ("energy", "9.81", "one of the given numbers"),
    ("energy", "611.11", "Check that your method"),
    ("saved", "761.93", "an amount that is one of the given numbers. Look at how you use 2,500"),
    ("saved", "26511.25", "decimal point. Look at how you use 3%"),
    ("saved", "3166.93", "a count is off by one"),
    ("side", "18.944", "degrees and radians"),
    ("side", "17.883", "one sign is wrong"),
    ("side", "9.099", "related function .* cos and sin"),
    ("spread", "14.552", "n and n - 1"),
    ("hands", "29172", "one of the values is left out"),
    ("logistic", "0.3036", "complement"),
    ("logistic", "5.8824", "a function is left out. Look at how you use exp"),
    ("tail", "1.4444", "a value on the way"),
    ("image", "[42, 65]", "transpose .* use W"),
    ("product", "[[31, 77], [13, 66]]", "the other order"),
    ("product", "[[4, 72], [21, 10]]", "entry by entry"),
    ("hinted", "416.25", r"^It is too small.$"),
]


def test_the_changed_step_is_named_and_only_given_numbers_are_quoted(tmp_path):
    files = {f"s{n}/answers.yaml": f"{part}: {text}" for n, (part, text, _) in enumerate(TOLD)}
    run = grade(make_course(tmp_path, SPEC, REFERENCE), files)
    for n, (part, text, told) in enumerate(TOLD):
        diagnosis = run.part(f"s{n}", part)["diagnosis"]
        assert re.search(told, diagnosis), (part, text, diagnosis)
        quoted = re.findall(r"\d[\d.,]*\d", diagnosis.replace("10%", ""))
        assert all(number in SPEC for number in quoted), diagnosis


def working_of(source, prompt="", **precision):
    exec(source, names := dict(vars(math)))
    part = Part("y", "number", 1, prompt)
    origin = Origin(Exercise("e", "", "", (part,)), None, source, {})
    key = Key(names["y"], origin=origin, names=names)
    return Working(part, key, key.answer, Precision(precision))


@pytest.mark.parametrize("figures", [2, 3, 4])
def test_an_unrelated_answer_is_rarely_given_a_cause(figures):
    rng, told = random.Random(figures), []
    for formula in [
        "{0} * {1}**2 / (2 * {2})",
        "{0} * {1} / ({0} * {1} + {2} * {3})",
        "sqrt({0}**2 + {1}**2) * sin(radians({2})) + {3}",
        "{0} * (1 + {1} / 100) ** {2} - {3}",
    ]:
        for _ in range(5):
            numbers = [rng.randint(11, 300) / 10 for _ in range(4)]
            source = f"y = {formula.format(*numbers)}"
            working = working_of(source, str(numbers), significant_figures=figures)
            for _ in range(25):
                answer = f"{working.key.answer * rng.lognormvariate(0, 0.7):.{figures}g}"
                if answer != f"{working.key.answer:.{figures}g}":
                    told.append(bool(working.explain(Fraction(answer))))
    assert sum(told) < 0.05 * len(told)


@pytest.mark.parametrize(
    "source",
    [
        "y = 2\nfor _ in range(3): y = y * 3.5",
        "y = 3.5\ny = y * y",
        "def f(n): return n * f(n - 1) if n else 1\ny = f(9) / 11",
        "y = sum(k / 7 for k in range(10**5))",
        "y = factorial(900) // factorial(898) + 9**9**2 / 9**80",
        "y = (lambda: 7.5)() / len('abc')",
        "y = 1 / (3 - 2) + log(1) + [1, 2, 3][-1]",
    ],
)
def test_a_calculation_that_cannot_be_followed_or_changed_does_no_harm(source):
    working = working_of(source, "0, 1e999 and [[1, 2], [3]]", decimals=2)
    for answer in "123456.78", "0", "1e400", "-1e-400":
        with np.errstate(all="ignore"):  # `explain` would hide an error
            change = working._behind(Fraction(answer))
        assert change is None or answer in ("0", "-1e-400")


def test_the_references_code_does_not_run_again():
    source = "calls = []\ndef f():\n    calls.append(1)\n    return 7\nx = f()\ny = x * 3"
    exec(source, names := {})
    step = read_steps(source, names, "y")
    assert (step.operation, [one.value for one in step.inputs]) == ("Mult", [7, 3])
    assert names["calls"] == [1]
