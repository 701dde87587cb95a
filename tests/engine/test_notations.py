"""Notations that could be misread, graded as one class. The answers are model-written."""

import pytest

import grader
from tests.courses import grade, make_course, write
from tests.student.conftest import released

SPEC = """
    title: Notations
    parts:
      - {name: g, type: number, decimals: 2, points: 1}
      - {name: third, type: number, points: 1}
      - {name: rounded, type: number, points: 1}
      - {name: sixth, type: number, points: 1}
      - {name: big, type: number, points: 1}
      - {name: count, type: number, integer: true, points: 1}
      - {name: angle, type: number, points: 1}
      - {name: radians, type: number, decimals: 3, points: 1}
      - {name: price, type: number, points: 1}
      - {name: area, type: number, decimals: 6, points: 1}
      - {name: mixed, type: number, points: 1}
      - {name: euler, type: number, decimals: 3, points: 1}
      - {name: pair, type: array, points: 1}
      - {name: thirds, type: array, points: 1}
      - {name: sizes, type: array, points: 1}
      - {name: grid, type: array, points: 1}
      - {name: pick, type: choice, options: {A: a, B: b}, points: 1}
      - {name: word, type: value, points: 1}
      - {name: symbol, type: value, exact_text: true, points: 1}
      - {name: interval, type: value, points: 1}
      - {name: pieces, type: value, points: 1}
      - {name: code, type: value, points: 1}
      - {name: growth, type: value, points: 1}
      - {name: roots, type: value, points: 1}
      - {name: spelt, type: value, points: 1}
      - {name: points, type: value, points: 1}
      - {name: colours, type: value, points: 1}
      - {name: nothing, type: value, points: 1}
      - {name: truth, type: value, points: 1}
      - {name: wave_number, type: value, points: 1}
      - {name: steps, type: value, points: 1}
      - {name: form, type: value, points: 1}
      - {name: power, type: expression, variables: [a, b, c], points: 1}
      - {name: wave, type: expression, variables: [a, x], points: 1}
      - {name: inverse, type: expression, variables: [x], points: 1}
      - {name: arc, type: expression, variables: [x], points: 1}
      - {name: one, type: expression, variables: [k, m], points: 1}
      - {name: strict, type: expression, variables: [x], check_domain: true, points: 1}
      - {name: proof, type: derivation, variables: [x, y], start: ln(x*y^2), goal: ln(x) + 2ln(y),
         points: 1}
      - {name: squares, type: derivation, variables: [a, b], start: (a+b)^2-(a-b)^2, goal: 4ab,
         points: 1}
      - {name: line, type: expression, variables: [x], points: 1}
      - {name: speed, type: expression, variables: [g, h], points: 1}
      - {name: slope, type: expression, variables: [x], points: 1}
      - {name: area_of, type: expression, variables: [t, h], points: 1}
      - {name: ohms, type: number, points: 1}
      - {name: chance, type: number, prompt: A test errs in 5% of cases., points: 1}
      - {name: rate, type: number, prompt: "Give the rate, in %.", points: 1}
      - {name: xy, type: array, points: 1}
      - {name: fit, type: array, prompt: "Fit $y = mx + b$, and give $[m, b]$.", points: 1}
      - {name: zeros, type: array, any_order: true, points: 1}
      - {name: middle, type: choice, points: 1,
         options: {A: mean, B: {en: median, hu: medián}, C: mW, D: MW}}
      - {name: primes, type: choice, multiple: true, options: {A: "2", B: "4", C: "5"}, points: 1}
      - {name: gene, type: value, points: 1}
      - {name: recessive, type: value, points: 1}
      - {name: unit, type: value, points: 1}
      - {name: gases, type: value, points: 1}
      - {name: union, type: value, points: 1}
      - {name: converges, type: value, points: 1}
      - {name: order, type: value, points: 1}
      - {name: match, type: value, points: 1}
      - {name: shape, type: value, points: 1}
      - {name: limit, type: value, points: 1}
      - {name: cost, type: value, points: 1}
      - {name: day, type: value, points: 1}
      - {name: sorting, type: value, points: 1}
      - {name: bits, type: value, points: 1}
      - {name: pull, type: value, points: 1}
      - {name: clock, type: value, points: 1}
      - {name: charge, type: number, significant_figures: 3, points: 1}
      - {name: fall, type: expression, variables: [g, t, m], points: 1}
"""
REFERENCE = """
    from datetime import date
    from fractions import Fraction
    from math import e, inf, pi, sqrt

    from grader import mistake

    g, third, rounded, sixth, big, count = 9.81, Fraction(1, 3), 0.33, Fraction(1, 6), 1500, 20
    angle, radians, price, area, mixed, euler = 30, pi / 6, 1000, 25 * pi, 1.75, 2 * e - 1
    pair, thirds, sizes, grid = [0, 1], [1 / 3, 2 / 3], [1200, 78.539816], [[1, 2], [3, 4]]
    pick, word, symbol, interval, code = "B", "even", "Co", "[0,1)", "1.10"
    pieces, growth = ["[0,1)", "(1,2)", "[2,3]"], "x^2 + 1"
    roots, spelt = {1 / sqrt(2), -1, 0.1 + 0.2}, {"1/sqrt(2)"}
    points, colours, nothing, truth = {(1, 2), (3, 0.5)}, {"red", "dark blue"}, set(), True
    wave_number, steps = 3 + 4j, [1, 2]
    form = {"kind": "local max", "at": [pi / 2, 1 / 3], "zeros": {0, 2}}
    power, wave, inverse, one, strict = "a^(b+c)", "a*sin(x)", "ln(x + sqrt(x^2+1))", "1", "ln(x^2)"
    arc = "arcsin(x)"
    proof = "ln(x*y^2) = ln(x) + ln(y^2) = ln(x) + 2ln(y)"
    squares = "(a+b)^2-(a-b)^2 = 2ab + 2ab = 4ab"
    line, speed, slope, area_of = "2*x + 3", "sqrt(2*g*h)", "1/cosh(x)^2", "t*h"
    ohms, chance, rate, xy, fit, zeros = 4, 3 / 8, 0.5, [1, 2], [2, 3], [-2, 2]
    middle, primes = "B", {"A", "C"}
    gene, recessive, unit, gases = "Aa", "aabb", "mW", {"CO": 1, "NO": 2}
    mistake("gene", "aa", hint="One allele is dominant.")
    union, converges, order, match = "(0, 1) U (2, 3)", "no", ["B", "A", "C"], {"a": 2, "b": 1}
    shape, limit, cost, day = (32, 10), inf, "O(n)", date(2024, 3, 15)
    sorting, bits, pull, clock = "O(n log n)", "0101", "m/s^2", "14:05"
    charge, fall = 4.81e-19, "g*t^2/2"
"""

# Each line is a part, a verdict and answers.
TYPED = r"""
g correct | 9.81+-0.02 | 9.81 ± 0.02 | 9,81 +/- 0,02 | $9.81 \pm 0.02$ | (9.81 ± 0.02) | 9.81 +- 2%
g correct | g = 9.81 (±0.02) | (0.981 ± 0.002)e1 | (981 ± 2) × 10^-2 | 9.8132 ≈ 9.81 | 10 + -0.19
g wrong | 9.79 ± 0.02 | 9.5+-0.1 | 9.7 (9.70) | 9.5 ≈ 10
g review | 9.83+-0.02 | 9.81(2) | 9.81 (0.02) | ±9.81 | 9 ± 8 | 9.81 m/s^2 | 9.81 +- 0.02 m | 9.81 ≈ 9.9
third correct | 0.(3) | 0,(3) | 0.\overline{3} | 0.\bar3 | 0.3̅ | 0.\dot{3} | 0.333... | 0.3333… | 0.333\ldots
third correct | 1/3 (0.33) | 1/3 ≈ 0.33 | 1/3 = 0.333 | 0.33 (1/3) | 1/3 (≈0.33) | 1/3 (33%) | 1/3(0.33)
third correct | p = \frac{1}{3} \approx 0.33 | 1/3 (about 0.3) | (2/3)(1/2) | \(\frac13\) | \boxed{\frac1{3}} | 1/3 = 0.(3)
third wrong | 0.33 | 0.(6) | 2/3 (0.67) | 2/3 ≈ 0.67 | 0.3 ≈ 0.33
third review | 1/3 (0.5) | 1/3 ≈ 0.34 | 0.33... | one third | {1 \over 3} | 1/3 or 1/2 | 1:3
third invalid | no idea | x | 1/ | (1/3 | 1/0
rounded review | 1/3 ≈ 0.33 | 1/3 (0.33)
sixth correct | 0.1\overline{6} | 0.1666... | 0.1\dot6
sixth review | 0.1(6)
big correct | 1.5 e3 | 1.5 E 3 | 1.5e 3 | 1,5 e+3 | 15000 e-1 | 1.5 E + 3 | 1.5е3 | 1\,500 | 1,\!500 | 1.5\times10^{3}
big correct | 1500 (1.5e3) | 3(400 + 100) | \num{1500} | 1.5 \cdot 10^3
big review | 1.5e^3 | 1.5E^3 | 1.5 10^3 | 1.5k | 3(500) | 1.5*e3
count correct | 59/3 ≈ 20 | 19.6 ≈ 20 | 19.2 ≈ 20 | M = ceil(19.2) = 20 | \textnormal{20} | \text{20} | log2(2^20)
count wrong | 21 | 19.2 ≈ 19
angle correct | 30^\circ | 30° | $30^{\circ}$ | 30 degrees | 30º | 60 sin(30°) | \theta = 30^\circ
angle wrong | 45° | 60^\circ
radians review | 30°
price correct | \$1000 | $1000 | \$1,000 | 1,\!000 | 1000 € | €1 000 | $\$1{,}000.00$ | 1000$
area correct | 78.539 816 | 78,539 816 | 78.539\,816\,3 | 25\pi \approx 78.54 | 25π (78.54)
mixed correct | 1 3/4 | 1¾ | 1\frac{3}{4} | \frac7{4} | \frac{7}4 | 7/4 = 1 3/4
euler correct | 2e - 1 | 2*e-1
pair correct | [0,1] | (0, 1) | \left[0, 1\right] | \langle 0, 1 \rangle | <0, 1> | \{0, 1\} | a = 0 b = 1
pair correct | [0, 1 ± 0.1] | x, y = 0, 1 | a=0,b=1 | tensor([0, 1]) | [0, 1 e0] | np.array([0, 1], dtype=int)
pair invalid | [0,1) | (0, 1] | \left[0, 1\right)
pair review | 0.5 ± 0.5 | 2*[0, 0.5] | {0, 1]
thirds correct | [0.(3), 0.(6)] | [1/3 (0.33), 2/3 (0.67)] | [1/3 ≈ 0.33, 2/3 ≈ 0.67] | 1/3 ≈ 0.33, 2/3 ≈ 0.67
thirds correct | [1/3, 2/3] ≈ [0.33, 0.67] | a = 1/3 = 0.33, b = 2/3 = 0.67 | 1/3, 2/3 ≈ 0.67 | [1/3, 2/3] (≈ [0.33, 0.67])
thirds correct | [0.333..., 0.666...] | 0.333..., 0.666... | \frac13, \frac2{3}
thirds wrong | [0.33, 0.67] | [2/3, 1/3] ≈ [0.67, 0.33]
sizes correct | [1 200, 78.539 816] | [1.2 e3, 78.539816] | [1,\!200, 78.539816] | [\$1200, 78.539816]
grid correct | \left[\begin{array}{cc}1 & 2\\3 & 4\end{array}\right] | r = [1, 2], s = [3, 4] | Matrix([[1, 2], [3, 4]])
grid invalid | [[1, 2), [3, 4]]
pick correct | \text{B} | $\boxed{B}$
word correct | Even | EVEN. | \text{even} | \textnormal{Even} | **even** | " even "
word review | even (it has a factor 2) | Even, because 2 divides it | évén
g review | 9.7-9.9 | 9.81, 981/100
g correct | 9.81 = g | 9.81 [981/100]
big review | 1.5×103 | 750 log(100) | 3000 sin(30)
pair correct | x = 0 or x = 1 | [sin(0) cos(0)] | 0 and 1
pair review | x = 0 then y = 1
truth review | true, as shown above
wave_number correct | 3+4i | 3 + 4j | 3+4*i
wave_number wrong | 3-4i | 5
steps correct | 1 2 | 1 and 2 | 1; 2 | (1, 2) | [2/2, sqrt(4)]
steps review | 1,2
g correct | 9.81 -+ 0.02 | 9.81^{+0.02}_{-0.01} | 9.81_{-0.01}^{+0.02}
g review | 9·81
third correct | 0.[3]
big review | 1.5\text{e}{3} | 1.5e(3)
angle correct | 30{}^\circ
angle review | 30⁰
pair correct | \binom{0}{1}
pair invalid | [0;1) | [0, 1[
word correct | even; | «even» | _even_ | *even*
word review | even number | It is even.
word wrong | it isn't even | non-even
interval correct | [0;1) | [0, 1[ | [0.0, 1.0) | [0; 2/2)
interval review | 0 <= x < 1 | 0 \le x \lt 1
interval wrong | ]0, 1[ | [0; 2) | [0, oo)
wave correct | a\cdot\text{sin}(x) | \sin\mathrm{x}\cdot\mathit{a}
word wrong | odd | not even | evens
symbol correct | Co
symbol wrong | CO | C o
interval correct | [0, 1) | [ 0 , 1 ) | $\left[0, 1\right)$
interval wrong | [0, 1] | (0, 1)
pieces correct | [[0, 1), (1, 2), [2, 3]] | ["[0, 1)", "(1, 2)", "[2, 3]"] | [0,1), (1,2), [2,3]
pieces review | ["[0; 1)", "(1.0, 2.0)", "[2, 3]"]
pieces wrong | [[0, 1), [1, 2], [2, 3]]
code wrong | 1.1 | 1.1 0
growth correct | x^2+1 | x² + 1 | x**2 + 1
growth review | 1 + x*x | X^2 + 1 | y = x^2 + 1
growth wrong | x^2 - 1 | quadratic growth
roots correct | {sqrt(2)/2, -1, 0.3} | \{-1, \frac{\sqrt{2}}{2}, \frac{3}{10}\} | -1, 3/10, 2^(-1/2) | {-1; 0,3; √2/2}
roots correct | $\left\{0.3, -1, \cos(\pi/4)\right\}$ | [max(-1, -2), 0.3, 1/sqrt(2)] | {-1, -1, 0.3, sqrt(0.5)}
roots wrong | {0.7, -1, 0.3} | {-1, 0.3} | {sqrt(2)/2, -1, 0.3, 5}
roots review | {±1, 0.3} | {erf(1), -1, 0.3}
spelt correct | {sqrt(2)/2} | sqrt(2)/2 | {\frac{1}{\sqrt{2}}}
spelt wrong | {sqrt(2)} | {0.71}
points correct | {(3, 1/2), (1, 2)} | (1, 2), (3, 0.5) | [[1, 2], [3, \frac{1}{2}]]
points wrong | {(2, 1), (3, 0.5)}
colours correct | {Red, Dark  Blue} | dark blue, RED | red; dark blue
colours wrong | {red} | {red, blue}
nothing correct | {} | ∅ | \emptyset | set() | \{\}
truth correct | True. | T | 1 | igaz | \text{true}
truth wrong | F | 0 | 2
form correct | {Kind: Local Max, at: (pi/2, 0.(3)), zeros: {2, 0}} | {kind: local max, at: [\frac{\pi}{2}, 1/3 ≈ 0.33], zeros: {0, sqrt(4)}}
form wrong | {kind: local min, at: [pi/2, 1/3], zeros: {0, 2}}
power correct | a^b*a^c | a^{c} a^{b}
power wrong | a^(b*c)
wave correct | a sin(x) | a\sin x
wave review | asin(x)
wave wrong | arcsin(x)
inverse correct | asinh(x) | sinh^(-1)(x) | \operatorname{arsinh} x
inverse review | erf(x) | \int_0^x 1
inverse invalid | no idea | z + 1 | x +
arc correct | sin^(-1)(x) | asin(x) | \sin^{-1} x
arc wrong | 1/sin(x)
one correct | sqrt(k/m)*sqrt(m/k)
strict correct | 2 ln abs(x)
strict wrong | 2 ln(x)
proof correct | ln(x*y^2) = ln(x) + ln(y*y) = ln(x) + ln(y) + ln(y) = ln(x) + 2ln(y)
line correct | y = 2x+3 | f(x) = 3 + 2x | f'(x) = 2x+3 | dy/dx = 2x+3 | \frac{\partial f}{\partial x} = 2x+3 | \hat{y}_1 = 2x+3
line correct | d/dx (x^2 + 3x) = 2x+3 | 2(x+1) + 1 = 2x+3 | 2y = 4x+6 => y = 2x+3 | y = 2(x+1) + 1 = 2x+3 | f^{-1}(x) = 2x+3
line correct | y := 2x+3 | y'' = 2x+3 | y^* = 2x+3 | the tangent = 2x+3 | a) y = 2x+3 | = 2x+3 | y - 3 = 2x, so y = 2x+3
line review | 2y = 2x+3 | y - 1 = 2x + 3 | -y = 2x+3 | ln y = 2x+3 | \ln(y) = 2x+3 | y - 5 = 2(x - 1) | y² = 2x+3
line review | e^y = 2x+3 | √y = 2x+3 | \frac{y}{2} = 2x+3 | 2x = 2x+3 | 2y = 3 + 2x = 2x+3 | (y-1)(y+1) = 2x+3 | 0 = 2x+3
line wrong | y = 2x | dy/dx = 2 | x^2/2
speed correct | v^2 = 2gh => v = sqrt(2gh) | v_{max} = (2gh)^(1/2)
speed review | v^2 = sqrt(2gh) | (2gh)^1/2 | (2*g*h)**1/2
speed wrong | (gh)^1/2
slope correct | 1/(ch x)^2 | 1 - th^2 x | 1/ch^2(x)
slope wrong | sh x
area_of correct | th
ohms correct | R = 4 | 2+2 = 4 | P(A|B) = 4 | E[X^2] = 4 | R_{total} = 8/2 = 4 | 2R = 8 => R = 4 | it is 8/2 = 4 | \Delta R = 4 | p-value = 4
ohms correct | sqrt(16) = 4 | \frac{8}{2} = 4 | 0.4 x 10^1 = 4 | det(A) = 4 | \lim_{x \to 2} x^2 = 4 | 4e0 = 4 | 4,000·10^0
ohms review | 1/R = 4 | R^2 = 4 | R² = 4 | 2R = 4 | -R = 4 | 1/R = 1/4 | ln R = 4 | \sqrt{R} = 4 | R + 1 = 2 + 2 = 4 | 16^1/2 | 400%
ohms wrong | R = 5 | 2 + 3 = 5
chance correct | 37.5% | 37,5 % | P = 3/8 = 37.5\% | 3/8 ≈ 38%
chance wrong | 50% | 37.5
chance review | 0.375%
rate review | 50% | 0.5%
xy correct | x=1, y=2 | y=2, x=1 | x2 = 2, x1 = 1 | x_{2} = 2; x_{1} = 1 | (x, y) = (1, 2) | (y, x) = (2, 1) | v_y = 2, v_x = 1
xy correct | v = (1, 2) | A^{-1} = [1, 2] | [x₂ = 2, x₁ = 1]
xy review | y=1, x=2 | x2 = 1, x1 = 2 | (y, x) = (1, 2) | 2x = 1, y = 2 | 2v = (1, 2) | width = 1, height = 2 | 1 × 2
xy wrong | x=2, y=1 | y=3, x=1
fit correct | m = 2, b = 3 | b = 3, m = 2
fit wrong | b = 2, m = 3
zeros correct | ±2 | x = ±2 | +-2 | \pm\sqrt{4} | {±2} | x_{1,2} = ±2 | x ∈ {2, -2} | x2 = -2, x1 = 2
zeros wrong | ±3 | ±2, 0
zeros review | 1 ± 3 | x^2 = ±2
middle correct | median | Median. | medián | B) median | b - median | B (median)
middle wrong | mean | mW | D) MW
middle review | B) mean | B, not the mean
primes correct | 2, 5 | [2, 5] | A) 2, C) 5
gene correct | Aa
gene review | AA | aA
gene wrong | aa | Bb
recessive review | AaBb | AABB | Aabb
unit review | MW | mw | in mW
unit wrong | kW
gases correct | {CO: 1, NO: 2}
gases review | {Co: 1, NO: 2}
interval correct | x ∈ [0, 1) | D = [0; 1) | x \in [0, 1) | [0, 0.5) U [0.5, 1)
interval wrong | x ∈ [0, 1] | [0, 0.5) U (0.5, 1)
interval review | x ∉ [0, 1) | the set [0, 1)
union correct | (0;1) ∪ (2;3) | (2,3) U (0,1) | x ∈ ]0;1[ \cup ]2;3[
union review | (0, 1) and (2, 3) | (0, 3) \ [1, 2]
union wrong | (0, 3) | (0, 1) U [2, 3)
converges correct | No | NO | false | nem | нет
converges review | No, it does not | Nem, mert divergens
converges wrong | yes | true | Igen, konvergens
word review | even, not odd | еven
order correct | B A C
order review | B < A < C | C > A > B | BAC | B, A and C | b, a, c
order wrong | A B C | A, B, C | B, A | B, A, C, D
match correct | a=2, b=1 | b = 1; a = 2 | a: 2, b: 1 | {a=2, b=1} | {A: 2, B: 1}
match review | a-2, b-1
match wrong | a=1, b=2 | a-3, b-1
shape review | 32x10 | 32 by 10
shape wrong | 32x11 | 32x10x1 | (10, 32)
steps correct | x=1, y=2
steps review | y=1, x=2 | [y=1, x=2] | y=2, x=1
limit correct | ∞ | +\infty | oo | végtelen
limit wrong | -∞ | 0
cost review | it takes O(n) steps
cost wrong | O(n^2) | O(n log n)
day review | 2024.03.15. | March 15, 2024
squares correct | (a+b)^2-(a-b)^2 = 2ab + 2ab = 4ab = RHS | LHS = (a+b)^2-(a-b)^2 = 2ab + 2ab = 4ab = R.H.S.
squares correct | (a+b)^2 = a^2+2ab+b^2; (a-b)^2 = a^2-2ab+b^2; subtracting, (a+b)^2-(a-b)^2 = 4ab
squares review | (a+b)+(a-b) = 2a; (a+b)-(a-b) = 2b; (a+b)^2-(a-b)^2 = 4ab
squares wrong | (a+b)^2 = (b+a)^2; 1 + 1 = 2; (a+b)^2-(a-b)^2 = 4ab | (a+b)^2 = a^2+b^2; (a+b)^2-(a-b)^2 = 4ab
line review | x = 2x+3 | y = x = 2x+3 | y = 2x = 2x+3 | y = 5 = 2x+3
line correct | x := 2x+3 | X = 2x+3 | f(x) = 2x+3 | x' = 2x+3 | x_1 = 2x+3 | e = 2x+3
line review | 2x + 3 + C | C + 2x + 3 | 2x+3+c | 2x + 3 + C_1 | 2x + 3 + const | 2x+3 m | (2x+3) [s] | 2x+3 м | 2x+3 Ω
speed review | sqrt(2gh) m/s | sqrt(2gh) (m/s) | \sqrt{2gh}\,\mathrm{m/s} | sqrt(2gh), m/s | sqrt(2gh) J | sqrt(2gh) °C
fall correct | m = g t^2/2 | s = m g t^2/(2m) = g t^2/2
fall review | 0.5 g t^2 m | 0.5 g t^2 (m) | g*t^2:2 | g*t2/2
fall wrong | g t^2 m
ohms review | R = 5 = 4 | 2 + 3 = 4 | R = 5 = 2 + 2 = 4 | 5 = 4 = R | 2R = 4 = x | R = 4.9 = 4
ohms correct | 2 + 3 = 5 => R = 4 | π = 4 | 8/2 = 4 = R | log(10000) = 4 | 8 sin(30) = 4
angle correct | arcsin(1/2) = 30 | asin(0.5) = 30° | pi/6 = 30°
area correct | 3.14*25 = 78.539816
big correct | 1530 ≈ 1500
xy review | (1, 3) = (1, 2) | x = 1, y = 5 = 2
pick correct | Б | б) | В | [x] B
primes review | А, В
middle correct | В
g review | +-9.81
radians correct | PI()/6
middle review | Г | Д | Б, В | БГ | γ | 2
middle invalid | Z | 7 | не знаю
primes review | А, Г
sorting correct | O(n*log(n)) | \mathcal{O}(n\log n) | О(n log n) | O(n log_2 n)
sorting review | n log n | nlogn | n*log(n) | Θ(n log n)
sorting wrong | n | O(n) | O(log n) | n^2 log n
cost review | n
bits review | 0b0101 | 0b101 | 0101₂ | 0101_2
bits wrong | 0b1010 | 1010
pull correct | м/с² | м/с^2
pull review | км/с² | м·с^-2 | м/с2
pull wrong | м/с
unit review | мВт
clock correct | 2:05 pm | 2:05PM | 2.05 p.m.
clock review | 2:05 | du. 2:05 | 14:05:00 | 14h05
clock wrong | 2:05 am | 2:15 pm | 15:05
charge review | 4.81*e-19 | 4.81*E-19 | 4,81 · e-19 | 4.81*e^-19 | 4.81*e**-19 | 4.81*10e-19
charge wrong | 4.81*e-18
"""
CODED = r"""
g correct | 9.81+-0.02 | 9.81 ± 0.02 | "9.81 +- 0.02"
g review | 9.81(2)
third correct | 0.(3) | 1/3 (0.33) | 1/3 ≈ 0.33
big correct | 1.5 e3
angle correct | 30° | r"30^\circ"
pair invalid | "[0,1)"
word correct | "Even"
roots correct | {0.3, -1, 2**0.5 / 2} | [-1, 0.3, 0.5**0.5]
colours correct | {"Red", "dark blue"}
"""


def cases(table):
    for line in table.strip().splitlines():
        head, *answers = line.split(" | ")
        yield from ((*head.split(), answer) for answer in answers)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    files = {}
    for index, (part, _, text) in enumerate(cases(TYPED)):
        files[f"typed{index}/answers.yaml"] = f"{part}: {text}\n".encode()
    for index, (part, _, text) in enumerate(cases(CODED)):
        files[f"coded{index}.py"] = f"{part} = {text}\n".encode()
    return grade(make_course(tmp_path_factory.mktemp("notations"), SPEC, REFERENCE), files)


@pytest.mark.parametrize(
    ("kind", "table"), [("typed", TYPED), ("coded", CODED)], ids=["yaml", "py"]
)
def test_each_notation_gets_its_verdict(graded, kind, table):
    surprises = [
        (part, text, verdict, got["verdict"], got["answer"], got["message"][:100])
        for index, (part, verdict, text) in enumerate(cases(table))
        if (got := graded.part(f"{kind}{index}", part))["verdict"] != verdict
    ]
    assert not surprises, "\n".join(map(repr, surprises))


def test_the_self_check_fails_nothing_that_grading_accepts(tmp_path):
    handout = released(make_course(tmp_path / "course", SPEC, REFERENCE), tmp_path / "work")
    waiting = {}
    for part, verdict, text in cases(TYPED):
        if verdict == "correct":
            waiting.setdefault(part, []).append(text)
    failed = []
    while sheet := {part: texts.pop() for part, texts in waiting.items() if texts}:
        lines = "".join(f"{part}: {text}\n" for part, text in sheet.items())
        report = grader.check(write(handout, {"answers.yaml": lines.encode()}))
        failed += [
            (line.part, sheet[line.part], str(line.message))
            for line in report.lines
            if line.part in sheet and line.status not in ("read", "passed")
        ]
    assert not failed, "\n".join(map(repr, failed))
