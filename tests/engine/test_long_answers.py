"""Proofs, prose and free-form values, laid out as beginners lay them out."""

import pytest

from tests.courses import grade, make_course

SPEC = """
    title: Long
    parts:
      - {name: proof, type: derivation, variables: [a, b], start: (a + b)^2, form: expanded, points: 1}
      - name: layers
        type: derivation
        variables: {A: [m, d], c: [m], W: [n, m], x: [d]}
        start: W*(A*x + c)
        form: affine in x
        points: 1
      - {name: slope, type: expression, variables: [theta], points: 1}
      - {name: essay, type: written, points: 1}
      - {name: area, type: number, points: 1}
      - {name: holds, type: value, points: 1}
      - {name: bits, type: value, points: 1}
      - {name: record, type: value, points: 1}
      - {name: pairs, type: value, points: 1}
      - {name: primes, type: value, points: 1}
"""
REFERENCE = """
    proof = "(a + b)^2 = a^2 + 2ab + b^2"
    layers = "W*(A*x + c) = (W*A)*x + W*c"
    slope, area, bits, holds = "theta/2", 6, "0101", True
    record = {"day": "2024-01-05", "zip": "02134", "count": 7}
    pairs, primes = [(1, "a"), (2, "b")], {2, 3, 5}
"""
START, MIDDLE, END = "(a + b)^2", "(a + b)(a + b)", "a^2 + 2ab + b^2"

RIGHT = [
    ("proof", f"|\ny = {START}\ny = {MIDDLE}\ny = {END}"),
    ("proof", f"\nStart: {START}\nThen: = {END}\nnext_section:"),
    ("proof", f"{START} =\n{MIDDLE} =\n{END}"),
    ("proof", f'"{START}\n  = {MIDDLE}  # by definition\n  = {END}"'),
    ("proof", f'"""\n{START}\n= {END}\n"""'),
    ("proof", f'"{START} \\equiv {END}"'),
    ("proof", f"\n  - Start: {START}\n  - Then: {END}"),
    ("proof", f"\n  {START}\n  area = {MIDDLE}\n  area = {END}"),
    ("proof", f"{START} = {END}\nstudent: Ann"),
    ("proof", f"{START} = {END}\n-----"),
    ("record", "{day: 2024-01-05,\nzip: 02134, count: 7}\nstudent: Ann"),
    ("layers", "W(Ax + c) = Vx + Wc, where V = WA (n x d)"),
    ("slope", r'"\frac{\theta}{2}"'),
    ("slope", r'"\theta / 2"'),
    ("bits", "0101"),
    ("bits", '"0101"'),
    ("record", "{day: 2024-01-05, zip: 02134, count: 007}"),
    ("record", "\nday: 2024-01-05\nzip: 02134\ncount: 7\nnext_section:"),
    ("pairs", "[(1, 'a'), (2, b)]"),
    ("primes", "{5, 3, 2}"),
    ("primes", "2, 3, 5"),
    ("record", "\n  day = 2024-01-05\n  zip = 02134\n  count = 7"),
    ("pairs", "np.array([[1, a], [2, b]])"),
    ("holds", "Yes"),
]
WRONG = [
    ("holds", "no"),
    ("bits", "101"),
    ("record", "{day: 2018, zip: 2134, count: 7}"),
    ("primes", "{2, 3}"),
]
ESSAYS = [
    "The # of units grows.\nSo does the cost.",
    "\nNote: it exists.\nIdea:\nby density.",
    r"\theta and \beta are \textbf{free}",
]
CODED = [
    ("slope", r'"\frac{\theta}{2}"'),
    ("slope", r'"\theta / 2"'),
    ("slope", "theta / 2"),
    ("proof", rf'"{START} = \underbrace{{a^2 + 2ab}} + b^2"'),
    ("proof", rf'"{START} \\= {MIDDLE} \newline = {END} \tag{{1}}"'),
]


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    sheets = [*RIGHT, *WRONG, *(("essay", text) for text in ESSAYS)]
    files = {
        f"typed{index}/answers.yaml": f"{part}: {text}\narea: 6\n".encode()
        for index, (part, text) in enumerate(sheets)
    }
    files |= {f"coded{i}.py": f"{part} = {text}\n" for i, (part, text) in enumerate(CODED)}
    files["quoted/answers.yaml"] = f'essay: "{ESSAYS[-1]}"\n'
    files["stray/answers.yaml"] = f"proof: |\n    {START} = {END}\n  area: 6\n"
    files["numbered/answers.yaml"] = "1. bits: 0101\n2) area: 6\n"
    files["misspelt/answers.yaml"] = f"proof:\n{START} = {END}\nareas: 6\n"
    files["imports.py"] = "import not_installed, math\narea = math.factorial(3)\n"
    for index, bracket in enumerate("([{"):
        files[f"open{index}/answers.yaml"] = "area: 6\n" + bracket * 200
        files[f"tall{index}/answers.yaml"] = "area: 6\n" + f"{bracket}\n" * 200
        files[f"code{index}.py"] = "area = 6\n" + bracket * 200
    return grade(make_course(tmp_path_factory.mktemp("long"), SPEC, REFERENCE), files)


@pytest.mark.parametrize(("index", "case"), list(enumerate([*RIGHT, *WRONG])))
def test_layout_changes_neither_the_verdict_nor_the_next_answer(graded, index, case):
    verdicts = graded.verdicts(f"typed{index}")
    assert verdicts[case[0]] == ("correct" if case in RIGHT else "wrong")
    assert verdicts["area"] == "correct"


@pytest.mark.parametrize(("index", "text"), list(enumerate(ESSAYS, len(RIGHT) + len(WRONG))))
def test_staff_get_every_word_of_an_essay(graded, index, text):
    assert graded.part(f"typed{index}", "essay")["answer"] == text.strip()


def test_latex_survives_double_quotes(graded):
    assert graded.part("quoted", "essay")["answer"] == ESSAYS[-1]


@pytest.mark.parametrize(("index", "case"), list(enumerate(CODED)))
def test_maths_in_code_is_read_as_typed(graded, index, case):
    assert graded.verdicts(f"coded{index}")[case[0]] == "correct"


@pytest.mark.parametrize("student", ["stray", "numbered", "imports"])
def test_a_slip_nearby_does_not_cost_an_answer(graded, student):
    assert graded.verdicts(student)["area"] == "correct"


@pytest.mark.parametrize("kind", ["open", "tall", "code"])
def test_brackets_left_open_at_the_end_cost_no_answer(graded, kind):
    assert [graded.verdicts(f"{kind}{index}")["area"] for index in range(3)] == ["correct"] * 3


def test_a_misspelt_key_ends_an_unindented_proof(graded):
    assert graded.verdicts("misspelt")["proof"] == "correct"
    assert "areas" in graded.part("misspelt", "area")["message"]
