"""`check`, `submit` and `results`, against a real server."""

import json

import pytest

from benchmarks.serving import Server, issue_tokens, wait_for
from grader.reports.terminal_text import plain
from tests.courses import DEMO_REFERENCE, make_course, notebook, write
from tests.student.conftest import grader, own_settings, released  # noqa: F401

HINT = r"""
    from grader import hint

    hint("third", r"Find $x$ in $$\begin{bmatrix}x\\1\end{bmatrix}$$ ![v](vec.png)")
"""
SETTINGS = """
    assignments:
      homework: {exercises: [demo], practice: true, deadline: 2999-01-20 23:59 +05:30}
"""


def save(work, count, third):
    saved = json.loads(notebook("print(unknown)", f"third = {third}"))
    saved["cells"][0]["execution_count"] = count
    write(work, {"homework.ipynb": json.dumps(saved)})


def test_cells_keep_their_names_and_a_rerun_is_no_new_attempt(tmp_path, monkeypatch):
    course = make_course(tmp_path / "course", reference=DEMO_REFERENCE + HINT)
    write(course, {"roster.csv": "id\nann\n"})
    monkeypatch.setenv("GRADER_TOKEN", issue_tokens(course)["ann"])
    with Server(course) as server:
        write(course, {"grader.yaml": f"    server: {{url: '{server.url}'}}{SETTINGS}"})
        monkeypatch.chdir(work := released(course, tmp_path / "work", "--student", "ann"))
        save(work, 10, 1)
        first = grader("submit").output
        save(work, 25, 1)
        again = grader("submit", "--no-check").output
        wait_for(lambda: "Score" in grader("results").output, pause=0.3)
        results = grader("results").output
        save(work, 25, 2)
        changed = grader("submit", "--no-check").output
    assert "In [10], line 1" in first and "In [10], line 1" in results
    assert "not a new attempt" in again and "Attempt  1" in again and "Attempt  2" in changed
    assert "Due 2999-01-20 23:59 +05:30" in results and results.count("+05:30") == 2
    assert "Find x in [formula] [picture]\n      The feedback page shows this in full." in results


@pytest.mark.parametrize("name", ["broken.zip", "broken.ipynb"])
def test_what_cannot_be_opened_is_said_once_with_advice(tmp_path, monkeypatch, name):
    monkeypatch.chdir(work := released(make_course(tmp_path / "course"), tmp_path / "work"))
    done = grader("check", write(work, {name: "not what it seems"}) / name)
    assert done.exit_code == 1 and done.output.count("could not be read") == 1
    assert "largest" not in done.output and "There is no" not in done.output
    assert ("Make a new zip" if name.endswith("zip") else "Check that it opens") in done.output


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        (r"As $\det A = 5 \ne 0$.", "As det A = 5 ≠ 0."),
        ("Use $a^2$, not `$x$`.", "Use a^2, not `$x$`."),
        ('```\nprint("$a$ ![b](c)")\n```', '```\nprint("$a$ ![b](c)")\n```'),
        (r"From \$5 to \$6.", "From $5 to $6."),
        (r"\begin{align}a&=b\end{align}", "[formula]\nThe feedback page shows this in full."),
    ],
)
def test_markdown_in_a_terminal(markdown, text):
    assert plain(markdown, "en") == text
