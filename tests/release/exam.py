"""A small exam, and students who answer what their own handouts ask."""

import json
import re
import shutil
from fractions import Fraction

from tests.courses import ROOT, grade, run, write
from tests.student.conftest import grader

PUBLIC_SECRET = (ROOT / "reference_solutions/secret.txt").read_text()
SECRET = "reference_solutions/secret.txt"
ROSTER = "id,name,email\ns1,Ann,ann@example.edu\ns2,Bob,bob@example.edu\n"
FILES = {
    "grader.yaml": """
        assignments:
          exam: {exercises: [own, same]}
          homework: {exercises: [same], variants: false}
    """,
    "exercises/own.yaml": """
        title: Own
        prompt: {en: "Multiply <{{ a }}> by <{{ k }}>.", hu: "Mennyi <{{ a }}> és <{{ k }}> szorzata?"}
        data: {a: 5, k: 3}
        variants: {a: {integers: [1000, 999999]}}
        parts: [{name: product, type: number, integer: true, points: 2}]
    """,
    "exercises/same.yaml": """
        title: Same
        prompt: Double <{{ b }}>.
        data: {b: 21, factor: 2}
        parts: [{name: twice, type: number, integer: true, points: 1}]
    """,
    "reference_solutions/own.py": "from grader import data\nproduct = data().a * data().k\n",
    "reference_solutions/same.py": "from grader import data\ntwice = data().factor * data().b\n",
    SECRET: "a secret for tests",
    "roster.csv": ROSTER,
}


def make_exam(folder, **files):
    return write(folder, FILES | files)


def edit(course, name, old, new):
    text = (course / name).read_text()
    assert old in text
    (course / name).write_text(text.replace(old, new))


def release(course, *options, out="exam", status=0):
    done = grader("release", "--course", course, "--out", course / out, *options)
    assert done.exit_code == status, done.output
    return done.output


def shown(handout):
    (notebook,) = handout.glob("*.ipynb")
    return [Fraction(number) for number in re.findall(r"<([\d.]+)>", notebook.read_text())]


def answers(handout):
    a, k, b = shown(handout)
    return f"product: {a * k}\ntwice: {2 * b}\n"


def hand_in(course, out="exam"):
    found = (course / out).glob("*/grader-handout.json")
    write(course / "class", {f"{one.parent.name}.yaml": answers(one.parent) for one in found})


def scores(course, *options):
    return {id: row["score"] for id, row in grade(course, None, *options).students.items()}


def refusal(course, *options):
    """All that a run says when it leaves someone without a grade."""
    done = run("grade", "class", *options, cwd=course)
    assert done.returncode in (1, 2), done.stdout
    reports = [path.read_text() for path in course.glob("out/*.*") if path.is_file()]
    return "\n".join([done.stdout, done.stderr, *reports])


def as_written_by_0_2(folder):
    listed = json.loads((folder / ".written.json").read_text())["files"]
    (folder / ".written.json").write_text(json.dumps(sorted(listed)))


def release_as_0_2(course, secret):
    """Grader 0.2 drew from the course secret, whichever it was, and recorded nothing."""
    write(course, {SECRET: "any other"})
    release(course)
    shutil.rmtree(course / "releases")
    as_written_by_0_2(course / "exam")
    write(course, {SECRET: secret})
    for student, number in DRAWN_BY_0_2[secret].items():
        write(course, {f"class/{student}.yaml": f"product: {3 * number}\ntwice: 42\n"})


# What that version's handouts show as `a`.
DRAWN_BY_0_2 = {
    "a secret for tests": {"s1": 127153, "s2": 913161},
    PUBLIC_SECRET: {"s1": 190532, "s2": 73984},
}
