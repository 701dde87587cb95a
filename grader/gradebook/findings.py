"""The last similarity report."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from grader.gradebook.book import Gradebook

Finding = dict[str, Any]


def replace_findings(book: Gradebook, by_kind: Mapping[str, Sequence[Finding]]) -> None:
    with book.db.transaction():
        book.db.execute("DELETE FROM findings WHERE assignment = ?", [book.name])
        for kind, found in by_kind.items():
            rows = ((book.name, kind, rank, json.dumps(one)) for rank, one in enumerate(found))
            book.db.execute_many("INSERT INTO findings VALUES (?, ?, ?, ?)", rows)


def findings(book: Gradebook, kind: str, start: int = 0, limit: int = -1) -> list[Finding]:
    query = """SELECT record FROM findings WHERE assignment = ? AND kind = ? AND rank >= ?
        ORDER BY rank LIMIT ?"""
    return list(map(json.loads, book.db.column(query, [book.name, kind, start, limit])))
