"""Each student's own numbers, in exact arithmetic.

A draw depends on the secret, the student and the spec's `data`, `variants` and `constraints`
alone, so correcting a reference never changes the numbers that were handed out.
"""

import ast
import math
import re
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from types import CodeType
from typing import Any

import numpy as np

from grader.course.roster import id_key
from grader.course.secret import derive
from grader.errors import CourseError
from grader.spec import Exercise

MAX_DRAWS = 2000

_PLACEHOLDER = re.compile(r"\{\{\s*([^\W\d]\w*)\s*\}\}")
_fraction = lru_cache(maxsize=4096)(Fraction)  # of text: every draw reads the same few numbers
_IN_FORMULAS = {"Fraction": Fraction, "_fraction": _fraction, "math": math, "np": np}


def exact(value: Any) -> Any:
    """Turn YAML numbers into fractions, and lists of them into arrays of fractions."""
    if isinstance(value, list):
        items = [exact(item) for item in value]
        if items and all(isinstance(item, Fraction | np.ndarray) for item in items):
            return np.array(items, dtype=object) if len(set(map(np.shape, items))) == 1 else items
        return items
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _fraction(str(value))
    return value


def draw_data(exercise: Exercise, secret: bytes, assignment: str, student: str) -> dict[str, Any]:
    fixed = {name: exact(value) for name, value in exercise.data.items()}
    if not exercise.variants:
        return fixed
    for attempt in range(MAX_DRAWS):
        values = dict(fixed)
        try:
            for name, variant in exercise.variants.items():
                seed = (assignment, exercise.id, id_key(student), attempt, name)
                values[name] = exact(_draw(variant, values, secret, seed))
            if all(_evaluate(constraint, values) for constraint in exercise.constraints):
                return values
        except ZeroDivisionError:
            continue
        except Exception as error:
            cause = f"{type(error).__name__}: {error}"
            raise CourseError(f"exercises/{exercise.id}.yaml, variants: {cause}") from error
    raise CourseError(
        f"exercises/{exercise.id}.yaml, constraints: none of {MAX_DRAWS:,} draws meets them all."
    )


def _draw(variant: Any, values: Mapping[str, Any], secret: bytes, seed: tuple[Any, ...]) -> Any:
    if isinstance(variant, list):
        variant = {"choose": variant}
    if "formula" in variant:
        return _evaluate(variant["formula"], values)
    if shape := variant.get("shape"):
        inner = variant | {"shape": shape[1:]}
        return [_draw(inner, values, secret, (*seed, index)) for index in range(shape[0])]
    choices = variant.get("choose") or range(variant["integers"][0], variant["integers"][1] + 1)
    return choices[derive(secret, "variant", *seed) % len(choices)]


class _ExactLiterals(ast.NodeTransformer):
    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if isinstance(node.value, float):
            return ast.parse(f"_fraction('{node.value}')", mode="eval").body
        return node


@cache
def _compiled(formula: str) -> CodeType:
    tree = _ExactLiterals().visit(ast.parse(formula, mode="eval"))
    return compile(tree, formula, "eval")


def _evaluate(formula: str, values: Mapping[str, Any]) -> Any:
    """Run one of the author's expressions. No student's text ever comes here."""
    return eval(_compiled(formula), {**_IN_FORMULAS, **values})


def fill(text: str, values: Mapping[str, Any]) -> str:
    """Replace each `{{ name }}` of the data by its value, in LaTeX."""
    if not values:
        return text
    return _PLACEHOLDER.sub(lambda m: _latex(values[m[1]]) if m[1] in values else m[0], text)


def _latex(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2:
        rows = r" \\ ".join(" & ".join(map(_latex, row)) for row in value)
        return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"
    if isinstance(value, np.ndarray | list):
        return f"({', '.join(map(_latex, value))})"
    if not isinstance(value, Fraction):
        return str(value)
    decimal = Decimal(value.numerator) / value.denominator
    if decimal == value:
        return f"{decimal:f}"
    return rf"{'-' * (value < 0)}\frac{{{abs(value.numerator)}}}{{{value.denominator}}}"
