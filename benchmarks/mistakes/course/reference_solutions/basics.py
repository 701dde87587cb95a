from collections import Counter
from itertools import groupby

from grader import cases, examples

immutable = {"b", "c", "f"}
sliced = [4, 16, 36]
tally = {"b": 0, "a": 9, "n": 6}


def is_leap(year):
    return year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)


@examples(is_leap)
def leap_examples():
    yield (2024,)
    yield (2023,)


@cases(is_leap)
def leap_hidden(rng):
    for year in (1900, 2000, 2100, 2400, 1996, 2018, 2001):
        yield (year,)


def count_words(text):
    return dict(Counter(word.strip(".,!?") for word in text.lower().split()))


@examples(count_words)
def words_examples():
    yield ("the cat and the hat",)
    yield ("Go, team, go!",)


@cases(count_words)
def words_hidden(rng):
    yield ("",)
    yield ("one  two\nthree\tone ",)
    yield ("Really?! Yes... really.",)
    yield ("It's 3.5 miles, it's far",)
    yield (" ".join(rng.choice(["a", "an", "Ant", "ant", "bee."], 12).tolist()),)


def second_largest(numbers):
    distinct = sorted(set(numbers))
    return distinct[-2] if len(distinct) > 1 else None


@examples(second_largest)
def second_examples():
    yield ([3, 9, 5],)
    yield ([1, 2, 3, 4],)


@cases(second_largest)
def second_hidden(rng):
    yield ([],)
    yield ([7],)
    yield ([4, 4, 4],)
    yield ([8, 2, 8, 6],)
    yield ([-3, -9, -1],)
    for size in (5, 9, 14):
        yield (rng.integers(-50, 50, size).tolist(),)


def run_lengths(text):
    return [(char, len(list(run))) for char, run in groupby(text)]


@examples(run_lengths)
def runs_examples():
    yield ("aaabcc",)
    yield ("xy",)


@cases(run_lengths)
def runs_hidden(rng):
    yield ("",)
    yield ("z",)
    yield ("aabbaa",)
    yield ("aA  a",)
    yield ("q" * 12,)
    yield ("".join(rng.choice(list("abc"), 15).tolist()),)
