"""Finds the names that a student introduces, before the proof that uses them is parsed."""

import re
from typing import NamedTuple

from grader.algebra.errors import TooLargeError
from grader.algebra.names import LETTER, Name, Vocabulary, split_name
from grader.algebra.words import LET, is_prose, spells_names
from grader.messages import Message

MAX_DEFINITIONS = 40

NAME = (
    rf"{LETTER}{{1,12}}\d{{0,4}}'?"
    r"(?:_\{[^{}=]{1,20}\}|_[^\W_]{1,12}|\^\{[^{}=]{1,12}\}|\^\([\w+]{1,6}\)|\^\*){0,2}'?"
)
_HEAD = re.compile(
    rf"(?<![^\n,;:.⇒>( ]) ?(?P<name>{NAME})(?P<indices>(?:\[[\w', ]{{1,12}}\]){{0,2}})"
    r"(?:\((?P<argument>[\w, ]{1,20})\))? *(?P<colon>:?)=(?!>)"
)
_BEFORE_HEAD = re.compile(r"(?:^|[,;:.⇒>\n]|  | \(|(?<![\w\\])(?P<word>[^\W\d_]+) ) *\Z")
_INDEX_SUBSCRIPT = re.compile(r"_\{((?:\d+,? ?)?)([a-z](?:,? ?[a-z])?)\}|_(\d*)([a-z]{1,2})\b")
_LEADING_SUM = re.compile(r"^(?:Σ|sum)_(?:\{[^{}]*\}|\w)(?:\^\{\w\}|\^\w)? *\(?")
_NAMING = re.compile(
    rf"({NAME})(?:\[\w\])?(?: *[*@]? *(\w)(?:\[\w\]|_\w|_\{{\w\}})?\)? *\+ *({NAME}))?"
)


class Head(NamedTuple):
    """The left side of a definition."""

    name: Name
    indices: tuple[str, ...]


def find_heads(text: str, vocabulary: Vocabulary) -> tuple[dict[int, Head], Vocabulary]:
    """Each new name before a `=`, by its offset, and the vocabulary with those names."""
    heads: dict[int, Head] = {}
    # Short names first: once V is known, `Vx = ...` is a claim and defines nothing.
    for match in sorted(_HEAD.finditer(text), key=lambda match: len(match["name"])):
        at, written = match.start("name"), match["name"]
        before = _BEFORE_HEAD.search(text[max(0, at - 30) : at])
        word = (before["word"] or "") if before else ""
        explicit = match["colon"] or word.lower() in LET
        if not before or (word and not explicit and not is_prose(vocabulary, word)):
            continue
        head = _head(match, vocabulary)
        same = [other for other in vocabulary.names if other[1:3] == head.name[1:3]]
        # The letter of a size is free to use: few students know which ones the spec took.
        if same and not same[0].exact_case:
            continue
        marked = head.name.label.endswith(("'", "*")) or written == "e"
        if same or explicit or marked or not spells_names(vocabulary, written):
            if len(heads) == MAX_DEFINITIONS:
                raise TooLargeError(
                    Message("A proof may define at most {limit} names.", limit=MAX_DEFINITIONS), at
                )
            heads[at] = head
            vocabulary = vocabulary.with_name(head.name)
    return heads, vocabulary


def _head(match: re.Match[str], vocabulary: Vocabulary) -> Head:
    written, argument = match["name"], match["argument"] or ""
    indices = tuple(re.findall(r"[\w']+", match["indices"]))
    if vocabulary.indexed and not indices:
        if subscript := _INDEX_SUBSCRIPT.search(written):
            indices = tuple(re.findall("[a-z]", subscript[2] or subscript[4]))
            label = (subscript[1] or subscript[3] or "").strip(", ")
            written = written.replace(subscript[0], label)
        elif argument and not spells_names(vocabulary, argument.split(",")[0]):
            indices, argument = tuple(re.findall(r"\w+", argument)), ""
    stem, label = split_name(written)
    return Head(Name(stem + label, stem, label, len(indices), argument), indices)


def only_names(written: str, vocabulary: Vocabulary, variable: str) -> bool:
    """Whether this is `z` or `Wx + b` with new names, which can stand for any affine result."""
    match = _NAMING.fullmatch(_LEADING_SUM.sub("", written))
    if not match:
        return False
    if not match[3]:
        return len(split_name(match[1])[0]) <= 2 and not spells_names(vocabulary, match[1])
    known = {(name.stem, name.label) for name in vocabulary.names if not name.exact_case}
    new = [
        (stem, label)
        for stem, label in {split_name(match[1]), split_name(match[3])} - known
        # P2q1 is a product, though it has the look of a name with a label.
        if re.fullmatch(LETTER, stem) and not re.search(r"\d[^\W\d]", label)
    ]
    return match[2] == variable and len(new) == 2
