"""A student's attempts and results, as the server tells them."""

from collections.abc import Iterator, Mapping
from typing import Any

from grader.student.hand_in import local_time, out_of, who
from grader.text import counted, points_text, printable


def standing_text(standing: Mapping[str, Any]) -> str:
    lines = [f"{standing['assignment']}, {who(standing)}"]
    if standing["deadline"]:
        lines.append(f"Due {local_time(standing['deadline'])}")
    attempts = standing["attempts"]
    lines.append(f"\n{counted(len(attempts), 'attempt')}{out_of(standing)}")
    for attempt in attempts:
        marks = [word for word in ("late", "counts") if attempt[word]]
        time, digest = local_time(attempt["submitted_at"]), attempt["digest"][:12]
        lines.append(f"  {attempt['attempt']:>3}  {time}  {digest}  {', '.join(marks)}".rstrip())
    lines += ["", *(_result(standing["result"]) if standing["result"] else [standing["waiting"]])]
    return printable("\n".join(lines).rstrip())


def _result(result: Mapping[str, Any]) -> Iterator[str]:
    width = max(map(len, result["parts"]), default=0)
    for name, part in result["parts"].items():
        score = f"{points_text(part['score'])} / {points_text(part['max_score'])}"
        yield f"  {name:<{width}}  {score:>9}  {part['verdict']}"
        yield from (f"      {line}" for line in part["message"].splitlines() if line)
    yield from (f"  {note}" for note in result["notes"])
    yield f"\nScore: {points_text(result['score'])} / {points_text(result['max_score'])}"
    if (late := result.get("late")) and late["note"]:
        yield f"{late['note']} That leaves {points_text(result['total'])}."
    if result["held"]:
        yield "This is not final: staff still have to look at some of the work."
