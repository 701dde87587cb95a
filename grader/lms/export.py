"""What a bulk download holds, whichever LMS it came from."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime

from grader.intake.sources import FileRef


@dataclass(frozen=True)
class Person:
    name: str = ""
    ids: tuple[str, ...] = ()  # those that mean the same outside the LMS: login, email, number
    internal_id: str = ""  # the LMS's own number, which may by chance be someone else's id


@dataclass(frozen=True)
class Delivery:
    files: tuple[FileRef, ...]
    time: datetime | None = None  # without a zone where the LMS gives none
    doubt: str = ""  # why it may be late although its time is not known
    feedback_name: str = ""  # the name under which the LMS takes a feedback page back


@dataclass
class Work:
    """All that one student or group handed in."""

    id: str
    name: str
    people: tuple[Person, ...]
    attempts: list[Delivery]  # oldest first
    group: str = ""
    holds: tuple[str, ...] = ()


@dataclass
class Export:
    format: str
    works: list[Work] = field(default_factory=list)
    strays: dict[str, str] = field(default_factory=dict)  # entry -> why it is nobody's
    title: str = ""  # of the assignment, in the LMS
    names_one_member: bool = False  # of each group
    vouches: bool = True  # that each name in it is a student's

    def add_stray(self, name: str) -> None:
        self.strays[name] = "its name does not say whose it is"


@dataclass(frozen=True)
class Clues:
    """What helps to read a download, from outside it."""

    parts: Collection[str] = ()  # the assignment's part names
    known_ids: Collection[str] = ()  # the LMS's own ids, from its gradebook


def most(answers: Iterable[object]) -> bool:
    """Whether at least half are true: staff leave a file or two of their own in a download."""
    every = list(map(bool, answers))
    return any(every) and 2 * sum(every) >= len(every)
