"""Old copies, files that are not read, and answers in the wrong place."""

import json
import shutil

import pytest

from tests.courses import DEMO_ANSWERS as GOOD
from tests.courses import DEMO_REFERENCE, DEMO_SPEC, grade, make_course, notebook
from tests.engine.test_messy_files import LARGEST, STARTER, WRONG, zipped
from tests.student.conftest import grader, released

THIRD = {"answers.yaml": "third: 0.333"}
RAR, PDF, JPEG = b"Rar!\x1a\x07\x00", b"%PDF-1.7", b"\xff\xd8\xff\xe0"


def with_markdown(text, *cells):
    book = json.loads(notebook(*cells))
    book["cells"].append({"cell_type": "markdown", "metadata": {}, "source": text})
    return json.dumps(book)


def conflict(first, second):
    return f"<<<<<<< HEAD\n{first}\n=======\n{second}\n>>>>>>> origin/main\n"


OLD_NAMES = [
    *("homework_old.py", "homework - Copy.py", "homework (1).py", "homework_v1.py", "zzz.py"),
    *("Untitled.ipynb", "Untitled3.ipynb", "homework-Copy1.ipynb", "Copy of homework.ipynb"),
    *("old/homework.py", "v1/homework.py", "homework másolata.py", "homework — копия.py"),
]
FULL_MARKS = {
    **{f"old_{n}": {"homework.py": GOOD, name: notebook(WRONG) if name.endswith("ipynb") else WRONG} for n, name in enumerate(OLD_NAMES)},
    "old_sheet": {"homework.py": LARGEST, **THIRD, "answers_old.yaml": "third: 1", "answers (2).yaml": "third: 2"},
    "old_has_more": {"homework.py": LARGEST, **THIRD, "first_try.py": WRONG},
    "own_names": {"solution.py": GOOD, "solution_backup.py": WRONG, "Untitled.ipynb": notebook(WRONG)},
    "old_zip": {"homework.py": GOOD, "z.zip": zipped({"homework.py": WRONG})},
    "only_the_copy_is_edited": {"homework.ipynb": notebook(STARTER), "Copy of homework.ipynb": notebook(GOOD)},
    "sheet_points_to_code": {"answers.yaml": "largest: see code\nthird: 0.333", "Untitled.ipynb": notebook(LARGEST)},
    "nothing_is_lost": {"homework.py": GOOD, "code.rar": RAR, "report.pdf": PDF, "a.ipynb": "{"},
    "harmless_conflict": {"homework.py": conflict("# a", "# b") + GOOD},
    "in_an_environment": {"p/pyvenv.cfg": "", "p/homework.py": GOOD, "p/bin/homework.py": WRONG, "a.txt": ""},
    "in_a_zipped_environment": {"w.zip": zipped({"p/pyvenv.cfg": "", "p/hw.py": GOOD, "p/bin/homework.py": WRONG})},
    "package_by_name": {"pkg/high.py": f"from pkg.low import one\n{LARGEST}third = one / 3", "pkg/low.py": "one = 1"},
}  # fmt: skip
# Each loses the points of one part, which a person must look at. The feedback has the words.
HELD = {
    "disagree": ({"homework.py": LARGEST + "third = 1", "homework (1).py": GOOD}, "third", "not that in homework (1).py"),
    "sheet_and_code": ({"homework.py": LARGEST + "third = 1", **THIRD}, "third", "not that in answers.yaml"),
    "functions": ({"homework.py": GOOD.replace("max", "min"), "old.py": GOOD}, "largest", "not that in old.py"),
    "fails_in_the_real_file": ({"homework.py": LARGEST + "third = 1 / 0", "homework_old.py": GOOD}, "third", "not that in homework_old.py"),
    "fails_and_other_is_wrong": ({"homework.py": LARGEST + "third = 1 / 0", "mine.py": "third = 1"}, "third", "not that in homework.py"),
    "old_beside_cut_off": ({"homework.ipynb": notebook(GOOD)[:-30], "old.py": LARGEST + "third = 1"}, "third", "cut off"),
    "rar": (THIRD | {"code.rar": RAR}, "largest", "code.rar could not be read: it is a RAR archive. Make a new zip"),
    "seven_zip": (THIRD | {"code.7z": b"7z\xbc\xaf"}, "largest", "code.7z could not be read"),
    "broken_zip": (THIRD | {"code.zip": b"PK\x03\x04"}, "largest", "code.zip could not be read"),
    "pdf": (THIRD | {"answers.pdf": PDF}, "largest", "answers.pdf could not be read: it is a PDF. Hand in"),
    "docx": (THIRD | {"answers.docx": zipped({"word/document.xml": ""})}, "largest", "answers.docx could not"),
    "cut_off": (THIRD | {"hw.ipynb": notebook(GOOD)[:-30]}, "largest", "hw.ipynb could not be read: it is cut off"),
    "photo": ({"hw.py": LARGEST, "IMG_0042.jpg": JPEG}, "third", "IMG_0042.jpg could not"),
    "iphone_photo": ({"hw.py": LARGEST, "scans/1.HEIC": b"\0\0\0\x18ftypheic"}, "third", "1.HEIC could not"),
    "text": ({"hw.py": LARGEST, "my work.txt": "2) 0.333"}, "third", "my work.txt could not"),
    "code_as_text": (THIRD | {"code.txt": LARGEST}, "largest", "code.txt could not"),
    "misspelt_suffix": ({"hw.py": LARGEST, "answers.ymal": "third: 0.333"}, "third", "answers.ymal could not"),
    "readme": ({"hw.py": LARGEST, "README.md": "- **third**: 0.333"}, "third", "README.md could not"),
    "json": ({"hw.py": LARGEST, "out.json": '{"third": 0.333}'}, "third", "out.json could not"),
    "starter_and_pdf": ({"homework.py": LARGEST + "third = ...", "homework.pdf": PDF}, "third", "homework.pdf could not"),
    "points_to_archive": ({"answers.yaml": "largest: see code\nthird: 0.333", "code.rar": RAR}, "largest", "code.rar could not"),
    "points_to_photo": ({"hw.py": LARGEST + "third = 'see my photo.jpg'", "photo.jpg": JPEG}, "third", "photo.jpg could not"),
    "markdown": ({"hw.ipynb": with_markdown("$third = 0.333$", LARGEST)}, "third", "hw.ipynb, cell 2"),
    "markdown_heading": ({"hw.ipynb": with_markdown("### third\n\n0.333", LARGEST)}, "third", "hw.ipynb, cell 2"),
    "code_in_markdown": (THIRD | {"hw.ipynb": with_markdown(LARGEST)}, "largest", "hw.ipynb, cell 1"),
    "method": (THIRD | {"hw.py": "class Solution:\n    def largest(self, items): return max(items)"}, "largest", "inside Solution, in hw.py"),
    "local": ({"hw.py": LARGEST + "def main():\n    third = 1 / 3\nmain()"}, "third", "inside main, in hw.py"),
    "near_name": ({"hw.py": LARGEST + "Third = 0.333"}, "third", "If `Third` is your answer"),
    "near_key": ({"hw.py": LARGEST, "answers.yaml": "thrid: 0.333"}, "third", "If `thrid` is your answer"),
    "other_key": ({"hw.py": LARGEST, "answers.yaml": "q2: 0.333"}, "third", "no part has: q2"),
    "numbered_lines": ({"hw.py": LARGEST, "answers.yaml": "2) 0.333"}, "third", "answers.yaml could not"),
    "conflict_in_code": ({"hw.py": LARGEST + conflict("third = 1", "third = 0.333")}, "third", "hw.py has a merge conflict"),
    "conflict_over_starter": ({"hw.py": LARGEST + conflict("third = ...", "third = 0.333")}, "third", "hw.py has a merge conflict"),
    "conflict_in_cell": ({"hw.ipynb": notebook(LARGEST, conflict("third = 1", "third = 0.333"))}, "third", "hw.ipynb has a merge conflict"),
    "conflict_in_sheet": ({"hw.py": LARGEST, "answers.yaml": conflict("third: 1", "third: 0.333")}, "third", "answers.yaml has a merge conflict"),
}  # fmt: skip
# No person's time is needed for these.
FINAL = {
    "same_value_twice": ({"homework.py": LARGEST + "third = 0.5", "answers.yaml": "third: 1/2"}, "wrong"),
    "exported_script": ({"homework.ipynb": notebook(WRONG), "homework.py": WRONG.replace("(items)\n", "( items )  # !\n")}, "wrong"),
    "wrong_beside_pdf": ({"homework.py": LARGEST + "third = 1", "report.pdf": PDF, "data.rar": RAR}, "wrong"),
    "old_copy_fails": ({"homework.py": LARGEST + "third = 1", "old.py": "third = 1 / 0"}, "wrong"),
    "project_files": ({"hw.py": LARGEST, "README.md": "Finds a third.", "requirements.txt": "numpy", "environment.yml": "name: ml", "x.csv": "1,2", "w.npy": b"\x93NUMPY", "__init__.py": "", "problems.html": "<html>"}, "missing"),
    "used_by_code": ({"hw.py": LARGEST + "names = ['plot.png', 'words.txt', 'img/']", "plot.png": b"\x89PNG", "words.txt": "a", "img/1.jpg": JPEG}, "missing"),
    "notebook_export": ({"hw.ipynb": notebook(LARGEST), "hw.html": "<html>"}, "missing"),
    "remark": ({"hw.ipynb": with_markdown("I had no time for third.", LARGEST)}, "missing"),
    "local_of_another_part": ({"hw.py": "def largest(items):\n    third = max(items)\n    return third"}, "missing"),
    "signed_sheet": ({"hw.py": LARGEST, "answers.yaml": "name: Ann\nthird:"}, "missing"),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    classes = FULL_MARKS | {name: case[0] for name, case in (HELD | FINAL).items()}
    files = {f"{who}/{name}": text for who, own in classes.items() for name, text in own.items()}
    return grade(make_course(tmp_path_factory.mktemp("several")), files)


@pytest.mark.parametrize("student", FULL_MARKS)
def test_the_real_work_wins(graded, student):
    result = graded.students[student]
    assert result["score"] == 3 and not result["held"], result


@pytest.mark.parametrize("student", HELD)
def test_points_lost_in_doubt_are_held_and_the_cause_is_said_once(graded, student):
    _, part, words = HELD[student]
    result = graded.students[student]
    assert graded.verdicts(student) == {"largest": "correct", "third": "correct", part: "review"}
    said = " ".join([*result["notes"], *(one["message"] for one in result["parts"].values())])
    assert result["held"] and said.count(words) == 1, said
    assert "SyntaxError" not in said


@pytest.mark.parametrize("student", FINAL)
def test_a_plain_loss_is_final(graded, student):
    result = graded.students[student]
    assert graded.verdicts(student)["third"] == FINAL[student][1] and not result["held"], result


def test_answers_in_the_wrong_place_in_the_handouts_notebook(tmp_path):
    spec = DEMO_SPEC + (
        '      - {name: why, type: written, points: 1, prompt: "Say why.\\n\\nwhy: in words."}\n'
        "      - {name: pick, type: choice, points: 1, options: {A: one, B: two}}\n"
    )
    course = make_course(tmp_path / "course", spec, DEMO_REFERENCE + "    pick = 'A'\n")
    starter = (released(course, tmp_path / "work") / "homework.ipynb").read_text()

    def edited(change):
        book = json.loads(starter)
        sources = ["".join(cell["source"]) for cell in book["cells"]]
        change(book["cells"], next(n for n, text in enumerate(sources) if "`why`" in text))
        return json.dumps(book)

    essay = {"cell_type": "markdown", "source": "Because it is so."}
    files = {
        "untouched.ipynb": starter,
        "new_cell.ipynb": edited(lambda cells, at: cells.insert(at + 2, essay)),
        "changed_cell.ipynb": edited(lambda cells, at: cells[at + 1].update(essay)),
        "under_prompt.ipynb": edited(lambda cells, at: cells[at]["source"].append("\nBecause.")),
        "after_prompt.ipynb": edited(lambda cells, at: cells[at]["source"].append(" Because.")),
        "no_ids.ipynb": starter.replace("given-", "cell-"),
        "no_ids_under_prompt.ipynb": edited(
            lambda cells, at: cells[at].update(id="x", source=[*cells[at]["source"], "\nBecause."])
        ),
        "name_gone.ipynb": edited(lambda cells, at: cells[at + 1].update(source="text = 'So.'")),
        "printed.ipynb": edited(lambda cells, at: cells[at + 1]["source"].append("\nprint('So')")),
        "tried.ipynb": edited(lambda cells, at: cells[at + 1]["source"].append("\nx = abs(1)")),
        "own_notebook.ipynb": with_markdown("Because it is so. " * 5, "x = 1"),
    }
    run = grade(course, files)
    blank = dict.fromkeys(["largest", "third", "why", "pick"], "missing")
    for student in run.students:
        why = "missing" if student in ("untouched", "tried", "no_ids") else "review"
        assert run.verdicts(student) == blank | {"why": why}, student


def test_a_prompt_is_never_taken_for_an_answer(tmp_path):
    spec = DEMO_SPEC.replace(
        "points: 2}", 'points: 2, prompt: "Write it.\\n\\nlargest: of a list."}'
    )
    course = make_course(tmp_path / "course", spec)
    work = released(course, tmp_path / "work")
    starter = (work / "homework.ipynb").read_text()
    for text in (starter, starter.replace("given-", "cell-")):
        (work / "homework.ipynb").write_text(text)
        assert "blank   largest: not answered\n" in grader("check", work).output
    make_course(course, DEMO_SPEC)  # the prompt has been cut since the release
    run = grade(course, {"ann.ipynb": starter})
    assert set(run.verdicts("ann").values()) == {"missing"} and not run.students["ann"]["held"]


def test_a_pack_in_the_handouts_folder_counts_if_the_folder_lacks_its_work(tmp_path):
    course = make_course(tmp_path)
    pack = {"grader-submission.json": "{}", "homework.py": GOOD}
    for student in ("only_in_pack", "edited_since"):
        folder = shutil.copytree(released(course, tmp_path / "handout"), course / "class" / student)
        (folder / "homework-submission.zip").write_bytes(zipped(pack))
    run = grade(course, {"edited_since/homework.py": WRONG})
    assert run.students["only_in_pack"]["score"] == 3
    assert set(run.verdicts("edited_since").values()) == {"wrong"}
