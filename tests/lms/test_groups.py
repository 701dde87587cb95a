"""Groups whose names mislead, and the LMSs' own test students."""

import pytest

from tests.lms import test_blackboard, test_moodle
from tests.lms.exports import (
    ALL,
    CODE,
    VARIED,
    attention,
    course_with,
    filled,
    grade_export,
    imported,
    lines_in,
    notices_in,
    plan_of,
)

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Homework (1)\nPoints Possible,,,,,3\n"
    '"Li, Wei",101,1,wli,A,§\n"Marsh, Tilda",102,2,tmarsh,A,§\n'
    '"Ng, An",103,3,ang,A,§\n"Kővári, Bence",104,4,bk,A,§\n'
)


def roster(first, second):
    return f"id,group\nwli,{first}\ntmarsh,{first}\nang,{second}\nbk,{second}\n"


def test_a_canvas_group_may_have_its_submitters_name_in_it(tmp_path):
    course = course_with(tmp_path, roster=roster("Linear Team", "Learning Group 2"))
    files = {"linearteam_101_9_a.py": ALL, "learninggroup2_103_9_a.py": CODE}
    done = grade_export(course, files, filled(CANVAS))
    assert imported(done) == filled(CANVAS, "3.00", "3.00", "2.00", "2.00").encode()
    assert attention(done) == {}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Team Li", "Ng & Co"),
        ("Li", "An"),
        ("Wei Li's team", "Ng and Kővári"),
        ("Team 1.1", "Team 11"),
        ("C++", "C#"),
    ],
)
def test_more_such_canvas_groups(tmp_path, first, second):
    course = course_with(tmp_path, roster=roster(first, second))
    one, other = ("".join(filter(str.isalnum, name.lower())) for name in (first, second))
    plan = plan_of(course, {f"{one}_101_9_a.py": ALL, f"{other}_103_9_a.py": ALL}, filled(CANVAS))
    assert lines_in(plan) == {"101": [3, 4], "103": [5, 6]}


def test_without_groups_on_the_roster_the_missing_partners_are_pointed_out(course):
    plan = plan_of(course, {"linearteam_101_9_a.py": ALL}, filled(CANVAS))
    assert ("CHECK", "101") in notices_in(plan)


def test_a_group_is_found_without_the_gradebook(tmp_path):
    table = "id,name,group,canvas\nwli,Wei Li,Linear Team,101\ntmarsh,Tilda Marsh,Linear Team,102\n"
    plan = plan_of(course_with(tmp_path, roster=table), {"linearteam_101_9_a.py": ALL})
    assert [s.id for s in plan.candidates["101"].match.students] == ["wli", "tmarsh"]


def test_own_work_is_not_shared_with_the_group_even_after_a_change_of_name(tmp_path):
    course = course_with(tmp_path, roster=roster("Li Wei", "B"), **VARIED)
    files = {"liwei_101_9_a.py": ALL, "marshtilly_102_9_a.py": ALL, "ngan_103_9_a.py": ALL}
    assert lines_in(plan_of(course, files, filled(CANVAS))) == {"101": [3], "102": [4], "103": [5]}


@pytest.mark.parametrize(
    ("row", "name"),
    [
        ('"Student, Test",999,,x', "studenttest"),
        (f"Testteilnehmer,999,,{'3f' * 20}", "testteilnehmer"),
    ],
)
def test_canvass_test_student_is_ignored(course, row, name):
    files = {"liwei_101_9_a.py": ALL, f"{name}_999_9_a.py": ALL}
    done = grade_export(course, files, f"{filled(CANVAS)}{row},A,\n")
    assert list(done.students) == ["101"]
    assert "999" not in {id for _, id in attention(done)}


def test_the_test_student_without_a_gradebook_and_an_enrolled_namesake(course):
    files = {"liwei_101_9_a.py": ALL, "studenttest_999_9_a.py": ALL}
    assert list(plan_of(course, files).candidates) == ["101"]
    enrolled = filled(CANVAS) + '"Student, Test",999,5,tstudent,A,\n'
    assert lines_in(plan_of(course, files, enrolled)) == {"101": [3], "999": [7]}


def test_blackboards_preview_user_is_ignored(course):
    files = test_blackboard.FILES | test_blackboard.attempt(
        "T", "prof_previewuser", "04-10-00-00", {"a.py": ALL}
    )
    plan = plan_of(course, files, filled(test_blackboard.GRADES))
    assert (len(plan.candidates), plan.notices) == (3, [])


def teams(language, first, second):
    sheet = test_moodle.worksheet(language, teams=True)
    return sheet.replace("Team_3: A/B", first).replace("Команда 2", second)


def test_a_moodle_group_with_an_ampersand(course):
    files = {"Ramp;D_7_assignsubmission_file/a.py": CODE}
    done = grade_export(course, files, filled(sheet := teams("en", "RD", "R&D")))
    assert imported(done) == filled(sheet, "", "6.67", "6.67", "").encode()
    assert done.students["7"]["name"] == "R&D"


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize(
    ("other", "listed", "filed"),
    [
        ("A", "Salt &amp; Pepper", "Salt amp; Pepper"),
        ("A", "Salt &amp; Pepper", "Salt  Pepper"),
        ("A", "Salt & Pepper", "Salt amp; Pepper"),
        ("A", "x &lt; y &gt; z", "x lt; y gt; z"),
        ("A", "Bob's Camp", "Bobs Camp"),
        ("C#", "C++", "C++"),
        ("Team 11", "Team 1.1", "Team 1.1"),
        ("🐱", "🐍", "🐍"),
    ],
)
def test_moodle_groups_with_signs(course, language, other, listed, filed):
    files = {f"{filed}_7_assignsubmission_file/a.py": ALL}
    assert lines_in(plan_of(course, files, filled(teams(language, other, listed)))) == {"7": [3, 4]}
