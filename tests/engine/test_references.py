"""What a reference may do, and what is refused before anyone is graded."""

import pytest

from tests.courses import grade, make_course, run, write

WITH_FILES = """
    title: Files
    files: [data/k.txt]
    given: |
      def load(): return int(open("data/k.txt").read())
      K = load()
    parts:
      - {name: k, type: number, points: 1}
      - {name: times, type: function, points: 1}
      - {name: more, type: number, points: 1}
"""
READS_FILES = """
    from grader import cases, mistake, rule
    k, more = K, K + 1
    def times(x): return x * load()
    cases(times)(lambda rng: [(3,)])
    @mistake(times, hint="Multiply.")
    def plus(x): return x + load()
    rule("more", "Too small.")(lambda answer: answer > load())
"""


def test_given_and_the_reference_open_declared_files(tmp_path):
    write(make_course(tmp_path, WITH_FILES, READS_FILES), {"exercises/data/k.txt": "7"})
    assert (process := run("verify", cwd=tmp_path)).returncode == 0, process.stdout + process.stderr
    graded = grade(tmp_path, {"ann.py": "k, more = K, 9\ntimes = lambda x: x + K"})
    assert graded.verdicts("ann") == {"k": "correct", "times": "wrong", "more": "correct"}
    assert "Multiply." in graded.part("ann", "times")["message"]


def test_given_cannot_open_a_file_that_students_will_not_have(tmp_path):
    spec = WITH_FILES.replace("[data/k.txt]", "[other.txt]")
    files = {"exercises/data/k.txt": "7", "exercises/other.txt": ""}
    process = run("verify", cwd=write(make_course(tmp_path, spec, READS_FILES), files))
    assert process.returncode and "data/k.txt" in process.stdout + process.stderr


@pytest.mark.parametrize(
    ("kind", "reference", "cause"),
    [
        ("value", "q = None", "cannot be told from an unanswered part"),
        ("value", "q = 'TODO'", "cannot be told from an unanswered part"),
        ("value", "q = object()", "an object of type object"),
        ("function", "from grader import examples\nq = sum\nexamples(q)(lambda: [(iter([1]),)])", "Give a list"),
    ],
)  # fmt: skip
def test_a_key_that_nobody_could_match_is_refused(tmp_path, kind, reference, cause):
    make_course(tmp_path, f"title: T\nparts: [{{name: q, type: {kind}, points: 1}}]", reference)
    process = run("verify", cwd=tmp_path)
    assert process.returncode and cause in process.stdout + process.stderr
    assert "Traceback" not in process.stderr


def test_the_audit_ends_when_a_mutant_of_a_generator_does_not(tmp_path):
    reference = """
        from grader import cases
        def q(n):
            while n > 0:
                n = n - 1
                if n % 2 == 0:
                    yield n
        cases(q)(lambda rng: [(n,) for n in range(6)])
    """
    make_course(tmp_path, "title: T\nparts: [{name: q, type: function, points: 1}]", reference)
    assert "demo: ok" in run("verify", cwd=tmp_path).stdout


def test_a_reference_with_a_hint_and_a_solution_runs_as_a_submission(tmp_path):
    reference = """
        from grader import hint, solution

        k = 3
        hint("k", "Count.")
        solution("k", "One, two, three.")
    """
    make_course(tmp_path, "title: K\nparts: [{name: k, type: number, points: 1}]", reference)
    graded = grade(tmp_path, {"ann.py": reference})
    assert graded.verdicts("ann") == {"k": "correct"} and not graded.students["ann"]["notes"]
