import pytest

from grader.errors import GraderError
from tests.lms.exports import (
    ALL,
    CODE,
    NUMBER,
    course_with,
    filled,
    grade_export,
    imported,
    lines_in,
    plan_of,
    returned,
)

GRADES = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Lab 1 Points Grade <Numeric MaxPoints:6 Weight:5>,Lab 2 Points Grade <Numeric MaxPoints:9>,"
    "End-of-Line Indicator\r\n"
    "#00123456,#tmarsh,Marsh,Tilda,§,8.5,#\r\n"
    "#23304399,#vorlova,Орлова,Вера,§,,#\r\n"
    "#00123458,#bkovari,Kővári,Bence,§,,#\r\n"
    "#00123459,#alee,Lee - Park,Ann,§,,#\r\n"
)
FILES = {
    "index.html": "<html>Comments</html>",
    "397001-25570 - Tilda Marsh - Sep 24, 2027 120 AM/lab1.py": ALL,
    "397001-25570 - Tilda Marsh - Sep 24, 2027 1230 AM/lab1.py": NUMBER,
    "397002-25570 - 23304399 Orlova - 05 March 2027 612 PM/lab1.py": CODE,
    "397003-25570 - Bence Kővári - Oct 3, 2027 11_59 PM - lab - 2027 v 100.py": NUMBER,
    "397004-25570 - Ann Lee - Park - 3 October 2027 2359/text.html": "<p>third = 0.333</p>",
}


def test_download_to_gradebook(course):
    name = "Lab 1 Download Oct 4, 2027 900 AM.zip"
    done = grade_export(course, FILES, filled(GRADES), name=name)
    assert imported(done) == filled(GRADES, "6.00", "4.00", "2.00", "2.00").encode()
    assert list(returned(done))[:3] == [
        "397001-25570 - Tilda Marsh - Sep 24, 2027 120 AM/feedback.html",
        "397002-25570 - 23304399 Orlova - 05 March 2027 612 PM/feedback.html",
        "397003-25570 - Bence Kővári - Oct 3, 2027 11_59 PM - feedback.html",
    ]


def test_namesakes_stop_until_the_roster_tells_them_apart(course):
    grades = filled(GRADES) + "#00123460,#tmarsh2,Marsh,Tilda,,,#\r\n"
    files = FILES | {"397005-25570 - Tilda Marsh - Sep 24, 2027 926 PM/lab1.py": CODE}
    with pytest.raises(GraderError, match=r"397001 .* could be .*tmarsh, .* or .*tmarsh2"):
        plan_of(course, files, grades)
    course_with(course, roster="id,brightspace\ntmarsh,397005\ntmarsh2,397001\n")
    lines = lines_in(plan_of(course, files, grades))
    assert (lines["397001"], lines["397005"]) == ([6], [2])


def test_two_namesakes_never_share_the_one_row(course):
    files = FILES | {"397005-25570 - Tilda Marsh - Sep 24, 2027 926 PM/lab1.py": CODE}
    with pytest.raises(GraderError, match=r"fits each of 397001 .* and 397005"):
        plan_of(course, files, filled(GRADES))


def test_the_internal_id_is_not_taken_for_a_student_number(course):
    files = {"23304399-25570 - tmarsh Tilda Marsh - Sep 24, 2027 926 PM/lab1.py": ALL}
    assert lines_in(plan_of(course, files, filled(GRADES))) == {"23304399": [2]}


def test_a_group_and_a_gradebook_without_names(tmp_path):
    roster = "id,name,group\ntmarsh,Tilda Marsh,\nvorlova,,Team 3\nbkovari,,Team 3\n"
    grades = "Username,Lab Points Grade,End-of-Line Indicator\n#bkovari,,#\n#tmarsh,,#\n#vorlova,,#"
    files = {
        "1-25570 - Tilda Marsh - Sep 24, 2027 926 PM/lab1.py": ALL,
        "2-25570 - Team 3 - Sep 24, 2027 926 PM/lab1.py": ALL,
    }
    plan = plan_of(course_with(tmp_path, roster=roster), files, grades)
    assert lines_in(plan) == {"1": [3], "2": [4, 2]}


def test_attempts_that_cannot_be_ordered_are_held(course):
    files = {f"1-2 - Tilda Marsh - {day} 2027 926 PM/a.py": ALL for day in ("03-04", "04-03")}
    assert "cannot be read" in plan_of(course, files).candidates["1"].attempts[-1].holds[0]
