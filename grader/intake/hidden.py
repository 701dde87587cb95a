"""Hidden files that are not graded, but show that work was left out."""

import re

_ICLOUD = re.compile(r"(.*/|)\.([^/]+)\.icloud")
_HIDDEN_WORK = re.compile(
    r"(?i)(?:[^./][^/]*/)*"
    r"(?:(?:\.ipynb_checkpoints/[^/]+|\.(?![_#])[^/]+)\.(?:ipynb|py)"
    r"|(?:\.ipynb_checkpoints/|\.)answers[^/]*\.ya?ml|\.[^/]+\.icloud)"
)


def is_hidden_work(name: str) -> bool:
    """A Jupyter checkpoint, `.hw.py`, or an iCloud placeholder."""
    return "__MACOSX/" not in name and bool(_HIDDEN_WORK.fullmatch(name))


def may_hold_work(step: str) -> bool:
    """Of a hidden file or folder."""
    return step == ".ipynb_checkpoints" or is_hidden_work(step)


def kept_in_icloud(name: str) -> str | None:
    """The file that a placeholder stands for."""
    found = _ICLOUD.fullmatch(name)
    return found[1] + found[2] if found else None
