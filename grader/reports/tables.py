"""grades.csv and results.json."""

import csv
import io
import json
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from grader.messages import show
from grader.results import PartResult, StudentResult, Verdict
from grader.text import points_text

FORMAT = 1


def as_cell(text: str) -> str:
    """Keep a spreadsheet from taking someone's text for a formula."""
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def attention(result: StudentResult) -> str:
    """What staff should look at, in a few words."""
    if not result.opened:
        return "; ".join(["nothing could be opened", *result.why_held])
    parts = result.parts.items()
    needs: dict[str, list[str]] = {
        verdict: [name for name, part in parts if part.verdict is verdict]
        for verdict in (Verdict.GRADER_ERROR, Verdict.REVIEW, Verdict.INVALID)
    }
    needs["recheck"] = [name for name, part in parts if part.marked and part.staff_note]
    listed = (f"{need}: {', '.join(names)}" for need, names in needs.items() if names)
    return "; ".join([*listed, *result.why_held])


def csv_bytes(rows: Iterable[Sequence[str]]) -> bytes:
    stream = io.StringIO()
    csv.writer(stream).writerows(rows)
    text = stream.getvalue()
    # Excel needs the byte order mark to show accents; without accents, scripts are spared it.
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def grades_csv(results: Sequence[StudentResult], parts: Sequence[str]) -> bytes:
    """The columns about lateness are there only if the assignment has a deadline."""
    timed = any(result.late for result in results)
    late = ["submitted_at", "minutes_late", "penalty", "total"] if timed else []
    rows = [["id", "name", "score", "max_score", *late, "status", *parts, "attention"]]
    rows += (
        [
            *map(as_cell, (result.id, result.name)),
            *map(points_text, (result.score, result.max_score)),
            *(_late_cells(result) if timed else ()),
            "held" if result.held else "final",
            *(points_text(result.parts[name].score) for name in parts),
            attention(result),
        ]
        for result in results
    )
    return csv_bytes(rows)


def _late_cells(result: StudentResult) -> list[str]:
    seconds = result.late.seconds if result.late else None
    minutes = "unknown" if seconds is None else str(math.ceil(seconds / 60))
    return [result.submitted_at, minutes, points_text(result.penalty), points_text(result.total)]


def _part_json(part: PartResult, language: str) -> dict[str, Any]:
    extras = {
        "mistake": part.mistake,
        "answer": part.answer,
        "file": part.file,
        "marked": part.marked,
        "diagnosis": show(part.diagnosis, language),
        "counterexample": part.counterexample,
        "solution": part.shown_solution,
    }
    return {
        "exercise": part.exercise,
        "verdict": part.verdict,
        "score": part.score,
        "max_score": part.max_score,
        "message": part.message_in(language),
    } | {key: value for key, value in extras.items() if value}


def student_json(result: StudentResult) -> dict[str, Any]:
    """One student's entry. It holds none of the staff's notes; see also `disclosure`."""
    language, late = result.language, result.late
    return {
        "id": result.id,
        "name": result.name,
        "score": result.score,
        "max_score": result.max_score,
        "penalty": result.penalty,
        "total": result.total,
        "held": result.held,
        **({} if result.opened else {"opened": False}),
        **({"submitted_at": result.submitted_at} if result.submitted_at else {}),
        **({"late": vars(late) | {"note": show(late.note, language)}} if late else {}),
        "notes": [show(note, language) for note in result.notes],
        "parts": {name: _part_json(part, language) for name, part in result.parts.items()},
    }


def results_json(assignment: str, results: Sequence[StudentResult]) -> Iterator[bytes]:
    """One student on each line, so that a class of any size streams and diffs well."""
    yield f'{{"format": {FORMAT}, "assignment": {json.dumps(assignment)}, "students": ['.encode()
    for index, result in enumerate(results):
        yield f"{',' if index else ''}\n{json.dumps(student_json(result))}".encode()
    yield b"\n]}\n"
