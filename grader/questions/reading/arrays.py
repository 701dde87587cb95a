"""An array of exact numbers, from Python data or from typed text."""

import math
import re
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.numbers import PLAIN_NUMBER, read_number, without_lead_in
from grader.questions.reading.trees import MAX_DEPTH, unfold_block_list
from grader.text import shorten

MAX_SIZE = 100_000

Array = NDArray[Any]  # of Fractions
Shape = tuple[int, ...]

_WRAPPER = re.compile(r"(?s)(?:np\.|numpy\.)?(?:array|matrix)\((.*)\)")
_LATEX = {r"\\begin\{\w*matrix\}": "[", r"\\end\{\w*matrix\}": "]", r"\\\\": ";", "&": ", "}
_ROWS = re.compile(r"\s*;\s*|(?<![,\s])\s*\n\s*")
_AND = r"\s+(?:and|és|и)\s+"
_COMMAS = re.compile(rf",|{_AND}")
_COMMAS_BETWEEN_NUMBERS = re.compile(rf"(?<!\d),|,(?!\d)|{_AND}")
_SPACES = re.compile(r"\s+")
_DIGIT_COMMA = re.compile(r"(?<!\d)\d++,\d+")
# `a =`, and the working after it: `a = 20/50 =`.
_LABEL = re.compile(r"(?<![\w.])[^\W\d]\w*+ ?=(?>(?:(?>(?:(?![\d)] [^\W\d])[^=,;\n\[\]])*)=)*)")
_TRANSPOSED = re.compile(r"(?<=[\])]) ?(?:\^\{?(?:T|\\top)\}?|\.T|ᵀ|T|')\Z")


def fit(array: Array, shape: Shape) -> Array | None:
    """Give the array this shape, if it differs only as a flat list does from a row or column."""
    is_vector = max(shape, default=1) == math.prod(shape) == max(array.shape, default=1)
    is_flat = min(array.ndim, len(shape)) <= 1
    if array.shape == shape or (is_vector and is_flat and array.size == math.prod(shape)):
        return array.reshape(shape)
    return None


def read_array(raw: Any, shape: Shape | None) -> Array:
    """`shape` is public, so it may settle what a comma means; the key's values never do."""
    raw = unfold_block_list(raw)
    if not isinstance(raw, str):
        return _to_array(_from_data(raw, 0))
    text = _plain(_bounded(raw))
    if transposed := _TRANSPOSED.search(text):
        return _read_text(_plain(text[: transposed.start()]), shape and shape[::-1]).T
    return _read_text(text, shape)


def _read_text(text: str, shape: Shape | None) -> Array:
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
            f"`{shorten(text, 60)}` is ambiguous: its commas could be decimal marks, or could "
            "separate the numbers. Use decimal points."
        )
    return first


def _bounded(text: str) -> str:
    if len(text) > MAX_SIZE:
        raise Unreadable(f"An array may be at most {MAX_SIZE:,} characters long.")
    return text


def _plain(text: str) -> str:
    text = _SPACES.sub(lambda gap: "\n" if "\n" in gap[0] else " ", text)
    if text.count("=") > 1:  # `a = 1, b = 2`
        text = _LABEL.sub("", text)
    text = without_lead_in(text)
    for pattern, plain in _LATEX.items():
        text = re.sub(pattern, plain, text)
    return wrapped[1] if (wrapped := _WRAPPER.fullmatch(text)) else text


def _from_data(raw: Any, depth: int) -> Any:
    if isinstance(raw, np.ndarray) and raw.size <= MAX_SIZE:
        raw = raw.tolist()
    if isinstance(raw, np.ndarray) or (isinstance(raw, list | tuple) and len(raw) > MAX_SIZE):
        raise Unreadable(f"An array may have at most {MAX_SIZE:,} numbers.")
    if isinstance(raw, list | tuple) and depth < MAX_DEPTH:
        return [_from_data(item, depth + 1) for item in raw]
    if isinstance(raw, str) and re.search(r"[\[;]|, |^\(.*,", raw):
        return _from_text(_plain(_bounded(raw)), _COMMAS, depth)
    return read_number(raw)


def _from_text(text: str, commas: re.Pattern[str], depth: int) -> Any:
    if depth > 3 * MAX_DEPTH:
        raise Unreadable("The array has too many nested brackets.")
    text = text.strip()
    if PLAIN_NUMBER.fullmatch(text):
        return read_number(text)
    outline = _outline(text)
    if re.fullmatch(r"[\[({]_*[\])}]", outline):
        inside = _from_text(text[1:-1], commas, depth + 1) if text[1:-1].strip() else []
        is_one_item = (
            isinstance(inside, Fraction)
            or _outline(text[1:-1].strip()).count("_") == len(text[1:-1].strip()) - 2
        )
        return [inside] if is_one_item and text[0] == "[" else inside
    for separator in (_ROWS, commas, _SPACES):
        cuts = [0, *(i for found in separator.finditer(outline) for i in found.span()), len(text)]
        pieces = [text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True)]
        if separator is _SPACES and not all(map(_stands_alone, pieces)):
            break
        if len(pieces) > 1:
            kept = pieces if pieces[-1] else pieces[:-1]
            return [_from_text(piece, commas, depth + 1) for piece in kept]
    return read_number(text)


def _stands_alone(piece: str) -> bool:
    """Spaces separate `1 -2`, but not `1 - 2` or `5 000`."""
    return bool(re.fullmatch(r"(?s)[\[(].*[\])]|(?!0\d\d$)[-+]?[\d.][\d.,/eE+-]*", piece))


def _outline(text: str) -> str:
    """The text with all that is inside brackets blanked out."""
    depth, outline = 0, []
    for character in text:
        depth -= character in ")]}"
        outline.append("_" if depth > 0 else character)
        depth += character in "([{"
        if depth < 0 or depth > MAX_DEPTH:
            break
    if depth:
        raise Unreadable(f"The brackets of `{shorten(text, 60)}` do not match or nest too deeply.")
    return "".join(outline)


def _to_array(nested: Any) -> Array:
    try:
        array = np.array(nested, dtype=object)
    except ValueError:
        raise Unreadable("The array has too many dimensions.") from None
    if array.ndim > MAX_DEPTH or not all(isinstance(entry, Fraction) for entry in array.flat):
        raise Unreadable("The rows of the array differ in length.")
    return array
