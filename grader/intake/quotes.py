"""Text between quotes, where a backslash may begin an escape or a LaTeX command."""

import re

import yaml

_QUOTED = re.compile(
    r'''(?s)r?("""|\'\'\')(?P<long>(?>(?:(?!\1).)*))\1'''
    r"""|"(?P<double>(?>(?:[^"\\]|\\.)*))"|'(?P<single>(?>(?:[^']|'')*))'"""
)
_ONLY_COMMENTS = re.compile(r"(?>(?:\s*+#[^\n]*+)*)\s*+")
# Nobody means a bell or a form feed. A tab or a line break is meant, unless it spells a command.
_SWALLOWED = re.compile(
    r"[\a\b\v\f\r\x1b](?=[a-z])"
    r"|\t(?=(?:heta|imes|ext(?:bf|rm|it)?|anh|an(?! [a-z]{2})|op"
    r"|au|ilde|ag|frac|herefore|riangleq)(?![a-z]))"
    r"|\n(?=(?:ewline|onumber|otag|olimits|abla)(?![a-z]))"
)
_LETTERS = dict(zip("\a\b\v\f\r\x1b\t\n", "abvfretn", strict=True))


def restore_latex(text: str) -> str:
    r"""Undo the escapes that a string without the `r` prefix made of `\frac` and `\theta`."""
    return _SWALLOWED.sub(lambda found: "\\" + _LETTERS[found[0]], text)


def unquote(text: str, keep_lines: bool) -> str | None:
    """What the quotes hold, if the text is one quoted string and perhaps comments."""
    quoted = _QUOTED.match(text)
    if not quoted or not _ONLY_COMMENTS.fullmatch(text, quoted.end()):
        return None
    if quoted["long"] is not None:
        return quoted["long"]
    # YAML would fold the lines into one, and a comment would then hide all the steps after it.
    scalar = re.sub(r"(?<![\\\n])\n(?!\n)", "\n\n", quoted[0]) if keep_lines else quoted[0]
    try:
        return restore_latex(yaml.load(scalar, yaml.BaseLoader))
    except yaml.YAMLError, ValueError:  # a LaTeX command that is no escape
        return quoted[0][1:-1]
