"""An array of exact numbers, from Python data or from typed text."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import batched
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.messages import Message
from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.doubts import doubtful
from grader.questions.reading.markup import outline, split_outside_brackets, without_markup
from grader.questions.reading.numbers import (
    EQUALS,
    read_number,
    refuse_equation,
    refuse_unequal,
    restated,
    sides_of,
)
from grader.questions.reading.numerals import DIGITS, PLAIN_NUMBER
from grader.questions.reading.trees import MAX_DEPTH, unfold_block_list
from grader.text import shorten
lazy from grader.questions.reading.entry_labels import (
    labels_in,
    order_in_prompt,
    refuse_unordered,
    unknown_order,
    usual_order,
)

MAX_SIZE = 100_000

Array = NDArray[Any]  # of Fractions
Shape = tuple[int, ...]

_WRAPPER = re.compile(
    r"(?s)(?:np\.|numpy\.|torch\.)?(?:array|[mM]atrix|tensor)\((.*?)(?:, ?dtype ?=[\w. ]+)?\)"
)
_LATEX = {
    r"\A\\[dt]?binom\{([^{}]*)\}\{([^{}]*)\}\Z": r"[\1; \2]",  # a column of two
    r"(?:[\[(] ?)?\\begin\{(?:matrix\}|array\}\{[lcr| ]*\})": "[",
    r"\\end\{(?:matrix|array)\}(?: ?[\])])?": "]",
    r"\\begin\{\w*matrix\}|\\langle|⟨|\A<(?=.*>\Z)": "[",
    r"\\end\{\w*matrix\}|\\rangle|⟩|(?<=\d)>\Z": "]",
    r"\\\\": ";",
    "&": ", ",
}
_ROWS = re.compile(r"\s*;\s*|(?<![,\s])\s*\n\s*")
_AND = r"\s+(?:and|or|és|vagy|и|или)\s+"
_COMMAS = re.compile(rf",|{_AND}")
_COMMAS_BETWEEN_NUMBERS = re.compile(rf"(?<!\d),|,(?!\d)|{_AND}")
_SPACES = re.compile(r"\s+")
_SPACINGS = [
    (re.compile(r"(?<=\d) (?=\d{3}\b)|(?<=[.,]\d{3}) (?=\d\d?\b(?![./]))"), ""),  # 78.539 816
    (re.compile(r"(?<=\d) (\d\d?)/(\d\d?)\b"), r"\\frac{\1}{\2}"),  # 1 1/2
    (re.compile(r"(?<=[\w)}]) (?=-?[\w(\\√])(?!(?:and|or|és|vagy|и|или) )"), ", "),  # pi/2 pi
]
_DIGIT_COMMA = re.compile(r"(?<!\d)\d++,\d+")
_BEFORE_LABEL = re.compile(r"(?<=[\d)\]]) (?=[^\W\d]\w*+ ?=)")  # a = 1 b = 2
_BETWEEN_ITEMS = re.compile(rf"(?<!\d),|,(?!\d)|[;\n]|{_AND}")
_ITEM = re.compile(r"(?s)[\[(].*[\])]|(?!0\d\d$)[-+]?[\d.][\d.,/eE+-]*(?<![eE+-])")
_NAMES = re.compile(r"[\[(](?:[^\W\d]\w*+[,;]? ?)++[\])]")
_SECOND_FORM = re.compile(r"[\[(]_*[\])] \(_*\)")
_MEMBER_OF = re.compile(r"\A(\w+) ?(?:∈|\\in\b) ?(?=\{)")
_BOTH_SIGNS = re.compile(
    r"(\A[\[{(]?|[,;] )(?:\w+(?:,2|_\{1, ?2\})? ?= ?)?(?:±|\+/?-) ?"
    r"((?:[^-+±,;=\s()\[\]{}]|(?<=\d),(?=\d+\Z)|\([^()]*+\)|\{[^{}]*+\})++)(?=[,;] |[\]})]?\Z)"
)
_INVERSE = re.compile(r"\A(\w+)(?:\^[({]?-1[)}]?|⁻¹)")  # it names a matrix
_TRANSPOSED = re.compile(r"(?<=[\])]) ?(?:\^\{?(?:T|\\top)\}?|\.T|ᵀ|T|')\Z")


def fit(array: Array, shape: Shape) -> Array | None:
    """Give the array this shape, if it differs only as a flat list does from a row or column."""
    is_vector = max(shape, default=1) == math.prod(shape) == max(array.shape, default=1)
    is_flat = min(array.ndim, len(shape)) <= 1
    if array.shape == shape or (is_vector and is_flat and array.size == math.prod(shape)):
        return array.reshape(shape)
    return None


def read_array(raw: Any, shape: Shape | None, any_order: bool = False, prompt: str = "") -> Array:
    """`shape` is public, so it may settle what a comma means; the key's values never do."""
    raw = unfold_block_list(raw)
    if not isinstance(raw, str):
        return _to_array(_from_data(raw, 0))
    text = _plain(_bounded(raw))
    if any_order:
        text = _BOTH_SIGNS.sub(
            r"\1\2; -\2" if ";" in text else r"\1\2, -\2", _MEMBER_OF.sub(r"\1 = ", text)
        )
    array = _read_chain(text, shape)
    if not EQUALS.search(text) or not array.ndim:
        return array
    labels = labels_in(text)
    if array.ndim == 2 and len(labels) == array.size > len(array):
        for row in batched(labels, array.shape[1], strict=True):
            refuse_unordered(list(row))
    elif len(labels) > 1 and not any_order:
        return _in_order(array, labels, prompt)
    return array


def _in_order(array: Array, labels: list[str], prompt: str) -> Array:
    if len(labels) != len(array):
        refuse_unordered(labels)
        return array
    if order := order_in_prompt(labels, prompt):
        return array[order]
    if not (order := usual_order(labels)):
        raise unknown_order(labels)
    # A question may also count down, as with the coefficients a2, a1, a0.
    either = map(doubtful, array[order].flat, array.flat, strict=True)
    return _to_array(list(either)).reshape(array.shape)


def _read_chain(text: str, shape: Shape | None) -> Array:
    *working, last = _forms_of(text)
    array = _read_form(last, shape)
    if working and not _NAMES.fullmatch(working[0]):
        refuse_equation(_INVERSE.sub(r"\1", text[: text.rfind(last)]))
    if not working or not re.search(r"\d", working[0]):
        return array
    earlier = None
    with suppress(Unreadable):  # a name, or a product of matrices
        earlier = fit(_read_form(working[0], shape), array.shape)
    if earlier is None:
        if shape is not None and array.size < math.prod(shape) and last[:1] not in "[(":
            raise Ambiguous(
                Message(
                    "Staff must read `{text}`. Give one list of numbers.", text=shorten(text, 60)
                )
            )
        return array
    for first, second in zip(earlier.flat, array.flat, strict=True):
        refuse_unequal(first, second)
    return _to_array(list(map(restated, earlier.flat, array.flat, strict=False))).reshape(
        array.shape
    )


def _forms_of(text: str) -> list[str]:
    """The whole array, after the form that it restates. A sign may also belong to one entry."""
    outlined = _outline(text)
    if _SECOND_FORM.fullmatch(outlined) and text[(cut := outlined.index(" ")) + 2] in "[≈=":
        return [text[:cut], sides_of(text[cut + 2 : -1])[-1]]
    items = [item for item in _BETWEEN_ITEMS.split(outlined) if item.strip()]
    if len(items) > 1 and all(EQUALS.search(item.lstrip(" =≈")) for item in items):
        return [text]
    sides = sides_of(text)
    counts = [len(_BETWEEN_ITEMS.split(outline(side))) for side in sides]
    is_of_one_entry = counts[0] > counts[-1] and re.match(r"[-+.\d]", text)  # 0.5, 1/3 ≈ 0.33
    return [text] if is_of_one_entry else sides


def _read_form(text: str, shape: Shape | None) -> Array:
    if transposed := _TRANSPOSED.search(text):
        return _read_text(_unwrapped(text[: transposed.start()]), shape and shape[::-1]).T
    array = _read_text(_unwrapped(text), shape)
    if shape is not None and fit(array, shape) is None and re.search(r"±|\+/?-", text):
        raise Ambiguous(
            Message(
                "In `{text}`, ± may stand for two values. Write each out.", text=shorten(text, 60)
            )
        )
    is_product = array.size == 1 and re.search(r"[×*|]|\\times", text)  # 32 × 10
    if is_product and shape and 1 < math.prod(shape) == len(re.findall(DIGITS, text)):
        raise Ambiguous(
            Message("Staff must read `{text}`. Give one list of numbers.", text=shorten(text, 60))
        )
    return array


def _unwrapped(text: str) -> str:
    return wrapped[1] if (wrapped := _WRAPPER.fullmatch(text)) else text


def _read_text(text: str, shape: Shape | None) -> Array:
    """The shape also settles what a space means."""
    spellings = dict.fromkeys([text, *(pattern.sub(meant, text) for pattern, meant in _SPACINGS)])
    if shape is None or len(spellings) == 1:
        return _read_commas(text, shape)
    for spelling in spellings:
        with suppress(Unreadable):
            if fit(array := _read_commas(spelling, shape), shape) is not None:
                return array
    return _read_commas(text, shape)


def _read_commas(text: str, shape: Shape | None) -> Array:
    commas = len(_DIGIT_COMMA.findall(text))
    if shape is None or not commas:
        return _to_array(_from_text(text, _COMMAS, 0))
    readings: list[Array | Unreadable] = []
    for separator in (_COMMAS, _COMMAS_BETWEEN_NUMBERS):
        try:
            readings.append(array := _to_array(_from_text(text, separator, 0)))
        except Unreadable as error:
            readings.append(error)
        else:
            if fit(array, shape) is not None:
                return array
    if isinstance(first := readings[0], Unreadable):
        raise first
    if first.size - commas <= math.prod(shape) < first.size:
        raise Ambiguous(
            Message(
                "`{text}` is ambiguous: its commas could be decimal marks, or could separate the "
                "numbers. Use decimal points.",
                text=shorten(text, 60),
            )
        )
    return first


def _bounded(text: str) -> str:
    if len(text) > MAX_SIZE:
        raise Unreadable(
            Message("An array may be at most {limit} characters long.", limit=MAX_SIZE)
        )
    return text


def _plain(text: str) -> str:
    text = _SPACES.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
    text = re.sub(r"(?<=\d),\\!(?=\d{3}\b)", "", without_markup(text))
    text = _BEFORE_LABEL.sub(", ", re.sub(r"(?<=\d),(?=[^\W\d])", ", ", text))
    for pattern, plain in _LATEX.items():
        text = re.sub(pattern, plain, text)
    return text


def _from_data(raw: Any, depth: int) -> Any:
    if isinstance(raw, np.ndarray) and raw.size <= MAX_SIZE:
        raw = raw.tolist()
    if isinstance(raw, np.ndarray) or (isinstance(raw, list | tuple) and len(raw) > MAX_SIZE):
        raise Unreadable(Message("An array may have at most {limit} numbers.", limit=MAX_SIZE))
    if isinstance(raw, list | tuple) and depth < MAX_DEPTH:
        return [_from_data(item, depth + 1) for item in raw]
    if isinstance(raw, str) and re.search(r"[\[;]|, |^\(.*,", raw):
        return _from_text(_unwrapped(_plain(_bounded(raw))), _COMMAS, depth)
    return read_number(raw)


def _from_text(text: str, commas: re.Pattern[str], depth: int) -> Any:
    if depth > 3 * MAX_DEPTH:
        raise Unreadable(Message("The array has too many nested brackets."))
    text = text.strip()
    if PLAIN_NUMBER.fullmatch(text):
        return read_number(text)
    outlined = _outline(text)
    if re.fullmatch(r"[\[({]_*[\])}]", outlined):
        _refuse_unlike_brackets(text)
        inside = _from_text(text[1:-1], commas, depth + 1) if text[1:-1].strip() else []
        is_one_item = (
            isinstance(inside, Fraction)
            or _outline(text[1:-1].strip()).count("_") == len(text[1:-1].strip()) - 2
        )
        return [inside] if is_one_item and text[0] == "[" else inside
    for separator in (_ROWS, commas, _SPACES):
        pieces = split_outside_brackets(text, separator, outlined)
        if separator is _SPACES and not _stand_alone(pieces):
            break
        if len(pieces) > 1:
            kept = pieces if pieces[-1] else pieces[:-1]
            return [_from_text(piece, commas, depth + 1) for piece in kept]
    if EQUALS.search(outlined) and re.match(r"[\[(].*[,; ]", row := sides_of(text)[-1]):
        return _from_text(row, commas, depth + 1)
    return read_number(text)


def _stand_alone(pieces: list[str]) -> bool:
    """Spaces separate `1 -2`, but not `1 - 2`, `5 000`, `1.5e 3` or `1/3 (0.33)`."""
    if len(pieces) == 2 and pieces[1].startswith("(") and not pieces[0].startswith(("(", "[")):
        return False
    return all(_ITEM.fullmatch(piece) for piece in pieces)


def _refuse_unlike_brackets(text: str) -> None:
    if text[0] + text[-1] in ("[]", "()", "{}"):
        return
    if text[0] + text[-1] in ("[)", "(]") and len(re.split(r"[,;]", text)) == 2:
        raise Unreadable(
            Message("`{text}` is an interval, but an array is needed.", text=shorten(text, 60))
        )
    raise Ambiguous(
        Message(
            "`{text}` opens with one kind of bracket and closes with another.",
            text=shorten(text, 60),
        )
    )


def _outline(text: str) -> str:
    depth = 0
    for bracket in re.findall(r"[][(){}]", text):
        depth += 1 if bracket in "([{" else -1
        if depth < 0 or depth > MAX_DEPTH:
            break
    if depth:
        raise Unreadable(
            Message(
                "The brackets of `{text}` do not match or nest too deeply.", text=shorten(text, 60)
            )
        )
    return outline(text)


def _to_array(nested: Any) -> Array:
    try:
        array = np.array(nested, dtype=object)
    except ValueError:
        raise Unreadable(Message("The array has too many dimensions.")) from None
    if array.ndim > MAX_DEPTH or not all(isinstance(entry, Fraction) for entry in array.flat):
        raise Unreadable(Message("The rows of the array differ in length."))
    return array
