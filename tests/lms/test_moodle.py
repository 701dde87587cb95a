"""The English, Russian and German layouts are those of Moodle 4.4; the Hungarian is modelled."""

import pytest

from grader.errors import GraderError
from grader.lms.recognise import read_gradebook
from grader.lms.sheet import choose_column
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
    lines_in,
    notices_in,
    plan_of,
    returned,
)

LANGUAGES = {
    "en": (
        'Identifier,"Full name","Email address",Status,{}Grade,"Maximum Grade",'
        '"Grade can be changed","Last modified (submission)","Last modified (grade)",'
        '"Feedback comments"',
        *('"Participant {}"', "10.00,Yes", '"Friday, 5 March 2027, 12:59 AM"', "Group,"),
    ),
    "ru": (
        'Идентификатор,"Полное имя","Адрес электронной почты",Статус,{}Оценка,'
        '"Максимальная оценка","Оценка может быть изменена","Последнее изменение (ответ)",'
        '"Последнее изменение (оценка)","Отзыв в виде комментария"',
        *("Участник{}", '"10,00",Да', '"пятница, 5 марта 2027, 00:59"', "Группы,"),
    ),
    "hu": (
        'Azonosító,"Teljes név","E-mail cím",Állapot,{}Pont,"Maximális pont",'
        '"A pont módosítható","Utolsó módosítás (leadás)","Utolsó módosítás (pont)",'
        '"Visszajelző megjegyzések"',
        *("Résztvevő{}", '"10,00",Igen', '"2027. március 5., péntek, 00:59"', "Csoport,"),
    ),
    "de": (
        'ID,"Vollständiger Name",E-Mail-Adresse,Status,{}Bewertung,Bestwertung,'
        '"Bewertung kann geändert werden","Zuletzt geändert (Abgabe)",'
        '"Zuletzt geändert (Bewertung)","Feedback als Kommentar"',
        *("Teilnehmer/in{}", '"10,00",Ja', '"Freitag, 5. März 2027, 00:59"', "Gruppe,"),
    ),
}
PEOPLE = {
    1: ("Kővári Bence", "Team_3: A/B"),
    2: ("Вера Орлова", "Команда 2"),
    3: ("Tilda Marsh", "Команда 2"),
    4: ("Tilda Marsh", "Default group"),
}
FILES = {
    "Kővári Bence_1_assignsubmission_file/src/lab_1.py": ALL,
    "Вера Орлова_2_assignsubmission_file_/lab1.py": CODE,
    "Вера Орлова_2_assignsubmission_onlinetext_/onlinetext.html": "<p>third: 0,333</p>",
    "Tilda Marsh_3_assignsubmission_file_lab_1.py": CODE,
    "Tilda Marsh_4_assignsubmission_onlinetext_onlinetext.html": f"<pre>{NUMBER}</pre>",
}


def worksheet(language, teams=False):
    header, identifier, maximum, date, group = LANGUAGES[language]
    rows = [
        f'{identifier.format(n)},"{name}",s{n}@example.com,Done,{f"{team}," * teams}§,'
        f"{maximum},{date},-,"
        for n, (name, team) in PEOPLE.items()
    ]
    return "\ufeff" + "\n".join([header.format(group * teams), *rows, ""])


@pytest.mark.parametrize("language", ["en", "ru", "hu"])
def test_download_to_worksheet(course, language):
    done = grade_export(course, FILES, filled(sheet := worksheet(language)))
    grades = ["10.00", "10.00", "6.67", "3.33"]
    if language != "en":
        grades = [f'"{grade.replace(".", ",")}"' for grade in grades]
    assert imported(done) == filled(sheet, *grades).encode()
    page = returned(done)["Tilda Marsh_3_assignsubmission_file_feedback.html"]
    assert page == done.page("3")


@pytest.mark.parametrize("language", LANGUAGES)
def test_columns_and_times_in_any_language(tmp_path, language):
    course = course_with(tmp_path, top="lms_timezone: Europe/Budapest")
    plan = plan_of(course, FILES, filled(worksheet(language)))
    assert lines_in(plan) == {"1": [2], "2": [3], "3": [4], "4": [5]}
    assert plan.candidates["1"].attempts[-1].submitted_at == "2027-03-05T00:59:00+01:00"
    assert choose_column(read_gradebook(course / "grades.csv"), "", "", []).index == 4


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_group_id_is_never_taken_for_a_participant_id(course, language):
    files = {
        "Team 3 AB_2_assignsubmission_file/lab1.py": ALL,
        "Команда 2_1_assignsubmission_file/lab1.py": CODE,
        "Default group_assignsubmission_file/lab1.py": NUMBER,
        "Dissolved_4_assignsubmission_file/lab1.py": NUMBER,
    }
    plan = plan_of(course, files, filled(worksheet(language, teams=True)))
    assert lines_in(plan) == {"2": [2], "1": [3, 4], "Default group": [5], "4": []}
    assert notices_in(plan) == {("UNMATCHED", "4")}


def test_older_team_downloads_repeat_the_files_for_each_member(course):
    members = ("Вера Орлова_2", "Tilda Marsh_3")
    files = {f"Команда 2-{who}_assignsubmission_file_lab1.py": ALL for who in members}
    course_with(course, roster="id,group\ns2@example.com,Команда 2\ns3@example.com,Команда 2\n")
    plan = plan_of(course, files, filled(worksheet("ru", teams=True)))
    assert lines_in(plan) == {"2": [3], "3": [4]}


def test_anonymous_marking(course):
    sheet = (
        "Идентификатор,Статус,Оценка,Максимальная оценка,Оценка может быть изменена,"
        "Последнее изменение (ответ),Последнее изменение (оценка)\n"
        'Участник9,Нет ответа,,"10,00",Да,-,-\nУчастник10,Черновик,,"10,00",Да,-,-\n'
    )
    plan = plan_of(course, {"Участник_10_assignsubmission_file/a.py": ALL}, sheet)
    assert lines_in(plan) == {"10": [3]}
    assert notices_in(plan) == {("CHECK", "10"), ("NO_SUBMISSION", "9")}


def test_another_assignments_worksheet_is_refused(course):
    files = {"Tilda Marsh_1_assignsubmission_file/a.py": ALL}  # 1 is Bence in this worksheet
    with pytest.raises(GraderError, match="None of the 1 submissions has a row"):
        plan_of(course, files, filled(worksheet("en")))


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_scale_is_refused(course, language):
    sheet = filled(worksheet(language)).replace("10.00", "Fail Pass").replace("10,00", "Fail Pass")
    (course / "grades.csv").write_text(sheet)
    with pytest.raises(GraderError, match="graded on a scale"):
        choose_column(read_gradebook(course / "grades.csv"), "", "", [])


def test_a_remark_in_the_text_box_is_no_answer(course):
    files = {
        "A_1_assignsubmission_file/a.py": ALL,
        "A_1_assignsubmission_onlinetext/onlinetext.html": "<p>Sorry it is late!</p>",
    }
    assert files_in(plan_of(course, files)) == {"1": {"a.py": ALL.encode()}}


def test_comments_locks_and_regrades(course):
    lines = filled(worksheet("en"), "", "", "", "").splitlines(keepends=True)
    lines[2] = lines[2].replace(",-,", ",-,See me.")
    lines[3] = lines[3].replace("Yes", "No")
    lines[4] = lines[4].replace(",-,", ',"Friday, 5 March 2027, 9:00 AM",Autograder: old')
    done = grade_export(course, FILES, "".join(lines), "--comments")
    after = imported(done).decode().splitlines(keepends=True)
    assert after[1].endswith(',-,"Autograder: largest 2/2, third 1/1."\n')
    assert after[2] == lines[2].replace("Done,,", "Done,10.00,")
    assert after[3] == lines[3]
    assert after[4].endswith('AM","Autograder: largest 0/2 (missing), third 1/1."\n')
    assert attention(done)["not filled in", "3"] == "the grade is locked"
    assert "Allow updating records" in done.process.stdout


def test_the_worksheets_times_are_not_given_to_work_from_elsewhere(tmp_path):
    course = course_with(tmp_path, top="lms_timezone: UTC")
    plan = plan_of(course, {"s1@example.com/a.py": ALL}, filled(worksheet("en")), name="class")
    assert lines_in(plan) == {"s1@example.com": [2]}
    assert plan.candidates["s1@example.com"].attempts[-1].submitted_at == ""
