"""Changes of the clocks, the dates that Moodle gives one student, and its own late penalty."""

import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from grader.course.late import Terms
from grader.course.times import read_time
from grader.lms.recognise import read_gradebook
from grader.lms.upload import start_upload
from tests.courses import write
from tests.lms import test_canvas
from tests.lms.exports import ALL, attention, course_with, filled, grade_export, imported
from tests.lms.test_late import result
from tests.lms.test_spreadsheets import saved

BUDAPEST = ZoneInfo("Europe/Budapest")


def at(text):
    return read_time(f"2027-{text} Europe/Budapest")


@pytest.mark.parametrize(
    ("deadline", "handed_in", "totals"),
    [
        ("10-30 23:59", ["10-31 23:30", "11-01 00:01"], [2.7, 2.4]),  # a day of 25 hours
        ("03-27 23:59", ["03-28 23:59", "03-29 00:30"], [2.7, 2.4]),  # and one of 23
    ],
)
def test_a_late_day_is_a_calendar_day(tmp_path, deadline, handed_in, totals):
    course = course_with(
        tmp_path, f"deadline: 2027-{deadline} Europe/Budapest, late: {{penalty_percent: 10}}"
    )
    times = "".join(f"s{n},2027-{time} Europe/Budapest\n" for n, time in enumerate(handed_in))
    write(course, {"times.csv": f"id,submitted_at\n{times}"})
    done = grade_export(
        course, {"s0.py": ALL, "s1.py": ALL}, None, "--times", "times.csv", name="class"
    )
    assert [student["total"] for student in done.students.values()] == totals


@pytest.mark.parametrize("name", ["Europe/Budapest", "America/Santiago", "Australia/Lord_Howe"])
def test_the_days_late_are_the_dates_between(name):
    zone, draw = ZoneInfo(name), random.Random(name)
    for day in range(365):
        due = datetime(2027, 1, 1, 11, 59, 59) + timedelta(days=day)
        time = due + timedelta(days=draw.randint(1, 9), minutes=draw.choice([-61, -1, 0, 1, 29]))
        days = (time.date() - due.date()).days + (time.time() > due.time())
        terms = Terms(read_time(f"{due} {name}"), penalty_percent=1, zone=zone)
        assert terms.percent(read_time(f"{time} {name}")) == days


def test_hours_are_real_hours():
    terms = Terms(at("10-31 00:00"), penalty_percent=1, per="hour", zone=BUDAPEST)
    assert terms.percent(at("10-31 05:00")) == 6


@pytest.mark.parametrize(
    ("deadline", "closes", "own", "expected"),
    [
        ("10-20 23:59", "10-22 23:59", "10-30 23:59", "11-01T23:59:59+01:00"),
        ("03-27 23:59", "03-29 23:59", "04-03 23:59", "04-05T23:59:59+02:00"),
        ("03-20 02:30", "03-21 02:30", "03-27 02:30", "03-28T03:30:59+02:00"),  # skipped
        ("10-20 02:30", "10-21 02:30", "10-30 02:30", "10-31T02:30:59+01:00"),  # repeated
    ],
)
def test_an_extension_moves_the_closing_time_by_the_wall_clock(deadline, closes, own, expected):
    terms = Terms(at(deadline), at(closes), zone=BUDAPEST).until(at(own))
    assert (terms.deadline, terms.closes.isoformat(), terms.extended) == (
        at(own),
        f"2027-{expected}",
        True,
    )


def test_the_common_deadline_is_no_extension():
    assert not Terms(at("03-04 23:59")).until(at("03-04 23:59")).extended


ENGLISH = ["Status", "Allow submissions from", "Due date", "Cut-off date"]
UNKNOWN = ["Stato", "Inizio consegne", "Termine consegne", "Data limite"]
THURSDAY, MONDAY = "Thursday, 4 March 2027, 11:59 PM", "Monday, 8 March 2027, 11:59 PM"
SUBMITTED = "Submitted for grading"


def worksheet(rows, titles=ENGLISH, opens=""):
    """`rows` are each student's status and due date. All hand in on Sunday, 7 March."""
    header = [
        "Identifier",
        "Full name",
        "Email address",
        "Department",
        *titles,
        "Grade",
        "Maximum grade",
    ]
    header += ["Grade can be changed", "Last modified (submission)", "Last modified (grade)"]
    rest = ["§", "10.00", "Yes", "Sunday, 7 March 2027, 10:00 AM", "-"]
    lines = [
        [f"Participant {n}", f"S{n}", f"s{n}@example.com", "", status, opens, due, "", *rest]
        for n, (status, due) in enumerate(rows, 1)
    ]
    return saved([header, *lines]).decode()


def seats(folder, sheet):
    (folder / "grades.csv").write_text(filled(sheet))
    return read_gradebook(folder / "grades.csv").seats


@pytest.mark.parametrize("titles", [ENGLISH, UNKNOWN])
@pytest.mark.parametrize("opens", ["", "Monday, 1 March 2027, 8:00 AM"])
def test_overrides_and_extensions_are_read(tmp_path, titles, opens):
    rows = [
        *[(f"{SUBMITTED} - 2 days 10 hours late", THURSDAY)] * 4,
        (SUBMITTED, MONDAY),
        (SUBMITTED, ""),
        (
            f"{SUBMITTED} - Graded - Extension granted until: Tuesday, 9 March 2027, 9:00 AM -  - ",
            MONDAY,
        ),
        ("Consegnato - Proroga fino a: martedì, 9 marzo 2027, 09:00", THURSDAY),
    ]
    own = [seat.due and str(seat.due) for seat in seats(tmp_path, worksheet(rows, titles, opens))]
    assert own == [*[None] * 4, "2027-03-08 23:59:59", None, *["2027-03-09 09:00:59"] * 2]


@pytest.mark.parametrize("dues", [[MONDAY], [MONDAY, MONDAY, THURSDAY]])
def test_an_override_for_most_of_the_worksheet_still_counts(tmp_path, dues):
    assert seats(tmp_path, worksheet([(SUBMITTED, due) for due in dues]))[0].due.day == 8


def moodle_course(folder, late=""):
    keys = f"deadline: 2027-03-04 23:59 UTC, late: {{penalty_percent: 10, {late}}}"
    return course_with(folder, keys, "lms_timezone: UTC")


FILES = {f"S{n}_{n}_assignsubmission_file/a.py": ALL for n in (1, 2)}
NEW_STATUS = f"{SUBMITTED} - 2 days 10 hours late -  - "


def test_a_due_date_that_cannot_be_read_holds_the_total(tmp_path):
    sheet = worksheet([(SUBMITTED, THURSDAY), (SUBMITTED, "03/08/2027 23:59")])
    done = grade_export(moodle_course(tmp_path), FILES, filled(sheet))
    assert imported(done) == filled(sheet, "7.00", "").encode()
    assert "own due date" in attention(done)["held back", "2"]


def test_our_penalty_is_not_uploaded_where_moodle_may_add_its_own(tmp_path):
    sheet = worksheet([(NEW_STATUS, "")] * 2).replace("Sunday, 7", "Monday, 1", 1)
    done = grade_export(moodle_course(tmp_path), FILES, filled(sheet))
    assert imported(done) == filled(sheet, "10.00", "").encode()
    assert "`charged_by`" in attention(done)["not filled in", "2"]
    done = grade_export(moodle_course(tmp_path, "charged_by: lms"), FILES, filled(sheet))
    assert imported(done) == filled(sheet, "10.00", "10.00").encode()
    assert "The LMS deducts any penalty" in done.page("2")


def test_our_penalty_is_uploaded_where_the_grader_charges(tmp_path):
    seats(tmp_path, worksheet([(NEW_STATUS, "")]))
    sheet = read_gradebook(tmp_path / "grades.csv")
    upload = start_upload(sheet, sheet.columns[0], 10, None, False, charged_by="grader")
    upload.enter(
        Terms(at("03-04 23:59"), penalty_percent=10).apply(result(10, at("03-07 10:00"))),
        sheet.seats,
    )
    assert [grade for _, grade in upload.entered] == [7]


def test_work_after_closing_earns_nothing_whoever_charges():
    terms = Terms(at("03-04 23:59"), at("03-05 23:59"), penalty_percent=10, charged_by="lms")
    assert [terms.apply(result(8, at(f"03-0{day} 10:00"))).total for day in (5, 6)] == [8, 0]


def test_late_work_goes_in_full_to_a_canvas_that_charges(tmp_path):
    files = {"kőváribence_LATE_40212_9913401_a.py": ALL}
    done = grade_export(
        moodle_course(tmp_path, "charged_by: lms"), files, filled(test_canvas.GRADES)
    )
    assert imported(done) == filled(test_canvas.GRADES, "", "10.00", "", "").encode()


def test_work_within_its_own_due_date_loses_nothing(tmp_path):
    sheet = worksheet([(SUBMITTED, THURSDAY), (SUBMITTED, MONDAY)])
    done = grade_export(moodle_course(tmp_path), FILES, filled(sheet))
    assert imported(done) == filled(sheet, "7.00", "10.00").encode()


def test_the_grader_charges_once_the_course_says_so(tmp_path):
    sheet = worksheet([(NEW_STATUS, "")] * 2)
    done = grade_export(moodle_course(tmp_path, "charged_by: grader"), FILES, filled(sheet))
    assert imported(done) == filled(sheet, "7.00", "7.00").encode()


def test_an_extension_stays_open_across_a_change_of_the_clocks(tmp_path):
    keys = "deadline: 2027-10-20 23:59 {0}, late: {{closes: 2027-10-22 23:59 {0}}}, extensions: {{s0: 2027-10-30 23:59 {0}}}"
    course = course_with(tmp_path, keys.format(BUDAPEST))
    write(course, {"times.csv": f"id,submitted_at\ns0,2027-11-01 23:30 {BUDAPEST}\n"})
    done = grade_export(course, {"s0.py": ALL}, None, "--times", "times.csv", name="class")
    assert done.students["s0"]["total"] == 3
