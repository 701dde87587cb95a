"""What staff should know about a run, student by student. No notice quotes a student's work."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

_MAX_LISTED = 15


class Kind(StrEnum):
    UNMATCHED = "belongs to no student"
    NOT_GRADED = "not graded"
    HELD = "held back"
    NOT_FILLED = "not filled in"
    CHECK = "worth a look"
    REPLACED = "grade replaced"
    NO_SUBMISSION = "no submission"


FAILURES = frozenset({Kind.UNMATCHED, Kind.NOT_GRADED})  # these make the exit status 1


@dataclass(frozen=True)
class Notice:
    kind: Kind
    id: str  # of the student, or the name of a file
    name: str = ""
    detail: str = ""

    def __str__(self) -> str:
        who = f"{self.id} ({self.name})" if self.name and self.name != self.id else self.id
        return f"{who}: {self.detail}" if self.detail else who


def by_kind(notices: Sequence[Notice]) -> dict[Kind, list[Notice]]:
    groups = {kind: [notice for notice in notices if notice.kind is kind] for kind in Kind}
    return {kind: sorted(group, key=str) for kind, group in groups.items() if group}


def abridged(lines: Sequence[str], where_else: str) -> Iterator[str]:
    yield from lines[:_MAX_LISTED]
    if len(lines) > _MAX_LISTED:
        yield f"  and {len(lines) - _MAX_LISTED} more, {where_else}"
