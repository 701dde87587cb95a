"""Undoes what exporting a notebook as a script does to its magics."""

import ast
import re

_COLAB_HEADER = "# Commented out IPython magic to ensure Python compatibility."
_COMMENTED_MAGIC = re.compile(r"\s*# \s*%")
_RUNS_ITS_BODY = re.compile(r"%%(time|capture)(\s+--\S+)*\s*$")


def uncomment_magics(source: str) -> str:
    """Restore the cells of Colab's "Download .py". Every line keeps its number."""
    if _COLAB_HEADER not in source:
        return source
    lines = source.split("\n")
    for index in range(len(lines) - 1):
        if lines[index].strip() == _COLAB_HEADER:
            restore = _restore_cell if lines[index + 1].startswith("# %%") else _restore_lines
            restore(lines, index + 1)
    return "\n".join(lines)


def _restore_cell(lines: list[str], start: int) -> None:
    """A cell magic has its whole cell commented out."""
    end = start
    while end < len(lines) and lines[end].startswith("#") and lines[end] != _COLAB_HEADER:
        end += 1
    cell = [line[1:].removeprefix(" ") for line in lines[start:end]]
    first = 0
    while first < len(cell) and _RUNS_ITS_BODY.match(cell[first]):
        cell[first], first = "", first + 1
    if first < len(cell) and cell[first].startswith("%%"):
        name, _, options = cell[first][2:].partition(" ")
        arguments = (name, options, "\n".join(cell[first + 1 :]) + "\n")
        cell = [f"get_ipython().run_cell_magic{arguments!r}"] + [""] * (len(cell) - 1)
    lines[start:end] = cell


def _restore_lines(lines: list[str], start: int) -> None:
    """The end of the cell is not marked. Past a gap, a comment may be the student's own."""
    has_found = False
    for index in range(start, len(lines)):
        if lines[index] == _COLAB_HEADER or (has_found and not lines[index].strip()):
            return
        if _COMMENTED_MAGIC.match(lines[index]):
            lines[index], has_found = lines[index].replace("# ", "", 1), True


def timed_code(node: ast.stmt) -> str | None:
    """The code in a call of `%time`, `%%time` or `%%capture`, as IPython and nbconvert write it."""
    match node:
        case ast.Expr(
            ast.Call(
                ast.Attribute(ast.Call(ast.Name("get_ipython")), method),
                [ast.Constant(str(name)), *options, ast.Constant(str(code))],
            )
        ) if method in ("run_line_magic", "run_cell_magic"):
            given = "".join(str(getattr(option, "value", "?")) for option in options)
            return code if _RUNS_ITS_BODY.match(f"%%{name} {given}") else None
    return None
