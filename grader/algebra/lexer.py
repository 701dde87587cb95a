"""Cuts plain text into the grammar's tokens."""

import re
from fractions import Fraction
from typing import Any

from grader.algebra.errors import AlgebraError, AmbiguousError, TooLargeError, UnsupportedError
from grader.algebra.names import LETTER, Vocabulary
from grader.messages import Message

MAX_TOKENS = 2_000
MAX_BRACKETS = 40
MAX_DIGITS = 1_000


class Piece:
    """A token, or a phrase that the grammar has built from tokens."""

    __slots__ = ("at", "kind", "parts", "spaced", "type", "value")

    def __init__(
        self, type: str, kind: str, value: Any, at: int, spaced: bool, parts: Any = ()
    ) -> None:
        self.type = type  # the grammar's terminal
        self.kind = kind
        self.value = value
        self.at = at
        self.spaced = spaced  # whether white space stands before it
        self.parts = parts


_TOKEN = re.compile(
    r"(\s*)(?:(?P<transpose>\^ ?T|\^\{ ?T ?\}|\.T\b|\.transpose\(\)|')"
    r"|(?P<operator>\*\*|[-+*@/^,])|(?P<sign>[!°()\[\]{}|])"
    r"|(?P<sum>Σ|(?:[Ss]um|SUM)(?=[_({\[ ^]))"
    r"|(?P<fraction>\\(?:frac|binom))"
    rf"|(?:\\|(?:np|numpy|math|torch|sp|sympy)\.)?(?P<word>{LETTER})"
    r"|(?P<number>(?:[1-9][0-9]{0,2}(?: [0-9]{3})+(?![0-9])|[0-9]+|(?=\.[0-9]))"
    r"(?:\.(?:[0-9]{3} )+[0-9]{1,3}(?![0-9./^])|\.[0-9]+|\.(?![.T]))?"
    r"(?:[eE][-+]?[0-9]+)?)"
    r"|(?P<other>\S))"
)
_SIGN_TYPES = {
    **dict.fromkeys("+-", "SIGN"),
    **dict.fromkeys("*@/", "TIMES"),
    **dict.fromkeys(["^", "**"], "POWER"),
    **dict.fromkeys("([{", "OPEN"),
    **dict.fromkeys(")]}", "CLOSE"),
    ",": "COMMA",
    "!": "POSTFIX",
    "°": "POSTFIX",
}
_CLOSER = {"(": ")", "[": "]", "{": "}", "|": "|"}
_OPERAND_ENDS = ("ATOM", "CLOSE", "POSTFIX")
_TWO_ARGUMENTS = ("max", "min", "binom", "pow")

_DECIMALS = re.compile(r",([0-9]+)([eE][-+]?[0-9]+)?")
_BARE_ARGUMENT = re.compile(r" *([^\W_])")
_LOG_BASE = re.compile(r"_\{([0-9]+)\}|_([0-9]+)|(2|10)(?=\()")
_ROOT_DEGREE = re.compile(r"\[([0-9]{1,3})\]")
_FUNCTION_POWER = re.compile(r"(?:\^|\*\*)(?:[{(] ?(-?[0-9]{1,3}) ?[})]|(-?[0-9]{1,3}))")
_INVERTIBLE = ("sin", "cos", "tan", "sec", "csc", "sinh", "cosh", "tanh")
_BRACKET_AHEAD = re.compile(r"\s*[(\[{]")
_LABEL_UNDER_BRACE = re.compile(r"_(?:\{(?:[^{}]|\{[^{}]*\})*\}|\w)")
_SUM_HEAD = re.compile(
    r"(?: ?\^(?P<early>\{[^{}]*\}|\w))? ?(?:_?(?:\{(?P<braced>[^{}]*)\}|\[(?P<square>[^][]*)\])"
    r"|_\((?P<round>[^()]*)\)|\((?P<ranged>\w+ *= *[^()]*)\)"
    r"|_?(?P<bare>[i-l]{2}(?=[ (])|[^\W\d_]\d?'?(?:=\d+(?:\.\.\.?\w)?)?))"
    r"(?: ?\^(?P<late>\{[^{}]*\}|\([^()]*\)|\d+|\w))?"
)
_TWO_INDICES = re.compile(r"([i-l])(?!\1)([i-l])")  # Σ_ij
_SUM_RANGE = re.compile(r"(\w+'?(?:,\w+'?)*)(?:=(\d+)(?:,?(?:\.\.\.?|…|:),?([\w-]+))?)?")


def _number(written: str, at: int) -> int | Fraction:
    digits, _, exponent = written.replace(" ", "").lower().partition("e")
    if len(written) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
        raise TooLargeError(
            Message("A number may have at most {limit} digits.", limit=MAX_DIGITS), at
        )
    if not exponent and digits.isdigit():
        return int(digits)
    value = Fraction(digits) * Fraction(10) ** int(exponent or 0)
    return value.numerator if value.denominator == 1 else value


class Lexer:
    """Reads one expression."""

    def __init__(self, text: str, vocabulary: Vocabulary) -> None:
        self.text = text
        self.at = 0
        self.vocabulary = vocabulary
        self.found: list[Piece] = []
        self.open: list[tuple[Piece, str]] = []  # each open bracket, and the function before it
        self.arguments_due: list[int] = []  # of \frac, each by the number of brackets around it

    def tokens(self) -> list[Piece]:
        text, found = self.text, self.found
        while match := _TOKEN.match(text, self.at):
            if self.arguments_due and self._bare_argument():
                continue
            kind, at, spaced = match.lastgroup, match.end(1), bool(match[1])
            self.at = match.end()
            if kind == "word":
                self._word(match.start(kind), spaced)
            elif kind == "operator":
                found.append(Piece(_SIGN_TYPES[match[kind]], "sign", match[kind], at, spaced))
            elif kind == "sign":
                self._sign(match[kind], at, spaced)
            elif kind == "number":
                found.append(Piece("ATOM", "number", self._numeral(match[kind], at), at, spaced))
            elif kind == "transpose":
                self._transpose(match[kind], at, spaced)
            elif kind == "sum":
                self._sum(at, spaced)
            elif kind == "fraction":
                self._fraction(match[kind][1:], at, spaced)
            elif text[at] == "√":
                self._function("sqrt", at, spaced)
            elif text.startswith(".dot(", at):
                raise UnsupportedError(
                    Message("`{name}` cannot be checked automatically.", name="dot"), at
                )
            elif text[at] == "…" or text.startswith("...", at):
                raise UnsupportedError(Message("Dots (…) cannot be checked automatically."), at)
            else:
                raise UnsupportedError(
                    Message("The character {sign} cannot stand here.", sign=repr(text[at])), at
                )
            if len(found) > MAX_TOKENS:
                raise TooLargeError(
                    Message("An expression may have at most {limit} symbols.", limit=MAX_TOKENS), at
                )
        if self.open:
            bracket = self.open[-1][0]
            error = UnsupportedError if bracket.value == "|" else AlgebraError  # a | b
            raise error(Message("This `{sign}` is never closed.", sign=bracket.value), bracket.at)
        return found

    def _sign(self, sign: str, at: int, spaced: bool) -> None:
        last = self.found[-1] if self.found else None
        if sign == "|":
            inside = self.open and self.open[-1][0].value == "|"
            type = "CLOSE" if inside and last and last.type in _OPERAND_ENDS else "OPEN"
        else:
            type = _SIGN_TYPES[sign]
        token = Piece(type, "sign", sign, at, spaced)
        if type == "OPEN":
            self.open.append((token, last.value[0] if last and last.type == "CALL" else ""))
            if len(self.open) > MAX_BRACKETS:
                raise TooLargeError(
                    Message("Brackets may be nested at most {limit} deep.", limit=MAX_BRACKETS), at
                )
        elif type == "CLOSE":
            if not self.open:
                raise AlgebraError(
                    Message("This `{sign}` has no matching opening bracket.", sign=sign), at
                )
            if _CLOSER[self.open.pop()[0].value] != sign:
                raise UnsupportedError(
                    Message("This `{sign}` closes a bracket of another kind.", sign=sign), at
                )
            if sign == "}" and (label := _LABEL_UNDER_BRACE.match(self.text, self.at)):
                self.at = label.end()
        elif sign == "!" and last and last.value == "!":
            raise AmbiguousError(Message("`!!` may be a double factorial or two factorials."), at)
        self.found.append(token)

    def _numeral(self, written: str, at: int) -> int | Fraction:
        decimals = _DECIMALS.match(self.text, self.at)
        function = self.open[-1][1] if self.open else ""
        if not decimals or function in _TWO_ARGUMENTS or not written.replace(" ", "").isdigit():
            return _number(written, at)
        typed = (written + decimals[0])[:30]
        if len(decimals[1]) == 3 and len(written) <= 3 and written[0] != "0":
            raise AmbiguousError(
                Message("The comma in `{text}` may mark decimals or thousands.", text=typed), at
            )
        if function == "ln" and self.text[self.found[-2].at :].startswith("log"):
            raise AmbiguousError(
                Message("The comma in `{text}` may mark decimals or a base.", text=typed), at
            )
        self.at = decimals.end()
        return _number(f"{written}.{decimals[0][1:]}", at)

    def _transpose(self, written: str, at: int, spaced: bool) -> None:
        if written[0] == "^" and self.vocabulary.has_plain("T"):
            if any(name.rank for name in self.vocabulary.names):
                raise AmbiguousError(Message("`^T` may be a transpose or a power. Write `.T`."), at)
            self.at = at + 1
            self.found.append(Piece("POWER", "sign", "^", at, spaced))
        else:
            self.found.append(Piece("POSTFIX", "sign", "T", at, spaced))

    def _word(self, at: int, spaced: bool) -> None:
        command = self.text[at - 1 : at] == "\\"
        try:
            kind, name, indices, self.at = self.vocabulary.find(self.text, at)
        except AlgebraError:
            if not command:
                raise
            kind = ""
        written = self.text[at : self.at]
        is_bare_built_in = kind in ("function", "constant") and self.text[at - 1 : at] not in (
            "\\",
            ".",
        )
        if is_bare_built_in and (product := self.vocabulary.other_reading(written)):
            raise AmbiguousError(
                Message(
                    "`{written}` may be one name or a product. Write `\\{written}` or `{product}`.",
                    written=written,
                    product=product,
                ),
                at,
            )
        if kind == "function":
            self._function(name, at, spaced)
        elif command and (kind != "constant" or written == "e"):
            word = re.split(r"[^A-Za-z]", self.text[at : at + 30])[0]
            raise UnsupportedError(
                Message("The command `\\{word}` is not known.", word=word), at - 1
            )
        else:
            self.found.append(Piece("ATOM", kind, name, at, spaced, indices))

    def _take(self, pattern: re.Pattern[str]) -> int | None:
        match = pattern.match(self.text, self.at)
        if not match:
            return None
        self.at = match.end()
        return int(_number(match[match.lastindex or 0], match.start()))

    def _function(self, name: str, at: int, spaced: bool) -> None:
        base = None  # of a logarithm, or the degree of a root
        if name == "ln" and self.text[at : self.at].lower() == "log":
            base = self._take(_LOG_BASE)
        elif name == "lg":
            name, base = "ln", 10
        elif name == "sqrt" and self.text[at - 1 : at] == "\\":
            base = self._take(_ROOT_DEGREE)
        power = self._take(_FUNCTION_POWER)
        if power == -1 and name in _INVERTIBLE:
            name, power = f"a{name}", None
        if power is not None and power < 0:
            raise AmbiguousError(Message("This may be the inverse function or a reciprocal."), at)
        type = "CALL" if _BRACKET_AHEAD.match(self.text, self.at) else "ATOM"
        self.found.append(Piece(type, "function", (name, base, power), at, spaced))

    def _fraction(self, command: str, at: int, spaced: bool) -> None:
        self.found.append(Piece("FRACTION", "sign", command, at, spaced))
        self.arguments_due += [len(self.open), len(self.open)]

    def _bare_argument(self) -> bool:
        """Reads an argument of one character, which needs no braces: \\frac3{4}."""
        if self.arguments_due[-1] != len(self.open):
            return False
        self.arguments_due.pop()
        if not (bare := _BARE_ARGUMENT.match(self.text, self.at)):
            return False
        self.at, at = bare.end(), bare.start(1)
        try:
            inner = Lexer(bare[1], self.vocabulary).tokens()
        except AlgebraError as error:
            error.at = at
            raise
        for piece in (
            Piece("OPEN", "sign", "{", 0, False),
            *inner,
            Piece("CLOSE", "sign", "}", 0, False),
        ):
            piece.at = at
            self.found.append(piece)
        return True

    def _sum(self, at: int, spaced: bool) -> None:
        head = _SUM_HEAD.match(self.text, self.at)
        if not head:
            raise UnsupportedError(Message("A sum needs its index, as in `sum_j(...)`."), at)
        self.at = head.end()
        below = "".join(filter(None, head.group("braced", "square", "round", "ranged", "bare")))
        bounds = _SUM_RANGE.fullmatch(below.replace(" ", ""))
        if not bounds:
            raise UnsupportedError(
                Message("The range of this sum cannot be checked automatically."), at
            )
        upper = (head["early"] or head["late"] or bounds[3] or "").strip("{}()").replace(" ", "")
        like_call = self.text[at] != "Σ" and self.text.startswith("(", self.at)
        double = _TWO_INDICES.fullmatch(bounds[1])
        for index in double.groups() if double else bounds[1].split(","):
            value = (index, bounds[2], upper, like_call)
            self.found.append(Piece("ATOM", "sum", value, at, spaced))
