"""Compares names that different systems wrote."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable


def words(name: str) -> list[str]:
    if not name:
        return []
    folded = re.sub("['’]", "", unicodedata.normalize("NFKC", name).casefold())
    return re.findall(r"[^\W_]+", folded)


def letters(name: str) -> str:
    """What survives when an LMS makes a file name of a name or a title."""
    return "".join(words(name))


def _unaccented(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", name))


def share_a_word(one: str, other: str) -> bool:
    """Either name may have been run together, or have lost its accents."""
    first, second = _unaccented(one), _unaccented(other)
    return sorted(letters(first)) == sorted(letters(second)) or any(
        word in letters(whole)
        for name, whole in ((first, second), (second, first))
        for word in words(name)
        if len(word) > 1
    )


def is_name_of(run_together: str, name: str) -> bool:
    """Whether it is made of this name's words and nothing else: `linearteam` is not Li's."""
    rest, whole = letters(_unaccented(run_together)), _unaccented(name)
    if sorted(rest) == sorted(letters(whole)):
        return True
    own = sorted(words(whole), key=len, reverse=True)
    used = 0
    for word in own:
        used += word in rest
        rest = rest.replace(word, " ", 1)
    return used > 1 and not rest.strip()


def names_differ(one: str, other: str) -> bool:
    """Whether these are surely two people, and not one in two scripts or encodings."""
    first, second = (letters(_unaccented(name)) for name in (one, other))
    comparable = first and second and (first + second).isascii() and "?" not in one + other
    return bool(comparable) and not share_a_word(one, other)


class NameIndex[Thing]:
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
