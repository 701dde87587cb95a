"""Generated derivations: every valid one passes, and in every other the false step is named."""

import random
from collections import Counter

from grader.algebra import Derivation
from tests.algebra.generator import sample


def checked(seed, corrupt):
    case = sample(random.Random(seed), corrupt)
    symbols = {name: list(shape) for name, shape in case.shapes.items()}
    return case, Derivation(symbols, case.start, "affine in x").check(case.text)


def test_500_valid_derivations_pass():
    for seed in range(500):
        case, outcome = checked(seed, corrupt=False)
        assert outcome.status == "proved", (case.text, outcome)


def test_500_corrupted_steps_are_named():
    kinds = Counter()
    for seed in range(500, 1000):
        case, outcome = checked(seed, corrupt=True)
        assert (outcome.status, outcome.step, outcome.line) == ("wrong", case.step, case.line), case
        kinds[case.holds_for] += 1
    assert min(kinds["square"], kinds["1x1"], kinds["none"]) >= 20
