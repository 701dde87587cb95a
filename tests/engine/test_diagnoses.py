"""What a wrong typed answer is told, through the real command. The answers are model-written."""

import html
import math
import random
import re
from fractions import Fraction

import pytest

from grader.algebra import Expressions, contrast
from grader.algebra.pieces import quoted
from grader.questions.diagnosis import diagnose_number
from tests.courses import grade, make_course

SPEC = """
    title: Diagnoses
    parts:
      - {name: count, type: number, integer: true, points: 1}
      - {name: speed, type: number, decimals: 2, points: 1}
      - {name: chance, type: number, decimals: 3, points: 1}
      - {name: work, type: number, points: 1}
      - {name: vector, type: array, points: 1}
      - {name: ends, type: array, points: 1}
      - {name: size, type: choice, options: {A: "$3.17$", B: "6.34"}, points: 1}
      - {name: grid, type: array, points: 1}
      - {name: roots, type: array, any_order: true, points: 1}
      - {name: corners, type: array, any_order: true, points: 1}
      - {name: pick, type: choice, options: {A: a, B: b, C: c}, points: 1}
      - {name: claims, type: choice, multiple: true, options: {A: a, B: b, C: c, D: d, E: e},
         points: 1}
      - {name: square, type: expression, variables: [x], points: 1}
      - {name: slope, type: expression, variables: [x], points: 1}
      - {name: force, type: expression, variables: {m: positive, v: positive, r: positive,
         g: positive}, points: 1}
      - {name: total, type: expression, variables: {n: positive integer}, points: 1}
      - {name: exact, type: expression, points: 1}
      - {name: strict, type: expression, variables: [x], check_domain: true, points: 1}
      - {name: layer, type: expression, variables: {A: [n, n], B: [n, n], x: [n], b: [n]},
         points: 1}
      - {name: proof, type: derivation, variables: [a, b], start: (a + b)^2 - (a - b)^2, goal: 4ab,
         points: 1}
"""
REFERENCE = """
    from grader import mistake

    count, speed, chance, work = 36, 17.3205, 0.2846, -48
    mistake("count", 18, hint="Order matters.")
    vector, grid = [3.5, -12.25, 7, 41], [[11, 2.5, 3], [4, 57, 6], [7.25, 8, 19]]
    roots, corners = [-3, 0.5, 7], [[0.1 + 0.2, 1], [0.3, 2]]
    ends, size = [4, 7], "A"
    pick, claims = "B", ["A", "C"]
    mistake("claims", "B", hint="Recall training.")
    mistake("claims", "D", hint={"en": "Count units.", "hu": "Számold meg."})
    mistake("claims", "E", hint="Recall training.")
    square, slope, force = "(x + 3)^2", "2x cos(x^2) + exp(x)", "m v^2 / r"
    total, exact, strict, layer = "n(n + 1)/2", "sqrt(3)/7", "ln(x^2)", "A*B*x + b"
    proof = "(a + b)^2 - (a - b)^2 = a^2 + 2ab + b^2 - (a^2 - 2ab + b^2) = 4ab"
"""
# A part, an answer, and how its diagnosis begins.
TOLD = r"""
count | 25 | It is too small. Check that your method
count | 72 | It is too large. Check for a lost or extra 2
count | 35 | It is too small. It is off by less than 10%. Check where counting starts
count | 1000 | It is too large. It is off by more than a factor of ten.
count | 0 | It is too small. Check that your method
speed | -17.32 | The size is right, but the sign is not.
speed | 34.64 | The result is off by a factor of 2.
speed | 17.3 | The result is rounded too much.
speed | -5.1 | The sign is wrong, and so is the size.
work | 48 | The size is right, but the sign is not.
chance | 28.46 | The result is off by a factor of 100.
chance | 0.715 | The result is the complement
chance | 1.9 | The right value lies between 0 and 1.
work | -70 | It is too far from zero.
work | -31 | It is too near to zero.
vector | [3.5, 12.25, 7, 41] | The sizes are right, but some signs are not.
vector | [3.5, -12.25, 9, 30] | 2 of 4 entries are wrong. Positions, counted from 1: 3, 4.
vector | [3.5, -12.25, 14, 41] | 1 of 4 entries is wrong. Positions, counted from 1: 3. Check for a lost or extra 2
vector | [5, 0, 8, 77] | Every entry is too large.
vector | [3.5, -12.25, 7] | One entry is missing at an end
grid | [[11, 4, 7.25], [2.5, 57, 8], [3, 6, 19]] | The result is transposed.
grid | [[11, 2.5, 3], [4, 57, 5], [7.25, 8, 19]] | 1 of 9 entries is wrong. It is in row 2, column 3
grid | [[11, 2.5, 3], [9, 1, 6], [7.25, 8, 19]] | 2 of 9 entries are wrong. As (row, column), counted from 1: (2, 1), (2, 2).
roots | 7, 3, 0.5 | 1 of your entries does not belong: 3. 1 right entry is missing. Check the signs
roots | [7, 0.5] | 1 right entry is missing.
claims | A | Each option that you chose is right. 1 right option is missing.
claims | A, B, C, D | 2 of the options that you chose are wrong. No right option is missing.
square | -(x + 3)^2 | It would be right with the opposite sign.
square | pi (x + 3)^2 | It is off by a constant factor.
square | x^2 + 6x + 6 | It is off by an added constant.
square | 1/(x + 3)^2 | It is the reciprocal
square | x + 3 | It is off by a square
square | x^2 - 6x + 9 | It would be right with one sign changed.
square | x^2 + 9 | It is off by a multiple of `x`.
square | (x + 3)^3 | One exponent is wrong
square | (x + 6)^2 | One number is wrong. Check each 6
square | relu(x + 3)^2 | One function should not be there.
square | 1/(x - x) | With x = 3, your expression has no value
square | 2^x | With x = 1, it gives 2, which is too small.
square | 9 | The result should depend on x.
slope | cos(x^2) + exp(x) | Look at `cos(x^2)`: the other terms are right.
slope | 2 cos(x^2) + exp(x) | A factor is missing.
slope | 2x cos(x^2) | A term is missing.
slope | 2x sin(x^2) + exp(x) | One function stands in place of a related one.
slope | 2x cos(x^2) + exp(x) + sin(x) | There is one term too many.
slope | 5x cos(x^2) - exp(x) | The terms are of the right kinds. Check the coefficient and the sign of `5*x*cos(x^2)` and `-exp(x)`.
slope | x^5 | The model answer also uses cos. With x =
total | n^2 + n/2 | It would be right with brackets
total | 7^n/2 | The denominator is right, but the numerator is not.
square | 2x^2 + 6x + 9 - 3x^2 | It is off by a multiple of `x^2`.
speed | 13.72 | It would be right with two neighbouring digits exchanged.
ends | [1.5, 9.5] | The midpoint of the two numbers is right, but they are too far apart.
ends | [-7, -4] | The right numbers occur, but in other places or with other signs.
size | B | The result is off by a factor of 2.
claims | B, D, E | Each option is judged the wrong way round.
force | v m^2 / r | It would be right with m and v exchanged.
force | m v / r | It is off by a factor that contains v.
force | m v^2 r | One factor is multiplied where it should divide
force | v^2 / r | The result should depend on m.
force | g v^2 / r | The result should depend on m. The result should not depend on g. One variable
total | n(n - 1)/2 | It is off by one in n.
exact | 2sqrt(3)/7 | The result is off by a factor of 2.
strict | 2 ln(x) | With x = -
layer | A*B*x | The result should depend on b. A term is missing.
layer | A^T*B*x + b | A transpose is missing or extra.
layer | B*A*x + b | It would be right with A and B exchanged.
layer | A*B | Your expression is a matrix of size n×n, but a vector of length n is needed.
proof | (a + b)^2 - (a - b)^2 = a^2 + 2ab + b^2 - a^2 + 2ab + b^2 = 4ab | It would be right with one sign changed.
"""
CASES = [line.split(" | ") for line in TOLD.strip().splitlines()]
FALSE_STEP = r"a^2 + 2ab + b^2 - \left(a² - b²\right)"
OTHERS = {
    "hinted/answers.yaml": "count: 18\nclaims: B, D, E\npick: A\ncorners: [[0.3, 1], [0.3, 2]]",
    "prover/answers.yaml": "proof: |\n  $(a + b)² - (a - b)²$  # <b>start</b>\n"
    f"  = {FALSE_STEP}\n  = 4ab\n",
}


@pytest.fixture(scope="module", params=["en", "hu", "ru"])
def graded(request, tmp_path_factory):
    files = {f"s{n}/answers.yaml": f"{part}: {text}" for n, (part, text, _) in enumerate(CASES)}
    folder = tmp_path_factory.mktemp("told")
    course = make_course(folder, SPEC, REFERENCE, f"language: {request.param}")
    return request.param, grade(course, files | OTHERS)


def test_each_wrong_answer_is_diagnosed_in_the_students_language(graded):
    language, run = graded
    for n, (part, text, told) in enumerate(CASES):
        result = run.part(f"s{n}", part)
        assert result["verdict"] in ("wrong", "partial"), text
        if language == "en":
            assert result["diagnosis"].startswith(told), text
        else:
            assert result["diagnosis"], text
            assert not re.search(r"\b(?:the|It|of|right|not|wrong)\b", result["message"]), text


def test_a_hint_takes_the_place_of_a_guess_and_names_its_options(graded):
    language, run = graded
    message = run.part("hinted", "claims")["message"]
    assert message.count("Recall training.") == 1
    assert "**B, E:** Recall training." in message
    assert ("**D:** Számold" if language == "hu" else "**D:** Count") in message
    if language == "en":
        assert run.part("hinted", "count")["diagnosis"] == "It is too small."


def test_rows_in_any_order_are_paired_within_the_precision(graded):
    assert graded[1].verdicts("hinted")["corners"] == "correct"


def test_the_false_step_is_marked_as_it_was_typed(graded):
    page = graded[1].page("prover")
    assert [html.unescape(one) for one in re.findall("<mark>(.*?)</mark>", page)] == [FALSE_STEP]
    assert "<b>start" not in page


def test_what_is_said_of_any_two_numbers_is_true():
    rng = random.Random(0)
    holds = {
        "too large": lambda a, k: a > k,
        "too small": lambda a, k: a < k,
        "too far": lambda a, k: abs(a) > abs(k),
        "too near": lambda a, k: abs(a) < abs(k),
        "sign is wrong": lambda a, k: a * k < 0,
        "between 0 and 1": lambda a, k: 0 < k < 1,
        "less than 10%": lambda a, k: abs(a - k) < abs(k) / 10,
        "factor of ten": lambda a, k: not 0.1 <= a / k <= 10,
    }
    seen = set()
    for _ in range(600):
        a, k = (rng.randint(-40, 99) * Fraction(10) ** rng.choice([0, 0, -2, 400]) for _ in "ak")
        if a != k:
            finding = str(diagnose_number(a, k).finding)
            assert finding
            for claim in (claim for claim in holds if claim in finding):
                assert holds[claim](a, k), (a, k, finding)
                seen.add(claim)
    assert seen == holds.keys()


def test_what_is_said_of_a_changed_formula_holds_at_other_points():
    """Python's own arithmetic is the judge, at points that the grader never tried."""
    rng = random.Random(0)
    question = Expressions(["x", "y"])
    atoms = ["x", "y", "2", "3", "x**2", "sin(x)", "abs(y - 1)", "exp(y/9)", "(x - y)"]
    relations = {
        "opposite sign": lambda k, a, x, y: a(x, y) + k(x, y),
        "x and y exchanged": lambda k, a, x, y: a(y, x) - k(x, y),
        "reciprocal": lambda k, a, x, y: a(x, y) * k(x, y) - 1,
        "constant factor": lambda k, a, x, y: a(x, y) * k(0.3, 0.7) - k(x, y) * a(0.3, 0.7),
        "added constant": lambda k, a, x, y: a(x, y) - k(x, y) - a(0.3, 0.7) + k(0.3, 0.7),
        "should not depend on y.": lambda k, a, x, y: k(x, y) - k(x, 0.7),
    }
    seen = set()
    for _ in range(150):
        pieces = [rng.choice("+-*/" if n % 2 else atoms) for n in range(rng.choice([3, 5]))]
        key, at = " ".join(pieces), rng.randrange(len(pieces))
        pieces[at] = rng.choice("+-*/" if at % 2 else atoms)
        swapped = re.sub(r"\b[xy]\b", lambda name: "y" if name[0] == "x" else "x", key)
        wholes = [swapped, f"-({key})", f"1/({key})", f"3*({key})", f"{key} + 2"]
        answer = rng.choice([" ".join(pieces)] * 5 + wholes)
        told = str(contrast(question.symbols, question.read(key), question.read(answer)))
        k, a = (eval(f"lambda x, y: {text}", dict(vars(math))) for text in (key, answer))
        for claim in (claim for claim in relations if claim in told):
            seen.add(claim)
            for _ in range(5):
                gap = relations[claim](k, a, rng.uniform(-5, 5), rng.uniform(-5, 5))
                assert abs(gap) < 1e-7, (key, answer, told)
    assert seen == relations.keys()


def test_a_quoted_piece_reads_back_as_what_was_typed():
    rng = random.Random(0)
    question = Expressions(["x", "y"])

    def draw(depth):
        if not depth:
            return rng.choice(["x", "y", "3", "0.25", "pi"])
        form = rng.choice(["{} + {}", "{} - {}", "{}*{}", "{}/{}", "-{}", "{}^2", "sin{}", "2^{}"])
        return form.format(*(f"({draw(rng.randrange(depth))})" for _ in "ab"))

    for text in (draw(3) for _ in range(200)):
        (quote,) = quoted([question.read(text).node])
        names = vars(math) | {"x": 0.7, "y": 1.9}
        typed, shown = (eval(one.replace("^", "**"), names) for one in (text, quote.strip("`")))
        assert shown == pytest.approx(typed), (text, quote)


def test_unrelated_expressions_get_only_a_case_to_try():
    question = Expressions(["x", "y"])
    texts = ["x^2 + 3y", "sin(x y)", "exp(x)/(y^2 + 5)", "relu(x - y) + 7", "(x - 4)(y + 9)",
             "sqrt(x^2 + y^4)", "ln(x) + y/x", "floor(x/11) + y^3", "x^y"]  # fmt: skip
    for key in texts:
        for answer in texts:
            told = str(contrast(question.symbols, question.read(key), question.read(answer)))
            assert (
                re.match(r"(The model answer [^.]*\. )?With x = ", told)
                if key != answer
                else not told
            ), (key, answer)
