"""What staff should know about a run, student by student. No notice quotes a student's work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from grader.reports.tables import as_cell, attention, csv_bytes
from grader.results import StudentResult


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


def result_notices(results: Iterable[StudentResult]) -> list[Notice]:
    return [
        Notice(Kind.HELD if result.held else Kind.CHECK, result.id, result.name, needs)
        for result in results
        if (needs := attention(result))
    ]


def by_kind(notices: Sequence[Notice]) -> dict[Kind, list[Notice]]:
    groups = {kind: [notice for notice in notices if notice.kind is kind] for kind in Kind}
    return {kind: sorted(group, key=str) for kind, group in groups.items() if group}


def attention_csv(notices: Sequence[Notice]) -> bytes:
    rows = (
        [kind, *map(as_cell, (notice.id, notice.name, notice.detail))]
        for kind, group in by_kind(notices).items()
        for notice in group
    )
    return csv_bytes([["kind", "id", "name", "detail"], *rows])
