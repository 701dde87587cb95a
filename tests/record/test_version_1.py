"""A course that version 0.2 left in mid-term opens whole. `make_version_1` says what is in it."""

import fcntl
import json
import os
import sqlite3
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.courses import grade, write
from tests.record.conftest import command, export, serving, totals
from tests.record.make_version_1 import ARCHIVE
from tests.staff.classroom import TA, edit, group_of, page_of


@pytest.fixture
def course(tmp_path):
    with zipfile.ZipFile(ARCHIVE) as archive:
        archive.extractall(tmp_path / "course")
    return tmp_path / "course"


def known(course):
    return json.loads((course / "known.json").read_text())


def test_every_source_gives_the_grades_that_it_gave(course):
    def regraded(out, *arguments, status=0):
        before = (course / out / "grades.csv").read_text()
        command(course, "grade", *arguments, "--out", out, status=status)
        assert (course / out / "grades.csv").read_text() == before

    regraded("out/server", ".grader/server", status=1)  # 0.2 did not note where Dee's file lay
    assert "dee,Dee Fox,its result is from" in (
        course / "out/server/attention.csv"
    ).read_text().replace('"', "")
    regraded("out/emailed", "emailed", "--assignment", "homework")
    regraded("out/lab", "lab.zip", "--assignment", "lab")
    assert totals(export(course, "--assignment", "homework", "--out", "out")) == {
        "007": 0.75,
        "ann": 6.5,
        "bob": 2.5,
        "dee": 2,
    }
    assert "2 submissions" in command(course, "grade", "--assignment", "lab", "--dry-run")


def test_the_pages_have_the_marks_rubric_attempts_and_history_before_any_regrade(course):
    ta = TA(course)
    assert "4 submissions" in ta.open().text and "Published." in ta.open().text
    ann = ta.open(page_of("ann")).text
    assert "6.5 / 7" in ann and "Attempt 2 counts" in ann and "extended the deadline to 2999" in ann
    group = ta.open(group_of("bob", "why"))
    assert "2 students" in group.text and len(group.soup.select("[name=tick][checked]")) == 3
    assert "submissions compared" in ta.open("/similarity").text
    assert len(command(course, "attempts").splitlines()) == 4


def test_tokens_and_published_results_still_work(course):
    with serving(course, known(course)["tokens"]) as (_, students):
        bob = students["bob"].standing("homework")["result"]
        assert (bob["total"], bob["parts"]["why"]["score"]) == (2.5, 3.5)
        assert "Say more." in students["007"].feedback("homework").text
        assert students["ann"].standing("homework")["result"] is None  # her extension runs
        assert students["dee"].feedback("homework").status_code == 401


def test_each_student_keeps_their_numbers(course):
    work = {f"{id}.py": f"twice = {2 * n}" for id, n in known(course)["numbers"].items()}
    assert set(totals(grade(course, work, "--assignment", "exam")).values()) == {1}


def test_the_old_wheel_and_handout_submit_and_fetch_results(course, tmp_path):
    with zipfile.ZipFile(next(course.glob("handout/*.whl"))) as wheel:
        wheel.extractall(tmp_path / "wheel")
    handout, facts = course / "handout/007", known(course)
    edit(handout / "answers.yaml", "twice: ", f"twice: {2 * facts['numbers']['007']}")
    environment = os.environ | {
        "PYTHONPATH": str(tmp_path / "wheel"),
        "GRADER_TOKEN": facts["tokens"]["007"],
    }

    def old(*arguments):
        line = [sys.executable, "-P", "-m", "grader", *arguments]
        return subprocess.run(
            line, cwd=handout, env=environment, capture_output=True, text=True, check=True
        ).stdout

    assert "0.2.0" in old("--version")
    with serving(course, facts["tokens"]) as (server, students):
        edit(handout / "grader-handout.json", "http://127.0.0.1:8000", server.url)
        assert "Attempt  1" in old("submit")
        command(course, "publish", "--assignment", "exam")
        assert students["007"].result("exam")["total"] == 1
        assert "1 / 1" in old("results")


def test_commands_that_start_together_upgrade_it_once(course):
    with ThreadPoolExecutor(3) as pool:
        listed = list(pool.map(lambda _: command(course, "attempts"), range(3)))
    assert [len(lines.splitlines()) for lines in listed] == [4, 4, 4]


def test_the_old_server_must_be_stopped_first(course):
    with open(course / ".grader/server/queue.lock") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        assert "An older `grader serve` is running" in command(course, "attempts", status=2)
    assert "ann" in command(course, "attempts")


def test_an_upgrade_that_fails_changes_nothing(course):
    server = course / ".grader/server/server.sqlite"
    whole = server.read_bytes()
    with closing(sqlite3.connect(server)) as db:
        db.execute("ALTER TABLE tokens ADD surplus")  # which fails after most has been written
    assert "cannot be opened" in command(course, "attempts", status=2)
    write(course, {".grader/server/server.sqlite": whole})
    assert "6.5 / 7" in TA(course).open(page_of("ann")).text
