"""The LALR grammar. It leaves products flat: `reader` decides how far a sum or `sin x` reaches."""

from functools import cache
from typing import Any, NamedTuple

from grader.algebra.errors import AlgebraError, UnsupportedError
from grader.algebra.lexer import Lexer, Piece
from grader.algebra.memo import Memo
from grader.algebra.names import Vocabulary
from grader.messages import Message

# As a rule of its own, this would cost the parser one more step for each name and number.
_FACTOR = "(ATOM | compound)"
# Lark settles a conflict by shifting, so `a^b^c` and `a^b!` group to the right.
_GRAMMAR = f"""
?terms: product
      | SIGN product                  -> signed
      | terms SIGN product            -> add
      | terms SIGN SIGN product       -> add_signed
?product: {_FACTOR}
      | product {_FACTOR}             -> beside
      | product TIMES {_FACTOR}       -> times
      | product TIMES SIGN {_FACTOR}  -> times_signed
compound: OPEN terms CLOSE            -> group
      | {_FACTOR} POSTFIX             -> postfix
      | {_FACTOR} POWER exponent      -> raised
      | CALL OPEN arguments CLOSE     -> call
      | FRACTION OPEN terms CLOSE OPEN terms CLOSE -> fraction
?exponent: {_FACTOR}
      | SIGN exponent                 -> signed
arguments: terms (COMMA terms)*
%declare SIGN TIMES POWER ATOM OPEN CLOSE POSTFIX CALL FRACTION COMMA
"""


def _phrase(kind: str, first: Piece, value: Any, parts: list[Any]) -> Piece:
    return Piece("", kind, value, first.at, first.spaced, parts)


def _signed(sign: Piece, operand: Piece) -> Piece:
    return _phrase("minus", sign, None, [operand]) if sign.value == "-" else operand


def _extend(kind: str, left: Piece, sign: Piece | None, right: Piece) -> Piece:
    if left.kind != kind:
        left = _phrase(kind, left, None, [(None, left)])
    left.parts.append((sign, right))
    return left


class _Phrases:
    """One method for each named rule; the parser calls it with the rule's children."""

    def signed(self, c: list[Piece]) -> Piece:
        return _signed(c[0], c[1])

    def add(self, c: list[Piece]) -> Piece:
        return _extend("terms", c[0], c[1], c[2])

    def add_signed(self, c: list[Piece]) -> Piece:
        return _extend("terms", c[0], c[1], _signed(c[2], c[3]))

    def beside(self, c: list[Piece]) -> Piece:
        return _extend("product", c[0], None, c[1])

    def times(self, c: list[Piece]) -> Piece:
        return _extend("product", c[0], c[1], c[2])

    def times_signed(self, c: list[Piece]) -> Piece:
        if c[3].kind in ("sum", "function") and c[1].value != "/":  # a * -sum_j ...
            return _extend("product", _signed(c[2], c[0]), c[1], c[3])
        return _extend("product", c[0], c[1], _signed(c[2], c[3]))

    def raised(self, c: list[Piece]) -> Piece:
        return _phrase("power", c[0], c[1], [c[0], c[2]])

    def group(self, c: list[Piece]) -> Piece:
        return _phrase("group", c[0], c[0].value, [c[1]])

    def postfix(self, c: list[Piece]) -> Piece:
        return _phrase("postfix", c[0], c[1], [c[0]])

    def call(self, c: list[Any]) -> Piece:
        return _phrase("call", c[0], c[0].value, c[2])

    def fraction(self, c: list[Piece]) -> Piece:
        if c[0].value == "binom":
            return _phrase("call", c[0], ("binom", None, None), [c[2], c[5]])
        return _phrase("fraction", c[0], None, [c[2], c[5]])

    def arguments(self, c: list[Piece]) -> list[Piece]:
        return c[::2]


@cache
def _parser() -> Any:
    from lark import Lark

    return Lark(_GRAMMAR, start="terms", parser="lalr", lexer="basic", transformer=_Phrases())


class Parsed(NamedTuple):
    phrase: Piece
    names: frozenset[str]


_PARSED = Memo[Parsed](70_000)  # characters


class Excerpt:
    """One expression of a text. The offsets in its pieces and errors count from its own start."""

    def __init__(self, text: str, start: int, end: int, vocabulary: Vocabulary) -> None:
        self.start = start
        self.written = text[start:end]
        self._vocabulary = vocabulary
        self._parsed: Parsed | None = None

    def parsed(self) -> Parsed:
        if not self._parsed:
            key = self.written, self._vocabulary.bearing_on(self.written)
            self._parsed = _PARSED.recall(key, len(self.written), self._parse)
        return self._parsed

    def _parse(self) -> Parsed:
        from lark.exceptions import UnexpectedToken

        tokens = Lexer(self.written, self._vocabulary).tokens()
        if not tokens:
            raise AlgebraError(Message("An expression is missing here."), 0)
        parser = _parser().parse_interactive("")
        feed = parser.parser_state.feed_token
        try:
            for token in tokens:
                feed(token)
        except UnexpectedToken:
            # A stray operator is a slip. A comma may belong to a notation, such as C(n, k).
            error = UnsupportedError if token.type == "COMMA" else AlgebraError
            raise error(
                Message("`{sign}` cannot stand here.", sign=self.written[token.at]), token.at
            ) from None
        try:
            phrase = parser.feed_token(Piece("$END", "", None, len(self.written), False))
        except UnexpectedToken:
            raise AlgebraError(Message("Something is missing after this."), token.at) from None
        return Parsed(phrase, frozenset([token.value for token in tokens if token.kind == "name"]))
