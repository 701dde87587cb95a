"""`expression` and `derivation` parts, graded through the real command."""

import re
import subprocess
import sys

import pytest

from tests.courses import ROOT, grade, make_course, run

BLOCKS = re.findall(r"(?s)```(?:yaml|python)\n(.*?)```", (ROOT / "docs/algebra.md").read_text())
SQUARE = "title: Demo\nparts:\n  - {name: square, type: expression, variables: [x], points: 1}\n"
START = "W2*(W1*x + b1) + b2"


def hints(result, student):
    return " ".join(result.page(student).split())


def test_the_smallest_course(tmp_path):
    answers = {
        "typed/answers.yaml": ("square: x² + 2x + 1", "correct"),
        "code.py": ("square = '1 + x*(x + 2)'", "correct"),
        "number.py": ("square = 0.25", "wrong"),
        "wrong/answers.yaml": ("square: x^2 + 1", "wrong"),
        "broken/answers.yaml": ("square: (x + 1", "invalid"),
        "list.py": ("square = [1, 2, 1]", "invalid"),
        "tower/answers.yaml": ("square: 9^9^9^9", "invalid"),
        "unclear/answers.yaml": ("square: 1/2x", "review"),
        "blank/answers.yaml": ("square:", "missing"),
    }
    course = make_course(tmp_path, SQUARE, 'square = "(x + 1)^2"')
    result = grade(course, {name: text for name, (text, _) in answers.items()})
    for name, (_, verdict) in answers.items():
        assert result.verdicts(re.split("[./]", name)[0]) == {"square": verdict}
    assert result.part("wrong", "square")["message"].startswith("`x^2 + 1` is not the right")
    assert "character 1" in result.part("broken", "square")["message"]


def test_the_manuals_expressions(tmp_path):
    sheets = {
        "ann/answers.yaml": r"""
            f1_z: z = 4(2 − x₁ − x₂)
            parameters: m(d + 1) + K(m + 1)
            tanh_by_sigmoid: "$2\sigma(2u) - 1$"
            pieces: 2**m
        """,
        "bob/answers.yaml": """
            f1_z: 2(x1 + x2 - 0.5) - 6(x1 + x2 - 1.5)
            parameters: m(K + d)
            tanh_by_sigmoid: tanh(u)
            pieces: m^2
        """,
    }
    result = grade(make_course(tmp_path, *BLOCKS[:2]), sheets)
    assert set(result.verdicts("ann").values()) == {"correct"}
    assert set(result.verdicts("bob").values()) == {"wrong"}
    assert "only once" in result.part("bob", "f1_z")["message"]
    page = hints(result, "bob")
    assert "Biases are parameters too." in page
    assert "That restates the question." in page
    assert "Compare the slopes" not in page
    assert "sigmoid(2u)" not in page


def test_the_manuals_derivations(tmp_path):
    files = {
        "ann.py": BLOCKS[3].replace("from grader import mistake", "mistake = lambda *a, **k: 0"),
        "bob/answers.yaml": f"""
            collapse_matrix: |
              {START}
              = W2*(W1*x) + W2*b1 + b2
              = b2 + W2(W1x)
            collapse_sum: sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])
            collapse_induction:
              - W(Ax + c) + b
              - = WAx + Wc + b
            squares: (a + b)^2 - (a - b)^2 = 4ab
        """,
        "cyd.py": f"""
            collapse_matrix = ["{START}", "= W_1 W_2 x + W_2 b_1 + b_2"]
            collapse_sum = 3
            collapse_induction = "W(Ax + c) + b = ... = WAx + Wc + b"
        """,
    }
    result = grade(make_course(tmp_path, *BLOCKS[2:4]), files)
    assert set(result.verdicts("ann").values()) == {"correct"}
    assert [*result.verdicts("bob").values()] == ["partial", "wrong", "correct", "wrong"]
    assert [*result.verdicts("cyd").values()] == ["wrong", "invalid", "review", "missing"]
    slip = result.part("bob", "collapse_matrix")
    assert slip["score"] == 0.5
    assert slip["message"].startswith(
        "Line 3 of your answer: the step to `b2 + W2(W1x)` does not hold. With "
    )
    assert "W2 multiplies b1 too." in hints(result, "bob")
    assert "Order matters." in hints(result, "cyd")


@pytest.mark.parametrize(
    ("options", "reference", "words"),
    [
        ("type: expression, variables: [x]", "y + 1", "`y` is not a known name"),
        ("type: expression, variables: [x], form: expanded", "(x + 1)^2", "its own spec"),
        ("type: expression, variables: {x: big}", "x", "demo.yaml, line 3, parts[0]: x: `big`"),
        ("type: derivation, variables: [x], start: x +, goal: x", "x", "line 3, parts[0]: `x +`"),
        ("type: expression, variables: [x]", "1/(x - x)", "has no value"),
        ("type: derivation, variables: [x], start: x + x, form: collapsed", "2x", "not a proof"),
    ],
)
def test_an_authors_error_is_named(tmp_path, options, reference, words):
    spec = f"title: Demo\nparts:\n  - {{name: square, points: 1, {options}}}\n"
    course = make_course(tmp_path, spec, f"square = {reference!r}")
    (course / "class").mkdir()
    (course / "class" / "ann.py").write_text("square = 'x'")
    process = run("grade", "class", cwd=course)
    assert process.returncode == 2
    assert words in process.stderr


def test_a_run_without_formulas_loads_no_algebra(tmp_path):
    course = make_course(tmp_path, *BLOCKS[2:4])
    script = (
        "import sys, pathlib\n"
        "from grader.course.load import load_assignment, load_course\n"
        "from grader.questions.reading.numbers import read_number\n"
        "load_assignment(load_course(pathlib.Path()))\n"
        "print(read_number('-2/6'), {'lark', 'grader.algebra'} & sys.modules.keys())"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=course, text=True)
    assert printed == "-1/3 set()\n"
