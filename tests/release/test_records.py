"""Students are graded on the numbers that they were given, whatever is edited afterwards."""

import random
import shutil
import subprocess

import pytest

from grader.course.load import load_assignment, load_course
from grader.course.numbers import Numbers
from grader.course.papers import Papers
from grader.course.releases import rename_student
from grader.errors import GraderError
from tests.courses import grade, make_course, run, write
from tests.lms.test_gradescope import autograde
from tests.release.exam import (
    DRAWN_BY_0_2,
    PUBLIC_SECRET,
    ROSTER,
    SECRET,
    answers,
    edit,
    hand_in,
    make_exam,
    refusal,
    release,
    release_as_0_2,
    scores,
    shown,
)
from tests.test_cluster import cluster  # noqa: F401

FULL = {"s1": 3, "s2": 3}
LATE = ROSTER + "s3,Cy,cy@example.edu\n"


@pytest.fixture
def course(tmp_path):
    release(made := make_exam(tmp_path / "course"))
    hand_in(made)
    return made


def edit_every_number(course):
    edit(course, "exercises/own.yaml", "[1000, 999999]", "[1, 9]")
    edit(course, "exercises/own.yaml", "k: 3", "k: 4")
    edit(course, "exercises/same.yaml", "b: 21", "b: 22")
    write(course, {SECRET: "another"})


def rename(course, *what):
    done = run("rename", *what, cwd=course)
    assert done.returncode == 0, done.stdout + done.stderr


def rename_own_exercise(course):
    edit(course, "grader.yaml", "[own,", "[mine,")
    for name in ("exercises/own.yaml", "reference_solutions/own.py"):
        (course / name).rename(course / name.replace("own", "mine"))


def test_edited_ranges_data_and_secret_change_no_grade(course):
    edit_every_number(course)
    done = grade(course)
    assert {id: row["score"] for id, row in done.students.items()} == FULL
    for number in shown(course / "exam/s1"):
        assert f"&lt;{number}&gt;" in done.page("s1")
    (course / SECRET).unlink()
    assert scores(course) == FULL


def test_gradescope_and_a_cluster_grade_on_the_record(course, tmp_path, cluster):  # noqa: F811
    edit_every_number(course)
    assert run("gradescope", cwd=course).returncode == 0
    work = {"answers.yaml": answers(course / "exam/s1")}
    assert autograde(course, tmp_path / "root", work)["score"] == 3
    cluster.worker()
    done = run("grade", "class", "--scheduler", cluster.address, cwd=course, env=cluster.env)
    assert done.returncode == 0, done.stderr
    assert scores(course) == FULL


def test_data_that_no_handout_shows_is_part_of_the_key(course):
    edit(course, "exercises/same.yaml", "factor: 2", "factor: 3")
    assert scores(course) == {"s1": 2, "s2": 2}


def test_a_changed_record_is_graded_again(course):
    assert scores(course) == FULL
    edit(course, "releases/exam/students/s2.json", '"k": 3', '"k": 4')
    assert scores(course) == {"s1": 3, "s2": 1}


def test_a_changed_exercise_id_is_refused_until_it_is_renamed(course):
    rename_own_exercise(course)
    for said in (refusal(course), release(course, status=2), run("gradescope", cwd=course).stderr):
        assert "grader rename exercise own mine" in said
    rename(course, "exercise", "own", "mine")
    assert scores(course) == FULL


def test_a_changed_assignment_name_is_refused_until_it_is_renamed(course):
    edit(course, "grader.yaml", "exam:", "final:")
    for said in (refusal(course), release(course, status=2)):
        assert "grader rename assignment exam final" in said
    rename(course, "assignment", "exam", "final")
    assert scores(course) == FULL


@pytest.mark.parametrize("roster", [ROSTER, "id\ns1\ns2\n"])
def test_a_changed_roster_id_is_refused_until_it_is_renamed(tmp_path, roster):
    release(course := make_exam(tmp_path, **{"roster.csv": roster}))
    hand_in(course)
    (course / "roster.csv").write_text(roster.replace("s2", "Бо"))
    (course / "class/s2.yaml").rename(course / "class/Бо.yaml")
    for said in (refusal(course), release(course, status=2)):
        assert "grader rename student s2 Бо" in said
    rename(course, "student", "s2", "Бо")
    assert scores(course) == {"s1": 3, "Бо": 3}


def test_ids_that_changed_hands_are_refused(course):
    write(course, {"roster.csv": "id,email\ns2,ann@example.edu\ns1,bob@example.edu\n"})
    assert "ann@example.edu was s1 when exam was released" in refusal(course)
    with pytest.raises(GraderError, match="released to both"):
        rename_student(course, "s1", "s2")


def test_a_corrected_name_or_email_and_a_respelt_id_change_nothing(course):
    write(course, {"roster.csv": "id,name,email\nS1,Anna,anna@example.edu\ns2,Ann,bob@example.edu"})
    assert scores(course) == FULL


@pytest.mark.parametrize("at_first", ["true", "false"])
def test_flipping_variants_is_refused(tmp_path, at_first):
    config = "assignments: {exam: {exercises: [own, same], variants: %s}}"
    release(course := make_exam(tmp_path, **{"grader.yaml": config % at_first}), "--each")
    hand_in(course)
    write(course, {"grader.yaml": config % {"true": "false", "false": "true"}[at_first]})
    assert "`variants` has been changed" in refusal(course)
    release(course, "--each", status=2)
    release(course, "--each", "--redraw")
    hand_in(course)
    assert scores(course) == FULL


def test_a_number_that_no_handout_had_is_refused(course):
    edit(course, "exercises/own.yaml", "variants: {", "variants: {c: [1, 2], ")
    assert "exercises/own.yaml now draws c" in refusal(course)
    assert "now draws c" in release(course, status=2)


def test_a_late_student_needs_a_handout_and_changes_nobody_elses(course):
    edit(course, "exercises/own.yaml", "[1000, 999999]", "[1, 9]")
    write(course, {"roster.csv": LATE, "class/s3.yaml": "twice: 42"})
    assert "--student s3" in refusal(course)
    release(course, "--student", "s3", out="exam/s3")
    assert shown(course / "exam/s3")[0] < 10
    hand_in(course)
    assert scores(course) == FULL | {"s3": 3}


def test_a_second_release_keeps_the_numbers_in_any_language(course):
    first = shown(course / "exam/s1")
    record = {path: path.read_bytes() for path in course.glob("releases/**/*.json")}
    edit(course, "exercises/own.yaml", "[1000, 999999]", "[1, 9]")
    write(course, {SECRET: "another"})
    assert "Kept the numbers that 2 students" in release(course)
    release(course, "--language", "hu", out="hu")
    assert shown(course / "exam/s1") == shown(course / "hu/s1") == first
    assert record == {path: path.read_bytes() for path in course.glob("releases/**/*.json")}
    release(course, "--redraw", "--student", "s2", out="exam/s2")
    assert shown(course / "exam/s2")[0] < 10
    hand_in(course)
    assert scores(course) == FULL


def test_edited_data_is_released_only_on_request(course):
    edit(course, "exercises/same.yaml", "b: 21", "b: 22")
    assert "b was 21 when exam was released" in release(course, status=2)
    release(course, "--redraw")
    assert shown(course / "exam/s1")[2] == 22


def test_a_release_that_fails_changes_no_record(course):
    before = (course / "releases/exam/students/s1.json").read_bytes()
    edit_every_number(course)
    write(course, {"exam/s2/problems.html": "edited"})
    release(course, "--redraw", status=2)
    assert (course / "releases/exam/students/s1.json").read_bytes() == before


def test_git_merges_two_clones_releases_and_stops_at_a_real_conflict(course):
    def git(*arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.edu"]
        return subprocess.run(["git", *who, *arguments], cwd=course, capture_output=True).returncode

    def branch(name, student, secret):
        git("checkout", "-b", name, "base")
        write(course, {SECRET: secret})
        release(course, "--student", student, out=name)
        git("add", "releases")
        git("commit", "-m", name)

    write(course, {"roster.csv": LATE + "s4,Di,di@example.edu\n"})
    for step in ("init -b base", "add releases", "commit -m base"):
        assert git(*step.split()) == 0
    for one in (("one", "s3", "1"), ("other", "s3", "2"), ("two", "s4", "3")):
        branch(*one)
    assert git("merge", "one", "-m", "merge") == 0
    write(
        course / "class", {"s3.yaml": answers(course / "one"), "s4.yaml": answers(course / "two")}
    )
    assert scores(course) == FULL | {"s3": 3, "s4": 3}
    assert git("merge", "other", "-m", "merge") == 1
    assert "releases/exam/students/s3.json has a merge conflict" in refusal(course)


def test_two_clones_with_the_public_secret_release_different_exams(tmp_path):
    clones = [make_exam(tmp_path / name, **{SECRET: PUBLIC_SECRET}) for name in "ab"]
    for clone in clones:
        release(clone)
        hand_in(clone)
        assert scores(clone) == FULL
    drawn = [[shown(clone / "exam" / id)[0] for id in FULL] for clone in clones]
    assert drawn[0] != drawn[1] and list(DRAWN_BY_0_2[PUBLIC_SECRET].values()) not in drawn
    seeds = {
        Papers(load_assignment(load_course(c))).paper_for("s1")[0].judge.key.seed for c in clones
    }
    assert len(seeds) == 2  # and so different hidden cases


@pytest.mark.parametrize("secret", DRAWN_BY_0_2, ids=["own", "public"])
def test_handouts_without_a_record_keep_their_numbers(tmp_path, secret):
    release_as_0_2(course := make_exam(tmp_path), secret)
    assert scores(course) == FULL
    release(course, "--assignment", "homework", out="homework")
    write(course, {"roster.csv": LATE})
    release(course, "--student", "s3", out="late")
    write(course, {"class/s3.yaml": answers(course / "late")})
    assert scores(course) == FULL | {"s3": 3}
    edit(course, "exercises/own.yaml", "999999", "999998")
    assert "exercises/own.yaml have been edited" in refusal(course)
    release(course, status=2)
    edit(course, "exercises/own.yaml", "999998", "999999")
    release(course)
    assert {id: shown(course / "exam" / id)[0] for id in FULL} == DRAWN_BY_0_2[secret]


def test_handouts_without_a_record_survive_renames(tmp_path):
    release_as_0_2(course := make_exam(tmp_path), "a secret for tests")
    rename_own_exercise(course)
    edit(course, "grader.yaml", "exam:", "final:")
    edit(course, "roster.csv", "s2", "b")
    (course / "class/s2.yaml").rename(course / "class/b.yaml")
    rename(course, "exercise", "own", "mine")
    rename(course, "assignment", "exam", "final")
    for old, new in (("s2", "a"), ("a", "b"), ("a", "b")):
        rename_student(course, old, new)
    assert scores(course) == {"s1": 3, "b": 3}


@pytest.mark.parametrize("command", ["grade class --assignment homework --out hw", "verify"])
def test_a_secret_made_after_a_loss_never_grades_earlier_handouts(tmp_path, command):
    release_as_0_2(course := make_exam(tmp_path), "a secret for tests")
    (course / SECRET).unlink()
    run(*command.split(), cwd=course)
    assert (course / SECRET).exists()
    assert "secret.txt was missing and has been made anew" in refusal(course)
    assert "Restore the old secret" in release(course, status=2)
    write(course, {SECRET: "a secret for tests"})
    assert scores(course) == FULL


def test_every_kind_of_value_comes_back_as_it_was_drawn(tmp_path):
    kinds = [
        "{integers: [-9, 9], shape: [2, 3]}",
        "[0.1, 1e-12, 2.5e20, 123456789012345678901234567890]",
        "[red, 'no', '020', Кот]",
        "[[1, [2, 3]], [], [a, 1]]",
        "[{x: 0.5}, {y: [1]}]",
        "[true, false, null]",
        *(
            f"{{formula: '{formula}'}}"
            for formula in (
                *("n / 3", "n / 8", "math.sqrt(n)", "n > 4", "(n, n / 7)", "{n, 1}", "n * 1j"),
                *(
                    "np.eye(2) * int(n)",
                    "np.arange(3)",
                    "np.array([n, n / 7])",
                ),
                *("np.int64(n)", "[n, n + hidden]", "np.array([], dtype=object)", "10 ** 400 / n"),
            )
        ),
    ]
    random.Random(1).shuffle(kinds)
    variants = "".join(f"\n  v{index}: {kind}" for index, kind in enumerate(kinds))
    prompt = " ".join(f"{{{{ v{index} }}}}" for index in range(len(kinds)))
    spec = f"title: T\nprompt: Of {prompt}\nparts: [{{name: third, type: number, points: 1}}]\n"
    numbers = f"data: {{hidden: 1}}\nvariants:\n  n: {{integers: [1, 99]}}{variants}"
    course = make_course(tmp_path, spec + numbers, "third = 1")
    students = [f"s{number}" for number in range(12)]
    write(course, {"roster.csv": "\n".join(["id", *students])})

    def everyones():
        assignment = load_assignment(load_course(course))
        known = Numbers(assignment)
        return [repr(sorted(known.data_for(assignment.exercises[0], s).items())) for s in students]

    drawn = everyones()
    release(course)
    write(course, {SECRET: "another"})
    edit(course, "exercises/demo.yaml", "n / ", "n * ")
    edit(course, "exercises/demo.yaml", "hidden: 1", "hidden: 2")
    assert everyones() == drawn
    shutil.rmtree(course / "releases")
    assert everyones() != drawn
