"""The files that a course provides: what `check` ran is what is handed in and graded."""

import shutil

import pytest

from tests.courses import DEMO_SPEC, grade, make_course, write
from tests.student.conftest import grader, released

STUB = "def top(items):\n    raise NotImplementedError\n"
MENDED = "def top(items):\n    return max(items)\n"
WORK = "from bank import top\ndef largest(items): return top(items)\nthird = 1 / int(open('k.txt').read())\n"
ANSWERED = "def largest(items): return max(items)\nthird = 1 / int(open('k.txt').read())\n"
SUBMITTED = {
    "module": {"homework.py": WORK, "bank.py": MENDED},
    "module_alone": {"bank.py": ANSWERED},
    "work_in_a_folder": {"mine/hw.py": WORK, "bank.py": MENDED},
    "data": {"homework.py": ANSWERED.replace("1 /", "2 /"), "k.txt": "6"},
    "line_ends": {"homework.py": ANSWERED, "bank.py": STUB.replace("\n", "\r\n").encode()},
}


@pytest.fixture
def course(tmp_path):
    course = make_course(tmp_path / "course", DEMO_SPEC + "    files: [bank.py, k.txt]\n")
    return write(course, {"exercises/bank.py": STUB, "exercises/k.txt": "3"})


def test_what_passes_the_check_is_submitted_and_gets_full_marks(course, tmp_path):
    handout = released(course, tmp_path / "handout")
    for student, files in SUBMITTED.items():
        work = write(shutil.copytree(handout, tmp_path / student), files)
        done = grader("submit", work, "--out", course / f"class/{student}.zip")
        assert "Nothing is blank or failing" in done.output and "read as 0.333" in done.output
        listed = done.output.partition("Files")[2]
        assert ("k.txt" in listed) == (student == "data")
        assert ("bank.py" in listed) == (student not in ("data", "line_ends"))
    run = grade(course, {"by_hand/homework.py": WORK, "by_hand/bank.py": MENDED})
    scores = {student: result["score"] for student, result in run.students.items()}
    assert scores == dict.fromkeys([*SUBMITTED, "by_hand"], 3)


def test_a_correction_reaches_a_student_whose_copy_is_only_out_of_date(course, tmp_path):
    write(course, {"exercises/k.txt": "4"})
    work = write(released(course, tmp_path / "handout"), {"homework.py": ANSWERED})
    shutil.copytree(work, course / "class/whole_folder")
    write(course, {"exercises/k.txt": "3"})
    loose = {"loose/homework.py": ANSWERED, "loose/k.txt": "4"}
    edited = {"edited/homework.py": ANSWERED.replace("1 /", "2 /"), "edited/k.txt": "6"}
    run = grade(course, loose | edited)
    assert run.students["whole_folder"]["score"] == run.students["loose"]["score"] == 3
    assert run.verdicts("edited")["third"] == "review"  # nothing tells an edit from an old copy
