"""Faults of supported Pythons that a run on a later one cannot show."""

import re

from tests.courses import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, `(?:x)*+` keeps part of a failed round. `(?>(?:x)*)` is right everywhere."""
    assert POSSESSIVE_GROUP.search("(?:ab?c)*+")
    sources = [path for kind in ("py", "lark") for path in (ROOT / "grader").rglob(f"*.{kind}")]
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text())] == []
