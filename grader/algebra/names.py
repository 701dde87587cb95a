"""Finds the declared names in a run of letters, however their labels and indices are typed."""

import re
from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from grader.algebra.errors import (
    AlgebraError,
    AmbiguousError,
    UnknownNameError,
    UnknownWordError,
    UnsupportedError,
)
from grader.algebra.memo import Memo
from grader.algebra.source import GREEK
from grader.messages import Message, plural, sentences

LETTER = r"(?:[^\W\d_Σ][\u0300-\u036f]?)"

FUNCTIONS = {
    spelling: spellings.split()[0]
    for spellings in (
        "exp", "ln log", "lg", "sqrt", "cbrt", "abs fabs", "sign sgn", "floor", "ceil ceiling",
        "max maximum",
        "min minimum", "sigmoid sigma σ sigm logistic expit", "relu", "softplus", "sin", "cos",
        "tan tg", "cot ctg", "sec", "csc cosec",
        "sinh sh", "cosh ch", "tanh th", "asin arcsin",
        "acos arccos", "atan arctan arctg", "factorial", "binom comb", "transpose", "pow",
        "asinh arcsinh arsinh arsh", "acosh arccosh arcosh", "atanh arctanh artanh", "coth cth",
        "sech", "csch cosech", "asec arcsec", "acsc arccsc", "log1p", "expm1",
    )
    for spelling in spellings.split()
}  # fmt: skip
_CONSTANTS = {"e": "e", "pi": "pi", "Pi": "pi", "PI": "pi", "π": "pi"}
_BEYOND_REACH = {"inv", "det", "tr", "trace", "diag", "dot", "matmul", "norm", "prod", "Π"}
_OTHER_SPELLING = GREEK | {letter: word for word, letter in GREEK.items()}
_LONGEST_BUILT_IN = max(map(len, FUNCTIONS))

_STEM = re.compile(LETTER + "+")
_INDEX = re.compile(r"[^\W\d_]\d?'?|\d")
_INDEX_WORD = re.compile(r"(?:[^\W_]|')+")
_INDEX_LIST = re.compile(
    r"(?:\[[\w', ]+\])+|_\{[\w', ]+\}(?:_\{[\w', ]+\})?|_?\([^\W\d][\w', ]*\)",
)
_SHIFTED_INDEX = re.compile(r"(?:\[|_\{)[\w, ]*[a-z] *[-+] *\d+[\w, ]*[\]}]|_\d")
# Names with their labels and indices, up to a character that none of them can hold.
_WORD = re.compile(r"(?>(?:[\w']|\[[\w, ]++\]|\^?\{(?:[\w,]++|\(\w++\))\}){1,40})(?=[-+*/@,) ]|\Z)")
_WRITTEN_NAME = re.compile(LETTER + r"+\d*(?:_\{[^{}]*\}|_\w+|\^\{\(\w+\)\})*")
_NOTATION = re.compile(LETTER + r"{2}|[^\W_]+[(\[]|Π")


class Name(NamedTuple):
    """A name that may be typed: `W_eff` has the stem `W` and the label `eff`."""

    name: str
    stem: str
    label: str
    rank: int = 0  # how many indices it can take
    argument: str = ""  # the `x` of a heading `f(x) =`
    exact_case: bool = False


class Found(NamedTuple):
    kind: str  # "name", "constant", "identity" or "function"
    name: str
    indices: tuple[str, ...]
    end: int


_FOUND = Memo[Found](50_000)  # characters


def split_name(written: str) -> tuple[str, str]:
    """The stem and the label of a name as it was declared."""
    stem = _STEM.match(written)
    if not stem:
        raise AlgebraError(f"`{written}` is not a name: a name begins with a letter.")
    return stem[0], re.sub(r"[_^{}()\[\] ]", "", written[stem.end() :])


@lru_cache(maxsize=256)
def _label_spellings(label: str, rank: int) -> tuple[str, ...]:
    if not label:
        return ("",)
    if label == "*":
        return "^*", "^{*}"
    if label.endswith("'"):
        bare = _label_spellings(label[:-1], rank)
        return (*(way + "'" for way in bare), *("'" + way for way in bare), "^{\\prime}")
    raised = ["^{(%s)}", "^(%s)", "^{[%s]}", "^[%s]"]
    if rank or not label.isdigit():  # on a scalar, a bare raised number can only be a power
        raised += ["^{%s}", "^%s"]
    return tuple(way % label for way in ["%s", "_%s", "_{%s}", "_(%s)", *raised])


def _stem_spellings(stem: str) -> tuple[str, ...]:
    return (stem, _OTHER_SPELLING[stem]) if stem in _OTHER_SPELLING else (stem,)


class Vocabulary:
    """The names of one exercise, and those that a student has defined."""

    def __init__(
        self, names: Iterable[Name] = (), indexed: bool = False, base: Vocabulary | None = None
    ) -> None:
        self.names = tuple(names)
        self.indexed = indexed  # whether `xi` and `x(i)` may mean x[i]
        self._base = base or self  # the vocabulary whose names come first in this one
        self._added = self.names[len(base.names) :] if base else ()
        self._stems: dict[str, list[Name]] = {}
        for name in sorted(self.names, key=lambda name: -len(name.label)):
            for stem in _stem_spellings(name.stem):
                self._stems.setdefault(stem, []).append(name)
        self._has_odd_label = any(
            name.label and not _WORD.fullmatch(name.label) for name in self.names
        )
        self._longest = max([_LONGEST_BUILT_IN, *map(len, self._stems)])

    def with_name(self, name: Name) -> Vocabulary:
        others = [other for other in self.names if other.name != name.name]
        replaces = len(others) < len(self.names)
        return Vocabulary([*others, name], self.indexed, None if replaces else self._base)

    def bearing_on(self, text: str) -> Hashable:
        """Equal for vocabularies that must read this text alike, whatever else they define."""
        if not self._added:
            return self
        letters = text + text.swapcase()
        bearing = [
            name
            for name in self._added
            # An array also changes the meaning of `I` and `^T`.
            if name.rank or any(stem in letters for stem in _stem_spellings(name.stem))
        ]
        return (self._base, *bearing) if bearing else self._base

    def has_plain(self, stem: str) -> bool:
        return any(not name.label for name in self._stems.get(stem, ()))

    def find(self, text: str, at: int, any_case: bool = True) -> Found:
        """The longest name, constant or function that begins at `at`."""
        word = _WORD.match(text, at)
        if not word or self._has_odd_label:  # such as `l+1`
            return self._find(text, at, any_case)
        key = word[0], any_case, self.bearing_on(word[0])
        if known := _FOUND.get(key):
            return Found(known.kind, known.name, known.indices, at + known.end)
        found = self._find(text, at, any_case)
        _FOUND.keep(key, Found(found.kind, found.name, found.indices, found.end - at), len(word[0]))
        return found

    def _find(self, text: str, at: int, any_case: bool) -> Found:
        letters = _STEM.match(text, at, at + 2 * self._longest)
        run = letters[0] if letters else ""
        if run in _BEYOND_REACH and run not in self._stems and any(n.rank for n in self.names):
            raise UnsupportedError(
                Message("`{name}` cannot be checked automatically.", name=run), at
            )
        if (word := text[at : at + 5]) in ("log1p", "expm1"):  # the only names with a digit
            return Found("function", word, (), at + len(word))
        for length in range(min(len(run), self._longest), 0, -1):
            stem, end = run[:length], at + length
            if stem in self._stems and (found := self._named(self._stems[stem], text, end)):
                return found
            function = FUNCTIONS.get(stem.lower() if length > 1 else stem)
            if function and (
                length != 2 or self._is_short_function(stem, run, text[end : end + 1])
            ):
                return Found("function", function, (), end)
            if stem in _CONSTANTS:
                return Found("constant", _CONSTANTS[stem], (), end)
        if run[:1] == "I" and any(name.rank == 2 for name in self.names):
            return Found("identity", "I", (), at + 1)
        if any_case and run:
            others = [
                name for name in self._stems.get(run[0].swapcase(), ()) if not name.exact_case
            ]
            if found := self._named(others, text, at + 1):
                return found
        if text.startswith(("E^", "E**"), at):  # as computer algebra systems print it
            return Found("constant", "e", (), at + 1)
        raise self._unknown(text, at)

    def _is_short_function(self, stem: str, run: str, following: str) -> bool:
        """Without a bracket, `th` is a function only as a whole word that cannot be t*h."""
        if stem in ("ln", "lg") or following == "(":
            return True
        known = (self.has_plain(letter) or self.has_plain(letter.swapcase()) for letter in stem)
        return stem == run and stem.islower() and not all(known)

    def other_reading(self, word: str) -> str | None:
        """The product of declared names that the name of a function or constant also spells."""
        if len(word) < 2 or not self.has_plain(word[0]):
            return None
        is_product = self.has_plain(word[1]) and word != "ln" if len(word) == 2 else False
        return f"{word[0]}*{word[1:]}" if is_product or word[1:] in FUNCTIONS else None

    def _unknown(self, text: str, at: int) -> AlgebraError:
        match = _WRITTEN_NAME.match(text, at)
        written = match[0][:30] if match else text[at]
        known = ", ".join(name.name for name in self.names if not name.exact_case)
        hint = (
            Message("The names here are {names}.", names=known)
            if known
            else Message("Only numbers can be used here.")
        )
        # A lone unknown letter is a wrong variable; a word, or a letter applied, may be notation.
        error = UnknownWordError if _NOTATION.match(text, at) else UnknownNameError
        return error(sentences(Message("`{name}` is not a known name.", name=written), hint), at)

    def _named(self, names: list[Name], text: str, at: int) -> Found | None:
        for name in names:
            for indices, end in self._decorations(name, text, at):
                if text[end : end + 1].isdigit() or text.startswith("_", end):
                    continue
                if text.startswith("^(", at) and name.label and self.has_plain(name.stem):
                    raise AmbiguousError(
                        Message(
                            "This may be {name} or a power of {stem}.",
                            name=name.name,
                            stem=name.stem,
                        ),
                        at - len(name.stem),
                    )
                if name.argument and text.startswith("(", end):
                    if not text.startswith(f"({name.argument})", end):
                        raise UnsupportedError(
                            Message(
                                "Only {name}({argument}) can be checked automatically.",
                                name=name.name,
                                argument=name.argument,
                            ),
                            end,
                        )
                    end += len(name.argument) + 2
                return Found("name", name.name, indices, end)
        if any(name.rank and not name.label for name in names) and self.indexed:
            self._refuse_shifted(text, at)
        return None

    def _decorations(self, name: Name, text: str, at: int) -> Iterable[tuple[tuple[str, ...], int]]:
        """Each way to read this name's label and indices at `at`, with where it ends."""
        spellings = _label_spellings(name.label, name.rank)
        for spelling in spellings if text.startswith(spellings, at) else ():
            if text.startswith(spelling, at):
                yield self._indices(name, text, at + len(spelling))
        if not (name.rank and name.label):
            return
        if text.startswith("_{" + name.label, at) and (close := text.find("}", at)) > 0:
            inner = text[at + 2 + len(name.label) : close].lstrip(", ")  # w_{1,ji}
            indices = _split_indices(inner, name.rank)
            if len(indices) == name.rank and not inner[:1].isdigit():
                yield indices, close + 1
        if text.startswith("_", at) and not text[at + 1 : at + 3].strip("{")[:1].isdigit():
            indices, end = self._indices(name, text, at, strict=False)  # w_{ji}^{(1)}
            for spelling in spellings:
                if indices and spelling[0] in "^'" and text.startswith(spelling, end):
                    yield indices, end + len(spelling)

    def _indices(
        self, name: Name, text: str, at: int, strict: bool = True
    ) -> tuple[tuple[str, ...], int]:
        if not name.rank:
            return (), at
        if listed := _INDEX_LIST.match(text, at):
            indices = _split_indices(listed[0], name.rank)
            # P2(v) and P2[P1v] are products.
            bracket = text[at] == "(" or (text[at] == "[" and not self.indexed)
            product = bracket and any(
                index[0] in self._stems and not self._stems[index[0]][0].exact_case
                for index in indices
            )
            if not product and (self.indexed or text[at] != "("):
                if any(index[0].isdigit() for index in indices):
                    if text[at] == "_" or not strict:
                        return (), at
                    raise UnsupportedError(
                        Message("A numbered entry cannot be checked automatically."), at
                    )
                if len(indices) == name.rank:
                    return indices, listed.end()
                if strict and self.indexed:
                    raise AlgebraError(
                        plural(
                            "{name} takes {n} index.",
                            "{name} takes {n} indices.",
                            name.rank,
                            name=name.name,
                        ),
                        at,
                    )
            return (), at
        if text.startswith("[", at):
            self._refuse_shifted(text, at)
        if bare := _bare_indices(name.rank).match(text, at):
            indices = bare.groups()
            if text[at] == "_" or (self.indexed and not any(map(self._is_operand, indices))):
                return indices, bare.end()
        return (), at

    def _is_operand(self, letter: str) -> bool:
        return any(not name.exact_case for name in self._stems.get(letter, ())) or letter.isupper()

    @staticmethod
    def _refuse_shifted(text: str, at: int) -> None:
        if _SHIFTED_INDEX.match(text, at):
            raise UnsupportedError(Message("This index cannot be checked automatically."), at)


@lru_cache(maxsize=8)
def _bare_indices(rank: int) -> re.Pattern[str]:
    return re.compile(r"_?([^\W\d_Σ]'?)" * rank)


def _split_indices(written: str, rank: int) -> tuple[str, ...]:
    words = _INDEX_WORD.findall(written)
    if len(words) == 1 and rank > 1:
        words = _INDEX.findall(words[0])
    return tuple(words)
