"""The three collapse proofs."""

from grader.algebra import Derivation

S = "W2*(W1*x + b1) + b2"
F = "(W2*W1)*x + (W2*b1 + b2)"
MATRIX_SYMBOLS = {"W1": ["m", "d"], "b1": ["m"], "W2": ["K", "m"], "b2": ["K"], "x": ["d"]}
MATRIX = Derivation(MATRIX_SYMBOLS, S, "affine in x")

SUM_S = "sum_j(w2[j]*(sum_i(w1[j,i]*x[i]) + b1[j]))"
SUM_F = "sum_i(sum_j(w2[j]*w1[j,i])*x[i]) + sum_j(w2[j]*b1[j])"
SUM_SYMBOLS = {"w1": ["J", "I"], "b1": ["J"], "w2": ["J"], "x": ["I"]}
SUM = Derivation(SUM_SYMBOLS, SUM_S, "affine in x")

INDUCTION = Derivation(
    {"A": ["m", "d"], "c": ["m"], "W": ["n", "m"], "b": ["n"], "x": ["d"]},
    "W*(A*x + c) + b",
    "affine in x",
)
