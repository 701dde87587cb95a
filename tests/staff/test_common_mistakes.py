"""What the overview and the terminal say went wrong in a class."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.courses import DEMO_SPEC, grade, make_course
from tests.staff.classroom import page_of

SPEC = """
    title: Demo
    forbid: {calls: [round]}
    parts:
      - {name: even, type: number, points: 1}
      - {name: third, type: number, decimals: 3, points: 1}
      - {name: row, type: array, points: 1}
      - {name: cells, type: number, integer: true, points: 1}
"""
REFERENCE = """
    from grader import rule

    even, third, row, cells = 2, 1 / 3, list(range(40)), 8000

    @rule("even", {"en": "The number is odd.", "hu": "A szám páratlan."})
    def is_even(answer): return answer % 2 == 0
"""
WRONG = "even = {}\nthird = round(1 / 3, 3)\nrow = [*range(39), 0]\ncells = 8000\n"
CLASS = {f"odd{n}.py": WRONG.format(2 * n + 1) for n in range(3)} | {
    "right.yaml": "even: 4\nthird: 0.333\ncells: 8,000",
    "unopened.pdf": b"%PDF-1.7",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), SPEC, REFERENCE)
    return grade(course, CLASS, "--language", "hu")


@pytest.fixture(scope="module")
def overview(graded):
    return BeautifulSoup((graded.out / "overview.html").read_text(), "html.parser")


def mistakes(overview, part):
    return [one.get_text(" ", strip=True) for one in overview.select(f"#{part} .mistake")]


def test_a_broken_rule_is_listed_by_what_is_wrong(overview):
    assert mistakes(overview, "even") == ["3× The number is odd."]


def test_the_key_is_not_listed_where_forbidden_code_cost_the_points(overview):
    assert mistakes(overview, "third") == ["3× forbidden_code"]
    assert "0.333" not in overview.get_text()


def test_an_answer_is_not_cut_down_to_what_it_shares_with_the_key(overview):
    (listed,) = mistakes(overview, "row")
    assert "entr" in listed and "[0, 1, 2" not in overview.get_text()


def test_a_submission_that_could_not_be_opened_is_mentioned_once(graded, overview):
    assert overview.select_one("#unopened").text.startswith("1 of the submissions could not be")
    assert "<nav" not in graded.page("unopened")


def test_equal_timeouts_are_a_common_mistake(tmp_path):
    course = make_course(tmp_path, DEMO_SPEC + "    limits: {call_seconds: 0.2}\n")
    endless = "def largest(items):\n    while items:\n        pass\n"
    graded = grade(
        course, {"ann.py": endless, "bob.py": f"# Mine\n{endless.replace('pass', 'items')}"}
    )
    page = BeautifulSoup((graded.out / "overview.html").read_text(), "html.parser")
    assert mistakes(page, "largest") == ["2× runs out of time"]


def test_the_terminal_and_the_page_give_one_success_rate(graded, overview):
    printed = dict(re.findall(r"(?m)^  (\w+) +[#.]+ +(\d+%) correct", graded.process.stdout))
    drawn = {part: overview.select_one(f"#{part} .gauge > span").text for part in printed}
    assert printed == drawn == {"even": "25%", "third": "25%", "row": "0%", "cells": "100%"}
    assert "most often: The number is odd. (3)" in graded.process.stdout


def test_the_key_is_not_listed_where_staff_took_the_points(ta):
    ta.open(page_of("dan")).press("mark", "#third", points="0")
    assert mistakes(ta.open().soup, "third") == ["4× 0.333", "1× marked_down_by_staff"]
