"""One value in one form: digits as each country writes them, or arithmetic."""

import re
from contextlib import suppress
from fractions import Fraction

from grader.messages import Message, sentences, words_of
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import doubtful
from grader.text import shorten
lazy from grader.algebra import AlgebraError, AmbiguousError, constant_value
lazy from grader.algebra.errors import UnknownNameError
lazy from grader.algebra.source import repeating_decimal

PLAIN_NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d{1,3})?", re.ASCII)
DIGITS = r"(?:\d++(?:[.,]\d*+)?|[.,]\d++)"

_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d{1,3})?", re.ASCII)
_PLAIN_FRACTION = re.compile(r"[-+]?\d++/[1-9]\d*+", re.ASCII)
_ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
_GROUPED = re.compile(
    r"([-+]?[1-9]\d{0,2}([ _',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII
)
_GROUPED_DECIMALS = re.compile(
    r"([-+]?[\d ]++)[.,]((?:\d{3} )++\d{1,4}|(?:\d{5} )++\d{1,5})", re.ASCII
)
_MIXED = re.compile(
    r"([-+]?)(\d++)(?: (\d\d?)/([1-9]\d?)| ?\\[dt]?frac\{(\d\d?)\}\{([1-9]\d?)\}| ?([¼-¾⅐-⅞]))",
    re.ASCII,
)
_SPACED_EXPONENT = re.compile(r"(?<=[\d.]) *[eEеЕ] *(?=[-+]?\d)|(?<=\d) *[EЕ] *([-+]) +(?=\d)")
# These are sound with Euler's number, yet some write a power of ten so.
_EULER_OR_TEN = re.compile(
    rf"([-+]?{DIGITS}) ?(?:[*×·⋅] ?)?[eE]"
    r"(?: ?(?:(?:\^|\*\*) ?[({]?|[({])([-+]?\d{1,3})[)}]?| ?([-+] ?\d{1,3}))"
)
_TIMES_TEN = re.compile(r"(?<=[\d)]) ?[xXх] ?(?=10.)")
_MANTISSA = re.compile(r"([-+]?[1-9]),(\d{3} ?(?:[*×·⋅xXх]|\\times|\\cdot) ?10\D.*)")
_TRAILING_OFF = re.compile(r"([-+]?)(\d*+)[.,](\d{1,100}) ?(?:\.\.\.|…)", re.ASCII)
_PERIOD = re.compile(r"(\d*?)((\d+?)\3+)")
_MONEY = re.compile(r"([-+]?) ?(?:([$£])|[€¥₽₹]) ?(.+)|(.+?) ?[$£€¥₽₹]")
_DEGREES = re.compile(r"([^a-zA-Z°]+?) ?(?:°|deg|degrees?|fok|градус(?:а|ов)?)")
_OTHER_CONVENTIONS = [
    (re.compile(r"([*×·xX] ?10)(-\d{1,2}|\d{1,2})\Z"), r"\1^\2"),  # a pasted 10⁻³ loses its raise
    (re.compile(r"([*×·xX] ?10)[eE]([-+]?\d{1,3})\Z"), r"\1^(\2)"),
    (re.compile(r"(\^|\*\*)(-?\d+/\d+)"), r"\1(\2)"),
    (re.compile(r"\A(-?\d+)·(\d+)\Z"), r"\1.\2"),  # the raised decimal point
    (re.compile(r"\A(-?[\d.]+)⁰\Z"), r"\1"),  # for a degree sign
    (re.compile(r"(?<![a-z])log(?= ?\(| )"), "lg"),
    (re.compile(r"(?<![a-z])(sin|cos|tan) ?(?:\((\d+)\)|(\d+)\b)"), r"\1(\2\3°)"),
]
# A unit or a remark may change what the number means, as in `2 thousand` or `20 (or 21)`.
_REMARK = re.compile(r"[%°≥≤<>#]|//")
_WORD = re.compile(r"[^\W\d_eE]")


def read_numeral(text: str, whole: bool = False) -> Fraction:
    """With `whole`, the question wants an integer, so `5.000` may mean five thousand."""
    if (group := _ONE_GROUP.fullmatch(text)) and (group[1] == "," or whole):
        decimal, thousands = text.replace(",", "."), text.replace(group[1], "")
        raise Ambiguous(
            Message(
                "`{text}` is ambiguous: it could mean {decimal} or {thousands}.",
                text=text,
                decimal=show_number(Fraction(decimal)),
                thousands=thousands,
            )
        )
    if any(form.fullmatch(text) for form in (PLAIN_NUMBER, _DECIMAL_COMMA, _PLAIN_FRACTION)):
        return Fraction(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    if grouped := _GROUPED_DECIMALS.fullmatch(text):
        return read_numeral(
            re.sub(r"(?<=\d) (?=\d{3}\b)", "", grouped[1]) + "." + grouped[2].replace(" ", "")
        )
    if mixed := _MIXED.fullmatch(text):
        return _mixed_number(mixed)
    if trailing := _TRAILING_OFF.fullmatch(text):
        return _trailing_off(*trailing.groups())
    if scaled := _MANTISSA.fullmatch(text):  # 1,401·10^3
        return doubtful(*(_worked_out(mark.join(scaled.groups())) for mark in (".", "")))
    if money := _MONEY.fullmatch(text):
        amount = (money[1] or "") + (money[3] or money[4])
        is_thousands = money[2] and _ONE_GROUP.fullmatch(amount)  # $1,000
        return read_numeral(amount.replace(",", "") if is_thousands else amount, whole)
    if angle := _DEGREES.fullmatch(text):
        degrees = read_numeral(angle[1])
        return doubtful(degrees, degrees * _worked_out("pi/180"))
    text = _SPACED_EXPONENT.sub(r"e\1", text.removesuffix("...").removesuffix("…"))
    if power := _EULER_OR_TEN.fullmatch(text):
        exponent = (power[2] or power[3]).replace(" ", "")
        with_euler = _worked_out(text.replace("E", "e"))
        return doubtful(with_euler, read_numeral(f"{power[1]}e{exponent}"))
    return _with_other_conventions(text)


def _with_other_conventions(text: str) -> Fraction:
    likely = _worked_out(text)
    for pattern, meant in _OTHER_CONVENTIONS:
        if pattern.search(text):
            with suppress(Unreadable):
                return doubtful(likely, _worked_out(pattern.sub(meant, text)))
    return likely


def _mixed_number(mixed: re.Match[str]) -> Fraction:
    sign, units, *terms = (group for group in mixed.groups() if group is not None)
    part = _worked_out("/".join(terms))
    if part >= 1:
        raise Ambiguous(
            Message("`{text}` may be a mixed number or a product.", text=shorten(mixed[0], 60))
        )
    return (int(units) + part) * (-1 if sign == "-" else 1)


def _trailing_off(sign: str, units: str, decimals: str) -> Fraction:
    """`0.333...` repeats, and `0.92358...` is only cut short."""
    cut = Fraction(f"{sign}{units}.{decimals}")
    if not (period := _PERIOD.fullmatch(decimals)):
        return cut
    repeating = repeating_decimal(units, period[1], period[3]) * (-1 if sign == "-" else 1)
    return doubtful(repeating, cut) if len(period[2]) > 2 else doubtful(cut, repeating)


def _worked_out(text: str) -> Fraction:
    try:
        return constant_value(_TIMES_TEN.sub("*", text))
    except AlgebraError as error:
        has_words = isinstance(error, UnknownNameError) and _WORD.search(text)
        if re.search(r"(?<!\w)\d", text) and (has_words or _REMARK.search(text)):
            raise Ambiguous(
                Message(
                    "`{text}` has more than a number in it, so staff must read it. Give the "
                    "number alone, and put remarks after ` #`.",
                    text=shorten(text, 60),
                )
            ) from None
        if isinstance(error, AmbiguousError):
            raise Ambiguous(words_of(error)) from None
        refusal = Message("`{text}` is not a number.", text=shorten(text, 60))
        raise Unreadable(sentences(refusal, words_of(error))) from None


def show_number(number: Fraction) -> str:
    if number.denominator == 1:
        return str(number.numerator)
    return repr(float(number)) if 1e-300 < abs(number) < 1e300 else str(number)
