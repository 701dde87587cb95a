"""Reads `total: 36.75` and `total == 36.75` as the assignment that was meant."""

import ast
import builtins
import re
from collections.abc import Mapping, Sequence

from grader.intake.statements import Statement, split
from grader.questions.interface import Question

_MISSPELT = re.compile(r"(?s)(\w+)[ \t]*(?::|==)(?!=)[ \t]*([^\s#].*)")
_MAY_BIND_ANYTHING = re.compile(r"import\s+\*|%(run|load)\s|\bexec\(")


def with_assignments(
    statements: Sequence[Statement], questions: Mapping[str, Question], untouched: set[Statement]
) -> Sequence[Statement]:
    """Only where no other code may give the part a value, which `==` would then be checking."""
    meant = {}
    for one in statements:
        if type(one.node) in (ast.Expr, ast.AnnAssign) or one.problem:
            found = _MISSPELT.fullmatch(one.text.strip())
            question = questions.get(found[1]) if found else None
            if (
                found
                and question
                and not question.code_names
                and not _declares_a_type(one, found[2])
            ):
                mention = re.compile(rf"\b{found[1]}\b")
                if not any(
                    (
                        found[1] in other.binds
                        or ("global" in other.text and mention.search(other.text))
                    )
                    or (type(one.node) is ast.Expr and _MAY_BIND_ANYTHING.search(other.text))
                    for other in statements
                    if other is not one and other not in untouched
                ):
                    code = "\n" * (one.line - 1) + f"{found[1]} = {found[2]}"
                    meant[one] = split(code, one.label)[0]
    return [meant.get(one, one) for one in statements] if meant else statements


def _declares_a_type(statement: Statement, text: str) -> bool:
    if not isinstance(node := statement.node, ast.AnnAssign):
        return False
    if node.value is not None:
        return True
    if isinstance(node.annotation, ast.Name):
        return isinstance(getattr(builtins, node.annotation.id, None), type)
    return isinstance(node.annotation, ast.Attribute | ast.Subscript) or " | " in text
