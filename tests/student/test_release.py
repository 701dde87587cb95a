import base64
import hashlib
import json
import re
import zipfile

import nbformat
import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.handout.public import PUBLIC_FILE, PublicCourse
from grader.questions import TYPES
from grader.questions.types.function.public import public_cases
from grader.reports.cores import ITEMS_PER_WORKER
from tests.courses import grade, make_course, run, write
from tests.student.conftest import grader, released

SPEC = """
    title: "Encoding: secrets"
    prompt: With $a = {{ a }}$.
    data: {a: 3, unshown: 555001}
    variants: {a: {integers: [1000, 9999]}}
    constraints: [a != 555002]
    files: [table.csv]
    given: OFFSET = 2
    parts:
      - {name: shift, type: function, points: 1}
      - {name: design, type: function, points: 1}
      - {name: value, type: number, points: 1}
      - {name: grid, type: array, points: 1}
      - {name: essay, type: written, points: 1, rubric: {a: {text: RUBRIC555003, points: 1}}}
"""
REFERENCE = """
    from grader import cases, data, examples, mistake, rule

    def shift(x, by=2, _cache=555004):
        '''DOCSTRING555005'''
        return x + by

    examples(shift)(lambda: [(40,), (1, 5)])
    cases(shift, shown=True)(lambda rng: [(555006,)])
    cases(shift)(lambda rng: [(555007,)])

    def design(size): return [555009] * size

    examples(design)(lambda: [(1,)])
    rule(design, "RULE555010")(lambda calls: True)
    value = data().a * 0 + 555011
    mistake("value", 555012, hint="HINT555013")
    grid = [[555014, 1, 1], [1, 1, 1]]
"""


@pytest.fixture
def course(tmp_path):
    made = make_course(tmp_path / "course", SPEC, REFERENCE)
    roster = "id,name,language\nann,Ann,\nBéla K/2,Béla,hu\n"
    return write(made, {"exercises/table.csv": "1,2\n", "roster.csv": roster})


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_nothing_private_is_in_a_handout(course, tmp_path):
    handout = released(course, tmp_path / "out", "--student", "ann")
    public = PublicCourse.load(handout / PUBLIC_FILE)
    shift, design = (public_cases(public.parts[name].details) for name in ("shift", "design"))
    assert [(case.arguments, case.expected.data) for case in shift] == [((40,), 42), ((1, 5), 6)]
    assert [(case.arguments, case.expected.packed) for case in design] == [((1,), b"")]
    assert public.parts["grid"].options == {"shape": [2, 3]}
    for name, content in contents(handout).items():
        assert name.suffix == ".whl" or not re.search(rb"5550[01]\d|a secret for", content), name
    assert "def shift(x, by=2):" in (handout / "homework.py").read_text()
    assert (handout / "table.csv").read_text() == "1,2\n"


def test_a_handout_does_not_depend_on_the_key(course, tmp_path):
    """So it holds no hash or other trace of an answer, a hidden case or a hint."""
    before = contents(released(course, tmp_path / "a", "--student", "ann"))
    for path in (course / "reference_solutions/demo.py", course / "exercises/demo.yaml"):
        path.write_text(path.read_text().replace("5550", "7771"))
    assert contents(released(course, tmp_path / "b", "--student", "ann")) == before


def test_a_handout_without_variants_does_not_depend_on_the_secret(homework_handout, tmp_path):
    assert grader("init", tmp_path / "other").exit_code == 0
    assert contents(released(tmp_path / "other", tmp_path / "out")) == contents(homework_handout)


def test_every_option_is_known_to_be_public_or_not():
    private = {option for kind in TYPES.values() for option in kind.OPTIONS.keys() - kind.PUBLIC}
    assert private == {
        "rubric",
        "partial_credit",
        "form_credit",
        "exact_text",
        "tests",
        "public",
        "visibility",
    }


def test_each_student_gets_the_numbers_that_they_are_graded_on(course, tmp_path):
    out = released(course, tmp_path / "out")
    papers = Papers(load_assignment(load_course(course)))
    handouts = {
        PublicCourse.load(path).student: path.parent for path in out.glob(f"*/{PUBLIC_FILE}")
    }
    assert handouts.keys() == {"ann", "Béla K/2"}
    for student, folder in handouts.items():
        number = papers.data_for(papers.assignment.exercises[0], student)["a"]
        assert f"$a = {number}$" in (folder / "homework.ipynb").read_text()
        assert f"<mn>{number}</mn>" in (folder / "problems.html").read_text()
    assert '<html lang="hu">' in (handouts["Béla K/2"] / "problems.html").read_text()


def test_a_large_class_gets_the_handouts_that_each_would_get_alone(course, tmp_path):
    students = [f"s{number}" for number in range(2 * ITEMS_PER_WORKER)]
    write(course, {"roster.csv": "\n".join(["id", *students])})
    assert run("release", "--out", tmp_path / "all", cwd=course).returncode == 0
    for student in (students[1], students[-1]):
        alone = released(course, tmp_path / student, "--student", student)
        among = {path.name: path.read_bytes() for path in (tmp_path / "all" / student).iterdir()}
        assert len(among) == 6 and among == {name: (alone / name).read_bytes() for name in among}


def test_variants_need_a_roster_or_a_named_student(course, tmp_path):
    unknown = grader("release", "--course", course, "--out", tmp_path / "o", "--student", "bob")
    (course / "roster.csv").unlink()
    no_roster = grader("release", "--course", course, "--out", tmp_path / "o")
    assert (unknown.exit_code, no_roster.exit_code) == (2, 2)
    assert "no student 'bob'" in unknown.output and "roster.csv" in no_roster.output


@pytest.mark.parametrize(
    ("assignment", "language"), [("homework", "hu"), ("exam", "ru"), ("lab", "en")]
)
def test_untouched_starters_are_valid_and_all_blank(shipped, tmp_path, assignment, language):
    options = ("--assignment", assignment, "--language", language, "--student", "ann")
    handout = released(shipped, tmp_path / "ann", *options)
    nbformat.validate(json.loads((handout / f"{assignment}.ipynb").read_bytes()))
    exec(compile((handout / f"{assignment}.py").read_bytes(), "starter", "exec"), {})
    sheet = (handout / "problems.html").read_text()
    assert "<math" in sheet and "{{" not in sheet and not re.search("<script|https?:", sheet)
    done = grader("check", handout)
    parts = len(PublicCourse.load(handout / PUBLIC_FILE).parts)
    summary = {
        "en": f"{parts} blank. Not finished",
        "hu": f"üres: {parts}. Még nincs kész",
        "ru": f"пусто: {parts}. Работа ещё",
    }
    assert done.exit_code == 1 and f"\n{summary[language]}" in done.output
    assert "While reading" not in done.output


def test_a_whole_handout_folder_is_graded_by_its_real_work(course, tmp_path):
    write(course, {"roster.csv": "id\nann\nbob\n"})
    for student in ("ann", "bob"):
        released(course, course / "class" / student, "--student", student)
    write(
        course / "class/ann", {"aaa.py": "def shift(x, by=OFFSET): return x + by\nvalue = 555011"}
    )
    run = grade(course)
    assert set(run.verdicts("bob").values()) == {"missing"}
    assert [run.verdicts("ann")[name] for name in ("shift", "value")] == ["correct"] * 2
    assert run.students["ann"]["notes"] == run.students["bob"]["notes"] == []


@pytest.mark.parametrize("name", ["homework.py", ".ipynb_checkpoints/a.ipynb", "mine.zip"])
def test_work_in_the_folder_is_neither_overwritten_nor_released(tmp_path, name):
    course = make_course(tmp_path / "course")
    out = released(course, released(course, tmp_path / "out"))
    write(out, {name: "third = 0.333"})
    done = grader("release", "--course", course, "--out", out)
    assert done.exit_code == 2 and name in done.output
    assert (out / name).read_text() == "third = 0.333"


@pytest.mark.parametrize("out", [".", "..", "reference_solutions/handout"])
def test_the_course_is_no_place_for_a_handout(tmp_path, out):
    course = make_course(tmp_path / "course")
    done = grader("release", "--course", course, "--out", course / out)
    assert done.exit_code == 2 and "part of the course" in done.output


def test_a_handout_never_names_a_server_without_tls(tmp_path):
    course = make_course(tmp_path, settings="server: {url: 'http://grader.invalid'}")
    done = grader("release", "--course", course, "--out", tmp_path / "out")
    assert done.exit_code == 2 and "https://" in done.output


def test_the_students_wheel_is_well_formed_and_quotes_no_answer(homework_handout):
    (path,) = homework_handout.glob("*.whl")
    with zipfile.ZipFile(path) as wheel:
        files = {name: wheel.read(name) for name in wheel.namelist()}
    record = files.pop(next(name for name in files if name.endswith("RECORD"))).decode()
    for name, content in files.items():
        digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
        assert f"{name},sha256={digest},{len(content)}\n" in record
        assert not re.search(rb"0[.,](924|347|269)|mlp_forward|W2 ?\* ?b1", content), name
