"""Chromium against a real `grader serve`."""

from tests.courses import grade, run
from tests.staff.browsing import go_on
from tests.staff.classroom import BASE, MARKUP, edit, exported, group_of, page_of


def test_marks_from_the_keyboard_outlive_a_changed_key(course, tab):
    tab.goto(BASE + "/review/largest")
    tab.keyboard.press("p")
    tab.keyboard.type("0.5")
    tab.keyboard.press("Escape")
    tab.keyboard.press("c")
    tab.keyboard.type("Just the first 1? Look at each.")  # these keys are not shortcuts here
    go_on(tab, "Control+Enter")
    assert "marked 0.5 for 3 students" in tab.inner_text("[role=status]")

    go_on(tab, "n")
    while "Two affine maps" not in tab.inner_text(".essay"):
        go_on(tab, "j")
    for key in "121":
        tab.keyboard.press(key)
    assert tab.get_attribute("[name=points]", "placeholder") == "1"
    go_on(tab, "Enter")
    go_on(tab, "b")
    tab.keyboard.press("1")
    go_on(tab, "Enter")
    for _ in range(2):
        tab.keyboard.press("f" if "says Cat" in tab.inner_text(".essay") else "0")
        go_on(tab, "Enter")
    assert "Nothing is left" in tab.inner_text("main")

    edit(course / "reference_solutions/demo.py", "1 / 4", "1 / 3")
    assert "Just the first 1? Look at each." in grade(course).page("bob")
    rows = exported(course)
    marks = {s: [rows[s][part] for part in ("largest", "third", "why")] for s in rows}
    assert marks["ann"] == marks["bob"] == ["0.5", "1", "3"]
    assert (marks["cat"], marks["dan"]) == (["0.5", "1", "4"], ["2", "0", "0"])
    assert [s for s in rows if rows[s]["status"] == "held"] == ["fay"]
    tab.goto(BASE)
    assert "key rejects: 0.333" not in tab.inner_text("main")


def test_every_page_fits_a_phone_and_keeps_students_text_as_text(course, tab):
    run("mark", "dan", "why", "1", "--comment", MARKUP, cwd=course, check=True)
    tab.goto(BASE + "/similarity")
    with tab.expect_navigation():
        tab.click("text=Compare the class")
    assert "6\nsubmissions compared" in tab.inner_text("main")
    tab.set_viewport_size({"width": 360, "height": 700})
    quoting = [group_of("dan", "why"), page_of("dan"), page_of("eve"), "/history"]
    for path in ["", "/review", "/review/largest", "/students", "/similarity", *quoting]:
        tab.goto(BASE + path)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 360, path
        assert tab.locator("main img, main script").count() == 0
        assert (MARKUP in tab.inner_text("main")) == (path in quoting)
