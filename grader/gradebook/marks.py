"""Manual marks. Each is tied to the answer that it judged, and outlives every regrade."""

import hashlib
from dataclasses import dataclass, replace

from grader.errors import GraderError
from grader.gradebook.book import Gradebook, now
from grader.gradebook.database import transaction
from grader.results import PartResult, StudentResult, Verdict
from grader.text import closest, did_you_mean, points_text


@dataclass(frozen=True)
class Mark:
    points: float
    comment: str
    answer: str
    author: str
    marked_at: str


def answer_digest(part: PartResult, submission_digest: str) -> str:
    """Where no answer was found, a mark judges the submission as a whole."""
    judged = (part.answer, part.code) if part.answer or part.code else submission_digest
    return hashlib.sha256(ascii(judged).encode()).hexdigest()[:32]


def set_mark(
    book: Gradebook, student: str, part: str, points: float, author: str, comment: str = ""
) -> None:
    with transaction(book.db):
        automatic, digest = _find(book, student, part)
        if not 0 <= points <= automatic.max_score:
            raise GraderError(f"{part} is marked from 0 to {points_text(automatic.max_score)}.")
        answer = answer_digest(automatic, digest)
        row = [book.assignment.name, student, part, points, comment, answer, author, now()]
        book.db.execute("REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
        book.log(
            student, part, f"marked {points_text(points)}" + (comment and f": {comment}"), author
        )


def clear_mark(book: Gradebook, student: str, part: str, author: str) -> None:
    with transaction(book.db):
        query = "DELETE FROM marks WHERE assignment = ? AND student = ? AND part = ?"
        if not book.db.execute(query, [book.assignment.name, student, part]).rowcount:
            _find(book, student, part)
            raise GraderError(f"{student} has no manual mark on {part}.")
        book.log(student, part, "cleared the mark", author)


def _find(book: Gradebook, student: str, part: str) -> tuple[PartResult, str]:
    if (entry := book.entry(student)) is None:
        near = closest(student, book.students())
        fix = f"Did you mean '{near}'?" if near else "Run `grader grade` first."
        raise GraderError(f"'{student}' has no result in {book.assignment.name}. {fix}")
    if part not in entry.result.parts:
        raise GraderError(f"'{part}' is not a graded part.{did_you_mean(part, entry.result.parts)}")
    return entry.result.parts[part], entry.digest


def marks_of(book: Gradebook, student: str) -> dict[str, Mark]:
    query = """SELECT part, points, comment, answer, author, marked_at FROM marks
        WHERE assignment = ? AND student = ?"""
    rows = book.db.execute(query, [book.assignment.name, student])
    return {row[0]: Mark(*row[1:]) for row in rows}


def with_marks(book: Gradebook, result: StudentResult, digest: str) -> StudentResult:
    """Return the result as it counts: automatic, except where a person has decided."""
    if not (marks := marks_of(book, result.id)):
        return result
    parts = {
        name: _marked(part, marks[name], digest) if name in marks else part
        for name, part in result.parts.items()
    }
    # Staff who marked every part have dealt with a file that the grader could not open.
    return replace(
        result, parts=parts, opened=result.opened or all(p.marked for p in parts.values())
    )


def _marked(part: PartResult, mark: Mark, digest: str) -> PartResult:
    if mark.answer != answer_digest(part, digest):
        doubt = "The answer changed after it was marked"
    elif mark.points > part.max_score:
        doubt = "The part's points changed after it was marked"
    else:
        verdict = Verdict.PARTIAL if mark.points else Verdict.WRONG
        verdict = Verdict.CORRECT if mark.points == part.max_score else verdict
        overruled = part.verdict is Verdict.REVIEW or mark.points > part.score
        if overruled:  # the automatic feedback would contradict the mark
            part = replace(part, reason="", hint="", case=None)
        reason = f"{part.reason} Marked by staff.".strip()
        return replace(
            part,
            verdict=verdict,
            score=mark.points,
            reason=reason,
            comment=mark.comment,
            marked=True,
        )
    return replace(
        part,
        verdict=Verdict.REVIEW,
        reason=f"{doubt}, so staff will look at it again.",
        staff_note=f"{mark.author} gave {points_text(mark.points)} on {mark.marked_at}.",
    )
