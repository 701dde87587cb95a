import re
import shutil
from xml.etree import ElementTree

import pytest
import yaml
from markdown_it import MarkdownIt

from grader.cli.commands.grade import command
from tests.courses import DEMO_REFERENCE, ROOT, run, write
from tests.lms import test_canvas
from tests.lms.exports import ALL, course_with, filled, grade_export, imported, put

GRADES = filled(test_canvas.GRADES)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_the_same_input_gives_the_same_files(course):
    first = contents(grade_export(course, test_canvas.FILES, GRADES, "--jobs", "1").out)
    assert contents(grade_export(course, test_canvas.FILES, GRADES).out) == first
    shutil.rmtree(course / ".grader")
    backwards = dict(reversed(test_canvas.FILES.items()))
    assert contents(grade_export(course, backwards, GRADES, "--jobs", "3").out) == first


def test_another_assignments_work_is_not_uploaded_as_zeros(course):
    write(course / "class", dict.fromkeys(["ann.py", "bob.py"], "other_part = 1"))
    write(course, {"grades.csv": "id,homework\nann,\nbob,\n"})
    command = ("grade", "class", "--gradebook", "grades.csv", "--out-of", 3)
    done = run(*command, cwd=course)
    assert done.returncode == 2 and "do not look like any assignment" in done.stderr
    done = run(*command, "--assignment", "homework", cwd=course)
    assert done.returncode == 2 and "Nobody answered any part" in done.stderr
    assert not (course / "out").exists()


def test_reports_for_ci_hold_no_work_and_keep_names_as_text(course):
    files = {
        "ann.py": ALL,
        "=b<i>&`|[x](y) @all.py": "third = 'SECRET'\nraise Exception('SECRET')",
        "cy.yaml": "third: SECRET",
    }
    write(course, {"roster.csv": "id\nann\ncy\ndee\n"})
    done = grade_export(course, files, None, "--quiet", status=1)
    assert not {"ann", "cy", "dee"} & set(done.process.stdout.replace(":", " ").split())
    assert "Belongs to no student: 1" in done.process.stdout
    reports = {n: (done.out / n).read_text() for n in ("junit.xml", "summary.md", "attention.csv")}
    assert "SECRET" not in "".join([*reports.values(), done.process.stdout, done.process.stderr])
    suites = ElementTree.fromstring(reports["junit.xml"])
    assert [(s.get("name"), s.get("failures"), s.get("errors"), len(s)) for s in suites] == [
        ("=b<i>&`|[x](y) @all", "2", "0", 2),
        ("ann", "0", "0", 2),
        ("cy", "2", "0", 2),
        ("(belongs to no student)", "0", "1", 1),
    ]
    page = MarkdownIt("commonmark").render(reports["summary.md"])
    assert "<code>=b&lt;i&gt;&amp; [x](y) @all: it is not in roster.csv</code>" in page
    assert ",'=b<i>" in reports["attention.csv"]


def test_a_grader_error_exits_1_and_is_never_uploaded(tmp_path):
    broken = """
    from grader import rule
    @rule(largest, "It is the largest.")
    def undecided(calls): return None
    """
    course = course_with(tmp_path, reference=DEMO_REFERENCE + broken)
    files = {"marshtilda_40211_9913377_a.py": ALL}
    done = grade_export(course, files, GRADES, "--quiet", status=1)
    assert imported(done) == GRADES.encode()
    assert done.process.stderr == ""
    assert "40211, largest" in (done.out / "errors.txt").read_text()


def test_a_partial_total_is_never_uploaded(course):
    spec = "title: More\nparts: [{name: one, type: number, points: 1}]"
    config = "assignments: {homework: {exercises: [demo, more]}}"
    more = {"exercises/more.yaml": spec, "reference_solutions/more.py": "one = 1"}
    write(course, more | {"grader.yaml": config})
    out = grade_export(course, test_canvas.FILES, GRADES).out
    process = run("grade", *put(course, test_canvas.FILES, GRADES), "--only", "demo", cwd=course)
    assert (process.returncode, "partial total" in process.stderr) == (2, True)
    grade_export(course, test_canvas.FILES, None, "--only", "demo")
    assert not (out / "upload.csv").exists()
    assert not (out / "feedback.zip").exists()


@pytest.mark.parametrize("name", ["github-actions.yml", "gitlab-ci.yml"])
def test_the_example_workflows_use_real_options(name):
    text = (ROOT / "examples/ci" / name).read_text()
    assert yaml.safe_load(text)
    [line] = [line for line in text.splitlines() if "grader grade " in line]
    used = set(re.findall(r"--[a-z-]+", line))
    assert "--quiet" in used
    assert used <= {flag for option in command.params for flag in option.opts}
