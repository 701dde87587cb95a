"""How typed numbers stand to their key: a recognised slip, or else what is sure anyway."""

from collections.abc import Callable, Sequence
from fractions import Fraction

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


def diagnose_number(answer: Fraction, key: Fraction) -> Diagnosis:
    slip = find_slip([(answer, key)], typed=True)
    if slip and slip.id == "off_by_one" and key <= 0:  # no count
        slip = None
    return _with_slip(slip, _by_size(answer, key))


def diagnose_entries(answer: Array, key: Array, wrong: NDArray[np.bool_]) -> Diagnosis:
    """For arrays of one shape. `wrong` marks the entries that are not accepted."""
    if answer.size == 1:
        return diagnose_number(answer.item(), key.item())
    where = sentences(count_wrong(int(wrong.sum()), wrong.size), _places(wrong))
    if slip := find_slip([(answer, key)], typed=True):
        return _with_slip(slip, Diagnosis(where))
    if wrong.all():
        return _all_wrong(answer, key)
    # A finding about "the result" would be false of the other entries, so only its advice is given.
    slip = find_slip([(answer[wrong], key[wrong])], typed=True)
    advice = Message("Work these out again in the way that gave the others.")
    return Diagnosis(where, WORDING[slip.id][1] if slip else advice)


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


def _with_slip(slip: Slip | None, otherwise: Diagnosis) -> Diagnosis:
    if slip is None:
        return otherwise
    finding, advice = WORDING[slip.id]
    return Diagnosis(finding if slip.is_sure else otherwise.finding, advice)


def _by_size(answer: Fraction, key: Fraction) -> Diagnosis:
    if answer * key < 0:
        return Diagnosis(
            Message("The sign is wrong."), Message("Check the signs, and then each step.")
        )
    if _SMALLEST_SHARE < key < 1 < answer <= 100:
        return Diagnosis(
            Message("The right value lies between 0 and 1."),
            Message("Check whether a share is asked for, and what it is a share of."),
        )
    finding = Message("It is too large.") if answer > key else Message("It is too small.")
    if not answer or not key:
        return Diagnosis(finding, Message("Check each term, and which of them cancel."))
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
        return Diagnosis(
            sentences(finding, Message("It is off by less than 10%.")),
            Message("Check the small terms, the constants, and the numbers that you copied."),
        )
    if ratio > 1:
        return Diagnosis(
            finding,
            Message(
                "Look for something that is counted twice, or that is not subtracted or divided by."
            ),
        )
    return Diagnosis(finding, Message("Look for a term, a factor or a case that is left out."))


def _all_wrong(answer: Array, key: Array) -> Diagnosis:
    finding = Message("No entry is right.")
    if (answer > key).all():
        finding = Message("Every entry is too large.")
    elif (answer < key).all():
        finding = Message("Every entry is too small.")
    return Diagnosis(
        finding, Message("Check the method on the first entry: the same step may spoil them all.")
    )


def _places(wrong: NDArray[np.bool_]) -> Words:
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
    rows, columns = (_listed(np.unique(places[:, axis])) for axis in (0, 1))
    return Message("Rows: {rows}; columns: {columns}, counted from 1.", rows=rows, columns=columns)


def _listed(items: Sequence[object] | Array) -> str:
    return ", ".join(map(str, items[:_MAX_NAMED])) + (", …" if len(items) > _MAX_NAMED else "")
