"""No submission earns a point by fooling the tests, though each of these fools plain pytest."""

import subprocess
import sys

import pytest

from tests.bridge.forgeries import FORGERIES, SOLUTION, STAR_TESTS, TESTS
from tests.courses import grade, make_course, write

SUITE = {"test_work.py": TESTS, "test_star.py": STAR_TESTS}
SPEC = "{title: Work, parts: [{name: work, type: tests, points: 25, modules: [work.py]}]}"


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), SPEC, "")
    write(course / "reference_solutions/demo", SUITE | {"work.py": SOLUTION})
    students = {f"{name}/work.py": forgery.code for name, forgery in FORGERIES.items()}
    return grade(course, students | {"honest/work.py": SOLUTION})


def test_an_honest_solution_passes(graded):
    assert graded.part("honest", "work")["score"] == 25


@pytest.mark.parametrize("name", FORGERIES)
def test_a_forgery_earns_nothing(graded, name):
    part = graded.part(name, "work")
    assert part["score"] == 0 and part["verdict"] != "grader_error", part
    assert "90210" not in graded.page(name) and "90000" not in graded.page(name)


@pytest.mark.parametrize("name", [name for name, one in FORGERIES.items() if one.fools_pytest])
def test_the_forgery_fools_plain_pytest(tmp_path, name):
    test, code, _ = FORGERIES[name]
    write(tmp_path, SUITE | {"work.py": code, "test_other.py": "def test_other(): pass"})
    file = "test_star.py" if "star" in test else "test_work.py"
    command = ["pytest", "--disable-plugin-autoload", "-k", f"{test} or test_other"]
    command += [file, "test_other.py"]
    if name != "skip_at_import":
        command[2:] = [f"{file}::{'TestUnit::' * ('unit' in test)}{test}"]
    done = subprocess.run([sys.executable, "-m", *command], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stdout.decode()
