"""Folders, zips of folders, git clones, and tables that no LMS wrote."""

import zipfile

import pytest

from grader.errors import GraderError
from tests.courses import notebook, read_run, run
from tests.lms.exports import (
    ALL,
    CODE,
    NUMBER,
    course_with,
    files_in,
    filled,
    grade_export,
    lines_in,
    notices_in,
    plan_of,
    put,
    uploaded,
    zip_bytes,
)
from tests.staff.classroom import receive

CLASS = {"ann.py": CODE, "ann.yaml": "third: 0.333", "bob/src/a.py": ALL, "Кира.py": NUMBER}


@pytest.mark.parametrize("enclosing", ["", "class/", "./", "2027\\class\\"])
def test_a_zipped_folder_is_the_folder(course, enclosing):
    files = {enclosing + name: text for name, text in CLASS.items()}
    files |= {"__MACOSX/._ann.py": "x", f"{enclosing}bob/env/pyvenv.cfg": ""}
    files |= {f"{enclosing}bob/env/bin/tool.py": "x"}
    assert files_in(plan_of(course, files)) == files_in(plan_of(course, CLASS, name="class"))


@pytest.mark.parametrize(
    "files",
    [
        {"work.py": CODE, "answers.yaml": "third: 1"},
        {"hw/work.ipynb": "{}", "hw/data/x.csv": "1"},
        {"demo.py": CODE, "mine.py": NUMBER},
        {"a.py": CODE, "b.py": NUMBER, "grader-submission.json": "{}"},
    ],
)
def test_one_students_zip(course, files):
    assert list(plan_of(course, files, name="ann.zip").candidates) == ["ann"]


def test_the_format_can_be_given(course):
    files = {"lab_1_2_ann.py": ALL, "lab_1_3_bob.py": ALL}
    assert list(plan_of(course, files, format="folder").candidates) == [n[:-3] for n in files]
    assert list(plan_of(course, CLASS, format="single").candidates) == ["export"]


def test_entries_that_lead_outside_are_listed(course):
    plan = plan_of(course, CLASS | {"../up.py": ALL, "/root.py": ALL})
    assert notices_in(plan) == {("UNMATCHED", "../up.py"), ("UNMATCHED", "/root.py")}
    assert len(plan.candidates) == 3


def test_a_cut_off_download_is_named(course):
    (course / "export.zip").write_bytes(zip_bytes(CLASS)[:-40])
    process = run("grade", "export.zip", cwd=course)
    assert (process.returncode, "not a whole zip file" in process.stderr) == (2, True)


def test_names_in_utf8_without_the_flag(course, monkeypatch):
    def unflagged(info):
        return info.filename.encode(), info.flag_bits

    monkeypatch.setattr(zipfile.ZipInfo, "_encodeFilenameFlags", unflagged)
    assert files_in(plan_of(course, CLASS))["Кира"] == {"Кира.py": NUMBER.encode()}


CLONES = {
    f"lab-1-{login}/{name}": text
    for login, work in {"t-marsh": ALL, "team-a": CODE}.items()
    for name, text in {".git/HEAD": "ref", "lab.py": work}.items()
}
CLASSROOM = (
    '"assignment_name","github_username","roster_identifier","student_repository_name",'
    '"points_awarded","points_available","group_name"\n'
    '"Lab 1","t-marsh","Tilda Marsh","lab-1-t-marsh","§","0",""\n'
    '"Lab 1","bk","Bence Kővári","lab-1-team-a","§","0","Team A"\n'
    '"Lab 1","vo","Вера Орлова","lab-1-team-a","§","0","Team A"\n'
)


def test_clones_to_the_classroom_grade_file(course):
    done = grade_export(course, CLONES, filled(CLASSROOM, *"000"), name="lab-1-submissions")
    assert uploaded(done) == filled(CLASSROOM, "3.00", "2.00", "2.00").encode()
    assert list(done.students) == ["t-marsh", "team-a"]


def test_clones_are_found_on_the_roster_by_login(tmp_path):
    plan = plan_of(course_with(tmp_path, roster="id,github\ns1,T-Marsh\n"), CLONES, name="clones")
    assert plan.candidates["lab-1-t-marsh"].attempts[-1].variant_id == "s1"
    assert notices_in(plan) == {("UNMATCHED", "lab-1-team-a")}


def test_any_table_with_ids_needs_its_maximum(course):
    table = "Email,ID,Homework\na@example.com,ann,§\n,bob,§\n,Кира,§\n"
    process = run("grade", *put(course, CLASS, filled(table)), cwd=course)
    assert (process.returncode, "--out-of" in process.stderr) == (2, True)
    done = grade_export(course, CLASS, filled(table), "--out-of", "100")
    assert uploaded(done) == filled(table, "100.00", "100.00", "33.33").encode()


def test_a_folder_reaches_an_lms_gradebook_through_the_roster(tmp_path):
    course = course_with(tmp_path, roster="id,login\nann,a1\nbob,b2\nКира,k3\n")
    table = "Student,ID,SIS Login ID,Section,Lab (1)\nB,11,b2,A,\nA,12,a1,A,\nK,13,k3,A,\n"
    assert lines_in(plan_of(course, CLASS, table)) == {"ann": [3], "bob": [2], "Кира": [4]}


def test_a_file_that_is_no_gradebook_is_named(course):
    with pytest.raises(GraderError, match="Its header has: who, name, lab"):
        plan_of(course, CLASS, "Grades for spring,,\nwho,name,lab\nann,,\n")


def test_the_servers_submissions_reach_a_gradebook(tmp_path):
    late = "deadline: 2027-03-04 23:59 UTC, late: {penalty_percent: 50}"
    course = course_with(tmp_path, late, roster="id,email\nann,a@example.com\n")
    receive(course, "ann", 1, "2027-03-05T08:00:00+00:00", zip_bytes({"work.ipynb": notebook(ALL)}))
    table = "Username,Email,Homework Points Grade <Numeric MaxPoints:8>,End-of-Line Indicator\n"
    (course / "d2l.csv").write_text(filled(table := table + "#a1,a@example.com,§,#\n"))
    process = run("grade", ".grader/server", "--gradebook", "d2l.csv", "--notebooks", cwd=course)
    assert uploaded(read_run(process, course / "out")).endswith(b"\n#a1,4.00,#\n")
    assert "late penalty 1.5" in (course / "out/notebooks/ann.html").read_text()
