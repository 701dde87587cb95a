"""The value of an expression without variables."""

from fractions import Fraction

from grader.algebra.errors import AlgebraError, Budget
from grader.algebra.evaluator import Evaluator
from grader.algebra.grammar import Excerpt
from grader.algebra.numeric import UncertainError, bounds
from grader.algebra.reader import Reader
from grader.algebra.source import Source
from grader.algebra.symbols import Symbols
from grader.algebra.tree import Node
from grader.algebra.words import as_refusal

_NO_SYMBOLS = Symbols()
_DIGITS = 60


def constant_value(text: str) -> Fraction:
    source = Source(text)
    try:
        excerpt = Excerpt(source.text, 0, len(source.text), _NO_SYMBOLS.vocabulary)
        return value_of(Reader(_NO_SYMBOLS).read(excerpt).node)
    except AlgebraError as error:
        raise source.place(as_refusal(error, source.text, _NO_SYMBOLS.vocabulary)) from None


def value_of(node: Node) -> Fraction:
    """Exact for rational arithmetic, and otherwise rounded to 60 significant digits."""
    low, high = map(Fraction, bounds(Evaluator({}, Budget(20_000)).value(node)))
    if low == high:
        return low
    if low <= 0 <= high and high - low < Fraction(1, 10**100):  # sin(pi)
        return Fraction(0)
    if (high - low) * 10**_DIGITS > abs(low):
        raise UncertainError
    # Rounding makes sqrt(2)^2 exactly 2, which matters to a key that must be met exactly.
    magnitude = (low.numerator.bit_length() - low.denominator.bit_length()) * 30103 // 100000
    return round(low, _DIGITS - magnitude)
