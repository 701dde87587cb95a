"""What an upload may change in the LMS, and what it must leave alone."""

from decimal import Decimal

import pytest

from grader.lms.recognise import read_gradebook
from grader.lms.upload import start_upload
from grader.notices import Kind
from tests.lms import test_blackboard, test_brightspace, test_canvas, test_moodle
from tests.lms.exports import ALL, CODE, attention, filled, grade_export, uploaded
from tests.lms.test_spreadsheets import HALF

HEADER = "Student,ID,Section,Homework (1)\n"


def canvas(*cells):
    rows = "".join(f'S{n},{n},A,"{cell}"\n' for n, cell in enumerate(cells, 101))
    return f"{HEADER}Points Possible,,,10\n{rows}"


def enter_five(folder, cell, ours=(), **options):
    (folder / "grades.csv").write_text(canvas(cell))
    sheet = read_gradebook(folder / "grades.csv")
    upload = start_upload(sheet, sheet.columns[0], 2, None, False, **options)
    upload.enter(HALF, sheet.seats, lambda seat: set(map(Decimal, ours)))
    written = (
        upload.content().decode().removeprefix(HEADER).removeprefix("S101,101,A,").strip('"\n')
    )
    return written, [grade for _, grade in upload.entered], [n.kind for n in upload.notices]


def test_a_grade_that_we_did_not_put_there_stays_and_is_listed(course):
    cells = ["7.50", "B+", "0", "0.00", "85%", "-1", "complete", "Needs Grading(8.00)", "1,000"]
    files = {f"s{n}_{n}_9_a.py": ALL for n in range(101, 102 + len(cells))}
    done = grade_export(course, files, canvas(*cells, ""))
    assert uploaded(done).decode() == f'{HEADER}S110,110,A,"10.00"\n'
    for user, cell in enumerate(cells, 101):
        detail = attention(done)["not filled in", str(user)]
        assert f"has {cell}, " in detail and "--replace-grades makes it 10.00" in detail


@pytest.mark.parametrize("cell", ["", "-", "Needs Grading", "Needs Marking", "In Progress"])
def test_a_placeholder_is_no_grade(tmp_path, cell):
    assert enter_five(tmp_path, cell) == ("5.00", [5], [])


@pytest.mark.parametrize("cell", ["7.5", "7.50", "7.500", "7.50000", "Needs Grading(7.50)"])
def test_our_own_grade_is_updated_however_the_lms_writes_it(tmp_path, cell):
    assert enter_five(tmp_path, cell, ["3", "7.50"]) == ("5.00", [5], [Kind.REPLACED])
    assert enter_five(tmp_path, cell, ["3", "7.51"]) == ("", [], [Kind.NOT_FILLED])


def test_replacing_takes_the_option_and_spares_the_excused(tmp_path):
    assert enter_five(tmp_path, "B+", replace=True) == ("5.00", [5], [Kind.REPLACED])
    assert enter_five(tmp_path, "EX", replace=True) == ("", [], [Kind.NOT_FILLED])


def test_a_right_cell_is_sent_again_only_if_we_uploaded_another_grade(tmp_path):
    assert enter_five(tmp_path, "5", ["5"]) == ("", [5], [])
    assert enter_five(tmp_path, "5", ["5", "8"]) == ("5.00", [5], [])


def test_canvas_gets_identities_the_column_and_the_graded_rows(course):
    grades = filled(test_canvas.GRADES, "", "6.67", "", "").replace("Quiz (5500)", "Notes")
    assert uploaded(grade_export(course, test_canvas.FILES, "Spring term\n" + grades)).decode() == (
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework (5501)\n"
        '"Marsh, Tilda",40211,0042,tmarsh,A,10.00\n'
        '"Орлова, Вера",40215,0044,vorlova,A,3.33\n'
        '"Marsh, Tilda",40216,0045,tmarsh2,B,0.00\n'
    )


def test_moodle_gets_no_old_comments_and_no_unchanged_rows(course):
    sheet = filled(test_moodle.worksheet("de"), "", "1", '"6,67"', "2").replace(",-,\n", ",-,Alt\n")
    header, row = uploaded(grade_export(course, test_moodle.FILES, sheet)).decode().splitlines()
    assert header.endswith(',"Zuletzt geändert (Bewertung)"')
    assert row.startswith("Teilnehmer/in1,") and row.endswith('00:59",-')


@pytest.mark.parametrize("comments", [False, True])
def test_blackboard_gets_one_column_and_its_comments_only_when_asked(course, comments):
    identity, column = "Last Name,First Name,Username", "Lab_1 [Total Pts: 15 Score] |2"
    block = ",Grading Notes,Notes Format,Feedback to Learner,Feedback Format"
    grades = (
        f"{identity},Availability,Quiz [Total Pts: 5 Score] |1,{column}{block}\n"
        "Marsh,Tilda,t_marsh,Yes,4,12,,,,\nKővári,Bence,bkovari,Yes,3,,,,,\nO,V,vorlova,Yes,,1,,,,\n"
    )
    done = grade_export(
        course, test_blackboard.FILES, grades, *(["--comments"] if comments else [])
    )
    comment = ',,,"Autograder: largest 2/2, third 1/1.",SMART_TEXT'
    assert uploaded(done).decode().splitlines() == [
        f"{identity},{column}{block if comments else ''}",
        f"Kővári,Bence,bkovari,15.00{comment if comments else ''}",
    ]


def test_brightspace_gets_no_names_and_no_other_items(course):
    grades = filled(test_brightspace.GRADES, "", "4", "1", "1")
    assert uploaded(grade_export(course, test_brightspace.FILES, grades, "--column", "Lab 1")) == (
        b"OrgDefinedId,Username,Lab 1 Points Grade <Numeric MaxPoints:6 Weight:5>,End-of-Line Indicator\r\n"
        b"#00123456,#tmarsh,6.00,#\r\n"
    )


def test_moodles_course_gradebook_is_cut_down_too(course):
    grades = "Email address,Quiz,Homework,Last downloaded from this course\na@example.com,1,-,5\nb@example.com,2,-,5\n"
    done = grade_export(course, {"a@example.com/a.py": ALL}, grades, "--out-of", 3, name="class")
    assert uploaded(done) == b"Email address,Homework\na@example.com,3.00\n"


def test_a_regrade_updates_our_grade_and_keeps_a_tas(course):
    grade_export(course, {f"s{n}_{n}_9_a.py": CODE for n in (101, 102)}, canvas("", ""))
    done = grade_export(course, {f"s{n}_{n}_9_a.py": ALL for n in (101, 102)}, canvas("6.67", "8"))
    assert uploaded(done).decode() == f'{HEADER}S101,101,A,"10.00"\n'
    assert attention(done).keys() == {("grade replaced", "101"), ("not filled in", "102")}


def test_the_option_replaces_a_tas_grade(course):
    done = grade_export(course, {"s101_101_9_a.py": ALL}, canvas("B+"), "--replace-grades")
    assert attention(done) == {("grade replaced", "101"): "B+ became 10.00"}
