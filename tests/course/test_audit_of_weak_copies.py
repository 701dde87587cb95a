"""The references as a submission, and the audit of weakened copies of the shipped course."""

import re
import shutil

import pytest

from tests.courses import grade, run


@pytest.fixture
def course(tmp_path):
    assert run("init", "course", cwd=tmp_path).returncode == 0
    return tmp_path / "course"


def test_the_references_as_they_stand_get_full_marks(course):
    shutil.copytree(course / "reference_solutions", course / "class/reference")
    graded = grade(course)
    assert set(graded.verdicts("reference").values()) == {"correct"}
    assert not graded.students["reference"]["held"]


def test_the_audit_fails_if_f3_has_only_the_xor_case(course):
    path = course / "reference_solutions/F3.py"
    source = re.sub(r"@(cases|examples)\(mlp_forward.*\n", "", path.read_text())
    path.write_text(f"{source}\ncases(mlp_forward)(lambda rng: [xor_net()])\n")
    done = run("verify", "--only", "F3", cwd=course)
    assert done.returncode == 1
    for mistake in ("w1_not_transposed", "b2_dropped", "relu_on_output", "float32"):
        assert f"mistake {mistake}: slips through" in done.stdout


@pytest.mark.parametrize("declared", [True, False])
def test_the_audit_fails_if_bump_has_only_g_045(course, declared):
    spec, reference = course / "exercises/bump.yaml", course / "reference_solutions/bump.py"
    spec.write_text(spec.read_text().partition("  - name: bump_edges")[0])
    if not declared:  # it must find the collision by itself
        reference.write_text(reference.read_text().partition("ONE_SIGMOID =")[0])
    done = run("verify", "--only", "bump", cwd=course)
    assert done.returncode == 1
    assert "`up - down` -> `up`: changes g_045, yet gets full marks" in done.stdout
    assert ("mistake second_sigmoid_left_out: slips through" in done.stdout) == declared
