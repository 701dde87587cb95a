"""One number, exactly, from a Python value or from a typed answer with all that surrounds it."""

import math
import re
from fractions import Fraction
from itertools import pairwise, product
from typing import Any

from grader.messages import Message
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import doubtful, second_reading
from grader.questions.reading.markup import outline, split_outside_brackets, without_markup
from grader.questions.reading.numerals import DIGITS, PLAIN_NUMBER, read_numeral, show_number
from grader.text import shorten
lazy from grader.labels import has_unknown, is_label, last_chain, unlabelled_sides

__all__ = [
    "EQUALS",
    "read_number",
    "read_percentage",
    "refuse_equation",
    "refuse_unequal",
    "restated",
    "show_number",
    "sides_of",
]

MAX_LENGTH = 1000
_MAX_BITS = 4000
_MAX_UNCERTAINTY = Fraction(1, 4)  # of the value; `3 ± 2` is more likely two roots
_DRIFT = Fraction(1, 100)  # what rounding on the way may do to a result

EQUALS = re.compile(r"[=≈≃≅≐~]++")
_ABOUT = re.compile(
    r"(?i)(?:about|approx(?:imately|\.)?|roughly|ca\.|kb\.?|körülbelül|около|примерно) +"
)
_ONE_NAME = re.compile(r"\w(?<!\d)(?:_\w+)? ?= ?")  # only for speed
_LEADING_WORDS = re.compile(r"\A(?:(?:[^\W\d_]{2,}+\.?|I) ++)++(?=\d)")  # it is about 59/3
_LIST_OF_RESULTS = re.compile(r"\d\s*(?:[,;\n]|\s(?:or|and|vagy|és|или|и)\s)\s*[^\W\d]")
_SCALED = rf"{DIGITS}(?: ?[eE][-+]?\d{{1,3}})?"
_UNCERTAIN = re.compile(
    rf"(\()? ?(?P<value>[-+]? ?{_SCALED}) ?(?P<sign>±|\+/-|\+ ?- |\+-|-/?\+) ?(?P<error>{_SCALED})"
    r" ?(?P<percent>%)? ?(?(1)\)(?P<scale> ?[eE][-+]?\d+| ?(?:[*×·xX]|\\times|\\cdot) ?10\D.*)?)"
)
_BRACKETED_ERROR = re.compile(r" ?\( ?((?:±|\+/?-)[^()]*+)\)\Z")
_TWO_SIDED_ERROR = re.compile(rf" ?(?:\^\{{\+|_\{{-)({DIGITS})\}} ?(?:_\{{-|\^\{{\+){DIGITS}\}}\Z")
_LAST_BRACKET = re.compile(r"(.*[^\s(])(\s*)[(\[](_++)[)\]]")
_RANGE = re.compile(rf"({DIGITS})-({DIGITS})")
_SIMPLE = re.compile(rf"[-+]?{_SCALED}(?:/\d+)?")
_SEVERAL = re.compile(rf"{_SIMPLE.pattern}(?:[,;] {_SIMPLE.pattern})+")
_PERCENTAGE = re.compile(rf"((?:[^%]*[=≈~] ?)?)(-?{DIGITS}(?: \d/\d)?) ?%\.?")
_GIVES_ANGLE = re.compile(r"a(?:rc)?(?:sin|cos|tan|tg|c?tg)|(?:sin|cos|tan|tg)(?:\^|⁻)")
_FUNCTION_NAME = re.compile(r"(?:log|lg)\d*\Z")


def read_number(raw: Any, whole: bool = False) -> Fraction:
    """With `whole`, the question wants an integer, so `5.000` may mean five thousand."""
    if isinstance(raw, str):
        number = _from_text(raw, whole)
    elif isinstance(raw, bool):
        raise Unreadable(Message("{value} is a truth value, not a number.", value=str(raw)))
    elif isinstance(raw, float):
        if not math.isfinite(raw):
            raise Unreadable(Message("{value} is not a finite number.", value=str(raw)))
        number = Fraction(repr(float(raw)))  # the digits as typed, not their binary neighbour
    elif isinstance(raw, int | Fraction):
        number = Fraction(raw)
    else:
        raise Unreadable(
            Message("A number is needed here, not a value of type {kind}.", kind=type(raw).__name__)
        )
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > _MAX_BITS:
        raise Unreadable(Message("The number has too many digits."))
    return number


def read_percentage(text: str) -> Fraction | None:
    """`37.5%` is 0.375, or else 37.5. None unless the text ends in a share of a whole."""
    if len(text) > MAX_LENGTH or not (found := _PERCENTAGE.fullmatch(without_markup(text))):
        return None
    percent = read_numeral(found[2])
    if abs(percent) > 100:
        return None
    return doubtful(read_number(f"{found[1]}{percent / 100}"), percent)


def sides_of(text: str) -> list[str]:
    """The last two sides of `M = 59/3 ≈ 20`, or the only one. `text` has no markup."""
    if re.search("[!<>]=", text):
        raise Ambiguous(
            Message("`{text}` does not give one definite value.", text=shorten(text, 60))
        )
    sides = split_outside_brackets(text, EQUALS, outline(text))
    return [_bare(side) for side in sides[-2:]]


def refuse_equation(working: str) -> None:
    """`2R = 4` does not say that the answer is 4. `working` is all before the last side."""
    if _ONE_NAME.fullmatch(working):
        return
    for side in unlabelled_sides(working):
        if has_unknown(_LEADING_WORDS.sub("", side)):
            raise Ambiguous(
                Message(
                    "`{text}` before `=` is more than a name, so staff must read the answer. "
                    "Give the result alone.",
                    text=shorten(side, 60),
                )
            )


def _bare(side: str) -> str:
    if about := _ABOUT.match(side):
        side = side[about.end() :]
    if side.count("$") > 1:
        side = side.replace("$", "")
    side = side.rstrip(";, ")
    return side if side.endswith("...") else side.removesuffix(".")


def _from_text(typed: str, whole: bool) -> Fraction:
    if len(typed) > MAX_LENGTH:
        raise Unreadable(
            Message("A number may be at most {limit} characters long.", limit=MAX_LENGTH)
        )
    if PLAIN_NUMBER.fullmatch(typed):
        return read_numeral(typed, whole)
    text = without_markup(typed)
    *working, last = sides_of(text)
    if working and _LIST_OF_RESULTS.search(outline(text[: text.rfind(last)])):
        raise Ambiguous(
            Message("`{text}` does not give one definite value.", text=shorten(text, 60))
        )
    if working and re.fullmatch(r"[^\W\deπ]", last):  # 5 = x
        text = text[: text.rfind(last)].rstrip("=≈≃≅≐~ ")
        *working, last = sides_of(text)
    number = _from_side(last, whole)
    if working:
        refuse_equation(before := text[: text.rfind(last)])
        _refuse_false_working(before, number, whole)
    earlier = _value_or_none(working[0]) if working else None
    return number if earlier is None else restated(earlier, number, whole)


def _refuse_false_working(working: str, number: Fraction, whole: bool) -> None:
    """`R = 5 = 4` gives two answers."""
    if _ONE_NAME.fullmatch(working):
        return
    values = []
    for side in last_chain(working):
        if not is_label(side) and (value := _value_or_none(_bare(side))) is not None:
            if _GIVES_ANGLE.search(side):
                value = doubtful(value, value * 180 / Fraction(math.pi))
            values.append(value)
    for first, last in pairwise([*values, number]):
        refuse_unequal(first, last, whole)


def refuse_unequal(first: Fraction, last: Fraction, whole: bool = False) -> None:
    """The two sides of `=` must agree in some reading, apart from rounding."""
    readings = ((one, second_reading(one) or one) for one in (first, last))
    if not any(_agree(one, other, whole) for one, other in product(*readings)):
        raise Ambiguous(
            Message(
                "The working sets {first} equal to {last}, so staff must read the answer. "
                "Give the result alone.",
                first=shorten(show_number(first), 30),
                last=shorten(show_number(last), 30),
            )
        )


def _agree(first: Fraction, last: Fraction, whole: bool) -> bool:
    gap = abs(first - last)
    if _is_rounding(last, first) or _is_rounding(first, last):
        return True
    if last.denominator == 1:
        digits = str(last.numerator)
        unit = 10 ** (len(digits) - len(digits.rstrip("0"))) if last else 1
        if gap * 2 < unit or (whole and gap < 1):  # 1234 ≈ 1200, and 19.2 ≈ 20 boxes
            return True
    return (first.denominator, last.denominator) != (1, 1) and gap <= _DRIFT * abs(first)


def _value_or_none(text: str) -> Fraction | None:
    if not re.search(r"[\dπ]|\bpi\b", text):  # a name, even `e`
        return None
    try:
        return read_numeral(text)
    except Unreadable:
        return None


def _is_rounding(short: Fraction, exact: Fraction) -> bool:
    """Whether `short` is `exact` to the decimals that it has."""
    unit = next((u for n in range(17) if short % (u := Fraction(1, 10**n)) == 0), 0)
    return abs(short - exact) * 2 <= unit and (short != 0 or exact == 0)


def restated(first: Fraction, last: Fraction, whole: bool = False) -> Fraction:
    """Of a value and its rounding the exact one counts, and otherwise the last."""
    if _is_rounding(last, first) and not (whole and last.denominator == 1):
        return doubtful(first, last)
    return doubtful(last, first)


def _from_side(text: str, whole: bool) -> Fraction:
    if "." in text and "/" not in text and _SEVERAL.fullmatch(text):
        raise Unreadable(Message("One number is needed here, not several."))
    text = _BRACKETED_ERROR.sub(r" \1", _TWO_SIDED_ERROR.sub(r" ± \1", text))
    if uncertain := _UNCERTAIN.fullmatch(text):
        return _central_value(uncertain)
    if re.search(r"[±∓]|\+/-|(?:\A|\d) ?(?:\+-|-\+) ?[.\d]", text):
        raise Ambiguous(
            Message("`{text}` does not give one definite value.", text=shorten(text, 60))
        )
    if (ends := _RANGE.fullmatch(text)) and read_numeral(ends[1]) < read_numeral(ends[2]):
        raise Ambiguous(
            Message(
                "`{text}` may be a range or a difference. Give one number.", text=shorten(text, 60)
            )
        )
    if bracket := _LAST_BRACKET.fullmatch(outline(text)):
        before, inside = text[: bracket.end(1)], text[slice(*bracket.span(3))]
        number = _with_second_form(before, inside, bool(bracket[2]), whole)
        if number is not None:
            return number
    return read_numeral(text, whole)


def _central_value(found: re.Match[str]) -> Fraction:
    value, error = read_numeral(found["value"]), read_numeral(found["error"])
    error *= abs(value) / 100 if found["percent"] else 1
    if error > _MAX_UNCERTAINTY * abs(value):
        raise Ambiguous(
            Message("`{text}` does not give one definite value.", text=shorten(found[0], 60))
        )
    scale = read_numeral("1" + found["scale"]) if found["scale"] else 1
    could_be_sum = found["sign"] not in ("±", "+/-")
    return doubtful(value * scale, (value - error if could_be_sum else value) * scale)


def _with_second_form(before: str, inside: str, is_spaced: bool, whole: bool) -> Fraction | None:
    """`1/3 (0.33)`. None if the bracket is a factor, an argument or a period."""
    if _FUNCTION_NAME.search(before) or before.endswith((".", ",")):
        return None
    *sign, remark = sides_of(inside)
    if (first := _value_or_none(before)) is None:
        return None
    is_percent = remark.endswith("%")
    if (second := _value_or_none(remark.removesuffix("%").strip())) is None:
        return None
    second /= 100 if is_percent else 1
    is_remark = bool(sign) or is_percent or remark != inside.strip()
    may_be_factor = not is_remark and (before == remark or not is_spaced) and "." not in remark
    if not may_be_factor and _is_rounding(second, first):
        return restated(first, second, whole)
    if not may_be_factor and _is_rounding(first, second):
        return restated(second, first, whole)
    is_lone_number = _SIMPLE.fullmatch(remark) and (is_spaced or _SIMPLE.fullmatch(before))
    if is_remark or is_lone_number:
        raise Ambiguous(
            Message(
                "In `{before} ({inside})` the bracket may hold a factor, an uncertainty, "
                "repeating digits or another answer. Give one number.",
                before=shorten(before, 30),
                inside=shorten(inside, 30),
            )
        )
    return None
