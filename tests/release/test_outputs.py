"""A command replaces only the files that it wrote for the same purpose."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.courses import run, write
from tests.release.exam import ROSTER, as_written_by_0_2, edit, hand_in, make_exam, release
from tests.student.conftest import grader
from tests.student.test_release import contents


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    release(course := make_exam(tmp_path_factory.mktemp("graded")))
    release(course, "--assignment", "homework", out="handout")
    hand_in(course)
    assert run("grade", "class", cwd=course).returncode == 0
    return course


@pytest.fixture
def course(graded, tmp_path, monkeypatch):
    monkeypatch.chdir(copy := shutil.copytree(graded, tmp_path / "course"))
    return copy


def files_of(course):
    return {name: one for name, one in contents(course).items() if name.parts[0] != ".grader"}


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("grade class --out mine", "mine/grades.csv is not grader's"),
        ("grade class --out pages", "pages/feedback/s1.html is not grader's"),
        ("grade class --out handout", "holds handouts"),
        ("grade class --out exam", "holds handouts"),
        ("grade class --out exam/s1", "holds handouts"),
        ("grade class --out exam/new/deeper", "holds handouts"),
        ("grade class --out link", "holds handouts"),
        ("grade class --out roster.csv/out", "Cannot write"),
        ("release --student s2 --out exam", "a folder for each student"),
        ("release --student s2 --out exam/s1", "the handout for s1"),
        ("release --student s2 --out exam/s1/inner", "inside the handout"),
        ("release --out handout", "a handout of homework"),
        ("release --assignment homework --each --out exam", "a handout of exam"),
        ("release --assignment homework --each --out handout", "for the whole class"),
        ("release --assignment homework --out site", "problems.html is not grader's"),
        ("release --out out", "holds grades"),
        ("release --out releases", "part of the course"),
        ("gradescope --out roster.csv", "not an autograder"),
        ("gradescope --out other.zip", "not an autograder"),
        ("gradescope --out handout/autograder.zip", "holds handouts"),
        ("similarity --out roster.csv", "not a similarity report"),
        ("similarity --out out/overview.html", "not a similarity report"),
        ("similarity --out out/feedback/s1.html", "not a similarity report"),
        ("similarity --out exam/s1/report.html", "holds handouts"),
        ("init handout/course", "holds handouts"),
        ("init .", "already exists"),
    ],
)
def test_nothing_else_is_replaced_and_nothing_reaches_the_students(course, command, cause):
    mine = ("mine/grades.csv", "pages/feedback/s1.html", "site/problems.html")
    write(course, dict.fromkeys(mine, "mine"))
    (course / "link").symlink_to("exam/s1")
    with zipfile.ZipFile(course / "other.zip", "w") as other:
        other.writestr("run_autograder", "mine")
    before, words = files_of(course), command.split()
    if words[0] == "grade":
        done = run(*words, cwd=course)
        status, said = done.returncode, done.stderr
    else:
        done = grader(*words)
        status, said = done.exit_code, done.output
    assert status == 2 and cause in said
    assert files_of(course) == before


def test_a_rerun_replaces_its_own_files_and_leaves_added_ones(course):
    added = dict.fromkeys(["out/notes.txt", "out/feedback/all.html", "out/.staging/a"], "mine")
    write(course, added | {"class/s1.yaml": "twice: 42"})
    (course / "class/s2.yaml").unlink()
    assert run("grade", "class", cwd=course).returncode == 0
    assert "s2" not in (course / "out/grades.csv").read_text()
    assert not (course / "out/feedback/s2.html").exists()
    assert {(course / name).read_text() for name in added} == {"mine"}


def test_an_edited_file_is_not_lost(course):
    write(course, {"out/grades.csv": "s1,100", "exam/s1/problems.html": "mine"})
    done = run("grade", "class", cwd=course)
    assert done.returncode == 2 and "out/grades.csv has been edited" in done.stderr
    assert "problems.html has been edited" in release(course, status=2)
    assert (course / "out/grades.csv").read_text() == "s1,100"
    (course / "out/grades.csv").rename(course / "out/final.csv")
    assert run("grade", "class", cwd=course).returncode == 0


def test_a_folder_of_0_2_is_reused_and_what_it_held_is_kept(course):
    for folder in ("out", "handout"):
        as_written_by_0_2(course / folder)
    write(course, {"out/grades.csv": "s1,100", "handout/problems.html": "mine"})
    done = run("grade", "class", cwd=course)
    assert done.returncode == 0 and "out/.replaced/1" in done.stderr
    assert (course / "out/.replaced/1/grades.csv").read_text() == "s1,100"
    release(course, "--assignment", "homework", out="handout")
    assert (course / ".grader/replaced/1/problems.html").read_text() == "mine"
    assert b"mine" not in contents(course / "handout").values()


def test_a_class_folder_follows_the_roster(course):
    write(course, {"roster.csv": ROSTER.replace("s2,Bob,bob", "s3,Cy,cy")})
    release(course, "--student", "s3", out="exam/s3")
    edit(course, "exercises/same.yaml", "Double", "Now double")
    release(course)
    assert "Now double" in (course / "exam/s3/problems.html").read_text()
    assert not (course / "exam/s2").exists()


def test_single_files_are_replaced_by_their_own_command_unless_edited(course):
    for command in ("gradescope", "gradescope", *["similarity --out report.html"] * 2):
        assert grader(*command.split()).exit_code == 0
    with zipfile.ZipFile(course / "autograder.zip", "a") as bundle:
        bundle.writestr("mine.txt", "mine")
    assert grader("gradescope").exit_code == 2


def test_a_run_killed_among_its_files_is_followed_by_the_next(course):
    dying = """
import os
from grader.cli import main
replace = os.replace
os.replace = lambda a, b: (replace(a, b), str(b).endswith("grades.csv") and os._exit(9))
main()
"""
    write(course, {"class/s1.yaml": "twice: 42"})
    assert subprocess.run([sys.executable, "-c", dying, "grade", "class"]).returncode == 9
    write(course, {"class/s1.yaml": "twice: 1"})
    assert run("grade", "class", cwd=course).returncode == 0


def test_the_self_check_writes_nothing(course):
    write(course, {"handout/work.py": "open('problems.html', 'w').close()\ntwice = 42\n"})
    before = files_of(course)
    assert run("check", cwd=course / "handout").returncode == 0
    assert files_of(course) == before


def test_init_keeps_tokens_out_of_git_and_the_record_in(tmp_path):
    write(tmp_path, {".gitignore": "mine"})
    assert grader("init", tmp_path).exit_code == 0
    subprocess.run(["git", "init", "-q"], cwd=tmp_path, check=True)
    names = ["mine", "tokens.csv", "releases/exam/release.json"]
    env = os.environ | {"HOME": str(tmp_path)}
    ignored = subprocess.check_output(["git", "check-ignore", *names], cwd=tmp_path, env=env)
    assert ignored.split() == [b"mine", b"tokens.csv"]
