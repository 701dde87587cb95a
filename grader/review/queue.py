"""The review queue of one part. No query here reads more than a page's worth of the class."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.database import transaction
from grader.gradebook.index import MARK, SPLIT, Stage, piles_of, short_digest
from grader.gradebook.marks import (
    Conflict,
    Decision,
    clear_marks,
    entry_with,
    set_apart,
    set_marks,
)
from grader.review.fingerprints import code_shape

OPEN = (Stage.WAITING, Stage.LOST_POINTS)

_PILES = "SELECT stage, place, size, pile FROM piles WHERE assignment = ? AND part = ?"


class Pile(NamedTuple):
    """The fields are in the order that sorts the queue, highest first."""

    stage: int
    place: int
    size: int
    key: str

    @property
    def has_mark(self) -> bool:
        return MARK in self.key

    @property
    def is_split(self) -> bool:
        return SPLIT in self.key


class Member(NamedTuple):
    student: str
    name: str
    alias: str


@dataclass(frozen=True)
class Count:
    piles: int = 0
    students: int = 0


def stage_counts(book: Gradebook) -> dict[str, dict[Stage, Count]]:
    counts: dict[str, dict[Stage, Count]] = defaultdict(lambda: dict.fromkeys(Stage, Count()))
    query = "SELECT part, stage, piles, students FROM stages WHERE assignment = ?"
    for part, stage, *count in book.db.execute(query, [book.assignment.name]):
        counts[part][Stage(stage)] = Count(*count)
    return counts


class Queue:
    def __init__(self, book: Gradebook, part: str) -> None:
        self.book = book
        self.part = part
        self._own = [book.assignment.name, part]

    def _select(self, rest: str, *values: object) -> list[Pile]:
        return [Pile(*row) for row in self.book.db.execute(_PILES + rest, [*self._own, *values])]

    def pile(self, key: str) -> Pile | None:
        return next(iter(self._select(" AND pile = ?", key)), None)

    def pile_of(self, student: str) -> Pile | None:
        key = piles_of(self.book.db, self.book.assignment.name, student).get(self.part)
        return self.pile(key) if key else None

    def after(self, pile: Pile | None, limit: int) -> list[Pile]:
        """None stands before the first."""
        return self._select(
            """ AND (stage, place, size, pile) < (?, ?, ?, ?)
            ORDER BY stage DESC, place DESC, size DESC, pile DESC LIMIT ?""",
            *(pile or (len(Stage), 0, 0, "")),
            limit,
        )

    def before(self, pile: Pile, limit: int) -> list[Pile]:
        """The nearest comes first."""
        order = "ORDER BY stage, place, size, pile LIMIT ?"
        return self._select(f" AND (stage, place, size, pile) > (?, ?, ?, ?) {order}", *pile, limit)

    def first_at(self, stage: int) -> Pile | None:
        return next(iter(self.after(Pile(stage + 1, -1, 0, ""), 1)), None)

    def next_open(self, pile: Pile | None, taken: Sequence[str] = ()) -> Pile | None:
        """Go on from a pile, then round again. Leave the `taken` ones until they are the last."""
        ahead = self.after(pile, len(taken) + 1) + self.after(None, len(taken) + 1)
        ahead = [one for one in ahead if one.stage in OPEN]
        return min(ahead, key=lambda one: one.key in taken, default=None)

    def marked_twin(self, pile: Pile) -> Pile | None:
        """A pile with the same answer that has been marked, as when work comes in later."""
        prefix = f"{Stage.MARKED.value}{pile.key[1:]}{MARK}"
        return next(iter(self._select(" AND pile > ? AND pile < ?", prefix, prefix + "g")), None)

    def members(self, pile: Pile, limit: int = -1, offset: int = 0) -> list[Member]:
        query = """SELECT student, name, alias FROM standings WHERE assignment = ? AND student IN (
            SELECT student FROM members WHERE assignment = ? AND part = ? AND pile = ?
            ORDER BY student LIMIT ? OFFSET ?) ORDER BY student"""
        values = [self.book.assignment.name, *self._own, pile.key, limit, offset]
        return [Member(*row) for row in self.book.db.execute(query, values)]

    def _as_seen(self, key: str, seen_size: int) -> tuple[Pile, list[str]]:
        """A marked pile that has grown holds marks that the caller has not seen."""
        pile = self.pile(key)
        if pile is None or (pile.has_mark and pile.size > seen_size):
            raise Conflict("This group was marked, split or regraded while you had it open.")
        return pile, [member.student for member in self.members(pile)]

    def mark(
        self, key: str, seen_size: int, decision: Decision, author: str
    ) -> tuple[Pile, list[str]]:
        """Return the pile as it was, and its students."""
        with transaction(self.book.db):
            pile, students = self._as_seen(key, seen_size)
            set_marks(self.book, students, self.part, decision, author)
        return pile, students

    def clear(self, key: str, seen_size: int, author: str) -> None:
        with transaction(self.book.db):
            clear_marks(self.book, self._as_seen(key, seen_size)[1], self.part, author)

    def split_off(self, key: str, seen_size: int, chosen: Sequence[str]) -> None:
        with transaction(self.book.db):
            students = self._as_seen(key, seen_size)[1]
            if not set(chosen) <= set(students):
                raise Conflict("Some of these students have just left the group.")
            if not 0 < len(set(chosen)) < len(students):
                raise GraderError("Select some of the group's students, but not all.")
            set_apart(self.book, self.part, dict.fromkeys(chosen, short_digest(key, chosen)))

    def split_by_code(self, key: str, seen_size: int) -> None:
        """Keep together only code that is the same but for names, comments and layout."""
        with transaction(self.book.db):
            labels = {}
            for student in self._as_seen(key, seen_size)[1]:
                code = entry_with(self.book, student, self.part).result.parts[self.part].code
                labels[student] = short_digest(key, code_shape(code).tokens or code)
            if len(set(labels.values())) == 1:
                raise GraderError("All of this code is the same but for names and layout.")
            set_apart(self.book, self.part, labels)

    def rejoin(self, key: str, seen_size: int) -> None:
        with transaction(self.book.db):
            set_apart(self.book, self.part, dict.fromkeys(self._as_seen(key, seen_size)[1], ""))
