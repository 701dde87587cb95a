"""Faults of supported Pythons that a run on a later one cannot show."""

import re
import subprocess
import sys

from tests.courses import ROOT

POSSESSIVE_GROUP = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, `(?:x)*+` keeps part of a failed round. `(?>(?:x)*)` is right everywhere."""
    assert POSSESSIVE_GROUP.search("(?:ab?c)*+")
    sources = [path for kind in ("py", "lark") for path in (ROOT / "grader").rglob(f"*.{kind}")]
    assert [path.name for path in sources if POSSESSIVE_GROUP.search(path.read_text())] == []


def test_landlock_rules_are_made_without_o_path(tmp_path):
    setup = {"readable": [], "listable": [], "devices": [], "scratch": str(tmp_path)}
    code = f"""
import os
from grader.sandbox.inside.confine import _landlock_ruleset
real = vars(os).pop("O_PATH", None)
_landlock_ruleset({setup})
assert real in (None, os.O_PATH)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
