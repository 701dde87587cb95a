import json
import subprocess
import sys
import textwrap

import pytest

import grader as package
from tests.courses import DEMO_REFERENCE, DEMO_SPEC, ROOT, make_course, notebook, write
from tests.student.conftest import answer_in_notebook, grader, released

FORWARD = "def mlp_forward(X, W1, b1, W2, b2):\n    return {}"
RIGHT = "np.maximum(X @ W1.T + b1, 0) @ W2.T + b2"
EXAMPLES = "\n    from grader import examples\n    examples(largest)(lambda: [([4, 9],)])\n"
LARGEST = "def largest(items): return max(items)\n"


def lines_of(path="."):
    return {line.part: line for line in package.check(path).lines}


def demo(tmp_path, files, spec=DEMO_SPEC, settings=""):
    course = make_course(tmp_path / "course", spec, DEMO_REFERENCE + EXAMPLES, settings)
    return write(released(course, tmp_path / "work"), files)


def test_it_says_how_each_answer_was_read_and_what_is_blank(homework):
    answer_in_notebook(
        homework / "homework.ipynb",
        mlp_forward=FORWARD.format(RIGHT),
        f4_forward=FORWARD.format("X").replace("mlp", "f4"),
        f5_make_data="def f5_make_data(seed):\n    return seed",
        collapse_matrix='collapse_matrix = "W2(W1 x + b1) + b2 = (W2 W1) x + (W2 b1 + b2)"',
    )
    sheet = """
        g_045: 0,111
        bump_edges: [1, 2, 3]
        M_cells: 8,000
        m_mim: 3
        uat_claims: b and d
        f1_z: 3*x1 +
        collapse_induction: |
          W*(A*x + c) + b = W*A*x + W*c + b
          = W*A*x + W*c + 2*b
    """
    write(homework, {"answers.yaml": sheet})
    done = grader("check")
    assert done.exit_code == 1
    for expected in [
        "read    g_045: read as 0.111",
        "read    uat_claims: read as B, D",
        "passed  mlp_forward: right on 2 public examples",
        "failed  f4_forward returns an array of shape (4, 2)",
        "expected: [[",
        "read    f5_make_data: runs on",
        "failed  bump_edges: 2 numbers are needed, and you have 3.",
        "failed  M_cells:",
        "failed  f1_z:",
        "passed  collapse_matrix: every step holds",
        "failed  collapse_induction: Line 2 of your answer: the step to `W*A*x + W*c + 2*b` does not hold",
        "blank   M_min is not answered. If `m_mim` is your answer, rename it to `M_min`",
        'Not checked: whether an answer marked "read" is right; the hidden cases',
        "the rules that judge f1_witness, f5_design, f5_make_data",
    ]:
        assert expected in done.output


@pytest.mark.parametrize(
    "sample", sorted((ROOT / "submissions").glob("right_*")), ids=lambda p: p.name
)
def test_every_right_sample_passes(homework_handout, sample):
    done = grader("check", sample, "--course", homework_handout)
    assert done.exit_code == 0, done.output


def test_staff_can_check_against_the_whole_course(shipped, monkeypatch):
    monkeypatch.chdir(shipped)
    assert grader("check", "submissions/right_computed.py").exit_code == 0
    assert "course itself" in grader("check").output


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("while True: pass", "ran out of time"),
        ("import os; os._exit(3)", "ended the Python process (exit status 3)"),
        ("import ctypes; ctypes.string_at(0)", "crashed Python"),
        ("input()", "called input()"),
        ("while True: print('x' * 100000)", "printed more than"),
        ("import subprocess, sys; subprocess.run([sys.executable, '-V'])", "another process"),
        ("import socket; socket.getaddrinfo('localhost', 1)", "Permission denied"),
    ],
)
def test_a_statement_that_misbehaves_costs_only_itself(tmp_path, code, cause):
    limits = "limits: {statement_seconds: 0.2, total_seconds: 99}" * ("pass" in code)
    report = package.check(
        demo(tmp_path, {"hw.py": f"{LARGEST}{code}\nthird = 1"}, settings=limits)
    )
    assert report.ok
    assert [note for note in map(str, report.notes) if "hw.py, line 2" in note and cause in note]


def test_an_answer_that_needs_the_network_says_so(tmp_path):
    code = "import socket\nthird = len(socket.getaddrinfo('localhost', 1))"
    assert "needs the network" in str(lines_of(demo(tmp_path, {"hw.py": code}))["third"].message)


def test_a_function_that_never_returns_fails(tmp_path):
    files = {"hw.py": "def largest(items):\n    while True: pass\nthird = 1"}
    lines = lines_of(demo(tmp_path, files, settings="limits: {call_seconds: 0.2}"))
    assert (lines["largest"].status, lines["third"].status) == ("failed", "read")
    assert "ran out of time" in str(lines["largest"].message)


def test_forbidden_calls_fail_as_they_would_in_grading(tmp_path):
    work = demo(tmp_path, {"hw.py": LARGEST}, DEMO_SPEC + "    forbid: {calls: [max]}\n")
    assert "uses `max`, which this exercise does not allow" in str(
        lines_of(work)["largest"].message
    )


def test_helpers_data_and_magics_work_and_the_students_folder_is_not_touched(tmp_path):
    course = make_course(tmp_path / "c", DEMO_SPEC + "    files: [data/a.txt]\n")
    work = released(write(course, {"exercises/data/a.txt": "3"}), tmp_path / "work")
    cells = (
        "import grader\ngrader.check()\ngrader.submit()",
        "%time from tools.best import largest\n!pip install nothing",
        "third = int(open('own.txt').read()) / int(open('data/a.txt').read())",
        "open('own.txt', 'w').write('overwritten')",
    )
    write(work, {"hw.ipynb": notebook(*cells), "tools/best.py": LARGEST, "own.txt": "6"})
    report = package.check(work)
    assert report.ok and report.notes == []
    assert str(report.lines[1].message) == "read as 2"
    assert (work / "own.txt").read_text() == "6" and not list(work.glob("*.zip"))


def test_a_students_text_cannot_steer_a_terminal_or_a_notebook(tmp_path):
    code = "def largest(items): raise ValueError('\\x1b[2J<script>alert(1)</script>')"
    report = package.check(demo(tmp_path, {"hw.py": code}))
    assert "\x1b" not in repr(report) and "<script>" in repr(report)
    assert "<script>" not in report._repr_html_() and "&lt;script&gt;" in report._repr_html_()


def test_a_missing_or_damaged_handout_is_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "no grader-handout.json" in grader("check").output
    for content in ("{", "[]", json.dumps({"format": 1})):
        write(tmp_path, {"grader-handout.json": content})
        done = grader("check")
        assert done.exit_code == 2 and "is damaged" in done.output


def test_the_student_path_needs_nothing_that_only_linux_has(homework):
    """Both processes run as on Windows: no fork, no links, and none of these modules."""
    site = """
        import os, select, sys
        for name in "fcntl resource termios tty pty pwd grp landlock pyseccomp".split():
            sys.modules[name] = None
        for name in "fork getuid sched_getaffinity symlink killpg setsid getpgid".split():
            delattr(os, name)
    """
    program = f"""
        from grader.sandbox import launch
        launch._BOOTSTRAP = {textwrap.dedent(site)!r} + launch._BOOTSTRAP
        from grader.cli import cli
        import grader, grader.student.account, grader.student.standing
        print(grader.check()._repr_html_())
        cli(["submit"], standalone_mode=False)
        confining = ("child", "host", "usage", "warm", "inside.confine", "inside.parent")
        assert not [name for name in confining if f"grader.sandbox.{{name}}" in sys.modules]
    """
    answer_in_notebook(homework / "homework.ipynb", mlp_forward="%time 1\n" + FORWARD.format(RIGHT))
    source = textwrap.dedent(site) + textwrap.dedent(program)
    done = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "passed  mlp_forward" in done.stdout and "Packed" in done.stdout


def test_importing_grader_stays_light():
    code = "import sys; from grader import *; print({'numpy', 'click'} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_tab_completes_commands_and_options():
    assert "_GRADER_COMPLETE" in grader("completion", "zsh").output
    words = {"COMP_WORDS": "grader submit --lo", "COMP_CWORD": "2"}
    done = grader(env={"_GRADER_COMPLETE": "bash_complete", **words}, prog_name="grader")
    assert done.output == "plain,--login\n"


def test_an_example_in_the_wrong_order_fails_as_it_will_when_graded(tmp_path):
    spec = "title: T\nparts:\n  - {name: ordered, type: function, points: 1}\n"
    reference = """
        from grader import examples
        def ordered(d): return dict(sorted(d.items()))
        examples(ordered)(lambda: [({"b": 1, "a": 2},)])
    """
    work = released(make_course(tmp_path / "course", spec, reference), tmp_path / "work")
    write(work, {"homework.py": "def ordered(d): return d"})
    assert "in another order" in grader("check", str(work)).output
