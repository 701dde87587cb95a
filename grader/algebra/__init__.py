"""Reads typed mathematics, and decides equality by exact normal form or counterexample.

Text flows through source -> lexer (with names) -> grammar -> reader into a tree. `equality`
compares trees with the normal forms of `scalars` and `tensors`, and the values of `numeric`.
`contrast` says how two unequal trees differ.
`memo` keeps the result of each of these steps for the answers that follow.
"""

from grader.algebra.constants import constant_value
from grader.algebra.contrast import contrast
from grader.algebra.derivation import Derivation, Outcome
from grader.algebra.errors import AlgebraError, AmbiguousError, ShapeError
from grader.algebra.expression import Expressions
from grader.algebra.reader import Reading

__all__ = [
    "AlgebraError",
    "AmbiguousError",
    "Derivation",
    "Expressions",
    "Outcome",
    "Reading",
    "ShapeError",
    "constant_value",
    "contrast",
]
