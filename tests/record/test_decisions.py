"""Marks and extensions travel by git, and survive a change of name."""

import re
import shlex
import shutil
import subprocess

import pytest

from tests.courses import grade, write
from tests.lms.exports import CODE, course_with, grade_export, uploaded
from tests.record.conftest import command, export, serving, totals
from tests.server.conftest import work
from tests.staff.classroom import edit

LATE = "deadline: 2020-01-01 12:00 UTC, late: {penalty_percent: 50, per: once}"
NEAR = CODE + "third = 0.3\n"
TIMES = "id,submitted_at\nann,2020-01-02 10:00 UTC\nbob,2020-01-02 10:00 UTC\n"


def git(folder, *arguments):
    settings = ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "pull.rebase=false"]
    subprocess.run(["git", *settings, *arguments], cwd=folder, check=True, capture_output=True)


def commit(folder):
    git(folder, "add", "-A")
    git(folder, "commit", "-m", "Work")


def graded(course, status=0):
    return totals(grade(course, None, "--times", "times.csv", status=status))


def refusal(course):
    return command(course, "grade", "class", "--times", "times.csv", status=2)


def run_first_command_in(message, course):
    command(course, *shlex.split(re.search(r"grader (rename [^\n`]*)", message)[1]))


@pytest.fixture
def course(tmp_path):
    course = course_with(tmp_path / "course", LATE)
    files = {"class/ann.py": NEAR, "class/bob.py": NEAR, "times.csv": TIMES}
    assert graded(write(course, files | {".gitignore": ".grader/\nout/\n"})) == {"ann": 1, "bob": 1}
    command(course, "mark", "ann", "third", "0.5", "--by", "ada")
    command(course, "extend", "ann", "2020-01-03 12:00 UTC")
    return course


@pytest.fixture
def clone(course, tmp_path):
    git(course, "init")
    commit(course)
    git(tmp_path, "clone", "course", "clone")
    assert graded(tmp_path / "clone") == graded(course) == {"ann": 2.5, "bob": 1}
    return tmp_path / "clone"


def test_git_merges_what_two_machines_decided(course, clone):
    command(course, "mark", "bob", "third", "1")
    command(clone, "mark", "ann", "third", "--clear", "--by", "ada")
    command(clone, "extend", "bob", "2020-01-03 12:00 UTC")
    commit(course)
    commit(clone)
    git(course, "pull", "--no-edit", str(clone))
    git(clone, "pull")
    assert graded(course) == graded(clone) == {"ann": 2, "bob": 3}


def test_two_marks_given_unawares_wait_for_a_person(course, clone):
    command(course, "mark", "bob", "third", "1", "--by", "ada")
    command(clone, "mark", "bob", "third", "0.25", "--by", "ben")
    commit(course)
    commit(clone)
    git(course, "pull", "--no-edit", str(clone))
    assert graded(course)["bob"] is None
    command(course, "mark", "bob", "third", "0.5", "--by", "ben")
    assert graded(course)["bob"] == 1.25


def test_a_lost_copy_is_written_again_and_an_edited_one_is_refused(course):
    shutil.rmtree(course / "decisions")
    assert graded(course)["ann"] == 2.5
    shutil.rmtree(course / ".grader")
    path = course / "decisions/homework.jsonl"
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert graded(course)["ann"] == 2.5
    edit(path, '"points": 0.5', '"points": 1')
    assert "homework.jsonl, line 1 was edited" in refusal(course)


@pytest.mark.parametrize("is_fresh", [False, True])
@pytest.mark.parametrize("renamed", ["assignment", "part"])
def test_a_new_name_is_refused_with_the_command_that_carries_the_marks_over(
    course, renamed, is_fresh
):
    if renamed == "assignment":
        edit(course / "grader.yaml", "homework:", "week1:")
    else:
        for name in (
            "exercises/demo.yaml",
            "reference_solutions/demo.py",
            "class/ann.py",
            "class/bob.py",
        ):
            edit(course / name, "third", "share")
    if is_fresh:
        shutil.rmtree(course / ".grader")
    run_first_command_in(refusal(course), course)
    assert graded(course) == {"ann": 2.5, "bob": 1}


def test_a_deleted_part_needs_one_word(course):
    edit(
        course / "exercises/demo.yaml",
        "  - {name: third, type: number, decimals: 3, points: 1}\n",
        "",
    )
    assert "grader rename part third --gone" in refusal(course)
    command(course, "rename", "part", "third", "--gone")
    assert graded(course) == {"ann": 2, "bob": 1}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("assignment homework week1", "still has the assignment 'homework'"),
        ("assignment homwork homework", "Nothing is recorded"),
        ("part thrid third", "no marks on 'thrid'"),
        ("part old thrid", "Did you mean 'third'"),
        ("student ann ANN", "one student already"),
        ("student anne cy", "Nothing is recorded"),
    ],
)
def test_a_slip_in_a_rename_changes_nothing(course, arguments, message):
    assert message in command(course, "rename", *arguments.split(), status=2)
    assert graded(course) == {"ann": 2.5, "bob": 1}


def test_handouts_and_tokens_that_are_out_outlast_new_names(tmp_path):
    course = course_with(tmp_path, "practice: true", roster="id\nann\n")
    with serving(course) as (_, students):
        (ann := students["ann"]).submit("homework", work("0.3"))
        ann.result("homework")
        command(course, "mark", "ann", "third", "0.5")
        edit(course / "grader.yaml", "homework:", "week1:")
        write(course, {"roster.csv": "id\nk7\n"})
        command(course, "rename", "assignment", "homework", "week1")
        command(course, "rename", "student", "ann", "k7")
        receipt = ann.submit("homework", work("0.3  # again"), params={"handout": "ann"}).json()
        assert (receipt["attempt"], ann.result("homework")["total"]) == (2, 2.5)
    assert totals(export(course)) == {"k7": 2.5}


def test_one_id_for_two_students_in_two_downloads_keeps_them_apart(tmp_path):
    course, sheet = (
        course_with(tmp_path),
        "Student,ID,Section,Homework (1)\nPoints Possible,,,3\n{},101,A,\n",
    )
    grade_export(course, {"leeann_101_1_a.py": NEAR}, sheet.format('"Lee, Ann"'))
    command(course, "mark", "101", "third", "1", "--comment", "For Ann only.")
    done = grade_export(course, {"roecy_101_1_a.py": NEAR}, sheet.format('"Roe, Cy"'))
    assert uploaded(done).endswith(b",2.00\n") and "Ann only" not in done.page("101")
    assert "several students" in command(course, "mark", "101", "third", "0", status=2)
    run_first_command_in(done.process.stdout, course)  # it was one student, with a new name
    assert (
        totals(grade_export(course, {"roecy_101_1_a.py": NEAR}))
        == totals(export(course))
        == {"101": 3}
    )


@pytest.mark.parametrize("renamed", ["part", "student"])
def test_what_a_colleague_decided_under_the_old_name_follows_the_rename(course, clone, renamed):
    if renamed == "part":
        for name in (
            "exercises/demo.yaml",
            "reference_solutions/demo.py",
            "class/ann.py",
            "class/bob.py",
        ):
            edit(course / name, "third", "share")
        command(course, "rename", "part", "third", "share")
    else:
        (course / "class/bob.py").rename(course / "class/rob.py")
        edit(course / "times.csv", "bob", "rob")
        command(course, "rename", "student", "bob", "rob")
    command(clone, "mark", "bob", "third", "1")
    command(clone, "extend", "bob", "2020-01-03 12:00 UTC")
    commit(course)
    commit(clone)
    git(course, "pull", "--no-edit", str(clone))
    git(clone, "pull")
    assert sorted(graded(course).values()) == sorted(graded(clone).values()) == [2.5, 3]
