"""Answers as people type them, in answers.yaml and in code."""

import json

import pytest
import yaml

from tests.courses import grade, make_course

SPEC = """
    title: Typed
    parts:
      - {name: g, type: number, decimals: 3, points: 1}
      - {name: M_min, type: number, integer: true, points: 1}
      - {name: cells, type: number, integer: true, points: 1}
      - {name: half, type: number, points: 1}
      - {name: minus, type: number, points: 1}
      - {name: one, type: number, points: 1}
      - {name: sixth, type: number, significant_figures: 4, points: 1}
      - {name: tie, type: number, decimals: 3, points: 1}
      - {name: near, type: number, tolerance: 1e-2, points: 1}
      - {name: edges, type: array, any_order: true, points: 1}
      - {name: logits, type: array, points: 1}
      - {name: row, type: array, points: 1}
      - {name: square, type: array, points: 1}
      - {name: pick, type: choice, options: {A: a, B: b, C: c}, points: 1}
      - name: claims
        type: choice
        multiple: true
        options: {A: a, B: b, C: c, D: d, E: e, F: f}
        points: 2
      - {name: form, type: value, points: 1}
      - {name: essay, type: written, points: 1}
"""
REFERENCE = """
    g, M_min, cells, half, minus, one = 0.923589, 20, 8000, 2.5, -0.5, 1
    sixth, tie, near = 1 / 6, 0.0625, 3
    edges, logits, row, square = [0.4, 0.6], [8, 4, 4, 0], [[2, 3, -1]], [[1, 2], [3, 4]]
    pick, claims = "B", {"A", "C"}
    form = {"rate": 0.1, "init": "no", "seeds": [0, 1], "g": True}
"""

TYPED = {
    "correct": {
        "g": ["0.924", "0,924", ".924", "9.24e-1", "≈ 0.924", "0.9235", "0.92358", "'0.924'",
              "“0.924”", "g(0.45) = 0.924", "0.924  # rounded", "$0.924$", "0.924.",
              "about 0.924", "kb. 0,924", "0.92358…", "0.924...", "0.924,", "**0.924**",
              '"0.924" ' + "#" * 80 + "\n  # a line of hashes"],
        "M_min": ["20", "020", "20.0", "M = 20", "2e1", "+20", "40/2"],
        "cells": ["8 000", "8\u00a0000", "8_000", "20^3", "20**3", "20³", "8,000.0", "20^3 = 8000", "8 x 10^3"],
        "half": ["5/2", "2,5", "[2.5]", "\n- 2.5", r"\frac{5}{2}", r'"\frac{5}{2}"'],
        "minus": ["−0.5", "–0,5", "-1/2", "- 0.5", "-0,500"],
        "sixth": ["0.1667", "1/6", "0.16667"],
        "tie": ["0.063", "0.062"],
        "near": ["3.01", "2.99"],
        "edges": ["[0.4, 0.6]", "0.6, 0.4", "[0,4; 0,6]", "0,4, 0,6", "0.4 and 0.6", "(2/5, 3/5)",
                  "\n  - 0.4\n  - 0,6", "0.4 0.6", "x1 = 0.4, x2 = 0.6", "[0.4,0.6]", "{0.4, 0.6}",
                  "a = 20/50 = 0.4, b = 30/50 = 0.6", "a = 0.4 and b = 0.6", '["0.4", "0.6"]'],
        "logits": ["[8,4,4,0]", "[8, 4, 4, 0]^T", "(8, 4, 4, 0)ᵀ", "8 4 4 0", "[[8],[4],[4],[0]]", "np.array([8., 4., 4., 0.])"],
        "row": ["[[2,3,-1]]", "[2, 3, −1]", "[2 3 -1]", "(2, 3, -1,)", "W = W2*W1 = [2, 3, -1]"],
        "square": ["[[1,2],[3,4]]", "[1,2; 3,4]", "[[1 2]\n  [3 4]]", "\n  - [1, 2]\n  - [3, 4]",
                   "(1,2), (3,4)", r"\begin{pmatrix}1 & 2\\3 & 4\end{pmatrix}", "[[1, 2],\n[3, 4]]",
                   "\n- - 1\n  - 2\n- - 3\n  - 4", "[[1, 3], [2, 4]].T"],
        "pick": ["B", "b", "(b)", "В", "[B]", "Answer: B"],
        "claims": ["a, c", "AC", "[A, C]", "A and C", "C; A", "А, С", "A és C", "A e\u0301s C", "Ａ，Ｃ", "\n  - A\n  - C",
                   '"A", "C"', "{A: yes, B: no, C: yes}", "\n  A: true\n  B: false\n  C: true"],
        "form": ["{rate: 0.1, init: no, seeds: [0, 1], g: true}",
                 "{rate:0.1, init:no, seeds: (0, 1), g:true}",
                 "\n  rate:0.1\n  init:no\n  seeds: 0, 1\n  g: true",
                 "\n  rate: 0,1\n  init: no\n  g: True\n  seeds:\n  - 0\n  - 1",
                 "\n  rate: 0.1\n\tinit: no\n  seeds: [0, 1]\n  g: true",
                 "\n\trate: 1e-1\n\tinit: 'no'\n\tseeds: [0, 1]\n\tg: true"],
    },
    "partial": {"claims": ["A"]},
    "wrong": {
        "g": ["0.923", "0.92", "0.9245", "-0.924"],
        "M_min": ["20.4", "16"],
        "sixth": ["0.1666", "0.167"],
        "tie": ["0.064"],
        "near": ["3.011"],
        "edges": ["[0.4]", "[0.4, 0.6, 0.6]"],
        "logits": ["[0, 4, 4, 8]"],
        "row": ["[[2], [3], [-1]]"],
        "square": ["[1, 2, 3, 4]", "[[1, 3], [2, 4]]", "[[1, 2], [3, 4]]^T"],
        "pick": ["A", "A, B"],
        "claims": ["ABCDEF", "A, B", "ABCDE"],
        "form": ["{rate: 0.1, init: no, seeds: [0, 1], g: 2}"],
    },
    "review": {
        "cells": ["8,000", "8.000"],
        "M_min": ["M = 20 or M = 21", "20 bumps", "20 thousand", "20 (or 21)", "M ≥ 20", "21 (=20)"],
        "claims": ["A-C", "A..C", "A and C are true"],
        "pick": ["B - since it collapses"],
        "edges": ["[0,4,0,6]"],
        "form": ["{rate: 0,1, init: no, seeds: [0, 1], g: true}", "{seeds: [-0,5, 1,5]}"],
        "essay": ["Because: of #1", "|\n  Two\n  g: lines"],
    },
    "invalid": {
        "g": ["no idea", "9^9^9^9", "(" * 10_000, "1e999999999", "[0.924, 0.923]", "nan"],
        "one": ["true"],
        "square": ["[[1, 2], [3]]", "[[1, 2], [3, 4]", "[" * 10_000],
        "pick": ["Z", "A or B"],
        "form": ["\n  a: &a [1, 1]\n  b: [*a, *a]", "{rate: 1, rate: 2}"],
    },
    "missing": {"g": ["", "...", "?", "null", "# not yet"], "claims": ["[]"], "essay": ["|"]},
}  # fmt: skip
CODED = {
    "correct": {
        "g": ["np.float64(0.924)", "np.float32(0.924)", "np.array(0.924)", "'0,924'", "0,924",
              "Fraction(924, 1000)", "Decimal('0.924')", "0,924;  # rounded"],
        "M_min": ["np.int64(20)", "0.1 * 3 / 0.015", "020"],
        "cells": ["8 000"],
        "pick": ["B"],
        "half": ["np.array([2.5])", r'"\frac{5}{2}"'],
        "edges": ["(0.4, 0.6)", "{0.6, 0.4}", "np.array([20, 30]) / 50", "[0.1 * 4, 0.2 * 3]", "[0,4, 0,6]"],
        "logits": ["[8,4,4,0]", "[8,4,4,1]\nlogits[3] = 0"],
        "square": ["np.matrix([[1, 2], [3, 4]])"],
        "claims": ["[A, C]", "{'A', 'C'}", "('c', 'a')", "np.array(['A', 'C'])", "dict(A=True, B=False, C=np.True_)"],
    },
    "invalid": {"one": ["True", "np.True_", "lambda: 1", "object()", "float('inf')", "10**5000"]},
    "wrong": {"form": ["1,2"], "logits": ["[8,4,4,0]\nlogits.reverse()"]},
    "review": {"cells": ["20^3"], "edges": ["[0,4,0,6]"]},
    "error": {"pick": ["b\nb = 1 / 0"], "M_min": ["20 + unknown"], "essay": ["some words"]},
    "missing": {"g": ["...", "None", "''"]},
}  # fmt: skip


def _cases(table):
    return [(v, part, text) for v, parts in table.items() for part in parts for text in parts[part]]


CLEAN = "g: 0.924\nM_min: 20\nedges: [0.4, 0.6]\nclaims: [A, C]\n# árvíztűrő tükörfúrógép\n"
DATA = {"g": 0.924, "M_min": 20, "edges": [0.4, 0.6], "claims": ["A", "C"]}
SAVED = {
    "bom": CLEAN.encode("utf-8-sig"),
    "utf16": CLEAN.encode("utf-16"),
    "cp1250": CLEAN.encode("cp1250"),
    "cp1251": (CLEAN.partition("#")[0] + "# мои ответы на задание\n").encode("cp1251"),
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "tabs": CLEAN.replace(": ", ":\t").encode(),
    "no_space": CLEAN.replace(": ", ":").encode(),
    "equals": CLEAN.replace(": ", " = ").encode(),
    "case": CLEAN.replace("M_min", "m_MIN").encode(),
    "stray_indent": CLEAN.replace("M_min", "  M_min").encode(),
    "sections": ("bump:\n" + CLEAN).replace("\n", "\n  ").encode(),
    "document": f"---\n{CLEAN}...\n".encode(),
    "repeated_alike": (CLEAN + "g: 0.924\nM_min:\n").encode(),
    "json": json.dumps(DATA).encode(),
    "json_lines": json.dumps(DATA, indent=2).encode(),
    "dumped": yaml.safe_dump(DATA).encode(),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    prelude = "import numpy as np\nfrom fractions import Fraction\nfrom decimal import Decimal\n"
    files = {f"{name}/answers.yaml": content for name, content in SAVED.items()}
    for index, (_, part, text) in enumerate(_cases(TYPED)):
        files[f"typed{index}/answers.yaml"] = f"{part}: {text}\nnear: 3\n".encode()
        if part == "near":
            files[f"typed{index}/answers.yaml"] = f"near: {text}".encode()
    for index, (_, part, text) in enumerate(_cases(CODED)):
        files[f"coded{index}.py"] = f"{prelude}{part} = {text}\n"
    files["broken/answers.yaml"] = "g: 0.924\nM_min 20\nedges: [0.4, 0.6\nclaims: AC\n"
    files["repeated/answers.yaml"] = "g: 0.924\nM_min: 20\ng: 0.5\n"
    files["misspelt/answers.yaml"] = "M_mni: 20\n"
    return grade(make_course(tmp_path_factory.mktemp("typed"), SPEC, REFERENCE), files)


@pytest.mark.parametrize(("kind", "table"), [("typed", TYPED), ("coded", CODED)])
def test_each_way_of_writing_gets_its_verdict(graded, kind, table):
    surprises = [
        (part, text[:60], verdict, got["verdict"], got["message"][:200])
        for index, (verdict, part, text) in enumerate(_cases(table))
        if (got := graded.part(f"{kind}{index}", part))["verdict"] != verdict
    ]
    assert not surprises, "\n".join(map(repr, surprises))


def test_no_answer_costs_the_one_after_it(graded):
    for index, (_, part, text) in enumerate(_cases(TYPED)):
        assert part == "near" or graded.verdicts(f"typed{index}")["near"] == "correct", text


@pytest.mark.parametrize("name", SAVED)
def test_a_file_saved_another_way_reads_as_the_clean_one(graded, name):
    assert {part for part, v in graded.verdicts(name).items() if v != "missing"} == set(DATA)
    assert graded.students[name]["score"] == 5


def test_a_broken_line_is_named_and_costs_only_its_answer(graded):
    verdicts = graded.verdicts("broken")
    assert [verdicts[part] for part in DATA] == ["correct", "invalid", "invalid", "correct"]
    assert "line 2" in graded.part("broken", "M_min")["message"]


def test_a_key_with_two_answers_waits_for_staff(graded):
    assert graded.verdicts("repeated")["g"] == "review"
    assert "lines 1 and 3" in graded.part("repeated", "g")["message"]
    assert graded.verdicts("repeated")["M_min"] == "correct"
    assert graded.students["repeated"]["held"]


def test_a_nearly_right_name_is_named(graded):
    message = graded.part("misspelt", "M_min")["message"]
    assert "M_mni" in message and "M_min" in message
