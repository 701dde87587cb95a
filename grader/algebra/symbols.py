"""What an exercise declares: scalars with assumptions, and arrays of symbolic size."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.algebra.errors import AlgebraError
from grader.algebra.names import LETTER, Name, Vocabulary, split_name


class Domain(NamedTuple):
    """The values that a scalar may take."""

    sign: int = 0  # 1 or -1 if it has only one
    zero: bool = True
    integer: bool = False
    below_one: bool = False


DOMAINS = {
    "real": Domain(),
    "nonzero": Domain(zero=False),
    "positive": Domain(1, zero=False),
    "nonnegative": Domain(1),
    "negative": Domain(-1, zero=False),
    "integer": Domain(integer=True),
    "positive integer": Domain(1, zero=False, integer=True),
    "nonnegative integer": Domain(1, integer=True),
    "between 0 and 1": Domain(1, zero=False, below_one=True),
}

_SUM = re.compile(r"Σ|(?:[Ss]um|SUM)(?:[_(\[{^]| _)")

Declarations = Sequence[str] | Mapping[str, str | Sequence[str | int]]


class Symbols:
    """A list of real scalars, or a mapping from each name to a domain or a list of sizes."""

    def __init__(self, declared: Declarations = (), check_domain: bool = False) -> None:
        self.check_domain = check_domain  # whether a formula must be defined wherever the given is
        self.domains: dict[str, Domain] = {}
        self.arrays: dict[str, tuple[str, ...]] = {}
        kinds = declared if isinstance(declared, Mapping) else dict.fromkeys(declared, "real")
        for name, kind in kinds.items():
            if isinstance(kind, str):
                if kind not in DOMAINS:
                    raise AlgebraError(f"{name}: `{kind}` is not one of {', '.join(DOMAINS)}.")
                self.domains[name] = DOMAINS[kind]
            elif not kind:
                self.domains[name] = Domain()
            elif len(kind) > 2:
                raise AlgebraError(f"{name}: an array has one or two sizes.")
            else:
                self.arrays[name] = tuple(map(str, kind))
        every_size = {size for sizes in self.arrays.values() for size in sizes}
        self.sizes = sorted(size for size in every_size if not size.isdigit())
        if "0" in every_size or self.arrays.keys() & every_size:
            raise AlgebraError("A size is a positive whole number or the name of a scalar.")
        self.domains |= dict.fromkeys(self.sizes, DOMAINS["positive integer"])
        self.vocabulary = Vocabulary(self._names())
        self._indexed = Vocabulary(self.vocabulary.names, indexed=True)

    def vocabulary_for(self, text: str) -> Vocabulary:
        """Only beside a sum can `xi` or `x(i)` mean an entry."""
        return self._indexed if _SUM.search(text) else self.vocabulary

    def _names(self) -> list[Name]:
        names: dict[tuple[str, str], Name] = {}
        for name in [*self.arrays, *self.domains]:
            if not re.fullmatch(LETTER + r"\w*", name):
                raise AlgebraError(f"`{name}` is not a name: use letters, digits and `_`.")
            stem, label = split_name(name)
            if (stem, label) in names:
                raise AlgebraError(f"{name} and {names[stem, label].name} are typed alike.")
            rank = len(self.arrays.get(name, ()))
            names[stem, label] = Name(name, stem, label, rank, exact_case=name in self.sizes)
        return list(names.values())
