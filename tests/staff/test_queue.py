"""The review queue, through its pages."""

import pytest

from grader.gradebook.index import alias_of
from grader.gradebook.marks import Marking, set_marks
from grader.gradebook.removal import remove_student
from grader.gradebook.summaries import students_of
from tests.courses import grade
from tests.staff.classroom import (
    CLASS,
    TA,
    automatic,
    counted,
    edit,
    gradebook,
    group_of,
    page_of,
    record_results,
    scores,
)


def members(page):
    return [member.text.strip() for member in page.soup.select(".member")]


def test_one_mark_serves_functions_that_behave_alike(course, ta):
    page = ta.open("/review/largest")
    assert members(page) == ["ann", "bob", "cat"]
    after = page.press("mark", points="0,5", comment="Look at every item.")
    assert "Saved: marked 0.5 for 3 students" in after.text and "Nothing is left" in after.text
    assert scores(course, "largest", "ann", "bob", "cat", "dan") == [0.5, 0.5, 0.5, 2]
    assert counted(course, "cat", "largest").comment == "Look at every item."
    ta.open(group_of("bob", "largest")).press("clear")
    assert not counted(course, "ann", "largest").marked


def test_a_group_can_be_split_and_rejoined(course, ta):
    page = ta.open("/review/largest")
    assert "but not all" in page.press("split", status=400).text
    apart = page.press("split", member=[alias_of("homework", "bob")])
    assert members(apart) == ["bob"]
    assert members(apart.press("rejoin")) == ["ann", "bob", "cat"]
    by_code = ta.open("/review/largest").press("split_by_code")
    assert members(by_code) == ["ann", "bob"]
    grade(course, None, "--force")
    assert members(by_code.press("mark", points="1")) == ["cat"]
    assert scores(course, "largest", "ann", "bob", "cat") == [1, 1, 0]


def test_two_tas_cannot_overwrite_each_other_unawares(course, ta):
    other = TA(course, "ben", ta.app)
    mine = ta.open("/review/why")
    assert members(other.open("/review/why")) != members(mine)
    theirs = other.open(group_of(members(mine)[0], "why"))
    assert "ada has this group open" in theirs.text
    own_page = other.open(page_of(student := members(mine)[0]))
    mine.press("mark", points="3", comment="Mine.")

    assert "was marked" in own_page.press("mark", "#why", points="0", status=409).text
    refused = theirs.press("mark", tick=["bias"], comment="Theirs.", status=409)
    assert "ada gave 3 / 4" in refused.text and scores(course, "why", student) == [3]
    refused.press("mark")  # what was typed is still in the form
    assert (counted(course, student, "why").comment, scores(course, "why", student)) == (
        "Theirs.",
        [1],
    )


def test_a_group_mark_spares_one_given_meanwhile(course, ta):
    page = ta.open("/review/third")
    with gradebook(course) as book:
        set_marks(book, ["ann"], "third", Marking(1), "ben")
    assert "marked 0.5 for 3 students" in page.press("mark", points="0.5").text
    assert scores(course, "third", "ann", "bob", "cat") == [1, 0.5, 0.5]
    marked = ta.open(group_of("bob", "third"))
    with gradebook(course) as book:
        set_marks(book, ["ann"], "third", Marking(0.5), "ben")
    marked.press("mark", points="0")
    assert scores(course, "third", "ann", "bob", "cat") == [0.5, 0, 0]


def test_a_mark_never_lands_on_an_answer_that_was_not_seen(course, ta):
    page, own = ta.open(group_of("cat", "why")), ta.open(page_of("cat"))
    grade(course, {"cat.py": CLASS["cat.py"].replace("more power", "no more power")})
    assert "no more power" in page.press("mark", points="0", status=409).text
    own.press("mark", "#why", points="0", status=409)
    assert counted(course, "cat", "why").verdict == "review"


def test_work_that_comes_later_is_offered_the_groups_mark(course, ta):
    ta.open(group_of("ann", "why")).press("mark", tick=["affine"], comment="And the bias?")
    grade(course, {"gus.py": CLASS["ann.py"]})
    page = ta.open(group_of("gus", "why"))
    assert "ada gave the same answer 2 / 4" in page.text
    page.press("mark")
    assert members(ta.open(group_of("gus", "why"))) == ["ann", "bob", "gus"]


def test_changing_a_rubric_item_updates_everyone(course, ta):
    ta.open(group_of("ann", "why")).press("mark", tick=["affine", "bias"])
    ta.open(group_of("cat", "why")).press("mark", tick=["bias"], points="1.5")
    page = ta.open(group_of("dan", "why"))
    page.press("set_item", ".item:has([value=bias])", worth="0.25")
    assert scores(course, "why", "ann", "bob", "cat") == [2.25, 2.25, 0.75]
    stale = page.press("set_item", ".item:has([value=bias])", worth="2", status=409)
    assert "just made that item worth 0.25" in stale.text

    edit(course / "exercises/demo.yaml", "bias., points: 1", "bias., points: 3")
    assert scores(course, "why", "ann", "cat") == [4, 3.5]  # never more than the part's points
    assert ta.open("/students?order=highest").soup.select("td.number")[0].text == "4"
    assert "2.25 -> 4 (changed: rubric)" in ta.open(page_of("ann")).text


def test_staff_can_start_a_rubric_for_any_part(course, ta):
    page = ta.open("/review/largest").press("add_item", text="Right *idea*", worth="0.5")
    item = page.soup.select_one("[name=tick]")["value"]
    page.press("mark", tick=[item])
    assert scores(course, "largest", "ann") == [0.5]
    page = ta.open(group_of("ann", "largest"))
    assert "ticked for 3 students" in page.press("remove_item", status=400).text
    assert "Start a rubric" in page.press("clear").press("remove_item").text


def test_a_rubric_of_deductions_starts_from_full_points(course, ta):
    edit(course / "exercises/demo.yaml", "affine., points: 2", "affine., points: -2")
    edit(course / "exercises/demo.yaml", "bias., points: 1", "bias., points: -1")
    ta.open(group_of("ann", "why")).press("mark", tick=["bias"])
    assert scores(course, "why", "ann") == [3]


@pytest.mark.parametrize(
    ("points", "message"), [("", "tick an item"), ("5", "from 0 to 4"), ("x", "cannot be read")]
)
def test_a_refused_mark_keeps_the_comment(course, ta, points, message):
    page = ta.open(group_of("ann", "why")).press("mark", points=points, comment="Long.", status=400)
    assert message in page.text and page.soup.textarea.text.strip() == "Long."
    assert not counted(course, "ann", "why").marked


def test_hidden_names_are_nowhere_in_the_page(course, ta):
    with gradebook(course) as book:
        result = automatic(book, "cat")
        result.name = "Katalin Szűcs"
        result.parts["why"].answer += " Signed, Szűcs."
        record_results(book, [result])
    assert "Katalin" in ta.open(group_of("cat", "why")).text
    page = ta.open("/review/largest").press("names")
    assert "xs[0]" in page.soup.select(".code")[1].text and "bob" not in page.response.text
    source = ta.open(group_of("cat", "why")).response.text
    assert "More parameters" in source
    assert not any(word in source for word in ("Cat", "cat.py", "Katalin", "Szűcs"))


@pytest.mark.parametrize("size", [12, 150])
def test_the_queue_visits_all_prose_once_and_by_theme(course, ta, size):
    themes = ["affine maps compose into one", "wider nets have more power", "depth reuses features"]
    with gradebook(course) as book:
        results = [automatic(book, "cat") for _ in range(size)]
        for student in students_of(book):
            remove_student(book, student, "ada")
        for number, result in enumerate(results):
            result.id, part = f"s{number}", result.parts["why"]
            part.answer, part.group = f"{themes[number % 3]} #{number}", f"g{number}"
        record_results(book, results)
    if size > 100:
        ta.open("/review/why")  # so many are put in order once this page has been sent
    page, seen = ta.open("/review/why"), []
    for _ in range(12):
        seen.append(page.soup.select_one(".essay").text.split(" #"))
        page = page.press("mark", points="1")
    assert len({number for _, number in seen}) == 12
    assert [theme for theme, _ in seen[:4]] == [seen[0][0]] * 4
    assert ("Nothing is left" in page.text) == (size == 12)
