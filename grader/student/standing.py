"""A student's attempts and results, as the server tells them."""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Any

from grader.course.times import time_text
from grader.messages import Message, Words, amount, in_context, joined, plural, sentences, show
from grader.results import VERDICT_LABELS, WORKED_SOLUTION
from grader.student.hand_in import course_time, out_of, who
from grader.text import printable, score_text

_MARKS = {"late": in_context("attempt", "late"), "counts": in_context("attempt", "counts")}


def standing_text(standing: Mapping[str, Any], language: str) -> str:
    lines: list[Words] = [f"{standing['assignment']}, {who(standing)}"]
    if standing["deadline"]:
        lines.append(
            Message("Due {time}", time=time_text(datetime.fromisoformat(standing["deadline"])))
        )
    attempts = standing["attempts"]
    lines += ["", out_of(plural("{n} attempt", "{n} attempts", len(attempts)), standing)]
    for attempt in attempts:
        marks = [label for key, label in _MARKS.items() if attempt[key]]
        time, digest = course_time(attempt["submitted_at"], standing), attempt["digest"][:12]
        lines.append(
            joined("  ", [f"  {attempt['attempt']:>3}", time, digest, joined(", ", marks)])
        )
    lines += [
        "",
        *(_result(standing["result"], language) if standing["result"] else [standing["waiting"]]),
    ]
    return printable("\n".join(show(line, language) for line in lines).rstrip())


def _result(result: Mapping[str, Any], language: str) -> Iterator[Words]:
    width = max(map(len, result["parts"]), default=0)
    for name, part in result["parts"].items() if result.get("opened", True) else ():
        verdict = VERDICT_LABELS.get(part["verdict"], part["verdict"])
        yield joined("  ", [f"  {name:<{width}}  {_points(part, language):>9}", verdict])
        yield from (f"      {line}" for line in part["message"].splitlines() if line)
        if solution := part.get("solution"):
            yield joined("", ["      ", WORKED_SOLUTION, ":"])
            yield from (f"        {line}".rstrip() for line in solution.splitlines())
    yield from (f"  {note}" for note in result["notes"])
    yield ""
    yield Message("Score: {points}", points=_points(result, language))
    if (late := result.get("late")) and late["note"]:
        total = amount(score_text(result["total"], result["max_score"]))
        yield sentences(late["note"], Message("That leaves {total}.", total=total))
    if result["held"]:
        yield Message("This is not final: staff still have to look at some of the work.")


def _points(scored: Mapping[str, Any], language: str) -> str:
    score, out_of = scored["score"], scored["max_score"]
    texts = score_text(score, out_of), score_text(out_of)
    return show(joined(" / ", map(amount, texts)), language)
