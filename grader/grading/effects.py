"""What a statement that did not finish might have changed, had it run to its end."""

import ast
import builtins
from collections.abc import Iterable, Iterator

from grader.intake.statements import Statement

_ONLY_READ = {"plt", "sns", "px", "display", "tqdm", "math", *vars(builtins)} - {"setattr", "next"}


def reassigned(statements: Iterable[Statement]) -> set[str]:
    """The variables that the functions among these give a new value."""
    return {
        name for node in _nodes(statements) if isinstance(node, ast.Global) for name in node.names
    }


def changed_in_place(statement: Statement, behind: Iterable[Statement]) -> set[str]:
    """`behind` is all that the statement uses. `step(optimizer)` changes that optimizer's model."""
    definitions = [one for one in behind if isinstance(one.node, ast.FunctionDef | ast.ClassDef)]
    names = {name for node in _nodes([statement, *definitions]) for name in _exposed(node)}
    for one in reversed(list(behind)):
        if isinstance(one.node, ast.Assign | ast.AnnAssign) and one.binds & names:
            names.update(_shared_with(one.node.value))
    return names & {name for one in behind if _makes_an_object(one) for name in one.binds}


def _nodes(statements: Iterable[Statement]) -> Iterator[ast.AST]:
    return (node for one in statements if one.node is not None for node in ast.walk(one.node))


def _makes_an_object(statement: Statement) -> bool:
    node = statement.node
    if isinstance(node, ast.Import | ast.ImportFrom | ast.FunctionDef):
        return False
    return not (isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant))


def _exposed(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.Call(function) if _root(function) not in _ONLY_READ:
            yield from _shared_with(node)
        case ast.AugAssign(target):
            yield _root(target)
        case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
            yield _root(node)
        case ast.For(iter=items):  # `for row in table: row[0] = 1`
            yield from _shared_with(items)


def _shared_with(value: ast.AST | None) -> Iterator[str]:
    """The variables whose objects a value may hold. Arithmetic makes new ones."""
    pending = [value] if value else []
    while pending:
        if isinstance(node := pending.pop(), ast.Name):
            yield node.id
        elif not isinstance(node, ast.BinOp | ast.UnaryOp | ast.Compare | ast.JoinedStr):
            pending += ast.iter_child_nodes(node)


def _root(node: ast.AST) -> str:
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        node = node.func if isinstance(node, ast.Call) else node.value
    return node.id if isinstance(node, ast.Name) else ""
