"""Compares names that different systems wrote."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Generic, TypeVar

Thing = TypeVar("Thing")


def words(name: str) -> list[str]:
    folded = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.findall(r"[^\W_]+", folded)


def letters(name: str) -> str:
    """What survives when an LMS makes a file name of a name or a title."""
    return "".join(words(name))


def names_differ(one: str, other: str) -> bool:
    """Whether these are surely not one person: both in Latin letters, with no word in common."""
    plain = [
        words(re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name)))
        for name in (one, other)
    ]
    first, second = map("".join, plain)
    if not (first and second and (first + second).isascii()) or "?" in one + other:
        return False
    return not any(
        word in joined
        for own, joined in zip(plain, (second, first), strict=True)
        for word in own
        if len(word) > 1
    )


class NameIndex(Generic[Thing]):
    """Finds by whole name: in any word order, or run together as Canvas writes it."""

    def __init__(self, named: Iterable[tuple[str, Thing]]) -> None:
        self._found: dict[tuple[str, ...], list[Thing]] = defaultdict(list)
        for name, thing in named:
            if parts := words(name)[:20]:
                turned = {("".join(parts[n:] + parts[:n]),) for n in range(len(parts))}
                for key in turned | {tuple(sorted(parts))}:
                    self._found[key].append(thing)

    def find(self, name: str) -> list[Thing]:
        return self._found.get(tuple(sorted(words(name))), [])
