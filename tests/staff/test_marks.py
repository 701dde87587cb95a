"""Manual marks, and what a regrade does to them."""

import pytest

from grader.errors import GraderError
from grader.gradebook.history import history as changes_in
from grader.gradebook.marks import Marking, set_marks
from grader.gradebook.students import student_to_mark
from tests.courses import grade, run
from tests.staff.classroom import CLASS, FIRST, automatic, counted, edit, exported, gradebook


def mark(course, students, part, points=None, comment="", ticks=()):
    with gradebook(course) as book:
        keys = [student_to_mark(book, student) for student in students.split()]
        set_marks(book, keys, part, Marking(points, comment, ticks), "ada")


def history(course, student):
    with gradebook(course) as book:
        changes = changes_in(book.db, book.name, 99, student)
        return [(one.author, one.change) for one in reversed(changes)]


def test_the_command_sets_and_clears_a_mark(course):
    done = run("mark", "ann", "largest", "1,5", "--comment", "Close.", "--by", "ada", cwd=course)
    assert done.returncode == 0, done.stderr
    part = grade(course).part("ann", "largest")
    assert (part["verdict"], part["score"], part["marked"]) == ("partial", 1.5, True)
    assert "Close." in part["message"]
    with gradebook(course) as book:
        assert automatic(book, "ann").parts["largest"].score == 0

    refused = run("mark", "ann", "largest", "--clear", "--by", "ben", cwd=course)
    assert refused.returncode == 2 and "ada gave ann 1.5" in refused.stderr
    run("mark", "ann", "largest", "--clear", "--by", "ben", "--replace", cwd=course, check=True)
    assert not counted(course, "ann", "largest").marked
    assert history(course, "ann") == [("ada", "marked 1.5: Close."), ("ben", "cleared the mark")]


@pytest.mark.parametrize(
    ("student", "part", "points", "message"),
    [
        ("anne", "third", 1, "Did you mean 'ann'"),
        ("ann", "thrid", 1, "Did you mean 'third'"),
        ("ann", "third", 1.5, "from 0 to 1"),
        ("ann", "third", -1, "from 0 to 1"),
        ("ann", "third", float("nan"), "from 0 to 1"),
        ("ann", "why", None, "no automatic score"),
    ],
)
def test_a_bad_mark_names_the_cause_and_marks_nobody(course, student, part, points, message):
    with pytest.raises(GraderError, match=message):
        mark(course, f"bob {student}", part, points)
    assert history(course, "bob") == []


def test_a_corrected_key_is_tried_first_and_keeps_the_marks(course):
    mark(course, "ann", "third", 0.5)
    mark(course, "bob", "third", comment="Divide again.")
    mark(course, "ann", "why", 4)
    edit(course / "reference_solutions/demo.py", "1 / 4", "1 / 3")
    before = (course / "out/grades.csv").read_bytes()

    shown = run("grade", "class", "--dry-run", cwd=course).stdout
    assert "cat, third: 0 wrong -> 1 correct (changed: reference)" in shown
    assert "dan, third: 1 correct -> 0 wrong" in shown and "ann, third" not in shown
    assert counted(course, "cat", "third").score == 0 and history(course, "cat") == []
    assert (course / "out/grades.csv").read_bytes() == before

    after = grade(course)
    rows = exported(course)
    assert [rows[s]["third"] for s in ("ann", "bob", "cat", "dan")] == ["0.5", "1", "1", "0"]
    assert rows["ann"]["why"] == "4"
    # Ann's mark now costs her points; Bob's result was only confirmed, so it follows the key.
    assert (rows["ann"]["status"], rows["ann"]["attention"]) == ("final", "recheck: third")
    assert "Divide again." not in after.page("bob")
    assert history(course, "cat") == [("regrade", "0 wrong -> 1 correct (changed: reference)")]
    assert "6 unchanged" in grade(course).process.stdout


def test_a_mark_is_flagged_only_when_its_own_answer_changes(course):
    mark(course, "ann", "largest", 1)
    mark(course, "ann", "why", 3)
    changed = grade(course, {"ann.py": CLASS["ann.py"].replace("one affine", "no affine")})
    assert changed.verdicts("ann") == {"largest": "partial", "third": "wrong", "why": "review"}
    assert changed.students["ann"]["held"]
    assert "why: 3 partial -> 0 review (changed: submission)" in changed.process.stdout
    assert "5 unchanged" in changed.process.stdout
    assert "ada gave 3 of 4" in counted(course, "ann", "why").staff_note

    back = grade(course, {"ann.py": CLASS["ann.py"].replace(FIRST, "def largest(a): return 0\n")})
    assert back.verdicts("ann") == {"largest": "review", "third": "wrong", "why": "partial"}


def test_marks_outlive_a_new_part_and_a_new_rubric_but_not_a_new_scale(course):
    mark(course, "ann", "why", ticks=("affine", "bias"))
    mark(course, "bob", "why", 2.5, ticks=("affine",))
    mark(course, "cat", "largest", 2)
    spec = course / "exercises/demo.yaml"
    edit(spec, "affine., points: 2", "affine., points: 3")
    edit(spec, "function, points: 2", "function, points: 5")
    spec.write_text(spec.read_text() + "  - {name: more, type: written, points: 1}\n")
    assert (
        "ann, why: 3 -> 4 (changed: rubric)"
        in run("grade", "class", "--dry-run", cwd=course).stdout
    )
    after = grade(course)
    assert [after.part(s, "why")["score"] for s in ("ann", "bob")] == [4, 3.5]
    assert "Says that the map is affine. (+3)" in after.page("bob")
    assert "Gives the bias" not in after.page("bob")
    assert after.part("cat", "largest")["verdict"] == "review"  # full marks must not become 2 of 5


def test_a_tick_whose_item_is_gone_waits_for_a_person(course):
    mark(course, "ann", "why", ticks=("bias",))
    edit(course / "exercises/demo.yaml", "bias: {", "offset: {")
    assert counted(course, "ann", "why").verdict == "review"


def test_a_gradebook_from_a_newer_grader_is_refused(course):
    with gradebook(course) as book:
        book.db.execute("PRAGMA user_version = 99")
    refused = run("mark", "ann", "third", "0", cwd=course)
    assert refused.returncode == 2 and "newer grader" in refused.stderr


def test_a_damaged_gradebook_is_named_and_left_as_it_is(course):
    (path := course / ".grader/gradebook.sqlite").write_bytes(b"not a database" * 100)
    refused = run("grade", "class", cwd=course)
    assert refused.returncode == 2 and "gradebook.sqlite cannot be opened" in refused.stderr
    assert path.read_bytes() == b"not a database" * 100
