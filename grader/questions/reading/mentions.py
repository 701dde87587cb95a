"""Whether text that was not understood has the key's words and numbers, and so may be right."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from typing import Any

from grader.questions.reading.markup import without_markup

_MAX_LENGTH = 1000
_MAX_ITEMS = 50

_ATOM = re.compile(r"(?:(?<![\w)\]])-)?\d+|[^\W\d_]+|[][(){}+/<>≤≥≠!%]|(?<=[ \d)])-|-(?= )")
_DENIAL = re.compile(r"(?:\b(?:not?|non|never|neither|nem|sem|не|ни)|n't)\b[^,;:.]*\Z")
_LOOK_ALIKES = str.maketrans("аеорсухі", "aeopcyxi")


def _bare(text: str) -> str:
    """Without markup, letter case and accents."""
    text = unicodedata.normalize("NFKD", without_markup(text)).casefold()
    return re.sub("[\u0300-\u036f]", "", text)


def _is_number(atom: str) -> bool:
    return atom[-1].isdecimal()


def _numbers(text: str) -> list[str]:
    return sorted(filter(_is_number, _ATOM.findall(_bare(text))))


def _place(key: str, answer: str, start: int = 0) -> int | None:
    """Where the key ends in the answer, whatever separates its pieces, unless it is denied."""
    wanted, answer = _ATOM.findall(_bare(key).translate(_LOOK_ALIKES)), _bare(answer)
    goal = "".join(f"<{atom}>" if _is_number(atom) else atom for atom in wanted)
    only_numbers = all(map(_is_number, wanted))  # `3 to 1`
    atoms = [
        (f"<{atom}>" if _is_number(atom) else atom, found)
        for found in _ATOM.finditer(answer.translate(_LOOK_ALIKES), start)
        if _is_number(atom := found[0]) or atom in wanted or (atom.isalpha() and not only_numbers)
    ]
    for first, (_, begin) in enumerate(atoms):
        spelt = ""
        for atom, found in atoms[first:]:
            spelt += atom
            if spelt == goal and not _DENIAL.search(answer, 0, begin.start()):
                return found.end()
            if not goal.startswith(spelt):
                break
    return None


def mentions_text(answer: str, key: str) -> bool:
    """`it is even` and `over-fitting` do; `not even` does not, nor `5.5` for `5`."""
    if max(len(answer), len(key)) > _MAX_LENGTH or _numbers(key) not in ([], _numbers(answer)):
        return False
    return _place(key, answer) is not None


def _leaves(data: Any) -> Iterator[Any]:
    if isinstance(data, dict):
        data = list(data.items())
    if isinstance(data, list | tuple | set | frozenset):
        for item in data:
            yield from _leaves(item)
    else:
        yield int(data) if isinstance(data, float) and data.is_integer() else data


def mentions_items(answer: Any, key: Any) -> bool:
    """`B < A < C` for a list, or `32x10`. Items that were told apart must also keep their order."""
    given = list(islice(_leaves(answer), _MAX_ITEMS))
    if not any(isinstance(item, str) for item in given):
        return False
    wanted = list(islice(_leaves(key), _MAX_ITEMS))
    if not len(given) <= len(wanted) < _MAX_ITEMS:
        return False
    if not all(isinstance(item, str | int | float) for item in given + wanted):
        return False
    text, items = ", ".join(map(str, given)), list(map(str, wanted))
    whole = ", ".join(items)
    if max(len(text), len(whole)) > _MAX_LENGTH or _numbers(whole) not in ([], _numbers(text)):
        return False
    if len(given) == 1 and mentions_text(text, whole):  # BAC
        return True
    is_ordered = len(given) > 1 and isinstance(key, list | tuple)
    start = 0
    for item in items:
        if (end := _place(item, text, start)) is None:
            return False
        start = end if is_ordered else 0
    return True
