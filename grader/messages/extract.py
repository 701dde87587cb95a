"""Finds the messages in the code and the templates."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, nodes

from grader.messages.message import PLACEHOLDER, Id

_SOURCES = (".py", ".html", ".j2")
# Each way to make a message, and what its leading arguments are.
_MAKERS = {
    "Message": ("template",),
    "plural": ("template", "plural"),
    "in_context": ("context", "template"),
}


class _Call(NamedTuple):
    maker: str
    line: int
    literals: list[object]  # its positional arguments; None for one that is not a literal
    keywords: set[str | None]


def placeholders(template: str) -> set[str]:
    return set(PLACEHOLDER.findall(template)) - {""}


def extract(package: Path) -> tuple[set[Id], list[str]]:
    """Return the ids in use, and what is wrong with any call that makes a message."""
    ids, faults = set(), []
    for path in sorted(path for path in package.glob("**/*") if path.suffix in _SOURCES):
        source = path.read_text("utf-8")
        if not any(f"{maker}(" in source for maker in _MAKERS):
            continue
        for call in _in_python(source) if path.suffix == ".py" else _in_template(source):
            try:
                ids.add(_id_of(call))
            except ValueError as fault:
                faults.append(f"{path.relative_to(package.parent)}:{call.line}: {fault}")
    return ids, faults


def _id_of(call: _Call) -> Id:
    fields = _MAKERS[call.maker]
    texts = [text for text in call.literals[: len(fields)] if isinstance(text, str) and text]
    if len(texts) < len(fields):
        raise ValueError("the template must be a plain string literal.")
    found = Id(**dict(zip(fields, texts, strict=True)))
    wanted = placeholders(found.template) | placeholders(found.plural)
    if call.keywords != (wanted - {"n"} if found.plural else wanted):
        raise ValueError(f"the arguments are not those of the template: {sorted(wanted)}.")
    return found


def _in_python(source: str) -> Iterator[_Call]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name(maker), args, keywords) if maker in _MAKERS:
                literals: list[object] = [
                    one.value if isinstance(one, ast.Constant) else None for one in args
                ]
                yield _Call(maker, node.lineno, literals, {one.arg for one in keywords})


def _in_template(source: str) -> Iterator[_Call]:
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _MAKERS:
            literals = [one.value if isinstance(one, nodes.Const) else None for one in call.args]
            yield _Call(call.node.name, call.lineno, literals, {one.key for one in call.kwargs})
