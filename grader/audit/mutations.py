"""Small changes to a reference, of the kinds that students make."""

import ast
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any

from grader.text import shorten

OPT_OUT = "# no mutants"

_OPERATORS: dict[type[ast.AST], type[ast.AST]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Div,
    ast.Pow: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Lt: ast.LtE,
    ast.LtE: ast.Lt,
    ast.Gt: ast.GtE,
    ast.GtE: ast.Gt,
    ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq,
    ast.In: ast.NotIn,
    ast.NotIn: ast.In,
    ast.And: ast.Or,
    ast.Or: ast.And,
}
_PAIRS = {"max": "min", "maximum": "minimum", "argmax": "argmin", "ceil": "floor", "any": "all"}
_OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}


@dataclass(frozen=True)
class Mutant:
    source: str
    line: int
    change: str
    drops_term: bool


def mutants(source: str, statements: Collection[int]) -> Iterator[Mutant]:
    """Mutate the top-level statements that end on the given lines."""
    tree, lines = ast.parse(source), source.split("\n")
    parents = [p for top in tree.body if top.end_lineno in statements for p in ast.walk(top)]
    for parent in parents:
        for field, content in ast.iter_fields(parent):
            if field in ("decorator_list", "returns", "annotation"):
                continue
            holder = content if isinstance(content, list) else vars(parent)
            for slot in range(len(content)) if isinstance(content, list) else [field]:
                node = holder[slot]  # type: ignore[index]
                if not isinstance(node, ast.expr) or OPT_OUT in lines[node.lineno - 1]:
                    continue
                for changed in _changes(node):
                    holder[slot] = changed  # type: ignore[index]
                    mutated = ast.unparse(tree)
                    holder[slot] = node  # type: ignore[index]
                    before, after = (shorten(ast.unparse(one), 70) for one in (node, changed))
                    drops = isinstance(node, ast.BinOp) and changed in (node.left, node.right)
                    yield Mutant(mutated, node.lineno, f"`{before}` -> `{after}`", drops)


def _swapped(operator: ast.AST) -> Any:
    return _OPERATORS[type(operator)]()


def _changes(node: ast.expr) -> Iterator[ast.expr]:
    match node:
        case ast.BinOp(left, operator, right):
            if type(operator) in _OPERATORS:
                yield ast.BinOp(left, _swapped(operator), right)
            if isinstance(operator, ast.Add | ast.Sub):
                yield from (left, right)
        case ast.Compare(left, [operator], right) if type(operator) in _OPERATORS:
            yield ast.Compare(left, [_swapped(operator)], right)
        case ast.BoolOp(operator, values):
            yield ast.BoolOp(_swapped(operator), values)
        case ast.UnaryOp(ast.USub() | ast.Not(), operand) | ast.Attribute(operand, "T"):
            yield operand
        case ast.Constant(bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(int(number) | float(number)):
            yield ast.Constant(number + 1)
        case ast.Call(ast.Name(name), arguments, keywords) if name in _OPPOSITES:
            yield ast.Call(ast.Name(_OPPOSITES[name]), arguments, keywords)
        case ast.Call(ast.Attribute(owner, name), arguments, keywords) if name in _OPPOSITES:
            yield ast.Call(ast.Attribute(owner, _OPPOSITES[name]), arguments, keywords)
        case ast.Call(ast.Name("abs" | "sorted" | "reversed"), [argument]):
            yield argument
