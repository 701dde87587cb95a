import pytest

from grader.errors import GraderError
from tests.courses import run
from tests.lms.exports import (
    ALL,
    CODE,
    NUMBER,
    PDF,
    attention,
    course_with,
    files_in,
    filled,
    grade_export,
    imported,
    lines_in,
    notices_in,
    plan_of,
    put,
    returned,
)

GRADES = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (5500),Homework (5501),Current Score\n"
    ",,,,,,Manual Posting,\n"
    "    Points Possible,,,,,5.00,10.00,(read only)\n"
    '"Marsh, Tilda",40211,0042,tmarsh,A,4.50,§,90.00\n'
    '"Kővári, Bence",40212,0043,bkovari,A,,§,\n'
    '"Орлова, Вера",40215,0044,vorlova,A,1.00,§,20.00\n'
    '"Marsh, Tilda",40216,0045,tmarsh2,B,,§,\n'
    '"Held, Hal",40217,0046,hheld,B,,6.00,\n'
    '"Absent, Nora",40218,0047,nabsent,B,,2.00,\n'
    '"Excused, Eve",40219,0048,eexcused,B,,EX,\n'
    '"Student, Test",40999,,abc123,A,,,\n'
)
FILES = {
    "marshtilda_40211_9913377_lab1.py": "from helper import largest\nthird = 0.333\n",
    "marshtilda_40211_9913378_helper-2.py": CODE,
    "kőváribence_LATE_40212_9913401_lab 1 (2).py": CODE,
    "орловавера_40215_text.html": "<h1>Homework: Вера</h1><div><p>third: 0,333</p></div>",
    "marshtilda_40216_9913402_lab1.py": "third = 5\n",
    "heldhal_40217_9913403_lab1.pdf": PDF,
    "excusedeve_40219_9913404_lab1.py": ALL,
}


def test_download_to_gradebook(course):
    done = grade_export(course, FILES, filled(GRADES))
    assert imported(done) == filled(GRADES, "10.00", "6.67", "3.33", "0.00").encode()
    assert done.students["40211"]["name"] == "Marsh, Tilda"
    assert attention(done).keys() == {
        ("held back", "40217"),
        ("not filled in", "40219"),
        ("worth a look", "40215"),
        ("no submission", "40218"),
    }
    pages = returned(done)
    assert pages["kőváribence_LATE_40212_9913401_feedback.html"] == done.page("40212")
    assert [name.split("_")[-3] for name in pages] == ["40211", "40212", "40216", "40219"]


def test_unpacked_with_strays_and_decimal_commas(course):
    grades = (
        "\ufeffStudent;ID;Section;Homework (1)\r\n    Points Possible;;;7,50\r\n"
        "Marsh, Tilda;40211;A;§\r\nOld, Otto;40213;A;1,00\r\n"
    )
    files = {
        "marshtilda_40211_9913377_a.py": CODE,
        "oldotto_40213_9913378_a.py": ALL,
        "gonegus_40300_9913379_a.py": ALL,
        "notes.txt": "mine",
    }
    done = grade_export(course, files, filled(grades), name="unpacked", status=1)
    assert imported(done) == filled(grades, "5,00").encode()
    assert attention(done) == {
        ("belongs to no student", "40300"): "it has no row in grades.csv",
        ("belongs to no student", "notes.txt"): "its name does not say whose it is",
        (
            "not filled in",
            "40213",
        ): "the cell has 1,00, which the grader did not put there for this work; --replace-grades makes it 7,50",
    }


@pytest.mark.parametrize(
    ("name", "user", "file"),
    [
        ("LATE_anon_x7Kq2_9913455_lab1.py", "x7Kq2", "lab1.py"),
        ("3_40214_9913460_lab1.py", "40214", "lab1.py"),
        ("team_3_40214_9913460_lab1.py", "40214", "lab1.py"),
        ("marsh-lee_late_40211_9913377_2027_03_lab.py", "40211", "2027_03_lab.py"),
        ("marsh_40211_9913377_40212_9913401_x.py", "40211", "40212_9913401_x.py"),
        ("marsh_40211_9913377_text.html", "40211", "text.html"),
        ("marsh_40211_9913377_lab-1.ipynb", "40211", "lab-1.ipynb"),
        ("marshtilda40211_question_77_9913377_lab1.py", "40211", "lab1.py"),
        ("李明_7_12_lab1.py", "7", "lab1.py"),
    ],
)
def test_file_names(course, name, user, file):
    assert files_in(plan_of(course, {name: NUMBER})) == {user: {file: NUMBER.encode()}}


def test_a_group_is_filled_in_through_the_roster(course):
    files = {"team3_40211_9913377_lab1.py": ALL}
    plan = plan_of(course, files, filled(GRADES))
    assert lines_in(plan) == {"40211": [4]}
    assert ("CHECK", "40211") in notices_in(plan)
    course_with(course, roster="id,group\ntmarsh,Team 3\nvorlova,Team 3\nbkovari,Team 4\n")
    plan = plan_of(course, files, filled(GRADES))
    assert lines_in(plan) == {"40211": [4, 6]}
    assert ("CHECK", "40211") not in notices_in(plan)


def test_an_unclear_column_stops_and_names_the_candidates(course):
    arguments = put(course, FILES, filled(GRADES).replace("Homework", "Lab 1"))
    process = run("grade", *arguments, cwd=course)
    assert process.returncode == 2
    assert "Quiz (5500)\n  Lab 1 (5501)" in process.stderr
    assert not (course / "out").exists()


def test_another_assignments_column_is_filled_only_when_named(course):
    table = "Student,ID,Section,Essay (7)\nPoints Possible,,,30\nTilda Marsh,40211,A,§\n"
    files = {name: content for name, content in FILES.items() if "_40211_" in name}
    arguments = put(course, files, filled(table))
    process = run("grade", *arguments, cwd=course)
    assert process.returncode == 2 and not (course / "out").exists()
    assert "--column" in process.stderr and "Essay (7)" in process.stderr
    assert run("grade", *arguments, "--column", "Essay", cwd=course).returncode == 0
    assert (course / "out/upload.csv").read_text().endswith("\nTilda Marsh,40211,A,30.00\n")


def test_a_student_with_two_rows_stops(course):
    with pytest.raises(GraderError, match=r"40211.*line 4.* or .*line 12"):
        plan_of(course, FILES, filled(GRADES) + '"Marsh, Tilda",40211,,,B,,,\n')


def test_late_without_a_time_is_held_until_staff_give_one(tmp_path):
    course = course_with(tmp_path, "deadline: 2027-03-04 23:59 UTC, late: {penalty_percent: 25}")
    files = {name: FILES[name] for name in list(FILES)[:3]}
    done = grade_export(course, files, filled(GRADES))
    assert imported(done) == filled(GRADES, "10.00", "", "", "").encode()
    assert "Canvas marks it late" in attention(done)["held back", "40212"]
    assert "No reliable time for 2 submissions" in done.process.stdout
    (course / "times.csv").write_text("id,submitted_at\nbkovari,2027-03-06 08:00 +01:00\n")
    done = grade_export(course, files, filled(GRADES), "--times", "times.csv")
    assert imported(done) == filled(GRADES, "10.00", "3.33", "", "").encode()
