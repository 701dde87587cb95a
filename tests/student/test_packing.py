import hashlib
import io
import json
import zipfile

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.handout.address import check_address
from grader.handout.public import PUBLIC_FILE, PublicCourse
from grader.intake.sources import FileRef
from grader.intake.unpack import unpack
from grader.student.gather import gather
from grader.student.hand_in import pack
from grader.student.outputs import work_digest
from tests.courses import DEMO_ANSWERS, grade, make_course, notebook, write
from tests.student.conftest import grader, released


@pytest.fixture
def work(tmp_path, monkeypatch):
    monkeypatch.chdir(released(make_course(tmp_path / "course"), tmp_path / "work"))
    return tmp_path / "work"


def gathered(work, path="."):
    return gather(work / path, PublicCourse.load(work / PUBLIC_FILE))


def test_only_the_work_and_what_it_uses_is_packed(work):
    code = "import helper\nfrom pkg.deep import f\nopen('in/x.csv'); open('problems.html')\n"
    code += "sys.path.append('lib'); import extra\nessay = 'It follows from old work.'\n"
    write(
        work,
        {
            "hw.py": code + "# diary.txt\n" + DEMO_ANSWERS,
            "helper.py": "table = open('table.npy')",
            **dict.fromkeys(
                ["pkg/deep.py", "table.npy", "in/x.csv", "diary.txt", "token.txt"], "1"
            ),
            **dict.fromkeys(["other.py", "environment.yml", "photos/me.png"], "a = 1"),
            **dict.fromkeys(["old/hw.py", ".ipynb_checkpoints/hw.py", "env/a.py"], DEMO_ANSWERS),
            "lib/extra.py": "",
            "env/pyvenv.cfg": "",
            f"next/{PUBLIC_FILE}": "",
            "next/hw.py": DEMO_ANSWERS,
        },
    )
    found = gathered(work)
    packed = "helper.py hw.py in/x.csv lib/extra.py other.py pkg/deep.py table.npy"
    assert " ".join(found.files) == packed
    assert list(map(str, found.notes)) == [
        "Left out, so neither run nor sent: old/hw.py, diary.txt, token.txt."
    ]


def test_work_in_a_subfolder_is_found_when_the_starters_are_untouched(work):
    write(work, {"mine/hw (1).py": DEMO_ANSWERS.encode("utf-16")})
    (work / "homework.py").write_bytes((work / "homework.py").read_bytes().replace(b"\n", b"\r\n"))
    nbformat.write(nbformat.read(work / "homework.ipynb", 4), work / "homework.ipynb")
    assert list(gathered(work).files) == ["mine/hw (1).py"]
    assert grader("check").exit_code == 0


def test_naming_one_file_tells_of_answers_beside_it(work):
    write(work, {"hw.py": DEMO_ANSWERS, "answers.yaml": "third: 1"})
    found = gathered(work, "hw.py")
    assert list(found.files) == ["hw.py"] and "answers.yaml" in str(found.notes[0])


def test_large_data_never_keeps_work_from_being_handed_in(work):
    write(work, {"hw.py": f"{DEMO_ANSWERS}open('big.bin')", "big.bin": bytes(21 << 20)})
    found = gathered(work)
    assert list(found.files) == ["hw.py"] and "big.bin was left out" in str(found.notes[0])


def test_running_a_notebook_again_changes_its_counts_but_not_the_work(work):
    def packed(count):
        saved = json.loads(notebook(DEMO_ANSWERS, "grader.submit()"))
        result = {"output_type": "execute_result", "execution_count": count, "data": {}}
        saved["cells"][0].update(execution_count=count, outputs=[result], metadata={"at": count})
        saved["cells"][1].update(outputs=[{"text": f"Attempt {count}"}])
        return gathered(write(work, {"hw.ipynb": json.dumps(saved)})).files

    assert json.loads(packed(7)["hw.ipynb"])["cells"][0]["execution_count"] == 7
    assert work_digest(packed(1)) == work_digest(packed(7))
    edited = {"hw.ipynb": packed(1)["hw.ipynb"].replace(b"0.333", b"0.334")}
    assert work_digest(edited) != work_digest(packed(1))


def test_outputs_and_pictures_are_kept_and_the_largest_outputs_give_way(work):
    def plot(size):
        return {"output_type": "display_data", "metadata": {}, "data": {"image/png": "A" * size}}

    saved = json.loads(notebook(DEMO_ANSWERS, "open('mine.bin')"))
    saved["cells"][0]["outputs"] = [plot(1000), plot(12 << 20), plot(5 << 20)]
    saved["cells"].append(
        {"cell_type": "markdown", "metadata": {}, "source": "![](my%20proof.png)"}
    )
    write(work, {"hw.ipynb": json.dumps(saved), "my proof.png": "x"})
    found = gathered(work)
    assert json.loads(found.files["hw.ipynb"]) == saved and "my proof.png" in found.files
    assert found.notes == []
    found = gathered(write(work, {"mine.bin": bytes(10 << 20)}))
    small, largest, other = json.loads(found.files["hw.ipynb"])["cells"][0]["outputs"]
    assert (small, other) == (plot(1000), plot(5 << 20)) and "too large" in largest["text"]
    assert "mine.bin" in found.files and sum(map(len, found.files.values())) < 20 << 20
    assert "outputs were left out" in str(found.notes[0])
    nbformat.validate(json.loads(found.files["hw.ipynb"]))


def test_tests_packages_and_files_with_computed_names_go_along(work):
    code = (
        "open(f'run{n}.csv'); glob('*.npy'); os.path.join('tables', name); print(f'{a}.{b}')\n"
        "importlib.import_module('plugins.' + name)\n"
    )
    wanted = [
        *("answers.pdf", "pkg/__init__.py", "pkg/low.py", "plugins/x.py", "run1.csv"),
        *("tables/t.tsv", "test_bank.py", "tests/test_more.py", "w.npy"),
    ]
    unwanted = ["other.csv", "else/w.npy", "else/script.py", "passport.pdf"]
    files = {"answers.yaml": "third: 1", "src/hw.py": DEMO_ANSWERS, "main.py": code}
    found = gathered(write(work, dict.fromkeys(wanted + unwanted, "x = 1") | files))
    assert found.files.keys() == {*wanted, *files}
    assert list(map(str, found.notes)) == ["Left out, so neither run nor sent: passport.pdf."]


def test_with_no_server_it_writes_a_zip_that_grade_reads(tmp_path, monkeypatch):
    course = make_course(tmp_path / "course")
    monkeypatch.chdir(work := released(course, tmp_path / "work", "--student", "ann"))
    assert grader("submit").exit_code == 0  # untouched, and still taken
    write(work, {"answers.yaml": "third: 0,333"})
    done = grader("submit")
    archive = (work / "ann.zip").read_bytes()
    assert done.exit_code == 0 and "1 blank" in done.output and "not handed in yet" in done.output
    assert hashlib.sha256(archive).hexdigest() in done.output
    with zipfile.ZipFile(io.BytesIO(archive)) as packed:
        assert packed.namelist() == ["answers.yaml", "grader-submission.json"]
        manifest = json.loads(packed.read("grader-submission.json"))
    assert manifest == {"assignment": "homework", "student": "ann"}
    assert "third: read as 0.333" in grader("check", "ann.zip").output
    run = grade(course, {"ann.zip": archive})
    assert run.verdicts("ann") == {"largest": "missing", "third": "correct"}


def test_submit_overwrites_no_file_but_its_own(work):
    write(work, {"hw.py": DEMO_ANSWERS, "photos.zip": "mine"})
    for target in ("hw.py", "photos.zip"):
        before = (work / target).read_bytes()
        assert grader("submit", "--out", target).exit_code == 2
        assert (work / target).read_bytes() == before


def test_work_is_handed_in_even_if_python_cannot_start_for_the_check(work, monkeypatch):
    monkeypatch.setattr("grader.sandbox.launch.PYTHON", str(work / "no such program"))
    write(work, {"hw.py": DEMO_ANSWERS})
    assert grader("check").exit_code == 2
    for options, said in [((), "The check could not run"), (("--no-check",), "was not checked")]:
        done = grader("submit", *options)
        assert done.exit_code == 0 and said in done.output and "Packed" in done.output


def test_an_empty_folder_is_blank_and_cannot_be_submitted(work):
    (work / "empty").mkdir()
    assert grader("check", "empty").exit_code == 1
    assert grader("submit", "empty").exit_code == 2


NAMES = st.text("abcéЖ -(1)", min_size=1, max_size=12).map(lambda stem: f"{stem}.py")


@given(st.dictionaries(NAMES, st.binary(max_size=200), min_size=1, max_size=5))
def test_the_grader_unpacks_just_what_was_packed(files):
    archive = pack(PublicCourse("homework", "", "", "en", "", 20, []), files)
    unpacked = unpack([FileRef("submission.zip", content=archive)]).files
    assert unpacked.pop("grader-submission.json") and unpacked == files


@pytest.mark.parametrize(
    "url", ["https://a.invalid/x", "http://localhost:8000", "http://127.0.0.1", "http://[::1]:1"]
)
def test_a_token_may_travel_over_tls_or_loopback(url):
    assert check_address(url, "here") is None


@pytest.mark.parametrize(
    "url",
    [
        *("http://a.invalid", "http://127.0.0.1.a.invalid", "http://localhost@a.invalid"),
        *("a.invalid", "ftp://localhost", "https://", "https://a.invalid:port", "http://[::1"),
    ],
)
def test_a_token_may_travel_nowhere_else(url):
    with pytest.raises(GraderError, match="https://"):
        check_address(url, "here")
