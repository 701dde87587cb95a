"""A variant is graded against the numbers that the student was given, or not at all."""

import json

import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.errors import GraderError
from tests.lms.exports import (
    VARIED,
    attention,
    course_with,
    filled,
    grade_export,
    imported,
    notices_in,
    plan_of,
    zip_bytes,
)
from tests.lms.test_moodle import worksheet

ROSTER = (
    "id,name,email,language,canvas\n"
    "004,Bence Kővári,s1@example.com,hu,40212\n"
    "003,Вера Орлова,s2@example.com,ru,\n"
    "002,Tilda Marsh,s3@example.com,,\n"
    "001,Tilda Marsh,s4@example.com,,\n"
)


def varied(folder, roster=ROSTER):
    return course_with(folder, roster=roster, **VARIED)


def answer(course, student):
    papers = Papers(assignment := load_assignment(load_course(course)))
    return f"twice = {2 * papers.data_for(assignment.exercises[0], student)['n']}\n"


def identities(plan):
    return {id: candidate.attempts[-1].variant_id for id, candidate in plan.candidates.items()}


def test_moodle_to_roster_to_variant(tmp_path):
    course = varied(tmp_path)  # the participant ids run the other way from the roster's
    borrowed = {
        "a.py": answer(course, "002"),
        "grader-submission.json": json.dumps({"assignment": "homework", "student": "002"}),
    }
    files = {
        "Kővári Bence_1_assignsubmission_file/a.py": answer(course, "004"),
        "Вера Орлова_2_assignsubmission_file/a.py": answer(course, "004"),
        "Tilda Marsh_3_assignsubmission_file/002.zip": zip_bytes(borrowed),
        "Tilda Marsh_4_assignsubmission_file/002.zip": zip_bytes(borrowed),
    }
    varied(course, ROSTER.replace("\n00", "\n"))  # a spreadsheet dropped the zeros since
    done = grade_export(course, files, filled(sheet := worksheet("en")))
    assert imported(done) == filled(sheet, "10.00", "0.00", "10.00", "").encode()
    assert "made for 002" in attention(done)["held back", "4"]
    assert '<html lang="hu">' in done.page("1")


def test_an_unknown_student_is_not_graded(tmp_path):
    course = varied(tmp_path)
    done = grade_export(course, {"004.py": answer(course, "004"), "eve.py": "twice = 1"}, status=1)
    assert {id: student["score"] for id, student in done.students.items()} == {"004": 1}
    assert ("not graded", "eve") in attention(done)
    assert ("no submission", "003") in attention(done)


def test_without_a_worksheet_only_a_unique_name_will_do(tmp_path):
    names = ("Kővári Bence_1", "Tilda Marsh_3", "Participant_2")
    plan = plan_of(varied(tmp_path), {f"{n}_assignsubmission_file/a.py": "x" for n in names})
    assert identities(plan) == {"1": "004"}
    assert {("NOT_GRADED", "3"), ("NOT_GRADED", "2")} <= notices_in(plan)


def test_a_namesake_who_is_not_on_the_roster_gets_nobodys_numbers(tmp_path):
    files = {f"Bence Kővári_{n}_assignsubmission_file/a.py": "x" for n in (1, 9)}
    assert identities(plan_of(varied(tmp_path), files)) == {}
    sheet = filled(worksheet("en")).replace("s1@", "other@")
    assert identities(plan_of(tmp_path, dict([*files.items()][:1]), sheet)) == {}


def test_a_canvas_id_counts_only_if_the_name_agrees(tmp_path):
    course = varied(tmp_path)
    assert identities(plan_of(course, {"kőváribence_40212_1_a.py": "x"})) == {"40212": "004"}
    assert identities(plan_of(course, {"smithjo_40212_1_a.py": "x"})) == {}
    group = {"команда2_40212_1_a.py": "x"}
    sheet = 'Student,ID,SIS User ID,Section,L (1)\n"Kővári, Bence",40212,004,A,\n'
    assert identities(plan_of(course, group)) == identities(plan_of(course, group, sheet)) == {}


def test_ids_that_point_to_two_students(tmp_path):
    sheet = "Student,ID,SIS User ID,SIS Login ID,Section,L (1)\nA B,7,001,s1@example.com,A,\n"
    plan = plan_of(varied(tmp_path), {"ab_7_1_a.py": "x"}, sheet)
    assert identities(plan) == {}
    assert "001 (Tilda Marsh), 004 (Bence Kővári)" in plan.notices[0].detail


def test_a_group_needs_numbers_of_its_own(tmp_path):
    files = {"Команда 2_1_assignsubmission_file/a.py": "x"}
    sheet = filled(worksheet("en", teams=True))
    assert identities(plan_of(varied(tmp_path), files, sheet)) == {}
    course = varied(tmp_path, f"{ROSTER}Команда 2,,,,\n")
    assert identities(plan_of(course, files, sheet)) == {"1": "Команда 2"}


def test_without_a_roster_only_a_plain_folder_names_the_variant(tmp_path):
    course = varied(tmp_path, roster=None)
    assert identities(plan_of(course, {"ann.py": "x"}, name="class")) == {"ann": "ann"}
    with pytest.raises(GraderError, match=r"Add the roster\.csv"):
        plan_of(course, {"marsh_40211_1_a.py": "x"})


def test_two_folders_of_one_student_are_both_held(tmp_path):
    plan = plan_of(varied(tmp_path), {"004.py": "x", "s1@example.com/a.py": "y"})
    assert [bool(candidate.attempts[-1].holds) for candidate in plan.candidates.values()] == [
        True,
        True,
    ]
