"""Files saved in a Windows code page."""

import pytest

from tests.courses import grade, make_course

SPEC = """
    title: Words
    parts:
      - {name: word, type: value, points: 1}
      - {name: ok, type: value, points: 1}
      - {name: greet, type: function, points: 1}
      - {name: n, type: number, points: 1}
"""
REFERENCE = """
    from grader import cases

    word, ok, n = "négy fő", True, 4

    def greet(name): return "szép " + name + "ő"

    @cases(greet)
    def names(rng):
        yield ("nap",)
        yield (str(rng.integers(100)),)
"""
CODE = 'word = "négy fő"\nn = 5  # öt\ndef greet(name):\n    return "szép " + name + "ő"\n'
FILES = {
    "hungarian/answers.yaml": "word: négy fő\nn: 5  # öt\n".encode("cp1250"),
    "russian/answers.yaml": "ok: да\n".encode("cp1251"),
    "koi/answers.yaml": "ok: да\nn: 4\n".encode("koi8-r"),
    "script.py": CODE.encode("cp1250"),
    "unicode/answers.yaml": "word: öt\n".encode(),
    "wide/answers.yaml": "word: öt\n".encode("utf-16"),
}


@pytest.fixture(scope="module", params=["hu", "ru", "en", "ja"])
def graded(request, tmp_path_factory):
    course = make_course(
        tmp_path_factory.mktemp("c"), SPEC, REFERENCE, f"language: {request.param}"
    )
    return request.param, grade(course, FILES)


def test_a_right_answer_is_right_in_the_courses_code_page_and_never_a_zero(graded):
    language, run = graded
    for student, part, own in [
        ("hungarian", "word", "hu"),
        ("script", "word", "hu"),
        ("script", "greet", "hu"),
        ("russian", "ok", "ru"),
        ("koi", "ok", None),
    ]:
        result = run.part(student, part)
        if result["verdict"] != "correct":
            assert language != own
            assert result["verdict"] == "review"
            assert "UTF-8" in result["message"]


def test_a_loss_that_no_guess_caused_is_final(graded):
    _, run = graded
    assert run.verdicts("hungarian")["n"] == run.verdicts("script")["n"] == "wrong"
    assert run.verdicts("unicode")["word"] == run.verdicts("wide")["word"] == "wrong"
    assert run.verdicts("russian")["n"] == "missing"
    assert run.verdicts("koi")["n"] == "correct"
