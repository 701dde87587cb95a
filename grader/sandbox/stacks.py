"""Finds the line at which code ran out of time."""

import ast
import os
import re
from collections.abc import Mapping

from grader.intake.statements import split
from grader.sandbox.policy import import_path

_FRAME = re.compile(rb'(?m)^  File "(.*)", line (\d{1,9}) in ')
_LOOPS = (ast.For, ast.AsyncFor, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def is_whole(stack: bytes) -> bool:
    """The outermost frame is the interpreter's `-c`. A very deep stack is cut short."""
    return b'File "<string>"' in stack or b"\n  ...\n" in stack


def where(stack: bytes, sources: Mapping[str, str]) -> str:
    """The outermost `while`, or else loop, or else the line: the moment should not matter."""
    labels = {label.encode("ascii", "backslashreplace"): label for label in sources}
    frames, libraries = [], import_path()
    for file, line in dict.fromkeys(_FRAME.findall(stack)[:100]):
        if any(file.startswith(os.fsencode(folder)) for folder in libraries):
            continue
        # An imported helper is known by its full path.
        if names := [name for name in labels if file == name or file.endswith(b"/" + name)]:
            frames.append((labels[max(names, key=len)], int(line)))
    trees = {label: _parse(sources[label]) for label, _ in frames}
    for kinds in (ast.While, _LOOPS):
        for label, line in reversed(frames):
            for node in ast.walk(trees[label]):
                if isinstance(node, kinds) and node.lineno <= line <= (node.end_lineno or 0):
                    return f"{label}, line {node.lineno}"
    return f"{frames[0][0]}, line {frames[0][1]}" if frames else ""


def _parse(source: str) -> ast.Module:
    return ast.Module([one.node for one in split(source, "") if one.node is not None], [])
