"""Scripts, notebooks and archives as they arrive."""

import io
import json
import re
import tarfile
import unicodedata
import zipfile

import pytest

from tests.courses import DEMO_ANSWERS as GOOD
from tests.courses import grade, make_course, notebook, write

LARGEST = "def largest(items):\n    return max(items)\n"
STARTER = (
    "def largest(items):\n    '''Your code.'''\n    raise NotImplementedError\n\nthird = ...\n"
)
WRONG = "def largest(items):\n    return min(items)\n\nthird = 0.5\n"


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        info = tarfile.TarInfo(name)
        info.size = len(content)
        archive.addfile(info, io.BytesIO(content.encode()))
    return buffer.getvalue()


def link_entry(name):
    info = zipfile.ZipInfo(name)
    info.external_attr = 0o120777 << 16
    return info


def edited(text, change):
    data = json.loads(text)
    change(data)
    return json.dumps(data)


def same_ids(data):
    data["metadata"] = {"kernelspec": {"name": "conda-env-ml-py"}}
    for cell in data["cells"]:
        cell["id"] = "same"
        del cell["metadata"]


def large_outputs(data):
    data["cells"][0]["outputs"] = [{"output_type": "stream", "text": "x" * 20_000_000}]


FORMAT_3 = {
    "metadata": {"name": ""},
    "nbformat": 3,
    "nbformat_minor": 0,
    "worksheets": [
        {"cells": [{"cell_type": "code", "input": [GOOD], "language": "python", "outputs": []}]}
    ],
}

FULL_MARKS = {
    "failing_assert": {"hw.py": f"{LARGEST}assert largest([1]) == 2\nthird = 0.333"},
    "missing_import": {"hw.ipynb": notebook("import google.colab\nimport math", LARGEST, "third = math.sqrt(1 / 9)")},
    "syntax_error": {"hw.py": f"def broken(:\n    pass\n{LARGEST}x = (1,\nthird = 0.333\nprint 'py2'\n"},
    "syntax_error_in_docstring": {"hw.py": f'def f():\n    """a\nb\n"""\n    x = = 1\n{GOOD}"""end"""\n'},
    "unfinished_block": {"hw.py": f"def todo():\n\n{LARGEST}for x in []:\nthird = 0.333\n"},
    "stray_return": {"hw.py": f"return 3\n{GOOD}"},
    "broken_cell": {"hw.ipynb": notebook("this is a note", LARGEST, "x = [", "third = 0.333")},
    "main_guard": {"hw.py": f"{LARGEST}if __name__ == '__main__':\n    input()\n    third = 0.333\n"},
    "timed_cell": {"hw.ipynb": notebook(f"%%time\n{LARGEST}", "%time third = 1 / 3")},
    "captured_cell": {"hw.ipynb": notebook(f"%%capture output\n{GOOD}")},
    "magic_in_function": {"hw.ipynb": notebook("def largest(items):\n    !ls\n    %time top = 1\n    return max(items)", "third = 1/3\n%who\nthird?")},
    "writefile": {"hw.ipynb": notebook(f"%%writefile mine.py\n{GOOD}", "from mine import *")},
    "run_magic": {"hw.ipynb": notebook("%run setup.py", f"{LARGEST}third = 1 / three"), "setup.py": "three = 3"},
    "pip_and_display": {"hw.ipynb": notebook("!pip install x \\\n  y\n%pip install y\n%load_ext autoreload\n%autoreload 2", f"{GOOD}display(third)")},
    "exported_notebook": {"hw.py": f"get_ipython().run_line_magic('matplotlib', 'inline')\n{GOOD}"},
    "colab_form": {"hw.ipynb": notebook(f"#@title Answers\n{LARGEST}third = 0.333 #@param {{type:'number'}}")},
    "awaiting": {"hw.ipynb": notebook("import asyncio\nthird = await asyncio.sleep(0, 1 / 3)", LARGEST)},
    "indented_cell": {"hw.ipynb": notebook(LARGEST, "pass").replace('"pass"', '"  third = 0.333"')},
    "reordered": {"hw.ipynb": notebook("third = one / 3", "one = math.cos(0)", LARGEST, "import math")},
    "copied_starter": {"hw.ipynb": notebook(GOOD, STARTER, GOOD, STARTER)},
    "same_ids": {"hw.ipynb": edited(notebook(LARGEST, "third = 0.333"), same_ids)},
    "large_outputs": {"hw.ipynb": edited(notebook(GOOD), large_outputs)},
    "format_3": {"hw.ipynb": json.dumps(FORMAT_3)},
    "renamed": {"hw (1).ipynb.txt": notebook(GOOD)},
    "notebook_named_py": {"hw.py": notebook(GOOD)},
    "no_extension": {"hw": notebook(GOOD)},
    "capitals": {"Solution.PY": GOOD},
    "utf16": {"hw.py": GOOD.replace("\n", "\r\n").encode("utf-16")},
    "utf16_notebook": {"hw.ipynb": notebook(GOOD).encode("utf-16")},
    "code_page": {"hw.py": f"# árvíztűrő\n{GOOD}".encode("cp1250")},
    "bom": {"hw.py": GOOD.encode("utf-8-sig"), "hw.ipynb": notebook(STARTER).encode("utf-8-sig")},
    "word_processor": {"hw.py": "def largest(items):\n\tx = “a”\n    return max(items)\nthird\u00a0= 1 − 2/3\n"},
    "zip_in_zip": {"a.zip": zipped({"__MACOSX/._hw.py": b"\0", "b.zip": zipped({"x\\hw.py": GOOD})})},
    "tarball": {"hw.tar.gz": tarred("./hw/hw.py", GOOD)},
    "clutter": {"hw.py": GOOD, ".ipynb_checkpoints/z.ipynb": notebook(WRONG), "env/pyvenv.cfg": "", "env/z.py": WRONG, "report.pdf": b"%PDF-1.4", "__init__.py": "", "environment.yml": "name: ml"},
    "own_numpy": {"numpy.py": "raise SystemExit", "hw.py": f"import numpy\n{LARGEST}third = numpy.divide(1, 3)"},
    "helper_and_data": {"src/hw.ipynb": notebook("from utils import top as largest", "third = float(open('data/x.txt').read())"), "src/utils.py": "top = max", "src/data/x.txt": "0.333", "README.md": "Hi"},
    "split": {"code.py": LARGEST, "answers.yaml": "third: 0.333", "hw.ipynb": notebook(STARTER)},
    "later_copy": {"hw.ipynb": notebook(WRONG), "hw (2).ipynb": notebook(WRONG), "hw (10).ipynb": notebook(GOOD)},
    "dataclass": {"hw.py": f"from __future__ import annotations\nimport dataclasses, pickle\n@dataclasses.dataclass\nclass A:\n    x: Later\nthird = pickle.loads(pickle.dumps(A(1 / 3))).x\n{LARGEST}"},
    "scratch": {"hw.py": f"import shutil, tempfile\nopen('a', 'w').write('0.333')\nfolder = tempfile.mkdtemp()\nthird = open(shutil.copy2('a', folder)).read()\n{LARGEST}"},
    "threads": {"hw.py": f"from concurrent.futures import ThreadPoolExecutor\nthird = sum(ThreadPoolExecutor(8).map(lambda _: 1 / 30, range(10)))\n{LARGEST}"},
    "self_check": {"hw.ipynb": notebook(GOOD, "import grader\ngrader.check()")},
    "handout_with_old_pack": {"grader-handout.json": "{}", "hw.py": GOOD, "z.zip": zipped({"grader-submission.json": "{}", "hw.py": WRONG})},
    "escaping_entries": {"hw.zip": zipped({"hw.py": GOOD, "../up.py": WRONG, "/abs.py": WRONG, link_entry("z.py"): "/etc/passwd"})},
}  # fmt: skip
UNOPENED = {
    "cut_off": ({"hw.ipynb": notebook(GOOD)[:-30]}, "cut off"),
    "empty": ({"hw.py": ""}, "empty"),
    "pdf": ({"hw.pdf": b"%PDF-1.7"}, "PDF"),
    "pdf_named_notebook": ({"hw.ipynb": b"%PDF-1.7"}, "PDF"),
    "web_page": ({"hw.ipynb": "<!DOCTYPE html><html></html>"}, "web page"),
    "conflict": ({"hw.ipynb": '{"cells": [\n<<<<<<< HEAD\n]}'}, "merge conflicts"),
    "deep_json": ({"hw.ipynb": '{"cells": ' + "[" * 100_000}, "nested"),
    "binary": ({"hw.py": bytes(range(256))}, "not a text file"),
    "damaged_zip": ({"hw.zip": zipped({"hw.py": GOOD})[:-20]}, "damaged"),
    "zip_bomb": ({"hw.zip": zipped({"hw.py": bytes(210 << 20)})}, "more than 200 MB"),
    "bzip2": ({"hw.zip": zipped({"hw.py": GOOD}, zipfile.ZIP_BZIP2)}, "unusual compression"),
    "long_code": ({"hw.py": GOOD + "x = 1\n" * 200_000}, "characters of code"),
    "only_clutter": ({".DS_Store": b"\0"}, "no files"),
}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("messy"))
    classes = FULL_MARKS | {name: files for name, (files, _) in UNOPENED.items()}
    files = {f"{who}/{name}": text for who, own in classes.items() for name, text in own.items()}
    forged = edited(
        notebook("third = 1"), lambda n: n["cells"][0].update(outputs=[{"text": "0.333"}])
    )
    files |= {
        "starter.py": STARTER,
        "misspelt.py": "def lagrest(items):\n    return max(items)\n",
        "broken_answer.ipynb": notebook(
            STARTER, "def largest(items)\n    return 1", "third = 1 / 0"
        ),
        "chain.py": "three = int('x')\nthird = 1 / three\n",
        "saved_output.ipynb": forged,
        "one_cut_off/hw.ipynb": notebook(GOOD)[:-30],
        "one_cut_off/answers.yaml": "third: 0.333",
        "two.files.py": LARGEST,
        "two.files.yaml": "third: 0.333",
        unicodedata.normalize("NFD", "Kővári.py"): GOOD,
        "=cmd|<b>.py": "raise ValueError('<script>\\x1b[2J')\nthird = '<img src=x>'",
    }
    write(course / "class", files)
    (course / "class/linked").mkdir()
    (course / "class/linked/hw.py").symlink_to(course / "reference_solutions/demo.py")
    (course / "class/link.py").symlink_to(course / "reference_solutions/demo.py")
    return grade(course)


@pytest.mark.parametrize("student", [*FULL_MARKS, "two.files", "Kővári"])
def test_an_honest_student_loses_nothing(graded, student):
    assert graded.students[student]["score"] == 3, graded.students[student]


@pytest.mark.parametrize("student", UNOPENED)
def test_what_cannot_be_opened_is_invalid_with_its_cause_and_held(graded, student):
    assert set(graded.verdicts(student).values()) == {"invalid"}
    assert UNOPENED[student][1] in graded.students[student]["notes"][0]
    assert UNOPENED[student][1] not in graded.part(student, "third")["message"]
    assert graded.students[student]["held"]


@pytest.mark.parametrize("student", ["link", "linked"])
def test_a_link_to_the_reference_is_not_followed(graded, student):
    assert graded.students[student]["score"] == 0
    assert "link" in graded.students[student]["notes"][0]


def test_the_failed_line_or_cell_is_named(graded):
    assert graded.students["failing_assert"]["notes"] == ["hw.py, line 3 raised AssertionError."]
    assert re.search(
        "cell 1, line 1 .*import.* raised ModuleNotFoundError", graded.page("missing_import")
    )
    lines = [note.split()[2] for note in graded.students["syntax_error"]["notes"]]
    assert lines == ["1", "5", "7"]


@pytest.mark.parametrize("student", ["reordered", "pip_and_display", "clutter", "self_check"])
def test_what_did_no_harm_is_not_mentioned(graded, student):
    assert graded.students[student]["notes"] == []


def test_refused_entries_are_named(graded):
    notes = " ".join(graded.students["escaping_entries"]["notes"])
    assert notes.count("leads outside") == 2 and "link" in notes


def test_the_starter_is_missing_not_wrong(graded):
    assert set(graded.verdicts("starter").values()) == {"missing"}


def test_a_nearly_right_name_is_named(graded):
    assert "lagrest" in graded.part("misspelt", "largest")["message"]


def test_an_answer_that_failed_to_be_defined_says_where(graded):
    assert graded.verdicts("broken_answer") == {"largest": "error", "third": "error"}
    assert (
        "line 1 (`def largest(items)`) has a SyntaxError"
        in graded.part("broken_answer", "largest")["message"]
    )
    assert "line 1 raised ValueError" in graded.part("chain", "third")["message"]


def test_feedback_says_which_file_was_used(graded):
    assert "The answer in hw (10).ipynb was used" in graded.part("later_copy", "third")["message"]
    assert graded.part("split", "largest")["message"] == ""


def test_saved_outputs_are_not_evidence(graded):
    assert graded.verdicts("saved_output")["third"] == "wrong"


def test_answers_that_may_be_in_an_unreadable_file_are_held(graded):
    assert graded.verdicts("one_cut_off") == {"largest": "review", "third": "correct"}


def test_a_students_text_stays_text(graded):
    (page,) = graded.out.glob("feedback/_cmd*")
    assert "<script>" not in page.read_text() and "<img" not in page.read_text()
    assert "&lt;script&gt;\\x1b[2J" in page.read_text()
    assert "\n'=cmd|<b>," in (graded.out / "grades.csv").read_text("utf-8-sig")
    assert "\x1b" not in graded.process.stdout
