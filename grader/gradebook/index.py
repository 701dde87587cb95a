"""Keeps the derived tables, which let a staff page skip reading the class."""

import json
from collections import defaultdict
from collections.abc import Iterable

from grader.gradebook.attempts import all_attempts
from grader.gradebook.book import Gradebook
from grader.gradebook.grouping import Traits, groups_for, short_digest
from grader.gradebook.standing import Standing, standing_of
from grader.gradebook.tables import DERIVED_TABLES
from grader.gradebook.tally import Tally
from grader.text import printable


def alias_of(assignment: str, student: str) -> str:
    return short_digest(assignment, student)


def group_keys(book: Gradebook, student: str) -> dict[str, str]:
    """By part."""
    query = "SELECT parts FROM standings WHERE assignment = ? AND student = ?"
    parts = book.db.value(query, [book.name, student])
    return dict(json.loads(parts)[1]) if parts else {}


def reindex(book: Gradebook, students: Iterable[str | Standing]) -> None:
    """Call it in the transaction that changed their attempts or marks."""
    indexer = _Indexer(book)
    for one in students:
        indexer.update(standing_of(book, one) if isinstance(one, str) else one)
    indexer.flush()


def rebuild(book: Gradebook) -> None:
    with book.db.transaction():
        for table in DERIVED_TABLES:
            book.db.execute(f"DELETE FROM {table} WHERE assignment = ?", [book.name])
        everyone = all_attempts(book.db, book.name).items()
        reindex(book, (standing_of(book, student, own) for student, own in everyone))


class _Indexer:
    """Gathers the changes that a batch of students makes."""

    def __init__(self, book: Gradebook) -> None:
        self.book = book
        self.tally = Tally()
        self.moves: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)  # +1 joins a group
        self.traits: dict[tuple[str, str], Traits] = {}

    def update(self, standing: Standing) -> None:
        book, student, counted = self.book, standing.student, standing.counted
        old, new = self._withdraw(student), {}
        if counted:
            for part, traits in groups_for(book, counted).items():
                new[part] = key = traits.key
                self.traits[part, key] = traits
            result, name = counted.result, printable(counted.result.name)
            ids = dict.fromkeys([result.id, *(attempt.label for attempt in standing.attempts)])
            row = (
                *(book.name, student, alias_of(book.name, student), result.id, name),
                *(" ".join([*ids, name]).casefold(), result.score, result.held),
                *(*counted.entry.attempt.key, counted.entry.attempt.version),
                json.dumps([self.tally.add(result), new], separators=(",", ":")),
            )
            book.db.execute(f"INSERT INTO standings VALUES ({', '.join('?' * len(row))})", row)
        self._move(student, old.items() - new.items(), -1)
        self._move(student, new.items() - old.items() if old else new.items(), 1)

    def _withdraw(self, student: str) -> dict[str, str]:
        own, db = [self.book.name, student], self.book.db
        query = "SELECT score, held, parts FROM standings WHERE assignment = ? AND student = ?"
        if (old := db.execute(query, own).fetchone()) is None:
            return {}
        db.execute("DELETE FROM standings WHERE assignment = ? AND student = ?", own)
        rows, groups = json.loads(old[2])
        self.tally.count(old[0], old[1], rows, -1)
        return dict(groups)

    def _move(self, student: str, groups: Iterable[tuple[str, str]], sign: int) -> None:
        for group in groups:
            movers = self.moves[group]
            movers[student] = movers.get(student, 0) + sign

    def flush(self) -> None:
        name, tally, write = self.book.name, self.tally, self.book.db.execute_many
        write(
            """INSERT INTO outcomes VALUES (?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (assignment, part, verdict, score, mistake) DO UPDATE
            SET size = size + excluded.size, totals = totals + excluded.totals,
                squares = squares + excluded.squares""",
            [(name, *key, *sums) for key, sums in tally.outcomes.items() if any(sums)],
        )
        write(
            """DELETE FROM outcomes WHERE assignment = ? AND part = ? AND verdict = ?
            AND score = ? AND mistake = ? AND size = 0""",
            [(name, *key) for key, sums in tally.outcomes.items() if sums[0] <= 0],
        )
        write(
            """INSERT INTO rejected VALUES (?, ?, ?, ?, ?, ?)
            ON CONFLICT (assignment, part, kind) DO UPDATE SET size = size + excluded.size""",
            [
                (name, *key, *tally.labels.get(key, ("", "")), n)
                for key, n in tally.rejected.items()
                if n
            ],
        )
        write(
            "DELETE FROM rejected WHERE assignment = ? AND part = ? AND kind = ? AND size = 0",
            [(name, *key) for key, change in tally.rejected.items() if change < 0],
        )
        write("INSERT INTO members VALUES (?, ?, ?, ?)", self._movers(1))
        write(
            "DELETE FROM members WHERE assignment = ? AND part = ? AND key = ? AND student = ?",
            self._movers(-1),
        )
        growth = {group: sum(movers.values()) for group, movers in self.moves.items()}
        write(
            """INSERT INTO groups VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, 0)
            ON CONFLICT (assignment, part, key) DO UPDATE SET size = size + excluded.size""",
            [(name, *group, n, *self.traits[group]) for group, n in growth.items() if n > 0],
        )
        write(
            "UPDATE groups SET size = size + ? WHERE assignment = ? AND part = ? AND key = ?",
            [(n, name, *group) for group, n in growth.items() if n < 0],
        )

    def _movers(self, sign: int) -> list[tuple[str, str, str, str]]:
        return [
            (self.book.name, part, key, student)
            for (part, key), movers in self.moves.items()
            for student, way in movers.items()
            if way == sign
        ]
