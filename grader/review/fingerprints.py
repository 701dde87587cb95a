"""Reduces code or prose to what a copy keeps: not its names, comments, layout or punctuation."""

import ast
import builtins
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass

# A word, a piece of syntax, or a variable. That is the distance back to its last use (0 at its
# first), which no consistent renaming changes.
Token = str | int

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_UNSAID = (ast.Import, ast.ImportFrom, ast.Pass, ast.expr_context)
_SKIPPED_FIELDS = {"annotation", "returns", "type_params"}
_BUILT_IN = frozenset(dir(builtins))


@dataclass(frozen=True)
class Shape:
    tokens: tuple[Token, ...]
    places: tuple[int, ...]  # of each token: its line of code, or its word's number

    def grams(self, length: int) -> list[int]:
        """A hash of each run of tokens. A use of a variable outside the run does not count."""
        columns = [
            [0 if isinstance(t, int) and t > offset else t for t in self.tokens[offset:]]
            for offset in range(length)
        ]
        return list(map(hash, zip(*columns, strict=False)))


def words_of(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r"\w+", text))


def prose_shape(text: str) -> Shape:
    words = tuple(word[0].casefold() for word in words_of(text))
    return Shape(words, tuple(range(len(words))))


def code_shape(code: str) -> Shape:
    """Empty if the code cannot be parsed. A line of IPython magic is left out."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = _parse(code)
    except SyntaxError, ValueError, RecursionError, MemoryError:
        return Shape((), ())
    pieces = list(_walk(tree))
    own = {text for text, role, _ in pieces if role == "binds"}
    tokens: list[Token] = []
    last_use: dict[str, int] = {}
    for position, (text, role, _) in enumerate(pieces):
        if role == "syntax" or (text in _BUILT_IN and text not in own):
            tokens.append(text)
        else:
            tokens.append(position - last_use.get(text, position))
            last_use[text] = position
    return Shape(tuple(tokens), tuple(line for *_, line in pieces))


def _parse(code: str) -> ast.Module:
    try:
        return ast.parse(code)
    except SyntaxError:
        return ast.parse(re.sub(r"(?m)^([ \t]*)[%!].*", r"\1pass", code))


def _walk(tree: ast.Module) -> Iterator[tuple[str, str, int]]:
    """Yield the text, role and line of each node, parents first."""
    pending: list[tuple[ast.AST, int]] = [(node, 0) for node in reversed(tree.body)]
    while pending:
        node, line = pending.pop()
        line = getattr(node, "lineno", line)
        if isinstance(node, ast.Name):
            yield node.id, "uses" if isinstance(node.ctx, ast.Load) else "binds", line
        elif isinstance(node, ast.arg):
            yield node.arg, "binds", line
        elif isinstance(node, ast.Constant):
            is_text = isinstance(node.value, str | bytes)
            yield "text" if is_text else f"={hash(node.value)}", "syntax", line
        elif not isinstance(node, _UNSAID) and not _is_remark(node):
            if isinstance(node, _DEFINITIONS):
                yield node.name, "binds", line
            elif word := _word_for(node):
                yield word, "syntax", line
            pending += ((child, line) for child in reversed(list(_children(node))))


def _is_remark(node: ast.AST) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _word_for(node: ast.AST) -> str:
    if isinstance(node, ast.Attribute):
        return f".{node.attr}"
    if isinstance(node, ast.keyword):
        return f"{node.arg}="
    if isinstance(node, ast.BinOp | ast.UnaryOp | ast.BoolOp | ast.Compare | ast.Expr):
        return ""  # its operator or its value says it all
    if isinstance(node, ast.arguments):
        return ""
    return "Assign" if isinstance(node, ast.AnnAssign) else type(node).__name__


def _children(node: ast.AST) -> Iterator[ast.AST]:
    for name, value in ast.iter_fields(node):
        if name not in _SKIPPED_FIELDS:
            items = value if isinstance(value, list) else [value]
            yield from (item for item in items if isinstance(item, ast.AST))
