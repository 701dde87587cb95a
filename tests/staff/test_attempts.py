"""Attempts, extensions and publication, as the pages show them."""

import pytest

from benchmarks.serving import Server, issue_tokens
from grader.handout.zips import zipped
from tests.courses import grade, read_run, run
from tests.lms.exports import ALL, CODE, course_with, grade_export
from tests.server.conftest import Student, connect
from tests.staff.classroom import TA, edit, page_of, receive

ROSTER = "id,name,canvas\n7,Ann Lee,401\n8,Bo Park,402\n9,Cy Ng,403\n"
DUE = "deadline: 2020-01-01 12:00 UTC, late: {{penalty_percent: 50, per: once, attempt: {}}}"
ON_TIME, LATE = "2020-01-01T09:00:00+00:00", "2020-01-02T09:00:00+00:00"


def work(text):
    return zipped({"hw.py": text.encode()})


def export(course, status=0):
    return read_run(run("grade", cwd=course), course / "out", status).students


def served(folder, rule="last"):
    """Ann has 2 points on time, and then 3 late. Bo has 3."""
    course = course_with(folder, DUE.format(rule), roster=ROSTER)
    receive(course, "7", 1, ON_TIME, work(CODE))
    receive(course, "7", 2, LATE, work(ALL))
    receive(course, "8", 1, ON_TIME, work(ALL))
    export(course)
    return course


def attempts(page):
    rows = (row.select("td") for row in page.soup.select(".attempts tr")[1:])
    return [(cells[0].text, cells[2].text) for cells in rows]


def total(page):
    return page.soup.select_one(".total").text


def listed(page):
    return [link.text for link in page.soup.select("td a")]


def test_a_removed_student_stays_removed_until_put_back(tmp_path):
    ta = TA(course := served(tmp_path))
    ta.open(page_of("7")).press("remove")
    edit(course / "reference_solutions/demo.py", "1 / 3", "1 / 4")
    assert list(export(course)) == ["8"]
    page = ta.open("/students")
    assert listed(page) == ["8"] and "Removed from the gradebook 7" in page.text
    back = page.press("put_back")
    assert listed(back) == ["7", "8"] and "present files: 1 student" in back.text
    assert export(course)["7"]["score"] == 2


def test_a_removed_student_who_is_still_in_the_folder_stays_removed(course, ta):
    ta.open(page_of("cat")).press("mark", "#why", points="3").press("remove")
    assert "5 submissions" in ta.open().text
    again = grade(course)
    assert "cat" not in again.students and "cat: staff" in again.process.stdout
    page = ta.open("/students")
    assert "cat" not in listed(page)
    page.press("put_back")
    assert grade(course).part("cat", "why")["score"] == 3


def test_an_attempt_is_set_aside_and_taken_back(tmp_path):
    ta = TA(course := served(tmp_path))
    before = ta.open(page_of("7"))
    page = before.press("set_aside", "tr:has([name=number][value='2'])")
    assert attempts(page) == [("Attempt 1 counts", "2"), ("Attempt 2 set aside", "3")]
    assert total(page) == "2 / 3" and export(course)["7"]["total"] == 2
    before.press("set_aside", "tr:has([name=number][value='1'])", status=409)
    page = page.press("take_back")
    assert total(page) == "1.5 / 3" and export(course)["7"]["total"] == 1.5
    assert "set aside attempt 2" in page.text and "took back attempt 2" in page.text


@pytest.mark.parametrize("roster", [ROSTER, None])
def test_a_canvas_students_extension_is_in_their_history(tmp_path, roster):
    course = course_with(tmp_path, DUE.format("last"), roster=roster)
    grade_export(course, {"leeann_401_1_a.py": ALL})
    ta = TA(course)
    path = ta.open("/students").soup.select_one("td a")["href"].partition("homework")[2]
    ta.open(path).press("extend", until="2020-01-05 12:00 UTC")
    run("extend", "401", "2020-01-06 12:00 UTC", cwd=course, check=True)
    changes = ta.open(path).soup.select_one(".changes").text
    assert "deadline to 2020-01-05" in changes and "deadline to 2020-01-06" in changes


def test_stale_results_are_announced_and_not_published_until_regraded(tmp_path):
    ta = TA(course := served(tmp_path))
    edit(course / "reference_solutions/demo.py", "1 / 3", "1 / 4")
    for path in ("", "/review", "/review/third", "/students", page_of("7")):
        assert "Not graded against the course's present files: 2 students" in ta.open(path).text
    grade(course, {"9.py": ALL})  # one more student does not make the others fresh
    refused = ta.open().press("publish", status=409)
    assert "2 students" in refused.text and "Not published" in refused.text
    assert attempts(ta.open(page_of("7")))[1] == ("Attempt 2 counts", "3")
    export(course)
    assert attempts(ta.open(page_of("7"))) == [("Attempt 1", "2"), ("Attempt 2 counts", "2")]
    page = ta.open().press("publish")
    assert "Published." in page.text and "Not graded" not in page.text


@pytest.mark.parametrize("rule", ["last_on_time", "best"])
def test_the_attempt_said_to_count_is_the_one_totalled(tmp_path, rule):
    def stands(page):
        [counting] = [label for label, _ in attempts(page) if "counts" in label]
        row = ta.open("/students").soup.select_one("td.number").text
        return counting, total(page), row, export(course)["7"]["total"]

    ta = TA(course := served(tmp_path, rule))
    page = ta.open(page_of("7"))
    assert stands(page) == ("Attempt 1 counts", "2 / 3", "2", 2)
    page = page.press("extend", until="2020-01-03 12:00 UTC")
    assert stands(page) == ("Attempt 2 counts", "3 / 3", "3", 3)
    assert stands(page.press("unextend")) == ("Attempt 1 counts", "2 / 3", "2", 2)


def test_publishing_a_practice_assignment_ends_it_and_adds_the_diagnosis(tmp_path):
    course = course_with(tmp_path, "practice: true", roster=ROSTER)
    with Server(course) as server, connect(server) as http:
        ann = Student("7", issue_tokens(course)["7"], http)
        ann.submit("homework", work("third = -0.333\n"))
        assert "diagnosis" not in ann.result("homework")["parts"]["third"]
        ta = TA(course)
        ta.open("/review/third").press("mark", points="0.5")
        assert "sign" not in ann.feedback("homework").text.partition("</style>")[2]
        page = ta.open()
        assert "practice assignment" in page.text
        assert "Published." in page.press("publish").text
        part = ann.result("homework")["parts"]["third"]
        assert part["score"] == 0.5 and "not the right value" in part["message"]
        assert "sign" in part["diagnosis"] and part["diagnosis"] in ann.feedback("homework").text
        assert ann.submit("homework", work(ALL)).status_code == 403
