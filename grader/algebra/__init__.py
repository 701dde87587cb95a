"""Reads typed mathematics, and decides equality by exact normal form or counterexample."""

from grader.algebra.constants import constant_value
from grader.algebra.errors import AlgebraError, AmbiguousError

__all__ = ["AlgebraError", "AmbiguousError", "constant_value"]
