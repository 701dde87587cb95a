from itertools import groupby

from grader import cases, examples


def word_counts(text):
    counts = {}
    for token in text.lower().split():
        if word := token.strip(".,!?"):
            counts[word] = counts.get(word, 0) + 1
    return counts


@examples(word_counts)
def word_examples():
    yield ("the cat and the hat",)
    yield ("Go, go, GO!",)


@cases(word_counts)
def word_cases(rng):
    yield ("",)
    yield ("one  two\nthree\tone",)
    yield ("Wait ... what?! It's 3.5, isn't it?",)
    for _ in range(4):
        yield (" ".join(rng.choice(["a", "An", "an", "ant.", "Ant", "plant,", "a!"], 9)),)


def caesar(text, shift):
    out = ""
    for char in text:
        if char.isascii() and char.isalpha():
            base = ord("A" if char.isupper() else "a")
            char = chr((ord(char) - base + shift) % 26 + base)
        out += char
    return out


@examples(caesar)
def caesar_examples():
    yield ("abc", 2)
    yield ("Hello, World!", 3)


@cases(caesar)
def caesar_cases(rng):
    yield ("", 4)
    yield ("xyz XYZ", 3)
    yield ("Room 101", 0)
    yield ("Back again", -5)
    yield ("Lazy dog", 55)
    for _ in range(3):
        yield ("The quick brown fox", int(rng.integers(1, 26)))


def run_length(text):
    return "".join(f"{char}{len(list(run))}" for char, run in groupby(text))


@examples(run_length)
def run_examples():
    yield ("aaabcc",)
    yield ("zz",)


@cases(run_length)
def run_cases(rng):
    yield ("",)
    yield ("q",)
    yield ("aabbaa",)
    yield ("x" * 12 + "X",)
    for _ in range(4):
        yield ("".join(rng.choice(list("abc"), 10)),)


def invert(mapping):
    out = {}
    for key in sorted(mapping):
        out.setdefault(mapping[key], []).append(key)
    return out


@examples(invert)
def invert_examples():
    yield ({"a": 1, "b": 2},)
    yield ({"ann": "red", "bob": "blue", "cy": "red"},)


@cases(invert)
def invert_cases(rng):
    yield ({},)
    yield ({"z": 0, "m": 0, "a": 0},)
    for _ in range(4):
        yield ({str(key): int(rng.integers(0, 3)) for key in rng.permutation(list("pqrstu"))},)


def best_student(scores):
    means = {name: sum(marks) / len(marks) for name, marks in scores.items() if marks}
    return max(sorted(means), key=means.get, default=None)


@examples(best_student)
def best_examples():
    yield ({"Ann": [70, 80], "Bob": [90, 85]},)
    yield ({"Cy": [60, 60, 60], "Di": [95], "Ed": [40, 99]},)


@cases(best_student)
def best_cases(rng):
    yield ({},)
    yield ({"Ann": [], "Bob": [50]},)
    yield ({"Zoe": [80, 90], "Abe": [85], "Max": [85, 85]},)
    yield ({"Ann": [0, 0]},)
    for _ in range(4):
        names = ["Kim", "Lee", "Ada", "Sam"]
        yield ({name: rng.integers(30, 100, rng.integers(1, 5)).tolist() for name in names},)
