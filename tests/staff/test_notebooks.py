"""Each student's own notebook, with the feedback beside the answers."""

import json

import pytest
from bs4 import BeautifulSoup
from pygments import highlight
from pygments.formatters import HtmlFormatter

from grader.reports import notebook_html
from grader.reports.listing import PYTHON, coloured
from grader.reports.notebook_cells import LEFT_OUT, MAX_LENGTH, shown_cells
from grader.reports.notebook_html import MAX_REPEATS, CellDrawer
from tests.courses import grade, make_course
from tests.staff.classroom import FIRST

PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
RUN = "document.title='ran'"
HOSTILE = [
    {"text/html": f'<script>{RUN}</script><img src=x onerror="{RUN}"><b>kept</b><!--'},
    {"text/html": f'<a href="javascript:{RUN}">a</a><iframe src="http://127.0.0.1:9/"></iframe>'},
    {"text/html": '</div></div><style>*{display:none}</style><div class="part correct">Forged'},
    {"text/html": '<meta http-equiv="refresh" content="0;url=about:blank"><form><input><base>'},
    {"text/html": "<div>" * 200_000, "text/plain": "A large table"},
    {"application/javascript": RUN},
    {"image/svg+xml": f'<svg xmlns="http://www.w3.org/2000/svg" onload="{RUN}"/>'},
    {"image/png": f'" onerror="{RUN}'},
    {"text/markdown": f"<script>{RUN}</script>"},
    {"text/latex": rf"$\href{{javascript:{RUN}}}{{x}} \text{{<script>{RUN}</script>}}$"},
    {"text/plain": "\x1b[31mred\x1b[0m \ud800 <script>"},
    {"image/png": PIXEL},
]


def code(source, outputs=()):
    return {"cell_type": "code", "source": source, "outputs": list(outputs), "id": "same"}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    prose = (
        f"# Mine\n$x^2$ ![](attachment:a.png) ![](http://127.0.0.1:9/a.png) <script>{RUN}</script>"
    )
    cells = [
        {"cell_type": "markdown", "source": prose, "attachments": {"a.png": {"image/png": PIXEL}}},
        {"cell_type": "raw", "metadata": {"raw_mimetype": "text/html"}, "source": "<script>"},
        code("def largest(items):\n    pass"),
        code(FIRST, [{"output_type": "display_data", "data": data} for data in HOSTILE]),
        "not a cell",
        code("third = 0.333", [{"text": ["epoch\n"] * 10**5}, 7, {"ename": "Oops", "evalue": 1}]),
        code("largest([third])"),
    ]
    old = {"cell_type": "code", "input": "third = 0.333", "outputs": [], "language": "python"}
    submissions = {
        "ann.ipynb": json.dumps({"cells": cells, "metadata": {"title": "<script>"}}),
        "bob.ipynb": json.dumps({"nbformat": 3, "metadata": {}, "worksheets": [{"cells": [old]}]}),
        "cat.py": FIRST,
        "eve/homework.py": FIRST,
        "eve/homework.ipynb": json.dumps({"cells": [code("third = ...")]}),
        "dan.ipynb": '{"cells": [',
    }
    course = make_course(tmp_path_factory.mktemp("course"))
    return grade(course, submissions, "--notebooks").out / "notebooks"


def cells_of(path):
    soup = BeautifulSoup(path.read_text(), "html.parser")
    return soup, {
        part.code.text: cell for cell in soup.select(".cell") for part in cell.select(".part")
    }


def test_feedback_stands_beside_the_cell_that_counted(pages):
    soup, beside = cells_of(pages / "ann.html")
    assert "return items[0]" in beside["largest"].pre.text and "Wrong" in beside["largest"].text
    assert beside["third"].pre.text == "third = 0.333" and "Correct" in beside["third"].text
    assert soup.select_one(".own h1").text == "Mine" and soup.select(".own math msup")
    assert len(soup.select(f'img[src$="{PIXEL}"]')) == 2
    assert soup.select_one(".output b").text == "kept" and "Oops" in beside["third"].text
    assert "A large table" in beside["largest"].text
    assert len(str(soup)) < 60_000


def test_only_notebooks_get_a_page_and_every_part_is_on_it(pages):
    assert sorted(path.name for path in pages.iterdir()) == ["ann.html", "bob.html"]
    soup, beside = cells_of(pages / "bob.html")
    assert list(beside) == ["third"] and "largest is not answered" in soup.text


def test_nothing_of_the_students_can_act(pages):
    soup, _ = cells_of(pages / "ann.html")
    assert len(soup.select(".part")) == 2
    assert not soup.select("script, .own :is(style, iframe, meta, form, input, base, svg)")
    for tag in soup.select(".own *"):
        assert set(tag.attrs) <= {"class", "src", "alt", "rel", "display", "data-em"}, tag
        assert tag.get("src", "data:image/").startswith("data:image/")


def drawn(drawer, *cells):
    return drawer.draw(list(shown_cells(json.dumps({"cells": cells}).encode(), "en")))


def with_picture(content, times=1):
    source, attachments = "![](attachment:a) " * times, {"a": {"image/png": content}}
    return {"cell_type": "markdown", "source": source, "attachments": attachments}


@pytest.mark.parametrize("kept", [0, 10**6])
def test_a_cell_never_gets_a_classmates_output_or_picture(kept, monkeypatch):
    monkeypatch.setattr(notebook_html, "_MAX_KEPT", kept)
    drawer = CellDrawer()
    for own in ("ann", "bob", "ann"):
        cells = [code("x"), code("x", [{"text": own}]), with_picture(own), code("x")]
        bare, printed, picture, again = drawn(drawer, *cells)
        assert f"<pre>{own}</pre>" in printed and f"base64,{own}" in picture
        assert bare == again and own not in bare


def test_outputs_that_are_left_out_are_announced():
    huge = {"data": {"image/png": "A" * MAX_LENGTH}}
    (html,) = drawn(CellDrawer(), code("x", [{"text": "first"}, huge]))
    assert "first" in html and str(LEFT_OUT) in html and len(html) < 1000


def test_a_repeated_picture_does_not_multiply_the_page():
    (html,) = drawn(CellDrawer(), with_picture(PIXEL, 1000))
    assert html.count(PIXEL) == MAX_REPEATS


@pytest.mark.parametrize(
    "source",
    [
        "def f(x):  # it's\n\n    return f'{x}' < 1\n\n",
        'proof = r"""\nif x = 1\n"""\ny = 2',
        "text = 'a \\\nfor b'\n",
        "x = 'open\nfor y in z: pass",
    ],
)
def test_code_is_coloured_as_a_whole_would_be(source):
    whole = highlight(source, PYTHON, HtmlFormatter(nowrap=True))
    assert coloured(source) == whole.removesuffix("\n")


def test_a_browser_runs_and_fetches_nothing_even_without_the_policy(pages, browser):
    with browser.new_context(bypass_csp=True, offline=True) as context:
        tab, fetched = context.new_page(), []
        tab.on("request", lambda request: fetched.append(request.url))
        tab.goto(address := (pages / "ann.html").as_uri())
        assert tab.title() == "homework: ann" and tab.locator(".part.wrong").is_visible()
        assert [url for url in fetched if not url.startswith("data:")] == [address]
