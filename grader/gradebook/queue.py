"""The review queue of one part. No query here reads more than a page's worth of the class."""

import json
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import GraderError
from grader.gradebook.book import Gradebook
from grader.gradebook.following import changing
from grader.gradebook.grouping import Stage, short_digest
from grader.gradebook.index import group_keys
from grader.gradebook.mark_record import Scope
from grader.gradebook.marks import (
    Conflict,
    Marking,
    clear_marks,
    counted_with,
    set_apart,
    set_marks,
)

OPEN = (Stage.WAITING, Stage.LOST_POINTS)

_GROUPS = """SELECT stage, place, size, key, answers, split, mark, scope FROM groups
    WHERE assignment = ? AND part = ?"""
_ORDER = "(stage, place, size, key)"


class Group(NamedTuple):
    """The first four fields sort the queue, highest first. The others are as in `Traits`."""

    stage: int
    place: int = 0
    size: int = 0
    key: str = ""
    answers: str = ""
    split: str = ""
    mark: str = ""
    scope: str = ""


class Member(NamedTuple):
    student: str
    id: str
    name: str
    alias: str


@dataclass(frozen=True)
class Count:
    groups: int = 0
    students: int = 0


def stage_counts(book: Gradebook) -> dict[str, dict[Stage, Count]]:
    counts: dict[str, dict[Stage, Count]] = defaultdict(dict.fromkeys(Stage, Count()).copy)
    query = "SELECT part, stage, groups, students FROM stages WHERE assignment = ?"
    for part, stage, *count in book.db.execute(query, [book.name]):
        counts[part][Stage(stage)] = Count(*count)
    return counts


class Queue:
    def __init__(self, book: Gradebook, part: str) -> None:
        self.book = book
        self.part = part
        self._own = [book.name, part]

    def _select(self, rest: str, *values: object) -> list[Group]:
        rows = self.book.db.execute(f"{_GROUPS} {rest}", [*self._own, *values])
        return [Group(*row) for row in rows]

    def group(self, key: str) -> Group | None:
        return next(iter(self._select("AND key = ?", key)), None)

    def group_of(self, student: str) -> Group | None:
        key = group_keys(self.book, student).get(self.part)
        return self.group(key) if key else None

    def after(self, group: Group | None, limit: int) -> list[Group]:
        """None stands before the first."""
        order = "ORDER BY stage DESC, place DESC, size DESC, key DESC LIMIT ?"
        start = (group or Group(len(Stage)))[:4]
        return self._select(f"AND {_ORDER} < (?, ?, ?, ?) {order}", *start, limit)

    def before(self, group: Group, limit: int) -> list[Group]:
        """The nearest comes first."""
        order = "ORDER BY stage, place, size, key LIMIT ?"
        return self._select(f"AND {_ORDER} > (?, ?, ?, ?) {order}", *group[:4], limit)

    def first_at(self, stage: int) -> Group | None:
        return next(iter(self.after(Group(stage + 1, -1), 1)), None)

    def next_open(self, group: Group | None, taken: Sequence[str] = ()) -> Group | None:
        """Go on from a group, then round again. Leave the `taken` ones until they are the last."""
        ahead = self.after(group, len(taken) + 1)
        ahead += self.after(None, len(taken) + 1) if group else []
        ahead = [one for one in ahead if one.stage in OPEN]
        return min(ahead, key=lambda one: one.key in taken, default=None)

    def marked_twin(self, group: Group) -> Group | None:
        """A whole group with the same answer that has been marked, as when work comes in later."""
        if group.mark or group.split:
            return None
        condition = "AND answers = ? AND mark != '' AND +stage = ? AND scope = ? LIMIT 1"
        return next(iter(self._select(condition, group.answers, Stage.MARKED, Scope.GROUP)), None)

    def members(self, group: Group, limit: int = -1, offset: int = 0) -> list[Member]:
        query = """SELECT student, id, name, alias FROM standings
            WHERE assignment = ? AND student IN (
            SELECT student FROM members WHERE assignment = ? AND part = ? AND key = ?
            ORDER BY student LIMIT ? OFFSET ?) ORDER BY student"""
        values = [self.book.name, *self._own, group.key, limit, offset]
        return [Member(*row) for row in self.book.db.execute(query, values)]

    def _as_seen(self, key: str, seen_size: int) -> tuple[Group, list[str]]:
        """A marked group that has grown holds marks that the caller has not seen."""
        group = self.group(key)
        if group is None or (group.mark and group.size > seen_size):
            raise Conflict("This group was marked, split or regraded while you had it open.")
        return group, [member.student for member in self.members(group)]

    def mark(self, key: str, seen_size: int, marking: Marking, author: str) -> Group:
        """Return the group as it was."""
        with changing(self.book):
            group, students = self._as_seen(key, seen_size)
            scope = Scope(group.scope or Scope.GROUP)
            if group.split and scope is Scope.GROUP:
                scope = Scope.SPLIT
            set_marks(self.book, students, self.part, marking, author, scope)
        return group

    def clear(self, key: str, seen_size: int, author: str) -> None:
        with changing(self.book):
            clear_marks(self.book, self._as_seen(key, seen_size)[1], self.part, author)

    def split_off(self, key: str, seen_size: int, chosen: Sequence[str], author: str) -> None:
        with changing(self.book):
            students = self._as_seen(key, seen_size)[1]
            if not set(chosen) <= set(students):
                raise Conflict("Some of these students have just left the group.")
            if not 0 < len(set(chosen)) < len(students):
                raise GraderError("Select some of the group's students, but not all.")
            labels = dict.fromkeys(chosen, short_digest(key, chosen))
            set_apart(self.book, self.part, labels, author)

    def split_by_code(
        self, key: str, seen_size: int, shape: Callable[[str], object], author: str
    ) -> None:
        """Keep together only code of the same `shape`."""
        with changing(self.book):
            labels = {}
            for student in self._as_seen(key, seen_size)[1]:
                code = counted_with(self.book, student, self.part).result.parts[self.part].code
                labels[student] = short_digest(key, shape(code))
            if len(set(labels.values())) == 1:
                raise GraderError("All of this code is the same but for names and layout.")
            set_apart(self.book, self.part, labels, author)

    def rejoin(self, key: str, seen_size: int, author: str) -> None:
        with changing(self.book):
            students = self._as_seen(key, seen_size)[1]
            set_apart(self.book, self.part, dict.fromkeys(students, ""), author)

    def is_out_of_order(self) -> bool:
        return bool(self._select("AND stage = ? AND place = 0 LIMIT 1", Stage.WAITING))

    def put_in_order(self, order: Callable[[Sequence[str]], list[int]]) -> None:
        """Give each waiting group its place. `order` sorts the answers, and returns indices."""
        rows = self.book.db.execute(
            """SELECT key, (
                SELECT json_extract(record, ?) FROM members
                JOIN standings USING (assignment, student)
                JOIN attempts USING (assignment, origin, number)
                WHERE assignment = groups.assignment AND part = groups.part AND key = groups.key)
            FROM groups WHERE assignment = ? AND part = ? AND stage = ? ORDER BY key""",
            [f"$.parts.{json.dumps(self.part)}.answer", *self._own, Stage.WAITING],
        ).fetchall()
        indices = order([text or "" for _, text in rows])
        with self.book.db.transaction():
            self.book.db.execute_many(
                "UPDATE groups SET place = ? WHERE assignment = ? AND part = ? AND key = ?",
                [(len(rows) - n, *self._own, rows[index][0]) for n, index in enumerate(indices)],
            )
