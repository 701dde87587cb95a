"""Expressions and constants. The samples are model-written."""

from fractions import Fraction

import mpmath
import pytest

from grader.algebra import AlgebraError, AmbiguousError, Expressions, constant_value

DECLARED = (
    dict.fromkeys(["x", "y", "u", "x1", "x2", "theta"], "real")
    | {"a": "positive", "b": "positive", "v": "negative", "p": "between 0 and 1"}
    | {"m": "positive integer", "K": "positive integer", "d": "positive integer", "n": "integer"}
)
VARIABLES = Expressions(DECLARED)
STRICT = Expressions(DECLARED, check_domain=True)


def equal(key, answer, expressions=VARIABLES):
    return expressions.equal(expressions.read(key), expressions.read(answer))


def pairs(table):
    rows = [line.strip().split("  ~  ") for line in table.strip().splitlines()]
    return [(key, answer) for key, *answers in rows for answer in answers]


EQUAL = r"""
    (x + 1)^2  ~  x**2 + 2x + 1  ~  x² + 2·x + 1  ~  (1 + х)(x + 1)  ~  f(x) = (X + 1)^{2}.
    -4*x1 - 4*x2 + 8  ~  z = 8 − 4x₁ − 4x₂  ~  $-4x_1-4x_{2}+8$  ~  8 - 4(x1 + x2) = z  # note
    m*d + m + K*m + K  ~  md + m + Km + K  ~  m(d + 1) + k(m + 1)
    x/2  ~  0,5x  ~  .5 x  ~  1/2 x  ~  ½x  ~  \frac12 x  ~  \dfrac{x}{2}  ~  5e-1x  ~  0{,}5x
    tanh(u)  ~  2*sigmoid(2u) - 1  ~  2σ(2u) − 1  ~  2\sigma\left(2u\right)-1  ~  1 - 2σ(-2u)
    tanh(u)  ~  σ(2u) - σ(-2u)  ~  sinh(u)/cosh(u)  ~  (e^{2u} - 1)/(np.exp(2u) + 1)  ~  th(u)
    2^m  ~  2**m  ~  2*2^(m - 1)  ~  4^(m/2)  ~  2ᵐ  ~  exp(m ln 2)  ~  sqrt(4^m)  ~  pow(2, m)
    b  ~  sqrt(b^2)  ~  |b|  ~  exp(ln b)  ~  (b^3)^(1/3)  ~  relu(b)  ~  \sqrt[3]{b^3}
    1/sqrt(2)  ~  sqrt(2)/2  ~  √2/2  ~  2^(-1/2)  ~  sin(pi/4)  ~  sqrt(0.5)  ~  sqrt(8)/4
    1/(1 + sqrt(2))  ~  sqrt(2) - 1
    |x|  ~  sqrt(x^2)  ~  relu(x) + relu(-x)  ~  max(x, -x)  ~  abs(-2x)/2
    |x + 1|  ~  sqrt((x + 1)^2)  ~  ||-1 - x||
    relu(x)  ~  max(0,x)  ~  \operatorname{ReLU}(x)  ~  x - min(x, 0)  ~  \text{ReLU}(3x)/3
    -v  ~  sqrt(v^2)
    ln(a b^2)  ~  ln a + 2 ln b  ~  log(a/b) + 3log(b)  ~  log_2(a b^2) ln(2)
    ln(x)  ~  ln(x^2)/2  ~  2 ln(sqrt(x))
    x sqrt(x)  ~  x^1.5  ~  sqrt(x^3)
    ln(p/(1 - p))  ~  ln(p) - ln(1 - p)  ~  -ln(1/p - 1)
    -ln(sigmoid(x))  ~  ln(1 + e^(-x))  ~  softplus(x) - x
    σ(x)(1 - σ(x))  ~  e^(-x)/(1 + e^(-x))^2
    1  ~  sin^2 x + cos^2(x)  ~  cosh(x)^2 - sinh(x)^2  ~  x/x  ~  sin(θ)² + cos(\theta)²
    sin(2x)  ~  2 sin x cos x  ~  cos(pi/2 - 2x)  ~  -sin(-2x)  ~  sin 2x  ~  2tan(x)/sec(x)^2
    1 - cos(x)  ~  2 sin(x/2)^2
    (x^2 - 1)/(x - 1)  ~  x + 1
    a^(x + y)  ~  a^x a^y
    x^(m + 1)  ~  x x^m
    m(m - 1)/2  ~  \binom{m}{2}
    (m + 1)!  ~  (m + 1) m!
    exp(1/(1 + x^2))^2  ~  exp(2/(x^2 + 1))
    x^2 y  ~  x^2y  ~  x²y
    3/4  ~  \frac3{4}  ~  \frac{3}4  ~  \frac 3 4  ~  \frac{\frac32}2  ~  0.74\overline{9}
    x/pi  ~  \frac x{\pi}  ~  \frac{x}\pi  ~  \frac x\pi  ~  x/sp.pi  ~  x/Pi
    x/3  ~  0.(3)x  ~  0.\dot3 x  ~  0.3̅x  ~  \textnormal{x}/3  ~  \frac x3
    x/2  ~  x sin(30°)  ~  x\cos 60^\circ  ~  x \sin(30^{\circ})
    arcsin(x)  ~  sin^(-1)(x)  ~  \sin^{-1} x  ~  sin⁻¹(x)  ~  sin^-1(x)  ~  \asin(x)  ~  np.asin(x)
    ln(x + sqrt(x^2 + 1))  ~  arsinh(x)  ~  np.arcsinh(x)  ~  \sinh^{-1}(x)
    ln((1 + x)/(1 - x))/2  ~  artanh(x)
    1 - tanh(x)^2  ~  sech(x)^2  ~  \operatorname{sech}^2 x  ~  1 - 1/coth(x)^2
    softplus(x)  ~  np.log1p(E**x)  ~  ln(2 + expm1(x))
    ln(|x|)  ~  ln abs(x)  ~  \ln\left|x\right|  ~  ln fabs(x)
    ln(sin(x))  ~  ln sin x  ~  \ln\sin(x)
    floor(x/2) + ceil(y)  ~  \lfloor x/2 \rfloor + \lceil y \rceil  ~  ⌊x/2⌋ + ⌈y⌉
    1000x + 78.539816  ~  1,\!000x + 78.539 816  ~  1\,000 x + 78.539\,816
"""
EQUAL_WHERE_DEFINED = r"""
    x  ~  sqrt(x)^2  ~  exp(ln(x))  ~  x + ln(x) - ln(x)  ~  x + 0*arcsin(x)
    ln(x^2)  ~  2 ln(x)
    ln(x/y)  ~  ln(x) - ln(y)
    sqrt(x y)  ~  sqrt(x) sqrt(y)
    sqrt(x/y)  ~  sqrt(x)/sqrt(y)  ~  sqrt(x y)/y * sqrt(y)/sqrt(y)
    1  ~  sqrt(x/y)*sqrt(y/x)  ~  sqrt(1 - x^2 - y^2)/sqrt(1 - x^2 - y^2)
    (1 - x^2)^(1/2)  ~  (1 - x^2)/sqrt(1 - x^2) + 0 ln(x)
"""
LAWS_OF_POWERS = r"""
    x^(y + u)  ~  x^y*x^u  ~  exp((y + u) ln x)
    x^(y u)  ~  (x^y)^u
    (x y)^u  ~  x^u y^u
    u x^(u - 1)  ~  u x^u/x
    (1 + x)^(2u)  ~  ((1 + x)^u)^2
"""
DIFFERENT = r"""
    (x + 1)^2  ~  x^2 + 1  ~  (x + 1)^2 + 10^-200  ~  (x + 1)^2 + exp(-50)  ~  (y + 1)^2
    x  ~  sqrt(x^2)  ~  x + 0*sqrt(-1)  ~  -sqrt(x)^2
    x  ~  x + 0/(x - x)  ~  min(x, 100)  ~  floor(x)  ~  arcsin(sin(x))
    x/3  ~  0.333333333333333x
    ln(x)  ~  ln(-x)
    x^(y + u)  ~  x^(y u)  ~  x^y + x^u
    (x - 1)^u  ~  (1 - x)^u
    (-1)^u  ~  1
    (x^2)^(1/2)  ~  x
    2^m  ~  m^2  ~  2m  ~  2^m - 1  ~  2^(m + 1)  ~  (m^2 + m + 2)/2
    tanh(u)  ~  2 sigmoid(u) - 1  ~  sigmoid(2u)
    (-1)^n  ~  1
    pi  ~  3.14159265358979323846
"""


@pytest.mark.parametrize(("key", "answer"), pairs(EQUAL))
def test_equal(key, answer):
    assert equal(key, answer) is True


@pytest.mark.parametrize(("key", "answer"), pairs(DIFFERENT))
def test_different(key, answer):
    assert equal(key, answer) is False


@pytest.mark.parametrize(("key", "answer"), pairs(EQUAL_WHERE_DEFINED))
def test_the_domain_counts_only_if_the_spec_says_so(key, answer):
    assert equal(key, answer) is True
    assert equal(key, answer, STRICT) is False


@pytest.mark.parametrize(("key", "answer"), pairs(LAWS_OF_POWERS))
def test_powers_of_a_real_base(key, answer):
    assert equal(key, answer) is True
    assert equal(answer, key) is True


@pytest.mark.parametrize(
    ("key", "answer"),
    [
        ("1", "relu(x)/relu(x)"),
        ("x", "x + relu(x - 10^9)"),
        ("1", "sin(pi n)/sin(pi n)"),
        ("arctan(a) + arctan(1/a)", "pi/2"),
        ("ln(|x|)", "ln(x)"),
        ("|x|", "sqrt(x)^2"),
    ],
)
def test_what_is_not_shown_is_never_equal(key, answer):
    assert equal(key, answer) is not True


@pytest.mark.parametrize(
    "text",
    pairs(r"""
        -  ~  1/2x  ~  x/y u  ~  e^2x  ~  2^md  ~  8,000x  ~  sin x/2  ~  ln^-1(x)  ~  √2x
        -  ~  1 1/2  ~  2\frac{1}{2}  ~  log(8,2)  ~  max(0,5,x)  ~  x^(1)  ~  x + 1 = 0
        -  ~  asin(x)  ~  acos x  ~  30°  ~  0.1(6)x  ~  1.5 e3  ~  ln abs(x) y  ~  x or y
        -  ~  x \foo y  ~  erf(x)  ~  J(x)  ~  C(m, 2)  ~  x ± 1  ~  {m \choose 2}  ~  x squared
        -  ~  \int x  ~  log_b(x)  ~  x % 2  ~  x'  ~  [0, x)  ~  x >= 1  ~  \infty  ~  zero
    """),
)
def test_two_readings_are_not_guessed_between(text):
    with pytest.raises(AmbiguousError):
        VARIABLES.read(text[1])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x + * 2", "Line 1 of your answer, character 5: `*` cannot stand here."),
        ("x² − z", "Line 1 of your answer, character 6: `z` is not a known name."),
        (r"\mathbf{x} \cdot (y", "Line 1 of your answer, character 18: This `(` is never closed."),
        (
            "x +\n  y)",
            "Line 2 of your answer, character 4: This `)` has no matching opening bracket.",
        ),
        ("x +", "Line 1 of your answer, character 3: Something is missing after this."),
        ("x3", "Line 1 of your answer, character 1: `x3` is not a known name."),
        ("I don't know", "Line 1 of your answer, character 1: `I` is not a known name."),
    ],
)
def test_an_error_points_at_its_character(text, message):
    with pytest.raises(AlgebraError) as caught:
        VARIABLES.read(text)
    assert str(caught.value).startswith(message)
    assert isinstance(caught.value, AmbiguousError) == (text in ("x² − z", "x3"))


@pytest.mark.parametrize(
    ("options", "good", "bad"),
    [
        ({"form": "collapsed"}, ["8 - 4(x + y)", "(2 - 6)x - 4y"], ["2(x + y) - 6(x + y)"]),
        ({"form": "expanded"}, ["x^2 + 2xy - 1/2"], ["(x + 1)^2", "x + x", "x x", "xy + yx"]),
        ({"form": "factored"}, ["-2(x - 1)^2 (y + 3)"], ["x^2 - 1", "1*(x^2 - 1)", "x(x^2 - 1)"]),
        ({"form": "affine in x"}, ["(y + 1)x + y", "2x/3"], ["y(x + 1)", "xy + x", "x^2"]),
        ({"functions": ["sigmoid"]}, ["sqrt(4)σ(2x)"], ["tanh(x)", "e^x", "tanh(x) + 0σ(x)"]),
    ],
)
def test_forms(options, good, bad):
    question = Expressions(["x", "y"], **options)
    assert [text for text in good + bad if question.form_fault(question.read(text))] == bad


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("20^3", 8000),
        ("5/2", "5/2"),
        ("2*10^-3", "0.002"),
        (r"\frac{1}{2}", "1/2"),
        ("1.5×10⁻³", "0.0015"),
        ("8 000 + 0,25", "8000.25"),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("sqrt(2)^2", 2),
        ("log_2(8)", 3),
        ("sin(pi)", 0),
        ("ceil(9/(2*0.009))", 500),
        ("cbrt(-8)", -2),
    ],
)
def test_exact_constants(text, value):
    assert constant_value(text) == Fraction(value)


def test_irrational_constants_have_fifty_digits():
    with mpmath.workdps(80):
        for text, value in (
            ("ln(2)/2", mpmath.log(2) / 2),
            ("√2", mpmath.sqrt(2)),
            ("π", +mpmath.pi),
        ):
            assert abs(constant_value(text) - Fraction(str(value))) < Fraction(1, 10**50)


@pytest.mark.parametrize(
    "text",
    ["9^9^9^9", "(" * 10_000, "2^" * 900 + "2", "1e999999999", "99999!", "exp(exp(99))", "1/0"],
    ids=lambda text: text[:12],
)
def test_what_has_no_workable_value_is_refused(text):
    with pytest.raises(AlgebraError):
        constant_value(text)


@pytest.mark.parametrize("text", ["9^9^9^9", "x^9^9^9", "(9^9^9 x + 1)^2"])
def test_a_huge_expression_is_refused(text):
    with pytest.raises(AlgebraError, match="too large"):
        equal("x", text)
