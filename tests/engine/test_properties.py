"""Seeded property tests of everything that reads untrusted bytes or text."""

import ast
import contextlib
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from itertools import combinations

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from grader.intake.sheets import read_sheet
from grader.intake.sources import FileRef
from grader.intake.statements import split
from grader.intake.submission import read_submission
from grader.intake.unpack import unpack
from grader.questions import TYPES
from grader.questions.base import Unreadable
from grader.questions.comparison import Comparison
from grader.questions.plain_data import show_data
from grader.questions.precision import Precision
from grader.questions.reading.arrays import read_array
from grader.questions.tolerance import Tolerance
from grader.sandbox.inside import wire
from grader.sandbox.inside.frames import MAX_ITEMS, open_reply
from grader.spec import Part
from grader.text import Typed
from tests.courses import notebook

KEYS = st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions()
ARRAYS = arrays.arrays(
    st.sampled_from(["?", "i1", "u8", "f4", "f8", "c16"]),
    arrays.array_shapes(min_side=0, max_side=3),
    elements={"allow_nan": False},
)
DATA = st.recursive(
    KEYS
    | st.floats(allow_nan=False)
    | ARRAYS
    | st.frozensets(KEYS)
    | st.lists(st.integers(), min_size=9),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)
PIECES = [
    *"0129.,;:-+=^/[](){}#|&*!'\"\\ \n\n\teAB≈−\u2028",
    "x: ",
    "y: ",
    "- ",
    "  ",
    "and",
    "8 000",
]
TYPING = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)
QUESTIONS = [
    TYPES[kind](Part("x", kind, 1, options=options))
    for kind, options in [
        ("number", {"integer": True}),
        ("array", {"shape": [2], "any_order": True}),
        ("array", {}),
        ("choice", {"options": {"A": "", "B": ""}}),
        ("value", {}),
        ("written", {}),
    ]
]


@given(DATA)
def test_plain_data_crosses_the_wire_unchanged(value):
    copy = wire.decode(wire.encode(value))
    assert type(copy) is type(value)
    assert Comparison(Tolerance(0), {"exact_types": True}).difference(copy, value) is None


@given(DATA, st.integers(0), st.binary(max_size=4), st.integers(0, 3))
def test_damaged_bytes_are_refused_or_decode_to_plain_data(value, position, junk, cut):
    packed = wire.encode(value)
    position %= len(packed)
    with contextlib.suppress(wire.Malformed):
        decoded = wire.decode(packed[:position] + junk + packed[position + cut :])
        assert wire.encode(decoded) and show_data(decoded)


@pytest.mark.parametrize(
    "tokens",
    [
        [b"L" + b"\xff" * 8],
        [b"L\x01" + bytes(7)] * 10_000 + [0],
        [[[]] * 1000],
        [b"A\x0b\x02" + (10**8).to_bytes(8, "little") + bytes(8)],
        [b"F", 1, 0],
        [b"S\x01" + bytes(7), b"L" + bytes(8)],
        wire.msgpack.unpackb(wire.encode([n * (2**61 - 1) for n in range(2000)]))[1:],
    ],
    ids=["count", "depth", "nested", "empty rows", "zero divisor", "unhashable", "collisions"],
)
def test_forged_tokens_are_refused(tokens):
    head = [b"S" + len(tokens).to_bytes(8, "little")] if len(tokens) == 2000 else []
    with pytest.raises(wire.Malformed):
        wire.decode(msgpack.packb(head + tokens))


@pytest.mark.parametrize(
    "reply", [{"a": 1}, msgpack.ExtType(1, b"x"), [0] * (MAX_ITEMS + 1)], ids=["map", "ext", "long"]
)
def test_a_reply_holds_only_short_tuples_of_scalars(reply):
    assert open_reply(msgpack.packb([["value", b"x", 1]])) == (("value", b"x", 1),)
    for body in (msgpack.packb([reply]), msgpack.packb(["value", b"x"])[:-1], b"\x91" * 10_000):
        with pytest.raises(wire.Malformed):
            open_reply(body)


@given(DATA | TYPING.map(Typed))
def test_any_answer_is_read_or_refused_with_a_reason(raw):
    for question in QUESTIONS:
        try:
            answer = question.read(raw)
        except Unreadable as error:
            assert str(error)
        else:
            assert isinstance(question.show(answer), str)
            assert question.compare(answer, answer).share == (
                question.part.type != "written"
            ) or question.check(answer)


@given(TYPING)
def test_no_line_of_a_sheet_costs_an_earlier_answer(text):
    sheet = read_sheet("answers.yaml", f"first: 20\nsecond: {text}", ["first", "second", "x"], [])
    assert sheet.answers["first"] == "20"


@given(
    st.sampled_from(["a.py", "a.ipynb", "answers.yaml", "a.zip", "a.tgz"]),
    st.binary() | TYPING.map(str.encode),
)
def test_any_file_is_opened_or_explained(name, content):
    submission = read_submission(unpack([FileRef(name, content=content)]), ["x"])
    assert submission.opened or submission.problems
    assert all(one.code or one.problem for p in submission.programs for one in p.statements)


GOOD = ["a = 1", "def f(x):\n    '''Doc.\n\nMore.'''\n    return x", "b = [\n1,\n]", "@d\nclass C: pass", "if a:\n    c = 1\nelse:\n    c = 2"]  # fmt: skip
BAD = ["x = = 1", "def g(:\n    pass", "print 'a'", "y = (1,", "for i in z", "if a:", "z = 'open", "w = 1)"]  # fmt: skip


@given(st.lists(st.sampled_from(GOOD + BAD), max_size=8))
def test_a_syntax_error_costs_only_its_statement(pieces):
    kept = [ast.dump(one.node) for one in split("\n".join(pieces), "hw.py") if one.node]
    assert kept == [ast.dump(ast.parse(piece).body[0]) for piece in pieces if piece in GOOD]


LINES = st.lists(
    st.sampled_from(["x = 1", "x = 2", "import os, re", "", "# x = 3", "\f"]), max_size=4
)


@given(st.lists(st.tuples(LINES, st.sampled_from(["\n", "\r", "\r\n", "\n\f"])), max_size=8))
def test_a_remembered_line_is_never_a_classmates_other_line(classmates):
    for lines, newline in classmates:
        source = newline.join([*lines, "x = 0"])
        typed = ast.unparse(ast.parse(source.replace("os, re", "os; import re")))
        for name, text in (("a.py", source), ("a.ipynb", notebook(f"{source}\n"))):
            files = unpack([FileRef(name, content=text.encode())])
            (program,) = read_submission(files, ["x"]).programs
            assert "\n".join(ast.unparse(one.node) for one in program.statements) == typed


@given(st.decimals(-1000, 1000, places=6), st.integers(0, 5))
def test_a_key_rounded_in_decimal_passes_and_its_neighbours_do_not(key, places):
    precision, unit = Precision({"decimals": places}), Decimal(10) ** -places
    rounded = key.quantize(unit, ROUND_HALF_UP)
    assert precision.accepts(Fraction(rounded), Fraction(key))
    assert not precision.accepts(Fraction(rounded + unit.copy_sign(key)), Fraction(key))


@given(
    arrays.arrays(int, arrays.array_shapes(max_dims=3, max_side=3), elements=st.integers(-99, 99))
)
def test_an_array_reads_back_from_how_python_and_numpy_print_it(array):
    for text in (
        str(array.tolist()),
        str(array.tolist()).replace(" ", ""),
        str(array),
        repr(array),
    ):
        assert np.array_equal(read_array(Typed(text), array.shape), array), text


@pytest.mark.parametrize("right", range(1, 6))
def test_no_way_of_guessing_earns_much(right):
    options = dict.fromkeys("ABCDEF", "")
    question = TYPES["choice"](
        Part("x", "choice", 1, options={"options": options, "multiple": True})
    )
    key = frozenset("ABCDEF"[:right])
    for ticks in range(1, 7):
        shares = [question.compare(frozenset(c), key).share for c in combinations(options, ticks)]
        assert np.mean(shares) <= (0.2 if right <= 3 else 0.3) + 1e-6
    assert shares == [0]
