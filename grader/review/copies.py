"""Finds pairs of answers that share more than a task would lead two people to share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from grader.review.fingerprints import Shape, code_shape, prose_shape


@dataclass(frozen=True)
class Method:
    shape: Callable[[str], Shape]
    run: int  # tokens in a row that count as a match
    least: int  # distinct runs that a pair must share
    least_rare: int  # and how many of those few others may have
    share: float  # of the shorter answer's runs


# A three-line forward pass has 20 to 35 runs, and over 40 with a helper and conversions.
CODE = Method(code_shape, run=8, least=48, least_rare=12, share=0.7)
PROSE = Method(prose_shape, run=5, least=15, least_rare=12, share=0.4)


# A formula leaves little choice, but each loop or branch is its writer's own decision.
_DECISIONS = ("For", "While", "If", "Try", "comprehension")
_RUNS_PER_DECISION, _MAX_DECISIONS = 7, 4


@dataclass(frozen=True)
class Match:
    students: tuple[str, str]
    share: float
    rare: int  # runs that both have, and few others
    places: tuple[list[int], list[int]]  # in each answer, where the two agree


def few(class_size: int) -> int:
    """How many students may have a run before it counts as a usual way to do the task."""
    return min(max(class_size // 8, 4), 8)


def find_matches(answers: Mapping[str, str], given: Iterable[str], method: Method) -> list[Match]:
    """`answers` is by student. Whatever is in the `given` texts is no evidence."""
    known = {gram for text in given for gram in method.shape(text).grams(method.run)}
    by_text, least = {}, {}
    for text in set(answers.values()):
        shape = method.shape(text)
        by_text[text] = frozenset(runs := shape.grams(method.run)) - known
        own_starts = (t for t, run in zip(shape.tokens, runs, strict=False) if run not in known)
        decisions = min(sum(token in _DECISIONS for token in own_starts), _MAX_DECISIONS)
        least[text] = method.least - _RUNS_PER_DECISION * decisions
    grams = {student: by_text[text] for student, text in sorted(answers.items())}
    users = Counter(gram for own in grams.values() for gram in own)
    limit = few(len(answers))
    earlier: dict[int, list[str]] = defaultdict(list)
    matches = []
    for student, own in grams.items():
        if len(own) < (needed := least[answers[student]]):
            continue
        rare = [gram for gram in own if 1 < users[gram] <= limit]
        partners = Counter(other for gram in rare for other in earlier[gram])
        for gram in rare:
            earlier[gram].append(student)
        for other, count in sorted(partners.items()):
            enough = max(needed, least[answers[other]])
            if count >= method.least_rare and len(both := own & grams[other]) >= enough:
                share = len(both) / min(len(own), len(grams[other]))
                if share >= method.share:
                    first, second = (_places(answers[s], both, method) for s in (other, student))
                    matches.append(Match((other, student), share, count, (first, second)))
    return matches


def _places(text: str, grams: frozenset[int], method: Method) -> list[int]:
    shape = method.shape(text)
    starts = (start for start, gram in enumerate(shape.grams(method.run)) if gram in grams)
    return sorted({place for start in starts for place in shape.places[start : start + method.run]})
