"""Copied code, copied prose, and answers to someone else's numbers. All are model-written."""

import itertools
import random
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.questions.value_judge import ValueJudge
from grader.review.borrowed import find_borrowings
from grader.review.copies import CODE, PROSE, find_matches
from tests.courses import ROOT, grade, make_course, run
from tests.staff.classroom import TA

SIGNATURE = "import numpy as np\ndef mlp_forward(X, W1, b1, W2, b2):\n"
LOOPS = f"""{SIGNATURE}\
    out = []
    for row in X:
        hidden = []
        for j in range(len(W1)):
            total = b1[j]
            for i in range(len(row)):
                total += W1[j][i] * row[i]
            hidden.append(total if total > 0 else 0.0)
        out.append([sum(w * h for w, h in zip(W2[k], hidden)) + b2[k] for k in range(len(W2))])
    return np.array(out)
"""
OTHER_LOOPS = f"""{SIGNATURE}\
    Z = np.zeros((X.shape[0], W2.shape[0]))
    for n in range(X.shape[0]):
        H = np.zeros(W1.shape[0])
        for m in range(W1.shape[0]):
            H[m] = max(0, np.dot(W1[m], X[n]) + b1[m])
        for k in range(W2.shape[0]):
            Z[n, k] = np.dot(W2[k], H) + b2[k]
    return Z
"""
THREE_LINERS = [
    f"{SIGNATURE}    A = {first}\n    H = {second}\n    return {third}\n"
    for first, second, third in itertools.product(
        ["X @ W1.T + b1", "np.dot(X, np.transpose(W1)) + b1.reshape(1, -1)"],
        ["np.maximum(A, 0)", "np.where(A > 0, A, 0.0)", "A * (A > 0)"],
        ["H @ W2.T + b2", "np.matmul(H, W2.transpose()) + b2[None, :]"],
    )
]
ESSAY = (
    "Without a bend between them the two layers melt into a single matrix and one shift, so the "
    "border stays a straight line however many units we buy, and no line parts the XOR corners."
)


def renamed(code):
    names = {"out": "result", "row": "x_n", "hidden": "acts", "total": "s", "j": "i", "i": "j"}
    return re.sub(r"\w+", lambda word: names.get(word[0], word[0]), code)


def disguised(code):
    code = renamed(code).replace("X, W1,", "X: np.ndarray, W1,").replace(" = ", "=")
    return code.replace("    result=[]", '    """My own."""\n\n    result=[]  # rows\n    print(1)')


def pairs(answers, given=(), method=CODE):
    return {match.students for match in find_matches(answers, given, method)}


@pytest.mark.parametrize("others", [0, 12, 300])
def test_renamed_copies_are_found_among_independent_three_liners(others):
    answers = {f"s{n}": THREE_LINERS[n % 12] for n in range(others)}
    answers |= {"a": LOOPS, "b": renamed(LOOPS), "c": disguised(LOOPS), "d": OTHER_LOOPS}
    assert pairs(answers) == {("a", "b"), ("a", "c"), ("b", "c")}


@pytest.mark.parametrize("code", THREE_LINERS)
def test_equal_three_liners_are_no_evidence_even_in_a_tiny_class(code):
    assert pairs({"a": code, "b": code, "c": OTHER_LOOPS}) == set()


def test_starter_code_and_what_many_share_are_no_evidence():
    repaired = LOOPS.replace("return np.array(out)", "return np.asarray(out, dtype=float)")
    assert pairs({"a": repaired, "b": repaired}) and not pairs(
        {"a": repaired, "b": repaired}, [LOOPS]
    )
    assert not pairs({f"s{n}": renamed(LOOPS) if n % 2 else LOOPS for n in range(10)})


def test_prose_is_compared_by_its_words_and_may_repeat_the_question():
    answers = {"a": ESSAY, "b": "I think: " + ESSAY.upper().replace(",", ";"), "c": "It is affine."}
    assert pairs(answers, method=PROSE) == {("a", "b")}
    assert pairs(answers, [ESSAY], PROSE) == set()


def test_code_that_cannot_be_parsed_is_passed_over():
    odd = ["def f(:", "x = " + "(" * 500, "x = " + "1+" * 5000 + "1", "x = 0x" + "f" * 9000, "\0"]
    magic = LOOPS.replace("    out = []", "    %time 1\n    out = []")
    answers = {f"s{n}": code for n, code in enumerate(odd)}
    assert pairs(answers | {"a": LOOPS, "b": magic}) == {("a", "b")}


SPEC = """
    title: Demo
    variants: {a: {integers: [1000, 9000]}}
    parts:
      - {name: mlp_forward, type: function, points: 2}
      - {name: seventh, type: number, decimals: 2, points: 1}
      - {name: why, type: written, points: 1}
"""
REFERENCE = f"""from grader import cases, data
{THREE_LINERS[0]}
@cases(mlp_forward)
def _(rng):
    yield tuple(rng.normal(size=shape) for shape in [(2, 3), (4, 3), 4, (2, 4), 2])

seventh = data().a / 7
"""


def test_the_report_shows_both_sides_and_changes_no_grade(tmp_path):
    course = make_course(tmp_path, SPEC, REFERENCE)
    papers = Papers(load_assignment(load_course(course)))
    key = {s: float(papers.paper_for(s)[1].judge.answer) for s in ("ann", "bob", "cat", "dan")}
    essay = ESSAY.replace("bend", "<b>bend</b>")
    submissions = {
        "ann.py": f"{LOOPS}seventh = {key['ann']:.2f}\nwhy = {essay!r}",
        "bob.py": f"{disguised(LOOPS)}seventh = {key['bob'] + 1:.2f}\nwhy = {essay!r}",
        "cat.py": f"{THREE_LINERS[0]}seventh = {key['dan']:.2f}",
        "dan.py": f"{THREE_LINERS[0]}seventh = {key['dan']:.2f}",
    }
    grade(course, submissions)
    with closing(sqlite3.connect(course / ".grader/gradebook.sqlite")) as dump:
        before = [line for line in dump.iterdump() if "findings" not in line]
        shown = run("similarity", cwd=course, check=True).stdout
        assert [line for line in dump.iterdump() if "findings" not in line] == before
    assert "4 submissions: 1 similar pair, 1 with answers" in shown
    path = Path(re.search(r"Wrote (\S+),", shown)[1])
    assert path.parent.name == ".grader"
    for soup in (
        BeautifulSoup(path.read_text(), "html.parser"),
        TA(course).open("/similarity").soup,
    ):
        cells = [cell.text.strip() for cell in soup.select("td")]
        assert cells[::2] == ["cat", "dan"] and cells[3].startswith("Unlikely")
        ann, bob, prose, _ = soup.select(".pair pre")
        assert "hidden.append" in ann.text and "acts.append" in bob.text and prose.text == essay
        shaded = [line.text.strip() for line in bob.select("mark")]
        assert "s += W1[i][j] * x_n[j]" in shaded and '"""My own."""' not in shaded


@pytest.fixture(scope="module")
def exam(tmp_path_factory):
    """The shipped exam's papers, with each of 120 students' judges of its varied parts."""
    course = tmp_path_factory.mktemp("exam")
    for folder in ("exercises", "reference_solutions"):
        shutil.copytree(ROOT / folder, course / folder)
    (course / "grader.yaml").write_text("assignments: {exam: {exercises: [F2, bump, min_M]}}")
    papers = Papers(load_assignment(load_course(course)), b"a secret for tests")
    judges = {
        f"s{n}": {item.part.name: item.judge for item in papers.paper_for(f"s{n}")}
        for n in range(120)
    }
    assert all(isinstance(judge, ValueJudge) for judge in judges["s0"].values())
    return papers, judges


def test_a_borrowed_exercise_is_flagged_but_honest_slips_are_not(exam):
    papers, judges = exam
    draw, wrong = random.Random(0), {}
    for student, own in judges.items():
        slips = {name: own[name].answer + draw.choice([-3, -2, 2, 4]) for name in ("f2_b", "M_min")}
        slips |= dict.fromkeys(["f2_direct", "f2_collapsed"], own["f2_direct"].answer + 1)
        wrong[student] = {name: own[name].question.show(value) for name, value in slips.items()}
        wrong[student]["g_062"] = f"{draw.random():.3f}"
        wrong[student] = dict(draw.sample(sorted(wrong[student].items()), 3))
    for taker, giver, prefix in [("s1", "s2", "f2_"), ("s3", "s4", ("g_", "bump_"))]:
        taken = {name: judge for name, judge in judges[giver].items() if name.startswith(prefix)}
        wrong[taker] = {name: judge.question.show(judge.answer) for name, judge in taken.items()}
    wrong["s3"]["g_045"] = f"{float(judges['s4']['g_045'].answer):.3f}"
    found = find_borrowings(papers, {student: student for student in judges}, wrong)
    flagged = {one.student: one.owners for one in found if one.unlikely}
    assert flagged == {"s1": ["s2"], "s3": ["s4"]}
    assert len(found) <= 8
