"""Tells comments and the words of a sentence from mathematics."""

import re

from grader.algebra.errors import AlgebraError, UnknownNameError, UnsupportedError
from grader.algebra.names import Vocabulary
from grader.algebra.source import GREEK


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


LET = _words("let define set denote put where with legyen ahol jelölje пусть где обозначим положим")
REASON = _words("because since by using as mert mivel hiszen так поскольку по")
SHORT_WORDS = _words("a an as at be by if in is it no of on or so to us up do we az de el ez ha ki")
_OPERATIONS = _words("sum plus minus times over squared cubed transposed plusz mínusz плюс минус")
_NUMERALS = _words(
    "zero one two three four five six seven eight nine ten eleven twelve twenty half third quarter "
    "hundred thousand million nulla egy kettő három négy öt hat hét nyolc kilenc tíz fél "
    "ноль нуль один два три четыре пять шесть семь восемь девять десять половина"
)
_ONLY_WORDS = re.compile(r"(?:[A-Za-zÀ-ÖØ-öø-žА-џ]|[\s.,'?!])*+")

_COMMENT = re.compile(
    r"(?:^|(?=[-#%/|<←(iIeEqQ]))(?:"  # only for speed
    r"(?:#|%|//|(?:(?<= )(?:--?|\|+|<-|←) +|(?<= )/ ?)(?=(?P<word>[^\W\d_]{6,})(?![\w(\[]))).*"
    r"|^ {0,20}(?:\d{1,3}[.):]|\(\d{1,3}\))(?= )|(?<=  )\((?:\d{1,2}|\*+)\) *$"
    r"|^\*\*[^\W\d_]{4}[^*=\n]{0,40}\*\*|\b(?:[iI]\.e|[eE]\.g|q\.e\.d|Q\.E\.D)\b\.?)",
    re.MULTILINE,
)
_BULLET = re.compile(r"^ {0,20}[-*] ", re.MULTILINE)
_LINE_NUMBER = re.compile(r"\((?<=[\w)\]}] \()(\d{1,2})\) *$", re.MULTILINE)
_SHAPE = re.compile(r"\((?<= \()(\w) ?x ?(\w)\)")
_EXCLAMATION = re.compile(r"!(?=\s|$)")
_LET_BE = re.compile(r"([Ll](?<!\w.)et \S{1,20}) be ")


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


def without_comments(text: str, vocabulary: Vocabulary) -> str:
    """Comments, bullets and numbering become spaces, so that every offset still holds."""

    def comment(match: re.Match[str]) -> str:
        return (
            match[0] if match["word"] and not is_prose(vocabulary, match["word"]) else _blank(match)
        )

    if _BULLET.match(text.lstrip("\n")) and len(_BULLET.findall(text)) > 1:
        text = _BULLET.sub(_blank, text)
    text = _COMMENT.sub(comment, _LET_BE.sub(r"\1 =  ", text.replace('"', " ")))
    numbers = [int(number) for number in _LINE_NUMBER.findall(text)]
    if numbers and numbers == list(range(1, len(numbers) + 1)):  # otherwise (2) is a factor
        text = _LINE_NUMBER.sub(_blank, text)
    has_arrays = any(name.rank for name in vocabulary.names)
    if not has_arrays:
        return text
    sizes = {name.name for name in vocabulary.names if name.exact_case}
    text = _SHAPE.sub(lambda s: _blank(s) if {s[1], s[2]} <= sizes else s[0], text)  # `(m x d)`
    return _EXCLAMATION.sub(".", text)


def spells_names(vocabulary: Vocabulary, written: str) -> bool:
    """Whether the text is a product of known names, perhaps with a power."""
    at = 0
    try:
        while at < len(written) and written[at] not in "^'":
            at = vocabulary.find(written, at, any_case=False).end
    except AlgebraError as error:
        return not isinstance(error, UnknownNameError)
    return True


def as_refusal(error: AlgebraError, text: str, vocabulary: Vocabulary) -> AlgebraError:
    """`no idea` is not mathematics, so it need not wait for a person as `x squared` does."""
    if not isinstance(error, UnsupportedError) or not _ONLY_WORDS.fullmatch(text):
        return error
    words = re.findall(r"[\w']+", text)
    if any(word.lower() in _NUMERALS or spells_names(vocabulary, word) for word in words):
        return error
    return AlgebraError(error.reason, error.at)


def is_prose(vocabulary: Vocabulary, word: str) -> bool:
    lower = word.lower()
    if lower in _OPERATIONS or word in GREEK:
        return False
    if lower in SHORT_WORDS and word[1:] != lower[1:]:  # AT, BY
        return False
    wordlike = len(word) > 2 or not word.isascii() or lower in SHORT_WORDS
    return wordlike and not spells_names(vocabulary, word)
