"""The sheet, the feedback page and the annotated notebook, as a browser draws them."""

import base64
import io
import json
import re

import pytest

from grader.reports.maths import mathml
from grader.text import score_text
from tests.courses import DEMO_REFERENCE, grade, make_course, notebook, run, write

SPEC = r"""
    title: Példa
    files: [fig.png]
    prompt: |
      Legyen $A = \begin{bmatrix}1\\2\\3\\4\end{bmatrix}^T$.

      \begin{align}
      a + b + c &= d \\
      e &= f + g + h
      \end{align}

      $$\begin{aligned}|t| &< (a+b)(a+b)-(a-b)(a-b) < a^2+ab+ba+b^2-(a^2-ab-ba+b^2)
      < a^2+2ab+b^2-a^2+2ab-b^2 < 4ab \end{aligned}$$

      ![ábra](fig.png) ![titok](../reference_solutions/fig.png)
    parts:
      - {name: largest, type: function, points: 2}
      - {name: third, type: number, decimals: 3, points: 0.3333}
"""
REFERENCE = f"""{DEMO_REFERENCE}
    from grader import examples, plot

    @examples(largest)
    def largest_examples():
        yield ([4, 77],)

    @plot(third)
    def line(answer):
        return {{"vonal": ([0, 1], [0, 1])}}
"""


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    from matplotlib.image import imsave

    imsave(stream := io.BytesIO(), [[0, 1]], format="png")
    png = stream.getvalue()
    course = make_course(tmp_path_factory.mktemp("pages"), SPEC, REFERENCE, "language: hu\n")
    write(course, {"exercises/fig.png": png, "reference_solutions/fig.png": png})
    scratch = ["third = ...\n'''\nthird = 1\n'''", "def largest(items) oops"]
    saved = json.loads(notebook("def largest(items): return 0", "third = 0.333", *scratch))
    table = f"<table><tr>{'<td>12345.678</td>' * 12}</tr></table>"
    saved["cells"][0]["outputs"] = [{"data": {"text/html": table}}]
    pasted = base64.b64encode(png + bytes(30_000)).decode()
    prose = rf'$\binom{{n}}{{k}}$ <img width=9 src="én is.png"> ![](data:image/png;base64,{pasted})'
    saved["cells"].append({"cell_type": "markdown", "source": prose})
    files = {"hw.ipynb": json.dumps(saved), "én is.png": png, "photo.png": png, "fig.png": png}
    grade(course, {f"ann/{name}": one for name, one in files.items()}, "--notebooks")
    assert run("release", "--out", "handout", cwd=course).returncode == 0
    return course


@pytest.fixture
def opened(browser, course):
    def open_page(name):
        page.goto((course / name).as_uri())
        page.evaluate("document.fonts.ready.then(() => 0)")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        return page

    with browser.new_page(viewport={"width": 390, "height": 700}) as page:
        yield open_page


def pictures_shown(page):
    return page.evaluate("[...document.images].map(one => one.naturalWidth > 0)")


def test_feedback_opens_with_links_to_the_lost_points(opened):
    page = opened("out/feedback/ann.html")
    assert page.inner_text(".total") == "0,33 / 2,33"
    assert page.inner_text("nav").split() == [
        "Hol",
        "vesztettél",
        "pontot",
        "largest",
        "Hibás",
        "0",
        "/",
        "2",
    ]
    page.click("nav a")
    assert page.inner_text(":target h3") == "largest"
    assert pictures_shown(page) == [True, False]
    assert page.locator(".curves text").first.bounding_box()["height"] >= 12


@pytest.mark.parametrize("name", ["out/feedback/ann.html", "handout/problems.html"])
def test_print_keeps_what_is_folded_and_maths_is_laid_out(opened, name):
    page = opened(name)
    is_shown = "document.querySelector('details').lastElementChild.checkVisibility()"
    assert not page.evaluate(is_shown)
    page.emulate_media(media="print")
    assert page.evaluate(is_shown)
    bracket, matrix = (page.locator(f"msup {tag}").first.bounding_box() for tag in ("mo", "mtable"))
    assert bracket["height"] >= 0.95 * matrix["height"]
    assert page.evaluate("document.fonts.ready.then(f => [...f].map(one => one.status))") == [
        "loaded"
    ]
    first, second = (one.bounding_box() for one in page.locator("mtd mo:text('=')").all())
    assert first["x"] == pytest.approx(second["x"], abs=1) and first["y"] < second["y"]


@pytest.mark.parametrize("name", ["out/feedback/ann.html", "handout/problems.html"])
def test_a_wide_formula_fits_the_paper_and_bars_hug_their_content(opened, name):
    page = opened(name)
    page.emulate_media(media="print")
    page.set_viewport_size({"width": 658, "height": 700})  # A4, less its margins
    box = page.locator("math[data-em] mtable").bounding_box()
    assert box["x"] >= 0 and 450 < box["x"] + box["width"] <= 658
    left, t, right = (
        page.locator("math[data-em] :is(mo,mi)").nth(n).bounding_box() for n in range(3)
    )
    assert right["x"] - t["x"] - t["width"] == pytest.approx(
        t["x"] - left["x"] - left["width"], abs=1
    )


def test_the_notebook_has_each_verdict_by_its_cell_and_shows_pictures(opened):
    page = opened("out/notebooks/ann.html")
    assert page.inner_text(".cell:has(#part-third) .own pre").strip() == "third = 0.333"
    assert "return 0" in page.inner_text(".cell:has(#part-largest) .own")
    assert pictures_shown(page) == [True] * 3
    assert page.locator("h2.file").all_inner_texts() == ["hw.ipynb", "photo.png"]
    assert page.locator("td").first.bounding_box()["height"] < 35
    assert page.get_attribute("mfrac", "linethickness") == "0"


def test_the_handout_has_no_english_sentence(course):
    for name in ("problems.html", "homework.py", "homework.ipynb", "answers.yaml"):
        text = re.sub(r"(?s)<style>.*?</style>", "", (course / "handout" / name).read_text())
        assert "pont" in text and not re.search(r"(?i)\b(the|your|points?|example|to)\b", text)


@pytest.mark.parametrize(
    "environment",
    ["aligned", "align", "align*", "split", "gather", "eqnarray*", "dcases", "Vmatrix"],
)
def test_each_environment_is_a_table(environment):
    html = mathml(rf"\begin{{{environment}}}a&=b\\[2pt]c&=d\nonumber\end{{{environment}}}", "block")
    assert html.count("<mtr>") == 2 and not re.search(r"&amp;|\\|pt<|\(1\)", html)


def test_text_in_maths_stays_text():
    assert "&lt;b&gt;" in mathml(r"\text{<b>}", "inline")


@pytest.mark.parametrize(
    ("score", "out_of", "text"),
    [
        (7.3333, 9, "7.33"),
        (1.005, 9, "1.01"),
        (8.9996, 9, "8.99"),
        (0.9999, 0.9999, "1"),
        (0, 0.001, "0"),
    ],
)
def test_scores_have_two_decimals_and_never_round_up_to_full(score, out_of, text):
    assert score_text(score, out_of) == text
