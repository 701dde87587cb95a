"""Each student's own numbers, solved here apart from the references."""

import math
from fractions import Fraction
from itertools import count

import numpy as np
import pytest

from grader.course.reference import Reference
from tests.course.shipped import assignment, copy_course, items_of, judge
from tests.courses import grade, write

SECRET = b"a secret for tests"
QUIZ = {
    "q_count": 9,
    "q_parameters": "md + m + Km + K",
    "q_tanh": "2 sigmoid(2u) - 1",
    "q_pieces": "2**m",
    "q_frequency": 3,
    "q_scaled": "A",
    "q_one_unit": "C",
    "q_outside": "B",
    "q_squared": "C",
    "q_iterations": "B",
    "q_height": "A",
}


def solve_F2(W1, b1, W2, b2, x):
    def net(x):
        return float((W2 @ (W1 @ x + b1))[0] + b2)

    bias = net(np.zeros(3, int))
    return {
        "f2_W": [net(unit) - bias for unit in np.eye(3, dtype=int)],
        "f2_b": bias,
        "f2_hidden": [float(h) for h in W1 @ x + b1],
        "f2_direct": net(x),
        "f2_collapsed": net(x),
    }


def solve_bump(weight, first, second):
    def g(x):
        up, down = (math.tanh((weight * x - bias) / 2) for bias in (first, second))
        return round((up - down) / 2, 3)

    edges = [round(float(bias / weight), 3) for bias in (first, second)]
    return {"g_045": g(0.45), "bump_edges": edges, "g_062": g(0.62)}


def solve_min_M(L, A, B, tolerance, relation):
    errors = ((M, L * (B - A) / (2 * M)) for M in count(1))
    M = next(M for M, E in errors if tolerance > E or (tolerance == E and relation != "<"))
    return {"M_min": M, "M_units": 2 * M, "M_cells": M * M * M}


SOLVERS = {"F2": solve_F2, "bump": solve_bump, "min_M": solve_min_M}


def solved(exercise, student):
    items = items_of(exercise, "exam", student, SECRET)
    return items, SOLVERS[exercise](**next(iter(items.values())).data)


@pytest.mark.parametrize("exercise", SOLVERS)
def test_in_every_variant_the_key_is_right_and_no_mistake_reaches_it(exercise):
    keys = set()
    for student in map(str, range(150)):
        items, answers = solved(exercise, student)
        keys.add(repr(answers))
        for name, item in items.items():
            assert item.audit().try_answer(answers[name]).share == 1, (name, item.data)
            for mistake in item.judge.key.mistakes:
                judgement = item.audit().try_answer(mistake.answer)
                assert (judgement.share, judgement.mistake) == (0, mistake.id), item.data
    assert len(keys) > 50


@pytest.mark.parametrize(
    ("L", "tolerance", "relation", "M"),
    [(2, "0.05", r"\le", 20), (2, "0.05", "<", 21), (9, "0.009", r"\le", 500)],
)
def test_the_bound_is_exact(L, tolerance, relation, M):
    exam = assignment("exam")
    exercise = next(one for one in exam.exercises if one.id == "min_M")
    values = {"L": L, "A": 0, "B": 1, "tolerance": Fraction(tolerance), "relation": relation}
    assert Reference(exam.root, exercise).keys(values)["M_min"].answer == M


@pytest.mark.parametrize(
    ("part", "answer"),
    [("q_count", 6), ("q_parameters", "md + Km"), ("q_tanh", "tanh(u)"), ("q_pieces", "2m")],
)
def test_wrong_quiz_answers_get_a_hint(part, answer):
    judgement = judge(part, answer, "exam")
    assert (judgement.share, len(judgement.hints)) == (0, 1)


def test_rubrics_add_up():
    written = [part for part in assignment("exam").parts.values() if part.type == "written"]
    assert len(written) == 3
    for part in written:
        assert sum(line["points"] for line in part.options["rubric"].values()) == part.points


def test_own_answers_pass_and_copied_ones_do_not(tmp_path):
    course = write(copy_course(tmp_path), {"reference_solutions/secret.txt": SECRET})
    own = {name: value for e in SOLVERS for name, value in solved(e, "ann")[1].items()}
    answers = own | QUIZ | {"uat_essay": "One hidden layer is enough.", "f1_explanation": ""}
    sheet = "".join(f"{name}: {value}\n" for name, value in answers.items())
    files = {"ann/answers.yaml": sheet, "bob/answers.yaml": sheet}
    graded = grade(course, files, "--assignment", "exam")
    prose = {"uat_essay": "review", "f1_explanation": "missing", "f4_explanation": "missing"}
    assert graded.verdicts("ann") == dict.fromkeys(own | QUIZ, "correct") | prose
    assert {graded.verdicts("bob")[name] for name in ("f2_W", "g_045", "M_min")} == {"wrong"}
    assert "{{" not in graded.page("ann")
