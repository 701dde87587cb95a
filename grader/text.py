"""Small text helpers that every layer shares."""

import difflib
import logging
import math
import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

# Characters that word processors and chat programs put in place of what was typed.
PLAIN_PUNCTUATION = str.maketrans(
    dict.fromkeys("“”„‟", '"')
    | dict.fromkeys("‘’‚‛", "'")
    | dict.fromkeys("−–—‐‑", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f", " ")
    | dict.fromkeys("\u200b\ufeff", "")
    | {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # full-width ASCII
)

# English is not here: courses in it are taken on computers set to any language.
_CODE_PAGES = {
    language: page
    for page, languages in {
        "cp1250": "cs hr hu pl ro sk sl",
        "cp1251": "be bg mk ru uk",
        "cp1252": "ca da de es fi fr it nb nl no pt sv",
        "cp1253": "el",
        "cp1254": "tr",
        "cp1257": "et lt lv",
    }.items()
    for language in languages.split()
}

_CODING = re.compile(rb"\A(?:#.*\n)?#.{0,100}coding[:=][ \t]*([-\w.]+)")  # as a script may begin
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


class Typed(str):
    """Text from answers.yaml, exactly as typed: `0.1` is not yet a number."""


def decode(content: bytes) -> str:
    """Return a file's text, with Unix line ends."""
    return decode_as(content)[0]


def decode_as(content: bytes, *languages: str) -> tuple[str, bool]:
    """The first of `languages` that has a code page suggests it. Also return whether it guessed."""
    from bs4.dammit import UnicodeDammit

    logging.getLogger("bs4.dammit").disabled = True  # it warns of every empty file
    pages = [_CODE_PAGES[one[:2]] for one in languages if one[:2] in _CODE_PAGES]
    declared = [] if content.isascii() else [one.decode() for one in _CODING.findall(content)]
    found = UnicodeDammit(content, user_encodings=["utf-8", *declared, *pages[:1]])
    text = (found.unicode_markup or "").replace("\r\n", "\n").replace("\r", "\n")
    return text, found.original_encoding not in ("utf-8", found.detector.sniffed_encoding)


def printable(text: str) -> str:
    """Spell out control characters, so that the text cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def shorten(text: str, length: int = 200) -> str:
    """Return text that is safe and short enough to quote in a message."""
    return printable(text if len(text) <= length else text[: length - 1] + "…")


def closest(word: str, candidates: Iterable[str], cutoff: float = 0.6) -> str | None:
    """Return the candidate that `word` most likely misspells, ignoring letter case."""
    by_folded = {candidate.casefold(): candidate for candidate in sorted(candidates)}
    matches = difflib.get_close_matches(word.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[matches[0]] if matches else None


def did_you_mean(word: str, candidates: Iterable[str]) -> str:
    """Return a sentence to append to an error: the likely fix, or else all the choices."""
    choices = sorted(candidates)
    if match := closest(word, choices):
        return f" Did you mean '{match}'?"
    return f" Choose from: {', '.join(choices)}." if choices else ""


def shared_start(sequences: Iterable[Iterable[str]]) -> list[str]:
    """The leading items that all the sequences have in common."""
    columns = zip(*sequences, strict=False)
    return [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


@lru_cache(maxsize=1024)
def points_text(points: float) -> str:
    """Return 7.5 as "7.5" and 30.0 as "30"."""
    return f"{points + 0.0:.4f}".rstrip("0").rstrip(".")


@lru_cache(maxsize=1024)
def score_text(score: float, out_of: float = 0) -> str:
    """At most two decimals, for a student. Less than full points never rounds up to them."""
    cents, full = (math.floor(100 * points + 0.5 + 1e-6) for points in (score, out_of))
    return points_text((cents - 1 if score < out_of and cents == full > 0 else cents) / 100)
