"""Rosters, gradebooks and times that were saved as .xlsx or .ods."""

import io
from datetime import datetime

import openpyxl
import pytest

from grader.course.roster import load_roster, roster_file
from grader.errors import GraderError
from grader.lms.recognise import read_gradebook
from tests.courses import read_run, run, write
from tests.lms import test_moodle
from tests.lms.exports import ALL, course_with, filled, put, uploaded, zip_bytes
from tests.lms.test_spreadsheets import rows_of, workbook


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_run_on_workbooks_with_titles(tmp_path, kind):
    course = course_with(tmp_path, "deadline: 2027-03-04 23:59 UTC, late: {penalty_percent: 50}")
    tables = {
        "roster": "id,login\n0042,bk\n",
        "times": "ID,Submitted at\n0042,2027-03-05 08:00 UTC\n",
        "grades": "Student,ID,SIS Login ID,Section,Homework (1)\nPoints Possible,,,,7.5\nKővári,40212,bk,A,\n",
    }
    write(
        course,
        {
            f"{name}.{kind}": workbook(kind, {"One": [["Spring"], [], *rows_of(text)]})
            for name, text in tables.items()
        },
    )
    options = ["--gradebook", f"grades.{kind}", "--times", f"times.{kind}"]
    process = run("grade", *put(course, {"0042.py": ALL}, name="class"), *options, cwd=course)
    assert uploaded(read_run(process, course / "out")).decode().splitlines() == [
        "Student,ID,SIS Login ID,Section,Homework (1)",
        "Kővári,40212,bk,A,3.75",
    ]
    assert roster_file(course).name == f"roster.{kind}"


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_dates_that_a_spreadsheet_converted(tmp_path, kind):
    header, *rows = rows_of(filled(test_moodle.worksheet("en")))
    times = [
        datetime(2027, 3, 5, hour, minute) for hour, minute in [(0, 0), (0, 59), (12, 0), (23, 59)]
    ]
    for row, time in zip(rows, times, strict=True):
        row[7] = time
    write(tmp_path, {"sheet": workbook(kind, {"One": [header, *rows]})})
    assert [seat.time for seat in read_gradebook(tmp_path / "sheet").seats] == times


def test_a_hidden_sheet_is_passed_over(tmp_path):
    book = openpyxl.load_workbook(
        io.BytesIO(workbook("xlsx", {"Old": [["id"], ["a"]], "New": [["id"], ["b"]]}))
    )
    book["Old"].sheet_state = "hidden"
    book.save(tmp_path / "roster.xlsx")
    assert [student.id for student in load_roster(tmp_path)] == ["b"]


def test_the_csv_file_comes_first_and_two_workbooks_are_refused(tmp_path):
    write(
        tmp_path,
        {f"roster.{kind}": workbook(kind, {"One": [["id"], ["a"]]}) for kind in ("xlsx", "ods")},
    )
    with pytest.raises(GraderError, match="Keep one roster"):
        load_roster(tmp_path)
    write(tmp_path, {"roster.csv": "id\nb\n"})
    assert [student.id for student in load_roster(tmp_path)] == ["b"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (workbook("xlsx", {"A": [["id"], ["a"]], "B": [["ID"], ["b"]]}), "several sheets: A, B"),
        (
            workbook("xlsx", {"A": [["Title"], ["id"], ["123456789012345678"]]}),
            "line 3: A spreadsheet rounded",
        ),
        (workbook("xlsx", {"A": []}), "is empty"),
        (workbook("xlsx", {"A": [["id"]]})[:900], "not a whole workbook"),
        (zip_bytes({"a.py": ALL}), "not a whole workbook"),
    ],
    ids=["two sheets", "long id", "empty", "cut off", "other zip"],
)
def test_a_faulty_workbook_names_the_cause(tmp_path, content, cause):
    write(tmp_path, {"roster.xlsx": content})
    with pytest.raises(GraderError, match=cause):
        load_roster(tmp_path)
