"""grades.csv and results.json."""

import csv
import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from grader.results import PartResult, StudentResult, Verdict
from grader.text import points_text

FORMAT = 1


def as_cell(text: str) -> str:
    """Keep a spreadsheet from taking someone's text for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def attention(result: StudentResult) -> str:
    """What staff should look at, in a few words."""
    if not result.opened:
        return "nothing could be opened"
    return "; ".join(
        f"{verdict}: {', '.join(names)}"
        for verdict in (Verdict.GRADER_ERROR, Verdict.REVIEW, Verdict.INVALID)
        if (names := [name for name, part in result.parts.items() if part.verdict is verdict])
    )


def grades_csv(results: Sequence[StudentResult], parts: Sequence[str]) -> bytes:
    stream = io.StringIO()
    writer = csv.writer(stream)
    writer.writerow(["id", "name", "score", "max_score", "status", *parts, "attention"])
    for result in results:
        writer.writerow(
            [
                *map(as_cell, (result.id, result.name)),
                *map(points_text, (result.score, result.max_score)),
                "held" if result.held else "final",
                *(points_text(result.parts[name].score) for name in parts),
                attention(result),
            ]
        )
    text = stream.getvalue()
    # Excel needs the byte order mark to show accents; without accents, scripts are spared it.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _part_json(part: PartResult) -> dict[str, Any]:
    extras = {
        "mistake": part.mistake,
        "answer": part.answer,
        "file": part.file,
        "marked": part.marked,
    }
    return {
        "exercise": part.exercise,
        "verdict": part.verdict,
        "score": part.score,
        "max_score": part.max_score,
        "message": part.message,
    } | {key: value for key, value in extras.items() if value}


def student_json(result: StudentResult) -> dict[str, Any]:
    """One student's entry. It holds nothing that the student may not see."""
    return {
        "id": result.id,
        "name": result.name,
        "score": result.score,
        "max_score": result.max_score,
        "held": result.held,
        "notes": result.notes,
        "parts": {name: _part_json(part) for name, part in result.parts.items()},
    }


def results_json(assignment: str, results: Sequence[StudentResult]) -> Iterator[bytes]:
    """One student on each line, so that a class of any size streams and diffs well."""
    yield f'{{"format": {FORMAT}, "assignment": {json.dumps(assignment)}, "students": ['.encode()
    for index, result in enumerate(results):
        yield f"{',' if index else ''}\n{json.dumps(student_json(result))}".encode()
    yield b"\n]}\n"
