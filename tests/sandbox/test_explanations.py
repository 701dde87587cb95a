"""A failure is told in the student's language, with a place that they can find, and advice."""

import json
import re

import pytest
from bs4 import BeautifulSoup

from grader.intake.places import Place
from grader.messages import show
from grader.questions import failure_wording
from grader.results import PartResult, StudentResult, Verdict
from grader.sandbox.failures import Failure, FailureKind
from tests.courses import grade, make_course, notebook, write
from tests.sandbox.test_as_the_student_saw_it import (
    HELD,
    LOST,
    REFERENCE,
    SPEC,
    F,
    V,
    inside,
    student_of,
)

LIMITS = "limits: {statement_seconds: 0.5, call_seconds: 0.5}"
NUMPY = "import numpy as np"


def counted(*cells):
    """A notebook of (execution count, code)."""
    saved = json.loads(notebook(*(code for _, code in cells)))
    for cell, (count, _) in zip(saved["cells"], cells, strict=True):
        cell["execution_count"] = count
    return json.dumps(saved)


FIB = "def fib(n):\n    a = 1\n    return n if n < 2 else fib(n - 1) + fib(n - 2)"
MANY_LOOPS = "for _ in items: pass\n    " * 20
# What the feedback on `largest` says.
SAID = {
    "index.py": ("the last n - 1", inside("items[len(items)]")),
    "key.py": ("test for it first with `in`", inside("{}[1]")),
    "zero.py": ("divisor can be 0", inside("1 / 0")),
    "name.py": ("Check its spelling", inside("itmes")),
    "forgotten.py": ("lack the line `import numpy as np`", inside("np.max(items)")),
    "unbound.py": ("reads its own variable", inside("n += 1")),
    "none.py": ("no `return`", inside("items.sort()[0]")),
    "none_method.py": ("no `return`", inside("items.sort().pop()")),
    "attribute.py": ("after the dot", inside("items.length")),
    "called.py": ("square brackets", inside("items(0)")),
    "single.py": ("a collection", inside("for _ in len(items): pass")),
    "arguments.py": ("keep the parameters", f"{V}def largest(): return 1"),
    "caret.py": ("`**`", inside("1.5 ^ 2")),
    "halved.py": ("`//`", inside("items[len(items) / 2]")),
    "mixed.py": ("Check their types", inside("'a' + 1")),
    "shapes.py": ("`.shape`", inside("np.ones((2, 3)) @ np.ones((2, 3))", NUMPY)),
    "dimensions.py": ("fewer dimensions", inside("np.ones(2)[0, 0]", NUMPY)),
    "truth.py": ("`np.maximum`", inside("max(np.ones(2), 0)", NUMPY)),
    "unpack.py": ("number of names", inside("a, b, c = items")),
    "empty.py": ("is empty, so", inside("max([])")),
    "overflow.py": ("too large", inside("10.0 ** 999")),
    "recursion.py": ("base case", inside("largest(items)")),
    "colon.py": ("end in a colon", inside("if items\n        pass")),
    "equals.py": ("write `==`", inside("if items = []: pass")),
    "bracket.py": ("closing one", inside("print(1")),
    "quote.py": ("quotation mark", inside("print('a)")),
    "indent.py": ("same spaces", inside("pass\n      pass")),
    "hidden_index.py": ("raised IndexError. An index lies outside", inside("len(items) > 3 and items[99]")),
    "hidden_loop.py": ("(the limit is 0.5 s). Look for a loop that never ends, or for work that is repeated. The time ran out at hidden_loop.py, line 3.", inside("while len(items) > 3: pass")),
    "slow_recursion.py": ("(the limit is 0.5 s) at slow_recursion.py, line 1.", inside("fib(99)", FIB)),
    "hidden_recursion.py": ("The time ran out at hidden_recursion.py, line 1.", inside("fib(len(items) ** 2)", FIB)),
    "prompt.ipynb": ("at prompt.ipynb, In [7], line 2.", counted((9, V), (7, "def largest(x):\n    1 / 0"))),
    "restarted.ipynb": ("at restarted.ipynb, cell 2, line 2 (`1 / 0`).", counted((1, V), (1, "def largest(x):\n    1 / 0"))),
    "odd_count.ipynb": ("at odd_count.ipynb, cell 2, line 1 (`def largest(x): 1 / 0`).", counted((True, V), ([1], "def largest(x): 1 / 0"))),
}  # fmt: skip
# How the feedback on `largest` ends: nothing more is sure, or may be told.
ALL_SAID = {
    "own_error.py": ("raised ValueError: no. That happened at own_error.py, line 3.", inside("raise ValueError('no')")),
    "hidden_value.py": ("largest raised ValueError.", inside("len(items) > 3 and max([])")),
    "hidden_line.py": ("work that is repeated.", inside(f"{MANY_LOOPS}while len(items) > 3: pass")),
}  # fmt: skip


def graded(folder, files, language="en"):
    course = make_course(folder, SPEC, REFERENCE, f"{LIMITS}\nlanguage: {language}")
    return grade(write(course, {"exercises/data/k.txt": "0.333"}), files)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    files = {file: code for file, (_, code) in (SAID | ALL_SAID).items()}
    return graded(tmp_path_factory.mktemp("said"), files)


@pytest.mark.parametrize("file", SAID)
def test_feedback_explains_the_failure(run, file):
    assert SAID[file][0] in run.part(student_of(file), "largest")["message"]


@pytest.mark.parametrize("file", ALL_SAID)
def test_it_neither_guesses_nor_tells_of_a_hidden_case(run, file):
    reason = run.part(student_of(file), "largest")["message"].partition("\n")[0]
    assert reason.endswith(ALL_SAID[file][0])


def english_in(text):
    return re.findall(r"(?i)\b[a-z]{2,} [a-z]{2,}\b", re.sub(r"`[^`]*`", "", text))


def test_no_failure_is_told_in_english(tmp_path):
    rows = {file: row[-1] for file, row in (SAID | HELD | LOST).items() if file != "network.py"}
    done = graded(tmp_path, rows, "ru")
    for row in done.students.values():
        # Below a reason stand the case's input and results, which are code.
        reasons = [part["message"].partition("\n")[0] for part in row["parts"].values()]
        assert row["score"] < 3 and english_in(" | ".join(reasons + row["notes"])) == [], row


@pytest.mark.parametrize("kind", FailureKind)
@pytest.mark.parametrize("detail", ["", "9"])
def test_each_kind_of_failure_has_words_of_its_own(kind, detail):
    failure = Failure(kind, 2, "KeyError", detail, Place("a.py", 1))
    said = show(failure_wording.of_statement(failure), "ru")
    assert said.startswith("a.py, строка 1 — ") and not english_in(said)
    assert ("ошибка `KeyError" in said) == (kind is FailureKind.RAISED)


def test_a_verdict_stands_by_the_cell_that_gave_the_answer(tmp_path):
    files = {
        "failed_later.ipynb": notebook(V, F, "third = absent + 1"),
        "redefined.ipynb": notebook("third = 0", F, "for third in [1 / 3]: pass", "print(third)"),
        "imported.ipynb": notebook("from builtins import max as largest", "# third =\nthird = ..."),
        "run.ipynb": counted((7, V), (None, F)),
        "typed.ipynb": notebook("third = 5", "third = 0,333", f"text = '''\n{F}'''", F),
    }
    course = make_course(tmp_path)
    done = grade(course, files, "--notebooks")

    def beside(student):
        page = BeautifulSoup((done.out / f"notebooks/{student}.html").read_text(), "html.parser")
        return [[part["id"] for part in cell.select(".part")] for cell in page.select(".cell")]

    third, largest = ["part-third"], ["part-largest"]
    assert beside("failed_later") == [third, largest, []]
    assert beside("redefined") == [[], largest, third, []]
    assert beside("imported") == [largest, third]
    assert beside("typed") == [[], third, [], largest]
    page = BeautifulSoup((done.out / "notebooks/run.html").read_text(), "html.parser")
    assert [title.text for title in page.select(".named")] == ["In [7]", "cell 2"]


def test_a_result_that_was_stored_without_a_cell_opens():
    result = StudentResult("ann", {"x": PartResult("demo", Verdict.ERROR, 0, 1, "Plain text.")})
    assert "cell" not in (record := result.to_record())["parts"]["x"]
    assert StudentResult.from_record(record).parts["x"].cell == ""
