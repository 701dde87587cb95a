"""What a file's name says about whether it is the work that the student meant to hand in."""

import posixpath
import re
from collections.abc import Collection
from enum import IntEnum

# What people, file managers and Jupyter call a file that is not the real one.
_SPARE_WORDS = frozenset({
    "old", "older", "previous", "prev", "orig", "original", "backup", "backups", "bak", "copy",
    "draft", "drafts", "untitled", "scratch", "tmp", "temp", "checkpoint", "test", "tests",
    "régi", "regi", "másolat", "másolata", "piszkozat", "névtelen",
    "копия", "старый", "старая", "старое", "черновик", "безымянный",
    "kopie", "copie", "copia",
})  # fmt: skip
_WORD = re.compile(r"[^\W\d_]+")
_ANSWER_WORDS = ("answer", "solution", "válasz", "valasz", "megold", "ответ", "решени")


class Standing(IntEnum):
    SPARE = 0  # homework_old.py, backup/homework.py, Untitled.ipynb
    ORDINARY = 1
    NAMED = 2  # as the handout named it


def standings(names: Collection[str], assignment: str) -> dict[str, Standing]:
    """Of several files with one of the handout's names, only the shallowest counts as that file."""
    unclaimed = {f"{assignment.casefold()}.ipynb", f"{assignment.casefold()}.py", "answers.yaml"}
    found = {}
    for name in sorted(names, key=lambda name: name.count("/")):
        base = posixpath.basename(name).casefold().removesuffix(".txt").replace(".yml", ".yaml")
        if is_spare(name, assignment):
            found[name] = Standing.SPARE
        elif base in unclaimed:
            found[name] = Standing.NAMED
            unclaimed.remove(base)
        else:
            found[name] = Standing.ORDINARY
    return found


def is_spare(name: str, assignment: str) -> bool:
    words = set(_WORD.findall(name.casefold())) - set(_WORD.findall(assignment.casefold()))
    return not words.isdisjoint(_SPARE_WORDS)


def is_named_as_answers(name: str, assignment: str) -> bool:
    """As answers.pdf and homework.docx are."""
    return posixpath.basename(name).casefold().startswith((*_ANSWER_WORDS, assignment.casefold()))


def natural_order(name: str) -> list[str]:
    """Order `hw.py` before `hw (2).py`, and that before `hw (10).py`."""
    stem = name.rpartition(".")[0].casefold()
    return [piece.zfill(12) if piece.isdecimal() else piece for piece in re.split(r"(\d+)", stem)]
