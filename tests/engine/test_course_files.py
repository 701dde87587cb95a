"""What authors write: the smallest course, their errors, variants and follow-through."""

import json
import textwrap
from fractions import Fraction

import jsonschema
import pytest

from grader.course.load import load_assignment, load_course
from grader.course.papers import Papers
from grader.errors import CourseError
from tests.courses import (
    DEMO_ANSWERS,
    DEMO_REFERENCE,
    DEMO_SPEC,
    ROOT,
    grade,
    make_course,
    run,
    write,
)

SPEC, REFERENCE = (textwrap.dedent(text).lstrip() for text in (DEMO_SPEC, DEMO_REFERENCE))


def papers_of(course):
    return Papers(load_assignment(load_course(course)))


def test_the_smallest_course_works_as_it_stands(tmp_path):
    spec = SPEC + "  - {name: square, type: expression, variables: [x], points: 1}\n"
    course = make_course(tmp_path, spec, REFERENCE + 'square = "(x + 1)^2"\n')
    (course / "reference_solutions/secret.txt").unlink()
    done = grade(course, {"s001.py": f"{DEMO_ANSWERS}square = 'x^2 + 2x + 1'"})
    results = json.loads((done.out / "results.json").read_text())
    assert (results["format"], results["assignment"]) == (1, "homework")
    assert (done.students["s001"]["score"], done.students["s001"]["max_score"]) == (4, 4)
    assert done.part("s001", "square")["exercise"] == "demo"
    assert (course / "reference_solutions/secret.txt").exists()
    assert run("verify", cwd=course).returncode == 0


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("decimals", "decimal", "demo.yaml, line 5, parts[1].decimal: Unknown key 'decimal'. Did you mean 'decimals'?"),
        ("points: 2", "point: 2", "line 4, parts[0].point: Unknown key 'point'. Did you mean 'points'?"),
        ("type: number", "type: numbr", "line 5, parts[1].type: 'numbr' is not known. Did you mean 'number'?"),
        ("points: 2", "points: two", "line 4, parts[0].points: It is 'two', but must be a number."),
        ("points: 2", "points: 1,5", "use decimal points"),
        ("points: 2", "points: -2", "line 4, parts[0].points: -2 is less than the minimum of 0"),
        (", points: 1", "", "line 5, parts[1]: The key 'points' is missing"),
        ("name: third", "name: largest", "line 5, parts[1].name: 'largest' is already a part"),
        ("name: third", "name: 3rd", "line 5, parts[1].name: '3rd' does not fit. A name is"),
        ("decimals: 3", "decimals: 3, tolerance: 1", "Give only one of decimals and tolerance"),
        ("title: Demo", "title: Demo\ntitle: Again", "line 2, title: The key is already on line 1"),
        ("title: Demo", "title: Demo: one", "line 1: not valid YAML"),
        ("  - {name: third", "\t- {name: third", "Indent with spaces"),
        ("title: Demo", "title:\u00a0Demo", "Line 1 has a non-breaking space"),
        ("title: Demo", 'title: "$\\sigma$"', "Put LaTeX in 'single quotes'"),
        ("title: Demo", "title: Demo\nfiles: [gone.csv]", "line 2, files[0]: There is no exercises/gone.csv"),
        ("title: Demo", "title: Demo\nfiles: [../reference_solutions/demo.py]", "inside exercises/"),
        ("title: Demo", "title: " + "[" * 50_000, "nest"),
        ("title: Demo", "title: &a [*a]", "aliases expand too far"),
        ("third = 1 / 3", "thrid = 1 / 3", "does not define the part 'third'. It defines 'thrid'"),
        ("third = 1 / 3", "third = 1 / 0", "demo.py, line 10: ZeroDivisionError"),
        ("third = 1 / 3", "third = (", "demo.py, line 10: SyntaxError"),
        ("third = 1 / 3", "third = [1, 2]", "demo.py, line 10, third: One number is needed"),
        ("@cases(largest)", "", "line 3, largest: It has no cases"),
        ("@cases(largest)", "@cases('lagrest')", "Did you mean 'largest'?"),
        ("([3, 1, 2],)", "[3, 1, 2]", "write `yield (x,)`"),
        ("([3, 1, 2],)", "([],)", "On case 1, the reference raised ValueError"),
    ],
    ids=lambda text: text[:30],
)  # fmt: skip
def test_an_authors_error_names_the_place_and_the_fix(tmp_path, old, new, expected):
    assert old in SPEC + REFERENCE
    course = make_course(tmp_path, SPEC.replace(old, new), REFERENCE.replace(old, new))
    with pytest.raises(CourseError) as raised:
        papers_of(course).paper_for("ann")
    assert expected in str(raised.value)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["--course", "class"], "has no grader.yaml"),
        (["--assignment", "homwork"], "Did you mean 'homework'?"),
        (["--only", "dmo"], "Did you mean 'demo'?"),
    ],
)
def test_a_command_that_cannot_run_says_why_and_exits_2(tmp_path, arguments, expected):
    course = write(make_course(tmp_path), {"class/ann.py": DEMO_ANSWERS})
    done = run("grade", "class", *arguments, cwd=course)
    assert done.returncode == 2 and expected in done.stderr and "Traceback" not in done.stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_course_files_saved_on_windows_read_alike(tmp_path, encoding):
    course = make_course(tmp_path, SPEC.replace("Demo", "Próba feladat"))
    before = papers_of(course).paper_for("ann")
    for path in [*course.rglob("*.*")]:
        path.write_bytes(path.read_text().replace("\n", "\r\n").encode(encoding))
    after = papers_of(course).paper_for("ann")
    assert after[0].exercise == before[0].exercise
    assert after[0].judge.hidden == before[0].judge.hidden


def test_hidden_cases_follow_the_secret(tmp_path):
    assignment = load_assignment(load_course(make_course(tmp_path)))
    one, same, other = (
        Papers(assignment, s).paper_for("")[0].judge.hidden for s in (b"1", b"1", b"2")
    )
    assert one == same != other


@pytest.mark.parametrize("kind", ["course", "exercise"])
def test_the_published_schemas_are_current(kind):
    published = json.loads((ROOT / f"docs/schemas/{kind}.schema.json").read_text())
    jsonschema.Draft202012Validator.check_schema(published)
    assert json.loads(run("schema", kind, cwd=ROOT).stdout) == published


VARIED_SPEC = """
    title: {en: Steps, hu: Lépések}
    prompt: {en: "Walk {{ length }} in steps of {{ step }}.", hu: "Tégy meg {{ length }} métert."}
    variants:
      steps_: {integers: [2, 100000]}
      step: [0.009, 0.1, 0.3]
      length: {formula: steps_ * step}
    constraints: [steps_ % 2 == 0]
    parts:
      - {name: steps, type: number, integer: true, points: 1}
      - {name: prints, type: number, integer: true, points: 1}
"""
VARIED_REFERENCE = """
    import math
    from grader import data, follows, mistake

    steps = math.ceil(data().length / data().step)
    prints = 2 * steps
    mistake("steps", steps + 1, hint={"en": "One too many.", "hu": "Eggyel több."})
    follows("prints")(lambda steps: 2 * steps if steps > 1 else None)
"""


def test_variants_are_exact_constrained_and_the_same_everywhere(tmp_path):
    papers = papers_of(make_course(tmp_path, VARIED_SPEC, VARIED_REFERENCE))
    drawn = [papers.paper_for(f"s{n}")[0] for n in range(100)]
    assert all(item.judge.answer == item.data["steps_"] for item in drawn)
    assert all(item.data["steps_"] % 2 == 0 for item in drawn)
    assert len({item.data["length"] for item in drawn}) > 95
    # Handouts made with one release are graded with the next: this draw must never change.
    assert (drawn[0].data["steps_"], drawn[0].data["step"]) == (19854, Fraction(9, 1000))


def test_each_student_is_judged_on_their_own_numbers_in_the_chosen_language(tmp_path):
    course = make_course(tmp_path, VARIED_SPEC, VARIED_REFERENCE, "language: hu")
    steps = {name: papers_of(course).paper_for(name)[0].judge.answer for name in ("ann", "slip")}
    own = f"steps: {steps['ann']}\nprints: {2 * steps['ann']}"
    slip = f"steps: {steps['slip'] + 1}\nprints: {2 * steps['slip'] + 2}"
    done = grade(
        course,
        {"ann.yaml": own, "copy.yaml": own, "slip.yaml": slip, "zero.yaml": "steps: 0\nprints: 0"},
    )
    assert done.verdicts("ann") == {"steps": "correct", "prints": "correct"}
    assert done.verdicts("copy")["steps"] == "wrong"
    assert done.verdicts("slip") == {"steps": "wrong", "prints": "correct"}
    assert "Eggyel több." in done.page("slip") and "a korábbi válaszodból (steps)" in done.page(
        "slip"
    )
    assert done.students["zero"]["score"] == 0
    length = papers_of(course).paper_for("ann")[0].data["length"]
    assert f"Tégy meg {float(length):.10g} métert" in done.page("ann")


def test_variants_are_never_graded_without_their_secret(tmp_path):
    course = write(
        make_course(tmp_path, VARIED_SPEC, VARIED_REFERENCE), {"class/a.yaml": "steps: 1"}
    )
    (course / "reference_solutions/secret.txt").unlink()
    done = run("grade", "class", cwd=course)
    assert done.returncode == 2 and "secret.txt is missing" in done.stderr
