"""PyTorch tensors and SymPy numbers, as arguments, results and keys."""

import pytest

from tests.courses import grade, make_course, run

pytest.importorskip("torch")
pytest.importorskip("sympy")

SPEC = """
    title: Tensors
    parts:
      - {name: soft, type: function, points: 1}
      - {name: slope, type: function, points: 1}
      - {name: loss, type: function, points: 1}
      - {name: choose, type: function, points: 1}
      - {name: root, type: function, points: 1}
      - {name: weights, type: value, points: 1}
      - {name: vector, type: array, points: 1}
      - {name: half, type: number, points: 1}
"""
REFERENCE = """
    import math, sympy, torch
    from grader import alternative, cases, examples

    def soft(x): return x.softmax(0)
    cases(soft, shown=True)(lambda rng: [(torch.tensor(rng.normal(size=9)).float(),)])
    @alternative(soft)
    def by_hand(x): return x.exp() / x.exp().sum()

    def slope(x):
        (x**3).sum().backward()
        return x.grad
    examples(slope)(lambda: [(torch.tensor([0.1, 2.0], requires_grad=True),)])

    def loss(x): return x.square().mean().item()
    examples(loss)(lambda: [(torch.linspace(0.1, 7, 99),)])

    def choose(n): return math.comb(n, 2)
    def root(n): return math.sqrt(n)
    for function in (choose, root): examples(function)(lambda: [(5,)])

    weights = torch.tensor([0.1, 0.7]) * 3
    vector = [0.1, 0.7]
    half = sympy.Rational(1, 2)
"""
CLASS = {
    "right.py": """
        import sympy, torch
        def soft(x): return (x - x.logsumexp(0)).exp()
        def slope(x): return 3 * x * x
        def loss(x): return sum(v * v for v in x.tolist()) / len(x)
        def choose(n): return sympy.binomial(n, 2)
        root = lambda n: sympy.sqrt(n)
        weights = [0.3, 2.1]
        vector = torch.tensor([0.1, 0.7])
        half = torch.tensor(0.5)
    """,
    "wrong.py": """
        import sympy, torch
        def soft(x): return x.softmax(0) * 1.001
        def slope(x): return 3 * x
        def loss(x): return x.square().sum() / 98
        def choose(n): return sympy.Integer(11)
        root = lambda n: sympy.sqrt(n + 1)
        weights = torch.tensor([0.3, 2.101])
        vector = torch.tensor([0.1, 0.7001])
        half = sympy.Rational(1, 3)
    """,
    "no_import.py": "def soft(x): return x.softmax(-1)",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    return make_course(tmp_path_factory.mktemp("tensors"), SPEC, REFERENCE)


def test_tensors_arrive_as_tensors_and_are_held_to_their_own_precision(course):
    graded = grade(course, CLASS)
    assert set(graded.verdicts("right").values()) == {"correct"}
    assert set(graded.verdicts("wrong").values()) == {"wrong"}
    assert graded.verdicts("no_import")["soft"] == "correct"
    assert "x = tensor([" in graded.part("wrong", "slope")["message"]


def test_the_audit_accepts_the_default_for_single_precision(course):
    process = run("verify", cwd=course)
    assert "demo: " in process.stdout and "the tolerance" not in process.stdout, process.stderr
    assert "loses points" not in process.stdout
