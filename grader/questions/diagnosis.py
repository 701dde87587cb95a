"""How typed numbers stand to their key: a recognised slip, or else what is sure anyway."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from grader.messages import Message, Words, plural, sentences
from grader.questions.base import Diagnosis
from grader.questions.reading.arrays import Array
from grader.questions.slip_wording import WORDING
from grader.questions.slips import Slip, count_wrong, find_slip
from grader.text import shorten

_MAX_NAMED = 6  # places of wrong entries
_SMALLEST_SHARE = Fraction(1, 100)  # a smaller key is more likely a quantity in large units
# With no evidence for one cause, none is suggested.
_RECHECK = Message("Check that your method gives what is asked for, and then each step.")


type Retrace = Callable[[Any], Words]  # finds an answer's cause in the reference's calculation


def diagnose_number(answer: Fraction, key: Fraction, retrace: Retrace | None = None) -> Diagnosis:
    slip = find_slip([(answer, key)], typed=True)
    if slip and slip.id == "off_by_one" and key <= 0:  # no count
        slip = None
    found = _with_slip(slip, _by_size(answer, key))
    if _is_settled(slip):
        return found
    if cause := retrace and retrace(answer):
        return Diagnosis(found.finding, cause)
    if _has_exchanged_digits(answer, key):
        return Diagnosis(Message("It would be right with two neighbouring digits exchanged."))
    return found


def diagnose_entries(
    answer: Array, key: Array, wrong: NDArray[np.bool_], retrace: Retrace | None = None
) -> Diagnosis:
    """For arrays of one shape. `wrong` marks the entries that are not accepted."""
    if answer.size == 1:
        return diagnose_number(answer.item(), key.item(), retrace and (lambda _: retrace(answer)))
    slip = find_slip([(answer, key)], typed=True)
    if _is_settled(slip):
        return _with_slip(slip, Diagnosis())
    cause = retrace(answer) if retrace else ""
    if wrong.all():
        found = _all_wrong(answer, key)
    else:
        found = Diagnosis(sentences(count_wrong(int(wrong.sum()), wrong.size), wrong_places(wrong)))
        # A finding about "the result" would be false of the others, so only its advice is given.
        slip = slip or find_slip([(answer[wrong], key[wrong])], typed=True)
    if slip and slip.id not in ("close", "factor"):  # these two fit too many causes
        cause = cause or WORDING[slip.id][1]
    return Diagnosis(found.finding, cause or found.advice)


def diagnose_shape(answer: Array, key: Array) -> Diagnosis:
    if answer.ndim > 1 and answer.size != key.size:  # the slips would call a row an entry
        return Diagnosis()
    return _with_slip(find_slip([(answer, key)], typed=True), Diagnosis())


def diagnose_set(
    strays: list[Array], missing: list[Array], show: Callable[[Array], str]
) -> Diagnosis:
    """For entries in any order. `strays` are those of the answer that have no twin in the key."""
    finding = sentences(
        plural(
            "{n} of your entries does not belong: {entries}.",
            "{n} of your entries do not belong: {entries}.",
            len(strays),
            entries=_listed([shorten(show(one), 60) for one in strays]),
        )
        if strays
        else "",
        plural("{n} right entry is missing.", "{n} right entries are missing.", len(missing))
        if missing
        else "",
    )
    # Both are sorted, and a sign or a reciprocal turns the order round.
    given, wanted = ([one.tolist() for one in side] for side in (strays, missing))
    slips = (find_slip([(order, wanted)], typed=True) for order in (given, given[::-1]))
    found = {slip.id for slip in slips if slip and len(strays) == len(missing)}
    return Diagnosis(finding, next((WORDING[name][1] for name in WORDING if name in found), ""))


def _is_settled(slip: Slip | None) -> bool:
    """That an answer is close is sure, but says nothing of the cause."""
    return slip is not None and slip.is_sure and slip.id != "close"


def _has_exchanged_digits(answer: Fraction, key: Fraction) -> bool:
    scale = next((10**n for n in range(7) if 10**n % answer.denominator == 0), 0)
    if not 100 <= abs(answer * scale) < 10**15 or not 0.1 < key / answer < 10:
        return False
    given, right = (str(round(one * scale)) for one in (answer, key))
    swaps = (given[:at] + given[at : at + 2][::-1] + given[at + 2 :] for at in range(len(given)))
    return given != right and right in swaps


def _with_slip(slip: Slip | None, otherwise: Diagnosis) -> Diagnosis:
    if slip is None:
        return otherwise
    finding, advice = WORDING[slip.id]
    return Diagnosis(finding if slip.is_sure else otherwise.finding, advice)


def _by_size(answer: Fraction, key: Fraction) -> Diagnosis:
    if key and abs(answer / key + 1) < Fraction(1, 1000):
        return Diagnosis(*WORDING["sign"])
    if answer * key < 0:
        return Diagnosis(Message("The sign is wrong, and so is the size."), _RECHECK)
    if _SMALLEST_SHARE < key < 1 < answer <= 100:
        return Diagnosis(
            Message("The right value lies between 0 and 1."),
            Message("Check whether a share is asked for, and what it is a share of."),
        )
    finding: Words = Message("It is too large.") if answer > key else Message("It is too small.")
    if not answer or not key:
        return Diagnosis(finding, _RECHECK)
    ratio = answer / key
    if key < 0:  # -8 is larger than -5 to some readers, and smaller to others
        finding = (
            Message("It is too far from zero.") if ratio > 1 else Message("It is too near to zero.")
        )
    if max(ratio, 1 / ratio) > 10:
        return Diagnosis(
            sentences(finding, Message("It is off by more than a factor of ten.")),
            Message("Check the units, the exponents, and whether to multiply or to divide."),
        )
    if abs(ratio - 1) < Fraction(1, 10):
        finding = sentences(finding, Message("It is off by less than 10%."))
    return Diagnosis(finding, _RECHECK)


def _all_wrong(answer: Array, key: Array) -> Diagnosis:
    if answer.size == 2:
        (a, b), (low, high) = answer.flat, key.flat
        gap = abs(b - a) - abs(high - low)
        if abs(a + b - low - high) * 20 < abs(gap):
            return Diagnosis(
                Message("The midpoint of the two numbers is right, but they are too far apart.")
                if gap > 0
                else Message("The midpoint of the two numbers is right, but they are too close."),
                Message("Check the amount that you add and subtract."),
            )
    sizes = [sorted(map(abs, one.flat)) for one in (answer, key)]
    if all(abs(a - b) * 1000 <= b for a, b in zip(*sizes, strict=True)):
        return Diagnosis(
            Message("The right numbers occur, but in other places or with other signs.")
        )
    return Diagnosis(direction(answer, key), _RECHECK)


def direction(answer: Array, key: Array) -> Words:
    """For entries that all differ."""
    if (larger := answer > key).all():
        return Message("Every entry is too large.")
    if not larger.any():
        return Message("Every entry is too small.")
    return Message("Some entries are too large, and all the others too small.")


def wrong_places(wrong: NDArray[np.bool_]) -> Words:
    """Counted from 1, as on paper."""
    if wrong.all() or (wrong := wrong.squeeze()).ndim > 2:
        return ""
    places = np.argwhere(wrong) + 1
    if wrong.ndim == 1:
        return Message("Positions, counted from 1: {places}.", places=_listed(places[:, 0]))
    if len(places) == 1:
        return Message(
            "It is in row {row}, column {column}, counted from 1.",
            row=int(places[0, 0]),
            column=int(places[0, 1]),
        )
    if len(places) <= _MAX_NAMED:
        cells = [f"({row}, {column})" for row, column in places]
        return Message("As (row, column), counted from 1: {places}.", places=_listed(cells))
    rows, columns = (_listed(np.unique(places[:, axis])) for axis in (0, 1))
    return Message("Rows: {rows}; columns: {columns}, counted from 1.", rows=rows, columns=columns)


def _listed(items: Sequence[object] | Array) -> str:
    return ", ".join(map(str, items[:_MAX_NAMED])) + (", …" if len(items) > _MAX_NAMED else "")
