"""The marks that Git leaves in a file when a merge was not finished."""

import re

_MARK = re.compile(r"(<{7}|\|{7}|={7}|>{7})(?: |$)")
_START = re.compile(r"(?m)^<{7}(?: |$)")
_END = re.compile(r"(?m)^>{7}(?: |$)")


def first_conflict(text: str) -> int:
    """The line on which it starts, from 1; or 0 if there is none."""
    start = "<<<<<<<" in text and _START.search(text)
    if start and _END.search(text, start.end()):
        return text.count("\n", 0, start.start()) + 1
    return 0


def without_conflicts(text: str, both_sides: bool = False) -> str:
    """Keep the first side of each conflict, or both. Every line keeps its number."""
    kept, last_mark = [], ">"
    sides = "<=>" if both_sides else "<>"
    for line in text.split("\n"):
        if (mark := _MARK.match(line)) and (last_mark != ">" or mark[1][0] == "<"):
            last_mark = mark[1][0]
            kept.append("")
        else:
            kept.append(line if last_mark in sides else "")
    return "\n".join(kept)
