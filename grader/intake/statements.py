"""Splits a script or a cell into top-level statements that compile apart.

A syntax error costs only the statement that it is in. Nothing here runs student code.
"""

import __future__

import ast
import copy
import marshal
import re
import textwrap
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from grader.intake.exports import timed_code, uncomment_magics
from grader.messages import Message, Words
from grader.text import PLAIN_PUNCTUATION, shorten

_MAX_REPAIRS = 200
_CACHED_LENGTH = 4000
_MAX_KNOWN_LINES = 2000
_MAX_MAGIC_WORK = 2_000_000  # IPython tokenizes a statement again for each magic in it

_STATEMENT_START = re.compile(r"(?![\s#)\]}]|$|(?:else|elif|except|finally)\b)")
_DEFINITION = re.compile(
    r"(?m)^(?:(?:async\s+def|def|class|type)\s+(\w+)|(\w+)\s*(?::[^=\n]*)?=(?!=))"
)
_MAGIC = re.compile(r"(?m)(?:^|=)[ \t]*+[%!]|^[ \t]*+(?:\?|>>> |In \[)|\?[ \t]*+$")
# These act on the screen, the clock or the installation, so no answer depends on them.
_INERT = re.compile(
    r"!|%%time\s*$|%%capture(\s+--\S+)*\s*$|%?(pip|conda)\s"
    r"|%(matplotlib|config|autoreload|(re)?load_ext\s+autoreload)\b"
)
_CELL_MAGIC = re.compile(r"\s*%%(?!time[ \t]*\n|capture([ \t]+--\S+)*[ \t]*\n)")
_BARE_CD = re.compile(r"cd [^=\n]+")
_ALWAYS_LOADED = ("math", "numpy")
_ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow)
_CANNOT_COMPILE = (SyntaxError, ValueError, RecursionError, MemoryError, OverflowError)


class Problem(NamedTuple):
    """Why a statement cannot be compiled."""

    message: Words  # Python's own text, or the grader's words
    error: str = "SyntaxError"


class Overwrites(NamedTuple):
    """The names whose earlier values may be needed for grading."""

    imported: frozenset[str] = frozenset()  # parts, for which a library's object is no answer
    shadowed: frozenset[str] = frozenset()  # functions, which may be given a plain value
    defined: frozenset[str] = frozenset()  # parts that an import also binds


@dataclass(frozen=True, eq=False)
class Statement:
    label: str  # "hw.py", or "hw.ipynb, cell 3"
    line: int
    text: str
    binds: frozenset[str]  # the top-level names that it gives a value
    node: ast.stmt | None = None
    code: bytes = b""  # marshalled, for the sandbox
    problem: Problem | None = None
    overwrites: Overwrites | None = None

    @property
    def cannot_fail(self) -> bool:
        """Whether it only gives a name to a literal, a plain function or a loaded library."""
        if isinstance(node := self.node, ast.Import):
            return all(alias.name in _ALWAYS_LOADED for alias in node.names)
        if isinstance(node, ast.FunctionDef):
            defaults = filter(None, node.args.defaults + node.args.kw_defaults)
            return not node.decorator_list and all(map(_is_literal, defaults))
        return (
            isinstance(node, ast.Assign)
            and all(isinstance(target, ast.Name) for target in node.targets)
            and _is_literal(node.value)
        )


def _is_literal(node: ast.expr) -> bool:
    if isinstance(node, ast.List | ast.Tuple):
        return all(map(_is_literal, node.elts))
    if isinstance(node, ast.Dict):
        keys_are_plain = all(isinstance(key, ast.Constant) for key in node.keys)
        return keys_are_plain and all(map(_is_literal, node.values))
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return isinstance(getattr(node.operand, "value", None), int | float)
    if isinstance(node, ast.BinOp) and isinstance(node.op, _ARITHMETIC):
        return _is_small(node.left) and _is_small(node.right)
    return isinstance(node, ast.Constant)


def _is_small(node: ast.expr) -> bool:
    """No arithmetic on two such numbers overflows, or divides by zero."""
    return isinstance(node, ast.Constant) and type(node.value) is int and 0 < node.value <= 1000


def split(source: str, label: str, text_annotations: bool = False) -> tuple[Statement, ...]:
    flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    flags |= __future__.annotations.compiler_flag if text_annotations else 0
    # A class shares the handout's cells.
    return (_split_cached if len(source) < _CACHED_LENGTH else _split)(source, label, flags)


def _split(source: str, label: str, flags: int) -> tuple[Statement, ...]:
    source = uncomment_magics(source)
    lines = source.split("\n")
    statements = []
    with warnings.catch_warnings(action="ignore"):
        whole = _try_parse(source, 0)
        pieces = whole if isinstance(whole, list) else _parse_in_pieces(source, label)
        build = _compile_once if pieces is whole else _compile
        for piece in pieces:
            if isinstance(piece, Statement):
                statements.append(piece)
            else:
                nodes = (
                    piece.body if _is_main_guard(piece) and isinstance(piece, ast.If) else [piece]
                )
                for node in nodes:
                    if type(node) is ast.Expr and (code := timed_code(node)):
                        statements += _split_at(node.lineno, code, label, flags)
                    else:
                        statements += (build(one, lines, label, flags) for one in _apart(node))
    return tuple(statements)


def _split_at(line: int, code: str, label: str, flags: int) -> Iterator[Statement]:
    """The statements of code that one line holds as a string."""
    for statement in _split(code, label, flags):
        try:
            node = copy.deepcopy(statement.node)
        except RecursionError:
            node = None
        if node is None:
            yield replace(statement, line=line)
            continue
        for part in ast.walk(node):
            if hasattr(part, "lineno"):
                vars(part).update(lineno=line, end_lineno=line, col_offset=0, end_col_offset=0)
        yield replace(_compile(node, [], label, flags), text=statement.text)


_split_cached = lru_cache(maxsize=512)(_split)
_known_lines: dict[tuple[object, ...], Statement] = {}


def _apart(node: ast.stmt) -> list[ast.stmt]:
    """In `import torch, numpy`, a library that is not installed must not cost the other."""
    if isinstance(node, ast.Import) and len(node.names) > 1:
        return [ast.copy_location(ast.Import([name], node.is_lazy), name) for name in node.names]
    if isinstance(node, ast.Delete) and len(node.targets) > 1:
        return [ast.copy_location(ast.Delete([target]), target) for target in node.targets]
    return [node]


def _is_main_guard(node: ast.stmt) -> bool:
    return (
        isinstance(node, ast.If)
        and isinstance(test := node.test, ast.Compare)
        and isinstance(test.ops[0], ast.Eq)
        and getattr(test.left, "id", "") == "__name__"
        and getattr(test.comparators[0], "value", "") == "__main__"
    )


def _compile_once(node: ast.stmt, lines: list[str], label: str, flags: int) -> Statement:
    """Classmates share many single lines, such as an import or a right answer."""
    line = lines[node.lineno - 1]
    if node.end_lineno != node.lineno or len(line) > 200 or hasattr(node, "decorator_list"):
        return _compile(node, lines, label, flags)
    if (key := (label, node.lineno, node.col_offset, line, flags)) not in _known_lines:
        if len(_known_lines) >= _MAX_KNOWN_LINES:
            _known_lines.clear()
        _known_lines[key] = _compile(node, lines, label, flags)
    return _known_lines[key]


def _compile(node: ast.stmt, lines: list[str], label: str, flags: int) -> Statement:
    first = min([node.lineno, *(d.lineno for d in getattr(node, "decorator_list", ()))])
    own = lines[first - 1 : node.end_lineno]
    text = "\n".join(own)
    if isinstance(node, ast.Import) and "," in text:
        text = ast.unparse(node)
    elif len(own) == 1 and len(text) > 200:  # many statements may share one long line
        text = text[node.col_offset : node.end_col_offset]
    try:
        binds = frozenset(_bound_names(node))
    except RecursionError:
        binds = frozenset()
    try:
        code = compile(ast.Module([node], []), label, "exec", flags, dont_inherit=True)
        return Statement(label, first, text, binds, node, marshal.dumps(code))
    except _CANNOT_COMPILE as error:
        line = getattr(error, "lineno", None) or first
        return Statement(label, line, text, binds, problem=_describe(error))


def _bound_names(node: ast.AST) -> Iterator[str]:
    if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield node.name
    elif isinstance(node, ast.Name):
        if isinstance(node.ctx, ast.Store):
            yield node.id
    elif isinstance(node, ast.Assign):
        for target in node.targets:
            yield from _bound_names(target)
    elif isinstance(node, ast.alias):
        yield node.asname or node.name.partition(".")[0]
    elif not isinstance(node, ast.expr) or isinstance(getattr(node, "ctx", None), ast.Store):
        for child in ast.iter_child_nodes(node):
            yield from _bound_names(child)


def _describe(error: Exception) -> Problem:
    if isinstance(error, SyntaxError):
        return Problem(shorten(error.msg), type(error).__name__)
    if isinstance(error, ValueError):
        return Problem(shorten(str(error)))
    return Problem(Message("the code is nested too deeply"))


def _try_parse(text: str, skipped_lines: int) -> list[ast.stmt] | Exception:
    try:
        return ast.parse("\n" * skipped_lines + text).body
    except _CANNOT_COMPILE as error:
        return error


def _parse_in_pieces(source: str, label: str) -> Iterator[ast.stmt | Statement]:
    """Yield the statements that parse, and a Statement with its problem for each that does not."""
    lines = textwrap.dedent(source).split("\n")
    if _CELL_MAGIC.match(source):
        yield from _repair(lines, 0, len(lines), label)
        return
    done = 0
    for _ in range(_MAX_REPAIRS):
        good, broken, fault = _longest_good_start(lines, done)
        yield from good
        if broken == len(lines):
            return
        done = _next_start(lines, broken, fault)
        yield from _repair(lines, broken, done, label)
    rest = "\n".join(lines[done:])
    problem = Problem(Message("more than {most} statements have errors", most=_MAX_REPAIRS))
    yield Statement(label, done + 1, rest, _guess_bound_names(rest), problem=problem)


def _longest_good_start(lines: list[str], first: int) -> tuple[list[ast.stmt], int, int]:
    """Return the statements before the first broken one, its start, and the faulty line."""
    end = fault = len(lines)
    for _ in range(_MAX_REPAIRS):
        parsed = _try_parse("\n".join(lines[first:end]), first)
        if isinstance(parsed, list):
            return parsed, end, fault
        blamed = max(first, min((getattr(parsed, "lineno", None) or end) - 1, end - 1))
        # This only means that the cut fell inside a string of the broken statement.
        if end == len(lines) or "unterminated triple" not in str(parsed):
            fault = blamed
        end = next((i for i in range(blamed, first, -1) if _starts_statement(lines, i)), first)
    return [], first, first


def _starts_statement(lines: list[str], index: int) -> bool:
    before = lines[index - 1]
    continued = before.startswith("@") or before.endswith("\\")
    return bool(_STATEMENT_START.match(lines[index])) and not continued


def _next_start(lines: list[str], broken: int, fault: int) -> int:
    later = range(max(broken + 1, fault), len(lines))
    return next((index for index in later if _starts_statement(lines, index)), len(lines))


def _repair(lines: list[str], start: int, end: int, label: str) -> Iterator[ast.stmt | Statement]:
    """Read what Jupyter would run, or what was meant before a word processor touched it."""
    text = "\n".join(lines[start:end])
    if _INERT.match(text):
        rest = start + 1
        while rest < end and lines[rest - 1].endswith("\\"):
            rest += 1
        start, text = rest, textwrap.dedent("\n".join(lines[rest:end]))
    if _BARE_CD.fullmatch(text.strip()):  # Jupyter takes a line of its own without the %
        text = f"%{text}"
    first_try = parsed = _try_parse(text, start)
    if not isinstance(parsed, list):
        parsed = _try_parse(text.translate(PLAIN_PUNCTUATION).expandtabs(4), start)
    if not isinstance(parsed, list) and 0 < len(_MAGIC.findall(text)) * len(text) < _MAX_MAGIC_WORK:
        parsed = _try_parse(_expand_magics(text), start)
    if isinstance(parsed, list):
        yield from parsed
    elif isinstance(first_try, Exception):
        line = min(getattr(first_try, "lineno", None) or start + 1, end)
        yield Statement(label, line, text, _guess_bound_names(text), problem=_describe(first_try))


def _expand_magics(text: str) -> str:
    from IPython.core.inputtransformer2 import TransformerManager

    try:
        return str(TransformerManager().transform_cell(text))
    except Exception:  # its tokenizer raises many kinds of error on broken code
        return text


def _guess_bound_names(text: str) -> frozenset[str]:
    return frozenset(name for found in _DEFINITION.findall(text) for name in found if name)
