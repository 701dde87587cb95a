"""Tells the handout's untouched placeholders from a student's work."""

import ast
from collections.abc import Mapping, Sequence
from typing import Any

from grader.intake.statements import Statement

Starters = Mapping[str, Sequence[ast.stmt]]  # by part; empty where the handout gives a stub


def untouched(statements: Sequence[Statement], starters: Starters) -> set[Statement]:
    return {
        statement
        for statement in statements
        if len(statement.binds) == 1 and statement.node is not None
        for name in statement.binds & starters.keys()
        if _is_placeholder(statement.node) or _is_starter(statement, starters[name], statements)
    }


def without_late_starters(
    statements: Sequence[Statement], starters: set[Statement]
) -> list[Statement]:
    """Leave out a copy of a starter that would overwrite real work above it."""
    answered: set[str] = set()
    kept = []
    for statement in statements:
        if statement not in starters:
            answered |= statement.binds
        if statement not in starters or answered.isdisjoint(statement.binds):
            kept.append(statement)
    return kept


def _is_placeholder(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        value = node.value
        if isinstance(value, ast.Constant) and isinstance(value.value, str):
            return value.value.strip() in ("", "...")
        return _is_nothing(value)
    return isinstance(node, ast.FunctionDef) and all(map(_does_nothing, node.body))


def _is_nothing(node: ast.expr | None) -> bool:
    return node is None or (
        isinstance(node, ast.Constant) and (node.value is None or node.value is Ellipsis)
    )


def _does_nothing(node: ast.stmt) -> bool:
    if isinstance(node, ast.Raise):
        raised = node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        return getattr(raised, "id", "") == "NotImplementedError"
    if isinstance(node, ast.Return):
        return _is_nothing(node.value)
    return isinstance(node, ast.Pass) or _is_remark(node)


def _is_remark(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _is_starter(own: Statement, starter: Sequence[ast.stmt], program: Sequence[Statement]) -> bool:
    """The repair may lie in a helper, so all else that the starter defines must be as given."""
    if own.node is None or not _is_among(own.node, starter):
        return False
    others = {node.id for node in ast.walk(own.node) if isinstance(node, ast.Name)} - own.binds
    defined = {node.name for node in starter if isinstance(node, ast.FunctionDef | ast.ClassDef)}
    defined |= {
        target.id
        for node in starter
        for target in getattr(node, "targets", ())
        if isinstance(target, ast.Name)
    }
    helpers = defined - own.binds if others & defined else set()
    return not helpers or all(
        statement.node is not None and _is_among(statement.node, starter)
        for statement in program
        if statement.binds & helpers
    )


def _is_among(node: ast.stmt, starter: Sequence[ast.stmt]) -> bool:
    return any(_are_alike(_form(node), _form(given)) for given in starter)


def _form(node: ast.stmt) -> list[Any]:
    """The statement without its docstring."""
    if isinstance(node, ast.FunctionDef):
        body = [line for line in node.body if not _is_remark(line)]
        return [node.name, body, node.args, node.decorator_list]
    return [node]


def _are_alike(one: Any, other: Any) -> bool:
    """Whether two pieces of a syntax tree differ in layout and comments alone."""
    if type(one) is not type(other):
        return False
    if isinstance(one, list):
        return len(one) == len(other) and all(map(_are_alike, one, other, strict=False))
    if isinstance(one, ast.AST):
        return all(_are_alike(getattr(one, f, None), getattr(other, f, None)) for f in one._fields)
    return bool(one == other)
