"""Marks the statements that may take a name away from the student's own definition."""

import ast
import builtins
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.grading.references import imported_names
from grader.grading.used_code import is_installed
from grader.intake.statements import Overwrites, Statement
from grader.intake.submission import Program
from grader.questions.interface import Question

_BUILT_IN = frozenset(vars(builtins))
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_PLAIN = (*_DEFINITIONS, ast.Assign, ast.AnnAssign, ast.AugAssign)


def with_overwrites(
    statements: list[Statement],
    questions: Mapping[str, Question],
    untouched: set[Statement],
    programs: Sequence[Program],
) -> list[Statement]:
    """`from math import *` is no answer, and `sum = 0` does not break a function above it."""
    if _binds_only_new_names(statements):
        return statements
    own = [one for one in statements if one not in untouched]
    imported = dict(_library_imports(own, questions, programs))
    shadowed = dict(_shadows(own, questions))
    if not imported and not shadowed:
        return statements
    watched = frozenset[str]().union(*imported.values())
    marked = []
    for one in statements:
        lent = imported.get(one, frozenset())
        found = Overwrites(lent, shadowed.get(one, frozenset()), (one.binds & watched) - lent)
        marked.append(
            replace(one, overwrites=found) if any(found) and one not in untouched else one
        )
    return marked


def _binds_only_new_names(statements: Sequence[Statement]) -> bool:
    """A quick test that spares most programs the search."""
    names = [name for one in statements for name in one.binds]
    return (
        len(distinct := set(names)) == len(names)
        and "*" not in distinct
        and distinct.isdisjoint(_BUILT_IN)
        and not any(one.text.startswith("%pylab") for one in statements if not one.binds)
    )


def _library_imports(
    statements: Sequence[Statement], questions: Mapping[str, Question], programs: Sequence[Program]
) -> Iterator[tuple[Statement, frozenset[str]]]:
    """Each with the parts that it does not answer. Importing one by name, and no more, does."""
    for one in statements:
        if isinstance(one.node, _PLAIN) or one.node is None:
            continue
        if one.text.startswith("%pylab"):
            yield one, frozenset(questions)
        elif "*" in one.binds or not one.binds.isdisjoint(questions):
            names = frozenset(
                name
                for node in _imports_in(one)
                for bound in imported_names(node)
                for name in (questions if bound == "*" else questions.keys() & {bound})
                if not _defines(one, name)
                and not _is_from_own_module(node, name, programs)
                and (bound == "*" or any(_defines(other, name) for other in statements))
            )
            if names:
                yield one, names


def _imports_in(statement: Statement) -> list[ast.Import | ast.ImportFrom]:
    nodes = ast.walk(statement.node) if statement.node else ()
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def _defines(statement: Statement, name: str) -> bool:
    """Otherwise than by an import."""
    return name in statement.binds and (
        statement.node is None
        or any(
            (isinstance(node, _DEFINITIONS) and node.name == name)
            or (isinstance(node, ast.Name) and node.id == name and type(node.ctx) is ast.Store)
            for node in ast.walk(statement.node)
        )
    )


def _is_from_own_module(
    node: ast.Import | ast.ImportFrom, name: str, programs: Sequence[Program]
) -> bool:
    if not isinstance(node, ast.ImportFrom):
        return False
    package = (node.module or "").partition(".")[0]
    is_own = bool(node.level) or (
        not is_installed(package)
        and any(package in PurePosixPath(one.name.removesuffix(".py")).parts for one in programs)
    )
    # A helper's own `from numpy import *` passes through a star.
    is_star = node.names[0].name == "*"
    return is_own and (
        not is_star or any(name in one.text for one in programs if _may_be_imported(one, node))
    )


def _may_be_imported(program: Program, node: ast.ImportFrom) -> bool:
    return not program.is_notebook and all(one.node is not node for one in program.statements)


def _shadows(
    statements: Sequence[Statement], questions: Mapping[str, Question]
) -> Iterator[tuple[Statement, frozenset[str]]]:
    """Each with the names that it may take from a function that is graded, or called by one."""
    functions: set[str] = set()
    for position, one in enumerate(statements):
        if isinstance(one.node, (*_DEFINITIONS, ast.ImportFrom)) or (
            isinstance(one.node, ast.Assign) and isinstance(one.node.value, ast.Lambda)
        ):
            functions |= one.binds
        elif taken := one.binds & functions | one.binds & _BUILT_IN:
            graded = {name for question in questions.values() for name in question.code_names}
            above = statements[:position]
            if names := frozenset(n for n in taken if n in graded or _is_called(n, above)):
                yield one, names


def _is_called(name: str, statements: Sequence[Statement]) -> bool:
    return any(
        isinstance(node, ast.Call) and getattr(node.func, "id", "") == name
        for one in statements
        if name in one.text and (isinstance(one.node, _DEFINITIONS) or "lambda" in one.text)
        for node in (ast.walk(one.node) if one.node else ())
    )
