"""One number, exactly, from a Python value or from typed text."""

import math
import re
from fractions import Fraction
from typing import Any

from grader.questions.base import Ambiguous, Unreadable
from grader.text import PLAIN_PUNCTUATION, shorten

MAX_LENGTH = 1000
_MAX_BITS = 4000

PLAIN_NUMBER = re.compile(r"[-+]?(?:\d++\.?\d*+|\.\d++)(?:[eE][-+]?\d{1,3})?", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(?:[eE][-+]?\d{1,3})?", re.ASCII)
_PLAIN_FRACTION = re.compile(r"[-+]?\d++/[1-9]\d*+", re.ASCII)
_ONE_GROUP = re.compile(r"[-+]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)
_GROUPED = re.compile(
    r"([-+]?[1-9]\d{0,2}([ _',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?", re.ASCII
)
_LEAD_IN = re.compile(r"(?s)^.*(?:[=≈≃~]|\\approx)")
_ABOUT = re.compile(
    r"(?i)(?:about|approx(?:imately|\.)?|roughly|ca\.|kb\.?|körülbelül|около|примерно) +"
)
_EMPHASIS = re.compile(r"""(?s)(\*\*|["'`])(.+)\1""")
# A unit or a remark may change what the number means, as in `2 thousand` or `20 (or 21)`.
_REMARK = re.compile(r"[%°≥≤<>#]|//")
_TIMES_TEN = re.compile(r"(?<=\d) ?[xXх] ?(?=10\D)")
_WORD = re.compile(r"[^\W\d_eE]")
_LIST_OF_RESULTS = re.compile(r"\d\s*(?:[,;\n]|\s(?:or|and|vagy|és|или|и)\s)\s*[^\W\d]")


def without_lead_in(text: str) -> str:
    """Drop `M =`, `≈` and their like from before an answer, and a full stop after it."""
    text = text.translate(PLAIN_PUNCTUATION).replace("{,}", ",").strip().strip("$").strip()
    if emphasised := _EMPHASIS.fullmatch(text):
        text = text if emphasised[1] in emphasised[2] else emphasised[2]
    if lead_in := _LEAD_IN.match(text):
        if (
            lead_in[0].endswith("(=")
            or _LIST_OF_RESULTS.search(lead_in[0])
            or re.search("[!<>]=$", lead_in[0])
        ):
            raise Ambiguous(f"`{shorten(text, 60)}` does not give one definite value.")
        text = text[lead_in.end() :]
    text = text.strip(" \n$")
    if about := _ABOUT.match(text):
        text = text[about.end() :]
    return text.removesuffix("...").rstrip(";,…").removesuffix(".")


def read_number(raw: Any, whole: bool = False) -> Fraction:
    """With `whole`, the question wants an integer, so `5.000` may mean five thousand."""
    if isinstance(raw, str):
        number = _from_text(raw, whole)
    elif isinstance(raw, bool):
        raise Unreadable(f"{raw} is a truth value, not a number.")
    elif isinstance(raw, float):
        if not math.isfinite(raw):
            raise Unreadable(f"{raw} is not a finite number.")
        number = Fraction(repr(float(raw)))  # the digits as typed, not their binary neighbour
    elif isinstance(raw, int | Fraction):
        number = Fraction(raw)
    else:
        raise Unreadable(f"A number is needed here, not a value of type {type(raw).__name__}.")
    if max(number.numerator.bit_length(), number.denominator.bit_length()) > _MAX_BITS:
        raise Unreadable("The number has too many digits.")
    return number


def _from_text(typed: str, whole: bool) -> Fraction:
    if len(typed) > MAX_LENGTH:
        raise Unreadable(f"A number may be at most {MAX_LENGTH:,} characters long.")
    text = without_lead_in(typed)
    if (group := _ONE_GROUP.fullmatch(text)) and (group[1] == "," or whole):
        decimal, thousands = text.replace(",", "."), text.replace(group[1], "")
        raise Ambiguous(
            f"`{text}` is ambiguous: it could mean {show_number(Fraction(decimal))} or {thousands}."
        )
    if any(form.fullmatch(text) for form in (PLAIN_NUMBER, _DECIMAL_COMMA, _PLAIN_FRACTION)):
        return Fraction(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        return Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    from grader.algebra import AlgebraError, AmbiguousError, constant_value
    from grader.algebra.errors import UnknownNameError

    try:
        return constant_value(_TIMES_TEN.sub("*", text))
    except AmbiguousError as error:
        raise Ambiguous(str(error)) from None
    except AlgebraError as error:
        has_words = isinstance(error, UnknownNameError) and _WORD.search(text)
        if re.search(r"(?<!\w)\d", text) and (has_words or _REMARK.search(text)):
            raise Ambiguous(
                f"`{shorten(typed.strip(), 60)}` has more than a number in it, so staff "
                "must read it. Give the number alone, and put remarks after ` #`."
            ) from None
        raise Unreadable(f"`{shorten(typed.strip(), 60)}` is not a number. {error}") from None


def show_number(number: Fraction) -> str:
    if number.denominator == 1:
        return str(number.numerator)
    return repr(float(number)) if 1e-300 < abs(number) < 1e300 else str(number)
