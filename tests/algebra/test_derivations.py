"""Proofs as people might type them. The samples are model-written."""

from fractions import Fraction

import pytest

from grader.algebra import AlgebraError, Derivation
from tests.algebra.tasks import INDUCTION, MATRIX, MATRIX_SYMBOLS, SUM, SUM_F, SUM_S, F, S

MIDDLE = "W2*W1*x + W2*b1 + b2"

MATRIX_PROOFS = [
    f"{S} = {MIDDLE} = {F}",
    f"{S} = {F}",
    f"{S} = {MIDDLE}",
    f"{S}\n= {MIDDLE}\n= {F}\n",
    f"{S} =\n{MIDDLE} =\n= {F}",
    f"{S} =\r\n{MIDDLE} =\r\n{F}\r\n",
    f"{S}\n{MIDDLE}\n{F}",
    f"{S} -> {MIDDLE} → {F}",
    f"{S} == {F}",
    f"z = {S}\nz = {MIDDLE}\nz = {F}.",
    f"f(x) = {S}\nf(x) = {F}",
    f"f(x) = {S} = {F} = f(x)",
    f"{S} = W2*(W1*x) + W2*b1 + b2\nW2*(W1*x) + W2*b1 + b2 = {F}",
    f"{S} = W2*(W1*x) + W2*b1 + b2, {S} = {F}",
    f"{S} = W2*W1*x +\n   W2*b1\n   + b2",
    "b2 + W2(b1 + W1x) = b2 + W2b1 + W2W1x",
    "W_2 (W_1 x + b_1) + b_2 = W_2 W_1 x + W_2 b_1 + b_2",
    "W₂(W₁x + b₁) + b₂ = (W₂·W₁)x + (W₂b₁ + b₂) ∎",
    "W⁽²⁾(W⁽¹⁾х + b⁽¹⁾) + b⁽²⁾ = W⁽²⁾W⁽¹⁾х + W⁽²⁾b⁽¹⁾ + b⁽²⁾",
    "W2 @ (W1 @ x + b1) + b2 = (W2 @ W1) @ x + W2 @ b1 + b2",
    "W2[W1x + b1] + b2 = [W2W1]x + [W2b1 + b2]",
    "w2(w1x + b1) + b2 = w2w1x + w2b1 + b2",
    "W2(W1(x) + b1) + b2 = (W2W1)(x) + W2(b1) + b2",
    r"""$$\begin{aligned}
    f(\mathbf{x}) &= W^{(2)}\left(W^{(1)}\mathbf{x} + \mathbf{b}^{(1)}\right) + b^{(2)} \\
      &= W^{(2)} \cdot W^{(1)} \vec x + W^{(2)}b^{(1)} + b^{(2)} && \text{(distributivity)} \\[2pt]
      &\overset{\text{assoc.}}{=} \underbrace{W^{(2)}W^{(1)}}_{=: W'}\,x
         + \underbrace{W^{(2)}b^{(1)} + b^{(2)}}_{b'} \\
      &= W'x + b' \qquad \blacksquare
    \end{aligned}$$""",
    "W_2\\left(W_1 x + b_1\right) + b_2 = W_2 \times W_1 x + W_2 b_1 + b_2",
    f"{S} = (x' W1.T W2^T)^\\top + W2*b1 + b2 = (W1ᵀ W^{{(2)\\top}})^{{T}} x + W2*b1 + b2",
    f"let V = W2*W1\nlet c = W2*b1 + b2\n{S} = V*x + c",
    f"{S} = {MIDDLE} = Vx + c, where V = W2*W1 and c = W2*b1 + b2.",
    f"{S} = Wx + b  (where W = W2W1, b = W2b1 + b2)",
    f"{S}\nlet V = W2*W1\n= V*x + W2*b1 + b2",
    f"W_eff := W2 W1; b_{{eff}} := W2 b1 + b2\n{S} = W_{{\\text{{eff}}}} x + b_eff",
    f"\\tilde{{W}} = W2W1, \\tilde b = W2b1 + b2\n{S} = \\tilde{{W}}x + \\tilde b",
    f"h = W1*x + b1\nz = W2*h + b2 = {S} = {F}",
    f"{S} = {F} = W*x + b",
    f"{S} = {F} = z",
    f"# the net\n{S}  # given\n= {MIDDLE}  % distribute\n= {F}  // a = b",
    f"Proof.\n1. {S} = {MIDDLE} (by distributivity)\n2. {MIDDLE} = {F} [associativity]\nQED",
    f"Step 1: {S} = {MIDDLE}   (1)\nStep 2: = {F}   (2)",
    f"- {S}\n- {F}",
    f"We start from {S}\n= {MIDDLE} because A(B + C) = AB + AC\n= {F}\nSo it is affine in x.",
    f"Since A(B + C) = AB + AC, we have {S} = {F}, which is a single affine layer.",
    f"{S}\nNow multiply out W2\n= {F} -- distributivity\nx is only multiplied once",
    f"Legyen V = W2W1. Ekkor a kimenet: {S} = Vx + W2b1 + b2, tehát a háló affin.",
    f"Пусть V = W2W1, с = W2b1 + b2. Тогда {S} = Vх + с, что и требовалось доказать.",
    f"**Proof.** {S} = {F}, i.e. affine \\forall x\nW2*W1 is a matrix, W2b1 + b2 ∈ R^K.",
    f"{S} = {F}\nW2W1, W2b1 + b2 are constants.\nIt is affine. In short: one layer.",
    f"z = W2*h + b2\n  = {S}\nz = {F}",
    f"f(x) = f_2(f_1(x)) = {S} = {F}",
    f"\\begin{{array}}{{rl}} {S} ={{}}& {F} \\end{{array}}",
    f"{S}  as given\n{F}  after multiplying out",
    f"let V = W2*W1\n{S}\n= V*x + W2*b1 + b2",
    f"Let V = W2W1.\nA short computation gives us {S}\n= Vx + W2b1 + b2",
    f"We start from {S}.\nMultiplying out W2 gives {MIDDLE}, and regrouping gives {F}.",
    f"{S} = {F}\nThus f(x) = Wx + b.",
    f"f(x) = {S} = {F}!\nf(x) = Wx + b",
    f"let V be W2*W1\n{S} = V*x + W2*b1 + b2",
    f"{S}\n= {MIDDLE} (1)\n= {F} (2)",
    f"{S} = {MIDDLE} /zárójel felbontása\n= {F} | associativity",
    f"W2*(W1*x) = (W2*W1)*x\n{S} = {F}",
    f"{S} = {S} + 0 = 0,5*{F} + 0.5*W2*W1*x = {F}",
]
SUM_PROOFS = [
    f"{SUM_S} = {SUM_F}",
    f"y = {SUM_S}\n= sum_j(sum_i(w2[j]*w1[j][i]*x[i])) + sum_k(w2[k]*b1[k])\n= {SUM_F}",
    r"\sum_{j=1}^{J} w^{(2)}_j \left(\sum_{i=1}^{I} w^{(1)}_{ji} x_i + b^{(1)}_j\right)"
    r" = \sum_{i=1}^I \Big(\sum\limits_{j=1}^J w_j^{(2)} w_{ji}^{(1)}\Big) x_i"
    r" + \sum_{j=1}^J w_j^{(2)} b_j^{(1)}",
    "Σ_j w2_j (Σ_i w1_ji x_i + b1_j) = Σ_{i,j} w2_j w1_ji x_i + Σ_j w2_j b1_j"
    " = Σ_i x_i Σ_j w2_j w1_ji + Σ_j w2_j b1_j",
    "∑ⱼ w2ⱼ(∑ᵢ w1ⱼᵢxᵢ + b1ⱼ) = ∑ᵢ(∑ⱼ w2ⱼw1ⱼᵢ)xᵢ + ∑ⱼ w2ⱼb1ⱼ",
    "Σj w2j(Σi w1ji xi + b1j) = Σi (Σj w2j w1ji) xi + Σj w2j b1j",
    f"{SUM_S} = sum_i (sum_j w_{{2j}} w_{{1,ji}}) x_i + sum_j w_{{2,j}} b_{{1j}}",
    f"{SUM_S} = sum_{{p=1..I}}(sum_(q=1)^J(w2(q)*w1(q,p))*x(p)) + sum_i(w2[i]*b1[i])",
    f"let v[i] = sum_j(w2[j]*w1[j,i])\nlet c = sum_j(w2[j]*b1[j])\n{SUM_S} = sum_j(v[j]*x[j]) + c",
    f"{SUM_S} = Σ_i v_i x_i + c, where v_i = Σ_j w2_j w1_ji, c = Σ_j w2_j b1_j",
    f"h_j = Σ_i w1_ji x_i + b1_j\ny = Σ_j w2_j h_j = {SUM_F}",
    f"{SUM_S} = {SUM_F} = sum_i(v[i]*x[i]) + c",
    f"{SUM_S} = {SUM_F} = \\sum_{{i=1}}^I \\tilde w_i x_{{i}} + \\tilde b",
    f"{SUM_S} = Σᵢ₌₁ᴵ (Σⱼ₌₁ᴶ w2[j] w1[j,i]) x[i] + sum_b(w2[b]*b1[b])",
    f"{SUM_S} = Σ_ij (w2_j w1_ji) x_i + Σ_j w2_j b1_j = {SUM_F}",
    f"{SUM_S} = (w2^T w1) x + w2^T b1",
]
INDUCTION_PROOFS = [
    "W(Ax + c) + b = WAx + Wc + b = (WA)x + (Wc + b)",
    "W(Ах + с) + b = (WА)х + (Wс + b)",
    "W(Ax + c) + b = A'x + c', where A' = WA, c' = Wc + b",
    "W(Ax + c) + b = (WA)x + (Wc + b) = A'x + c'",
    "Assume f_k(x) = Ax + c. Then f_{k+1}(x) = W f_k(x) + b = W(Ax + c) + b = (WA)x + (Wc + b).",
    "W(Ax + c) + b = Bx + d, where B = WA and d = Wc + b",
    "W(Ax + c) + b = (WA)x + (Wc + b)\nWA is a matrix and Wc + b is a vector",
]


@pytest.mark.parametrize(
    ("task", "text"),
    [(MATRIX, text) for text in MATRIX_PROOFS]
    + [(SUM, text) for text in SUM_PROOFS]
    + [(INDUCTION, text) for text in INDUCTION_PROOFS],
)
def test_a_valid_proof_passes(task, text):
    assert task.check(text)[:2] == ("proved", "")


@pytest.mark.parametrize(
    ("task", "text", "line", "words"),
    [
        (MATRIX, f"{S}\n= W2*W1*x + b2\n= {F}", 2, "the left side is"),
        (MATRIX, f"{S}\n= W2*W1*x + b1 + b2", 2, "length K and a vector of length m"),
        (MATRIX, f"{S}\n= {MIDDLE}\n= W1*W2*x + W2*b1 + b2", 3, "m×d by a matrix of size K×m"),
        (MATRIX, f"{S}\n= {F} + b1 - b1", 2, "sizes that do not fit"),
        (MATRIX, f"{S}\n= {F} + 0*W1*W2", 2, "sizes that do not fit"),
        (MATRIX, f"{S}\n= {F} + b2\n= {F}", 2, "does not hold"),
        (MATRIX, f"{S} = {F}\n= 2*W2*W1*x", 2, "does not hold"),
        (MATRIX, f"{S} = {F}\nW2*b1 = b2", 2, "does not hold"),
        (MATRIX, f"let V = W1*W2\n{S} = {F}", 1, "sizes that do not fit"),
        (MATRIX, f"let V = W2*W1\nV = 2*W2*W1\n{S} = {F}", 2, "does not hold"),
        (MATRIX, f"{S} = {S}\nW2*(W1*x) - W2*b1 + b2 = W2*W1*x - W2*b1 + b2", 2, "does not hold"),
        (MATRIX, f"{S}\n= W2*relu(W1*x + b1) + b2", 2, "does not hold"),
        (MATRIX, f"{S}\n= W2*W1*x\n- W2*b1 + b2", 2, "does not hold"),
        (SUM, f"{SUM_S}\n= {SUM_F.replace('[j,i]', '[i,j]')}", 2, "must run up to"),
        (SUM, f"{SUM_S}\n= Σ_j w2_j Σ_i w1_ji x_i + w2_j b1_j", 2, "outside any sum"),
        (SUM, f"{SUM_S}\n= Σ_j Σ_i (w2_j w1_ji x_i + w2_j b1_j)", 2, "I = 2"),
        (SUM, f"{SUM_S}\n= sum_j(w2[j])*sum_j(sum_i(w1[j,i]*x[i]) + b1[j])", 2, "J = 2"),
        (SUM, f"{SUM_S}\n= {SUM_F.replace('sum_i', 'sum_{i=1}^J')}", 2, "must run up to I"),
    ],
)
def test_a_false_step_is_named(task, text, line, words):
    outcome = task.check(text)
    assert (outcome.status, outcome.line) == ("wrong", line)
    assert words in str(outcome.message)


@pytest.mark.parametrize(
    ("task", "text", "status", "progress"),
    [
        (MATRIX, S, "unfinished", 0),
        (MATRIX, f"{S} = {S} = b2 + W2*(b1 + W1*x) = 1*({S}) + 0 = {S} + b2 - b2", "unfinished", 0),
        (MATRIX, f"let h = W1*x + b1\n{S} = W2*h + b2", "unfinished", 0),
        (MATRIX, f"let c = {S}\n{S} = 0*W2*W1*x + c", "unfinished", 0),
        (MATRIX, f"let c = {S} - W2*W1*x\n{S} = W2*W1*x + c", "unfinished", 0),
        (MATRIX, f"{S} = W2*(W1*x) + W2*b1 + b2", "unfinished", "1/2"),
        (MATRIX, f"let u = W1*x\n{S} = W2*u + W2*b1 + b2", "unfinished", "1/2"),
        (MATRIX, f"{S} = W2*(W1*x) + W2*b1 + b2 = W2*W1*x + b2", "wrong", "1/2"),
        (MATRIX, F, "wrong", 0),
        (MATRIX, f"{F} = {F}", "wrong", 0),
        (MATRIX, f"{F} = {MIDDLE} = {S}", "wrong", 0),
        (MATRIX, f"{S} = W*x + b", "invalid", 0),
        (MATRIX, "It is obviously affine.", "invalid", 0),
        (SUM, f"{SUM_S} = Σ_j (w2_j Σ_i w1_ji x_i + w2_j b1_j)", "unfinished", "1/3"),
        (SUM, f"{SUM_S} = Σ_j Σ_i w2_j w1_ji x_i + Σ_j w2_j b1_j", "unfinished", "2/3"),
        (SUM, f"{SUM_S} = Σ_i Σ_j (w2_j w1_ji x_i) + Σ_j w2_j b1_j", "unfinished", "2/3"),
    ],
)
def test_only_progress_earns_credit(task, text, status, progress):
    outcome = task.check(text)
    assert (outcome.status, outcome.progress) == (status, Fraction(progress))


@pytest.mark.parametrize(
    ("task", "text", "status", "words"),
    [
        (MATRIX, f"{S}\n  = W₂W₃x + b2", "invalid", "Line 2 of your answer, character 7: `W_{3}`"),
        (
            MATRIX,
            f"{S}\n= \\mathbf{{W}}_2 \\cdot (W1*x + b1",
            "invalid",
            "Line 2 of your answer, character 22",
        ),
        (MATRIX, f"{S} = {MIDDLE} + bias", "review", "`bias` is not a known name"),
        (MATRIX, f"{S} = {MIDDLE} times 2", "review", "`times`"),
        (MATRIX, f"let V = U\nlet U = V\n{S} = {F}", "invalid", "in terms of itself"),
        (MATRIX, f"let x = b1\n{S} = {F}", "invalid", "x is taken"),
        (INDUCTION, "W(Ax + c) + b = WAx + Wc + b, so the new A = WA", "review", "A is taken"),
        (MATRIX, f"{S} = {F} = ???", "review", "'?'"),
        (MATRIX, f"{S} = np.dot(W2, W1) @ x + W2@b1 + b2", "review", "`dot`"),
        (MATRIX, f"{S} = ... = {F}", "review", "Dots"),
        (MATRIX, f"{S} = relu({S}) - relu(-({S})) = {F}", "review", "neither shown nor refuted"),
        (MATRIX, f"f(x) = {S} = f(2x)", "review", "Only f(x)"),
        (SUM, f"{SUM_S} = {SUM_F.replace('sum_i', 'sum_{i=2}^I')}", "review", "whole range"),
        (SUM, f"{SUM_S} = {SUM_F.replace('x[i]', 'x[i+1]')}", "review", "index"),
        (SUM, f"{SUM_S} = sum_j(w2[j])*b1[j]", "review", "may or may not"),
    ],
)
def test_what_cannot_be_judged_says_why(task, text, status, words):
    outcome = task.check(text)
    assert outcome.status == status
    assert words in str(outcome.message)


def test_a_step_must_hold_for_all_sizes():
    square = {"A": ["n", "n"], "B": ["n", "n"], "x": ["n"]}
    task = Derivation(square, "A*(B*x + x)", "affine in x")
    assert task.check("A(Bx + x) = ABx + Ax = (AB + A)x").status == "proved"
    for false in "(BA + A)x", "(AB + A^T)x", "((AB)^T + A)x":
        assert "n = 2" in str(task.check(f"A(Bx + x) = {false}").message)


def test_a_goal_needs_a_step_of_the_students_own():
    task = Derivation(["a", "b"], "(a + b)^2 - (a - b)^2", goal="4ab")
    start = task.start_text
    assert task.check(f"{start} = a² + 2ab + b² - (a² - 2ab + b²) = 4ba").status == "proved"
    for padded in "4ab", f"{start} + 0 = 4ab", "4ab + a - a = 4ab", "2*2ab = 4ab", "8ab/2 = 4ab":
        assert task.check(f"{start} = {padded}")[::2][:2] == ("unfinished", 0)
    assert task.check(f"{start} = 2ab + 2ab").status == "unfinished"


def test_goals_with_transposes_functions_and_means():
    symbols = {"A": ["m", "n"], "x": ["n"], "y": ["m"], "u": ["n"], "c": "real"}
    for chain in [
        "(Ax - y)^T (Ax - y) = (x^T A^T - y^T)(Ax - y) = x^T A^T A x - 2 y^T A x + y^T y",
        "relu(A(x + u)) x^T u = relu(Ax + Au) (x^T u) = (u^T x) relu(Au + Ax)",
        "A^T A x + c x = A^T A x + c I x = (A^T A + c I) x",
        "(I - A A^T)^2 y = (I - A A^T)(y - A A^T y) = y - 2 A A^T y + A A^T A A^T y",
        "1/n Σ_i (x_i + c) = (Σ_i x_i + n c)/n = c + (Σ_i x_i)/n",
        "Σ_i (x_i - c)^2 = Σ_i (x_i^2 - 2c x_i + c^2) = x^T x - 2c Σ_i x_i + n c^2",
    ]:
        start, _, goal = chain.split(" = ")
        assert Derivation(symbols, start, goal=goal).check(chain)[:2] == ("proved", "")


def test_variables_that_look_like_words():
    task = Derivation(
        ["a", "t", "b", "y", "height"], "t(a + a) + y b - height", goal="2at + by - height"
    )
    proof = (
        "t(a + a) + y b - height = (at) + at + (by) - height by distributivity = 2 at + by - height"
    )
    assert task.check(proof.replace("y = 2", "y\n= 2"))[:2] == ("proved", "")


def test_the_identity_is_not_a_number():
    task = Derivation({"A": ["n", "n"], "x": ["n"]}, "x + A*x", "affine in x")
    assert task.check("x + Ax = Ix + Ax = (I + A)x").status == "proved"
    for false in "(1 + A)x", "(2I + A)x", "(I + A^T)x":
        assert task.check(f"x + Ax = {false}").status == "wrong"


def test_min_steps_counts_real_steps():
    task = Derivation(MATRIX_SYMBOLS, S, "affine in x", min_steps=2)
    assert task.check(f"{S} = W2*(W1*x) + W2*b1 + b2 = {F}").status == "proved"
    assert task.check(f"{S} = {S} + 0 = {F}").status == "unfinished"


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"start": S}, "needs a form or a goal"),
        ({"start": F, "form": "affine in x"}, "already"),
        ({"start": S, "form": "affine in y"}, "no declared symbol"),
        ({"start": S, "goal": "b2"}, "not shown to equal"),
        ({"start": "W1*W2", "form": "affine in x"}, "multiplies"),
    ],
)
def test_a_bad_task_is_refused(options, words):
    with pytest.raises(AlgebraError, match=words):
        Derivation(MATRIX_SYMBOLS, **options)


@pytest.mark.parametrize("wrap", ["log_2^2({})", r"\frac{{1}}{{{}}}", "(1 - 1/{})", "sqrt({})"])
@pytest.mark.parametrize("definitions", [1, 2, 3, 5, 30])
def test_nesting_through_definitions_is_bounded(wrap, definitions):
    lines = ["let V0 = a"]
    for n in range(definitions):
        body = f"V{n}"
        for _ in range(19):
            body = wrap.format(body)
        lines.append(f"let V{n + 1} = {body}")
    task = Derivation({"a": "positive"}, "a + a", "collapsed")
    outcome = task.check("\n".join([*lines, f"a + a = V{definitions}"]))
    assert outcome.status != "proved"
    assert definitions < 30 or "nested too deeply" in str(outcome.message)


def test_long_proofs_are_refused_by_count():
    assert MATRIX.check(" = ".join([S] * 199 + [F])).status == "proved"
    assert "at most 200 steps" in str(MATRIX.check(" = ".join([S] * 200 + [F])).message)
    doubling = "".join(f"let V{n + 1} = V{n} + V{n}\n" for n in range(30))
    assert "too large" in str(MATRIX.check(f"let V0 = b2\n{doubling}{S} = V30").message)
