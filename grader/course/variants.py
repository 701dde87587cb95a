"""Each student's own numbers, in exact arithmetic.

A draw depends on the secret, the student and the spec's `data`, `variants` and `constraints`
alone, so correcting a reference never changes the numbers that were handed out.
"""

import ast
import math
import re
import sys
from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction
from functools import cache, lru_cache
from types import CodeType
from typing import Any

import numpy as np

from grader.course.releases import Given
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


def draw_data(
    exercise: Exercise, secret: bytes, assignment: str, student: str, first_id: str = ""
) -> dict[str, Any]:
    """`first_id` is the id that the exercise had before it was renamed."""
    fixed = {name: exact(value) for name, value in exercise.data.items()}
    if not exercise.variants:
        return fixed
    for attempt in range(MAX_DRAWS):
        values = dict(fixed)
        try:
            for name, variant in exercise.variants.items():
                seed = (assignment, first_id or exercise.id, id_key(student), attempt, name)
                values[name] = exact(_draw(variant, values, secret, seed))
            if all(_evaluate(constraint, values) for constraint in exercise.constraints):
                return values
        except ZeroDivisionError:
            continue
        except Exception as error:
            raise _spec_error(exercise, error) from error
    raise CourseError(
        f"exercises/{exercise.id}.yaml, constraints: none of {MAX_DRAWS:,} draws meets them all."
    )


def as_given(exercise: Exercise, drawn: Mapping[str, Any]) -> Given:
    """What to record of a draw: the drawn values, the shown ones, and what those come from.

    The rest reaches no student. It belongs to the key, which may still be corrected.
    """
    formulas = _formulas(exercise)
    texts = [exercise.title, exercise.prompt, *((p.prompt, p.options) for p in exercise.parts)]
    kept = {*_PLACEHOLDER.findall(str(texts).replace(r"\n", " "))}
    kept.update(name for name in exercise.variants if name not in formulas)
    for name in reversed(formulas):
        if name in kept:
            tree = ast.parse(formulas[name], mode="eval")
            kept.update(node.id for node in ast.walk(tree) if isinstance(node, ast.Name))
    given = Given({name: value for name, value in exercise.data.items() if name in kept})
    for name in (name for name in exercise.variants if name in kept):
        plain = _plain(drawn[name])
        if name in formulas and not _is_same(exact(plain), drawn[name]):
            given.formulas[name] = formulas[name]
        else:
            given.values[name] = plain
    return given


def given_data(exercise: Exercise, given: Given) -> dict[str, Any]:
    """The recorded values, with the rest as the spec now has it."""
    values = {name: exact(value) for name, value in {**exercise.data, **given.values}.items()}
    later = {n: text for n, text in _formulas(exercise).items() if n not in given.values}
    later = {name: text for name, text in later.items() if name not in given.formulas}
    try:
        for name, formula in (given.formulas | later).items():
            values[name] = exact(_evaluate(formula, values))
    except Exception as error:
        raise _spec_error(exercise, error) from error
    return values


def never_given(exercise: Exercise, given: Given) -> list[str]:
    """The names that the spec draws, and that a handout had no value for."""
    known = {*given.values, *given.formulas, *_formulas(exercise)}
    return [name for name in exercise.variants if name not in known]


def _formulas(exercise: Exercise) -> dict[str, str]:
    variants = exercise.variants.items()
    return {n: one["formula"] for n, one in variants if isinstance(one, dict) and "formula" in one}


def _plain(value: Any) -> Any:
    """The way back from `exact`, as far as there is one."""
    if isinstance(value, np.ndarray):
        return _plain(value.tolist())
    if isinstance(value, list):
        return [_plain(item) for item in value]
    if isinstance(value, Fraction) and value.denominator == 1:
        return int(value)
    if isinstance(value, Fraction):
        return float(value) if abs(value) < sys.float_info.max else None
    return value


def _is_same(restored: Any, value: Any) -> bool:
    if isinstance(value, np.ndarray) and (value.dtype != object or not value.ndim):
        return False
    if type(restored) is not type(value):
        return False
    if isinstance(value, np.ndarray | list):
        return all(map(_is_same, restored, value, strict=False))
    return isinstance(value, Fraction | str | bool) and bool(restored == value)


def _spec_error(exercise: Exercise, error: Exception) -> CourseError:
    return CourseError(f"exercises/{exercise.id}.yaml, variants: {type(error).__name__}: {error}")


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
