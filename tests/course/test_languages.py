"""A student who reads Hungarian or Russian meets no English sentence outside code."""

import json
import re
import shutil
from functools import cache

import pytest
from bs4 import BeautifulSoup

from grader.messages.extract import extract
from grader.messages.update import PACKAGE
from tests.courses import read_run, run
from tests.student.conftest import grader, own_settings, released  # noqa: F401

ALSO_HUNGARIAN = {"add", "be", "is"}


@cache
def english_words():
    """All that the grader has to say in English."""
    templates = " ".join(re.sub(r"\{\w+\}|`.*?`", "", one.template) for one in extract(PACKAGE)[0])
    return {word for word in re.findall("[a-z]+", templates.lower()) if len(word) > 1}


def english_in(text):
    """The lines with two English words in a row, less commands, code and Python's errors."""
    found, text = [], re.sub(r"\w+Error: .*", "…", text)
    for line in re.sub(r"`[^`]*`|\$[^$]*\$|grader \w+|--?[a-z][\w-]*", "…", text).splitlines():
        for pair in re.findall(r"(?<![\w.])(?=([a-z]+) (?:a )?([a-z]+)\b(?!\.\w))", line.lower()):
            if set(pair) <= english_words() and not set(pair) <= ALSO_HUNGARIAN and pair[1] != "is":
                found.append(f"{' '.join(pair)}: {line.strip()[:200]}")
                break
    return found


def prose_of(page):
    soup = BeautifulSoup(page.read_text(), "html.parser")
    for quoted in soup.select("style, pre, code, math, table.data, .own"):
        quoted.replace_with("…")
    return soup.get_text("\n")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert grader("init", folder).exit_code == 0
    return folder


@pytest.fixture(scope="module", params=["hu", "ru"])
def language(request):
    return request.param


@pytest.fixture(scope="module")
def handout(course, language):
    return released(course, course / f"handout-{language}", "--language", language)


def test_english_is_noticed():
    for text in ("x is not answered.", "Válasz: read as 3", "Ответ must be a number."):
        assert english_in(text)
    assert not english_in("Ez is a `name is not defined` hiba. Выполните grader check.")


def test_the_sample_class_gets_feedback_without_english(course, language):
    out = course / f"out-{language}"
    options = ["--language", language, "--notebooks", "--out", out]
    graded = read_run(run("grade", "submissions", *options, cwd=course), out)
    pages = [*out.glob("feedback/*.html"), *out.glob("notebooks/*.html")]
    assert len(pages) > len(graded.students) > 10
    assert sorted({line for page in pages for line in english_in(prose_of(page))}) == []


def test_the_sheet_and_the_starters_have_no_english(handout):
    texts = [prose_of(handout / "problems.html")]
    cells = json.loads((handout / "homework.ipynb").read_text())["cells"]
    texts += ("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    for name in ("homework.py", "answers.yaml"):
        texts.append("\n".join(re.findall("#(.*)", (handout / name).read_text())))
    assert [line for text in texts for line in english_in(text)] == []


def test_the_self_check_of_the_sample_class_has_no_english(course, handout):
    samples = sorted((course / "submissions").iterdir())[::3]
    said = [grader("check", sample, "--course", handout).output for sample in samples]
    assert sorted({line for text in said for line in english_in(text)}) == []


@pytest.mark.parametrize(
    "command",
    [
        *("check", "check nowhere", "check --assignment other", "submit --no-check"),
        *("submit --no-check --out x.txt", "submit --no-check --out problems.html/x.zip"),
        *("results", "logout"),
        *(f"{name} --help" for name in ("check", "submit", "results", "logout")),
    ],
)
def test_commands_and_their_errors_have_no_english(handout, tmp_path, monkeypatch, command):
    monkeypatch.chdir(shutil.copytree(handout, tmp_path / "work"))
    said = grader(*command.split()).output
    assert said and "Error" not in said and english_in(said) == []


def test_without_a_handout_the_computers_language_is_used(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    done = grader("check", env={"LANGUAGE": "ru_RU"})
    assert done.exit_code == 2 and done.output.startswith("Ошибка: В папке")
