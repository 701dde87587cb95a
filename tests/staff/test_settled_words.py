"""What a student reads once staff have marked a part that waited for them."""

import re

import pytest
from bs4 import BeautifulSoup

from grader.gradebook.settled import SETTLED
from grader.messages import Message, amount, plural, show
from grader.messages.extract import extract, placeholders
from grader.messages.update import PACKAGE
from tests.courses import grade, make_course, run

SPEC = """
    title: Demo
    parts:
      - {name: third, type: number, decimals: 3, points: 1.5}
      - {name: half, type: number, decimals: 1, points: 1}
      - {name: why, type: written, points: 3}
"""
REFERENCE = """
    from grader import hint

    third, half = 1 / 3, 0.5
    hint("why", "Think of the determinant.")
"""
CLASS = {
    "ann.py": "third = 0.333\nhalf = 0.5\nwhy = 'They cross.'",
    "bob.py": "half = 0.7\n\n<<<<<<< HEAD\nthird = 1\n=======\nthird = 2\n>>>>>>> other\n",
}
# These are about a whole submission, or about a mark that no longer counts.
NEVER_BESIDE_A_MARK = re.compile(r"again|still have to|(?i:tell|ask) the staff|for staff to mark")


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path, SPEC, REFERENCE)


def test_every_promise_of_a_look_by_staff_has_its_settled_form():
    templates = {one.template for one in extract(PACKAGE)[0]}
    promises = {
        one
        for one in templates
        if re.search(r"(?i)staff (will|must)|wait for .*staff", one)
        and not NEVER_BESIDE_A_MARK.search(one)
    }
    assert promises == SETTLED.keys()
    for template, settled in SETTLED.items():
        assert not settled or placeholders(settled.id.template) <= placeholders(template)


def test_a_written_part_gets_its_hint_only_once_it_has_lost_points(course):
    assert "determinant" not in grade(course, CLASS).page("ann")
    marked = run("mark", "ann", "why", "1.5", "--comment", "Why?", cwd=course)
    assert marked.returncode == 0, marked.stderr
    page = BeautifulSoup(grade(course, {}, "--language", "ru").page("ann"), "html.parser")
    part = page.select_one("#part-why")
    assert part.select_one(".verdict").text == "Частично верно · 1,5 / 3"
    assert part.select_one(".reason").text == "Оценено преподавателем."
    assert part.select_one(".hint:not(.comment)").text.strip() == "Think of the determinant."
    assert list(part.select_one(".comment").stripped_strings) == [
        "Комментарий преподавателя",
        "Why?",
    ]
    assert page.select_one("#part-third pre").text == "0.333"
    run("mark", "ann", "why", "3", cwd=course)
    assert "determinant" not in grade(course).page("ann")


def test_a_merge_conflict_is_said_once_with_its_line(course):
    graded = grade(course, CLASS)
    assert set(graded.verdicts("bob").values()) == {"review"}
    assert graded.page("bob").count("merge conflict") == 1
    assert "bob.py has a merge conflict (line 3)." in graded.page("bob")


@pytest.mark.parametrize(("language", "mark"), [("en", "."), ("hu", ","), ("ru", ",")])
def test_points_take_the_languages_decimal_mark_and_values_do_not(language, mark):
    assert show(amount("1.5"), language) == f"1{mark}5"
    assert show(plural("{n} point", "{n} points", 1.5), language).startswith(f"1{mark}5 ")
    assert "1.5" in show(Message("{answer} is not the right value.", answer=1.5), language)
