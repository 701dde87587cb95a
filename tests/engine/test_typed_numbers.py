"""Seeded properties: a number reads as itself however it is spelt, and no text breaks a reader."""

import random
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import pytest

from grader.questions.base import Ambiguous, Unreadable
from grader.questions.reading.arrays import read_array
from grader.questions.reading.data import read_data
from grader.questions.reading.numbers import read_number
from grader.questions.reading.sameness import as_compared
from grader.text import Typed

DRESSES = ["{}", "x = {}", "≈ {}", "${}$", r"\({}\)", r"\boxed{{{}}}", "about {}", "**{}**"]


def decimal_spellings(rng):
    value = Decimal(rng.randrange(-(10**9), 10**9) * 10 + rng.randrange(1, 10))
    value = value.scaleb(-rng.choice([1, 2, 4, 6, 9]))
    plain = f"{value:f}"
    units, decimals = plain.split(".")
    mantissa, exponent = f"{value:e}".split("e")
    error = f"{abs(value) / rng.randrange(10, 1000):.12f}"
    in_threes = " ".join(decimals[i : i + 3] for i in range(0, len(decimals), 3))
    return Fraction(value), [
        plain,
        plain.replace(".", ","),
        plain.replace("-", "−"),
        f"{value:,f}",
        f"{value:,f}".replace(",", " "),
        f"{value:,f}".replace(",", r"\,"),
        f"{units}.{in_threes}",
        *(f"{mantissa}{e}{int(exponent)}" for e in ("e", " e", "E", " E ", " x 10^", "·10^")),
        rf"{mantissa} \times 10^{{{int(exponent)}}}",
        *(f"{plain}{sign}{error}" for sign in ("+-", " ± ", " +/- ", r" \pm ")),
        f"{plain}°",
        rf"\${plain}" if value > 0 else plain,
    ]


def fraction_spellings(rng):
    value = Fraction(rng.randrange(1, 500), rng.choice([3, 6, 7, 9, 11, 12, 13, 22, 27]))
    top, bottom = value.numerator, value.denominator
    units, rest = divmod(top, bottom)
    digits, seen = "", {}
    while rest not in seen:  # long division, until a remainder returns
        seen[rest] = len(digits)
        digit, rest = divmod(rest * 10, bottom)
        digits += str(digit)
    fixed, period = digits[: seen[rest]], digits[seen[rest] :]
    rounded = f"{float(value):.{rng.randrange(2, 7)}f}"
    return value, [
        f"{top}/{bottom}",
        rf"\frac{{{top}}}{{{bottom}}}",
        rf"{units}.{fixed}\overline{{{period}}}",
        f"{units}.{fixed}{period * 3}...",
        *([] if fixed else [f"{units}.({period})"]),
        f"{top}/{bottom} ({rounded})",
        f"{top}/{bottom} ≈ {rounded}",
        f"{top}/{bottom} = {rounded}",
        f"{rounded} ({top}/{bottom})",
    ]


@pytest.mark.parametrize("spell", [decimal_spellings, fraction_spellings])
def test_every_spelling_reads_as_its_number(spell):
    rng = random.Random(0)
    for _ in range(200):
        value, spellings = spell(rng)
        for spelling in spellings:
            text = rng.choice(DRESSES).format(spelling)
            assert read_number(text) == value, text


@pytest.mark.parametrize("spell", [decimal_spellings, fraction_spellings])
def test_in_a_list_a_spelling_is_read_alike_or_waits(spell):
    rng, read = random.Random(1), 0
    for _ in range(300):
        (a, first), (b, second) = spell(rng), spell(rng)
        texts = [rng.choice([s for s in each if "," not in s]) for each in (first, second)]
        text = f"[{texts[0]}, {texts[1]}]"
        with suppress(Ambiguous):
            assert read_array(text, (2,)).tolist() == [a, b], text
            assert read_data(Typed(text), [0.5, 0.5]) == [float(a), float(b)], text
            read += 1
    assert read > 270


def test_any_text_is_read_or_refused():
    signs = r"0 1 5 12 000 . , ; : - + / ^ e E ( ) [ ] { } = ≈ ± +- % ° $ ... \frac \overline \, pi x ' ½"
    pieces, rng = [*signs.split(), " ", " ", ", ", "\n"], random.Random(2)
    keys = [1.5, [1, 2], {1, "a"}, {"x": {0.5}}, "x^2 + 1", ["[0,1)"], True]

    def as_data(text):
        key = rng.choice(keys)
        return as_compared(read_data(Typed(text), key), key, lambda a, b: a == b, False)

    read = 0
    for _ in range(6000):
        text = "".join(rng.choices(pieces, k=rng.randrange(1, 8)))
        for reader in read_number, lambda text: read_array(text, (2,)), as_data:
            with suppress(Unreadable):
                reader(text)
                read += 1
    assert read > 1000
