"""Dates and typed answers, as an LMS writes them."""

import pytest

from grader.lms.dates import read_wall_time
from grader.lms.online_text import html_text, typed_files


@pytest.mark.parametrize(
    ("text", "time"),
    [
        ("Sep 24, 2027 120 AM", "2027-09-24 01:20"),
        ("Sep 24, 2027 1205 AM", "2027-09-24 00:05"),
        ("Mar 4, 2027 1205 PM", "2027-03-04 12:05"),
        ("05 March 2027 4_17 PM", "2027-03-05 16:17"),
        ("Wednesday, 4 March 2026, 10:59\u202fPM", "2026-03-04 22:59"),
        ("вторник, 4 мая 2027, 21:02", "2027-05-04 21:02"),
        ("2027. szeptember 4., szombat, 09:02", "2027-09-04 09:02"),
        ("martes, 6 de abril de 2027, 21:02", "2027-04-06 21:02"),
        ("2026年 03月 4日(水曜日) 22:59", "2026-03-04 22:59"),
        ("2027.03.04 21:02", "2027-03-04 21:02"),
        ("03/04/2027 21:02", None),
        ("31 February 2027, 10:00", None),
        ("4 March 2027", None),
        ("-", None),
    ],
)
def test_wall_times(text, time):
    read = read_wall_time(text)
    assert (read and f"{read:%Y-%m-%d %H:%M}") == time


@pytest.mark.parametrize(
    ("html", "text"),
    [
        ("<p>a: 20<sup>3</sup></p>\n<p>b: x &lt; 1</p>", "a: 20^(3)\nb: x < 1\n"),
        ("<p>def f():<br>\n&nbsp; &nbsp; return 1</p>", "def f():\n    return 1\n"),
        ("<pre><code>def f():\n    return 1</code></pre>", "def f():\n    return 1\n"),
        ("<head><title>T</title></head><p>a:\n  <b>1</b></p><script>b: 2</script>", "a: 1\n"),
    ],
)
def test_html_becomes_what_was_typed(html, text):
    assert html_text(html) == text


def test_code_and_answers_in_one_box():
    files = typed_files("def f():\n    a: int = 1\na: 0,5\nb = 2\n", ["f", "a", "b"], alone=True)
    assert {file.name: file.content for file in files} == {
        "online_text.py": b"def f():\n    a: int = 1\n\nb = 2\n",
        "online_answers.yaml": b"a: 0,5\n",
    }


def test_deep_nesting_is_read():
    assert html_text("<div>" * 5000 + "a: 1") == "a: 1\n"
