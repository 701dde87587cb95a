"""One student under several ids, and totals that are held for where the work came from."""

import json

import pytest

from tests.courses import grade, run
from tests.lms.exports import (
    ALL,
    CODE,
    VARIED,
    attention,
    course_with,
    grade_export,
    uploaded,
    zip_bytes,
)
from tests.staff.classroom import TA, counted, page_of
from tests.staff.test_similarity import LOOPS

ROSTER = "id,name,email,canvas\n7,Ann Lee,ann@example.com,401\n8,Bo Park,bo@example.com,402\n"
SHEET = "id,Homework\n7,{}\n8,{}\n"
NEAR = CODE + "third = 0.3\n"
CANVAS = {"leeann_401_1_a.py": NEAR, "parkbo_402_1_a.py": NEAR}
DUE = "deadline: 2020-01-01 12:00 UTC, late: {penalty_percent: 50, per: once}"


@pytest.fixture
def course(tmp_path):
    return course_with(tmp_path, roster=ROSTER)


def command(course, *arguments):
    done = run(*arguments, cwd=course)
    assert done.returncode == 0, done.stderr
    return done.stdout


def upload(course, files, *options):
    return uploaded(grade_export(course, files, SHEET.format("", ""), "--out-of", 3, *options))


def packed(code, assignment="homework", student=""):
    manifest = json.dumps({"assignment": assignment, "student": student})
    return zip_bytes({"a.py": code, "grader-submission.json": manifest})


def test_a_mark_follows_its_answer_to_the_students_other_ids(course):
    grade(course, {"7.py": NEAR, "8.py": NEAR})
    command(course, "mark", "ann@example.com", "third", "0.5")
    assert upload(course, CANVAS) == SHEET.format("2.50", "2.00").encode()
    command(course, "mark", "401", "third", "1")
    assert counted(course, "7", "third").score == 1
    command(course, "mark", "7", "third", "--clear")
    assert upload(course, CANVAS) == SHEET.format("2.00", "2.00").encode()


def test_a_mark_stays_with_its_answer_and_its_student(course):
    grade(course, {"7.py": NEAR})
    command(course, "mark", "7", "third", "1")
    files = {"leeann_401_1_a.py": CODE + "third = 0.9\n", "parkbo_402_1_a.py": NEAR}
    assert upload(course, files) == SHEET.format("", "2.00").encode()  # Ann's is looked at again
    # Moodle's own number for a stranger is Ann's id on the roster.
    done = grade_export(course, {"Cy Roe_07_assignsubmission_file/a.py": NEAR})
    assert done.part("07", "third")["score"] == 0


def test_an_extension_from_the_page_is_the_roster_students(tmp_path):
    course = course_with(tmp_path, DUE, roster=ROSTER)
    grade_export(course, CANVAS)
    page = TA(course).open(page_of("7")).press("extend", until="2020-01-05 12:00 UTC")
    assert command(course, "extend").startswith("7  2020-01-05")
    page.press("unextend")
    assert command(course, "extend") == "No extensions.\n"


def test_work_for_another_assignment_is_not_uploaded_as_a_zero(course):
    files = {"7.zip": packed("essay = 1", "exam"), "8.zip": packed(ALL, "exam")}
    done = grade_export(course, files, SHEET.format("", ""), "--out-of", 3, name="class")
    assert uploaded(done) == SHEET.format("", "3.00").encode()
    assert "another assignment" in attention(done)["held back", "7"]


def test_the_pages_hold_what_the_reports_hold(tmp_path):
    course = course_with(tmp_path, roster=ROSTER, **VARIED)
    files = {"7.zip": packed("twice = 1", student="8"), "8.py": "twice = 1", "402.py": "twice = 1"}
    assert all(student["held"] for student in grade(course, files).students.values())
    ta = TA(course)
    assert len(ta.open("/students?held=1").soup.select("td a")) == 2
    assert "another submission" in ta.open(page_of("8")).text
    assert "Held" not in ta.open(page_of("7")).press("confirm").text
    (course / "class/402.py").unlink()
    assert not any(student["held"] for student in grade(course).students.values())
    assert "Held" not in ta.open(page_of("8")).text


def test_a_student_under_two_ids_did_not_copy_from_themselves(course):
    code = LOOPS.replace("mlp_forward", "largest")
    grade(course, {"7.py": code})
    grade_export(course, {"leeann_401_1_a.py": code})
    assert " 0 similar pairs" in command(course, "similarity")
    grade_export(course, {"parkbo_402_1_a.py": code})
    assert " 1 similar pair" in command(course, "similarity")
