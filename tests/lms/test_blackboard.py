import pytest

from grader.errors import GraderError
from tests.lms.exports import (
    ALL,
    CODE,
    NUMBER,
    attention,
    course_with,
    files_in,
    filled,
    grade_export,
    imported,
    plan_of,
)

NO_TEXT = "There is no student submission text data for this assignment."
GRADES = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t'
    '"Total [Total Pts: up to 25 Score] |409500"\t"Lab_1 [Total Pts: 15 Score] |409581"\t'
    '"Lab_2 [Total Pts: 10 Score] |409582"\r\n'
    '"Marsh"\t"Tilda"\t"t_marsh"\t"0042"\t"1.00"\t"§"\t"1.00"\r\n'
    '"Kővári"\t"Bence"\t"bkovari"\t"0043"\t""\t"§"\t""\r\n'
    '"Орлова"\t"Вера"\t"vorlova"\t"0044"\t""\t"§"\t"Needs Grading"\r\n'
)


def attempt(name, username, time, files, typed=NO_TEXT, title="Lab_1"):
    stem = f"{title}_{username}_attempt_2027-03-{time}"
    stored = {own: f"{stem}_{own.encode('ascii', 'ignore').decode()}" for own in files}
    listed = "".join(f"\tOriginal filename: {k}\n\tFilename: {v}\n\n" for k, v in stored.items())
    receipt = (
        f"Name: {name} ({username})\nAssignment: {title}\nDate Submitted: Thursday\n"
        f"Current Grade: Needs Grading\n\nSubmission Field:\n{typed}\n\nComments:\n"
        f"There are no student comments for this assignment.\n\nFiles:\n{listed}"
    )
    return {f"{stem}.txt": receipt.replace("\n", "\r\n")} | {stored[k]: files[k] for k in files}


FILES = {
    **attempt("Tilda Marsh", "t_marsh", "04-10-00-00", {"a.py": CODE, "b.py": NUMBER}),
    **attempt("Tilda Marsh", "t_marsh", "05-09-30-00", {"a.py": CODE}),
    **attempt("Bence Kővári", "bkovari", "04-21-02-38", {"megoldás.py": ALL}),
    **attempt("Вера Орлова", "vorlova", "04-23-59-59", {}, typed=CODE),
}
LATE = "deadline: 2027-03-04 23:59 Europe/Budapest, late: {penalty_percent: 50, attempt: %s}"


def test_download_to_grade_center(course):
    exported = filled(GRADES, "Needs Grading", "", "").encode("utf-16")
    done = grade_export(course, FILES, exported)
    assert imported(done) == filled(GRADES, "10.00", "15.00", "10.00").encode("utf-16")
    assert done.part("bkovari", "third")["file"] == "megoldás.py"
    assert attention(done).keys() == {("worth a look", "t_marsh")}  # b.py is not mixed in
    assert not (done.out / "feedback.zip").exists()


def test_the_best_attempt_is_best_after_its_penalty(tmp_path):
    course = course_with(tmp_path, LATE % "best", "lms_timezone: Europe/Budapest")
    files = {
        **attempt("Tilda Marsh", "t_marsh", "04-10-00-00", {"a.py": CODE}),
        **attempt("Tilda Marsh", "t_marsh", "05-09-30-00", {"a.py": ALL}),
        **attempt("Bence Kővári", "bkovari", "04-10-00-00", {"a.py": NUMBER}),
        **attempt("Bence Kővári", "bkovari", "05-09-30-00", {"a.py": ALL}),
        **attempt("Bence Kővári", "bkovari", "05-09-31-00", {"a.py": CODE}),
    }
    done = grade_export(course, files, filled(GRADES))
    assert imported(done) == filled(GRADES, "10.00", "7.50", "").encode()


def test_a_late_policy_needs_the_zone(tmp_path):
    with pytest.raises(GraderError, match="lms_timezone"):
        plan_of(course_with(tmp_path, LATE % "last"), FILES)


def test_a_translated_receipt(course):
    stem = "Taak_s01_poging_2027-03-04-10-00-00"
    receipt = (
        "Naam: Jan Smit (s01)\nOpdracht: Taak\n\nInzendingsveld:\n<p>third: 0.333</p>\n\n"
        f"Opmerkingen:\nGeen.\n\nBestanden:\n\tOrigineel: é.py\n\tBestandsnaam: {stem}_e9.py\n"
    )
    assert files_in(plan_of(course, {f"{stem}.txt": receipt, f"{stem}_e9.py": CODE})) == {
        "s01": {"é.py": CODE.encode(), "online_answers.yaml": b"third: 0.333\n"}
    }


def test_two_assignments_in_one_download_stop(course):
    other = attempt("Tilda Marsh", "t_marsh", "09-10-00-00", {"a.py": ALL}, title="Lab_2")
    with pytest.raises(GraderError, match="mixes assignments: Lab_1, Lab_2"):
        plan_of(course, FILES | other)
