"""Leaves out the tidying that would remove an answer before it is graded."""

import ast
import builtins
import re
from collections.abc import Collection, Sequence

from grader.grading.references import references
from grader.intake.statements import Statement

_CLEARS_ALL = re.compile(
    r"del\s+(globals|locals|vars)\(\)\[|(globals|locals|vars)\(\)\.(clear|pop)\("
)


def without_cleanup(statements: Sequence[Statement], parts: Collection[str]) -> list[Statement]:
    """Any other `del` still runs: it may free memory, or uncover a built-in."""
    if not any("del" in one.text or "()." in one.text for one in statements):
        return list(statements)
    needed = set(parts)
    if any(isinstance(one.node, ast.Delete) for one in statements):
        nodes = (one.node for one in statements if one.node is not None)
        in_functions = {
            r.path.partition(".")[0] for n in nodes for r in references(n) if r.deferred
        }
        needed |= in_functions - vars(builtins).keys()
    return [one for one in statements if not _removes(one, needed)]


def _removes(statement: Statement, needed: set[str]) -> bool:
    match statement.node:
        case ast.Delete([ast.Name(name)]):
            return name in needed
        case ast.Delete() | ast.For() | ast.Expr():
            return bool(_CLEARS_ALL.search(statement.text))
    return False
