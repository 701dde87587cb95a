"""Finds wrong answers that are right for another student's numbers."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from grader.course.papers import Papers
from grader.questions.base import Unreadable
from grader.questions.interface import TellingKey
from grader.results import PartResult, Verdict
from grader.text import Typed

# The most that the chance of a coincidence may be: for one student, and summed over the class.
_UNLIKELY = (0.01, 0.05)  # worth asking about
_LISTED = (0.25, 2)  # above these, a match says nothing
_NEIGHBOURS = 4  # keys on each side of a number that are tried against it
_MAX_TRIED = 30  # keys that are tried against an answer that is not made of numbers
_POPULAR = 4  # this many students with one wrong answer point to a common slip


@dataclass(frozen=True)
class Borrowing:
    student: str
    answers: dict[str, str]  # by part
    owners: list[str]  # a few of the students for whom all these answers are right
    owner_count: int
    chance: float  # a rough estimate that slips alone would match some classmate's key as well
    unlikely: bool


def is_unexplained(part: PartResult) -> bool:
    """A named mistake, or following from one's own slip, explains an answer."""
    return part.verdict is Verdict.WRONG and bool(part.answer) and not part.mistake


class _Keys:
    """The distinct keys of one part, and which of them each student has."""

    def __init__(self) -> None:
        self.distinct: list[TellingKey] = []
        self.numbers: dict[str, int] = {}  # of each key, by how it reads
        self.owned: list[int] = []

    def add(self, key: TellingKey, shown: str) -> None:
        if shown not in self.numbers:
            self.numbers[shown] = len(self.distinct)
            self.distinct.append(key)
        self.owned.append(self.numbers[shown])

    def finish(self) -> None:
        self.of_student = np.array(self.owned)
        self.owners = Counter(self.owned)
        self.values = [_numbers_in(key.value) for key in self.distinct]
        self.ranked = sorted((_position(v), n) for n, v in enumerate(self.values) if v)
        self.entries = sorted(value for values in self.values for value in values)

    def accepting(self, shown: str) -> tuple[list[int], float]:
        """The keys that accept an answer, and the chance that a slip hits any one given key."""
        try:
            answer = self.distinct[0].read(Typed(shown))
        except Unreadable:
            return [], 1
        if values := _numbers_in(answer):
            middle = bisect_left(self.ranked, (_position(values), 0))
            tried = [n for _, n in self.ranked[max(middle - _NEIGHBOURS, 0) : middle + _NEIGHBOURS]]
        else:
            tried = list(range(min(len(self.distinct), _MAX_TRIED)))
        tried += [self.numbers[shown]] if shown in self.numbers else []
        keys = [n for n in set(tried) if self.distinct[n].accepts(answer)]
        hit = math.prod(map(self._hit, values)) if values else 0.01
        # Keys cluster, and slips with them: a value that many have is easily hit.
        common = (sum(self.owners[n] for n in keys) - 1) / len(self.owned)
        return keys, min(max(hit, common, 1e-12), 0.99)

    def _hit(self, value: float) -> float:
        """One step of the answer's last digit, over the span in which most keys lie."""
        tenth = len(self.entries) // 10
        span = self.entries[-1 - tenth] - self.entries[tenth]
        step = 10.0 ** -len(f"{value:.6f}".rstrip("0").partition(".")[2])
        # Slips gather on small whole numbers, however far apart the keys are.
        span = min(span, 10 * (abs(value) + 1))
        return step / (span + step)


def _numbers_in(answer: Any) -> list[float]:
    values = answer.ravel().tolist() if isinstance(answer, np.ndarray) else [answer]
    if all(isinstance(value, Fraction) and abs(value) < 1e100 for value in values):
        return list(map(float, values))
    return []


def _position(values: Sequence[float]) -> float:
    """Close arrays get close positions, and others rarely do."""
    return sum(value * math.sqrt(2 + index * math.pi) for index, value in enumerate(values))


def find_borrowings(
    papers: Papers, variants: Mapping[str, str], wrong: Mapping[str, Mapping[str, str]]
) -> list[Borrowing]:
    """`variants` has everyone's variant id; `wrong` has the unexplained answers, by part."""
    students, keys = list(variants), defaultdict[str, _Keys](_Keys)
    for exercise in (e for e in papers.assignment.exercises if e.variants):
        for student in students:
            for item in papers.items_for(exercise, variants[student]):
                if key := item.judge.telling_key():
                    keys[item.part.name].add(key, item.judge.shown_key())
    keys_by_part = {name: one for name, one in keys.items() if len(one.owned) == len(students)}
    for one in keys_by_part.values():
        one.finish()
    givers = Counter(item for answers in wrong.values() for item in answers.items())
    accepting = {
        (name, shown): keys_by_part[name].accepting(shown)
        for name, shown in givers
        if name in keys_by_part
    }
    suspects = sum(not answers.keys().isdisjoint(keys_by_part) for answers in wrong.values()) or 1
    unlikely, listed = (min(one, summed / suspects) for one, summed in (_UNLIKELY, _LISTED))
    found = []
    for position, student in enumerate(students):
        answers = {n: a for n, a in wrong.get(student, {}).items() if n in keys_by_part}
        fits = {
            name: (np.isin(keys_by_part[name].of_student, numbers), chance)
            for name, shown in answers.items()
            for numbers, chance in [accepting[name, shown]]
            # One that the student's own key accepts was graded against an older key.
            if numbers and keys_by_part[name].owned[position] not in numbers
        }
        if not fits:
            continue
        best = np.argmin(sum(fit * math.log(chance) for fit, chance in fits.values()))
        matched = [name for name, (fit, _) in fits.items() if fit[best]]
        owners = np.flatnonzero(np.all([fits[name][0] for name in matched], axis=0))
        chance = _coincidence({name: (keys_by_part[name], fits[name][1]) for name in matched})
        chance *= math.comb(len(answers), len(matched))
        if len(matched) == 1 and givers[matched[0], answers[matched[0]]] >= _POPULAR:
            chance = 1
        if chance <= listed:
            shown_owners = [students[owner] for owner in owners[:5]]
            borrowed = {name: answers[name] for name in matched}
            found.append(
                Borrowing(student, borrowed, shown_owners, len(owners), chance, chance <= unlikely)
            )
    return sorted(found, key=lambda one: (one.chance, one.student))


def _coincidence(matched: Mapping[str, tuple[_Keys, float]]) -> float:
    """The chance of hitting one classmate's keys, times the number of different ones."""
    chance, kinds, joint = 1.0, 1, np.zeros(1, int)
    counted: list[list[list[float]]] = []
    for keys, hit in matched.values():
        joint = np.unique(joint * len(keys.distinct) + keys.of_student, return_inverse=True)[1]
        # A key that the earlier ones determine, as twice a count does, is no further evidence.
        follows = joint.max() + 1 == kinds and kinds <= len(joint) * 2 / 3
        if not follows and keys.values not in counted:
            chance *= hit
        kinds = int(joint.max()) + 1
        counted += [keys.values] if any(keys.values) else []
    return chance * max(kinds - 1, 1)
