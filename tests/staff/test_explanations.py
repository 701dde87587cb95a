"""Why points were lost: on the staff's pages, and for the student once staff have marked."""

import html
import io
import shutil

import pytest

from grader.gradebook.attempts import put_result
from grader.gradebook.standing import standing_of
from grader.results import Grid
from tests.courses import grade, make_course, write
from tests.staff.classroom import (
    BASE,
    TA,
    automatic,
    gradebook,
    group_of,
    page_of,
    record_results,
)

SPEC = r"""
    title: Demo
    files: [fig.png]
    parts:
      - {name: largest, type: function, points: 2}
      - name: third
        type: number
        decimals: 3
        points: 1
        prompt: |
          Take $\begin{bmatrix}1\\2\\3\\4\end{bmatrix}$. ![A figure](fig.png)
      - {name: table, type: value, points: 1}
"""
REFERENCE = """
    import pandas as pd
    from grader import cases, examples, hint

    def largest(items): return max(items)

    @cases(largest)
    def largest_cases(rng):
        yield (rng.integers(0, 1000, 9).tolist(),)
        yield ((-rng.integers(1, 1000, 9)).tolist(),)

    @examples(largest)
    def largest_examples():
        yield ([4, 77],)

    third = 1 / 3
    hint("third", "Count the *pieces*.")
    table = pd.DataFrame({"low": [1, 2], "high": [3, 4]})
"""
TABLE = "import pandas as pd\ntable = pd.DataFrame({'low': [1, 2], 'high': [3, 9]})\n"
CLASS = {
    "ann.py": f"def largest(items): return items[0]\nthird = -0.333\n{TABLE}",
    "bob.py": "def largest(items): return max(0, *items)\n",
    "cat/one.py": "third = 0.5\n",
    "cat/two.py": "third = 0.6\n",
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    from matplotlib.image import imsave

    imsave(stream := io.BytesIO(), [[0, 1]], format="png")
    course = make_course(tmp_path_factory.mktemp("explained"), SPEC, REFERENCE)
    grade(write(course, {"exercises/fig.png": stream.getvalue()}), CLASS)
    with gradebook(course) as book:  # whichever input the search finds, this one is shown
        entry = standing_of(book, "bob").counted.entry
        entry.result.parts["largest"].counterexample = {"input": "[-1]", "got": "0"}
        put_result(book.db, book.name, entry, None)
    return grade(course)


@pytest.fixture
def course(graded, tmp_path):
    return shutil.copytree(graded.out.parent, tmp_path / "course")


def test_a_mark_keeps_the_explanation_of_what_is_still_lost(course, graded, ta):
    sign = graded.part("ann", "third")["diagnosis"]
    assert "sign" in sign and "77" in graded.part("ann", "largest")["message"]
    assert graded.part("bob", "largest")["counterexample"]
    assert graded.part("cat", "third")["verdict"] == "review"
    marked = [("ann", "third"), ("ann", "largest"), ("bob", "largest"), ("cat", "third")]
    for student, part in marked:
        ta.open(group_of(student, part)).press("mark", points="0.5", comment="Half.")
    after = grade(course)
    for student, part in marked:
        message = after.part(student, part)["message"]
        assert "Marked by staff." in message and message.endswith("Half.")
        for line in graded.part(student, part)["message"].splitlines():
            assert line.replace(" Your files disagree, so staff will look at it.", "") in message
        assert "will look" not in message and "Comment from staff: Half." in message
    page = html.unescape(after.page("ann"))
    for piece in (sign, "Count the <em>pieces</em>.", "[4, 77]", "not the right value"):
        assert piece in page
    assert "A small input on which it fails" in after.page("bob")

    for part in ("third", "table"):
        ta.open(group_of("ann", part)).press("mark", points="1", comment="")
    after = grade(course)
    assert after.part("ann", "third")["message"] == "Marked by staff."
    assert "<mark>" not in after.page("ann")


def test_staff_see_all_that_the_feedback_page_draws(graded, tab):
    for path in (group_of("ann", "third"), page_of("ann")):
        tab.goto(BASE + path)
        assert graded.part("ann", "third")["diagnosis"] in tab.inner_text("main")
        assert tab.inner_text(".hint em") == "pieces"
    for path in (group_of("bob", "largest"), page_of("bob")):
        tab.goto(BASE + path)
        assert "A small input on which it fails" in tab.inner_text("main")
    for path in (group_of("ann", "table"), page_of("ann")):
        tab.goto(BASE + path)
        assert tab.inner_text("table.data mark") == "9"
    tab.goto(BASE + group_of("ann", "third"))
    assert tab.evaluate("[...document.images].map(one => one.naturalWidth > 0)") == [True]
    assert tab.evaluate("document.fonts.ready.then(f => [...f].map(one => one.status))") == [
        "loaded"
    ]


def test_hiding_names_covers_every_explanation(course):
    with gradebook(course) as book:
        result = automatic(book, "ann")
        result.name, part = "Anna Szűcs", result.parts["third"]
        part.diagnosis = part.hint = part.staff_note = "Szűcs"
        part.counterexample = {"input": "1", "got": "Szűcs"}
        part.tables = {
            "answer": [
                Grid(caption="Szűcs", rows=[["Szűcs"], ["Szűcs"]], labels=0, marked=[1, 0]),
                Grid(caption="By Szűcs: x = 2", rows=[], labels=0, marked=[10, 15]),
            ]
        }
        record_results(book, [result])
    page = TA(course).open(group_of("ann", "third"))
    assert page.text.count("Szűcs") == 9
    hidden = page.press("names")
    assert "Szűcs" not in hidden.response.text
    assert hidden.soup.select_one("pre mark").text == "x = 2"
