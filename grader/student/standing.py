"""A student's attempts and results, as the server tells them."""

from collections.abc import Iterator, Mapping
from typing import Any

from grader.messages import Message, Words, in_context, joined, plural, sentences, show
from grader.results import VERDICT_LABELS, WORKED_SOLUTION
from grader.student.hand_in import local_time, out_of, who
from grader.text import printable, score_text

_MARKS = {"late": in_context("attempt", "late"), "counts": in_context("attempt", "counts")}


def standing_text(standing: Mapping[str, Any], language: str) -> str:
    lines: list[Words] = [f"{standing['assignment']}, {who(standing)}"]
    if standing["deadline"]:
        lines.append(Message("Due {time}", time=local_time(standing["deadline"])))
    attempts = standing["attempts"]
    lines += ["", out_of(plural("{n} attempt", "{n} attempts", len(attempts)), standing)]
    for attempt in attempts:
        marks = [label for key, label in _MARKS.items() if attempt[key]]
        time, digest = local_time(attempt["submitted_at"]), attempt["digest"][:12]
        lines.append(
            joined("  ", [f"  {attempt['attempt']:>3}", time, digest, joined(", ", marks)])
        )
    lines += ["", *(_result(standing["result"]) if standing["result"] else [standing["waiting"]])]
    return printable("\n".join(show(line, language) for line in lines).rstrip())


def _result(result: Mapping[str, Any]) -> Iterator[Words]:
    width = max(map(len, result["parts"]), default=0)
    for name, part in result["parts"].items():
        verdict = VERDICT_LABELS.get(part["verdict"], part["verdict"])
        yield joined("  ", [f"  {name:<{width}}  {_points(part):>9}", verdict])
        yield from (f"      {line}" for line in part["message"].splitlines() if line)
        if solution := part.get("solution"):
            yield joined("", ["      ", WORKED_SOLUTION, ":"])
            yield from (f"        {line}".rstrip() for line in solution.splitlines())
    yield from (f"  {note}" for note in result["notes"])
    yield ""
    yield Message("Score: {points}", points=_points(result))
    if (late := result.get("late")) and late["note"]:
        total = score_text(result["total"], result["max_score"])
        yield sentences(late["note"], Message("That leaves {total}.", total=total))
    if result["held"]:
        yield Message("This is not final: staff still have to look at some of the work.")


def _points(scored: Mapping[str, Any]) -> str:
    return f"{score_text(scored['score'], scored['max_score'])} / {score_text(scored['max_score'])}"
