"""Finds the chains of equalities and the definitions in a typed proof, and drops its prose."""

import re
from dataclasses import dataclass, field
from functools import lru_cache

from grader.algebra.errors import AlgebraError, TooLargeError, UnknownNameError
from grader.algebra.names import LETTER, Name, Vocabulary, split_name
from grader.algebra.source import GREEK

MAX_DEFINITIONS = 40
MAX_EXPRESSIONS = 200

Span = tuple[int, int]


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_LET = _words(
    "let define set denote put where with legyen ahol jelölje пусть где обозначим положим"
)
_REASON = _words("because since by using as mert mivel hiszen так поскольку по")
_SHORT_WORDS = _words("a an as at be by if in is it no of on or so to we az de ez ha ki")
_OPERATIONS = _words("plus minus times over squared cubed transposed plusz mínusz плюс минус")

NAME = (
    rf"{LETTER}{{1,12}}\d{{0,4}}'?"
    r"(?:_\{[^{}=]{1,20}\}|_[^\W_]{1,12}|\^\{[^{}=]{1,12}\}|\^\([\w+]{1,6}\)|\^\*){0,2}'?"
)
_HEAD = re.compile(
    rf"(?:^|(?<=[,;:.⇒>( ])) ?(?P<name>{NAME})(?P<indices>(?:\[[\w', ]{{1,12}}\]){{0,2}})"
    r"(?:\((?P<argument>[\w, ]{1,20})\))? *(?P<colon>:?)=(?!>)",
    re.MULTILINE,
)
_BEFORE_HEAD = re.compile(r"(?:^|[,;:.⇒>\n]|  | \(|(?<![\w\\])(?P<word>[^\W\d_]+) ) *\Z")
_INDEX_SUBSCRIPT = re.compile(r"_\{((?:\d+,? ?)?)([a-z](?:,? ?[a-z])?)\}|_(\d*)([a-z]{1,2})\b")
_COMMENT = re.compile(
    r"(?:#|%|//|(?<= )(?:--?|\|+|<-|←) +(?=[^\W\d_]{6,}(?![\w(\[]))).*"
    r"|^ {0,20}(?:\d{1,3}[.):]|\(\d{1,3}\))(?= )|(?<=  )\((?:\d{1,2}|\*+)\) *$",
    re.MULTILINE,
)
_BULLET = re.compile(r"^ {0,20}[-*] ", re.MULTILINE)
_EVENT = re.compile(
    r"(?P<skip>_\{[^{}]*\}|(?:Σ|[Ss]um)_?(?:[(\[]\w+ *=[^])]{0,20}[])]|\w=\d)|\\[a-zA-Z]+|\.\.+)"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<stop>[;⇒→]|[-=]=?>|:(?!=)|,(?!(?<=\d,)\d)|\.(?!\S))"
    r"|(?P<equals>:?==?)|(?P<newline>\n\s*)"
    r"|(?<![\w^.])(?P<word>[^\W\d_Σ]{2,}|[aéА-џ])(?![\w(\[{^])"
)
_OPERATOR_NEXT = re.compile(r" *(?:[+*/^@]|- )")
_NEXT_SIGN = re.compile(r"\s*(.?)")
_ENDS_IN_WORD = re.compile(r"[^\W\d_]{4}[ ,:]*\Z")


@dataclass(slots=True)
class Statement:
    """Expressions joined by `=`."""

    spans: list[Span] = field(default_factory=list)
    continues: bool = False  # it begins with `=`
    aside: bool = False  # prose stands before it on its line
    defines: str = ""  # the name that heads it, which is not among the spans
    indices: tuple[str, ...] = ()

    @property
    def begun(self) -> bool:
        return bool(self.spans or self.continues or self.defines)


@lru_cache(maxsize=256)
def _extended(vocabulary: Vocabulary, name: Name) -> Vocabulary:
    others = [other for other in vocabulary.names if other.name != name.name]
    return Vocabulary([*others, name], vocabulary.indexed)


def spells_names(vocabulary: Vocabulary, written: str) -> bool:
    """Whether the text is a product of known names, perhaps with a power."""
    at = 0
    try:
        while at < len(written) and written[at] not in "^'":
            at = vocabulary.find(written, at, any_case=False).end
    except AlgebraError as error:
        return not isinstance(error, UnknownNameError) and written != "I"
    return True


def _blank(match: re.Match[str]) -> str:
    return " " * len(match[0])


class Proof:
    """`text` has its comments blanked, so every offset still holds."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        if _BULLET.match(text.lstrip("\n")) and len(_BULLET.findall(text)) > 1:
            text = _BULLET.sub(_blank, text)
        self.text = _COMMENT.sub(_blank, text)
        self.vocabulary = vocabulary
        self.statements: list[Statement] = []
        self._heads: dict[int, tuple[Name, tuple[str, ...]]] = {}
        self._find_definitions()
        self._split()

    def _find_definitions(self) -> None:
        given = self.vocabulary
        # Short names first: once V is known, `Vx = ...` is a claim and defines nothing.
        for head in sorted(_HEAD.finditer(self.text), key=lambda head: len(head["name"])):
            at, written = head.start("name"), head["name"]
            before = _BEFORE_HEAD.search(self.text[max(0, at - 30) : at])
            word = (before["word"] or "").lower() if before else ""
            explicit = head["colon"] or word in _LET
            if not before or (word and not explicit and not self._is_prose(before["word"])):
                continue
            name, indices = self._defined_name(head)
            known = [other for other in self.vocabulary.names if other[1:3] == name[1:3]]
            # The letter of a size is free to use: few students know which ones the spec took.
            names_size = bool(known) and known[0].exact_case
            known = [] if names_size else known
            if known and explicit and word != "with" and known[0] in given.names:
                raise AlgebraError(f"{known[0].name} is given, so choose another name.", at)
            marked = name.label.endswith(("'", "*")) or written == "e" or names_size
            if known or not (explicit or marked or not spells_names(self.vocabulary, written)):
                continue
            if len(self._heads) == MAX_DEFINITIONS:
                raise TooLargeError(f"A proof may define at most {MAX_DEFINITIONS} names.", at)
            self._heads[at] = name, indices
            self.vocabulary = _extended(self.vocabulary, name)

    def _defined_name(self, head: re.Match[str]) -> tuple[Name, tuple[str, ...]]:
        written, argument = head["name"], head["argument"] or ""
        indices = tuple(re.findall(r"[\w']+", head["indices"]))
        if self.vocabulary.indexed and not indices:
            if subscript := _INDEX_SUBSCRIPT.search(written):
                indices = tuple(re.findall("[a-z]", subscript[2] or subscript[4]))
                label = (subscript[1] or subscript[3] or "").strip(", ")
                written = written.replace(subscript[0], label)
            elif argument and not spells_names(self.vocabulary, argument.split(",")[0]):
                indices, argument = tuple(re.findall(r"\w+", argument)), ""
        stem, label = split_name(written)
        return Name(stem + label, stem, label, len(indices), argument), indices

    def _is_prose(self, word: str) -> bool:
        lower = word.lower()
        if lower in _OPERATIONS or word in GREEK or lower == "sum":
            return False
        if lower in _SHORT_WORDS and word[1:] == lower[1:]:
            return not self.vocabulary.has_plain(word)
        return (len(word) > 2 or not word.isascii()) and not spells_names(self.vocabulary, word)

    def _erase(self, start: int, end: int) -> None:
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def _split(self) -> None:
        self._current = Statement()
        self._start = at = self._count = 0
        self._prose_on_line = False
        brackets: list[int] = []
        while event := _EVENT.search(self.text, at):
            kind, at = event.lastgroup, event.end()
            if kind == "open":
                brackets.append(event.start())
            elif kind == "close":
                del brackets[-1:]
            elif kind == "equals":
                brackets.clear()
                self._end_expression(event, last=False)
            elif kind == "newline":
                if not brackets and not self._wraps(event):
                    self._prose_on_line = False
                    self._end_expression(event, last=True)
            elif kind == "stop" and not brackets:
                self._end_expression(event, last=True)
            elif kind == "word" and self._begins_prose(event):
                if brackets:
                    self._bracketed_prose(event, brackets)
                else:
                    self._prose(event)
        self._end_expression(None, last=True)

    def _pending(self, end: int) -> str:
        return self.text[self._start : end].rstrip()

    def _line_end(self, at: int) -> int:
        return end if (end := self.text.find("\n", at)) >= 0 else len(self.text)

    def _wraps(self, newline: re.Match[str]) -> bool:
        """Whether one expression goes on over this line break."""
        pending = self._pending(newline.start())
        following = self.text[newline.end() : self._line_end(newline.end())]
        if not pending or pending[-1] in "+-*/@^" or following.startswith(tuple("+*/@")):
            return bool(pending)
        return following.startswith("-") and "=" not in following and following[1:2] != ">"

    def _begins_prose(self, word: re.Match[str]) -> bool:
        pending = self._pending(word.start())
        line_start = "\n" in self.text[self._start + len(pending) : word.start()]
        if pending.endswith(tuple("+-*/@^")) and not (line_start or self._prose_on_line):
            return False
        if not self._prose_on_line and _OPERATOR_NEXT.match(self.text, word.end()):
            return False
        if not pending and self._current.begun:  # straight after `=`
            return len(word[0]) > 3 and self._is_prose(word[0])
        return word.start() not in self._heads and self._is_prose(word[0])

    def _bracketed_prose(self, word: re.Match[str], brackets: list[int]) -> None:
        """A remark in brackets, such as `(by associativity)` or `(where V = W2*W1)`."""
        start = brackets[0]
        if self.text[start - 1 : start].strip() or self._pending(start).endswith(tuple("+-*/@^")):
            return
        depth, end = 0, self._line_end(start)
        for position in range(start, end):
            depth += (self.text[position] in "([{") - (self.text[position] in ")]}")
            if depth == 0:
                end = position + 1
                break
        if depth or end < word.end():
            return
        brackets.clear()
        if word[0].lower() in _LET and "=" in self.text[start:end]:
            self._erase(start, start + 1)
            self._erase(end - 1, end)
            self._prose(word)
        else:
            self._erase(start, end)

    def _prose(self, word: re.Match[str]) -> None:
        end = self._line_end(word.start())
        before, equals, _ = self.text[word.start() : end].partition("=")
        pending = self._pending(word.start())
        after_step = bool(pending) and self._current.begun
        if equals:  # `= ... because A(B + C) = AB + AC` quotes a rule
            remark = after_step and word[0].lower() in _REASON and not _ENDS_IN_WORD.search(before)
            if word[0] == "using" and any(word.start() < at < end for at in self._heads):
                remark = False
        else:  # `We start from ...` may give the first expression
            following = _NEXT_SIGN.match(self.text, end)
            opening = not (self.statements or after_step) and following and following[1] == "="
            remark = not opening
        if not after_step and "\n" not in self.text[self._start : word.start()].lstrip():
            lone = len(pending.strip()) < 3 or self._prose_on_line or not remark
            if lone and not self._current.begun:
                self._erase(self._start, word.start())  # `x is the input`, `A layer ...`
        if remark:
            self._erase(word.start(), end)
        else:
            self._prose_on_line = True
            self._end_expression(word, last=True)

    def _end_expression(self, sign: re.Match[str] | None, last: bool) -> None:
        end = sign.start() if sign else len(self.text)
        written = self._pending(end)
        start = self._start + len(written) - len(written.lstrip())
        current = self._current
        begun = current.begun
        self._start = sign.end() if sign else end
        if not written:
            # `A =` on one line and `= B` or `B` on the next are one step.
            current.continues |= not last and not begun
            if begun and sign:
                return
        elif not begun and start in self._heads and not last:
            name, current.indices = self._heads[start]
            current.defines = name.name
        else:
            current.spans.append((start, start + len(written.lstrip())))
            self._count += 1
            if self._count > MAX_EXPRESSIONS:
                raise TooLargeError(f"A proof may have at most {MAX_EXPRESSIONS} steps.", start)
        if last:
            if len(current.spans) > (current.aside and not begun and bool(self.statements)):
                self.statements.append(current)
            self._current = Statement(aside=self._prose_on_line)
