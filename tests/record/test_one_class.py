"""The server, folders and downloads make one class, whatever runs at the same time."""

import shutil
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.serving import wait_for
from tests.courses import DEMO_REFERENCE, grade, write
from tests.lms.exports import ALL, CODE, VARIED, attention, course_with, grade_export, uploaded
from tests.record.conftest import command, export, serving, totals
from tests.server.conftest import work
from tests.staff.classroom import TA, edit, page_of, receive

ROSTER = "id,name\nann,Ann Lee\nbob,Bob Park\ncy,Cy Roe\n"
SHEET = "id,Homework\nann,{}\nbob,{}\ncy,{}\n"
UPLOAD = ("--gradebook", "sheet.csv", "--out-of", 3)
OTHER = {
    "exercises/other.yaml": "title: Other\nparts:\n  - {name: half, type: number, points: 2}\n  - {name: whole, type: number, points: 1}",
    "reference_solutions/other.py": "half = 0.5\nwhole = 1",
}


@pytest.fixture
def course(tmp_path):
    return write(course_with(tmp_path, roster=ROSTER), {"sheet.csv": SHEET.format("", "", "")})


def correct_the_key(course):
    edit(course / "reference_solutions/demo.py", "1 / 3", "1 / 4")


def wait_until_graded(course):
    wait_for(lambda: "queued" not in command(course, "attempts"))


def test_resubmitting_during_two_regrades_of_one_exercise_gives_whole_totals(course):
    write(course, OTHER)
    edit(course / "grader.yaml", "[demo]", "[demo, other]")
    slow = f"import time\ntime.sleep(0.3)\n{CODE}half = 0.5\nwhole = 1\n"
    with serving(course) as (_, students), ThreadPoolExecutor() as pool:
        for student in students.values():
            student.submit("homework", work("0.25", slow))
        wait_until_graded(course)
        correct_the_key(course)
        runs = [
            pool.submit(command, course, "grade", ".grader/server", *UPLOAD, "--out", out)
            for out in "ab"
        ]
        for number in range(8):
            students["ann"].submit("homework", work(f"0.9 # {number}", slow))
            command(course, "mark", "bob", "half", "0.5")
            if all(run.done() for run in runs):
                break
        for run, out in zip(runs, "ab", strict=True):
            run.result()
            ann, bob, cy = (
                line.split(",")[1] for line in (course / out / "upload.csv").read_text().split()[1:]
            )
            assert ann in ("3.00", "2.50") and bob in ("3.00", "2.25") and cy == "3.00"
    assert totals(export(course)) == {"ann": 5, "bob": 4.5, "cy": 6}


def test_a_corrected_key_reaches_everyone_once_one_more_student_submits(course):
    with serving(course) as (_, students):
        students["ann"].submit("homework", work("0.25"))
        wait_until_graded(course)
        correct_the_key(course)
        assert "present files: 1 student" in command(course, "publish", status=2)
        students["bob"].submit("homework", work("0.25"))
        ta = TA(course)
        wait_for(lambda: "2 submissions" in (page := ta.open().text) and "Not graded" not in page)
        command(course, "publish")
        assert [students[id].result("homework")["total"] for id in ("ann", "bob")] == [3, 3]


def test_a_stale_result_from_a_folder_is_neither_published_nor_shown(course):
    grade(course, {"ann.py": CODE + "third = 0.25"})
    command(course, "publish")
    with serving(course) as (_, students):
        assert students["ann"].result("homework")["total"] == 2
        correct_the_key(course)
        students["bob"].submit("homework", work("0.25"))
        assert students["bob"].result("homework")["total"] == 3
        assert "grade your work again" in students["ann"].standing("homework")["waiting"]
        assert "grader grade --assignment homework" in command(course, "publish", status=2)
        command(course, "grade", "--assignment", "homework")
        assert students["ann"].result("homework")["total"] == 3


def test_files_that_were_replaced_are_never_regraded_as_the_students(course):
    grade(course, {"ann.py": ALL, "bob.py": ALL})
    write(course, {"class/ann.py": "next_week = 1"})
    assert totals(export(course)) == {"ann": 3, "bob": 3}
    correct_the_key(course)
    done = export(course, status=1)
    assert totals(done) == {"bob": 2} and ("not graded", "ann") in attention(done)


@pytest.mark.parametrize("retried", [False, True])
def test_an_upload_that_stalls_never_outranks_newer_work(course, retried):
    older = work("0.9")
    with (
        serving(course) as (server, students),
        socket.create_connection(("127.0.0.1", server.port)) as stalled,
    ):
        ann = students["ann"]
        head = f"POST /api/assignments/homework/attempts HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ann.token}\r\n"
        stalled.sendall(
            f"{head}Idempotency-Key: old\r\nExpect: 100-continue\r\nContent-Length: {len(older)}\r\n\r\n".encode()
        )
        assert b"100 Continue" in stalled.recv(999)
        assert ann.submit("homework", work()).json()["attempt"] == 1
        if retried:
            stalled.close()
            assert "began to send later" in ann.submit("homework", older, "old").json()["notes"][0]
        else:
            stalled.sendall(older)
            assert b"201" in stalled.recv(999)
        assert [one["counts"] for one in ann.standing("homework")["attempts"]] == [True, False]
    assert totals(export(course)) == {"ann": 3}


def test_one_export_has_the_servers_class_and_an_emailed_file(course):
    receive(course, "ann", 1, "2027-01-01T10:00:00+00:00", work())
    receive(course, "bob", 1, "2027-01-01T10:00:00+00:00", work("0.9"))
    assert totals(grade(course, {"cy.py": CODE})) == {"cy": 2}
    for source in ([], [".grader/server"]):
        assert (
            uploaded(export(course, *source, *UPLOAD))
            == SHEET.format("3.00", "2.00", "2.00").encode()
        )
    assert totals(grade(course, {"bob.py": ALL}))["bob"] == totals(export(course))["bob"] == 3
    assert "From folder counts" in TA(course).open(page_of("bob")).text


def test_an_old_file_without_a_time_does_not_silently_lower_a_servers_grade(course):
    receive(course, "ann", 1, "2020-01-01T10:00:00+00:00", work())
    done = grade(course, {"ann.py": CODE})
    assert (
        totals(done) == {"ann": None}
        and "scores less than attempt 1" in attention(done)["held back", "ann"]
    )
    write(course, {"times.csv": "id,submitted_at\nann,2019-12-31 10:00 UTC\n"})
    done = grade(course, None, "--times", "times.csv")
    assert (
        totals(done) == {"ann": 3}
        and "on the server counts" in attention(done)["worth a look", "ann"]
    )


@pytest.fixture
def two_assignments(course):
    write(course, OTHER | {"sheet.csv": "id,Homework,Quiz\nann,,\nbob,,\ncy,,\n"})
    write(
        course,
        {
            "grader.yaml": "assignments:\n  homework: {exercises: [demo]}\n  quiz: {exercises: [other]}"
        },
    )
    assert totals(grade(course, {"ann.py": ALL, "bob.py": ALL})) == {"ann": 3, "bob": 3}
    return course


def test_another_assignments_download_is_recognised(two_assignments):
    files = {
        "leeann_1_1_a.py": "half = 0.5\nthird = 2",
        "parkbob_2_1_a.py": "half = 0.5\nwhole = 1",
    }
    done = grade_export(two_assignments, files, None, *UPLOAD)
    assert "Graded as quiz." in done.process.stdout
    assert uploaded(done) == b"id,Homework,Quiz\nann,,2.00\nbob,,3.00\ncy,,\n"
    assert totals(export(two_assignments, "--assignment", "homework")) == {"ann": 3, "bob": 3}


@pytest.mark.parametrize("upload", [(), UPLOAD])
def test_a_download_for_no_known_assignment_is_not_recorded(two_assignments, upload):
    write(
        two_assignments / "essays", dict.fromkeys(["ann.py", "bob.py", "cy.py"], "essay = 'Words.'")
    )
    assert "Nothing was recorded" in command(two_assignments, "grade", "essays", *upload, status=2)
    assert totals(export(two_assignments)) == {"ann": 3, "bob": 3}


@pytest.mark.parametrize("upload", [(), UPLOAD])
def test_assignments_with_the_same_parts_need_a_clue(two_assignments, upload):
    course = two_assignments
    write(course, {"reference_solutions/demo.py": DEMO_REFERENCE, "again/ann/a.py": CODE})
    edit(course / "grader.yaml", "[other]", "[demo]")
    assert "fit homework and quiz alike" in command(course, "grade", "again", *upload, status=2)
    (course / "again/ann/a.py").rename(course / "again/ann/quiz.py")
    assert "Graded as quiz." in command(course, "grade", "again", *upload)


def test_a_rerun_without_the_times_keeps_the_penalty(tmp_path):
    course = course_with(tmp_path, "deadline: 2020-01-01 12:00 UTC, late: {penalty_percent: 50}")
    write(course, {"times.csv": "id,submitted_at\nann,2020-01-02 10:00 UTC\n"})
    assert totals(grade(course, {"ann.py": ALL}, "--times", "times.csv")) == {"ann": 1.5}
    assert totals(grade(course)) == totals(export(course)) == {"ann": 1.5}
    assert totals(grade(course, {"ann.py": ALL + "# other work"})) == {"ann": 3}


def test_a_download_that_is_graded_again_does_not_undo_an_emailed_correction(course):
    download = {"leeann_1_1_a.py": CODE}
    assert totals(grade_export(course, download, None, *UPLOAD)) == {"1": 2}
    assert totals(grade(course, {"ann.py": ALL}, *UPLOAD)) == {"ann": 3}
    write(course, {"sheet.csv": SHEET.format("3.00", "", "")})
    for _ in range(2):
        again = grade_export(course, download, None, *UPLOAD)
        assert totals(again) == totals(grade_export(course, download)) == {"1": 3}
    assert "the work from folder counts" in attention(again)["worth a look", "1"]

    shutil.rmtree(course / ".grader")  # as in CI, which has only the download and decisions/
    fresh = grade_export(course, download, None, *UPLOAD)
    assert uploaded(fresh) == SHEET.format("3.00", "", "").encode()
    assert "has 3.00" in attention(fresh)["not filled in", "1"]


def test_a_wrong_folder_does_not_outrank_the_download_that_is_graded_after_it(course):
    grade_export(course, download := {"leeann_1_1_a.py": ALL})
    grade(course, {"ann.py": "third = 9"})
    assert totals(grade_export(course, download)) == {"1": None}
    TA(course).open(page_of("ann")).press("set_aside", "tr:has([value='folder/ann'])")
    assert totals(grade_export(course, download)) == {"1": 3}


def test_a_command_that_could_be_for_two_assignments_asks_which(course):
    due = "{exercises: [demo], deadline: 2020-01-%s 12:00 UTC}"
    write(course, {"grader.yaml": f"assignments:\n  homework: {due % '01'}\n  exam: {due % '20'}"})
    grade(course, {"ann.py": CODE}, "--assignment", "exam")
    assert "Gave ann 1 on third in exam." in command(course, "mark", "ann", "third", 1)
    assert "for homework" in command(course, "extend", "ann", "2020-01-05 12:00 UTC")
    grade(course, None, "--assignment", "homework")
    for arguments in (
        ["mark", "ann", "third", 0],
        ["extend", "ann", "2020-01-25 12:00 UTC"],
        ["publish"],
        ["grade", *UPLOAD],
    ):
        assert "could be for homework or exam" in command(course, *arguments, status=2)
    command(course, "publish", "--assignment", "homework")
    assert "Published exam" in command(course, "publish")


def test_numbers_are_not_redrawn_under_work_that_is_in(tmp_path):
    course = course_with(tmp_path, roster=ROSTER, **VARIED)
    command(course, "release", "--out", "handout")
    grade(course, {"ann.py": "twice = 1"})
    assert "ann has handed in" in command(
        course, "release", "--out", "handout", "--redraw", status=2
    )
    command(course, "release", "--out", "handout/bob", "--redraw", "--student", "bob")
