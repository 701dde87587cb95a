"""The outer names that one statement refers to, by Python's scoping rules."""

import ast
import contextlib
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_SCOPES = (*_FUNCTIONS, ast.ClassDef)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# Python evaluates no annotation unless it is asked to.
_LEAVES = ("ctx", "op", "ops", "id", "attr", "arg", "type_comment", "annotation")
_CAPTURES = (ast.MatchAs, ast.MatchStar, ast.ExceptHandler)
_MAGICS = ("run_line_magic", "run_cell_magic")

# A function's own names, each with the dotted path that it was imported from, if it was.
_Scope = dict[str, str]


class Reference(NamedTuple):
    path: str  # "np.linalg.inv"; ".sort" for an attribute of any other object
    line: int
    deferred: bool  # inside a function, so it is looked up when that is called
    imported: bool = False  # `path` starts with a module's real name, not with a variable


@cache
def _branches(fields: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(field for field in fields if field not in _LEAVES)


def _children(node: ast.AST) -> list[ast.AST]:
    """As `ast.iter_child_nodes`, less constants and operators, which are most of a tree."""
    found = []
    for field in _branches(node._fields):
        value = getattr(node, field, None)
        for child in value if type(value) is list else (value,):
            if type(child) is not ast.Constant and isinstance(child, ast.AST):
                found.append(child)
    return found


def imported_names(node: ast.Import | ast.ImportFrom) -> dict[str, str]:
    """Map each name that an import binds to the dotted path behind it."""
    if isinstance(node, ast.Import):
        return {
            alias.asname or alias.name.partition(".")[0]: (
                alias.name if alias.asname else alias.name.partition(".")[0]
            )
            for alias in node.names
        }
    prefix = f"{node.module}." if node.module else ""
    return {alias.asname or alias.name: prefix + alias.name for alias in node.names}


def references(statement: ast.stmt) -> Iterator[Reference]:
    pending: list[tuple[ast.AST, _Scope, bool]] = [(statement, {}, False)]
    while pending:
        node, scope, deferred = pending.pop()
        children: list[ast.AST]
        if isinstance(node, (ast.Name, ast.Attribute)):
            base, attributes = node, ""
            while isinstance(base, ast.Attribute):
                yield Reference(f".{base.attr}", node.lineno, deferred)
                base, attributes = base.value, f".{base.attr}{attributes}"  # type: ignore[assignment]
            children = [] if isinstance(base, ast.Name) else [base]
            if isinstance(base, ast.Name) and isinstance(base.ctx, ast.Load):
                if base.id not in scope:
                    yield Reference(base.id + attributes, node.lineno, deferred)
                elif scope[base.id]:
                    yield Reference(scope[base.id] + attributes, node.lineno, deferred, True)
        elif isinstance(node, _FUNCTIONS):
            body = node.body if isinstance(node.body, list) else [node.body]
            inner = scope | _own_names(node.args, body)
            pending += ((child, inner, True) for child in body)
            pending += ((child, scope, True) for child in getattr(node, "type_params", ()))
            defaults = filter(None, [*node.args.defaults, *node.args.kw_defaults])
            children = [*defaults, *getattr(node, "decorator_list", ())]
        elif isinstance(node, ast.TypeAlias):
            pending += ((child, scope, True) for child in _children(node))
            children = []
        elif isinstance(node, _COMPREHENSIONS):
            targets = (name for loop in node.generators for name in ast.walk(loop.target))
            inner = scope | {name.id: "" for name in targets if isinstance(name, ast.Name)}
            pending += ((child, inner, deferred) for child in _children(node))
            children = [node.generators[0].iter]
        else:
            children = _children(node)
            if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
                children.append(ast.Name(node.target.id, ast.Load(), lineno=node.lineno))
            elif isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _MAGICS:
                children += _code_in_magic(node)
        for child in children:
            pending.append((child, scope, deferred))


def _own_names(arguments: ast.arguments, body: list[ast.stmt] | list[ast.expr]) -> _Scope:
    names = {arg.arg: "" for arg in ast.iter_child_nodes(arguments) if isinstance(arg, ast.arg)}
    shared: set[str] = set()
    pending: list[ast.AST] = list(body)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            if isinstance(node.ctx, ast.Store):
                names.setdefault(node.id, "")
        elif isinstance(node, (ast.Import, ast.ImportFrom)):
            names |= imported_names(node)
        elif isinstance(node, ast.Global):
            shared.update(node.names)
        elif isinstance(node, _SCOPES):
            names.setdefault(getattr(node, "name", ""), "")
        elif not isinstance(node, _COMPREHENSIONS):
            if isinstance(node, _CAPTURES) and node.name:
                names.setdefault(node.name, "")
            pending += _children(node)
    return {name: path for name, path in names.items() if name not in shared}


def _code_in_magic(call: ast.Call) -> list[ast.AST]:
    with contextlib.suppress(SyntaxError, ValueError, IndexError, RecursionError, MemoryError):
        code = ast.parse(str(getattr(call.args[-1], "value", "")))
        return [ast.increment_lineno(code, call.lineno - 1)]
    return []
