import csv
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.late import Terms, assignment_terms
from grader.course.load import load_assignment, load_course
from grader.course.times import read_time
from grader.errors import GraderError
from grader.gradebook.attempts import Attempt
from grader.gradebook.book import Gradebook
from grader.gradebook.extensions import set_extension
from grader.results import PartResult, StudentResult, Verdict
from tests.courses import run
from tests.lms.exports import course_with, filled, grade_export, imported, notices_in, plan_of
from tests.lms.test_moodle import FILES, worksheet

DUE = read_time("2027-03-04 23:59 Europe/Budapest")
DAILY = Terms(DUE, DUE + timedelta(days=3), grace_minutes=15, penalty_percent=10)
POLICY = "deadline: 2027-03-04 23:59 Europe/Budapest, late: {penalty_percent: 10}"


def after(**span):
    return DUE + timedelta(**span)


def result(score, time=None, verdict=Verdict.PARTIAL):
    parts = {"a": PartResult("demo", verdict, score, 10)}
    return StudentResult("s1", parts, submitted_at=time.isoformat() if time else "")


@pytest.mark.parametrize(
    ("changes", "time", "total"),
    [
        ({"grace_minutes": 0}, read_time("2027-03-04 22:59:59.9 UTC"), 8),
        ({"grace_minutes": 0}, read_time("2027-03-04 23:00:00 UTC"), 7.2),
        ({}, after(minutes=15), 8),
        ({}, after(minutes=15, seconds=1), 7.2),
        ({}, after(days=1), 7.2),
        ({}, after(days=1, seconds=1), 6.4),
        ({}, after(days=3, minutes=16), 0),
        ({}, None, 8),
        ({"of": "max_score"}, after(days=2), 6),
        ({"of": "max_score", "per": "hour"}, after(hours=9), 0),
        ({"per": "once"}, after(days=3), 7.2),
        ({"per": "hour", "max_penalty_percent": 25}, after(days=1), 6),
    ],
)
def test_penalties(changes, time, total):
    reported = replace(DAILY, **changes).apply(result(8, time))
    assert (reported.score, reported.total) == (8, total)


@settings(derandomize=True, max_examples=100)
@given(st.integers(-9999, 400_000), st.integers(0, 99_999), st.sampled_from(["day", "hour"]))
def test_later_is_never_better(seconds, more, per):
    terms = replace(DAILY, per=per, of="max_score")
    first, second = (terms.apply(result(7, after(seconds=s))) for s in (seconds, seconds + more))
    assert 0 <= second.total <= first.total <= 7


@pytest.mark.parametrize(
    ("rule", "index"), [("first", 0), ("last_on_time", 1), ("best", 2), ("last", 3)]
)
def test_which_attempt_counts(rule, index):
    attempts = [(8, after(days=-1)), (5, DUE), (9, after(hours=1)), (9, after(days=2))]
    attempts.append((10, after(days=4)))  # after closing
    terms = replace(DAILY, attempt=rule)
    assert terms.counting(attempts, lambda a: a[1], lambda a: result(*a)) == attempts[index]


def test_an_undecided_attempt_that_may_be_best_goes_to_staff():
    attempts = [result(0, verdict=Verdict.REVIEW), result(9)]
    assert Terms(attempt="best").counting(attempts, lambda a: None, lambda a: a) is attempts[0]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ("deadline: 2027-03-04 23:59", "has no time zone"),
        ("deadline: 2027-03-04", "is not a time"),
        ("deadline: 2027-03-04 23:59 EST", "not a time zone"),
        ("deadline: 2027-03-04 23:59 Europe/Budapset", "Europe/Budapest"),
        ("deadline: 2027-10-31 02:30 Europe/Budapest", "clocks change"),
        ("deadline: 2027-02-30 10:00 UTC", "day"),
        ("late: {penalty_percent: 5}", "deadline: A late policy"),
        ("deadline: 2027-03-04 23:59 UTC, late: {closes: 2027-03-01 10:00 UTC}", "before the"),
    ],
)
def test_faulty_dates_name_the_cause(tmp_path, keys, cause):
    with pytest.raises(GraderError, match=cause):
        assignment_terms(load_assignment(load_course(course_with(tmp_path, keys))))


def test_extensions_by_any_id_move_the_closing_time(tmp_path):
    keys = POLICY.replace("}", ", closes: 2027-03-05 23:59 +01:00}")
    keys += ", extensions: {a@example.com: 2027-03-06 23:59 +01:00}"
    course = course_with(tmp_path, keys, roster="id,email\n007,a@example.com\n8,\n")
    with Gradebook(load_assignment(load_course(course))) as book:
        set_extension(book, "8", after(days=5), "me")
        policy = book.policy
    assert policy.terms_for("7").closes == after(days=3)
    assert policy.terms_for("8").deadline == after(days=5)
    # Participant 8 of an LMS is not the student whose roster id is 8.
    terms = policy.terms_for("7", [Attempt("7", "moodle/8/ann", 1, "8", variant_id="007")])
    assert terms.apply(result(8, after(days=2, hours=1))).total == 7.2


def test_a_misspelt_extension_is_listed(tmp_path):
    course = course_with(tmp_path, POLICY + ", extensions: {anne: 2027-03-06 23:59 UTC}")
    assert notices_in(plan_of(course, {"ann.py": "x"}, name="class")) == {("CHECK", "anne")}


def test_an_extension_after_grading_lifts_the_penalty(tmp_path):
    course = course_with(tmp_path, POLICY, "lms_timezone: Europe/Budapest")
    done = grade_export(course, FILES, filled(sheet := worksheet("en")))
    assert imported(done) == filled(sheet, "9.00", "9.00", "6.00", "3.00").encode()
    assert [done.students["1"][key] for key in ("score", "penalty", "total")] == [3, 0.3, 2.7]
    row = next(csv.DictReader((done.out / "grades.csv").read_text("utf-8-sig").splitlines()))
    assert [row[key] for key in ("score", "minutes_late", "total")] == ["3", "60", "2.7"]
    assert "Score 3 − late penalty 0.3" in done.page("1")
    assert run("extend", "3", "2027-03-05", "12:00", "UTC", cwd=course).returncode == 0
    assert run("extend", cwd=course).stdout == "3  2027-03-05 12:00 UTC\n"
    done = grade_export(course, FILES, filled(sheet))
    assert imported(done) == filled(sheet, "9.00", "9.00", "6.67", "3.00").encode()
    assert "4 unchanged" in done.process.stdout
    assert run("extend", "3", "--clear", cwd=course).returncode == 0
    assert run("extend", cwd=course).stdout == "No extensions.\n"
