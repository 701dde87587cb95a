"""Keeps the tables that let a staff page skip reading the class: counts, and piles.

A pile is the students whose answers to a part are alike *and* carry the same mark. Marking a
pile therefore gives it a new key, and a form that names the old key can overwrite nothing.
"""

import hashlib
import json
import sqlite3
from collections import defaultdict
from enum import IntEnum

from grader.gradebook.overlay import Mark, answer_digest, overlay, read_marks
from grader.gradebook.tally import Tally
from grader.results import UNDECIDED, StudentResult, Verdict
from grader.spec import Assignment
from grader.text import printable


class Stage(IntEnum):
    """The queue goes from the highest to the lowest."""

    RIGHT = 0
    MARKED = 1
    LOST_POINTS = 2  # the machine decided; a person may give credit or a comment
    WAITING = 3  # only a person can decide


_STAGES = (
    dict.fromkeys(Verdict, Stage.LOST_POINTS.value)
    | dict.fromkeys([Verdict.CORRECT, Verdict.MISSING], Stage.RIGHT.value)
    | dict.fromkeys([*UNDECIDED, Verdict.INVALID], Stage.WAITING.value)
)
# A pile's key is: its stage, the answers' group, "/" and a split's label, "~" and the mark's.
SPLIT, MARK = "/", "~"
WHOLE = ""  # in place of a part's name, for the pile of submissions that could not be opened


def short_digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:12]


def alias_of(assignment: str, student: str) -> str:
    return short_digest(assignment, student)


def piles_of(db: sqlite3.Connection, assignment: str, student: str) -> dict[str, str]:
    query = "SELECT parts FROM standings WHERE assignment = ? AND student = ?"
    row = db.execute(query, [assignment, student]).fetchone()
    return dict(json.loads(row[0])[1]) if row else {}


class Indexer:
    """Gathers the changes that a batch of students makes. Use it within one transaction."""

    def __init__(self, db: sqlite3.Connection, assignment: Assignment) -> None:
        self.db = db
        self.assignment = assignment
        self.name = assignment.name
        self.tally = Tally()
        self.moves: dict[tuple[str, str], dict[str, int]] = defaultdict(dict)  # +1 joins a pile

    def update(self, automatic: StudentResult, digest: str) -> None:
        student = automatic.id
        marks = read_marks(self.db, self.assignment, student)
        result = overlay(self.db, self.assignment, automatic, digest, marks)
        piles = self._piles(automatic, result, digest, marks)
        old = self._withdraw(student)
        self._move(student, old, piles, -1)
        self._move(student, piles, old, 1)
        name = printable(result.name)
        row = (
            *(self.name, student, alias_of(self.name, student)),
            *(f"{student} {name}".casefold(), result.score, result.held, name),
            json.dumps([self.tally.add(result), piles], separators=(",", ":")),
        )
        self.db.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)

    def remove(self, student: str) -> None:
        self._move(student, self._withdraw(student), {}, -1)
        query = "DELETE FROM standings WHERE assignment = ? AND student = ?"
        self.db.execute(query, [self.name, student])

    def _withdraw(self, student: str) -> dict[str, str]:
        query = "SELECT score, held, parts FROM standings WHERE assignment = ? AND student = ?"
        if (old := self.db.execute(query, [self.name, student]).fetchone()) is None:
            return {}
        rows, piles = json.loads(old[2])
        self.tally.count(old[0], old[1], rows, -1)
        return dict(piles)

    def _move(self, student: str, piles: dict[str, str], but: dict[str, str], sign: int) -> None:
        for key in piles.items() - but.items() if but else piles.items():
            movers = self.moves[key]
            movers[student] = movers.get(student, 0) + sign

    def _piles(
        self, automatic: StudentResult, result: StudentResult, digest: str, marks: dict[str, Mark]
    ) -> dict[str, str]:
        # A right value or a blank is in no pile, unless it is marked: there is nothing to read.
        # A submission that could not be opened is dealt with once, on the student's page.
        piles = {
            name: f"{_STAGES[part.verdict]}{part.group}"
            if part.answer or part.code
            # Equal complaints say nothing about the work behind them, so each stands alone.
            else f"{_STAGES[part.verdict]}{short_digest(result.id, part.group)}"
            for name, part in automatic.parts.items()
            if name in marks
            or (automatic.opened and _STAGES[part.verdict])
            or (part.code and part.verdict is Verdict.CORRECT)
        }
        query = "SELECT part, answer, label FROM splits WHERE assignment = ? AND student = ?"
        for name, answer, label in self.db.execute(query, [self.name, result.id]):
            if name in piles and answer == answer_digest(automatic.parts[name], digest):
                piles[name] += SPLIT + label
        for name in marks.keys() & piles.keys():
            if (part := result.parts[name]) is not automatic.parts[name]:
                stage = Stage.WAITING if part.staff_note else Stage.MARKED
                mark = marks[name]
                shown = (part.score, part.marked, mark.points, mark.ticks, mark.comment)
                piles[name] = f"{stage.value}{piles[name][1:]}{MARK}{short_digest(shown)}"
        if not result.opened:
            piles[WHOLE] = f"{Stage.WAITING.value}unopened"
        return piles

    def flush(self) -> None:
        name, tally, write = self.name, self.tally, self.db.executemany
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
            "DELETE FROM members WHERE assignment = ? AND part = ? AND pile = ? AND student = ?",
            self._movers(-1),
        )
        write(
            """INSERT INTO piles (assignment, part, pile, stage, size) VALUES (?, ?, ?, ?, ?)
            ON CONFLICT (assignment, part, pile) DO UPDATE SET size = size + excluded.size""",
            [
                (name, part, pile, int(pile[0]), change)
                for (part, pile), movers in self.moves.items()
                if (change := sum(movers.values()))
            ],
        )

    def _movers(self, sign: int) -> list[tuple[str, str, str, str]]:
        return [
            (self.name, part, pile, student)
            for (part, pile), movers in self.moves.items()
            for student, way in movers.items()
            if way == sign
        ]
