"""Hints, worked solutions and diagnoses, and when a student may see each."""

import json
import zipfile
from dataclasses import replace

import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.grading.engine import Engine, Job
from grader.intake.sources import FileRef, Source
from grader.messages import Message
from grader.questions.base import Judgement
from grader.questions.types.number import NumberQuestion
from grader.reports.disclosure import for_handing_out, for_student
from grader.reports.feedback import FeedbackPages
from grader.reports.tables import student_json
from grader.results import Lateness, StudentResult
from grader.student.standing import standing_text
from grader.workflows.autograder import results_for
from tests.courses import grade, make_course, run, write

SPEC = """
    title: Twice
    data: {n: 1}
    variants: {n: [21]}
    parts: [{name: twice, type: number, integer: true, points: 1}]
"""
REFERENCE = '''
    from grader import data, hint, mistake, solution

    twice = 2 * data().n
    mistake("twice", data().n, hint="That is once.")
    hint("twice", {"en": "Add {{ n }} to that very n.", "hu": "Add össze: {{ n }}."})
    solution("twice", f"""
        **Doubling** gives $2n = {twice}$.

        SEALED-TEXT
    """)
'''
SLIP = Message("It is empty.")
FAILING = {"input": "f(7)", "expected": "4711", "got": "0"}


@pytest.fixture
def course(tmp_path):
    return write(make_course(tmp_path, SPEC, REFERENCE), {"roster.csv": "id\nann\nbob\ncy\n"})


@pytest.fixture
def papers(course):
    return Papers(load_assignment(load_course(course)))


@pytest.fixture
def result(course, papers, monkeypatch):
    """As it is read back from the gradebook, from a judge that diagnoses."""
    judgement = Judgement(0, "No.", diagnosis=SLIP, counterexample=FAILING)
    monkeypatch.setattr(NumberQuestion, "compare", lambda *answers: judgement)
    write(course, {"ann/answers.yaml": "twice: 5"})
    graded = Engine(papers, None).grade(Job(Source("ann", (FileRef("", course / "ann"),))))
    return StudentResult.from_record(json.loads(json.dumps(graded.result.to_record())))


def routes(result, papers):
    standing = {"assignment": "a", "student": "ann", "name": "", "deadline": None}
    standing |= {"attempts": [], "max_attempts": None, "result": student_json(result)}
    page = FeedbackPages(papers.assignment, papers.data_for).render(result)
    return page, json.dumps(standing), standing_text(standing, "en")


def shown(text):
    marks = {"hint": "Add 21", "input": "f(7)", "slip": str(SLIP), "expected": "4711"}
    return {name for name, mark in (marks | {"solution": "SEALED-TEXT"}).items() if mark in text}


OPEN = {"hint", "input"}
CLOSED = OPEN | {"slip", "expected"}
EVERYTHING = CLOSED | {"solution"}


@pytest.mark.parametrize(
    ("can_resubmit", "published", "expected"),
    [(True, False, OPEN), (True, True, OPEN), (False, False, CLOSED), (False, True, EVERYTHING)],
)
def test_what_a_student_sees(result, papers, can_resubmit, published, expected):
    seen = for_student(result, can_resubmit=can_resubmit, published=published)
    assert [shown(text) for text in routes(seen, papers)] == [expected] * 3


def test_a_solution_is_sealed_unless_it_was_just_opened(result, papers):
    opened = for_student(result, can_resubmit=False, published=True)
    page = routes(opened, papers)[0]
    assert "<strong>Doubling</strong>" in page and "<mn>42</mn>" in page
    for sealed in (result, StudentResult.from_record(opened.to_record())):
        assert [shown(text) for text in routes(sealed, papers)] == [CLOSED] * 3


def test_full_points_from_staff_leave_no_diagnosis(result, papers):
    result.parts["twice"].score = 1
    seen = for_student(result, can_resubmit=False, published=False)
    assert not shown(routes(seen, papers)[0]) & {"slip", "input"}


@pytest.mark.parametrize(
    ("year", "practice", "published", "expected"),
    [
        (None, False, False, CLOSED),
        (None, False, True, EVERYTHING),
        (2001, False, True, EVERYTHING),
        (2999, False, True, OPEN),
        (None, True, False, OPEN),
        (None, True, True, EVERYTHING),
    ],
)
def test_pages_that_staff_hand_out(result, papers, year, practice, published, expected):
    result.late = year and Lateness(f"{year}-01-01T00:00:00+01:00", 0)
    assignment = replace(papers.assignment, settings={"practice": practice})
    seen = for_handing_out(result, assignment, published=published)
    assert shown(routes(seen, papers)[0]) == expected


@pytest.mark.parametrize(
    ("visibility", "expected"),
    [("visible", OPEN), ("after_due_date", OPEN), ("after_published", EVERYTHING)],
)
def test_gradescope(result, visibility, expected):
    results = results_for(result, visibility)
    assert shown(json.dumps(results)) == expected
    at_once = [test for test in results["tests"] if test["visibility"] == "visible"]
    assert shown(json.dumps(at_once)) <= OPEN


def test_hints_go_to_those_who_lost_points_and_no_file_has_the_solution(course):
    assert run("verify", cwd=course).returncode == 0
    assert run("release", "--out", "handouts", cwd=course).returncode == 0
    work = {"ann.yaml": "twice: 21", "bob.py": "twice = 42", "cy.py": "x = 1"}
    graded = grade(course, work, "--language", "hu")
    assert graded.part("ann", "twice")["message"].endswith("That is once.\n\nAdd össze: 21.")
    assert "Add össze" in graded.page("cy") and "Add össze" not in graded.page("bob")
    for folder, secrets in (
        ("out", [b"SEALED-TEXT"]),
        ("handouts", [b"SEALED-TEXT", b"to that very n"]),
    ):
        for path in filter(lambda path: path.is_file(), (course / folder).rglob("*")):
            contents = [path.read_bytes()]
            if zipfile.is_zipfile(path):
                with zipfile.ZipFile(path) as archive:
                    contents = [archive.read(name) for name in archive.namelist()]
            assert not any(secret in content for secret in secrets for content in contents), path


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('hint("twice", 3)', "Give Markdown text"),
        ('solution("twice", "{{ m }}")', "{{ m }} is not"),
    ],
)
def test_verify_names_a_faulty_text(course, line, fault):
    done = run("verify", cwd=make_course(course, SPEC, f"{REFERENCE}    {line}\n"))
    assert done.returncode and fault in done.stdout + done.stderr


def test_the_mark_on_a_wrong_cell_is_kept_back_like_a_diagnosis(tmp_path):
    spec = "title: T\nparts: [{name: t, type: value, points: 1}]"
    make_course(tmp_path, spec, "import pandas as pd\nt = pd.DataFrame({'a': [1, 2]})")
    work = {"ann.py": "import pandas as pd\nt = pd.DataFrame({'a': [1, 5]})"}
    assert "<mark>5</mark>" in grade(tmp_path, work).page("ann")
    write(tmp_path, {"grader.yaml": "assignments: {homework: {exercises: [demo], practice: true}}"})
    assert "<mark>" not in grade(tmp_path).page("ann")
