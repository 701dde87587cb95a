"""Lays manual marks over automatic results."""

import hashlib
import json
import sqlite3
from dataclasses import dataclass, replace

from grader.gradebook.rubric import Rubric, rubric_of
from grader.results import SCORE_DECIMALS, UNDECIDED, PartResult, StudentResult, Verdict
from grader.spec import Assignment, translate
from grader.text import points_text


@dataclass(frozen=True)
class Mark:
    points: float | None  # besides those of the ticks; None confirms the automatic result
    ticks: tuple[str, ...]
    comment: str
    answer: str  # the digest of the answer that was judged
    submission: str
    automatic: float  # the automatic score when the mark was given
    max_score: float
    author: str
    marked_at: str

    def score(self, rubric: Rubric, max_score: float) -> float:
        if self.points is None:
            return self.automatic
        ticked = sum(rubric[tick].points for tick in self.ticks if tick in rubric)
        return round(min(max(self.points + ticked, 0.0), max_score), SCORE_DECIMALS)


def answer_digest(part: PartResult, submission_digest: str) -> str:
    """Where no answer was found, a mark judges the submission as a whole."""
    judged = (part.answer, part.code) if part.answer or part.code else submission_digest
    return hashlib.sha256(ascii(judged).encode()).hexdigest()[:32]


def read_marks(db: sqlite3.Connection, assignment: Assignment, student: str) -> dict[str, Mark]:
    query = """SELECT part, points, ticks, comment, answer, submission, automatic, max_score,
        author, marked_at FROM marks WHERE assignment = ? AND student = ?"""
    return {
        part: Mark(points, tuple(json.loads(ticks)), *rest)
        for part, points, ticks, *rest in db.execute(query, [assignment.name, student])
    }


def overlay(
    db: sqlite3.Connection,
    assignment: Assignment,
    result: StudentResult,
    digest: str,
    marks: dict[str, Mark],
) -> StudentResult:
    if not marks:
        return result
    parts = dict(result.parts)
    for name in marks.keys() & parts.keys():
        rubric = rubric_of(db, assignment, name) if marks[name].ticks else {}
        parts[name] = _marked(parts[name], marks[name], digest, rubric, result.language)
    # Staff who marked every part have dealt with a file that the grader could not open.
    opened = result.opened or all(part.marked for part in parts.values())
    return replace(result, parts=parts, opened=opened)


def _marked(part: PartResult, mark: Mark, digest: str, rubric: Rubric, language: str) -> PartResult:
    """A marked part has a `staff_note` only if the mark should be looked at again."""
    same_answer = mark.answer == answer_digest(part, digest)
    same_work = same_answer or mark.submission == digest
    if mark.points is None:
        if same_work and part.score == mark.automatic and part.verdict not in UNDECIDED:
            return replace(part, comment=mark.comment, marked=True, staff_note="")
        return part
    score = mark.score(rubric, part.max_score)
    if not same_work and part.verdict is Verdict.GRADER_ERROR:
        return part  # the answer may well be the same; the fault must be seen first
    if not same_work:
        return _suspended(part, mark, rubric, "The answer changed")
    if any(tick not in rubric for tick in mark.ticks):
        return _suspended(part, mark, rubric, "An item was taken out of the rubric")
    if mark.points and mark.max_score != part.max_score:
        return _suspended(part, mark, rubric, "The part's points changed")
    note = ""
    if part.score > max(score, mark.automatic):
        note = f"Since it was marked, the automatic score rose to {points_text(part.score)}."
    elif not same_answer:
        note = "Since it was marked, the same files are read differently."
    if part.verdict in UNDECIDED or score > part.score:  # that feedback would contradict the mark
        part = replace(part, reason="", hint="", case=None)
    ticked = "\n".join(
        f"- {translate(item.text, language).strip()} ({signed(item.points)})"
        for name, item in rubric.items()
        if name in mark.ticks
    )
    verdict = Verdict.PARTIAL if score else Verdict.WRONG
    return replace(
        part,
        verdict=Verdict.CORRECT if score == part.max_score else verdict,
        score=score,
        mistake="" if score == part.max_score else part.mistake,
        reason=f"{part.reason} Marked by staff.".strip(),
        hint=f"{part.hint}\n\n{ticked}".strip(),
        comment=mark.comment,
        marked=True,
        staff_note=note,
    )


def _suspended(part: PartResult, mark: Mark, rubric: Rubric, cause: str) -> PartResult:
    """The mark is kept, but does not count until a person has looked again."""
    gave = f"{points_text(mark.score(rubric, mark.max_score))} of {points_text(mark.max_score)}"
    return replace(
        part,
        verdict=Verdict.REVIEW,
        reason=f"{cause} after it was marked, so staff will look at it again.",
        staff_note=f"{mark.author} gave {gave} on {mark.marked_at[:10]}.",
    )


def signed(points: float) -> str:
    return f"{'−' if points < 0 else '+'}{points_text(abs(points))}"
