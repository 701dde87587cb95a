"""No answer, however malformed, makes a rule raise or earns what it should not."""

import copy
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.questions.types.function.judge import FunctionJudge
from tests.course.shipped import paper

ODD = [
    *(None, True, 0, -1, 10**400, 1e308, float("nan"), float("inf"), 1j, Fraction(10**400, 3)),
    *("", "text", "nan", b"bytes", [], {}, set(), {1, 2}, {1: 2}, {(1, 2): [None]}, [[]]),
    *([[1], [2, 3]], [None] * 4, ["a", "b"], [{}, {}], [[10**400, 0]], [0.5] * 5000),
    *(np.zeros(0), np.zeros((0, 2)), np.ones((2, 2, 2)), np.full((2, 2), np.nan), np.ones(2) * 1j),
    *(np.ones(2, bool), [np.ones(2), np.ones((2, 3))], [np.ones((2, 2)), np.ones((2, 3))]),
]
ITEMS = {
    name: item
    for work in ("homework", "lab")
    for name, item in paper(work).items()
    if item.judge.key.rules or item.judge.key.plots
}


def judge_and_draw(item, answer):
    """For a function, `answer` is what it returns."""
    judge = item.judge
    if isinstance(judge, FunctionJudge):
        outcomes = judge.outcomes_of(lambda *arguments: answer)
        share, subject = judge.judge(outcomes).share, judge.calls(outcomes)
    else:
        share, subject = item.audit().try_answer(answer).share, answer
    with np.errstate(all="ignore"):
        for plot in judge.key.plots:
            plot.draw(subject)
    return share


def right_answer(item):
    if isinstance(item.judge, FunctionJudge):
        return item.judge.cases[0].expected.data
    return item.judge.key.answer


@pytest.mark.parametrize("name", ITEMS)
def test_nonsense_earns_nothing(name):
    assert {judge_and_draw(ITEMS[name], answer) for answer in ODD} == {0}


@st.composite
def damaged(draw, value):
    """The value with one piece, at any depth, removed or replaced."""
    if not isinstance(value, dict | list | tuple) or draw(st.integers(0, 5)) == 5:
        return draw(st.sampled_from(ODD))
    pieces = copy.copy(value) if isinstance(value, dict) else list(value)
    place = draw(st.sampled_from(list(pieces) if isinstance(value, dict) else range(len(value))))
    if draw(st.integers(0, 9)) == 9:
        del pieces[place]
    else:
        pieces[place] = draw(damaged(pieces[place]))
    return pieces


@pytest.mark.parametrize("name", ITEMS)
@settings(max_examples=100, derandomize=True, deadline=None, database=None)
@given(data=st.data())
def test_a_damaged_answer_is_judged(name, data):
    answer = data.draw(damaged(right_answer(ITEMS[name])))
    assert 0 <= judge_and_draw(ITEMS[name], answer) <= 1


@pytest.mark.parametrize("work", ["homework", "exam"])
@pytest.mark.parametrize("filler", [0, 1])
def test_one_number_everywhere_earns_no_follow_through(work, filler):
    for student in map(str, range(40 if work == "exam" else 1)):
        earlier = {}
        for item in paper(work, student).values():
            if item.part.type in ("number", "array"):
                answer = np.full(item.part.options.get("shape", ()), filler).tolist()
                assert item.audit().try_answer(answer, earlier).mistake != "follow-through"
                earlier[item.part.name] = item.judge.question.read(answer)
