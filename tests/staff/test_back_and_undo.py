"""What a TA's slips and the browser's own buttons do to marks. Chromium, and a real server."""

import pytest

from tests.courses import grade
from tests.staff.browsing import form_of, give, give_one, go_on, members, press
from tests.staff.classroom import (
    BASE,
    CLASS,
    TA,
    counted,
    edit,
    group_of,
    page_of,
    scores,
    token_for,
)

EMPTY = ([], "", "")
BONUS = "{text: Bonus., points: 4}"


@pytest.fixture
def ben(browser, course, tab):
    """A second TA, in a browser of his own."""
    with browser.new_context(base_url=tab.url.partition("/staff")[0]) as context:
        (page := context.new_page()).goto(f"/staff/login?token={token_for(course, 'ben')}")
        yield page


def seen(tab):
    return members(tab), form_of(tab)


def marks(course, part, *students):
    parts = (counted(course, student, part) for student in students)
    return [(one.score, one.comment) if one.marked else None for one in parts]


def test_back_forward_and_reload_show_each_student_with_their_own_mark(tab):
    tab.goto(BASE + "/review/why")
    first = members(tab), (["affine"], "", "First.")
    give(tab, ticks="1", comment="First.")
    second = members(tab), (["bias"], "", "Second.")
    give(tab, ticks="2", comment="Second.")
    third = members(tab), EMPTY
    steps = [(tab.go_back, second), (tab.go_back, first), (tab.reload, first)]
    steps += [(tab.go_forward, second), (tab.go_forward, third), (tab.reload, third)]
    for step, expected in steps:
        step()
        assert seen(tab) == expected
    give(tab, points="4")
    assert "Nothing is left" in tab.inner_text("main")
    tab.evaluate("history.go(-2)")
    tab.wait_for_selector("textarea:text('Second.')")
    assert seen(tab) == second
    # It came after the first save, but Undo would take back the third.
    status = tab.inner_text("[role=status]")
    assert "Saved" not in status and "marked 4" in status


def test_back_shows_the_student_just_marked_without_the_script(browser, course, tab):
    url = tab.url.partition("/staff")[0]
    with browser.new_context(base_url=url, java_script_enabled=False) as context:
        (plain := context.new_page()).goto(f"/staff/login?token={token_for(course, 'ben')}")
        plain.goto(BASE + "/review/why", wait_until="commit")
        plain.wait_for_url("**?at=*")
        first = members(plain)
        give(plain, points="1")
        plain.go_back()
        assert seen(plain) == (first, ([], "1", ""))


def test_back_and_reload_after_a_refused_save_send_nothing_again(course, tab, ben):
    tab.goto(BASE + group_of("cat", "why"))
    give(tab, points="9", comment="Kept.")
    assert "from 0 to 4" in tab.inner_text("[role=alert]")
    give(tab, points="3")
    for _ in range(2):
        tab.go_back()
        assert seen(tab) == (["cat"], ([], "3", "Kept."))

    ben.goto(BASE + group_of("cat", "why"))
    give(ben, points="1")
    give(tab, points="2")
    assert "ben gave 1 / 4" in tab.inner_text("main")
    go_on(ben, "u")  # so that the refused form would now be taken
    tab.reload()
    assert members(tab) == ["cat"] and scores(course, "why", "cat") == [3]


def test_back_on_a_students_page_shows_the_marks_as_they_stand(course, tab):
    tab.goto(BASE + page_of("ann"))
    give_one(tab, "why", "9")
    give_one(tab, "why", "3", "Hers.")
    give_one(tab, "third", "1")
    tab.goto(BASE + page_of("bob"))
    for _ in range(2):
        tab.go_back()
        tab.wait_for_selector("h1:text('ann')")
        assert tab.inner_text(".total") == "4 / 7" and not tab.locator("[role=alert]").count()
        assert form_of(tab, "#why") == ([], "3", "Hers.")
        assert form_of(tab, "#largest") == EMPTY
    assert marks(course, "why", "ann", "bob") == [(3, "Hers."), None]


def test_back_to_an_answer_that_left_the_queue_shows_nobody_else(course, tab):
    tab.goto(BASE + group_of("cat", "why"))
    tab.goto(BASE + page_of("cat"))
    tab.once("dialog", lambda dialog: dialog.accept())
    press(tab, "[value=remove]")
    tab.go_back()
    tab.go_back()
    assert "no longer in the queue" in tab.inner_text("main") and members(tab) == []


def test_what_is_half_typed_stays_with_its_own_group(tab):
    tab.goto(BASE + group_of("cat", "why"))
    tab.keyboard.press("2")
    tab.fill("textarea", "Half")
    add_item(tab, "Neat", "1")
    assert form_of(tab) == (["bias"], "", "Half")
    tab.goto(BASE + group_of("dan", "why"))
    assert form_of(tab) == EMPTY
    tab.go_back()
    assert seen(tab) == (["cat"], (["bias"], "", "Half"))
    give(tab)
    go_on(tab, "u")
    assert seen(tab) == (["cat"], EMPTY)


def test_undo_puts_back_what_stood_for_exactly_those_students(course, tab, ben):
    def now():
        return marks(course, "why", "ann", "bob", "cat", "dan")

    ben.goto(BASE + page_of("ann"))
    give_one(ben, "why", "3.5", "Agreed in person.")
    ben.goto(BASE + group_of("cat", "why"))
    give(ben, ticks="1", comment="Ben's.")
    states = []
    for student, points in [("bob", "0"), ("cat", "1"), ("bob", "2"), ("ann", "4"), ("cat", "")]:
        states.append(now())
        tab.goto(BASE + group_of(student, "why"))
        if points:
            give(tab, points=points)
        else:
            press(tab, "[value=clear]")
    ben.goto(BASE + group_of("dan", "why"))
    give(ben, points="0.5")
    for state in reversed(states):
        go_on(tab, "u")
        assert now() == [*state[:3], (0.5, "")]
    assert now()[:3] == [(3.5, "Agreed in person."), None, (2, "Ben's.")]
    assert members(tab) == ["bob"] and not tab.locator("[value=undo], [value=clear]").count()
    for _ in range(3):
        go_on(ben, "u")
    assert now() == [None] * 4


def test_undo_spares_a_mark_that_another_ta_has_given_since(course, tab, ben):
    tab.goto(BASE + group_of("ann", "why"))
    give(tab, points="1")
    ben.goto(BASE + page_of("ann"))
    give_one(ben, "why", "3.5")
    go_on(tab, "u")
    assert marks(course, "why", "ann", "bob") == [(3.5, ""), None]
    assert members(tab) == ["bob"] and "Not undone for 1 student" in tab.inner_text("[role=status]")


@pytest.mark.parametrize("way", ["own page", "split off", "split off a marked group"])
def test_an_exception_is_offered_to_nobody_else(course, tab, way):
    tab.goto(BASE + group_of("ann", "why"))
    if way == "split off a marked group":
        give(tab, ticks="1")
        go_on(tab, "b")
    if way == "own page":
        tab.goto(BASE + page_of("ann"))
        give_one(tab, "why", "3.5", "Private.")
    else:
        tab.fill("textarea", "Private.")  # begun before the split
        tab.check(".member:has-text('ann') input")
        go_on(tab, "s")
        give(tab, points="3.5", comment="Private.")
        tab.goto(BASE + group_of("bob", "why"))
        assert form_of(tab)[2] == ""
        tab.goto(BASE + group_of("ann", "why"))
        press(tab, "[value=rejoin]")
    tab.goto(BASE + group_of("ann", "why"))
    give(tab, points="3")  # it stays an exception when it is changed in the queue
    if way == "split off a marked group":
        tab.goto(BASE + group_of("bob", "why"))
        press(tab, "[value=clear]")

    grade(course, {"gus.py": CLASS["ann.py"]})
    tab.goto(BASE + group_of("gus", "why"))
    assert seen(tab) == (["bob", "gus"], EMPTY)
    give(tab, points="1")
    assert marks(course, "why", "ann", "bob", "gus") == [(3, "Private."), (1, ""), (1, "")]


def add_item(tab, text, points):
    tab.click("text=Edit the rubric")
    tab.fill("[name=text]", text)
    tab.fill("[placeholder='±']", points)
    press(tab, "[value=add_item]")


def deductions(course):
    edit(course / "exercises/demo.yaml", "affine., points: 2", "affine., points: -2")
    edit(course / "exercises/demo.yaml", "bias., points: 1", "bias., points: -1")


@pytest.mark.parametrize("where", ["page", "spec"])
def test_the_same_ticks_give_the_same_score_after_a_bonus_is_added(course, tab, where):
    deductions(course)
    tab.goto(BASE + group_of("ann", "why"))
    give(tab, ticks="2")
    tab.goto(BASE + group_of("cat", "why"))
    if where == "page":
        add_item(tab, "Bonus", "4")
    else:
        edit(course / "exercises/demo.yaml", "points: -1}", "points: -1}\n      more: " + BONUS)
        tab.reload()
    tab.keyboard.press("2")
    assert tab.get_attribute("[name=points]", "placeholder") == "3"
    give(tab)
    tab.goto(BASE + group_of("dan", "why"))
    give(tab, ticks="2", points="3")  # typed, but no more than the ticks say
    tab.goto(BASE + page_of("eve"))  # her essay was not found, and came by email
    give_one(tab, "why", ticks=["bias"])
    everyone = ("ann", "bob", "cat", "dan", "eve")
    assert scores(course, "why", *everyone) == [3] * 5

    tab.goto(BASE + group_of("cat", "why"))
    tab.click("text=Edit the rubric")
    press(tab, "[value=start_zero]")
    assert scores(course, "why", *everyone) == [0] * 5


def test_a_new_item_moves_no_score_after_the_signs_were_corrected(course):
    deductions(course)
    page = (ta := TA(course)).open(group_of("ann", "why"))
    page.press("mark", tick=["bias"])
    page = page.press("set_item", ".item:has([value=affine])", worth="2")
    page.press("set_item", ".item:has([value=bias])", worth="1")
    assert scores(course, "why", "ann") == [1]
    ta.open(group_of("cat", "why")).press("add_item", text="Too long", worth="-0.5")
    assert scores(course, "why", "ann") == [1]
