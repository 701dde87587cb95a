"""The slips that beginners make most are not sent looking in the wrong place."""

import pytest

from tests.courses import grade, make_course

SPEC = """
    title: Demo
    parts:
      - name: squares
        type: derivation
        variables: [a, b]
        start: (a + b)^2 - (a - b)^2
        goal: 4ab
        points: 1
      - {name: mean, type: function, points: 1}
      - {name: evens, type: function, points: 1}
      - {name: pair, type: array, shape: [2], points: 1}
"""
REFERENCE = """
    from grader import cases

    squares = "(a + b)^2 - (a - b)^2 = a^2 + 2ab + b^2 - (a^2 - 2ab + b^2) = 4ab"
    pair = [2, -3]

    def mean(xs): return sum(xs) / len(xs)
    def evens(xs): return [x for x in xs if x % 2 == 0]

    @cases(mean)
    def mean_cases(rng):
        for size in 3, 4, 7, 9, 11:
            yield (rng.integers(1, 100, size).tolist(),)

    @cases(evens)
    def evens_cases(rng):
        yield (rng.integers(1, 100, 9).tolist(),)
        yield ([],)
"""
PROOF = "squares = '(a+b)^2 - (a-b)^2 = {} = 4ab'"
# The answer, its part, what the feedback says, and what it must not.
SLIPS = {
    "minus": (PROOF.format("a^2 + 2ab + b^2 - a^2 - 2ab + b^2"), "squares", "sign", "powers"),
    "middle": (PROOF.format("a^2+b^2-(a^2-2ab+b^2)"), "squares", "multiple of `a*b`", "divide"),
    "dropped": (PROOF.format("a^2+2ab+b^2-(a-b)^2 = a^2+b^2-(a-b)^2"), "squares", "term is missing", "divide"),
    "floor": ("def mean(xs): return sum(xs) // len(xs)", "mean", "remainder", "more digits"),
    "longer": ("def evens(xs): return [x for x in xs if x % 2 == 0] or [3]", "evens", "one item too many", "shape"),
    "three": ("pair = [2, -3, 0]", "pair", "2 numbers are needed, and you have 3.", "shape"),
    "opposite": ("pair = [-2, 3]", "pair", "sign", "entry is right"),
}  # fmt: skip


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    course = make_course(tmp_path_factory.mktemp("course"), SPEC, REFERENCE)
    return grade(course, {f"{name}.py": slip[0] for name, slip in SLIPS.items()})


@pytest.mark.parametrize("student", SLIPS)
def test_the_feedback_points_to_the_slip(graded, student):
    _, part, said, misleading = SLIPS[student]
    message = graded.part(student, part)["message"]
    assert said in message and misleading not in message
