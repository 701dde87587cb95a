"""A recorded grade is reused only while all that it rests on is unchanged."""

import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.grading.basis import course_basis
from tests.courses import grade, write

A = "reference_solutions/a.py"
HERE = "from pathlib import Path\nHERE = Path(__file__).parent\n"


def course_with(folder, reference, files, spec=""):
    common = {
        "grader.yaml": "assignments: {homework: {exercises: [a, b, c]}}",
        "reference_solutions/secret.txt": "a secret for tests",
        A: "one = 1",
        "reference_solutions/b.py": reference,
        "reference_solutions/c.py": "three = 3  # see a and b",
    }
    for name, part in {"a": "one", "b": "two", "c": "three"}.items():
        own = spec if name == "b" else ""
        common[f"exercises/{name}.yaml"] = (
            f"title: t\n{own}\nparts: [{{name: {part}, type: number, points: 1}}]"
        )
    return write(folder, common | files)


def basis_of(course):
    return course_basis(Papers(load_assignment(load_course(course))))


def test_correcting_a_reference_regrades_one_that_reaches_it_through_a_helper(tmp_path):
    helper = {"reference_solutions/helper.py": "from a import one"}
    course = course_with(tmp_path, "from helper import one\ntwo = 2 * one", helper)
    run = grade(course, {"ann.yaml": "one: 5\ntwo: 10\nthree: 3"})
    assert run.verdicts("ann") == {"one": "wrong", "two": "wrong", "three": "correct"}
    assert grade(write(course, {A: "one = 5"})).students["ann"]["score"] == 3


ROUTES = {
    "second_of_two": ("import math, a", {}, A),
    "spaces": ("from  a  import one", {}, A),
    "inside_a_function": ("def f():\n    import a", {}, A),
    "another_reference": ("import d", {"exercises/d.yaml": "", "reference_solutions/d.py": "import a"}, A),
    "cycle": ("import h", {"reference_solutions/h.py": "import g", "reference_solutions/g.py": "import h, a"}, A),
    "package": ("import tools", {"reference_solutions/tools/__init__.py": "from . import x", "reference_solutions/tools/x.py": "import a"}, A),
    "full_name": ("from reference_solutions import a", {}, A),
    "computed_name": ("import importlib\nimportlib.import_module(chr(97))", {}, A),
    "read_as_text": (f"{HERE}(HERE / 'a.py').read_text()", {}, A),
    "undeclared_data": (f"{HERE}HERE.parent / 'exercises' / 'k.txt'", {"exercises/k.txt": "1"}, "exercises/k.txt"),
    "relative_data": ("open('exercises/k.txt')", {"exercises/k.txt": "1"}, "exercises/k.txt"),
    "numbered_data": ("open(f'tables/t{3}.csv')", {"tables/t3.csv": "1"}, "tables/t3.csv"),
    "folder_on_the_path": (f"{HERE}sys.path.append(HERE.parent / 'lib')\nimport util", {"lib/util.py": ""}, "lib/util.py"),
    "module_at_the_top": ("import util", {"util.py": ""}, "util.py"),
    "another_spec": (f"{HERE}open(HERE / '../exercises/a.yaml')", {}, "exercises/a.yaml"),
}  # fmt: skip


@pytest.mark.parametrize("route", ROUTES)
def test_each_way_to_reach_a_file_counts_and_for_that_exercise_alone(tmp_path, route):
    reference, files, changed = ROUTES[route]
    before = basis_of(course := course_with(tmp_path, reference, files))
    with (course / changed).open("a") as file:
        file.write("\n# corrected\n")
    after = basis_of(course)
    assert after["b"] != before["b"] and after["c"] == before["c"]


def test_an_import_in_given_code_counts(tmp_path):
    before = basis_of(course := course_with(tmp_path, "", {}, "given: import a"))
    assert basis_of(write(course, {A: "one = 5"}))["b"] != before["b"]


def test_a_helpers_name_and_a_linked_folder_count(tmp_path):
    course = course_with(tmp_path / "c", "", {"reference_solutions/h1.py": ""})
    (course / "reference_solutions/shared").symlink_to(write(tmp_path / "s", {"x.py": ""}))
    first = basis_of(course)
    (course / "reference_solutions/h1.py").rename(course / "reference_solutions/h2.py")
    second = basis_of(course)
    write(tmp_path / "s", {"x.py": "x = 1"})
    assert first != second != basis_of(course)


def test_a_moved_course_and_a_runs_output_change_nothing(tmp_path):
    reference = f"{HERE}import a\nmarks = ['/', '.', '..', '/tmp/x', 'a/b']"
    before = basis_of(course := course_with(tmp_path / "here", reference, {}))
    write(course, {"out/grades.csv": "", "class/ann.py": ""})
    assert basis_of(course.rename(tmp_path / "there")) == before
