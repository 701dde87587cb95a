"""Finds the line at which code ran out of time."""

import ast
import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping

from grader.intake.statements import Statement, split
from grader.sandbox.policy import import_path

_FRAME = re.compile(rb'(?m)^  File "(.*)", line (\d{1,9}) in ')
_LOOPS = (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def is_whole(stack: bytes) -> bool:
    """The outermost frame is the interpreter's `-c`. A very deep stack is cut short."""
    return b'File "<string>"' in stack or b"\n  ...\n" in stack


def where(stack: bytes, sources: Mapping[str, str]) -> tuple[str, int] | None:
    """The label and the line of the outermost `while`, or else loop, or else recursive function.

    The very line comes last, as it depends on the moment.
    """
    labels = {label.encode("ascii", "backslashreplace"): label for label in sources}
    frames, libraries = [], import_path()
    for file, line in _FRAME.findall(stack)[:100]:
        if any(file.startswith(os.fsencode(folder)) for folder in libraries):
            continue
        # An imported helper is known by its full path.
        if names := [name for name in labels if file == name or file.endswith(b"/" + name)]:
            frames.append((labels[max(names, key=len)], int(line)))
    nodes = {label: _repeating(sources[label]) for label in dict(frames)}
    around = [
        (label, node)
        for label, line in reversed(frames)
        for node in nodes[label]
        if node.lineno <= line <= (node.end_lineno or 0)
    ]
    times = Counter(around)
    for kinds, least in ((ast.While, 1), (_LOOPS, 1), (ast.FunctionDef, 2)):
        for (label, node), count in times.items():
            if isinstance(node, kinds) and count >= least:
                return label, node.lineno
    return frames[0] if frames else None


def loops_and_functions(statement: Statement) -> Iterator[ast.stmt | ast.expr]:
    """All that `where` prefers to a bare line, outermost first."""
    nodes = ast.walk(statement.node) if statement.node else ()
    return (node for node in nodes if isinstance(node, (ast.While, ast.FunctionDef, *_LOOPS)))


def _repeating(source: str) -> list[ast.stmt | ast.expr]:
    return [node for statement in split(source, "") for node in loops_and_functions(statement)]
