"""Manual marks. Each is tied to the answer that it judged, and outlives every regrade."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from grader.errors import GraderError
from grader.gradebook.book import Entry, Gradebook, now
from grader.gradebook.database import transaction
from grader.gradebook.identities import with_same_answer
from grader.gradebook.overlay import Mark, answer_digest, overlay, read_marks
from grader.gradebook.rubric import Rubric, rubric_of
from grader.results import SCORE_DECIMALS, UNDECIDED, PartResult, StudentResult
from grader.text import closest, did_you_mean, points_text, printable

MAX_COMMENT = 5000


class Conflict(GraderError):
    """Someone else got there first. Nothing was changed."""


@dataclass(frozen=True)
class Decision:
    """With neither points nor ticks, it confirms the automatic result."""

    points: float | None = None  # the score; None leaves it to the ticks
    comment: str = ""
    ticks: tuple[str, ...] = ()


def marks_of(book: Gradebook, student: str) -> dict[str, Mark]:
    return read_marks(book.db, book.assignment, student)


def with_marks(book: Gradebook, result: StudentResult, digest: str) -> StudentResult:
    """Return the result as it counts: automatic, except where a person has decided."""
    return overlay(book.db, book.assignment, result, digest, marks_of(book, result.id))


def with_marks_on_same_answers(
    book: Gradebook, student: str, attempt: StudentResult
) -> StudentResult:
    """What another attempt of the student's is worth: a mark counts where its answer is there."""
    marks = {
        name: mark
        for name, mark in marks_of(book, student).items()
        if name in attempt.parts and mark.answer == answer_digest(attempt.parts[name], "")
    }
    return overlay(book.db, book.assignment, attempt, "", marks)


def read_points(text: str) -> float:
    from grader.questions.base import Unreadable
    from grader.questions.reading.numbers import read_number

    try:
        return round(float(read_number(text)), SCORE_DECIMALS)
    except Unreadable as error:
        raise GraderError(f"The points cannot be read. {error}") from None
    except OverflowError:
        raise GraderError("That is too many points.") from None


def starting_points(automatic: PartResult, rubric: Rubric) -> float:
    """What ticks add to: the automatic score, or all the points if the rubric only deducts."""
    worths = [item.points for item in rubric.values()]
    deducts = bool(worths) and min(worths) < 0 and max(worths) <= 0
    return automatic.max_score if deducts and automatic.verdict in UNDECIDED else automatic.score


def set_mark(
    book: Gradebook, student: str, part: str, points: float, author: str, comment: str = ""
) -> None:
    set_marks(book, [student], part, Decision(points, comment), author)


def set_marks(
    book: Gradebook, students: Iterable[str], part: str, decision: Decision, author: str
) -> None:
    """Give all of them the mark, or none."""
    if len(comment := printable(decision.comment.replace("\r\n", "\n").strip())) > MAX_COMMENT:
        raise GraderError(f"A comment may have {MAX_COMMENT:,} characters at most.")
    with book.changing() as index:
        rubric = rubric_of(book.db, book.assignment, part)
        if not rubric.keys() >= set(decision.ticks):
            raise Conflict("A ticked item is no longer in the rubric.")
        ticks = tuple(name for name in rubric if name in decision.ticks)
        for entry in _sharing_marks(book, students, part):
            automatic = entry.result.parts[part]
            ticked = sum(rubric[tick].points for tick in ticks)
            mark = Mark(
                _own_points(part, automatic, decision, rubric, ticked),
                *(ticks, comment, answer_digest(automatic, entry.digest), entry.digest),
                *(automatic.score, automatic.max_score, author, now()),
            )
            save_mark(book, entry.result.id, part, mark)
            index.update(entry.result, entry.digest)


def _sharing_marks(book: Gradebook, students: Iterable[str], part: str) -> list[Entry]:
    entries = (entry_with(book, student, part) for student in students)
    shared = {one.result.id: one for own in entries for one in with_same_answer(book, own, part)}
    return list(shared.values())


def save_mark(book: Gradebook, student: str, part: str, mark: Mark) -> None:
    """The caller brings the index up to date."""
    row = vars(mark) | {"ticks": json.dumps(mark.ticks)}
    book.db.execute(
        "REPLACE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        [book.assignment.name, student, part, *row.values()],
    )
    rubric = rubric_of(book.db, book.assignment, part) if mark.ticks else {}
    book.log(student, part, _describe(mark, rubric), mark.author)


def _own_points(
    name: str, automatic: PartResult, decision: Decision, rubric: Rubric, ticked: float
) -> float | None:
    """The points that are not the ticks', so that a changed item moves the score by as much."""
    if decision.points is not None:
        if not (math.isfinite(decision.points) and 0 <= decision.points <= automatic.max_score):
            raise GraderError(f"{name} is marked from 0 to {points_text(automatic.max_score)}.")
        return round(decision.points - ticked, SCORE_DECIMALS)
    if decision.ticks:
        return starting_points(automatic, rubric)
    if automatic.verdict in UNDECIDED:
        raise GraderError(f"{name} has no automatic score to keep. Give points, or tick an item.")
    return None


def _describe(mark: Mark, rubric: Rubric) -> str:
    verb = "confirmed" if mark.points is None else "marked"
    ticks = f" ({', '.join(mark.ticks)})" if mark.ticks else ""
    score = points_text(mark.score(rubric, mark.max_score))
    return f"{verb} {score}{ticks}" + (mark.comment and f": {mark.comment}")


def clear_mark(book: Gradebook, student: str, part: str, author: str) -> None:
    clear_marks(book, [student], part, author)


def clear_marks(book: Gradebook, students: Iterable[str], part: str, author: str) -> None:
    with book.changing() as index:
        cleared: dict[str, Entry | None] = {}
        for student in students:
            if part not in marks_of(book, student):
                entry_with(book, student, part)
                raise GraderError(f"{student} has no manual mark on {part}.")
            cleared[student] = own = book.entry(student)
            if own and part in own.result.parts:
                cleared |= {one.result.id: one for one in with_same_answer(book, own, part)}
        for student, entry in cleared.items():
            query = "DELETE FROM marks WHERE assignment = ? AND student = ? AND part = ?"
            if book.db.execute(query, [book.assignment.name, student, part]).rowcount:
                book.log(student, part, "cleared the mark", author)
                if entry:
                    index.update(entry.result, entry.digest)


def set_apart(book: Gradebook, part: str, labels: Mapping[str, str]) -> None:
    """Split a group: students with one label stay together. An empty label rejoins the group."""
    with book.changing() as index:
        for student, label in labels.items():
            entry = entry_with(book, student, part)
            key = [book.assignment.name, student, part]
            if label:
                answer = answer_digest(entry.result.parts[part], entry.digest)
                book.db.execute("REPLACE INTO splits VALUES (?, ?, ?, ?, ?)", [*key, answer, label])
            else:
                query = "DELETE FROM splits WHERE assignment = ? AND student = ? AND part = ?"
                book.db.execute(query, key)
            index.update(entry.result, entry.digest)


def confirm_unmarked(book: Gradebook, student: str, author: str) -> None:
    """Let the automatic results of a submission that is held as a whole count as they are."""
    with transaction(book.db):
        if entry := book.entry(student):
            for name, part in with_marks(book, entry.result, entry.digest).parts.items():
                if not part.marked and part.verdict not in UNDECIDED:
                    set_marks(book, [student], name, Decision(), author)


def entry_with(book: Gradebook, student: str, part: str) -> Entry:
    """The student's entry, which has that part."""
    if (entry := book.entry(student)) is None:
        near = closest(student, book.students())
        fix = f"Did you mean '{near}'?" if near else "Run `grader grade` first."
        raise GraderError(f"'{student}' has no result in {book.assignment.name}. {fix}")
    if part not in entry.result.parts:
        raise GraderError(f"'{part}' is not a graded part.{did_you_mean(part, entry.result.parts)}")
    return entry
