"""Finds the chains of equalities and the definitions in a typed proof, and drops its prose."""

import re
from dataclasses import dataclass, field

from grader.algebra.definitions import find_heads
from grader.algebra.errors import TooLargeError
from grader.algebra.names import Vocabulary
from grader.algebra.words import LET, REASON, SHORT_WORDS, is_prose, without_comments
from grader.messages import Message

MAX_EXPRESSIONS = 200

Span = tuple[int, int]


_EVENT = re.compile(
    r"(?![ +*\d])(?:"  # only for speed, as is skipping a bracket that holds no event
    r"(?P<skip>_\{[^{}]*\}|(?:Σ|[Ss]um)_?(?:[(\[]\w+ *=[^])]{0,20}[])]|\w=\d)|\\[a-zA-Z]+|\.\.+"
    r"|[(\[{](?>(?:[-+*@,_ 0-9]|[A-Zb-z](?![^\W\d_]))*)[)\]}])"
    r"|(?P<open>[(\[{])|(?P<close>[)\]}])"
    r"|(?P<stop>[;⇒→]|[-=]=?>|:(?!=)|,(?!(?<=\d,)\d)|\.(?!\S))"
    r"|(?P<equals>:?==?)|(?P<newline>\n\s*)"
    r"|(?<![\w^.])(?P<word>[^\W\d_Σ]{2,}|[aéА-џ])(?![\w(\[{^]|\.\w+\())"
)
_OPERATORS = tuple("+-*/@^")
_OPERATOR_NEXT = re.compile(r" *(?:[+*/^@]|- )")
_NEXT_WORD = re.compile(r" +([^\W\d_]{3,})")
_LONGEST_REMARK = 300
_ENDS_IN_WORD = re.compile(r"[^\W\d_]{4}[ ,:]*\Z")


@dataclass(slots=True)
class Statement:
    """Expressions joined by `=`."""

    spans: list[Span] = field(default_factory=list)
    continues: bool = False  # it begins with `=`
    aside: bool = False  # it stands in a sentence
    defines: str = ""  # the name that heads it, which is not among the spans
    indices: tuple[str, ...] = ()

    @property
    def is_bare(self) -> bool:
        return len(self.spans) == 1 and not self.continues and not self.defines

    @property
    def begun(self) -> bool:
        return bool(self.spans or self.continues or self.defines)


class Proof:
    """`text` has its comments blanked, so every offset still holds."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = without_comments(text, vocabulary)
        self._heads, self.vocabulary = find_heads(self.text, vocabulary)
        self.statements: list[Statement] = []
        self._split()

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
        if not pending or pending.endswith(_OPERATORS) or following.startswith(tuple("+*/@")):
            return bool(pending)
        subtracts = following.startswith("-") and following[1:2] != ">" and "=" not in following
        return subtracts and self._current.begun

    def _begins_prose(self, word: re.Match[str]) -> bool:
        pending = self._pending(word.start())
        line_start = "\n" in self.text[self._start + len(pending) : word.start()]
        if pending.endswith(_OPERATORS) and not (line_start or self._prose_on_line):
            return False
        if not self._prose_on_line and _OPERATOR_NEXT.match(self.text, word.end()):
            return False
        if not pending and self._current.begun:  # straight after `=`
            return len(word[0]) > 3 and is_prose(self.vocabulary, word[0])
        if word.start() in self._heads:
            return False
        following = _NEXT_WORD.match(self.text, word.end())
        if following and len(word[0]) == 2 and word[0].lower() in SHORT_WORDS:
            return any(is_prose(self.vocabulary, one) for one in (word[0], following[1]))  # b*y?
        return is_prose(self.vocabulary, word[0])

    def _bracketed_prose(self, word: re.Match[str], brackets: list[int]) -> None:
        """A remark in brackets, such as `(by associativity)` or `(where M = P*Q)`."""
        start = brackets[0]
        if self.text[start - 1 : start].strip() or self._pending(start).endswith(_OPERATORS):
            return
        depth, end = 0, min(self._line_end(start), start + _LONGEST_REMARK)
        if end < word.end():
            return
        for position in range(start, end):
            depth += (self.text[position] in "([{") - (self.text[position] in ")]}")
            if depth == 0:
                end = position + 1
                break
        if depth or end < word.end():
            return
        brackets.clear()
        if word[0].lower() in LET and "=" in self.text[start:end]:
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
        remark = after_step
        if equals:  # only a quoted rule is dropped: `= ... because A(B + C) = AB + AC`
            remark &= word[0].lower() in REASON and not _ENDS_IN_WORD.search(before)
            if word[0] == "using" and any(word.start() < at < end for at in self._heads):
                remark = False
        if pending and not self._current.begun:
            self._current.aside = True  # `P*Q is a matrix`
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
            self._count += begun or not last or not current.aside
            if self._count > MAX_EXPRESSIONS:
                raise TooLargeError(
                    Message("A proof may have at most {limit} steps.", limit=MAX_EXPRESSIONS), start
                )
        if last:
            if current.spans:
                current.aside |= not begun and sign is not None and sign[0] in ",:"
                self.statements.append(current)
            self._current = Statement(aside=self._prose_on_line)
