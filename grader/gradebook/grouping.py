"""Which group of the review queue each of a student's answers is in.

A group is the students whose answers to a part are alike *and* carry the same mark. Marking a
group therefore gives it a new key, and a form that names the old key can overwrite nothing.
"""

import hashlib
from enum import IntEnum
from typing import NamedTuple

from grader.gradebook.book import Gradebook
from grader.gradebook.decisions import Topic, in_force
from grader.gradebook.mark_record import Scope
from grader.gradebook.overlay import answer_digest
from grader.gradebook.standing import Counted
from grader.results import UNDECIDED, Verdict

WHOLE = ""  # in place of a part's name, for the group of submissions that could not be opened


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


class Traits(NamedTuple):
    """What the members of a group have in common."""

    stage: int
    answers: str
    split: str = ""  # the label that set them apart from others with these answers
    mark: str = ""  # a digest of their mark
    scope: str = ""  # of that mark

    @property
    def key(self) -> str:
        return f"{self.stage}{self.answers}{self.split}{self.mark}"


def short_digest(*things: object) -> str:
    return hashlib.sha256(ascii(things).encode()).hexdigest()[:12]


def groups_for(book: Gradebook, counted: Counted) -> dict[str, Traits]:
    """By part. A right value or a blank is in no group unless it is marked: it needs no reading.

    A submission that could not be opened is dealt with once, on the student's page.
    """
    entry, marks = counted.entry, counted.marks
    student, automatic = entry.attempt.student, entry.result
    groups = {
        # Equal complaints say nothing about the work behind them, so each stands alone.
        name: Traits(
            _STAGES[part.verdict],
            part.group if part.answer or part.code else short_digest(student, part.group),
        )
        for name, part in automatic.parts.items()
        if name in marks
        or (automatic.opened and _STAGES[part.verdict])
        or (part.code and part.verdict is Verdict.CORRECT)
    }
    for split in in_force(book.db, book.name, Topic.SPLIT, student):
        name, (answer, label) = split.subject.part, split.value
        if name in groups and answer == answer_digest(automatic.parts[name], entry.digest):
            groups[name] = groups[name]._replace(split=label)
    for name, mark in marks.items():
        if (part := counted.result.parts[name]) is not automatic.parts[name]:
            alone = student if mark.scope == Scope.STUDENT else ""
            shown = (part.score, part.marked, mark.points, mark.ticks, mark.comment)
            groups[name] = groups[name]._replace(
                stage=Stage.WAITING.value if part.staff_note else Stage.MARKED.value,
                mark=short_digest(shown, str(mark.scope), alone),
                scope=mark.scope,
            )
    if not counted.result.opened:
        groups[WHOLE] = Traits(Stage.WAITING.value, "unopened")
    return groups
