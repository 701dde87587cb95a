"""The homework's keys, against values worked out apart from the references."""

import ast
from itertools import product

import numpy as np
import pytest

from grader.questions.types.function.judge import FunctionJudge
from tests.course.shipped import copy_course, judge, paper
from tests.courses import ROOT, grade

KEYS = {
    "f1_z": "-4*x1 - 4*x2 + 8",
    "f1_logits": [8, 4, 4, 0],
    "f2_W": [[2, 3, -1]],
    "f2_b": 2.5,
    "f2_hidden": [-0.5, 0],
    "f2_direct": -0.5,
    "f2_collapsed": -0.5,
    "f4_loss_floor": 0.347,
    "g_045": 0.924,
    "bump_edges": [0.4, 0.6],
    "g_062": 0.269,
    "M_min": 20,
    "M_units": 40,
    "M_cells": 8000,
    "uat_claims": ["A", "C"],
}


@pytest.mark.parametrize("part", KEYS)
def test_keys(part):
    assert judge(part, KEYS[part]).share == 1


@pytest.mark.parametrize(
    ("part", "answer", "mistake"),
    [
        ("f1_z", "2(x1 + x2) - 6(x1 + x2) + 8", "not_collapsed"),
        ("f1_logits", [0, 4, 4, 8], "largest_logit_at_1_1"),
        ("g_045", 0.923, "cut_off"),
        ("g_045", 0.92, "two_decimals"),
        ("g_062", 1.0, "second_sigmoid_left_out"),
        ("M_min", 21, "other_inequality"),
        ("M_min", 40, "half_width_forgotten"),
        ("M_units", 21, "shared_walls"),
        ("uat_claims", "ABCDEF", "training_finds_weights"),
        ("f4_effects", "ABCDEF", "relu_has_a_ceiling"),
    ],
)
def test_named_slips(part, answer, mistake):
    judgement = judge(part, answer)
    assert (judgement.share, judgement.mistake) == (0, mistake)


def test_anything_that_rounds_to_the_key_passes():
    assert [judge("g_045", g).share for g in (0.9234, 0.923589, 0.92414, 0.9245)] == [0, 1, 1, 0]


def test_exactly_the_valid_witnesses_pass():
    points = [*product((0, 1), repeat=2), (0.5, 0.5), (-1, 0)]
    passing = [pair for pair in product(points, repeat=2) if judge("f1_witness", pair).share]
    assert passing == [((0, 0), (0, 1)), ((0, 0), (1, 0))]


def test_the_repaired_net_can_give_a_negative_logit():
    item = paper("homework")["f4_forward"]
    example = item.judge.cases[0]
    assert example.expected.data[0, 0] == -0.25
    names = {}
    exec(item.part.options["starter"], names)
    assert names["f4_forward"](*example.arguments)[0, 0] == 0
    assert judge("f4_forward", names["f4_forward"]).share == 0


@pytest.mark.parametrize(
    ("part", "answer", "earlier", "share"),
    [
        ("f2_direct", 0.5, {"f2_hidden": [0, 0]}, 1),
        ("f2_direct", 1.5, {"f2_hidden": [0.5, 0]}, 1),
        ("f2_direct", 1.5, {"f2_hidden": [1, 1]}, 0),
        ("f2_collapsed", 3.5, {"f2_W": [2, 3, 1], "f2_b": 2.5}, 1),
        ("f2_collapsed", 7, {"f2_W": [0, 0, 0], "f2_b": 7}, 0),
        ("M_units", 42, {"M_min": 21}, 1),
        ("M_units", 42, {"M_min": 20}, 0),
        ("M_cells", 64000, {"M_min": 40}, 1),
    ],
)
def test_follow_through(part, answer, earlier, share):
    assert judge(part, answer, **earlier).share == share


def test_the_references_score_full_marks_as_a_submission(tmp_path):
    """A reference reads the spec's data, so its values are written out. Its code is copied."""
    course = copy_course(tmp_path)
    files = {"staff/networks.py": (ROOT / "reference_solutions/networks.py").read_text()}
    code = ["import numpy as np", "from networks import CORNERS, XOR_CLASSES"]
    for name, item in paper("homework").items():
        answer = item.judge.key.answer
        if isinstance(item.judge, FunctionJudge):
            tree = ast.parse((ROOT / f"reference_solutions/{item.exercise.id}.py").read_text())
            plain = [
                n for n in tree.body if isinstance(n, ast.FunctionDef) and not n.decorator_list
            ]
            code += map(ast.unparse, plain)
        else:
            is_numeric = item.part.type in ("number", "array")
            code.append(f"{name} = {np.array(answer, float).tolist() if is_numeric else answer!r}")
    graded = grade(course, files | {"staff/solution.py": "\n".join(code)})
    assert set(graded.verdicts("staff").values()) == {"correct"}
    assert graded.students["staff"]["score"] == graded.students["staff"]["max_score"] == 41
