"""The counts that the gradebook keeps agree with counting afresh, whatever happened before."""

import random
import tempfile
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.marks import Marking, clear_marks, set_apart, set_marks
from grader.gradebook.queue import Queue, stage_counts
from grader.gradebook.removal import remove_student, restore_student
from grader.gradebook.rubric_edits import set_item_points
from grader.gradebook.saves import last_save, undo
from grader.gradebook.standing import standing_of
from grader.questions.reading_order import similar_together
from grader.reports.overview import overview_page
from grader.results import PartResult, StudentResult, Verdict
from grader.review.statistics import recorded_statistics, statistics_of
from grader.spec import Assignment, Exercise, Part
from tests.staff.classroom import record_results

NAMES = ("a", "b", "c")
RUBRIC = {"rubric": {"one": {"text": "One.", "points": 1}}}
EXERCISE = Exercise("e", "E", "", tuple(Part(name, "written", 2, "", RUBRIC) for name in NAMES))
ASSIGNMENT = Assignment("hw", "Homework", (EXERCISE,), Path())
ANSWERS = {
    "right": (Verdict.CORRECT, 2),
    "half": (Verdict.PARTIAL, 0.6667),
    "wrong": (Verdict.WRONG, 0),
    "<other>": (Verdict.WRONG, 0),
    "prose": (Verdict.REVIEW, 0),
    "": (Verdict.MISSING, 0),
}


def result_of(student, answers, opened=True):
    parts = {
        name: PartResult("e", *ANSWERS[answer], 2, answer=answer, group=f"g{answer}")
        for name, answer in zip(NAMES, answers, strict=True)
    }
    return StudentResult(student, parts, opened=opened)


STUDENT, PART = st.sampled_from("stuv"), st.sampled_from(NAMES)
HANDED_IN = st.tuples(STUDENT, st.tuples(*[st.sampled_from(list(ANSWERS))] * 3), st.booleans())
DECISION = st.builds(
    Marking, st.sampled_from([None, 0, 0.5, 2]), st.just(""), st.sampled_from([(), ("one",)])
)
STEP = st.one_of(
    st.tuples(st.just("record"), st.lists(HANDED_IN, min_size=1, max_size=5)),
    st.tuples(st.just("mark"), st.lists(STUDENT, max_size=3), PART, DECISION),
    st.tuples(st.just("clear"), STUDENT, PART),
    st.tuples(st.just("split"), STUDENT, PART, st.sampled_from(["", "x"])),
    st.tuples(st.just("rubric"), PART, st.sampled_from([-1, 0.5, 5])),
    st.tuples(st.sampled_from(["remove", "put back"]), STUDENT),
    st.tuples(st.just("undo"), PART),
)


def take(book, step):
    match step:
        case "record", batch:
            record_results(book, {one[0]: result_of(*one) for one in batch}.values())
        case "mark", students, part, decision:
            set_marks(book, students, part, decision, "ada")
        case "clear", student, part:
            clear_marks(book, [student], part, "ada")
        case "split", student, part, label:
            set_apart(book, part, {student: label}, "ada")
        case "rubric", part, points:
            set_item_points(book, part, "one", points, "ada")
        case "remove", student:
            remove_student(book, student, "ada")
        case "put back", student:
            restore_student(book, student, "ada")
        case "undo", part if save := last_save(book, part, "ada"):
            undo(book, part, save.id, "ada")


@settings(max_examples=60)
@given(st.lists(STEP, min_size=5, max_size=25))
def test_the_kept_counts_and_groups_never_drift(steps):
    with (
        tempfile.TemporaryDirectory() as folder,
        Gradebook(replace(ASSIGNMENT, root=Path(folder))) as book,
    ):
        book.db.execute("PRAGMA synchronous = OFF")
        take(book, ("record", [(s, ("wrong", "prose", "half"), True) for s in "stuv"]))
        for step in steps:
            with suppress(GraderError):
                take(book, step)
        results = {s: c.result for s in "stuv" if (c := standing_of(book, s).counted)}
        kept, fresh = recorded_statistics(book), statistics_of(ASSIGNMENT, results.values())
        assert replace(kept, parts=[], mean=0) == replace(fresh, parts=[], mean=0)
        for one, other in zip(kept.parts, fresh.parts, strict=True):
            assert replace(one, discrimination=0) == replace(other, discrimination=0)
            assert one.discrimination == pytest.approx(other.discrimination, abs=1e-6)
        for name in NAMES:
            queue = Queue(book, name)
            groups = {
                group: [m.student for m in queue.members(group)] for group in queue.after(None, 99)
            }
            grouped = Counter(student for members in groups.values() for student in members)
            for student, result in results.items():
                part = result.parts[name]
                is_open = result.opened and part.verdict not in ("correct", "missing")
                assert (part.marked or is_open) <= grouped[student] <= 1
            for group, members in groups.items():
                parts = [results[student].parts[name] for student in members]
                assert len(members) == group.size
                assert len({(p.answer, p.score, p.verdict, p.marked) for p in parts}) == 1
            for stage, count in stage_counts(book)[name].items():
                sizes = [group.size for group in groups if group.stage == stage]
                assert (count.groups, count.students) == (len(sizes), sum(sizes))


def test_the_figures_are_those_of_numpy():
    draw = random.Random(0)
    results = [result_of(str(n), draw.choices(list(ANSWERS), k=3)) for n in range(200)]
    found = statistics_of(ASSIGNMENT, results)
    totals = [result.score for result in results]
    assert (found.mean, found.median) == pytest.approx((np.mean(totals), np.median(totals)))
    decided = [r for r in results if r.parts["a"].verdict is not Verdict.REVIEW]
    own = np.array([r.parts["a"].score for r in decided])
    rest = [r.score for r in decided] - own
    assert found.parts[0].discrimination == pytest.approx(np.corrcoef(own, rest)[0, 1])
    assert found.parts[0].success == np.mean(own == 2)


@pytest.mark.parametrize(
    ("answers", "warning"),
    [
        ({"<other>": 6, "right": 4, "": 20}, "6 of the 10 who answered agree"),
        ({"wrong": 5, "right": 5}, ""),
        ({"wrong": 4, "<other>": 4, "right": 2}, ""),
        ({"wrong": 2}, ""),
        ({"prose": 30}, ""),
        ({"wrong": 10, "<other>": 10}, "None of 20 answers is right"),
    ],
)
def test_a_warning_needs_most_of_the_class(answers, warning):
    results = [result_of("s", (one, "right", "right")) for one in Counter(answers).elements()]
    found = statistics_of(ASSIGNMENT, results).parts[0].warning
    assert found.startswith(warning) and bool(found) == bool(warning)
    assert "<other>" not in overview_page(ASSIGNMENT, statistics_of(ASSIGNMENT, results))


def test_a_part_that_favours_weak_students_is_flagged():
    strong = [result_of("s", (one, "right", "right")) for one in ("wrong", "<other>") * 8]
    weak = [result_of("s", ("right", "wrong", "half"))] * 10
    assert "do worse here" in statistics_of(ASSIGNMENT, strong + weak).parts[0].warning


def test_every_grading_run_writes_an_overview_without_names(graded_course):
    page = (graded_course / "out/overview.html").read_text()
    assert "4 of the 5 who answered agree on an answer that the key rejects: 0.333." in page
    assert page.count("<svg") >= 7 and "<script" not in page and "bob" not in page


@pytest.mark.parametrize("size", [40, 1200])
def test_prose_on_one_theme_comes_together(size):
    draw = random.Random(size)
    themes = [
        "affine linear composition matrix product collapses single map",
        "parameters width power capacity more bigger stronger units",
        "лінійна аффинное отображение композиция матрица слой один смещение",
        "gradient training descent learning rate stalls loss minimum",
    ]
    filler = "the net is so and because it this that of a with".split()  # noqa: SIM905
    chosen = [draw.randrange(4) for _ in range(size)]
    texts = [" ".join(draw.sample(themes[t].split(), 5) + draw.sample(filler, 6)) for t in chosen]
    order = similar_together(texts)
    assert sorted(order) == list(range(size))
    changes = np.count_nonzero(np.diff([chosen[index] for index in order]))
    assert changes <= max(5, size // 50)  # in a random order, three in four neighbours differ
