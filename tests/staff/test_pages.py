"""The class's pages, and one student's."""

from grader.handout.zips import zipped
from tests.courses import grade, make_course, run, write
from tests.staff.classroom import CLASS, TA, edit, exported, page_of, receive


def test_the_pages_follow_a_changed_key_and_a_regrade_without_a_restart(course, ta):
    assert "agree on an answer that the key rejects: 0.333" in ta.open().text
    assert "Key 0.25" in ta.open("/review/third").text
    ta.open("/review/third").press("mark", points="0.5")
    edit(course / "reference_solutions/demo.py", "1 / 4", "1 / 3")
    assert "Not graded against the course's present files: 6 students" in ta.open().text
    grade(course)
    assert "Not graded" not in ta.open().text
    again = ta.open("/review/third")
    assert "Look again. Since it was marked, the automatic score rose to 1" in again.text
    again.press("clear")
    assert "key rejects: 0.333" not in ta.open().text


def test_a_broken_course_file_is_named_until_it_is_mended(course, ta):
    edit(course / "reference_solutions/demo.py", "1 / 4", "1 / / 4")
    page = ta.open("/review/why")
    assert "reference_solutions/demo.py, line" in page.text
    page.press("mark", points="1")
    edit(course / "exercises/demo.yaml", "type: number", "type: numbr")
    assert "exercises/demo.yaml" in ta.open().text
    edit(course / "exercises/demo.yaml", "type: numbr", "type: number")
    assert "exercises/demo.yaml" not in ta.open().text


def test_pages_work_between_a_change_of_parts_and_the_regrade(course, ta):
    edit(course / "exercises/demo.yaml", "name: why", "name: because")
    for path in ("", "/review", "/review/because", page_of("ann"), "/students"):
        assert "Not graded against" in ta.open(path).text


def test_a_course_with_no_results_has_pages_too(tmp_path):
    ta = TA(make_course(tmp_path))
    assert "Nothing is graded yet" in ta.open().text
    for path in ("/review", "/review/third", "/students", "/similarity", "/history"):
        ta.open(path)


def test_each_verdict_stands_beside_its_code(ta):
    rows = {
        row.select_one(".part")["id"]: row.pre.text
        for row in ta.open(page_of("cat")).soup.select(".beside")
    }
    assert "held until a person marks why" in ta.open(page_of("cat")).text
    assert rows["third"] == "third = 0.333"
    assert rows["largest"].startswith("def largest") and rows["largest"].endswith("return item")


def test_an_unopened_submission_is_held_until_staff_accept_it(course, ta):
    assert "1 submission could not be opened: fay" in ta.open("/review").text
    page = ta.open(page_of("fay")).press("mark", "#third", points="1")
    assert "Held 1 / 7" in page.text
    assert "Held" not in page.press("confirm").text
    assert "could not be opened" not in ta.open("/review").text
    grade(course)
    assert (exported(course)["fay"]["score"], exported(course)["fay"]["status"]) == ("1", "final")


def test_attempts_are_listed_and_an_extension_lifts_the_penalty(course, ta):
    late = "    deadline: 2027-03-01 12:00 UTC\n    late: {penalty_percent: 50}\n    exercises"
    edit(course / "grader.yaml", "    exercises", late)
    times = ["2027-02-28T09:00:00+00:00", "2027-03-01T15:00:00+00:00"]
    sent = [zipped({"hw.py": f"{CLASS['eve.py']}# {time}".encode()}) for time in times]
    for number, time in enumerate(times, 1):
        receive(course, "gus", number, time, sent[number - 1])
    run("grade", cwd=course, check=True)
    page = ta.open(page_of("gus"))
    assert "Attempt 2 counts" in page.text and page.soup.select_one(".total").text == "1 / 7"
    assert ta.open(page_of("gus") + "/attempts/1").response.content == sent[0]
    assert "no time zone" in page.press("extend", until="2027-03-02 12:00", status=400).text
    extended = page.press("extend", until="2027-03-02 12:00 Europe/Budapest")
    assert extended.soup.select_one(".total").text == "2 / 7"
    assert "ada extended the deadline to 2027-03-02 12:00 +01:00" in extended.text
    page.press("extend", until="2027-03-01 13:00 UTC", status=409)
    assert extended.press("unextend").soup.select_one(".total").text == "1 / 7"


def test_results_are_published_and_withdrawn(course, ta):
    page = ta.open().press("publish")
    assert "Published." in page.text
    assert "Not published" in page.press("withdraw").text
    assert "ada withdrew the results" in ta.open("/history").text


def test_publishing_before_the_deadline_takes_a_tick(course, ta):
    edit(
        course / "grader.yaml", "    exercises", "    deadline: 2999-01-01 12:00 UTC\n    exercises"
    )
    assert "not due until 2999" in ta.open().press("publish", status=409).text
    assert "Not published" in ta.open().text
    assert "Published." in ta.open().press("publish", early="1").text


def test_students_are_found_whatever_their_id(course, ta):
    odd = "Őz & <b>#?%2F"
    grade(write(course, {f"class/{odd}.yaml": "third: 0.25"}))
    page = ta.open("/students?q=őZ")
    [link] = page.soup.select("td a")
    assert link.text == odd
    assert odd in ta.open(link["href"].partition("homework")[2]).soup.h1.text
    held = ta.open("/students?held=1&order=highest").soup.select("td a")
    assert [link.text for link in held] == ["dan", "fay", "cat", "bob", "ann"]
