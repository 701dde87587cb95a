"""Rosters and gradebooks as spreadsheets save them."""

import csv
import io
import re
from decimal import Decimal

import pandas
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course.roster import Student, load_roster
from grader.errors import GraderError
from grader.lms.recognise import read_gradebook
from grader.lms.sheet import Column, GradeSheet, choose_column, read_decimal
from grader.lms.upload import start_upload
from grader.results import PartResult, StudentResult, Verdict
from grader.spreadsheet import Spreadsheet
from tests.lms import test_blackboard, test_brightspace, test_canvas, test_gradescope, test_moodle
from tests.lms.exports import after_import, filled, lines_in, plan_of


def rows_of(text, separator=","):
    return list(csv.reader(io.StringIO(text.lstrip("\ufeff"), newline=""), delimiter=separator))


def saved(rows, encoding="utf-8", before="", **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows(rows)
    return (before + stream.getvalue()).encode(encoding, errors="replace")


def as_numbers(cell):
    """0042 becomes 42, and 10.00 becomes 10."""
    number = cell.replace(",", ".")
    return f"{float(number):.12g}".replace(".", ",") if number.replace(".", "").isdigit() else cell


def workbook(kind, sheets):
    """As a spreadsheet saves it: whatever looks like a number has become one."""
    stream = io.BytesIO()
    with pandas.ExcelWriter(stream, engine={"xlsx": "openpyxl", "ods": "odf"}[kind]) as book:
        for name, rows in sheets.items():
            cells = [
                [float(c) if re.fullmatch(r"\d+(\.\d+)?", str(c)) else c for c in row]
                for row in rows
            ]
            width = max(map(len, cells), default=0)
            cells = [[*row, *[None] * (width - len(row))] for row in cells]
            pandas.DataFrame(cells, dtype=object).to_excel(
                book, sheet_name=name, header=False, index=False
            )
    return stream.getvalue()


RESAVED = {
    "Excel UTF-8": lambda rows: saved(rows, "utf-8-sig"),
    "semicolons": lambda rows: saved([map(as_numbers, row) for row in rows], delimiter=";"),
    "sep hint": lambda rows: saved(rows, before="sep=;\r\n", delimiter=";"),
    "Unicode text": lambda rows: saved(rows, "utf-16", delimiter="\t"),
    "old Mac": lambda rows: saved(rows, lineterminator="\r"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "title": lambda rows: saved([["Spring, 2027"], ["Course", "Math"], [], *rows], delimiter=";"),
    "typed title": lambda rows: saved(rows, before='"Linear" algebra; as of 4 May\n\n'),
    "xlsx": lambda rows: workbook("xlsx", {"Notes": [["Ask Ann"]], "Class": [["Spring"], *rows]}),
    "ods": lambda rows: workbook("ods", {"Class": [[], *rows]}),
    "empty edges": lambda rows: saved([[*row, "", ""] for row in [*rows, [""], []]]),
}
SYSTEMS = {
    "Canvas": (test_canvas.FILES, rows_of(filled(test_canvas.GRADES)), "Homework", 10),
    "Moodle": (test_moodle.FILES, rows_of(filled(test_moodle.worksheet("hu"))), "", 10),
    "Moodle de": (test_moodle.FILES, rows_of(filled(test_moodle.worksheet("de"))), "", 10),
    "Blackboard": (
        test_blackboard.FILES,
        rows_of(filled(test_blackboard.GRADES), "\t"),
        "Lab_1",
        15,
    ),
    "Brightspace": (test_brightspace.FILES, rows_of(filled(test_brightspace.GRADES)), "Lab 1", 6),
    "Gradescope": (test_gradescope.FILES, rows_of(filled(test_gradescope.GRADES)), "Homework", 30),
}
HALF = StudentResult("x", {"a": PartResult("demo", Verdict.PARTIAL, 1, 2)})


def fill_half_marks(course, files, content, column):
    plan = plan_of(course, files, content)
    sheet = read_gradebook(course / "grades.csv")
    upload = start_upload(sheet, choose_column(sheet, column, "", []), 2, None, False)
    for candidate in plan.candidates.values():
        upload.enter(HALF, candidate.match.seats)
    (course / "upload.csv").write_bytes(upload.content())
    after = Spreadsheet(course / "upload.csv")
    assert after.separator == sheet.table.separator
    (course / "after.csv").write_bytes(after_import(course / "grades.csv", course / "upload.csv"))
    after = Spreadsheet(course / "after.csv")
    return {
        (number, index): read_decimal(new[index])
        for number, (old, new) in enumerate(zip(sheet.table.rows, after.rows, strict=True))
        for index in range(len(after.titles))
        if old[index] != new[index]
    }


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_resaved_gradebook_gets_the_same_grades(course, system):
    files, rows, column, maximum = SYSTEMS[system]
    clean = fill_half_marks(course, files, saved(rows), column)
    assert set(clean.values()) == {Decimal(maximum) / 2}
    for how, resave in RESAVED.items():
        assert fill_half_marks(course, files, resave(rows), column) == clean, how


@pytest.mark.parametrize(("language", "encoding"), [("hu", "cp1250"), ("ru", "cp1251")])
def test_a_worksheet_in_a_windows_code_page(course, language, encoding):
    rows = rows_of(filled(test_moodle.worksheet(language)))
    content = saved(rows, encoding, delimiter=";")
    assert len(fill_half_marks(course, test_moodle.FILES, content, "")) == 4
    without_comments = [row[:-1] for row in rows]
    expected = saved(without_comments, encoding, delimiter=";").replace(b"Done;;", b"Done;5,00;")
    assert (course / "upload.csv").read_bytes() == expected


def test_a_worksheet_sorted_in_a_spreadsheet(course):
    header, *rows = rows_of(filled(test_moodle.worksheet("ru")))
    plan = plan_of(course, test_moodle.FILES, saved([header, *rows[::-1]]))
    assert lines_in(plan) == {"1": [5], "2": [4], "3": [3], "4": [2]}


@pytest.mark.parametrize("how", RESAVED)
def test_a_resaved_roster_finds_the_same_students(tmp_path, how):
    rows = [["Name", "ID ", "E-mail", "Neptun"], ["Kővári, Bence", "0042", "b@example.com", "AB1"]]
    (tmp_path / "roster.csv").write_bytes(RESAVED[how](rows))
    roster = load_roster(tmp_path)
    [student] = roster
    assert student == Student(student.id, "Kővári, Bence", "b@example.com", "", ("AB1",))
    assert all(roster.find(one) is student for one in ("0042", "42", "ab1", "B@example.com"))


def test_an_alias_that_students_share_identifies_nobody(tmp_path):
    (tmp_path / "roster.csv").write_text("id,section\na,1\nb,1\nc,a\n")
    assert (roster := load_roster(tmp_path)).find("1") is None
    assert roster.find("a").id == "a"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("id\n1.23457E+11\n", "line 2: A spreadsheet rounded"),
        ("id,name\nann,A\nANN,B\n", "line 3: The id ANN is already on line 2"),
        ("id,name\n,Ann\n", "line 2: The id is empty"),
        ("id,name\ns1,Marsh, Tilda\n", "line 2: It has more cells"),
        ('id,name\ns1,"Tilda\ns2,Bob\n', "line 2: a quotation mark"),
        ("id,language\ns1,Hungarian\n", "not a language code"),
        ("login,name\ns1,A\n", "needs a column called id"),
        ("PK\x03\x04", "not a whole workbook"),
        ("", "is empty"),
    ],
)
def test_a_faulty_roster_names_the_cause(tmp_path, content, cause):
    (tmp_path / "roster.csv").write_text(content)
    with pytest.raises(GraderError, match=cause):
        load_roster(tmp_path)


CELLS = st.text(' ,;"\r\nőЖa1\t', max_size=5)


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.tuples(CELLS, CELLS), min_size=1, max_size=4), CELLS, st.sampled_from(",;\t"))
def test_an_edit_changes_one_cell(tmp_path_factory, cells, new, separator):
    path = tmp_path_factory.getbasetemp() / "edited.csv"
    rows = [["a", "b", "c"], *([first, second, "x"] for first, second in cells)]
    path.write_bytes(saved(rows, delimiter=separator))
    table = Spreadsheet(path)
    assert table.edited({}) == path.read_bytes()
    rows[-1][1] = new
    assert rows_of(table.edited({table.rows[-1]: {1: new}}).decode(), separator) == rows


@pytest.mark.parametrize(
    ("titles", "wanted", "title", "chosen"),
    [
        (["Lab 1", "Lab 11"], "", "lab-1", 0),
        (["Lab 1.1", "Lab 11"], "Lab 11", "", 1),
        (["Lab", "Lab"], "901", "", 1),
        (["Essay"], "Essay", "", 0),
        (["Essay"], "", "", None),
        (["Essay 1"], "", "Lab 1", None),
        (["Section"], "", "", None),
        (["Final grade"], "", "", None),
        (["Total Score"], "", "Lab 1", 0),
        (["Оценка"], "", "", 0),
        (["Lab 1: Sorting"], "", "Lab 1", 0),
        (["Assignment: Homework 3 (Real)"], "", "", 0),
        (["Homework 4"], "", "", None),
        (["Lab", "Lab"], "Lab", "", None),
        (["Lab 2"], "", "Lab 1", None),
        (["Lab 1", "Lab 2"], "Lab", "", None),
    ],
)
def test_choosing_the_column(tmp_path, titles, wanted, title, chosen):
    columns = [Column(n, text, "1", f"90{n}") for n, text in enumerate(titles)]
    (tmp_path / "t.csv").write_text(",".join(map(str, columns)))
    sheet = GradeSheet("", Spreadsheet(tmp_path / "t.csv"), [], columns)
    if chosen is None:
        with pytest.raises(GraderError, match=r"(?s)--column.*\(900\)"):
            choose_column(sheet, wanted, title, ["Homework", "hw3"])
    else:
        assert choose_column(sheet, wanted, title, ["Homework", "hw3"]).index == chosen


def test_a_worksheet_with_moved_columns_keeps_its_maximum(course):
    rows = [row[::-1] for row in rows_of(filled(test_moodle.worksheet("en")))]
    changes = fill_half_marks(course, test_moodle.FILES, saved(rows), "")
    assert changes == {(row, 5): 5 for row in range(4)}


def test_a_roster_in_a_code_page_is_read_unless_an_id_could_change(tmp_path):
    (tmp_path / "roster.csv").write_bytes("id;name\r\ns1;Kővári Bence\r\n".encode("cp1250"))
    assert [student.id for student in load_roster(tmp_path)] == ["s1"]
    (tmp_path / "roster.csv").write_bytes("id;name\r\nkővári;Bence\r\n".encode("cp1250"))
    with pytest.raises(GraderError, match="CSV UTF-8"):
        load_roster(tmp_path)
