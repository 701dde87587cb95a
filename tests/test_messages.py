import json
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.errors import GraderError
from grader.messages import (
    Message,
    any_of,
    from_json,
    in_context,
    joined,
    languages,
    map_text,
    plural,
    sentences,
    show,
    to_json,
    words_of,
)
from grader.messages.extract import extract
from grader.messages.message import Id
from grader.messages.update import PACKAGE, faults, update
from grader.reports.tables import student_json
from grader.results import Lateness, PartResult, StudentResult, Verdict


def test_every_message_is_translated_into_every_language():
    ids, problems = extract(PACKAGE)
    assert {"hu", "ru"} <= set(languages.languages())
    for path in languages.CATALOGUES.glob("*.po"):
        problems += faults(path, ids)
    assert problems == [], "run `make messages`"


def test_a_compiled_catalogue_does_not_hold_the_present_time():
    assert languages.translations("hu").info()["pot-creation-date"].startswith("1980")


def test_a_new_language_is_one_file(tmp_path, monkeypatch):
    ids = {Id("{n} cat", "{n} cats"), Id("Hello, {name}"), Id("read", "", "status"), Id("Bye")}
    path = tmp_path / "pl.po"
    path.touch()
    update(path, ids)
    assert [fault.split(": ")[1] for fault in faults(path, ids)] == ["missing"] * 4
    text = path.read_text("utf-8")
    for index, form in enumerate(["kot", "koty", "kotów"]):
        text = text.replace(f'msgstr[{index}] ""', f'msgstr[{index}] "{{n}} {form}"')
    text = text.replace('{name}"\nmsgstr ""', '{name}"\nmsgstr "Cześć, {imie}"')
    text = text.replace('"read"\nmsgstr ""', '"read"\nmsgstr "odczytano"')
    text = text.replace('msgid "Bye"\nmsgstr ""', '#, fuzzy\nmsgid "Bye"\nmsgstr "Pa"')
    path.write_text(text, "utf-8")
    update(path, ids)
    assert path.read_text("utf-8") == text
    assert list(faults(path, ids - {Id("read", "", "status")})) == [
        "pl.po: fuzzy: Bye",
        "pl.po: other placeholders: Hello, {name}",
        "pl.po: stale: read",
    ]
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    shown = [show(plural("{n} cat", "{n} cats", n), "pl-PL") for n in (1, 22, 5)]
    assert shown == ["1 kot", "22 koty", "5 kotów"]
    assert show(in_context("status", "read"), "pl") == "odczytano"
    assert show(Message("Bye"), "pl") == "Bye"


def test_a_call_that_no_catalogue_could_serve_is_refused(tmp_path):
    (tmp_path / "a.py").write_text('Message(f"{x}")\nMessage("{a}", b=1)\nplural("a", "{n} b", n)')
    (tmp_path / "templates").mkdir()
    (tmp_path / "templates/a.html").write_text('{{ Message("Hi {a}", a=1) }}')
    ids, problems = extract(tmp_path)
    assert ids == {Id("a", "{n} b"), Id("Hi {a}")}
    assert [problem.split(":")[1] for problem in problems] == ["1", "2"]


@pytest.mark.parametrize(
    ("words", "language", "text"),
    [
        (Message("{a}.", a=["x", 2, 0.5]), "en", "x, 2 and 0.5."),
        (Message("{a}.", a=["x", 0]), "hu", "x és 0."),
        (any_of(["x", Message("Input")]), "ru", "x или Вход"),
        (Message("{a} {b} {{b}}", a="{b} Input", b="Input"), "hu", "{b} Input Input {b}"),
        (sentences("", Message("Input"), "Input"), "hu", "Bemenet Input"),
        (plural("{n} cat", "{n} cats", np.int64(1)), "ru", "1 cat"),
        (plural("{n} cat", "{n} cats", 1.5), "en", "1.5 cats"),
        (Message("Input"), "../hu", "Input"),
        (words_of(GraderError(Message("Input"))), "hu", "Bemenet"),
        (map_text(sentences(Message("a {x}", x="a b"), "b"), repr), "en", "a 'a b' 'b'"),
    ],
)
def test_showing(words, language, text):
    assert show(words, language) == text


WORDS = st.recursive(
    st.text(),
    lambda inner: st.one_of(
        st.builds(lambda a, b: Message("{a}{b}", b=b, a=a), inner, st.lists(inner | st.integers())),
        st.builds(lambda a, n: plural("{a}", "{n} {a}", n, a=a), inner, st.floats(0, 99)),
        st.builds(lambda a: in_context("c", "{a}", a=a), inner),
        st.builds(joined, st.text(), st.lists(inner)),
    ),
    max_leaves=6,
)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(WORDS)
def test_a_message_is_the_same_once_stored(words):
    copies = {from_json(json.loads(json.dumps(to_json(words)))), pickle.loads(pickle.dumps(words))}
    assert copies == {words}


def test_results_store_messages_and_plain_text_and_report_text():
    parts = {
        "new": PartResult("e", Verdict.WRONG, 0, 1, Message("Input"), case={"got": "3"}),
        "old": PartResult("e", Verdict.WRONG, 0, 1, "Input"),
    }
    result = StudentResult("s", parts, language="hu", notes=[Message("Input"), "{a}"])
    stored = StudentResult.from_record(json.loads(json.dumps(result.to_record())))
    assert stored == result
    stored.late = Lateness("", 1, 0, Message("Input"))
    entry = json.loads(json.dumps(student_json(stored)))
    assert [part["message"] for part in entry["parts"].values()] == ["Bemenet\nKapott: 3", "Input"]
    assert (entry["notes"], entry["late"]["note"]) == (["Bemenet", "{a}"], "Bemenet")
