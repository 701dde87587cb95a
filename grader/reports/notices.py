"""attention.csv, and the notices that results give rise to."""

from collections.abc import Iterable, Sequence

from grader.notices import Kind, Notice, by_kind
from grader.reports.tables import as_cell, attention, csv_bytes
from grader.results import StudentResult


def result_notices(results: Iterable[StudentResult]) -> list[Notice]:
    return [
        Notice(Kind.HELD if result.held else Kind.CHECK, result.id, result.name, needs)
        for result in results
        if (needs := attention(result))
    ]


def attention_csv(notices: Sequence[Notice]) -> bytes:
    rows = (
        [kind, *map(as_cell, (notice.id, notice.name, notice.detail))]
        for kind, group in by_kind(notices).items()
        for notice in group
    )
    return csv_bytes([["kind", "id", "name", "detail"], *rows])
