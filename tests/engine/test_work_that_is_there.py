"""Work that was handed in, or was meant to be, is not `missing`."""

import shutil

import pytest

from tests.courses import grade, make_course, notebook, read_run, run, write

F = "def largest(items): return max(items)\n"
V = "third = 0.333\n"
CHECKPOINT = ".ipynb_checkpoints/homework-checkpoint.ipynb"
# student: (the part, its verdict, the files)
CASES = {
    "writefile": ("largest", "correct", {"a.ipynb": notebook(f"%%writefile s.py\n{F}")}),
    "appended": ("largest", "correct", {"a.ipynb": notebook("%%writefile s.py\npick = max", "%%writefile -a s.py\ndef largest(x): return pick(x)")}),
    "rewritten": ("largest", "wrong", {"a.ipynb": notebook(f"%%writefile s.py\n{F}", "%%writefile s.py\ndef largest(x): return 0", "from s import *")}),
    "colon": ("third", "correct", {"a.py": "third: 0.333"}),
    "colon_comma": ("third", "correct", {"a.py": "third: 0,333"}),
    "colon_wrong": ("third", "wrong", {"a.py": "third: 0.5"}),
    "equals": ("third", "correct", {"a.py": "third = ...\nthird == 1 / 3"}),
    "checked": ("third", "wrong", {"a.py": "third = 0.5\nthird == 0.333"}),
    "checked_global": ("third", "wrong", {"a.py": "def f():\n    global third\n    third = 0.5\nf()\nthird == 0.333"}),
    "unit": ("third", "review", {"a.py": "third = 0.333 Ft  # each"}),
    "colon_unit": ("third", "review", {"a.py": "third: 0.333 m/s"}),
    "unfinished": ("third", "error", {"a.py": "third = 1 + x y"}),
    "declared": ("third", "missing", {"a.py": "third: float"}),
    "indented": ("third", "review", {"a.py": f"def largest(x):\n    return max(x)\n\n    {V}"}),
    "local": ("third", "missing", {"a.py": "def largest(x):\n    third = 1\n    return max(x)"}),
    "icloud": ("largest", "review", {"a.py": V, ".homework.ipynb.icloud": "bplist00"}),
    "icloud_too": ("largest", "missing", {"a.py": V, ".a.py.icloud": "bplist00"}),
    "checkpoint": ("largest", "review", {"homework.ipynb": notebook(V), CHECKPOINT: notebook(F)}),
    "checkpoint_starter": ("largest", "missing", {"homework.ipynb": notebook(V), CHECKPOINT: notebook("def largest(x): ...")}),
    "checkpoint_old": ("third", "wrong", {"homework.ipynb": notebook("third = 1"), CHECKPOINT: notebook(V)}),
    "hidden": ("largest", "review", {"a.py": V, ".homework.py": F}),
    "hidden_sheet": ("third", "review", {"a.py": F, ".answers.yaml": "third: 0.333"}),
    "empty": ("largest", "review", {"answers.yaml": "third: 0.333", "homework.py": ""}),
    "empty_init": ("largest", "missing", {"a.py": V, "__init__.py": "", "utils.py": ""}),
}  # fmt: skip


@pytest.fixture(scope="module", params=["class", "class.zip"])
def graded(request, tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("c"))
    for student, (*_, files) in CASES.items():
        write(course / "class" / student, files)
    write(course / "class", {".evicted.ipynb.icloud": "bplist00"})
    shutil.make_archive(course / "class", "zip", course / "class")
    return read_run(run("grade", request.param, cwd=course), course / "out")


@pytest.mark.parametrize("student", CASES)
def test_it_is_graded_or_held(graded, student):
    name, verdict, _ = CASES[student]
    assert graded.verdicts(student)[name] == verdict, graded.part(student, name)["message"]


def test_a_student_whose_only_file_is_in_icloud_is_held(graded):
    assert graded.students["evicted"]["held"]
    assert "iCloud placeholder" in " ".join(graded.students["evicted"]["notes"])


def test_a_students_language_decides_the_encoding_of_a_script(tmp_path):
    code = "def largest(числа):\n    return max(числа)\n"
    files = dict.fromkeys(["ru.py", "hu.py"], code.encode("cp1251"))
    files["declared.py"] = f"# -*- coding: koi8-r -*-\n{code}".encode("koi8-r")
    files["helper.py"] = f"{code.replace('largest', 'f')}def largest(x): return f(x)".encode(
        "cp1251"
    )
    roster = "id,name,language\nru,A,ru\nhu,B,hu\ndeclared,C,ru\nhelper,D,hu\n"
    graded = grade(write(make_course(tmp_path), {"roster.csv": roster}), files)
    verdicts = {one: graded.verdicts(one)["largest"] for one in graded.students}
    assert verdicts == {"ru": "correct", "hu": "review", "declared": "correct", "helper": "review"}
