"""The README's first command, against what each sample submission is meant to get."""

from pathlib import Path

import pytest
import yaml

from tests.course.shipped import copy_course
from tests.courses import ROOT, read_run, run

EXPECTED = yaml.safe_load(Path(__file__).with_name("sample_class.yaml").read_text())


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = copy_course(tmp_path_factory.mktemp("course"))
    return read_run(run("grade", ROOT / "submissions", cwd=course), course / "out")


def test_every_entry_is_one_expected_student(graded):
    entries = [path.stem for path in (ROOT / "submissions").iterdir()]
    assert sorted(entries) == sorted(graded.students) == sorted(EXPECTED)


@pytest.mark.parametrize("student", EXPECTED)
def test_verdicts_scores_and_mistakes(graded, student):
    meant, parts = EXPECTED[student], graded.students[student]["parts"]
    assert meant.keys() <= {"rest", *parts, *(part["exercise"] for part in parts.values())}
    expected, found = {}, {}
    for name, part in parts.items():
        wanted = meant.get(name) or meant.get(part["exercise"]) or meant.get("rest", "correct")
        got = [part["verdict"], f"{part['score']:.3g}", part.get("mistake", "")]
        expected[name], found[name] = wanted, " ".join(got[: len(wanted.split())])
        if wanted == "correct":
            assert not part.get("mistake"), f"{name} is right only by follow-through"
    assert found == expected


def test_every_lost_point_has_a_reason(graded):
    lost = [
        part
        for student in graded.students.values()
        for part in student["parts"].values()
        if part["score"] < part["max_score"]
    ]
    assert len(lost) > 100
    assert all(part["message"] for part in lost)


@pytest.mark.parametrize(
    ("student", "part", "cause"),
    [
        ("broken_names", "mlp_forward", "mlp_foward"),
        ("broken_names", "M_min", "m_min"),
        ("broken_cells", "f4_forward", "cell 5"),
        ("broken_exits", "M_min", "input"),
        ("broken_sheet", "M_cells", "ambiguous"),
    ],
)
def test_a_broken_answer_names_its_cause(graded, student, part, cause):
    assert cause in graded.part(student, part)["message"]
